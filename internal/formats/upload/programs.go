package upload

// A problem with no engine checks an upload by its own programs. solve.go does the same with an engine.

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/recovery"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/inputcheck"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/judge/vet"
)

// maxTimeouts is where a solution is not tried on further inputs.
const maxTimeouts = 3

// Jury is what runs a problem's programs on an upload.
type Jury struct {
	// Slot may be nil where no program is to run.
	Slot *runner.Slot
	// Spool takes the answers. Blobs has the upload's files and the revision's.
	Spool    *blob.Spool
	Blobs    blob.Source
	Revision *problem.Revision
	// Progress may be nil.
	Progress func(stage string, done, total int)
}

func (j Jury) progress(stage string, done, total int) {
	if j.Progress != nil {
		j.Progress(stage, done, total)
	}
}

// Validate holds each input to the revision's format and validators. What is wrong goes into s.Errors.
func (s *Set) Validate(ctx context.Context, jury Jury) error {
	if !jury.Revision.ChecksInputs() {
		return nil
	}
	checker := inputcheck.New(jury.Slot, jury.Blobs, jury.Revision)
	defer checker.Close()
	for i, test := range s.settled(jury.Revision) {
		if err := ctx.Err(); err != nil {
			return err
		}
		jury.progress("input validators", i, len(s.Tests))
		errs, warnings, err := inputcheck.Report(test.Name, checker.CheckTest(ctx, jury.Blobs, test))
		if err != nil {
			return fmt.Errorf("validate test %s: %w", test.Name, err)
		}
		s.Errors = append(s.Errors, errs...)
		s.Warnings = append(s.Warnings, warnings...)
	}
	return nil
}

// settled is the tests with the arguments that they will have in the revision.
func (s *Set) settled(revision *problem.Revision) []problem.Test {
	_, settled := Merge(revision.Tests, s.Tests, "", false)
	return settled
}

// Answer has a solution answer the tests that have no answer. It returns a finding for each other test whose
// answer the solution does not match, and the most CPU time that it took.
func (s *Set) Answer(ctx context.Context, jury Jury, solution problem.JuryProgram) (differing []problem.Finding, slowestMS int, err error) {
	compiled, err := jury.Slot.Build(ctx, jury.Blobs, solution.Program)
	if err != nil {
		return nil, 0, fmt.Errorf("build %s: %w", solution.Name, err)
	}
	if compiled.Executable == nil {
		s.Fail("", "compile_error", "the reference program does not compile:\n%s", compiled.Output)
		return nil, 0, nil
	}
	defer compiled.Executable.Close()
	timeouts := 0
	for i, test := range s.settled(jury.Revision) {
		if timeouts == maxTimeouts {
			break
		}
		jury.progress("solving", i, len(s.Tests))
		var result submission.TestResult
		if test.Answer == (blob.Ref{}) {
			s.Tests[i].Answer, result, err = jury.Solve(ctx, compiled.Executable, test.Input)
		} else {
			result, err = judge.RunTest(ctx, jury.Slot, jury.Blobs, jury.Revision, compiled.Executable, test)
		}
		if err != nil {
			return nil, 0, fmt.Errorf("solve test %s: %w", test.Name, err)
		}
		if result.Usage != nil {
			slowestMS = max(slowestMS, result.Usage.CPUMS)
		}
		if result.Verdict == submission.TimeLimit {
			timeouts++
		}
		switch {
		case result.Verdict == submission.Accepted:
		case test.Answer == (blob.Ref{}):
			how := strings.Join(strings.Fields(result.Detail+" "+result.Exit+" "+result.Stderr), " ")
			s.Fail(test.Name, string(result.Verdict), "the reference program ended in %s: %s", result.Verdict, how)
		case result.Verdict == submission.WrongAnswer:
			message := fmt.Sprintf("the uploaded answer is not that of %s, which starts %.80q", solution.Name, result.Output)
			differing = append(differing, problem.Finding{Test: test.Name, Code: "answer_differs", Message: message})
		default:
			differing = append(differing, problem.Finding{Test: test.Name, Code: string(result.Verdict), Message: solution.Name + " fails: " + vet.Failure(result)})
		}
	}
	// A test that was not reached has no answer, and must not be stored so.
	if timeouts == maxTimeouts && len(s.Errors) == 0 && s.LacksAnswers() {
		s.Errors = differing
		differing = nil
	}
	return differing, slowestMS, nil
}

// LacksAnswers reports whether any test has none yet.
func (s *Set) LacksAnswers() bool {
	return slices.ContainsFunc(s.Tests, func(test problem.Test) bool { return test.Answer == (blob.Ref{}) })
}

// Solve returns what a solution prints. The output limit is the largest, since a problem's grows with its answers.
func (j Jury) Solve(ctx context.Context, solution *runner.Executable, input blob.Ref) (answer blob.Ref, result submission.TestResult, err error) {
	content, err := j.Blobs.Open(ctx, input)
	if err != nil {
		return answer, result, err
	}
	defer content.Close()
	request := runner.RunRequest{Input: content, Limits: j.Revision.Limits}
	request.Limits.OutputMiB = problem.MaxOutputMiB
	answer, ran, err := j.Capture(ctx, solution, request)
	return answer, submission.TestResult{Verdict: ran.Verdict, Usage: &ran.Usage, Detail: ran.Detail, Exit: ran.Exit, Stderr: ran.Stderr}, err
}

// Capture runs a program, and streams its output into the spool.
func (j Jury) Capture(ctx context.Context, program *runner.Executable, request runner.RunRequest) (printed blob.Ref, ran runner.RunResult, err error) {
	output, stdout := io.Pipe()
	request.Stdout = stdout
	done := make(chan struct{})
	go func() {
		defer close(done)
		stdout.CloseWithError(recovery.Do(ctx, func() (err error) {
			ran, err = j.Slot.Run(ctx, program, request)
			return err
		}))
	}()
	// Whatever becomes of the spool, the run must end before its slot is used again.
	err = recovery.Do(ctx, func() (err error) {
		printed, err = j.Spool.Add(output)
		return err
	})
	output.CloseWithError(err)
	<-done
	return printed, ran, err
}
