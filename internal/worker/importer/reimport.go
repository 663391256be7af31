package importer

import (
	"context"
	"errors"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/formats/upload"
	"github.com/airjudge/airjudge/internal/store"
)

// keepStaffWork carries into a package's revision what staff wrote for the problem that it replaces, and that a
// package seldom has: the sentences of wrong solutions, and the input format. It warns of what cannot be kept.
func (im *importer) keepStaffWork(ctx context.Context, slug string, imported *problem.Revision) error {
	p, err := im.store.Policy(ctx, slug)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	if im.Request.CourseID != 0 && p.CourseID != im.Request.CourseID {
		return nil // The import will be refused, and its report must tell nothing of another's problem.
	}
	current, err := im.store.Revision(ctx, p.ID, p.Revision)
	if err != nil {
		return err
	}
	var dropped []string
	for _, old := range current.Programs {
		program, stays := imported.ProgramNamed(old.Name)
		switch {
		case !stays:
			dropped = append(dropped, old.Name)
		case len(program.Summary) == 0 && program.Role == old.Role && program.Files[0] == old.Files[0]:
			program.Summary = old.Summary
			imported.SetProgram(program)
		}
	}
	if len(dropped) > 0 {
		im.warn("programs_dropped", "the package lacks programs that revision %d has, so they are gone: %s", current.Number, problem.SomeOf(dropped))
	}
	if imported.InputFormat != "" || current.InputFormat == "" {
		return nil
	}
	set := upload.Set{Tests: imported.Tests}
	if err := set.Validate(ctx, upload.Jury{Blobs: im.spool, Revision: &problem.Revision{InputFormat: current.InputFormat}}); err != nil {
		return err
	}
	if len(set.Errors) > 0 {
		im.warn("format_dropped", "the input format of revision %d is gone, since it rejects %s: %s", current.Number, set.Errors[0].Test, set.Errors[0].Message)
		return nil
	}
	imported.InputFormat = current.InputFormat
	return nil
}

func (im *importer) warn(code, format string, args ...any) {
	im.report.Warnings = append(im.report.Warnings, archive.Finding("", code, format, args...))
}
