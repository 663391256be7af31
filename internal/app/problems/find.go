package problems

import (
	"context"
	"errors"

	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/courses"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/formats/upload"
	"github.com/airjudge/airjudge/internal/store"
)

// Current returns a problem without its text, and its current revision. Its policy is the one that holds for the caller.
func Current(ctx context.Context, db *store.Store, c caller.Caller, slug string) (problem.Problem, *problem.Revision, error) {
	if problem.CheckSlug(slug) != nil {
		return problem.Problem{}, nil, refusal.NoSuch("problem", slug)
	}
	p, err := db.Policy(ctx, slug)
	if err != nil {
		return problem.Problem{}, nil, check.Found(err, "problem", slug)
	}
	revision, err := visibleRevision(ctx, db, c, &p)
	return p, revision, err
}

// Managed is Current, for those who may manage the problem.
func Managed(ctx context.Context, db *store.Store, c caller.Caller, slug string) (problem.Problem, *problem.Revision, error) {
	if err := c.Require(access.ProblemManagers); err != nil {
		return problem.Problem{}, nil, err
	}
	p, revision, err := Current(ctx, db, c, slug)
	if err != nil {
		return problem.Problem{}, nil, err
	}
	if err := CheckManages(c, p); err != nil {
		return problem.Problem{}, nil, err
	}
	return p, revision, nil
}

// CheckManages refuses a caller who may not manage the problem.
func CheckManages(c caller.Caller, p problem.Problem) error {
	grant := c.GrantOn(p)
	if err := CheckSees(grant, p); err != nil {
		return err
	}
	if !grant.MayManageProblem {
		return refusal.Forbid("a teacher may do this only with the problems of their own courses")
	}
	return nil
}

// CheckSees refuses a problem that the grant does not show as if it did not exist, unless everyone knows that it does.
func CheckSees(grant access.Grant, p problem.Problem) error {
	switch {
	case grant.SeesProblem:
		return nil
	case grant.SitsExam && !p.Draft && p.CourseID == 0:
		return refusal.New(refusal.Forbidden, "sitting_exam", "while you sit an exam, only its own problems are open to you")
	}
	return refusal.NoSuch("problem", p.Slug)
}

// CourseFor returns the id of the course that a new problem is to be in, or 0 for none. Only an admin may give none.
func CourseFor(ctx context.Context, db *store.Store, c caller.Caller, slug string) (int64, error) {
	if slug == "" {
		if !c.Grant().MayAdminister {
			return 0, refusal.Forbid("a teacher makes problems only in a course: give its slug as course (--course)")
		}
		return 0, nil
	}
	found, err := courses.Find(ctx, db, c, slug)
	if err != nil {
		return 0, err
	}
	return found.Course.ID, found.RequireTeacher()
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
	revision, err := visibleRevision(ctx, db, c, &p.Problem)
	return p, revision, err
}

// visibleRevision refuses a problem that the caller may not see, and gives it the policy that holds for them.
func visibleRevision(ctx context.Context, db *store.Store, c caller.Caller, p *problem.Problem) (*problem.Revision, error) {
	grant := c.GrantOn(*p)
	if err := CheckSees(grant, *p); err != nil {
		return nil, err
	}
	p.Policy = grant.Policy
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
		if err := CheckManages(c, e.Problem); err != nil {
			return err
		}
		if err := CheckNotArchived(c, e.Problem); err != nil {
			return err
		}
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

// CheckNotArchived keeps a teacher from changing the grades of a course that is archived.
func CheckNotArchived(c caller.Caller, p problem.Problem) error {
	for _, m := range c.Memberships {
		if m.Course.ID == p.CourseID && m.Course.Archived {
			return courses.ErrArchived(m.Course)
		}
	}
	return nil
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
