package courses

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/accounts"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/app/paging"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/account"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/store"
)

func viewMember(p store.Participant) wire.Member {
	return wire.Member{
		User: p.Name, DisplayName: p.DisplayName, StudentNumber: p.StudentNumber,
		Role: string(p.Member.Role), Section: p.Member.Section, TimeFactor: p.Member.TimeFactor,
	}
}

// CleanSection returns a section's name as it is stored, which is how a roster spells it.
func CleanSection(name string) (string, error) {
	if err := check.Text("section", name, course.MaxSectionLength); err != nil {
		return "", err
	}
	return norm.NFC.String(strings.Join(strings.Fields(name), " ")), nil
}

// Members lists a course's members for its staff, and a service's own users for that service.
func (svc *Service) Members(ctx context.Context, c caller.Caller, slug string, wanted wire.MemberFilter, page wire.Page) (wire.List[wire.Member], error) {
	found, err := Find(ctx, svc.store, c, slug)
	if err != nil {
		return wire.List[wire.Member]{}, err
	}
	filter := store.MemberFilter{Role: course.Role(wanted.Role)}
	if err := found.RequireStaff(); err != nil {
		if found.Grant.ServiceID == 0 {
			return wire.List[wire.Member]{}, err
		}
		filter.ServiceID = found.Grant.ServiceID
	}
	filter.Section, err = CleanSection(wanted.Section)
	if err != nil {
		return wire.List[wire.Member]{}, err
	}
	return paging.List(page, func(page store.Page) ([]store.Participant, error) {
		return svc.store.Members(ctx, found.Course.ID, filter, page)
	},
		func(p store.Participant) (wire.Member, string) { return viewMember(p), convert.FormatID(p.ID) })
}

// Sections lists those that have students.
func (svc *Service) Sections(ctx context.Context, c caller.Caller, slug string) (wire.List[wire.Section], error) {
	found, err := Find(ctx, svc.store, c, slug)
	if err != nil {
		return wire.List[wire.Section]{}, err
	}
	if err := found.RequireStaff(); err != nil {
		return wire.List[wire.Section]{}, err
	}
	sections, err := svc.store.Sections(ctx, found.Course.ID)
	return wire.List[wire.Section]{Items: list.Map(sections, func(s store.Section) wire.Section { return wire.Section(s) })}, err
}

// Join makes the caller a student of an open course. A member stays as they are.
func (svc *Service) Join(ctx context.Context, c caller.Caller, slug string) (wire.Course, error) {
	if err := c.Require(access.Users); err != nil {
		return wire.Course{}, err
	}
	found, err := Find(ctx, svc.store, c, slug)
	if err != nil {
		return wire.Course{}, err
	}
	if err := svc.join(ctx, c, found); err != nil {
		return wire.Course{}, err
	}
	return svc.describeAfresh(ctx, c, slug)
}

func (svc *Service) join(ctx context.Context, c caller.Caller, in Found) error {
	if in.Grant.Membership != nil {
		return nil
	}
	if in.Course.Enrolment != course.ToAnyone {
		return refusal.Forbid("this course is not open: its teachers enrol its students")
	}
	if err := in.requireCurrent(); err != nil {
		return err
	}
	if err := checkMayStudy(c.User); err != nil {
		return err
	}
	return svc.store.EnrolStudent(ctx, in.Course.ID, c.ID, "")
}

func checkMayStudy(user account.User) error {
	if user.Role != account.RoleUser {
		return refusal.Invalidf("not_a_student", "%s has the role %s on this server, so cannot be a student", user.Name, user.Role)
	}
	return nil
}

// SetMember enrols a user, or changes their place.
func (svc *Service) SetMember(ctx context.Context, c caller.Caller, slug, name string, in wire.Membership) (wire.Member, error) {
	found, err := Find(ctx, svc.store, c, slug)
	if err != nil {
		return wire.Member{}, err
	}
	login, err := accounts.Find(ctx, svc.store, name)
	if err != nil {
		return wire.Member{}, err
	}
	asStudent := in.Role == "" || in.Role == string(course.Student)
	isJoining := c.SignedIn() && login.ID == c.ID && asStudent && in.Section == nil && in.TimeFactor == nil
	if isJoining && found.Course.Enrolment == course.ToAnyone && !found.Grant.ReadsWork {
		err = svc.join(ctx, c, found)
	} else {
		err = svc.changeMember(ctx, c, found, login.User, name, in)
	}
	if err != nil {
		return wire.Member{}, err
	}
	member, err := svc.store.Member(ctx, found.Course.ID, login.ID)
	return viewMember(member), err
}

