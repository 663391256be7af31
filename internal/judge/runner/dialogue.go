package runner

import (
	"context"
	"fmt"
	"time"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge/sandbox"
)

// DialogueRequest is one run of a program against an interactor.
type DialogueRequest struct {
	// Limits are the problem's, as in RunRequest.
	Limits problem.Limits
	// Jury is the interactor's run. It has no Stdin.
	Jury JuryRequest
	// GoesOn says, by the exit code of an interactor that has ended first, whether the program still matters.
	GoesOn func(exitCode int) bool
	// Listen is as in sandbox.Dialogue.
	Listen func(from sandbox.Party, said []byte)
}

// DialogueResult is how both ended. The program's Output is empty.
type DialogueResult struct {
	Program    RunResult
	Interactor JuryResult
	// These two are as in sandbox.DialogueResult.
	InteractorFirst, InteractorStopped bool
	// Stalled means that the program passed its limit on the wall clock while neither side did anything.
	Stalled bool
}

// Converse runs a program in a submission's box and an interactor in the jury's, each reading what the other prints.
func (s *Slot) Converse(ctx context.Context, program, interactor *Executable, request DialogueRequest) (DialogueResult, error) {
	ctx, done := s.host.untilClosed(ctx)
	defer done()
	defer s.removeData()
	jury, err := s.newJuryRun(ctx, interactor, request.Jury)
	if err != nil {
		return DialogueResult{}, err
	}
	stderr := &tail{}
	run := sandbox.Request{Command: program.solverCommand(request.Limits, nil), Stderr: stderr}
	// The interactor's clock must outlast the program's, or a slow solver would look like a broken judge.
	jury.Limits.Wall += run.Limits.Wall
	ended, err := sandbox.Converse(ctx, s.box, s.juryBox, sandbox.Dialogue{
		Program: run, Interactor: jury.Request, Listen: request.Listen,
		GoesOn: func(r sandbox.Result) bool { return r.Exceeded == "" && r.Signal == "" && request.GoesOn(r.ExitCode) },
	})
	if err != nil {
		return DialogueResult{}, err
	}
	result := DialogueResult{
		Program: program.solverResult(ended.Program, run.Limits, stderr.kept, true), Interactor: jury.result(ended.Interactor),
		InteractorFirst: ended.InteractorFirst, InteractorStopped: ended.InteractorStopped, Stalled: ended.Program.Exceeded == sandbox.WallLimit,
	}
	if result.Stalled {
		result.Program.Detail = fmt.Sprintf("was stopped after %s, while it and the interactor were both waiting", seconds(run.Limits.Wall))
	}
	// A program that was rejected first is not too slow, whatever it went on to do.
	if ended.InteractorFirst && result.Program.Verdict == submission.TimeLimit {
		result.Program.Usage.CPUMS = min(result.Program.Usage.CPUMS, int(run.Limits.CPU/time.Millisecond))
	}
	return result, nil
}
