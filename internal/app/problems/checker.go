package problems

import (
	"cmp"
	"context"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/store"
)

// ProgramLimits bound the files of a checker, or of another of a problem's programs.
var ProgramLimits = archive.Limits{Entries: 1000, Bytes: 32 << 20, FileBytes: 16 << 20, Nesting: 1}

// SetChecker has the files of a form judge a problem's outputs, once a worker has built them.
func (svc *Service) SetChecker(ctx context.Context, c caller.Caller, slug string, parts transfer.Parts, options wire.CheckerOptions) (wire.Problem, error) {
	edit := store.Edit{Slug: slug, Action: "checker.set", Note: "set a checker"}
	return svc.setJudge(ctx, c, edit, parts, options, func(revision *problem.Revision) **problem.Checker { return &revision.Checker })
}

// setJudge builds a checker or an interactor, and then puts it in its place. Unless told otherwise, it keeps the passes of the one that it replaces.
func (svc *Service) setJudge(ctx context.Context, c caller.Caller, edit store.Edit, parts transfer.Parts, options wire.CheckerOptions,
	placeIn func(*problem.Revision) **problem.Checker,
) (wire.Problem, error) {
	if _, _, err := Managed(ctx, svc.store, c, edit.Slug); err != nil {
		return wire.Problem{}, err
	}
	err := svc.limits.WithSpool(c, func(spool *blob.Spool) error {
		files, err := transfer.Collect(parts, transfer.NewCollector(c, spool, ProgramLimits, options.Encoding), nil)
		if err != nil {
			return err
		}
		checker, err := newChecker(files, options)
		if err != nil {
			return err
		}
		if err := svc.asker.Build(ctx, c, checker, spool); err != nil {
			return err
		}
		edit.Blobs = spool
		edit.Apply = func(e *store.Editable) error {
			place := placeIn(e.Current)
			if old := *place; old != nil && options.Passes == 0 {
				checker.Passes = old.Passes
			}
			*place = checker
			return checkFlags(e.Current)
		}
		_, err = Edit(ctx, svc.store, c, edit)
		return err
	})
	if err != nil {
		return wire.Problem{}, err
	}
	return svc.Get(ctx, c, edit.Slug)
}

func newChecker(files []archive.File, options wire.CheckerOptions) (*problem.Checker, error) {
	program, err := NewProgram(files, options.Language)
	if err != nil {
		return nil, err
	}
	checker := &problem.Checker{Program: program}
	if err := check.Within("passes", cmp.Or(options.Passes, 1), 1, problem.MaxPasses); err != nil {
		return nil, err
	}
	if options.Passes > 1 {
		checker.Passes = options.Passes
	}
	checker.Protocol = problem.Protocol(options.Protocol)
	return checker, check.OneOf("protocol", checker.Protocol, problem.Kattis, problem.Testlib)
}

// RemoveChecker goes back to the default validator.
func (svc *Service) RemoveChecker(ctx context.Context, c caller.Caller, slug string) (wire.Problem, error) {
	_, err := Edit(ctx, svc.store, c, store.Edit{Slug: slug, Action: "checker.remove", Note: "removed the checker", Apply: func(e *store.Editable) error {
		e.Current.Checker = nil
		return checkFlags(e.Current)
	}})
	if err != nil {
		return wire.Problem{}, err
	}
	return svc.Get(ctx, c, slug)
}