func (svc *Service) changeMember(ctx context.Context, c caller.Caller, in Found, user account.User, name string, wanted wire.Membership) error {
	return svc.transact(ctx, in, func(tx *store.Store) error {
		before, err := tx.Member(ctx, in.Course.ID, user.ID)
		if errors.Is(err, store.ErrNotFound) {
			before.Member = course.Member{UserID: user.ID, Role: course.Student, TimeFactor: 1}
		} else if err != nil {
			return err
		}
		after, err := patchMember(before.Member, wanted)
		if err != nil {
			return err
		}
		if err := in.checkMayEnrol(c, user, before.Member, after); err != nil {
			return err
		}
		if user.ID == 0 {
			return refusal.NoSuch("user", name)
		}
		if err := checkMayStudy(user); err != nil && !after.IsStaff() {
			return err
		}
		teachers, err := tx.OtherTeachers(ctx, in.Course.ID)
		if err != nil {
			return err
		}
		if !after.IsStaff() && slices.Contains(teachers, user.ID) && !c.Grant().MayAdminister {
			return refusal.New(refusal.Forbidden, "teaches_elsewhere", "%s teaches another course, so only an admin may enrol them as a student", user.Name)
		}
		if err := tx.SetMember(ctx, in.Course.ID, after); err != nil {
			return err
		}
		detail := fmt.Sprintf("%s is %s, section %q, time factor %v", user.Name, after.Role, after.Section, after.TimeFactor)
		return tx.Audit(ctx, c.ID, "member.set", in.Course.Slug, detail)
	})
}

func patchMember(m course.Member, in wire.Membership) (_ course.Member, err error) {
	if in.Role != "" {
		m.Role = course.Role(in.Role)
	}
	if err := check.OneOf("role", m.Role, course.Student, course.Assistant, course.Teacher); err != nil {
		return m, err
	}
	set(&m.TimeFactor, in.TimeFactor)
	if err := check.Number("time_factor", m.TimeFactor, 1, course.MaxTimeFactor); err != nil {
		return m, err
	}
	set(&m.Section, in.Section)
	m.Section, err = CleanSection(m.Section)
	return m, err
}

// checkMayEnrol lets a teacher change anyone's place but their own role, and a service that of its own users as students.
func (f Found) checkMayEnrol(c caller.Caller, user account.User, before, after course.Member) error {
	switch {
	case f.Grant.MayManage || f.Grant.ServiceID == 0:
	case user.ServiceID != f.Grant.ServiceID || before.IsStaff() || after.IsStaff():
		return refusal.Forbid("a service may enrol only the users that it made, and only as students")
	default:
		return f.requireCurrent()
	}
	if err := f.RequireTeacher(); err != nil {
		return err
	}
	if user.ID == c.ID && after.Role != course.Teacher && !c.Grant().MayAdminister {
		return refusal.New(refusal.Conflict, "own_account", "you cannot remove or demote yourself: have another teacher or an admin do it")
	}
	return nil
}

// RemoveMember takes a user out of a course. Their work is kept, and counts again if they come back.
func (svc *Service) RemoveMember(ctx context.Context, c caller.Caller, slug, name string) error {
	found, err := Find(ctx, svc.store, c, slug)
	if err != nil {
		return err
	}
	member, err := found.member(ctx, svc.store, name)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	if err := found.checkMayEnrol(c, member.User, member.Member, course.Member{}); err != nil {
		return err
	}
	err = svc.transact(ctx, found, func(tx *store.Store) error {
		if err := tx.RemoveMember(ctx, found.Course.ID, member.ID); err != nil {
			return err
		}
		return tx.Audit(ctx, c.ID, "member.remove", slug, member.Name)
	})
	return check.Found(err, "member", name)
}

// ImportRoster makes an account for each new student of a roster, and enrols them all in their sections.
func (svc *Service) ImportRoster(ctx context.Context, c caller.Caller, slug string, parts transfer.Parts, options wire.RosterOptions) (wire.Roster, error) {
	found, err := Find(ctx, svc.store, c, slug)
	if err != nil {
		return wire.Roster{}, err
	}
	if err := found.RequireTeacher(); err != nil {
		return wire.Roster{}, err
	}
	imported, err := svc.accounts.ImportRosterInto(ctx, c, found.Course, parts, options)
	svc.queue.Hint(queue.Course.Of(found.Course.ID))
	return imported, err
}
