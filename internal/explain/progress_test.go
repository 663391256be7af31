package explain

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/engine/builtin"
)

var rightModel = instant(engine.Input.Answer)

// checkShown holds a counterexample to the rules: valid, no graded test, and a true failure.
func checkShown(t *testing.T, p builtin.Problem, program model, shown *submission.Counterexample) {
	t.Helper()
	if shown == nil {
		t.Fatal("there is no failing input")
	}
	in := parse(t, p.Engine, shown.Input)
	result, _ := program.run(t.Context(), in, in.Answer(), maxGrace)
	if shown.Answer != in.Answer() || result.Verdict != shown.Verdict || result.Verdict == submission.Accepted {
		t.Errorf("the program gets %s, but the counterexample is %+v", result.Verdict, shown)
	}
	for _, test := range p.Tests {
		if test.Visibility != problem.Sample && string(test.Input) == shown.Input {
			t.Errorf("the counterexample is the test %s", test.Name)
		}
	}
}

// searchInRounds returns the progress after the last round, and the inputs that the program was run on.
func searchInRounds(t *testing.T, request Request, program model) (progress submission.Progress, inputs []string) {
	t.Helper()
	request.OnProgress = func(now submission.Progress) { progress = now }
	run := func(ctx context.Context, in Input, answer string, limit time.Duration) (submission.TestResult, error) {
		inputs = append(inputs, string(in.Canonical()))
		return program.run(ctx, in, answer, limit)
	}
	for again := true; again; {
		request.Progress = progress
		if err := conduct(t.Context(), nil, request, run, func(ctx context.Context, v *investigation) { again = v.firstFailure(ctx) }); err != nil {
			t.Fatal(err)
		}
	}
	return progress, inputs
}

func TestAFirstFailingInputObeysTheRulesAndTakesFewRuns(t *testing.T) {
	for _, p := range problems {
		for _, m := range p.Engine.Mistakes()[:8] {
			program := instant(m.Answer)
			progress, inputs := searchInRounds(t, graded(t, p, program), program)
			checkShown(t, p, program, progress.Shown)
			if len(inputs) > 100 {
				t.Errorf("%s took %d runs", m.ID, len(inputs))
			}
		}
	}
}

func TestALaterRoundGoesOnWhereTheLastStopped(t *testing.T) {
	p := problems[0]
	slow := model(func(in engine.Input) (string, time.Duration) { return in.Answer(), 50 * time.Millisecond })
	request := graded(t, p, slow)
	request.Tests[len(request.Tests)-1].Verdict = submission.WrongAnswer
	progress, inputs := searchInRounds(t, request, slow)
	distinct := len(slices.Compact(slices.Sorted(slices.Values(inputs))))
	if progress.Shown != nil || progress.Rounds != len(roundEfforts) || distinct != len(inputs) || progress.Effort < 4*time.Second {
		t.Errorf("%d runs on %d inputs came to %+v", len(inputs), distinct, progress)
	}
}

func TestTheSimplestInputIsShownBeforeTheFindingsAreSought(t *testing.T) {
	p := problems[0]
	for _, m := range p.Engine.Mistakes()[:4] {
		program := instant(m.Answer)
		request := graded(t, p, program)
		var last submission.Progress
		request.OnProgress = func(now submission.Progress) { last = now }
		x, err := investigate(t.Context(), nil, request, program.run)
		if err != nil || last.Shown.Input != x.Counterexample.Input {
			t.Errorf("%s: %+v was shown, and then came %+v and %v", m.ID, last.Shown, x.Counterexample, err)
		}
	}
}

