package courses

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/base/ptr"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/store"
)

// DescribeAll returns assignments as they stand at a time, for the one whose views they come with.
func DescribeAll(ctx context.Context, db *store.Store, held []access.Held, now time.Time, lang string) ([]wire.Assignment, error) {
	titles, err := db.ProblemTitles(ctx, list.Map(held, func(a access.Held) *course.Assignment { return a.Assignment })...)
	return list.Map(held, func(a access.Held) wire.Assignment {
		view := describeAssignment(a, now)
		if a.View.SeesProblems {
			view.Problems = DescribeProblems(a.Assignment, titles, lang)
		}
		return view
	}), err
}

// DescribeProblems lists an assignment's problems, in their order.
func DescribeProblems(a *course.Assignment, titles map[int64]store.ProblemTitle, lang string) []wire.AssignmentProblem {
	problems := make([]wire.AssignmentProblem, len(a.Problems))
	for i, p := range a.Problems {
		problems[i] = wire.AssignmentProblem{
			Problem: p.Slug, Label: course.Label(i), Title: titles[p.ID].Title.In(lang), Points: p.Points, Public: titles[p.ID].Public,
		}
	}
	return problems
}

func describeAssignment(a access.Held, now time.Time) wire.Assignment {
	window := a.View.Window
	view := wire.Assignment{
		Course:   a.Course.Slug,
		Slug:     a.Slug,
		Title:    a.Title,
		Kind:     string(a.Kind),
		Problems: []wire.AssignmentProblem{},

		Phase:           string(a.View.Phase),
		Now:             now,
		OpensAt:         window.OpensAt,
		DueAt:           window.DueAt,
		Late:            list.Map(window.Late, func(period course.LatePeriod) wire.LatePeriod { return wire.LatePeriod(period) }),
		ClosesAt:        window.ClosesAt(),
		DurationMinutes: ptr.OrNil(window.Timer.Minutes()),
		StartedAt:       window.StartedAt,
		ReleasedAt:      a.ReleasedAt,

		Scoring:             string(a.Scoring),
		ShareOfTests:        a.ShareOfTests,
		MaxPoints:           a.MaxPoints(),
		Weight:              a.Weight,
		FreezeAt:            a.FreezeAt,
		ThawedAt:            a.ThawedAt,
		PenaltyMinutes:      a.PenaltyMinutes,
		CompileErrorPenalty: a.CompileErrorPenalty,

		Accepts:      ptr.OrNil(string(a.Accepts)),
		Feedback:     ptr.OrNil(string(a.Feedback)),
		Languages:    convert.OrEmpty(a.Languages),
		AttemptLimit: a.AttemptLimit,
	}
	if percent, counts := window.PercentAt(now); counts && a.View.AsStudent && a.View.Phase.TakesWork() {
		view.Percent = &percent
	}
	return view
}

// Assignments lists those that the caller may see, in the order in which they are due.
func (svc *Service) Assignments(ctx context.Context, c caller.Caller, courseSlug string) (wire.List[wire.Assignment], error) {
	found, err := Find(ctx, svc.store, c, courseSlug)
	if err != nil {
		return wire.List[wire.Assignment]{}, err
	}
	items, err := DescribeAll(ctx, svc.store, found.Visible(), found.Now, c.Lang)
	return wire.List[wire.Assignment]{Items: items}, err
}

// Holding lists the assignments through which the caller has a problem, those that take work first.
func (svc *Service) Holding(ctx context.Context, c caller.Caller, problemSlug string) (wire.List[wire.Assignment], error) {
	none := wire.List[wire.Assignment]{Items: []wire.Assignment{}}
	if len(c.Memberships) == 0 || problem.CheckSlug(problemSlug) != nil {
		return none, nil
	}
	p, err := svc.store.Policy(ctx, problemSlug)
	if errors.Is(err, store.ErrNotFound) {
		return none, nil
	}
	if err != nil {
		return none, err
	}
	var held []access.Held
	for _, a := range c.Person().Holding(p.ID) {
		if a.View.SeesProblems {
			held = append(held, a)
		}
	}
	items, err := DescribeAll(ctx, svc.store, held, c.Now, c.Lang)
	return wire.List[wire.Assignment]{Items: items}, err
}

