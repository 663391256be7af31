package judge

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/judge/sandbox"
)

// checkerLimits are the package format's defaults.
var checkerLimits = problem.Limits{TimeMS: 60_000, MemoryMiB: 2048, OutputMiB: 8}

// NeedsOf lists the languages that a worker must have to run a checker, which may be nil.
func NeedsOf(checker *problem.Checker) []string {
	if checker == nil {
		return nil
	}
	return runner.Needs(checker.Program)
}

// Needs lists the languages that a worker must have to run a revision's checker and interactor.
func Needs(revision *problem.Revision) []string {
	needs := slices.Concat(NeedsOf(revision.Checker), NeedsOf(revision.Interactor))
	slices.Sort(needs)
	return slices.Compact(needs)
}

// BuildChecker builds a checker or an interactor unless this host has it already, and says
// whether it is fit for use or else why not.
func BuildChecker(ctx context.Context, slot *runner.Slot, blobs blob.Source, checker *problem.Checker) (ok bool, output string, err error) {
	built, err := buildChecker(ctx, slot, blobs, checker)
	if err != nil {
		return false, "", err
	}
	defer built.Executable.Close()
	return built.Executable != nil, built.Output, nil
}

func buildChecker(ctx context.Context, slot *runner.Slot, blobs blob.Source, checker *problem.Checker) (runner.Compilation, error) {
	if _, known := protocols[checker.Protocol]; !known {
		return runner.Compilation{Output: fmt.Sprintf("%.40q is not a checker protocol.", checker.Protocol)}, nil
	}
	built, err := slot.Build(ctx, blobs, checker.Program)
	if strings.Contains(built.Output, "testlib.h: No such file") {
		built.Output = "Add testlib.h to its files: the judge has no copy of its own.\n" + built.Output
	}
	return built, err
}

func checkerValidator(ctx context.Context, slot *runner.Slot, blobs blob.Source, revision *problem.Revision) (v validator, done func(), err error) {
	built, err := buildChecker(ctx, slot, blobs, revision.Checker)
	if err != nil {
		return nil, nil, err
	}
	done = func() { _ = built.Executable.Close() }
	protocol := protocols[revision.Checker.Protocol]
	rubric := revision.Rubric()
	return func(ctx context.Context, test problem.Test, output runner.Opener) (graded, error) {
		if built.Executable == nil {
			return newFault(test, "the checker does not build: "+built.Output), nil
		}
		run, err := slot.RunJury(ctx, built.Executable, runner.JuryRequest{
			Args:      protocol.args(sandbox.WorkDir, ValidatorArgs(revision, test)),
			Limits:    checkerLimits,
			Data:      map[string]runner.Opener{"input": opener(blobs, test.Input), "answer": opener(blobs, test.Answer), "output": output},
			Stdin:     protocol.stdin,
			Collect:   feedbackFiles,
			KeepBytes: faultBytes,
		})
		if err != nil {
			return graded{}, fmt.Errorf("run the checker: %w", err)
		}
		said := newReport("checker", run)
		if cause := said.breakdown(run); cause != "" {
			return said.fault(test, cause), nil
		}
		return said.conclude(test, protocol, rubric), nil
	}, done, nil
}

func opener(blobs blob.Source, ref blob.Ref) runner.Opener {
	return func(ctx context.Context) (io.ReadCloser, error) { return blobs.Open(ctx, ref) }
}
