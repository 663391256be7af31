package courses

import (
	"context"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/accounts"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/store"
)

// Found is a course that the caller may know of.
type Found struct {
	Course *course.Course
	Grant  access.CourseGrant
	// Now is the database's clock.
	Now time.Time

	person access.Person
}

// Find refuses a course that the caller may not see as if it did not exist. A visitor may see an open one.
func Find(ctx context.Context, db *store.Store, c caller.Caller, slug string) (Found, error) {
	for _, m := range c.Memberships {
		if m.Course.Slug == slug {
			return Of(c, m.Course), nil
		}
	}
	if problem.CheckSlug(slug) != nil {
		return Found{}, refusal.NoSuch("course", slug)
	}
	in, now, err := db.Course(ctx, slug)
	if err != nil {
		return Found{}, check.Found(err, "course", slug)
	}
	c.Now = now
	found := Of(c, in)
	if !found.Grant.Sees {
		return Found{}, refusal.NoSuch("course", slug)
	}
	return found, nil
}

// Of is Find, for a course that is at hand.
func Of(c caller.Caller, in *course.Course) Found {
	return Found{Course: in, Grant: c.GrantIn(in), Now: c.Now, person: c.Person()}
}

// ViewOf is what the caller may see of one of the course's assignments.
func (f Found) ViewOf(a *course.Assignment) access.AssignmentView { return access.ViewOf(f.person, a) }

// Visible lists the assignments that the caller may see.
func (f Found) Visible() (held []access.Held) {
	for _, a := range f.Course.Assignments {
		if view := f.ViewOf(a); view.Sees {
			held = append(held, access.Held{Assignment: a, View: view})
		}
	}
	return held
}

// RequireStaff refuses all but those who may read the course's work.
func (f Found) RequireStaff() error {
	return f.require(f.Grant.ReadsWork, "only the course's teachers and assistants may do this")
}

// RequireAssistant is for a change that an assistant may make.
func (f Found) RequireAssistant() error {
	if err := f.require(f.Grant.MayAssist, "only the course's teachers and assistants may do this"); err != nil {
		return err
	}
	return f.requireCurrent()
}

// RequireTeacher is for a change that only a teacher may make.
func (f Found) RequireTeacher() error {
	if err := f.requireManager(); err != nil {
		return err
	}
	return f.requireCurrent()
}

// requireManager is RequireTeacher, for what may be done with an archived course too.
func (f Found) requireManager() error {
	return f.require(f.Grant.MayManage, "only the course's teachers may do this")
}

func (f Found) require(holds bool, otherwise string) error {
	if err := access.For(f.person, problem.Problem{}).Require(access.Users); err != nil {
		return err
	}
	if !holds {
		return refusal.Forbid(otherwise)
	}
	return nil
}

func (f Found) requireCurrent() error {
	if f.Course.Archived {
		return ErrArchived(f.Course)
	}
	return nil
}

// ErrArchived refuses work or a change in an archived course.
func ErrArchived(c *course.Course) error {
	return refusal.New(refusal.Conflict, "course_archived", "%s is archived, and takes no more work or changes", c.Slug)
}

// FoundAssignment is an assignment that the caller may know of.
type FoundAssignment struct {
	Found
	Assignment *course.Assignment
	View       access.AssignmentView
}

// Outline describes the assignment without its problems, and so without reading anything.
func (f FoundAssignment) Outline() wire.Assignment {
	return describeAssignment(access.Held{Assignment: f.Assignment, View: f.View}, f.Now)
}

// FindAssignment refuses an assignment that the caller may not see as if it did not exist.
func FindAssignment(ctx context.Context, db *store.Store, c caller.Caller, courseSlug, slug string) (FoundAssignment, error) {
	found, err := Find(ctx, db, c, courseSlug)
	if err != nil {
		return FoundAssignment{}, err
	}
	return found.Assignment(slug)
}

// Assignment is FindAssignment within the course.
func (f Found) Assignment(slug string) (FoundAssignment, error) {
	if a := f.Course.Assignment(slug); a != nil {
		if view := f.ViewOf(a); view.Sees {
			return FoundAssignment{Found: f, Assignment: a, View: view}, nil
		}
	}
	return FoundAssignment{}, refusal.NoSuch("assignment", f.Course.Slug+"/"+slug)
}

// Student finds one of the course's students by name.
func (f Found) Student(ctx context.Context, db *store.Store, name string) (store.Participant, error) {
	member, err := f.member(ctx, db, name)
	if err == nil && member.Member.IsStaff() {
		err = store.ErrNotFound
	}
	return member, check.Found(err, "student in "+f.Course.Slug+" named", name)
}

func (f Found) member(ctx context.Context, db *store.Store, name string) (store.Participant, error) {
	login, err := accounts.Find(ctx, db, name)
	if err != nil {
		return store.Participant{}, err
	}
	return db.Member(ctx, f.Course.ID, login.ID)
}
