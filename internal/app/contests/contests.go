// Package contests has an assignment's scoreboard, its thaw, and its event feed.
package contests

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/expirable"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/courses"
	"github.com/airjudge/airjudge/internal/app/wait"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/scoreboard"
	"github.com/airjudge/airjudge/internal/store"
)

// Service holds the use cases of contests.
type Service struct {
	store   *store.Store
	courses *courses.Service
	waiter  *wait.Waiter

	// mutex lets only one of those who find a reading stale begin the next.
	mutex    sync.Mutex
	readings *expirable.LRU[snapshotKey, reading]
}

// New returns a Service.
func New(db *store.Store, all *courses.Service, waiter *wait.Waiter) *Service {
	return &Service{store: db, courses: all, waiter: waiter, readings: expirable.NewLRU[snapshotKey, reading](maxSnapshots, nil, snapshotLifetime)}
}

// Scoreboard is for staff and, in a contest, for all who can see that.
func (svc *Service) Scoreboard(ctx context.Context, c caller.Caller, courseSlug, slug string, options wire.ScoreboardOptions) (wire.Scoreboard, error) {
	if !c.SignedIn() {
		seen, err := svc.Watch(ctx, c, courseSlug, slug, options)
		if err != nil {
			return wire.Scoreboard{}, err
		}
		return *seen.Board, nil
	}
	// Whoever is logged in may just have had a verdict, and must find it on the board.
	found, err := svc.find(ctx, c, courseSlug, slug, options)
	if err != nil {
		return wire.Scoreboard{}, err
	}
	fresh, err := svc.read(ctx, found.Assignment, time.Now())
	if err != nil {
		return wire.Scoreboard{}, err
	}
	seen, err := fresh.seenBy(c, options)
	if err != nil {
		return wire.Scoreboard{}, err
	}
	return *seen.Board, nil
}

func (svc *Service) load(ctx context.Context, a *course.Assignment) ([]scoreboard.Team, []course.Entry, error) {
	students, err := svc.store.Participants(ctx, a)
	if err != nil {
		return nil, nil, err
	}
	teams := list.Map(students, func(s store.Participant) scoreboard.Team {
		return scoreboard.Team{
			UserID: s.ID, User: s.Name, DisplayName: s.DisplayName,
			Window: a.WindowFor(s.Member, s.Participation), PenaltyMinutes: s.Participation.PenaltyMinutes,
		}
	})
	entries, err := svc.store.Entries(ctx, a, nil)
	if err != nil {
		return nil, nil, fmt.Errorf("rank %s: %w", a.Name(), err)
	}
	return teams, entries, nil
}

// Thaw ends the freeze, and returns the board that everyone now sees.
func (svc *Service) Thaw(ctx context.Context, c caller.Caller, courseSlug, slug string) (wire.Scoreboard, error) {
	if _, err := svc.courses.UpdateAssignment(ctx, c, courseSlug, slug, wire.AssignmentPatch{Thawed: new(true)}); err != nil {
		return wire.Scoreboard{}, err
	}
	return svc.Scoreboard(ctx, c, courseSlug, slug, wire.ScoreboardOptions{})
}

// Reveal gives staff the steps from the frozen board to the final one. It thaws nothing.
func (svc *Service) Reveal(ctx context.Context, c caller.Caller, courseSlug, slug string) (wire.Reveal, error) {
	found, err := svc.findForStaff(ctx, c, courseSlug, slug)
	if err != nil {
		return wire.Reveal{}, err
	}
	a := found.Assignment
	teams, entries, err := svc.load(ctx, a)
	if err != nil {
		return wire.Reveal{}, err
	}
	frozen := scoreboard.Build(a, teams, entries, a.FreezeAt)
	steps := scoreboard.Reveal(a, frozen, scoreboard.Build(a, teams, entries, nil))
	return wire.Reveal{
		Board: viewBoard(a, frozen, a.FreezeAt != nil),
		Steps: list.Map(steps, func(s scoreboard.Step) wire.RevealStep {
			return wire.RevealStep{Problem: a.Problems[s.Column].Slug, Row: viewRow(a, s.Row), From: s.From, To: s.To}
		}),
	}, nil
}

func (svc *Service) findForStaff(ctx context.Context, c caller.Caller, courseSlug, slug string) (courses.FoundAssignment, error) {
	found, err := courses.FindAssignment(ctx, svc.store, c, courseSlug, slug)
	if err != nil {
		return found, err
	}
	return found, found.RequireStaff()
}
