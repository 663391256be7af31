package courses

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/accounts"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/base/ptr"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/store"
)

// Subject is whom an override is for: a student or, where User is empty, a section.
type Subject struct{ User, Section string }

func (s Subject) String() string {
	if s.User != "" {
		return s.User
	}
	return "section " + s.Section
}

func viewOverride(of Subject, o course.Override) wire.Override {
	times := wire.OverrideTimes{OpensAt: o.OpensAt, DueAt: o.DueAt, ExtraMinutes: o.Extra.Minutes()}
	return wire.Override{User: ptr.OrNil(of.User), Section: ptr.OrNil(of.Section), OverrideTimes: times}
}

// findAsStaff returns an assignment, if the caller passes a check such as Found.RequireStaff.
func (svc *Service) findAsStaff(ctx context.Context, c caller.Caller, courseSlug, slug string, require func(Found) error) (FoundAssignment, error) {
	found, err := Find(ctx, svc.store, c, courseSlug)
	if err != nil {
		return FoundAssignment{}, err
	}
	if err := require(found); err != nil {
		return FoundAssignment{}, err
	}
	return found.Assignment(slug)
}

// Overrides lists an assignment's: those of sections, and then those of students.
func (svc *Service) Overrides(ctx context.Context, c caller.Caller, courseSlug, slug string) (wire.List[wire.Override], error) {
	shown := wire.List[wire.Override]{Items: []wire.Override{}}
	found, err := svc.findAsStaff(ctx, c, courseSlug, slug, Found.RequireStaff)
	if err != nil {
		return shown, err
	}
	a := found.Assignment
	for _, section := range slices.Sorted(maps.Keys(a.SectionOverrides)) {
		shown.Items = append(shown.Items, viewOverride(Subject{Section: section}, a.SectionOverrides[section]))
	}
	ids := slices.Collect(maps.Keys(a.UserOverrides))
	names, err := svc.store.UserNames(ctx, ids)
	slices.SortFunc(ids, func(a, b int64) int { return strings.Compare(names[a], names[b]) })
	for _, id := range ids {
		shown.Items = append(shown.Items, viewOverride(Subject{User: names[id]}, a.UserOverrides[id]))
	}
	return shown, err
}

// SetOverride replaces the times of a student or a section. Grades follow at once.
func (svc *Service) SetOverride(ctx context.Context, c caller.Caller, courseSlug, slug string, of Subject, in wire.OverrideTimes) (wire.Override, error) {
	found, err := svc.findAsStaff(ctx, c, courseSlug, slug, Found.RequireAssistant)
	if err != nil {
		return wire.Override{}, err
	}
	override, err := overrideOf(in)
	if err != nil {
		return wire.Override{}, err
	}
	member, of, err := svc.memberFor(ctx, found.Found, of)
	if err != nil {
		return wire.Override{}, err
	}
	err = svc.editAssignment(ctx, found.Found, slug, func(tx *store.Store, a *course.Assignment, _ time.Time) error {
		key := store.OverrideKey{AssignmentID: a.ID, UserID: member.UserID, Section: of.Section}
		if of.User != "" {
			a.UserOverrides[member.UserID] = override
		} else {
			a.SectionOverrides[of.Section] = override
		}
		window := a.WindowFor(member, course.Participation{})
		if err := checkSpan(window.OpensAt, window.DueAt); err != nil {
			return err
		}
		if err := tx.SetOverride(ctx, key, override); err != nil {
			return err
		}
		return tx.Audit(ctx, c.ID, "override.set", a.Name(), of.String()+" "+asJSON(in))
	})
	return viewOverride(of, override), err
}

func overrideOf(in wire.OverrideTimes) (o course.Override, err error) {
	if in.OpensAt != nil {
		o.OpensAt = new(stored(*in.OpensAt))
	}
	if in.DueAt != nil {
		o.DueAt = new(stored(*in.DueAt))
	}
	o.Extra, err = spanOf("extra_minutes", in.ExtraMinutes)
	return o, err
}

// memberFor returns the student whom a subject names, or a plain member of its section, and the subject as it is stored.
func (svc *Service) memberFor(ctx context.Context, in Found, of Subject) (course.Member, Subject, error) {
	if of.User != "" {
		student, err := in.Student(ctx, svc.store, of.User)
		return student.Member, Subject{User: student.Name}, err
	}
	section, err := CleanSection(of.Section)
	if err == nil && section == "" {
		err = refusal.Invalidf("section_required", "an override is for a student or for a section: name one")
	}
	return course.Member{Section: section}, Subject{Section: section}, err
}

// RemoveOverride takes a student or a section back to the times that they would have without one.
func (svc *Service) RemoveOverride(ctx context.Context, c caller.Caller, courseSlug, slug string, of Subject) error {
	found, err := svc.findAsStaff(ctx, c, courseSlug, slug, Found.RequireAssistant)
	if err != nil {
		return err
	}
	// The user may have left the course since.
	login, err := accounts.Find(ctx, svc.store, of.User)
	if err != nil {
		return err
	}
	section, err := CleanSection(of.Section)
	if err != nil {
		return err
	}
	err = svc.editAssignment(ctx, found.Found, slug, func(tx *store.Store, a *course.Assignment, _ time.Time) error {
		if err := tx.DeleteOverride(ctx, store.OverrideKey{AssignmentID: a.ID, UserID: login.ID, Section: section}); err != nil {
			return err
		}
		return tx.Audit(ctx, c.ID, "override.remove", a.Name(), of.String())
	})
	return check.Found(err, "override for", cmp.Or(of.User, of.Section))
}
