// Package judge turns tests and a submission into a judgement. It runs programs through runner, and knows
// nothing of the database or of HTTP.
//
// Whatever a program does is a verdict, and so a value. An error is a fault of
// the judge or its host, and another try may mend it.
package judge

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

// ErrNothingToGrade means that no test counts.
var ErrNothingToGrade = errors.New("no test is left to grade against")

// Grade compiles a program and runs it on every test, in order. onTest, which
// may be nil, gets each result as it comes. Idle slots help with the tests, so
// blobs must be fit for several goroutines.
func Grade(ctx context.Context, slot *runner.Slot, blobs blob.Source, revision *problem.Revision, program submission.Program, onTest func(index int, test submission.TestResult)) (submission.Result, error) {
	if len(revision.Tests) == 0 {
		return submission.Result{}, ErrNothingToGrade
	}
	compilation, err := slot.Compile(ctx, program)
	if err != nil {
		return submission.Result{}, fmt.Errorf("compile: %w", err)
	}
	if compilation.Executable == nil {
		return compileError(revision, compilation.Output), nil
	}
	defer slot.Keep(program, compilation.Executable)
	result, err := GradeExecutable(ctx, slot, blobs, revision, compilation.Executable, onTest)
	result.CompileOutput = compilation.Output
	return result, err
}

func compileError(revision *problem.Revision, output string) submission.Result {
	result := submission.Result{Verdict: submission.CompileError, Total: len(revision.Tests), CompileOutput: output, Tests: []submission.TestResult{}}
	// Where less is better, nothing would be the best score of all.
	if revision.Scoring != nil && !revision.Scoring.Minimize {
		result.Score = new(0.0)
	}
	return result
}

// GradeExecutable is Grade for a program that is already built.
func GradeExecutable(ctx context.Context, slot *runner.Slot, blobs blob.Source, revision *problem.Revision, executable *runner.Executable, onTest func(index int, test submission.TestResult)) (submission.Result, error) {
	if len(revision.Tests) == 0 {
		return submission.Result{}, ErrNothingToGrade
	}
	limits := runLimits(revision)
	newTester := func(ctx context.Context, slot *runner.Slot) (tester, func(), error) {
		return testerOf(ctx, trial{slot: slot, blobs: blobs, revision: revision, executable: executable, limits: limits})
	}
	own, done, err := newTester(ctx, slot)
	if err != nil {
		return submission.Result{}, err
	}
	defer done()
	runs := &parallelTests{tests: revision.Tests, own: own, borrow: helpersOf(slot, newTester), results: make([]chan *graded, len(revision.Tests))}
	defer runs.helpers.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	sheet := newSheet(revision, len(revision.Tests))
	for i, test := range revision.Tests {
		graded := newGraded(test, submission.Skipped)
		if !sheet.skips(test) {
			if graded, err = runs.result(ctx, i); err != nil {
				return submission.Result{}, err
			}
		}
		if graded.Verdict == submission.Accepted {
			graded.Output = ""
			graded.Stderr = "" // A right output is the answer, and is not stored again.
		}
		result := sheet.add(graded, true)
		if onTest != nil {
			onTest(i, result)
		}
	}
	return sheet.finish(), nil
}

// RunTest grades one test by a revision's limits and checker, and keeps the
// start of the output even where it is right.
func RunTest(ctx context.Context, slot *runner.Slot, blobs blob.Source, revision *problem.Revision, executable *runner.Executable, test problem.Test) (submission.TestResult, error) {
	return WatchTest(ctx, slot, blobs, revision, executable, test, nil)
}

// WatchTest is RunTest, and copies all that the program prints to stdout unless that is nil or there is an interactor.
func WatchTest(ctx context.Context, slot *runner.Slot, blobs blob.Source, revision *problem.Revision, executable *runner.Executable, test problem.Test, stdout io.Writer) (submission.TestResult, error) {
	limits := withRoomFor(runLimits(revision), test)
	run, done, err := testerOf(ctx, trial{slot: slot, blobs: blobs, revision: revision, executable: executable, limits: limits, stdout: stdout})
	if err != nil {
		return submission.TestResult{}, err
	}
	defer done()
	graded, err := run(ctx, test)
	return graded.TestResult, err
}

