package courses

import (
	"cmp"
	"context"
	"math"
	"strings"
	"time"
	_ "time/tzdata" // A container may have no zones of its own.

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/store"
)

const maxShiftDays = 20 * 366

// Copy makes next term's course. It gets the teachers and the assignments, and copies of the course's
// own problems, so that a change to next term's tests leaves this term's grades alone.
func (svc *Service) Copy(ctx context.Context, c caller.Caller, slug string, in wire.CourseCopy) (wire.Course, error) {
	found, err := Find(ctx, svc.store, c, slug)
	if err != nil {
		return wire.Course{}, err
	}
	if err := found.requireManager(); err != nil {
		return wire.Course{}, err
	}
	if err := check.Within("shift_days", in.ShiftDays, -maxShiftDays, maxShiftDays); err != nil {
		return wire.Course{}, err
	}
	zone, err := time.LoadLocation(in.TimeZone)
	if err != nil {
		return wire.Course{}, refusal.Invalidf("unknown_time_zone", "there is no time zone %.80q: give one such as Asia/Seoul", in.TimeZone)
	}
	move := func(t time.Time) time.Time { return t.In(zone).AddDate(0, 0, in.ShiftDays).UTC() }
	original := found.Course
	next := course.Course{Slug: in.Slug, Title: cmp.Or(in.Title, original.Title), Enrolment: original.Enrolment}
	_, err = svc.store.MakeOnce(ctx, c.Once("course copy", slug, in), func(tx *store.Store) (int64, error) {
		if next.ID, err = createCourse(ctx, tx, c, next, "a copy of "+slug); err != nil {
			return 0, err
		}
		if err := copyTeachers(ctx, tx, original, &next); err != nil {
			return 0, err
		}
		copies, err := copyProblems(ctx, tx, c, original, &next)
		if err != nil {
			return 0, err
		}
		return next.ID, copyAssignments(ctx, tx, original, &next, copies, move)
	})
	if err != nil {
		return wire.Course{}, err
	}
	return svc.describeAfresh(ctx, c, in.Slug)
}

func copyTeachers(ctx context.Context, tx *store.Store, from, to *course.Course) error {
	teachers, err := tx.Members(ctx, from.ID, store.MemberFilter{Role: course.Teacher}, store.Page{Limit: math.MaxInt32})
	if err != nil {
		return err
	}
	for _, teacher := range teachers {
		if err := tx.SetMember(ctx, to.ID, teacher.Member); err != nil {
			return err
		}
	}
	return nil
}

// copyProblems returns the id of each copy, by that of its original.
func copyProblems(ctx context.Context, tx *store.Store, c caller.Caller, from, to *course.Course) (map[int64]int64, error) {
	slugs, err := tx.CourseProblems(ctx, from.ID)
	if err != nil {
		return nil, err
	}
	copies := map[int64]int64{}
	for _, slug := range slugs {
		original, err := tx.Problem(ctx, slug, 0)
		if err != nil {
			return nil, err
		}
		copies[original.ID], err = copyProblem(ctx, tx, c, original.Problem, copySlug(slug, from.Slug, to.Slug), to.ID)
		if err != nil {
			return nil, err
		}
	}
	return copies, nil
}

// copySlug puts the new course's slug in front, in place of the old one's if that was there.
func copySlug(slug, from, to string) string { return to + "-" + strings.TrimPrefix(slug, from+"-") }

func copyProblem(ctx context.Context, tx *store.Store, c caller.Caller, original problem.Problem, slug string, courseID int64) (int64, error) {
	if problem.CheckSlug(slug) != nil {
		return 0, refusal.Invalidf("invalid_slug", "the copy of %s would be named %s, which is too long: give the course a shorter slug", original.Slug, slug)
	}
	revision, err := tx.Revision(ctx, original.ID, original.Revision)
	if err != nil {
		return 0, err
	}
	made, err := tx.EditProblem(ctx, store.Edit{
		Slug: slug, Create: true, AuthorID: c.ID, Action: "problem.create", Note: "copied from " + original.Slug,
		Apply: func(e *store.Editable) error {
			if !e.New {
				return refusal.New(refusal.Conflict, "slug_taken", "the copy of %s would be named %s, which exists already: give the course another slug", original.Slug, slug)
			}
			copied := original
			copied.ID = e.ID
			copied.Slug = e.Slug
			copied.Revision = e.Revision
			copied.CourseID = courseID
			e.Problem = copied
			e.TextEdited = true
			*e.Current = *revision
			return nil
		},
	})
	if err != nil {
		return 0, err
	}
	return made.ID, nil
}

func copyAssignments(ctx context.Context, tx *store.Store, from, to *course.Course, copies map[int64]int64, move func(time.Time) time.Time) error {
	for _, original := range from.Assignments {
		a := original.Shifted(move)
		a.Course = to
		for i, p := range a.Problems {
			a.Problems[i].ID = cmp.Or(copies[p.ID], p.ID)
		}
		// A change of the clocks can bring two times together.
		if err := checkTimes(&a); err != nil {
			return refusal.Invalidf("invalid_times", "in the copy of %s, %v", original.Slug, err)
		}
		if _, err := tx.SaveAssignment(ctx, &a); err != nil {
			return err
		}
	}
	return nil
}
