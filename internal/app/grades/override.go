package grades

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/courses"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/store"
)

const maxCommentLength = 2000

// cell is one grade that staff mean to change.
type cell struct {
	assignment *course.Assignment
	student    store.Participant
	key        store.GradeKey
	// name is for the audit log.
	name string
}

// findCell returns a student's grade on a problem or, with no problem, their total.
func (svc *Service) findCell(ctx context.Context, c caller.Caller, courseSlug, slug, user, problem string) (cell, error) {
	in, err := courses.Find(ctx, svc.store, c, courseSlug)
	if err != nil {
		return cell{}, err
	}
	if err := in.RequireAssistant(); err != nil {
		return cell{}, err
	}
	found, err := in.Assignment(slug)
	if err != nil {
		return cell{}, err
	}
	student, err := in.Student(ctx, svc.store, user)
	if err != nil {
		return cell{}, err
	}
	a := found.Assignment
	at := cell{assignment: a, student: student, key: store.GradeKey{AssignmentID: a.ID, UserID: student.ID}, name: student.Name + ", " + cmp.Or(problem, "total")}
	if problem == "" {
		return at, nil
	}
	i := slices.IndexFunc(a.Problems, func(p course.Problem) bool { return p.Slug == problem })
	if i < 0 {
		return cell{}, refusal.Invalidf("not_in_assignment", "%.80q is not a problem of %s", problem, a.Name())
	}
	at.key.ProblemID = a.Problems[i].ID
	return at, nil
}

// Override replaces what a student's submissions earned, on one problem or in total. It may pass the maximum, as a bonus does.
func (svc *Service) Override(ctx context.Context, c caller.Caller, courseSlug, slug, user string, in wire.NewGrade) (wire.AssignmentGradeRow, error) {
	at, err := svc.findCell(ctx, c, courseSlug, slug, user, in.Problem)
	if err != nil {
		return wire.AssignmentGradeRow{}, err
	}
	if err := check.Number("points", in.Points, 0, course.MaxPoints); err != nil {
		return wire.AssignmentGradeRow{}, err
	}
	if strings.TrimSpace(in.Comment) == "" {
		return wire.AssignmentGradeRow{}, refusal.Invalidf("comment_required", "say in comment why the grade is changed")
	}
	if err := check.Text("comment", in.Comment, maxCommentLength); err != nil {
		return wire.AssignmentGradeRow{}, err
	}
	points := course.Round(in.Points)
	err = svc.store.Transact(ctx, func(tx *store.Store) error {
		if err := tx.SetGradeOverride(ctx, at.key, points, in.Comment, c.ID); err != nil {
			return err
		}
		return tx.Audit(ctx, c.ID, "grade.override", at.assignment.Name(), fmt.Sprintf("%s: %v points, %s", at.name, points, in.Comment))
	})
	if err != nil {
		return wire.AssignmentGradeRow{}, err
	}
	results, err := svc.results(ctx, at.assignment, []store.Participant{at.student}, false)
	if err != nil {
		return wire.AssignmentGradeRow{}, err
	}
	return results[0].row(at.assignment, at.student), nil
}

// RemoveOverride goes back to what the submissions earned.
func (svc *Service) RemoveOverride(ctx context.Context, c caller.Caller, courseSlug, slug, user, problem string) error {
	at, err := svc.findCell(ctx, c, courseSlug, slug, user, problem)
	if err != nil {
		return err
	}
	err = svc.store.Transact(ctx, func(tx *store.Store) error {
		if err := tx.DeleteGradeOverride(ctx, at.key); err != nil {
			return err
		}
		return tx.Audit(ctx, c.ID, "grade.restore", at.assignment.Name(), at.name)
	})
	return check.Found(err, "override of", at.name)
}
