package runner

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge/sandbox"
)

// ExcerptBytes bounds the text that a result keeps of each stream.
const ExcerptBytes = 1024

// RunRequest is one run of a program. Input and Stdout may be nil.
type RunRequest struct {
	Input io.Reader
	Args  []string
	// Limits are the problem's; Run adds the language's allowance.
	Limits problem.Limits
	// Stdout gets all of the output, up to its limit.
	Stdout io.Writer
}

// RunResult is how a run ended. Its strings are as in submission.TestResult.
type RunResult struct {
	// Verdict is Accepted where the program exited with 0 within its limits.
	Verdict submission.Verdict
	Usage   submission.Usage
	// ExitCode is -1 where the program was killed, passed a limit or lost a thread to an exception.
	ExitCode                           int
	Detail, Exit, Output, Stderr, Hint string
}

// Run runs a program once, and leaves its output unchecked.
func (s *Slot) Run(ctx context.Context, executable *Executable, request RunRequest) (RunResult, error) {
	stdout := &head{limit: ExcerptBytes}
	stderr := &tail{}
	run := sandbox.Request{Command: executable.solverCommand(request.Limits, request.Args), Stdin: request.Input, Stdout: stdout, Stderr: stderr}
	if request.Stdout != nil {
		run.Stdout = io.MultiWriter(stdout, request.Stdout)
	}
	ended, err := s.runIn(ctx, s.box, run)
	if err != nil {
		return RunResult{}, err
	}
	result := executable.solverResult(ended, run.Limits, stderr.kept, len(stdout.kept) > 0)
	result.Output = text.Excerpt(stdout.kept, ExcerptBytes)
	return result, nil
}

// solverCommand gives a program its language's allowance of memory too.
func (e *Executable) solverCommand(limits problem.Limits, args []string) sandbox.Command {
	limits.MemoryMiB = e.kit.MemoryLimitMiB(limits)
	return e.command(limits, args)
}

// solverResult adds to interpret what a solver is told, but for the output.
func (e *Executable) solverResult(ended sandbox.Result, limits sandbox.Limits, stderr []byte, printed bool) RunResult {
	result := e.interpret(ended, limits, stderr)
	result.Stderr = text.Tail(stderr, ExcerptBytes)
	if result.Verdict != submission.Accepted || !printed {
		result.Hint = e.Hint(stderr)
	}
	if result.Hint == "" && result.ExitCode > 0 {
		result.Hint = e.ExitHint()
	}
	return result
}

func (e *Executable) command(limits problem.Limits, args []string) sandbox.Command {
	cpu := time.Duration(e.kit.TimeLimitMS(limits)) * time.Millisecond
	memory := int64(limits.MemoryMiB) << 20
	command := e.kit.command(e.dir, e.entry, sandbox.Limits{
		CPU: cpu, Wall: cpu + min(max(cpu, time.Second), 5*time.Second),
		MemoryBytes: memory, StackBytes: memory, DiskBytes: 64 << 20,
		OutputBytes: int64(limits.OutputMiB) << 20, Tasks: 64,
	})
	if e.kit.ID == "" {
		command.Args = shell(runScript, args...)
	} else {
		command.Args = append(e.kit.runArgs(command.Env), args...)
	}
	return command
}

// interpret puts limits first, since enforcing one kills the program, which looks like a crash.
func (e *Executable) interpret(ended sandbox.Result, limits sandbox.Limits, stderr []byte) RunResult {
	result := RunResult{
		Verdict: submission.Accepted, ExitCode: -1,
		Usage: submission.Usage{CPUMS: int(ended.CPU.Round(time.Millisecond).Milliseconds()), MemoryKiB: int(ended.MemoryBytes >> 10)},
	}
	threadCrashed := e.kit.ThreadCrash.Match(stderr)
	failed := !ended.OK() || threadCrashed
	switch {
	case ended.Exceeded == sandbox.CPULimit:
		result.Verdict = submission.TimeLimit
		result.Detail = fmt.Sprintf("used more than %s of CPU time", seconds(limits.CPU))
	case ended.Exceeded == sandbox.WallLimit:
		result.Verdict = submission.TimeLimit
		result.Detail = fmt.Sprintf("passed %s on the wall clock while sleeping or waiting", seconds(limits.Wall))
	case ended.Exceeded == sandbox.OutputLimit:
		result.Verdict = submission.OutputLimit
		result.Detail = fmt.Sprintf("printed more than %d MiB", limits.OutputBytes>>20)
	case ended.Exceeded == sandbox.MemoryLimit, failed && e.kit.OutOfMemory.Match(stderr):
		result.Verdict = submission.MemoryLimit
		result.Detail = fmt.Sprintf("needed more than %d MiB of memory", limits.MemoryBytes>>20)
	case ended.Signal != "":
		result.Verdict = submission.RuntimeError
		result.Exit = describeExit(ended)
	case ended.ExitCode != 0:
		result.Verdict = submission.RuntimeError
		result.Exit = describeExit(ended)
		result.ExitCode = ended.ExitCode
	case threadCrashed:
		result.Verdict = submission.RuntimeError
		result.Exit = "an uncaught exception in a thread"
	default:
		result.ExitCode = 0
	}
	return result
}

var signalMeanings = map[string]string{
	"SIGSEGV": " (invalid memory access)", "SIGBUS": " (invalid memory access)", "SIGABRT": " (aborted)",
	"SIGFPE": " (arithmetic error, such as division by zero)", "SIGILL": " (illegal instruction)",
}

func describeExit(ended sandbox.Result) string {
	if ended.Signal != "" {
		return "signal " + ended.Signal + signalMeanings[ended.Signal]
	}
	return "exit code " + strconv.Itoa(ended.ExitCode)
}

func seconds(d time.Duration) string { return strconv.FormatFloat(d.Seconds(), 'f', -1, 64) + " s" }
