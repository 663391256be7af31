package explain

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/explain/shape"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

// Request is a program that was found wrong.
type Request struct {
	Oracle   Oracle
	Revision *problem.Revision
	Blobs    blob.Source
	Program  submission.Program
	// Tests are the results of its grading.
	Tests []submission.TestResult
	// CurrentTests are the problem's today, where Revision is an older one. They are kept secret as its own are.
	CurrentTests []problem.Test
	// AvoidOpenTests keeps the search from starting at them. A near copy of one often has the same answer.
	AvoidOpenTests bool
	// Unhurried lifts the limits on the clock and leaves those on CPU time, so that a measurement does not depend on the machine's load.
	Unhurried bool
	// OnEffort, which may be nil, is told at the end how much CPU time all the runs were counted as.
	OnEffort func(time.Duration)
	// OnClaim, which may be nil, is given what a finding of the kind condition claims, so that it can be audited.
	OnClaim func(Claim)
	// Progress is where earlier work on the same program stopped. OnProgress, which may be nil, is told
	// of each failing input that can be shown, and of what was found by work that is interrupted.
	Progress   submission.Progress
	OnProgress func(submission.Progress)
	// Runs, which may be nil, keeps the program's runs for Group.
	Runs *Runs

	// hidden is the test that ShrinkHidden starts from.
	hidden Input
}

// Explains reports whether a program with this verdict has anything to explain.
func Explains(verdict submission.Verdict) bool {
	return isWrong(verdict) || verdict == submission.TimeLimit
}

// Program finds a small input on which a program fails, and names its mistake
// where that is certain. It takes at most Budget, besides compiling. It starts
// from no hidden test, and shows none.
func Program(ctx context.Context, slot *runner.Slot, request Request) (submission.Explanation, error) {
	return explainProgram(ctx, slot, request)
}

// ShrinkHidden shrinks the smallest hidden test that a program fails, of those within engine.MaxInputBytes.
// What it finds may be that very test, or tell what is in it, so it is for staff alone.
func ShrinkHidden(ctx context.Context, slot *runner.Slot, request Request) (submission.Explanation, error) {
	results := resultsByName(request.Tests)
	for _, test := range problem.SmallestFirst(problem.TestsThatAre(request.Revision.Tests, problem.Hidden)) {
		if !isWrong(results[test.Name].Verdict) || test.Input.Size > engine.MaxInputBytes {
			continue
		}
		in, err := readInput(ctx, request.Oracle, request.Blobs, test)
		if _, isInvalid := errors.AsType[*engine.InputError](err); isInvalid {
			continue
		}
		if err != nil {
			return submission.Explanation{}, err
		}
		request.hidden = in
		return explainProgram(ctx, slot, request)
	}
	return submission.Explanation{Outcome: submission.OutcomeNotFound}, nil
}

func explainProgram(ctx context.Context, slot *runner.Slot, request Request) (submission.Explanation, error) {
	explanation := submission.Explanation{Outcome: submission.OutcomeNotFound}
	err := withProgram(ctx, slot, request, func(run runFunc) (err error) {
		explanation, err = investigate(ctx, slot, request, run)
		return err
	})
	return explanation, err
}

// withProgram gives use a way to run the program. It does not call it if that no longer compiles.
func withProgram(ctx context.Context, slot *runner.Slot, request Request, use func(runFunc) error) error {
	compilation, err := slot.Recompile(ctx, request.Program)
	if err != nil {
		return fmt.Errorf("compile the program to explain: %w", err)
	}
	if compilation.Executable == nil {
		return nil
	}
	defer slot.Keep(request.Program, compilation.Executable)

	p := request.problem(slot)
	// Each input is graded as a sample would be, so it meets the same validator or checker.
	return use(func(ctx context.Context, in Input, answer string, limit time.Duration) (submission.TestResult, error) {
		test, blobs := p.asTest(in, answer+"\n", problem.Sample)
		revision := *request.Revision
		revision.Limits.AllowancesMS = map[string]int{request.Program.Language: int(limit.Milliseconds())}
		return runKeepingOutput(ctx, slot, blobs, &revision, compilation.Executable, test)
	})
}

// runKeepingOutput grades a test, and sets Printed on a wrong answer.
func runKeepingOutput(ctx context.Context, slot *runner.Slot, blobs blob.Source, revision *problem.Revision, executable *runner.Executable, test problem.Test) (submission.TestResult, error) {
	var kept shape.Keeper
	result, err := judge.WatchTest(ctx, slot, blobs, revision, executable, test, &kept)
	result.Comparison = nil // Nobody sees these runs as tests.
	if result.Verdict == submission.WrongAnswer {
		result.Printed = kept.String()
	}
	return result, err
}

func (r Request) problem(slot *runner.Slot) Problem {
	return Problem{Oracle: r.Oracle, Revision: r.Revision, Slot: slot, Blobs: r.Blobs}
}

// investigate is Program once there is a way to run the program. slot is only for the checker.
func investigate(ctx context.Context, slot *runner.Slot, request Request, run runFunc) (submission.Explanation, error) {
	var explanation submission.Explanation
	err := conduct(ctx, slot, request, request.Runs.keeping(run), func(ctx context.Context, v *investigation) {
		v.reportsFailures = request.OnProgress != nil
		explanation = v.explain(ctx)
		explanation = v.progress.Complete(explanation)
		if explanation.Outcome == submission.OutcomeCounterexample {
			// The findings take seconds, for which the simplest input need not wait.
			v.nextReport = 0
			v.reportFailure(ctx)
		}
		explanation.Findings = v.findings(ctx, explanation)
	})
	if err != nil {
		return submission.Explanation{}, err
	}
	return explanation, nil
}

// conduct opens an investigation, takes its steps within the budget, and returns whatever stopped them but that.
func conduct(ctx context.Context, slot *runner.Slot, request Request, run runFunc, steps func(context.Context, *investigation)) error {
	v, err := newInvestigation(ctx, request.problem(slot), request, run)
	if err != nil {
		return err
	}
	if v.programs != nil {
		if err := v.programs.prepare(ctx); err != nil {
			return err
		}
		v.programs.onSpend = func(effort time.Duration) { v.effort += effort }
		defer func() { v.programs.onSpend = nil }()
	}
	if err := v.learnSecrets(ctx); err != nil {
		return err
	}
	withinBudget, cancel := v.withDeadline(ctx, Budget)
	defer cancel()
	steps(withinBudget, v)
	if request.OnEffort != nil {
		request.OnEffort(v.effort)
	}
	if v.stopped(ctx) {
		v.reportProgress()
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if v.fault != nil {
		return fmt.Errorf("run the program to explain: %w", v.fault)
	}
	return nil
}
