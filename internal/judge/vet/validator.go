package vet

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/judge/inputcheck"
)

// nonsense is an input that nearly every problem forbids.
const nonsense = "\x01 ? !\n\n\x02"

// validator tells a validator that finds bad inputs from one that is itself at fault.
// Where the protocol is not given, it is what the exit statuses show.
func (v Vetter) validator(ctx context.Context, report *Report) error {
	program := &report.Program
	validator, flaw, err := inputcheck.Build(ctx, v.Slot, v.Blobs, *program)
	if err != nil || validator == nil {
		program.Unused = flaw
		return err
	}
	defer validator.Close()
	var tests []problem.Test
	var outcomes []inputcheck.Outcome
	for i, test := range v.Revision.Tests {
		outcome, err := validator.Run(ctx, v.Blobs, test)
		undecided, isUndecided := errors.AsType[*inputcheck.UndecidedError](err)
		switch {
		case isUndecided && program.Protocol == problem.Checktestdata:
			report.Warnings = append(report.Warnings, problem.Finding{Test: test.Name, Code: "not_validated", Message: undecided.Message})
		case isUndecided:
			// Each further test could take another minute.
			program.Unused = fmt.Sprintf("on %s, %s", test.Name, undecided.Message)
			return nil
		case err != nil:
			return err
		default:
			tests = append(tests, test)
			outcomes = append(outcomes, outcome)
		}
		if v.OnTest != nil {
			v.OnTest(i + 1)
		}
	}
	settleProtocol(program, outcomes)
	if program.Unused != "" {
		return nil
	}
	validator.Protocol = program.Protocol
	for i, outcome := range outcomes {
		rejected, _, _ := inputcheck.Report(tests[i].Name, validator.Rejection(outcome))
		report.Rejected = append(report.Rejected, rejected...)
	}
	program.HasNoRules, err = v.acceptsNonsense(ctx, validator)
	if program.HasNoRules {
		report.warn("lax_validator", "%s accepts even an input of nonsense, so explanations do not rely on it", program.Name)
	}
	return err
}

func settleProtocol(program *problem.JuryProgram, outcomes []inputcheck.Outcome) {
	gave := func(exitCode int) bool {
		return slices.ContainsFunc(outcomes, func(o inputcheck.Outcome) bool { return o.ExitCode == exitCode })
	}
	switch {
	case program.Protocol != "":
	case gave(inputcheck.KattisValid) || gave(inputcheck.KattisInvalid):
		program.Protocol = problem.Kattis
	case gave(0):
		program.Protocol = problem.Testlib
	case len(outcomes) == 0:
		program.Unused = "the problem has no test to show which protocol it speaks: upload one first, or give the protocol"
	case len(outcomes) > 1:
		program.Protocol = problem.Kattis
		program.Unused = "it fails on every input: " + outcomes[0].Message
	default:
		program.Protocol = problem.Kattis
	}
}

func (v Vetter) acceptsNonsense(ctx context.Context, validator *inputcheck.Validator) (bool, error) {
	own := blob.Memory{}
	test := v.Revision.ModelTest()
	test.Input = own.Add([]byte(nonsense))
	rejected, undecided, err := inputcheck.Report("", validator.Check(ctx, own, test))
	return len(rejected)+len(undecided) == 0, err
}