// Assignment returns one.
func (svc *Service) Assignment(ctx context.Context, c caller.Caller, courseSlug, slug string) (wire.Assignment, error) {
	found, err := Find(ctx, svc.store, c, courseSlug)
	if err != nil {
		return wire.Assignment{}, err
	}
	return svc.describeOne(ctx, c, found, slug)
}

func (svc *Service) describeOne(ctx context.Context, c caller.Caller, in Found, slug string) (wire.Assignment, error) {
	found, err := in.Assignment(slug)
	if err != nil {
		return wire.Assignment{}, err
	}
	items, err := DescribeAll(ctx, svc.store, []access.Held{{Assignment: found.Assignment, View: found.View}}, found.Now, c.Lang)
	return items[0], err
}

// assignmentAfresh is Assignment after a change.
func (svc *Service) assignmentAfresh(ctx context.Context, c caller.Caller, courseSlug, slug string) (wire.Assignment, error) {
	found, err := svc.reread(ctx, c, courseSlug)
	if err != nil {
		return wire.Assignment{}, err
	}
	return svc.describeOne(ctx, c, found, slug)
}

// findToManage returns a course that the caller may change.
func (svc *Service) findToManage(ctx context.Context, c caller.Caller, slug string) (Found, error) {
	found, err := Find(ctx, svc.store, c, slug)
	if err != nil {
		return Found{}, err
	}
	return found, found.RequireTeacher()
}

// CreateAssignment makes one, which is in force at once.
func (svc *Service) CreateAssignment(ctx context.Context, c caller.Caller, courseSlug string, in wire.NewAssignment) (wire.Assignment, error) {
	found, err := svc.findToManage(ctx, c, courseSlug)
	if err != nil {
		return wire.Assignment{}, err
	}
	if err := check.Slug(in.Slug); err != nil {
		return wire.Assignment{}, err
	}
	err = svc.edit(ctx, found, func(tx *store.Store, locked *course.Course, now time.Time) error {
		_, err := tx.MakeOnce(ctx, c.Once("assignment", courseSlug, in), func(tx *store.Store) (int64, error) {
			return createAssignment(ctx, tx, c, locked, now, in)
		})
		return err
	})
	if err != nil {
		return wire.Assignment{}, err
	}
	return svc.assignmentAfresh(ctx, c, courseSlug, in.Slug)
}

func createAssignment(ctx context.Context, tx *store.Store, c caller.Caller, in *course.Course, now time.Time, wanted wire.NewAssignment) (int64, error) {
	switch {
	case in.Assignment(wanted.Slug) != nil:
		return 0, refusal.New(refusal.Conflict, "slug_taken", "the assignment %s/%s exists already", in.Slug, wanted.Slug)
	case len(in.Assignments) >= course.MaxAssignments:
		return 0, refusal.Invalidf("too_many_assignments", "a course may have at most %d assignments", course.MaxAssignments)
	case wanted.DueAt == nil:
		return 0, refusal.Invalidf("invalid_times", "an assignment needs due_at")
	}
	a := &course.Assignment{
		Course: in, Slug: wanted.Slug, Kind: course.Homework, Scoring: course.Points, OpensAt: now, PenaltyMinutes: course.DefaultPenaltyMinutes,
	}
	if err := applySettings(ctx, tx, c, a, wanted.AssignmentSettings); err != nil {
		return 0, err
	}
	if _, err := tx.SaveAssignment(ctx, a); err != nil {
		return 0, err
	}
	return a.ID, tx.Audit(ctx, c.ID, "assignment.create", a.Name(), asJSON(wanted.AssignmentSettings))
}

// asJSON is how the audit log has what was asked for.
func asJSON(request any) string {
	document, _ := json.Marshal(request) // It has passed its checks, so every time and number has a JSON form.
	return string(document)
}

