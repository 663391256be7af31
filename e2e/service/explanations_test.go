//go:build unix

package service_test

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/internal/domain/problem"
)

// checkCounterexample wants a small valid input on which the output is wrong, and which is no graded test.
func checkCounterexample(t *testing.T, got wire.Submission) wire.Counterexample {
	t.Helper()
	explanation := got.Explanation
	if explanation == nil || explanation.State != wire.Done || explanation.Counterexample == nil || explanation.Mistake == nil {
		t.Fatalf("the explanation is %s", asJSON(t, explanation))
	}
	example := *explanation.Counterexample
	shipped := shippedProblem(t, got.Problem)
	input := must(shipped.Engine.Parse([]byte(example.Input)))(t)
	equal(t, "the mistake and the answer", row(explanation.Mistake.ID, strings.TrimSpace(example.Answer)), row(cooledTwice, input.Answer()))
	if scene := input.Scene(); strings.TrimSpace(example.Output) == input.Answer() || scene.Rows*scene.Columns > 25 {
		t.Errorf("the counterexample is %+v", example)
	}
	for _, test := range shipped.Tests {
		if test.Visibility != problem.Sample && bytes.Equal(test.Input, input.Canonical()) {
			t.Errorf("the counterexample is the test %s", test.Name)
		}
	}
	return example
}

func TestWrongAnswersAreDiagnosedAndTraced(t *testing.T) {
	s, ctx := start(t)
	mina := s.User("mina")
	got := must(mina.Submit(ctx, mistakenAnswers(t), held, client.UntilExplained()))(t)
	example := checkCounterexample(t, got)
	korean := must(mina.Submission(ctx, got.ID, client.Lang("ko")))(t).Explanation.Mistake.Summary
	equal(t, "what is in Korean", each([]string{got.Explanation.Mistake.Summary, korean}, regexp.MustCompile(`\p{Hangul}`).MatchString), row(false, true))

	trace := must(mina.SubmissionTrace(ctx, got.ID, wire.TraceRange{}))(t)
	equal(t, "the trace", row(trace.Answer, len(trace.Frames), trace.Departure.MistakeID, trace.Departure.Step),
		row(strings.TrimSpace(example.Answer), 1+3*trace.Rounds, cooledTwice, "cool"))

	guesses := mistakenAnswers(t)
	for name := range guesses.Answers {
		guesses.Answers[name] = "42"
	}
	guessed := graded(t, mina, guesses, client.UntilExplained())
	equal(t, "a guess", row(guessed.Verdict, guessed.Explanation.Mistake, guessed.Explanation.Counterexample), row(wire.WrongAnswer, nil, nil))
	refused(t, errOf(mina.SubmissionTrace(ctx, guessed.ID, wire.TraceRange{})), 404, "no_counterexample")
}

func TestAWrongProgramGetsAnInputOnWhichItReallyFails(t *testing.T) {
	s, ctx := start(t, stack.Languages("c"))
	mina := s.User("mina")
	program := warmAir(t, "wrong/02-corners-cooled-twice.c")
	id := must(mina.Submit(ctx, program))(t).ID
	events := all(t, mina.Events(ctx, id))
	verdict := slices.IndexFunc(events, func(e client.Event) bool { return e.Name == wire.EventDone })
	last := events[len(events)-1]
	equal(t, "the verdict comes first", row(events[verdict].Submission.Verdict, last.Name), row(wire.WrongAnswer, wire.EventExplanation))
	example := checkCounterexample(t, *last.Submission)
	early := events[len(events)-2].Submission.Explanation
	equal(t, "what came before the explanation", row(early.State, early.Outcome, early.Counterexample != nil), row(wire.Queued, "", true))
	rerun := ran(t, mina, runOf(program, &early.Counterexample.Input))
	equal(t, "a run on the early input", rerun.Verdict, wire.WrongAnswer)

	again := ran(t, mina, runOf(program, &example.Input))
	equal(t, "a run on it", row(again.Verdict, strings.TrimSpace(again.Cases[0].Output)), row(wire.WrongAnswer, strings.TrimSpace(example.Output)))
	right := graded(t, mina, warmAir(t, "correct/solution.c"), client.UntilExplained())
	equal(t, "a right program", row(right.Verdict, right.Explanation), row(wire.Accepted, nil))
}

func TestOnlyASampleIsTracedForASolver(t *testing.T) {
	s, ctx := start(t, stack.NoWorker())
	mina := s.User("mina")
	sample := must(mina.Problem(ctx, "fine-dust"))(t).Samples[0]
	trace := must(s.Visitor.TestTrace(ctx, "fine-dust", sample.Name, wire.TraceRange{ToRound: 1}))(t)
	equal(t, "the trace", row(trace.Answer, each(trace.Frames, func(f wire.TraceFrame) string { return f.Step })),
		row(strings.TrimSpace(sample.Answer), row("start", "spread", "circulate")))
	refused(t, errOf(mina.TestTrace(ctx, "fine-dust", sample.Name, wire.TraceRange{FromRound: trace.Rounds + 1})), 422, "invalid_range")
	refused(t, errOf(mina.TestTrace(ctx, "fine-dust", "open-01", wire.TraceRange{})), 403, "forbidden")
	refused(t, errOf(mina.TestTrace(ctx, "fine-dust", "hidden-01", wire.TraceRange{})), 404, "not_found")
	must(s.Admin.TestTrace(ctx, "fine-dust", "hidden-01", wire.TraceRange{ToRound: 1}))(t)
}
