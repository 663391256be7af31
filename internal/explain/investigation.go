package explain

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/judge/language"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

// runFunc grades a program on one input, with a limit on its CPU time.
type runFunc func(ctx context.Context, in Input, answer string, limit time.Duration) (submission.TestResult, error)

// testRun is what the program did on one input.
type testRun struct {
	input Input
	// answer is the oracle's. It is empty for a test of the grading.
	answer string
	submission.TestResult
	shape outputShape
}

// wrongVerdicts are every failure but running out of time.
var wrongVerdicts = []submission.Verdict{submission.WrongAnswer, submission.RuntimeError, submission.MemoryLimit, submission.OutputLimit}

func isWrong(verdict submission.Verdict) bool { return slices.Contains(wrongVerdicts, verdict) }

func (r testRun) finished() bool { return r.Verdict == submission.Accepted || isWrong(r.Verdict) }

// investigation is all that is known of one program so far.
//
// Its steps return no error. When the budget runs out they stop, and what was
// found by then is the explanation. A fault of the judge or of the oracle stops
// them in the same way, and is kept in fault for investigate to return.
type investigation struct {
	problem Problem
	request Request
	// programs is the oracle again, or nil if that is an engine.
	programs  *Programs
	runner    runFunc
	random    *rand.Rand
	timeLimit time.Duration
	pace      pace
	// quickWork is the most work of a public test that the program passed in next to no time.
	quickWork int
	compiled  bool

	// graded has the verdicts that the grading gave, and public its runs of sample and open tests.
	graded map[submission.Verdict]bool
	public []testRun
	// secret are the inputs whose answers must not be shown.
	secret map[blob.Hash]bool
	// hidden, unless nil, is the hidden test that staff want shrunk, and the only input to search from.
	hidden Input
	// careful means that a failure counts only once every solution has agreed on its input.
	careful bool

	runs map[blob.Hash]testRun
	// wrong and hang are the simplest failures that may be shown.
	wrong, hang *testRun
	timeouts    int
	// unstable means that one input has given two different results.
	unstable bool
	effort   time.Duration
	fault    error

	tracker
	stripping
}

func newInvestigation(ctx context.Context, p Problem, request Request, run runFunc) (*investigation, error) {
	lang, known := language.ByID(request.Program.Language)
	if !known {
		return nil, fmt.Errorf("explain a program in %q: %w", request.Program.Language, runner.ErrUnavailable)
	}
	random := newRandom(request.Program.Source)
	largestWork, err := largestWorkOf(ctx, p, random)
	if err != nil {
		return nil, err
	}
	programs, _ := p.Oracle.(*Programs)
	v := &investigation{
		problem:   p,
		request:   request,
		programs:  programs,
		runner:    run,
		hidden:    request.hidden,
		random:    random,
		timeLimit: time.Duration(lang.TimeLimitMS(request.Revision.Limits)) * time.Millisecond,
		pace:      newPace(request.Tests, largestWork),
		compiled:  lang.Allowance.Factor == 1,
		graded:    map[submission.Verdict]bool{},
		secret:    map[blob.Hash]bool{},
		runs:      map[blob.Hash]testRun{},
		tracker:   tracker{progress: request.Progress, onProgress: request.OnProgress},
	}
	for _, test := range request.Tests {
		v.graded[test.Verdict] = true
	}
	if err := v.readPublicTests(ctx, request); err != nil {
		return nil, err
	}
	return v, nil
}

// largestWorkOf is the work of a problem's largest input. Programs take seconds to draw one, so their tests stand in.
func largestWorkOf(ctx context.Context, p Problem, random *rand.Rand) (int, error) {
	if _, isPrograms := p.Oracle.(*Programs); isPrograms {
		const bytesPerToken = 4
		largest := 0
		for _, test := range p.Revision.Tests {
			largest = max(largest, int(test.Input.Size/bytesPerToken))
		}
		return largest, nil
	}
	largest, err := p.Oracle.Generators()[0](ctx, random)
	if err != nil {
		return 0, fmt.Errorf("draw the largest input: %w", err)
	}
	return largest.Size().Work, nil
}

// readPublicTests takes some sample and open tests that passed, and some that failed.
func (v *investigation) readPublicTests(ctx context.Context, request Request) error {
	const maxOfEach = 40
	results := resultsByName(request.Tests)
	taken := map[submission.Verdict]int{}
	for _, test := range request.Revision.Tests {
		if test.Visibility == problem.Hidden || test.Visibility == problem.Open && request.AvoidOpenTests {
			continue
		}
		run := testRun{TestResult: results[test.Name]}
		wasRun := run.finished() || run.Verdict == submission.TimeLimit
		if !wasRun || taken[run.Verdict] == maxOfEach || test.Input.Size > engine.MaxInputBytes {
			continue
		}
		in, err := readInput(ctx, request.Oracle, request.Blobs, test)
		if _, isInvalid := errors.AsType[*engine.InputError](err); isInvalid && v.programs != nil {
			continue // The test may be of a group whose validators take other arguments.
		}
		if err != nil {
			return err
		}
		run.input = in
		if test.Visibility == problem.Open {
			v.secret[hashOf(in)] = true
		}
		if run.Verdict == submission.Accepted && run.Usage != nil && cpuOf(run.Usage) < v.quickLimit()/5 {
			v.quickWork = max(v.quickWork, in.Size().Work)
		}
		v.public = append(v.public, run)
		taken[run.Verdict]++
	}
	return nil
}

