// Package inputcheck says whether an input is legal, by a problem's input format and its validators.
package inputcheck

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/engine/inputformat"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

// CodeRejected is the code of an *engine.InputError that comes from a validator, and not from the format.
// Its message may quote the validator's source, so it is for staff alone.
const CodeRejected = "invalid_input"

// maxInputBytes bounds what a format or a Checktestdata script reads, since that is done in memory.
const maxInputBytes = 256 << 20

// UndecidedError says that the format or a validator could not tell, as when it passed a limit of its own.
type UndecidedError struct{ Message string }

func (e *UndecidedError) Error() string { return e.Message }

// Checker holds a revision's format and validators. It is for one goroutine.
type Checker struct {
	// TimeLimit, unless 0, is for each run of a validator, in place of the package format's minute.
	TimeLimit time.Duration
	// OnRun, which may be nil, is told what each such run used.
	OnRun func(submission.Usage)

	slot     *runner.Slot
	blobs    blob.Source
	revision *problem.Revision

	opened     bool
	format     *inputformat.Format
	validators []*Validator
}

// New builds nothing until the first check. slot may be nil unless one of the validators is a program.
func New(slot *runner.Slot, blobs blob.Source, revision *problem.Revision) *Checker {
	return &Checker{slot: slot, blobs: blobs, revision: revision}
}

// Close lets go of what was built.
func (c *Checker) Close() {
	for _, validator := range c.validators {
		validator.Close()
	}
	c.validators = nil
	c.opened = false
}

// Check is CheckTest for an input in memory. test gives the validators' arguments.
func (c *Checker) Check(ctx context.Context, input []byte, test problem.Test) error {
	own := blob.Memory{}
	test.Input = own.Add(input)
	return c.CheckTest(ctx, own, test)
}

// CheckTest returns nil for a legal input, or the *engine.InputError of the first that rejects it, or else an
// *UndecidedError if one could not tell. Any other error is a fault of the judge.
func (c *Checker) CheckTest(ctx context.Context, blobs blob.Source, test problem.Test) error {
	if err := c.open(ctx); err != nil {
		return err
	}
	var checks []func() error
	if c.format != nil {
		checks = append(checks, func() error { return validate(ctx, blobs, test, c.format, "the input format") })
	}
	for _, validator := range c.validators {
		checks = append(checks, func() error { return validator.Check(ctx, blobs, test) })
	}
	var undecided error
	for _, check := range checks {
		err := check()
		if _, isUndecided := errors.AsType[*UndecidedError](err); isUndecided {
			undecided = err
		} else if err != nil {
			return err
		}
	}
	return undecided
}

// open puts scripts before programs, which take far longer to start.
func (c *Checker) open(ctx context.Context) error {
	if c.opened {
		return nil
	}
	c.Close()
	if c.revision.InputFormat != "" {
		format, err := inputformat.Parse(c.revision.InputFormat)
		if err != nil {
			return fmt.Errorf("read the input format: %w", err)
		}
		c.format = format
	}
	for _, program := range c.revision.InUse(problem.Validator) {
		validator, flaw, err := Build(ctx, c.slot, c.blobs, program)
		if err != nil {
			return err
		}
		if validator == nil {
			return fmt.Errorf("the validator %s cannot be run: %s", program.Name, flaw)
		}
		validator.timeLimit = c.TimeLimit
		validator.onRun = c.OnRun
		place := len(c.validators)
		if isScript(program) {
			place = 0
		}
		c.validators = slices.Insert(c.validators, place, validator)
	}
	c.opened = true
	return nil
}

// validate holds a test's input to a format, which who names.
func validate(ctx context.Context, blobs blob.Source, test problem.Test, format *inputformat.Format, who string) error {
	if test.Input.Size > maxInputBytes {
		return &UndecidedError{fmt.Sprintf("%s checks no input larger than %d MiB", who, maxInputBytes>>20)}
	}
	input, err := blob.ReadAll(ctx, blobs, test.Input)
	if err != nil {
		return err
	}
	err = format.Validate(input)
	if invalid, ok := errors.AsType[*engine.InputError](err); ok && invalid.Code == inputformat.CodeTooMuchWork {
		return &UndecidedError{fmt.Sprintf("%s could not check the input: %s", who, invalid.Message)}
	}
	return err
}

// Report sorts what a check of one test returned. An illegal input is an error, and an undecided one a warning.
// err is a fault of the judge.
func Report(test string, checked error) (errs, warnings []problem.Finding, err error) {
	if invalid, ok := errors.AsType[*engine.InputError](checked); ok {
		return []problem.Finding{{Test: test, Line: invalid.Line, Code: invalid.Code, Message: invalid.Error()}}, nil, nil
	}
	if undecided, ok := errors.AsType[*UndecidedError](checked); ok {
		return nil, []problem.Finding{{Test: test, Code: "not_validated", Message: undecided.Message}}, nil
	}
	return nil, nil, checked
}
