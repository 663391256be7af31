package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/formats/bundle"
	"github.com/airjudge/airjudge/internal/formats/icpc"
	"github.com/airjudge/airjudge/internal/formats/upload"
	"github.com/airjudge/airjudge/internal/store"
)

// preparePackages reads every package before it runs any, so that a slip in the last is not found after an hour.
func (im *importer) preparePackages(ctx context.Context, files []archive.File) ([]store.Edit, error) {
	members, err := bundle.Split(ctx, im.spool, files)
	if err != nil {
		return nil, err
	}
	if len(members) > 1 && im.Request.Slug != "" {
		return nil, refusal(archive.Finding("", "several_packages", "the upload holds %d packages, so it cannot have one slug: leave that out, or import one of them", len(members)))
	}
	packages := make([]*icpc.Package, len(members))
	err = im.eachMember(members, func(i int) (err error) {
		packages[i], err = im.readPackage(ctx, members[i], packages[:i])
		return err
	})
	if err != nil {
		return nil, err
	}
	edits := make([]store.Edit, len(members))
	err = im.eachMember(members, func(i int) (err error) {
		if len(members) > 1 {
			im.current = packages[i].Slug
		}
		edits[i], err = im.preparePackage(ctx, packages[i])
		return err
	})
	im.current = ""
	return edits, err
}

// eachMember goes on past a refusal, and returns them all as one. Where there are several
// packages, it puts the name of each before what visit adds to the report.
func (im *importer) eachMember(members []bundle.Member, visit func(i int) error) error {
	var flaws []problem.Finding
	for i, member := range members {
		warned := len(im.report.Warnings)
		graded := len(im.report.Examples)
		flawed := len(flaws)
		err := visit(i)
		if refused, isRefusal := errors.AsType[*archive.Error](err); isRefusal {
			flaws = append(flaws, refused.Findings...)
		} else if err != nil {
			return err
		}
		if len(members) == 1 {
			break
		}
		folder := archive.Display(path.Base(member.Root))
		placeIn(folder, im.report.Warnings[warned:])
		placeIn(folder, flaws[flawed:])
		for j := graded; j < len(im.report.Examples); j++ {
			im.report.Examples[j].Path = folder + "/" + im.report.Examples[j].Path
		}
	}
	return refusal(flaws...)
}

func placeIn(folder string, findings []problem.Finding) {
	for i := range findings {
		findings[i].Test = folder + "/" + findings[i].Test
	}
}

// readPackage settles the package's slug, which none of those before it may have.
func (im *importer) readPackage(ctx context.Context, member bundle.Member, before []*icpc.Package) (*icpc.Package, error) {
	pkg, err := member.Read(ctx, im.spool)
	if err != nil {
		return nil, err
	}
	im.report.Warnings = append(im.report.Warnings, pkg.Warnings...)
	pkg.Slug = cmp.Or(im.Request.Slug, pkg.Slug)
	switch {
	case len(pkg.Errors) > 0:
		return pkg, refusal(pkg.Errors...)
	case pkg.Slug == "":
		return pkg, refusal(archive.Finding("", "slug_required", "the package's name makes no slug: give one"))
	case slices.ContainsFunc(before, func(other *icpc.Package) bool { return other.Slug == pkg.Slug }):
		return pkg, refusal(archive.Finding("", "slug_repeated", "another package of the upload would be %s too: rename one, or import it by itself with a slug", pkg.Slug))
	}
	return pkg, checkRevision(&pkg.Revision)
}

func (im *importer) preparePackage(ctx context.Context, pkg *icpc.Package) (store.Edit, error) {
	if err := im.checkWithEngine(ctx, pkg); err != nil {
		return store.Edit{}, err
	}
	languages, err := im.host.LanguagesFor(ctx, &pkg.Revision)
	if err != nil {
		return store.Edit{}, err
	}
	if err := im.generate(ctx, pkg, languages); err != nil {
		return store.Edit{}, err
	}
	if err := im.verify(ctx, pkg, languages); err != nil {
		return store.Edit{}, err
	}
	keep, err := im.keepStaffWork(ctx, pkg.Slug, &pkg.Revision)
	if err != nil {
		return store.Edit{}, err
	}
	return store.Edit{
		Slug: pkg.Slug, Create: true, AlwaysRevise: true, Action: "problem.import", Note: fmt.Sprintf("import %d, of a package", im.ID),
		Apply: func(e *store.Editable) error { return im.applyPackage(e, pkg, keep) },
	}, nil
}

// generate makes the tests that a package gives only as commands.
func (im *importer) generate(ctx context.Context, pkg *icpc.Package, languages []string) error {
	if pkg.Generate == nil {
		return nil
	}
	for _, id := range pkg.GenerateNeeds {
		if im.host.Slot == nil || !slices.Contains(languages, id) {
			return refusal(archive.Finding("", "language_unavailable", "making the package's tests takes %s, which this worker cannot run: import a package that has every test", id))
		}
	}
	return pkg.Generate(ctx, upload.Jury{
		Slot: im.host.Slot, Spool: im.spool, Blobs: im.spool, Revision: &pkg.Revision,
		Progress: func(stage string, done, total int) { im.setProgress(ctx, stage, done, total) },
	})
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

func (im *importer) verify(ctx context.Context, pkg *icpc.Package, languages []string) error {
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
func (im *importer) applyPackage(e *store.Editable, pkg *icpc.Package, keep carryOver) error {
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
	if err := keep(e.Current); err != nil {
		return err
	}
	e.Title = p.Title
	e.Statement = p.Statement
	e.Attachments = p.Attachments
	e.TextEdited = true
	e.Current = &pkg.Revision
	return nil
}