// onlyTimedOut reports whether the program has been right wherever it finished.
func (v *investigation) onlyTimedOut() bool {
	for verdict := range v.graded {
		if isWrong(verdict) {
			return false
		}
	}
	return v.graded[submission.TimeLimit] && v.wrong == nil
}

// failed reports whether err is an error. It keeps it, unless it is only that the time is up or that one input has no answer.
func (v *investigation) failed(ctx context.Context, err error) bool {
	if err != nil && !v.stopped(ctx) && !errors.Is(err, errNoAnswer) {
		v.fault = err
	}
	return err != nil
}

func (v *investigation) stopped(ctx context.Context) bool { return v.fault != nil || ctx.Err() != nil }

// quickLimit is the time for an input that should take next to none, so that an endless loop costs little.
func (v *investigation) quickLimit() time.Duration {
	return max(v.timeLimit/20, 100*time.Millisecond) + 2*v.pace.fastest
}

// isQuick is true of a small input, and of one that is less work than a test that took next to no time.
// With programs for an oracle, a few numbers can take long, so the solution must have found it quick too.
func (v *investigation) isQuick(ctx context.Context, in Input) bool {
	if !isSmall(in) && in.Size().Work > v.quickWork {
		return false
	}
	if v.programs == nil {
		return true
	}
	_, err := v.programs.Answer(ctx, in)
	return !v.failed(ctx, err) && v.programs.Cost(in).CPU < v.quickLimit()/2
}

func (v *investigation) limitFor(ctx context.Context, in Input) time.Duration {
	if v.isQuick(ctx, in) {
		return min(v.timeLimit, v.quickLimit())
	}
	return v.timeLimit
}

// run runs the program once. The result has no verdict if the investigation has stopped.
func (v *investigation) run(ctx context.Context, in Input, limit time.Duration) testRun {
	return v.examine(ctx, v.runWhole(ctx, in, limit))
}

// runWhole is run with all of the output, and the verdict on all of it.
func (v *investigation) runWhole(ctx context.Context, in Input, limit time.Duration) testRun {
	if v.stopped(ctx) {
		return testRun{input: in}
	}
	answer, err := v.problem.Oracle.Answer(ctx, in)
	if v.failed(ctx, err) {
		return testRun{input: in}
	}
	result, err := v.runner(ctx, in, answer, limit)
	if err == nil && result.Verdict == submission.JudgeError {
		err = v.problem.checkerFault(result.Detail)
	}
	if v.failed(ctx, err) {
		return testRun{input: in}
	}
	v.effort += v.overhead(in) + cpuOf(result.Usage)
	if result.Verdict == submission.TimeLimit {
		v.timeouts++
	}
	return testRun{input: in, answer: answer, TestResult: result}
}

// try runs the program on an input unless it has before, and keeps the simplest failures.
func (v *investigation) try(ctx context.Context, in Input) testRun {
	hash := hashOf(in)
	run, tried := v.runs[hash]
	if !tried {
		run = v.run(ctx, in, v.limitFor(ctx, in))
	}
	if run.Verdict == "" || v.careful && run.Verdict != submission.Accepted && !v.isAgreed(ctx, in) {
		return testRun{input: in}
	}
	v.runs[hash] = run
	switch {
	case !v.mayShow(in):
	case isWrong(run.Verdict) && (v.wrong == nil || isSimpler(in, v.wrong.input)):
		v.wrong = &run
	case run.Verdict == submission.TimeLimit && v.isQuick(ctx, in) && (v.hang == nil || isSimpler(in, v.hang.input)):
		v.hang = &run
	}
	v.reportFailure(ctx)
	return run
}

// orderedRuns has the simplest input first, and is the same each time.
func (v *investigation) orderedRuns() []testRun {
	sizes := make(map[blob.Hash]engine.Size, len(v.runs))
	for hash, run := range v.runs {
		sizes[hash] = run.input.Size()
	}
	hashes := slices.SortedFunc(maps.Keys(v.runs), func(a, b blob.Hash) int {
		return cmp.Or(sizes[a].Compare(sizes[b]), bytes.Compare(a[:], b[:]))
	})
	return list.Map(hashes, func(hash blob.Hash) testRun { return v.runs[hash] })
}

// isAgreed reports whether every solution gives the same answer to an input. An engine has only one.
func (v *investigation) isAgreed(ctx context.Context, in Input) bool {
	if v.programs == nil {
		return true
	}
	agreed, err := v.programs.isAgreed(ctx, in)
	return !v.failed(ctx, err) && agreed
}
