package judge

import (
	"context"
	"fmt"
	"strings"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge/compare"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

// validator decides whether an output is right.
type validator func(context.Context, problem.Test, runner.Opener) (graded, error)

func newValidator(ctx context.Context, slot *runner.Slot, blobs blob.Source, revision *problem.Revision) (v validator, done func(), err error) {
	switch {
	case revision.Checker == nil:
		return defaultValidator(blobs, revision), func() {}, nil
	case slot == nil:
		return nil, nil, fmt.Errorf("a checker needs a slot: %w", runner.ErrUnavailable)
	}
	return checkerValidator(ctx, slot, blobs, revision)
}

// ValidatorArgs are those of the default validator, or of the checker, on a test.
func ValidatorArgs(revision *problem.Revision, test problem.Test) []string {
	return append(strings.Fields(revision.ValidatorFlags), test.ValidatorArgs...)
}

func defaultValidator(blobs blob.Source, revision *problem.Revision) validator {
	return func(ctx context.Context, test problem.Test, open runner.Opener) (graded, error) {
		options, err := compare.Parse(ValidatorArgs(revision, test))
		if err != nil {
			return newFault(test, err.Error()), nil //nolint:nilerr // Trying again would not mend the flags.
		}
		answer, err := blobs.Open(ctx, test.Answer)
		if err != nil {
			return graded{}, fmt.Errorf("open the answer: %w", err)
		}
		defer answer.Close()
		given, err := open(ctx)
		if err != nil {
			return graded{}, fmt.Errorf("open the output: %w", err)
		}
		defer given.Close()
		difference, err := options.FirstDifference(answer, given)
		if err != nil {
			return graded{}, err
		}
		if difference == nil {
			return newGraded(test, submission.Accepted), nil
		}
		wrong := newGraded(test, submission.WrongAnswer)
		wrong.difference = difference
		return wrong, nil
	}
}
