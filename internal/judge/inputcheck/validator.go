package inputcheck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/engine/inputformat"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

// The exit statuses of a validator. testlib's exits with 0 for a valid input.
const (
	KattisValid   = 42
	KattisInvalid = 43
)

// validatorLimits are the package format's defaults.
var validatorLimits = problem.Limits{TimeMS: 60_000, MemoryMiB: 2048, OutputMiB: 8}

// Validator is one input validator, ready to run.
type Validator struct {
	problem.JuryProgram
	slot *runner.Slot
	// These two are a Checker's.
	timeLimit time.Duration
	onRun     func(submission.Usage)
	// One of these is set.
	script     *inputformat.Format
	executable *runner.Executable
}

func isScript(program problem.JuryProgram) bool { return program.Protocol == problem.Checktestdata }

// Build returns a validator, or else the flaw that keeps it from being one. slot may be nil for Checktestdata.
func Build(ctx context.Context, slot *runner.Slot, blobs blob.Source, program problem.JuryProgram) (v *Validator, flaw string, err error) {
	if isScript(program) {
		// One byte more lets the parser see that a script is too long.
		source, err := blob.ReadPrefix(ctx, blobs, program.Files[0].Content, inputformat.MaxSourceBytes+1)
		if err != nil {
			return nil, "", err
		}
		script, flawed := inputformat.ParseChecktestdata(string(source))
		if flawed != nil {
			return nil, fmt.Sprintf("it cannot be read as Checktestdata: %v", flawed), nil
		}
		return &Validator{JuryProgram: program, script: script}, "", nil
	}
	if slot == nil {
		return nil, "", fmt.Errorf("a validator needs a slot: %w", runner.ErrUnavailable)
	}
	compiled, err := slot.Build(ctx, blobs, program.Program)
	if err != nil {
		return nil, "", fmt.Errorf("build the validator %s: %w", program.Name, err)
	}
	if compiled.Executable == nil {
		return nil, fmt.Sprintf("it does not compile:\n%.1000s", compiled.Output), nil
	}
	return &Validator{JuryProgram: program, slot: slot, executable: compiled.Executable}, "", nil
}

// Close lets go of the built program.
func (v *Validator) Close() { _ = v.executable.Close() }

// Outcome is how a validator ended on one input. A script ends as a Kattis validator would.
type Outcome struct {
	ExitCode int
	// Line is 0 unless the validator named one.
	Line    int
	Message string
}

// Check is Checker.CheckTest for this validator alone.
func (v *Validator) Check(ctx context.Context, blobs blob.Source, test problem.Test) error {
	outcome, err := v.Run(ctx, blobs, test)
	if err != nil {
		return err
	}
	return v.Rejection(outcome)
}

// Rejection is nil where the outcome means that the input is valid, and else an *engine.InputError.
func (v *Validator) Rejection(outcome Outcome) error {
	valid := KattisValid
	if v.Protocol == problem.Testlib {
		valid = 0
	}
	if outcome.ExitCode == valid {
		return nil
	}
	return engine.Refuse(outcome.Line, CodeRejected, "%s rejects it: %s", v.Name, outcome.Message)
}

// lineOfInput matches the messages of testlib and of Kattis's validator.h. A stack trace's lines are not the input's.
var lineOfInput = regexp.MustCompile(`\(stdin, line (\d+)\)|^(\d+):\d+: `)

// Run returns an *UndecidedError where the validator passed a limit.
func (v *Validator) Run(ctx context.Context, blobs blob.Source, test problem.Test) (Outcome, error) {
	if v.script != nil {
		err := validate(ctx, blobs, test, v.script, v.Name)
		if invalid, ok := errors.AsType[*engine.InputError](err); ok {
			return Outcome{ExitCode: KattisInvalid, Line: invalid.Line, Message: invalid.Message}, nil
		}
		return Outcome{ExitCode: KattisValid}, err
	}
	input, err := blobs.Open(ctx, test.Input)
	if err != nil {
		return Outcome{}, err
	}
	defer input.Close()
	limits := validatorLimits
	limits.TimeMS = cmp.Or(int(v.timeLimit.Milliseconds()), limits.TimeMS)
	run, err := v.slot.Run(ctx, v.executable, runner.RunRequest{Input: input, Args: test.InputArgsFor(v.Name), Limits: limits})
	if err != nil {
		return Outcome{}, fmt.Errorf("run the validator %s: %w", v.Name, err)
	}
	if v.onRun != nil {
		v.onRun(run.Usage)
	}
	if run.Verdict != submission.Accepted && run.Verdict != submission.RuntimeError {
		return Outcome{}, &UndecidedError{v.Name + " " + run.Detail}
	}
	said := strings.TrimSpace(text.Tail([]byte(cmp.Or(run.Stderr, run.Output)), 300))
	outcome := Outcome{ExitCode: run.ExitCode, Message: cmp.Or(said, run.Exit, "exit code 0")}
	if found := lineOfInput.FindStringSubmatch(said); found != nil {
		outcome.Line, _ = strconv.Atoi(found[1] + found[2]) // A number too large names no line.
	}
	return outcome, nil
}
