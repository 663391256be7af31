// Package vet builds one of the jury's programs and runs it on a problem's tests, before it takes effect.
package vet

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

// Vetter tries programs on one revision.
type Vetter struct {
	// Slot may be nil for a Checktestdata validator.
	Slot     *runner.Slot
	Blobs    blob.Source
	Revision *problem.Revision
	// OnTest, which may be nil, is told how many tests a validator has seen.
	OnTest func(done int)
}

// Report is how a program fared. Its JSON form is the stored format.
type Report struct {
	// Program is as it should be kept. Its Unused says why it is unfit, if so.
	Program problem.JuryProgram `json:"program"`
	// Rejected has the tests that a validator finds illegal.
	Rejected []problem.Finding `json:"rejected,omitempty"`
	Warnings []problem.Finding `json:"warnings,omitempty"`
}

// Program vets a program of any role. Its error is a fault of the judge.
func (v Vetter) Program(ctx context.Context, program problem.JuryProgram) (Report, error) {
	report := Report{Program: program}
	if program.Role == problem.Validator {
		err := v.validator(ctx, &report)
		return report, err
	}
	compiled, err := v.Slot.Build(ctx, v.Blobs, program.Program)
	if err != nil {
		return report, fmt.Errorf("build %s: %w", program.Name, err)
	}
	if compiled.Executable == nil {
		Graded(&report.Program, submission.Result{Verdict: submission.CompileError, CompileOutput: compiled.Output})
		return report, nil
	}
	defer compiled.Executable.Close()
	if program.Role == problem.Generator {
		report.Program.Unused, err = v.whyNoGenerator(ctx, compiled.Executable)
		return report, err
	}
	result, err := judge.GradeExecutable(ctx, v.Slot, v.Blobs, v.Revision, compiled.Executable, nil)
	if errors.Is(err, judge.ErrNothingToGrade) {
		return report, nil
	}
	if err != nil {
		return report, fmt.Errorf("grade %s: %w", program.Name, err)
	}
	Graded(&report.Program, result)
	if _, failed := firstFailure(result); !failed && program.Role == problem.WrongSolution {
		report.warn("weak_tests", "%s passes every test: strengthen looks for one that catches it", program.Name)
	}
	return report, nil
}

func (r *Report) warn(code, format string, args ...any) {
	r.Warnings = append(r.Warnings, problem.Finding{Code: code, Message: fmt.Sprintf(format, args...)})
}

// Graded notes in a solution, right or wrong, what grading it showed. A wrong one with no label gets that of its verdict.
func Graded(program *problem.JuryProgram, result submission.Result) {
	failure, failed := firstFailure(result)
	switch {
	case result.Verdict == submission.CompileError:
		program.Unused = fmt.Sprintf("it does not compile:\n%.1000s", result.CompileOutput)
	case result.Verdict == submission.JudgeError:
		program.Unused = fmt.Sprintf("it could not be judged: %.1000s", result.Fault)
	case program.Role == problem.Solution && failed:
		program.Unused = Failure(failure)
	case program.Role == problem.WrongSolution && program.Label == "":
		program.Label = labelOf(failure.Verdict)
	}
	if peak := submission.Peak(result.Tests); peak != nil && program.Role == problem.Solution {
		program.SlowestMS = peak.CPUMS
	}
}

// Failure says how a solution failed a test.
func Failure(test submission.TestResult) string {
	how := strings.Join(strings.Fields(test.Detail+" "+test.Exit+" "+test.JuryMessage), " ")
	return strings.TrimSuffix(fmt.Sprintf("it gets %s on %s: %.300s", test.Verdict, test.Name, how), ": ")
}

// firstFailure looks at the tests, since a scored problem may call a program accepted that fails some.
func firstFailure(result submission.Result) (submission.TestResult, bool) {
	i := slices.IndexFunc(result.Tests, func(t submission.TestResult) bool {
		return t.Verdict != submission.Accepted && t.Verdict != submission.Skipped
	})
	if i < 0 {
		return submission.TestResult{}, false
	}
	return result.Tests[i], true
}

func labelOf(verdict submission.Verdict) string {
	switch verdict {
	case submission.TimeLimit:
		return "time_limit_exceeded"
	case submission.RuntimeError, submission.MemoryLimit, submission.OutputLimit:
		return "run_time_error"
	}
	return "wrong_answer"
}
