package importer

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/formats/upload"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/judge/vet"
	"github.com/airjudge/airjudge/internal/store"
)

// prepareInputs has a reference program answer the uploaded inputs, and keeps it as one of the problem's solutions.
func (im *importer) prepareInputs(ctx context.Context, files []archive.File) (store.Edit, error) {
	request := im.Request
	set, err := upload.Pair(im.spool, files, archive.Options{Raw: request.Raw, AnswersOptional: true})
	im.report.Warnings = set.Warnings
	if err != nil {
		return store.Edit{}, err
	}
	if err := refusal(set.Errors...); err != nil {
		return store.Edit{}, err
	}
	jury, err := im.jury(ctx)
	if err != nil {
		return store.Edit{}, err
	}
	solution := problem.JuryProgram{
		Name: problem.FlattenTestName(cmp.Or(request.SolutionName, "solution")), Role: problem.Solution,
		Program: problem.Program{Language: request.Language},
	}
	solution.Files = []problem.File{{Name: solution.Name, Content: *request.Solution}}
	// The name may be that of a program with another role, which must not be replaced.
	if other, taken := jury.Revision.ProgramNamed(solution.Name); taken && other.Role != problem.Solution {
		solution.Name = problem.FlattenTestName("accepted-" + solution.Name)
	}
	if err := im.answerAll(ctx, jury, &set, &solution); err != nil {
		return store.Edit{}, err
	}
	if request.Mode != "replace" {
		if err := im.tryOnOtherTests(ctx, jury, set, &solution); err != nil {
			return store.Edit{}, err
		}
	}
	// A solution that is fit replaces the one of its name, which then need not be tried.
	replaced := solution.Name
	if solution.Unused != "" {
		replaced = ""
	}
	set.Warnings = nil
	if err := set.TrySolutions(ctx, jury, replaced); err != nil {
		return store.Edit{}, err
	}
	im.report.Warnings = append(im.report.Warnings, set.Warnings...)
	return store.Edit{
		Slug: request.Slug, Action: "tests.upload", Note: fmt.Sprintf("import %d, of inputs with a reference program", im.ID),
		Apply: func(e *store.Editable) error {
			if !e.Current.ChecksInputsAs(jury.Revision) {
				return refusal(archive.Finding("", "problem_changed", "the problem's validators or input format changed meanwhile: upload the tests again"))
			}
			e.Current.Tests, _ = upload.Merge(e.Current.Tests, set.Tests, problem.Visibility(request.Visibility), request.Mode == "replace")
			e.Current.SetAside(set.SetAside)
			if old, taken := e.Current.ProgramNamed(solution.Name); solution.Unused == "" || !taken || old.Unused != "" {
				e.Current.SetProgram(solution)
			}
			return checkRevision(e.Current)
		},
	}, nil
}

func (im *importer) jury(ctx context.Context) (upload.Jury, error) {
	if im.host.Slot == nil {
		return upload.Jury{}, fmt.Errorf("a reference program needs a slot: %w", runner.ErrUnavailable)
	}
	_, revision, err := im.store.CurrentRevision(ctx, im.Request.Slug)
	return upload.Jury{
		Slot: im.host.Slot, Spool: im.spool, Blobs: im.spool.Over(im.store), Revision: revision,
		Progress: func(stage string, done, total int) { im.setProgress(ctx, stage, done, total) },
	}, err
}

// answerAll refuses an illegal input before the solution sees any, and an uploaded answer that the solution does not match.
func (im *importer) answerAll(ctx context.Context, jury upload.Jury, set *upload.Set, solution *problem.JuryProgram) error {
	if err := set.Validate(ctx, jury); err != nil {
		return err
	}
	im.report.Warnings = set.Warnings
	if err := refusal(set.Errors...); err != nil {
		return err
	}
	differing, slowestMS, err := set.Answer(ctx, jury, *solution)
	if err != nil {
		return err
	}
	solution.SlowestMS = slowestMS
	return refusal(append(set.Errors, differing...)...)
}

// tryOnOtherTests keeps a solution from taking effect if it fails a test that the upload leaves in place.
func (im *importer) tryOnOtherTests(ctx context.Context, jury upload.Jury, set upload.Set, solution *problem.JuryProgram) error {
	uploaded := map[string]bool{}
	for _, test := range set.Tests {
		uploaded[test.Name] = true
	}
	others := *jury.Revision
	others.Tests = slices.DeleteFunc(slices.Clone(others.Tests), func(test problem.Test) bool { return uploaded[test.Name] })
	if !others.CheckerMayScore() {
		others.Scoring = nil // Its groups may need the tests that are left out.
	}
	im.setProgress(ctx, "other tests", 0, len(others.Tests))
	report, err := vet.Vetter{Slot: jury.Slot, Blobs: jury.Blobs, Revision: &others}.Program(ctx, *solution)
	if err != nil {
		return err
	}
	solution.SlowestMS = max(solution.SlowestMS, report.Program.SlowestMS)
	solution.Unused = report.Program.Unused
	if solution.Unused != "" {
		im.warn("solution_unused", "the uploaded %s is not used as a solution, since %s", solution.Name, solution.Unused)
	}
	return nil
}
