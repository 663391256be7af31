package importer

import (
	"cmp"
	"context"
	"fmt"

	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/formats/icpc"
	"github.com/airjudge/airjudge/internal/formats/upload"
	"github.com/airjudge/airjudge/internal/store"
)

func (im *importer) preparePackage(ctx context.Context, files []archive.File) (store.Edit, error) {
	pkg, err := icpc.Read(ctx, im.spool, files)
	if err != nil {
		return store.Edit{}, err
	}
	im.report.Warnings = pkg.Warnings
	slug := cmp.Or(im.Request.Slug, pkg.Slug)
	if slug == "" && len(pkg.Errors) == 0 {
		return store.Edit{}, refusal(archive.Finding("", "slug_required", "the package's name makes no slug: give one"))
	}
	if err := refusal(pkg.Errors...); err != nil {
		return store.Edit{}, err
	}
	if err := checkRevision(&pkg.Revision); err != nil {
		return store.Edit{}, err
	}
	if err := im.checkWithEngine(ctx, pkg); err != nil {
		return store.Edit{}, err
	}
	if err := im.verify(ctx, pkg); err != nil {
		return store.Edit{}, err
	}
	if err := im.keepStaffWork(ctx, slug, &pkg.Revision); err != nil {
		return store.Edit{}, err
	}
	return store.Edit{
		Slug: slug, Create: true, AlwaysRevise: true, Action: "problem.import", Note: fmt.Sprintf("import %d, of a package", im.ID),
		Apply: func(e *store.Editable) error { return im.applyPackage(e, pkg) },
	}, nil
}

// checkWithEngine holds a package that names an engine to that engine's answers.
func (im *importer) checkWithEngine(ctx context.Context, pkg *icpc.Package) error {
	if pkg.Problem.Engine == "" {
		return nil
	}
	oracle, known := explain.OracleOf(pkg.Problem.Engine)
	if !known {
		return refusal(archive.Finding("airjudge.yaml", "unknown_engine", "this server has no engine %.80q", pkg.Problem.Engine))
	}
	set := upload.Set{Tests: pkg.Revision.Tests}
	if err := set.Solve(ctx, oracle, im.spool); err != nil {
		return err
	}
	return refusal(set.Errors...)
}

func (im *importer) verify(ctx context.Context, pkg *icpc.Package) error {
	languages, err := im.host.LanguagesFor(ctx, &pkg.Revision)
	if err != nil {
		return err
	}
	report, err := pkg.Verify(ctx, im.host.Slot, im.spool, languages, func(stage string, done, total int) { im.setProgress(ctx, stage, done, total) })
	im.report.Warnings = append(im.report.Warnings, report.Warnings...)
	for _, e := range report.Examples {
		im.report.Examples = append(im.report.Examples, store.ImportExample{
			Path: e.Path, Language: e.Language, Label: e.Label, Verdict: e.Verdict, OK: e.OK, Note: e.Note, Unlabelled: e.Unlabelled,
		})
	}
	if err != nil {
		return err
	}
	return refusal(report.Errors...)
}

// applyPackage leaves the policy of a problem that exists as its admins set it.
func (im *importer) applyPackage(e *store.Editable, pkg *icpc.Package) error {
	p := pkg.Problem
	if e.New {
		e.CourseID = im.Request.CourseID
		e.Engine = p.Engine
		e.Draft = p.Draft || im.Request.Draft
		e.Accepts = p.Accepts
		e.Languages = p.Languages
		e.Feedback = p.Feedback
		e.AttemptLimit = p.AttemptLimit
	}
	if im.Request.CourseID != 0 && e.CourseID != im.Request.CourseID {
		return refusal(archive.Finding("", "slug_taken", "%s exists outside this course: import it under another slug", e.Slug))
	}
	if e.Engine != p.Engine {
		return refusal(archive.Finding("", "engine_conflict", "%s exists with the engine %q, and the package has %q: import it under another slug", e.Slug, e.Engine, p.Engine))
	}
	e.Title = p.Title
	e.Statement = p.Statement
	e.Attachments = p.Attachments
	e.TextEdited = true
	e.Current = &pkg.Revision
	return nil
}