// tester grades a test in the slot that it was made for.
type tester func(context.Context, problem.Test) (graded, error)

func testerOf(ctx context.Context, t trial) (_ tester, done func(), err error) {
	newTester := plainTester
	if t.revision.HasDialogue() {
		newTester = dialogueTester
	}
	run, done, err := newTester(ctx, t)
	if err != nil {
		return nil, nil, err
	}
	return func(ctx context.Context, test problem.Test) (graded, error) {
		result, err := run(ctx, test)
		if err != nil {
			return result, fmt.Errorf("test %s: %w", test.Name, err)
		}
		return result, nil
	}, done, nil
}

// trial is one program on one revision, in one slot.
type trial struct {
	slot       *runner.Slot
	blobs      blob.Source
	revision   *problem.Revision
	executable *runner.Executable
	limits     problem.Limits
	// stdout, unless it is nil, gets a copy of the output.
	stdout io.Writer
}

// plainTester runs the program once on a test, and then judges its output.
func plainTester(ctx context.Context, t trial) (run tester, done func(), err error) {
	validate, done, err := newValidator(ctx, t.slot, t.blobs, t.revision)
	return func(ctx context.Context, test problem.Test) (graded, error) {
		return t.runOn(ctx, test, opener(t.blobs, test.Input), func(output runner.Opener) (graded, error) { return validate(ctx, test, output) })
	}, done, err
}

func runLimits(revision *problem.Revision) problem.Limits {
	limits := revision.Limits
	for _, test := range revision.Tests {
		limits = withRoomFor(limits, test)
	}
	return limits
}

// withRoomFor raises the output limit to twice a test's answer.
func withRoomFor(limits problem.Limits, test problem.Test) problem.Limits {
	const mib = 1 << 20
	limits.OutputMiB = max(limits.OutputMiB, int((2*test.Answer.Size+mib-1)/mib))
	return limits
}

// runOn has validate judge the output of a run that ends well.
func (t trial) runOn(ctx context.Context, test problem.Test, open runner.Opener, validate func(output runner.Opener) (graded, error)) (graded, error) {
	input, err := open(ctx)
	if err != nil {
		return graded{}, fmt.Errorf("open the input: %w", err)
	}
	defer input.Close()
	output := t.slot.NewCapture()
	defer output.Discard()
	request := runner.RunRequest{Input: input, Limits: t.limits, Stdout: output}
	if t.stdout != nil {
		request.Stdout = io.MultiWriter(output, t.stdout)
	}
	run, err := t.slot.Run(ctx, t.executable, request)
	if err != nil {
		return graded{}, err
	}
	result := failedRun(test, run)
	if run.Verdict == submission.Accepted {
		if result, err = validate(output.Open); err != nil {
			return graded{}, err
		}
	}
	return withComparison(ctx, t.blobs, t.revision, test, withRun(result, run, t.executable), output.Open)
}

// failedRun is the result of a test on which the program's own ending decides.
func failedRun(test problem.Test, run runner.RunResult) graded {
	result := newGraded(test, run.Verdict)
	result.Detail = run.Detail
	return result
}

// withRun adds what the program used and said.
func withRun(result graded, run runner.RunResult, executable *runner.Executable) graded {
	result.Usage = &run.Usage
	result.Exit = run.Exit
	result.Output = run.Output
	result.Stderr = run.Stderr
	switch {
	case run.Verdict == submission.RuntimeError && result.Visibility == problem.Hidden && executable.ExitHint() != "":
		// A solver sees no hint on a hidden test. This one depends on the source alone, so it can be the detail.
		result.Hint = run.Hint
		result.Detail = executable.ExitHint()
	case run.Verdict != submission.Accepted:
		result.Hint = run.Hint
	case result.Verdict == submission.WrongAnswer:
		result.Hint = executable.Hint([]byte(run.Stderr))
	}
	return result
}