func TestInterruptedWorkKeepsWhatItFound(t *testing.T) {
	p := problems[0]
	m := p.Engine.Mistakes()[0]
	program := instant(m.Answer)
	request := graded(t, p, program)
	for _, runsLeft := range []int{30, 200} {
		ctx, interrupt := context.WithCancel(t.Context())
		var reports []submission.Progress
		request.Progress = submission.Progress{}
		request.OnProgress = func(now submission.Progress) { reports = append(reports, now) }
		_, err := investigate(ctx, nil, request, func(ctx context.Context, in Input, answer string, limit time.Duration) (submission.TestResult, error) {
			runsLeft--
			if runsLeft == 0 {
				interrupt()
			}
			return program.run(ctx, in, answer, limit)
		})
		interrupt()
		if err == nil || len(reports) < 2 {
			t.Fatalf("the interruption gave %v, after %d reports", err, len(reports))
		}
		for _, report := range reports {
			checkShown(t, p, program, report.Shown)
		}

		request.Progress = reports[len(reports)-1]
		lead := parse(t, p.Engine, request.Progress.Lead)
		var first Input
		x, err := investigate(t.Context(), nil, request, func(ctx context.Context, in Input, answer string, limit time.Duration) (submission.TestResult, error) {
			if first == nil {
				first = in
			}
			return program.run(ctx, in, answer, limit)
		})
		if err != nil || x.MistakeID != m.ID || hashOf(first) != hashOf(lead) || isSimpler(lead, parse(t, p.Engine, x.Counterexample.Input)) {
			t.Errorf("going on from %q gave %+v and %v", request.Progress.Lead, x, err)
		}
	}
}

// challenged challenges a program as if it had passed every test.
func challenged(t *testing.T, p builtin.Problem, program model) submission.Challenge {
	t.Helper()
	challenge, err := challengeWith(t.Context(), nil, graded(t, p, rightModel), []byte("seed"), program.run)
	if err != nil {
		t.Fatal(err)
	}
	return challenge
}

func TestAChallengeShrinksAFailureAndKeepsOthersBack(t *testing.T) {
	p := problems[0]
	m := p.Engine.Mistakes()[0]
	for name, program := range map[string]model{
		"wrong": instant(m.Answer),
		"endless": func(in engine.Input) (string, time.Duration) {
			if m.Answer(in) != in.Answer() {
				return "", forever
			}
			return rightModel(in)
		},
	} {
		challenge := challenged(t, p, program)
		checkShown(t, p, program, challenge.Counterexample)
		if !isSmall(parse(t, p.Engine, challenge.Counterexample.Input)) || len(challenge.Spares) == 0 {
			t.Errorf("%s: got %+v, with %d spares", name, challenge.Counterexample, len(challenge.Spares))
		}
		for _, spare := range challenge.Spares {
			if in := parse(t, p.Engine, spare); spare == challenge.Counterexample.Input || m.Answer(in) == in.Answer() {
				t.Errorf("%s: the spare %q is shown, or does not fail", name, spare)
			}
		}
	}
}

func TestAFlukeFailsNoChallenge(t *testing.T) {
	// once does something else on its fifth run.
	once := func(output string, cpu time.Duration) model {
		runs := 0
		return func(in engine.Input) (string, time.Duration) {
			runs++
			if runs == 5 {
				return output, cpu
			}
			return rightModel(in)
		}
	}
	for name, program := range map[string]model{
		"right":       rightModel,
		"one crash":   once(crash, time.Millisecond),
		"one timeout": once("", forever),
		"a little over time": func(in engine.Input) (string, time.Duration) {
			return in.Answer(), time.Duration(problems[0].Limits.TimeMS+1) * time.Millisecond
		},
	} {
		if challenge := challenged(t, problems[0], program); challenge.Failed() || challenge.Inputs == 0 {
			t.Errorf("%s: got %+v after %d inputs", name, challenge.Counterexample, challenge.Inputs)
		}
	}
}

func TestATestThatWasAddedSinceTheVerdictIsNotShown(t *testing.T) {
	var added string
	program := where(func(in engine.Input) bool { return string(in.Canonical()) == added }, offByOne, engine.Input.Answer)
	request := graded(t, warmAir, program)
	added = string(engineMistake(t, warmAir, "corners-cooled-twice").Example.Canonical())
	request.Progress = submission.Progress{Lead: added, Shown: &submission.Counterexample{Input: added}}
	for _, isTest := range []bool{false, true} {
		if isTest {
			request.CurrentTests = []problem.Test{{Visibility: problem.Hidden, Input: blob.RefOf([]byte(added))}}
		}
		challenge, err := challengeWith(t.Context(), nil, request, []byte("seed"), program.run)
		if err != nil || challenge.Failed() == isTest {
			t.Errorf("as a test: %t. The challenge has %+v: %v", isTest, challenge.Counterexample, err)
		}
		x, err := investigate(t.Context(), nil, request, program.run)
		if err != nil || (x.Counterexample != nil) == isTest {
			t.Errorf("as a test: %t. The explanation has %+v: %v", isTest, x.Counterexample, err)
		}
	}
}
