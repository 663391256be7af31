package icpc

import (
	"context"
	"fmt"
	"slices"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/formats/upload"
	"github.com/airjudge/airjudge/internal/judge/vet"
)

// kept is a program as the revision has it. A broken link is not there, and gets a stand-in.
func (v *verifier) kept(p program) *problem.JuryProgram {
	i := slices.IndexFunc(v.Revision.Programs, func(kept problem.JuryProgram) bool { return kept.Name == p.name })
	if i < 0 {
		return &problem.JuryProgram{}
	}
	return &v.Revision.Programs[i]
}

// checkFormat holds every test to the input format of airjudge.yaml.
func (v *verifier) checkFormat(ctx context.Context) error {
	set, err := upload.HoldToFormat(ctx, v.blobs, v.Revision.Tests, v.Revision.InputFormat)
	v.report.Errors = append(v.report.Errors, set.Errors...)
	v.report.Warnings = append(v.report.Warnings, set.Warnings...)
	return err
}

func (v *verifier) validateInputs(ctx context.Context) error {
	tests := len(v.Revision.Tests)
	for place, validator := range v.inputValidators {
		onTest := func(done int) { v.progress("input validators", place*tests+done, len(v.inputValidators)*tests) }
		kept := v.kept(validator)
		kept.Unused = archive.Display(v.whyUnrunnable(validator))
		if kept.Unused == "" {
			onTest(0)
			kept.Protocol = validator.protocol
			report, err := vet.Vetter{Slot: v.slot, Blobs: v.blobs, Revision: &v.Revision, OnTest: onTest}.Program(ctx, *kept)
			if err != nil {
				return fmt.Errorf("run %s: %w", validator.path, err)
			}
			*kept = report.Program
			v.report.Errors = append(v.report.Errors, report.Rejected...)
			v.report.Warnings = append(v.report.Warnings, report.Warnings...)
		}
		switch {
		case kept.Unused != "":
			v.warn(validator.path, "validator_skipped", "the input validator %s is skipped: %s", validator.path, kept.Unused)
		case kept.Protocol == problem.Testlib && validator.protocol == "" && !hasTestlib(validator):
			v.warn(validator.path, "validator_exit_status", "the input validator %s exits with 0 where the format wants 42, and that is taken to mean valid", validator.path)
		}
	}
	return nil
}

func hasTestlib(p program) bool {
	return slices.ContainsFunc(p.Files, func(f problem.File) bool { return f.Name == "testlib.h" })
}

// noteResult keeps in the revision what grading an example showed.
func (v *verifier) noteResult(e example, result submission.Result) {
	kept := v.kept(e.program)
	kept.Language = e.Language
	vet.Graded(kept, result)
	if kept.Role == problem.WrongSolution && !slices.ContainsFunc(e.wants, expectation.wantsFailure) && result.Verdict == submission.Accepted {
		kept.Unused = "it passes every test, and its label does not say that it is wrong"
	}
}

// tryGenerators warns of nothing, since packages share no way to call theirs.
func (v *verifier) tryGenerators(ctx context.Context) error {
	for i, generator := range v.generators {
		v.progress("generators", i, len(v.generators))
		kept := v.kept(generator)
		kept.Unused = archive.Display(v.whyUnrunnable(generator))
		if kept.Unused != "" {
			continue
		}
		report, err := vet.Vetter{Slot: v.slot, Blobs: v.blobs, Revision: &v.Revision}.Program(ctx, *kept)
		if err != nil {
			return fmt.Errorf("run %s: %w", generator.path, err)
		}
		*kept = report.Program
	}
	return nil
}
