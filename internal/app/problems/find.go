package problems

import (
	"context"
	"errors"

	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/formats/upload"
	"github.com/airjudge/airjudge/internal/store"
)

// Current returns a problem without its text, and its current revision.
func Current(ctx context.Context, db *store.Store, c caller.Caller, slug string) (problem.Problem, *problem.Revision, error) {
	if problem.CheckSlug(slug) != nil {
		return problem.Problem{}, nil, refusal.NoSuch("problem", slug)
	}
	p, err := db.Policy(ctx, slug)
	if err != nil {
		return problem.Problem{}, nil, check.Found(err, "problem", slug)
	}
	revision, err := visibleRevision(ctx, db, c, p)
	return p, revision, err
}

// Managed is Current, for those who may manage the problem.
func Managed(ctx context.Context, db *store.Store, c caller.Caller, slug string) (problem.Problem, *problem.Revision, error) {
	if err := c.Require(access.ProblemManagers); err != nil {
		return problem.Problem{}, nil, err
	}
	return Current(ctx, db, c, slug)
}

// WithText is Current, with the problem's text and how far the caller has come with it.
func WithText(ctx context.Context, db *store.Store, c caller.Caller, slug string) (store.Overview, *problem.Revision, error) {
	if problem.CheckSlug(slug) != nil {
		return store.Overview{}, nil, refusal.NoSuch("problem", slug)
	}
	p, err := db.Problem(ctx, slug, c.ID)
	if err != nil {
		return store.Overview{}, nil, check.Found(err, "problem", slug)
	}
	revision, err := visibleRevision(ctx, db, c, p.Problem)
	return p, revision, err
}

// visibleRevision refuses a draft that the caller may not see as if it did not exist.
func visibleRevision(ctx context.Context, db *store.Store, c caller.Caller, p problem.Problem) (*problem.Revision, error) {
	if p.Draft && !c.GrantOn(p.Policy).SeesDrafts {
		return nil, refusal.NoSuch("problem", p.Slug)
	}
	return db.Revision(ctx, p.ID, p.Revision)
}

// Edit changes a problem that exists, if the caller may manage it.
func Edit(ctx context.Context, db *store.Store, c caller.Caller, edit store.Edit) (*store.Editable, error) {
	if err := c.Require(access.ProblemManagers); err != nil {
		return nil, err
	}
	apply := edit.Apply
	edit.AuthorID = c.ID
	edit.Apply = func(e *store.Editable) error {
		accepted := e.Accepts
		if err := apply(e); err != nil {
			return err
		}
		if err := checkInteractive(e, accepted); err != nil {
			return err
		}
		return CheckRevision(e.Current)
	}
	edited, err := db.EditProblem(ctx, edit)
	return edited, check.Found(err, "problem", edit.Slug)
}

// CheckRevision refuses one that is too large, or whose tests and groups do not fit together.
func CheckRevision(revision *problem.Revision) error {
	if err := upload.CheckRevision(revision); err != nil {
		return refusal.Invalidf("invalid_revision", "%v", err)
	}
	return nil
}

// EarlierRevision returns a revision whose number the caller gave.
func EarlierRevision(ctx context.Context, db *store.Store, p problem.Problem, number int) (*problem.Revision, error) {
	revision, err := db.Revision(ctx, p.ID, number)
	if errors.Is(err, store.ErrNotFound) {
		return nil, refusal.Invalidf("unknown_revision", "%s has the revisions 1 to %d, and no %d", p.Slug, p.Revision, number)
	}
	return revision, err
}
