package importer

import (
	"context"
	"errors"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/formats/upload"
	"github.com/airjudge/airjudge/internal/store"
)

// carryOver is the step, within the import's transaction, that gives the imported revision what the replaced one had.
type carryOver func(replaced *problem.Revision) error

// keepStaffWork carries into a package's revision what staff wrote for the problem that it replaces, and that a
// package seldom has: the sentences of wrong solutions, and the input format. It warns of what cannot be kept.
func (im *importer) keepStaffWork(ctx context.Context, slug string, imported *problem.Revision) (carryOver, error) {
	current, err := im.revisionToReplace(ctx, slug)
	if err != nil {
		return nil, err
	}
	im.warnOfDroppedPrograms(current, imported)
	if imported.InputFormat == "" && current.InputFormat != "" {
		set, err := upload.HoldToFormat(ctx, im.spool, imported.Tests, current.InputFormat)
		if err != nil {
			return nil, err
		}
		if len(set.Errors) == 0 {
			imported.InputFormat = current.InputFormat
		} else {
			im.warn("format_dropped", "the input format of revision %d is gone, since it rejects %s: %s", current.Number, set.Errors[0].Test, set.Errors[0].Message)
		}
	}
	return func(replaced *problem.Revision) error {
		if replaced.InputFormat != current.InputFormat {
			return refusal(archive.Finding("", "problem_changed", "the input format of %s changed meanwhile: import the package again", slug))
		}
		for _, old := range replaced.Programs {
			if program, stays := imported.ProgramNamed(old.Name); stays && len(program.Summary) == 0 && isSameProgram(program, old) {
				program.Summary = old.Summary
				imported.SetProgram(program)
			}
		}
		return nil
	}, nil
}

// revisionToReplace is empty for a new problem.
func (im *importer) revisionToReplace(ctx context.Context, slug string) (*problem.Revision, error) {
	p, current, err := im.store.CurrentRevision(ctx, slug)
	if errors.Is(err, store.ErrNotFound) {
		return &problem.Revision{}, nil
	}
	if err != nil {
		return nil, err
	}
	if im.Request.CourseID != 0 && p.CourseID != im.Request.CourseID {
		return &problem.Revision{}, nil // The import will be refused, and its report must tell nothing of another's problem.
	}
	return current, nil
}

func isSameProgram(a, b problem.JuryProgram) bool {
	return a.Role == b.Role && a.Files[0] == b.Files[0]
}

func (im *importer) warnOfDroppedPrograms(current, imported *problem.Revision) {
	var dropped []string
	for _, old := range current.Programs {
		program, stays := imported.ProgramNamed(old.Name)
		switch {
		case !stays:
			dropped = append(dropped, old.Name)
		case len(old.Summary) > 0 && len(program.Summary) == 0 && !isSameProgram(program, old):
			im.warn("summary_dropped", "%s has changed, so it no longer has the sentence %q", old.Name, old.Summary.In("en"))
		}
	}
	if len(dropped) > 0 {
		im.warn("programs_dropped", "the package lacks programs that revision %d has, so they are gone: %s", current.Number, problem.SomeOf(dropped))
	}
}

func (im *importer) warn(code, format string, args ...any) {
	im.report.Warnings = append(im.report.Warnings, archive.Finding("", code, format, args...))
}
