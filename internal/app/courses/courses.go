// Package courses runs a term: courses and their members, assignments and their times, announcements and questions.
// Its functions find a course or an assignment for a caller, and the other use cases start from them.
package courses

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/accounts"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/app/limits"
	"github.com/airjudge/airjudge/internal/app/paging"
	"github.com/airjudge/airjudge/internal/app/wait"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/store"
)

// Service holds the use cases of courses.
type Service struct {
	store    *store.Store
	queue    queue.Queue
	limits   *limits.Limiter
	waiter   *wait.Waiter
	accounts *accounts.Service
}

// New returns a Service.
func New(db *store.Store, q queue.Queue, limiter *limits.Limiter, waiter *wait.Waiter, users *accounts.Service) *Service {
	return &Service{store: db, queue: q, limits: limiter, waiter: waiter, accounts: users}
}

// Describe is the course as the caller sees it.
func (f Found) Describe() wire.Course {
	c := f.Course
	view := wire.Course{Slug: c.Slug, Title: c.Title, Enrolment: string(c.Enrolment), Archived: c.Archived, CreatedAt: c.CreatedAt}
	if m := f.Grant.Membership; m != nil {
		view.Role = new(string(m.Role))
		view.Section = m.Section
	}
	return view
}

// List returns the caller's courses and the open ones, oldest first. An admin or a service gets all.
func (svc *Service) List(ctx context.Context, c caller.Caller, page wire.Page) (wire.List[wire.Course], error) {
	seesAll := access.ForCourse(c.Person(), &course.Course{}).Sees
	return paging.List(page, func(page store.Page) ([]*course.Course, error) {
		return svc.store.Courses(ctx, seesAll, c.Person().CourseIDs(), page)
	}, func(in *course.Course) (wire.Course, string) { return Of(c, in).Describe(), convert.FormatID(in.ID) })
}

// Get returns one.
func (svc *Service) Get(ctx context.Context, c caller.Caller, slug string) (wire.Course, error) {
	found, err := Find(ctx, svc.store, c, slug)
	if err != nil {
		return wire.Course{}, err
	}
	return found.Describe(), nil
}

// Grant says what the caller may do in a course, so that a page offers that and no more.
func (svc *Service) Grant(ctx context.Context, c caller.Caller, slug string) (access.CourseGrant, error) {
	found, err := Find(ctx, svc.store, c, slug)
	return found.Grant, err
}

// reread is Find after a change, which the courses that came with the caller's token are older than.
func (svc *Service) reread(ctx context.Context, c caller.Caller, slug string) (Found, error) {
	c, err := svc.accounts.WithCourses(ctx, c)
	if err != nil {
		return Found{}, err
	}
	return Find(ctx, svc.store, c, slug)
}

func (svc *Service) describeAfresh(ctx context.Context, c caller.Caller, slug string) (wire.Course, error) {
	found, err := svc.reread(ctx, c, slug)
	if err != nil {
		return wire.Course{}, err
	}
	return found.Describe(), nil
}

// Create makes a course with no members.
func (svc *Service) Create(ctx context.Context, c caller.Caller, in wire.NewCourse) (wire.Course, error) {
	if err := c.Require(access.Admins); err != nil {
		return wire.Course{}, err
	}
	made := course.Course{Slug: in.Slug, Title: in.Title, Enrolment: cmp.Or(course.Enrolment(in.Enrolment), course.ByRoster)}
	_, err := svc.store.MakeOnce(ctx, c.Once("course", in), func(tx *store.Store) (int64, error) {
		return createCourse(ctx, tx, c, made, "")
	})
	if err != nil {
		return wire.Course{}, err
	}
	return svc.Get(ctx, c, in.Slug)
}

func createCourse(ctx context.Context, tx *store.Store, c caller.Caller, made course.Course, note string) (int64, error) {
	if err := check.Slug(made.Slug); err != nil {
		return 0, err
	}
	if err := checkCourse(&made); err != nil {
		return 0, err
	}
	id, err := tx.CreateCourse(ctx, made)
	if errors.Is(err, store.ErrTaken) {
		return 0, refusal.New(refusal.Conflict, "slug_taken", "the course %q exists already", made.Slug)
	}
	if err != nil {
		return 0, err
	}
	return id, tx.Audit(ctx, c.ID, "course.create", made.Slug, note)
}

func checkCourse(c *course.Course) error {
	if err := checkTitle("a course", c.Title); err != nil {
		return err
	}
	return check.OneOf("enrolment", c.Enrolment, course.ByRoster, course.ToAnyone)
}

func checkTitle(of, title string) error {
	if strings.TrimSpace(title) == "" {
		return refusal.Invalidf("title_required", "%s needs a title", of)
	}
	return check.Text("title", title, course.MaxTitleLength)
}

// Update changes the fields that patch gives. It is the one change that an archived course takes.
func (svc *Service) Update(ctx context.Context, c caller.Caller, slug string, patch wire.CoursePatch) (wire.Course, error) {
	found, err := Find(ctx, svc.store, c, slug)
	if err != nil {
		return wire.Course{}, err
	}
	if err := found.requireManager(); err != nil {
		return wire.Course{}, err
	}
	err = svc.edit(ctx, found, func(tx *store.Store, locked *course.Course, _ time.Time) error {
		set(&locked.Title, patch.Title)
		setText(&locked.Enrolment, patch.Enrolment)
		set(&locked.Archived, patch.Archived)
		if err := checkCourse(locked); err != nil {
			return err
		}
		if err := tx.SaveCourse(ctx, locked); err != nil {
			return err
		}
		return tx.Audit(ctx, c.ID, "course.update", slug, fmt.Sprintf("enrolment %s, archived %t", locked.Enrolment, locked.Archived))
	})
	if err != nil {
		return wire.Course{}, err
	}
	return svc.describeAfresh(ctx, c, slug)
}

// edit changes a course, and tells those who follow it.
func (svc *Service) edit(ctx context.Context, in Found, change func(tx *store.Store, locked *course.Course, now time.Time) error) error {
	if err := svc.store.EditCourse(ctx, in.Course.ID, change); err != nil {
		return err
	}
	svc.queue.Hint(queue.Course.Of(in.Course.ID))
	return nil
}

// transact is edit, for a change that leaves the course's version as it is.
func (svc *Service) transact(ctx context.Context, in Found, change func(tx *store.Store) error) error {
	if err := svc.store.Transact(ctx, change); err != nil {
		return err
	}
	svc.queue.Hint(queue.Course.Of(in.Course.ID))
	return nil
}

// set leaves target as it is where a patch gives no value.
func set[T any](target, given *T) {
	if given != nil {
		*target = *given
	}
}

func setText[T ~string](target *T, given *string) {
	if given != nil {
		*target = T(*given)
	}
}
