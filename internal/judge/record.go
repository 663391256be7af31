package judge

import (
	"context"
	"io"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

// Record runs a solution with a revision's testlib interactor, and returns what that wrote down for its checker.
// The checker is not run, since this is how a test gets its answer.
func Record(ctx context.Context, slot *runner.Slot, blobs blob.Source, revision *problem.Revision, solution *runner.Executable, test problem.Test) (record []byte, _ submission.TestResult, _ error) {
	built, err := buildChecker(ctx, slot, blobs, revision.Interactor)
	if err != nil {
		return nil, submission.TestResult{}, err
	}
	if built.Executable == nil {
		return nil, submission.TestResult{Verdict: submission.JudgeError, Detail: "the interactor does not build: " + built.Output}, nil
	}
	defer built.Executable.Close()
	d := &dialogueTrial{
		trial: trial{slot: slot, blobs: blobs, revision: revision, executable: solution, limits: runLimits(revision)},
		jury:  built.Executable, who: "interactor", rubric: revision.Rubric(),
	}
	d.validate = func(ctx context.Context, test problem.Test, written runner.Opener) (graded, error) {
		content, err := written(ctx)
		if err != nil {
			return graded{}, err
		}
		defer content.Close()
		record, err = io.ReadAll(content)
		return newGraded(test, submission.Accepted), err
	}
	result, err := d.runTest(ctx, test)
	return record, result.TestResult, err
}
