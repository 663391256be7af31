package courses

import (
	"context"
	"fmt"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/store"
)

func viewParticipant(a *course.Assignment, p store.Participant, now time.Time) wire.Participant {
	window := a.WindowFor(p.Member, p.Participation)
	return wire.Participant{
		User: p.Name, DisplayName: p.DisplayName, Section: p.Member.Section,
		Phase: string(window.PhaseAt(now)), OpensAt: window.OpensAt, DueAt: window.DueAt,
		StartedAt: p.Participation.StartedAt, Addresses: convert.OrEmpty(p.Participation.Addresses), PenaltyMinutes: p.Participation.PenaltyMinutes,
	}
}

// Participants lists every student with their own times, whether they have started, and from where.
func (svc *Service) Participants(ctx context.Context, c caller.Caller, courseSlug, slug string) (wire.List[wire.Participant], error) {
	found, err := svc.findAsStaff(ctx, c, courseSlug, slug, Found.RequireStaff)
	if err != nil {
		return wire.List[wire.Participant]{}, err
	}
	students, err := svc.store.Participants(ctx, found.Assignment)
	items := list.Map(students, func(p store.Participant) wire.Participant { return viewParticipant(found.Assignment, p, found.Now) })
	return wire.List[wire.Participant]{Items: items}, err
}

// Reopen lets a student work on for some minutes from now. What they sent before still counts.
func (svc *Service) Reopen(ctx context.Context, c caller.Caller, courseSlug, slug, user string, in wire.Reopening) (wire.Participant, error) {
	return svc.changeParticipant(ctx, c, courseSlug, slug, user, func(tx *store.Store, a *course.Assignment, student store.Participant) error {
		span, err := spanOf("minutes", in.Minutes)
		if err != nil {
			return err
		}
		if span == 0 {
			return refusal.Invalidf("out_of_range", "minutes must be more than 0")
		}
		if len(a.Late) > 0 {
			return refusal.New(refusal.Conflict, "takes_late_work", "%s takes late work, and reopening would lift its penalty: give an extension", a.Name())
		}
		if err := tx.Reopen(ctx, a.ID, student.ID, span); err != nil {
			return err
		}
		return tx.Audit(ctx, c.ID, "attempt.reopen", a.Name(), fmt.Sprintf("%s for %v", student.Name, span))
	})
}

// SetPenalty adds minutes to a student's penalty, or takes some off.
func (svc *Service) SetPenalty(ctx context.Context, c caller.Caller, courseSlug, slug, user string, in wire.Penalty) (wire.Participant, error) {
	return svc.changeParticipant(ctx, c, courseSlug, slug, user, func(tx *store.Store, a *course.Assignment, student store.Participant) error {
		if err := check.Within("minutes", in.Minutes, -course.MaxMinutes, course.MaxMinutes); err != nil {
			return err
		}
		if err := tx.SetPenalty(ctx, a.ID, student.ID, in.Minutes); err != nil {
			return err
		}
		return tx.Audit(ctx, c.ID, "penalty.set", a.Name(), fmt.Sprintf("%s, %+d minutes", student.Name, in.Minutes))
	})
}

func (svc *Service) changeParticipant(ctx context.Context, c caller.Caller, courseSlug, slug, user string,
	change func(tx *store.Store, a *course.Assignment, student store.Participant) error,
) (wire.Participant, error) {
	found, err := svc.findAsStaff(ctx, c, courseSlug, slug, Found.RequireAssistant)
	if err != nil {
		return wire.Participant{}, err
	}
	student, err := found.Student(ctx, svc.store, user)
	if err != nil {
		return wire.Participant{}, err
	}
	a := found.Assignment
	if err := svc.transact(ctx, found.Found, func(tx *store.Store) error { return change(tx, a, student) }); err != nil {
		return wire.Participant{}, err
	}
	participations, err := svc.store.Participations(ctx, a.ID, []int64{student.ID})
	student.Participation = participations[student.ID]
	return viewParticipant(a, student, found.Now), err
}