// UpdateAssignment changes the fields that patch gives. Grades follow at once.
func (svc *Service) UpdateAssignment(ctx context.Context, c caller.Caller, courseSlug, slug string, patch wire.AssignmentPatch) (wire.Assignment, error) {
	found, err := svc.findToManage(ctx, c, courseSlug)
	if err != nil {
		return wire.Assignment{}, err
	}
	if patch.Slug != "" && patch.Slug != slug {
		return wire.Assignment{}, refusal.Invalidf("invalid_slug", "an assignment's slug never changes")
	}
	var deliveries []job.Ticket
	err = svc.editAssignment(ctx, found, slug, func(tx *store.Store, a *course.Assignment, now time.Time) error {
		if err := applySettings(ctx, tx, c, a, patch.AssignmentSettings); err != nil {
			return err
		}
		a.ReleasedAt = stamp(a.ReleasedAt, patch.Released, now)
		a.ThawedAt = stamp(a.ThawedAt, patch.Thawed, now)
		if deliveries, err = tx.SaveAssignment(ctx, a); err != nil {
			return err
		}
		return tx.Audit(ctx, c.ID, "assignment.update", a.Name(), asJSON(patch))
	})
	if err != nil {
		return wire.Assignment{}, err
	}
	svc.queue.Announce(deliveries...)
	return svc.assignmentAfresh(ctx, c, courseSlug, slug)
}

// stamp returns when something was done, given when it had been and whether it is now wanted.
func stamp(doneAt *time.Time, wanted *bool, now time.Time) *time.Time {
	switch {
	case wanted != nil && !*wanted:
		return nil
	case wanted != nil && doneAt == nil:
		return &now
	}
	return doneAt
}

func (svc *Service) editAssignment(ctx context.Context, in Found, slug string, change func(tx *store.Store, locked *course.Assignment, now time.Time) error) error {
	return svc.edit(ctx, in, func(tx *store.Store, locked *course.Course, now time.Time) error {
		a := locked.Assignment(slug)
		if a == nil {
			return refusal.NoSuch("assignment", locked.Slug+"/"+slug)
		}
		return change(tx, a, now)
	})
}

// DeleteAssignment removes one that no student has worked on.
func (svc *Service) DeleteAssignment(ctx context.Context, c caller.Caller, courseSlug, slug string) error {
	found, err := svc.findToManage(ctx, c, courseSlug)
	if err != nil {
		return err
	}
	return svc.editAssignment(ctx, found, slug, func(tx *store.Store, a *course.Assignment, _ time.Time) error {
		hasWork, err := tx.HasStudentWork(ctx, a.ID)
		if err != nil {
			return err
		}
		if hasWork {
			return refusal.New(refusal.Conflict, "has_work", "students have work or grades in %s: to leave it out of the total, set its weight to 0", a.Name())
		}
		if err := tx.DeleteAssignment(ctx, a.ID); err != nil {
			return err
		}
		return tx.Audit(ctx, c.ID, "assignment.delete", a.Name(), "")
	})
}

// Start starts the caller's own timer. It changes nothing where that runs already, or where they have none.
func (svc *Service) Start(ctx context.Context, c caller.Caller, courseSlug, slug string) (wire.Assignment, error) {
	found, err := FindAssignment(ctx, svc.store, c, courseSlug, slug)
	if err != nil {
		return wire.Assignment{}, err
	}
	if err := found.require(found.View.AsStudent || found.View.AsStaff, "only the course's students may start it"); err != nil {
		return wire.Assignment{}, err
	}
	a := found.Assignment
	if found.View.AsStudent && found.View.Phase == course.Upcoming {
		return wire.Assignment{}, refusal.New(refusal.Conflict, "not_open", "%s has not opened yet", a.Name())
	}
	if found.View.Phase == course.Ready {
		if err := svc.store.StartAssignment(ctx, a.ID, c.ID, found.View.Window); err != nil {
			return wire.Assignment{}, err
		}
		if c, err = svc.accounts.WithCourses(ctx, c); err != nil {
			return wire.Assignment{}, err
		}
	}
	return svc.Assignment(ctx, c, courseSlug, slug)
}
