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
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/domain/scoreboard"
	"github.com/airjudge/airjudge/internal/store"
)

// Those who watch one board share one working-out of it, which is at most recentFor old.
const (
	recentFor    = 500 * time.Millisecond
	recentBoards = 64
)

// Service holds the use cases of contests.
type Service struct {
	store   *store.Store
	courses *courses.Service
	recent  *expirable.LRU[boardKey, func() (wire.Scoreboard, error)]
}

// boardKey has all that decides a board, but for its entries.
type boardKey struct {
	assignmentID, courseVersion   int64
	masked, frozen, showsProblems bool
}

// New returns a Service.
func New(db *store.Store, all *courses.Service) *Service {
	return &Service{store: db, courses: all, recent: expirable.NewLRU[boardKey, func() (wire.Scoreboard, error)](recentBoards, nil, recentFor)}
}

// Scoreboard is for staff and, in a contest, for all who can see that. Other boards would show students each other's grades.
func (svc *Service) Scoreboard(ctx context.Context, c caller.Caller, courseSlug, slug string, options wire.ScoreboardOptions) (wire.Scoreboard, error) {
	// Whoever is logged in may just have had a verdict, and must find it on the board.
	return svc.board(ctx, c, courseSlug, slug, options, !c.SignedIn())
}

// Watch is Scoreboard for a page that asks again and again. Its board may be a moment old.
func (svc *Service) Watch(ctx context.Context, c caller.Caller, courseSlug, slug string, options wire.ScoreboardOptions) (wire.Scoreboard, error) {
	return svc.board(ctx, c, courseSlug, slug, options, true)
}

func (svc *Service) board(ctx context.Context, c caller.Caller, courseSlug, slug string, options wire.ScoreboardOptions, mayBeRecent bool) (wire.Scoreboard, error) {
	found, err := courses.FindAssignment(ctx, svc.store, c, courseSlug, slug)
	if err != nil {
		return wire.Scoreboard{}, err
	}
	a := found.Assignment
	isStaff := found.Grant.ReadsWork
	if !isStaff && a.Kind != course.Contest {
		return wire.Scoreboard{}, refusal.Forbid("only a contest shows its scoreboard to students")
	}
	key := boardKey{
		assignmentID: a.ID, courseVersion: a.Course.Version,
		frozen:        a.FrozenAt(found.Now) && (!isStaff || options.Public),
		showsProblems: isStaff || found.View.Phase != course.Upcoming,
	}
	// The freeze may begin while the entries are read, so it is applied before its time too.
	var freeze *time.Time
	if a.ThawedAt == nil && (!isStaff || options.Public) {
		freeze = a.FreezeAt
	}
	key.masked = freeze != nil
	build := func(ctx context.Context) (wire.Scoreboard, error) {
		teams, entries, err := svc.load(ctx, a)
		if err != nil {
			return wire.Scoreboard{}, err
		}
		if !key.showsProblems {
			secret := *a
			secret.Problems = nil
			a = &secret
		}
		return viewBoard(a, scoreboard.Build(a, teams, entries, freeze), key.frozen), nil
	}
	if !mayBeRecent {
		return build(ctx)
	}
	shared, isRecent := svc.recent.Get(key)
	if !isRecent {
		shared = sync.OnceValues(func() (wire.Scoreboard, error) { return build(context.WithoutCancel(ctx)) })
		svc.recent.Add(key, shared)
	}
	return shared()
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
