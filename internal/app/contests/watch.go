package contests

// Everyone who watches an assignment through one API shares one snapshot of it, which is read again
// every 0.7 s. So a thousand watchers cost Postgres what one does. The snapshot holds every verdict,
// and nobody is given it: each caller's rights pick a view, and a view's board is worked out once.

import (
	"context"
	"sync"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/courses"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/domain/scoreboard"
)

const (
	// recentFor is as long as leaves a board under a second behind, since each reading is written to every watcher.
	recentFor = 700 * time.Millisecond
	// maxSnapshots are kept, each for at most snapshotLifetime, which also bounds the time to read one.
	maxSnapshots     = 64
	snapshotLifetime = 30 * time.Second
	// identifyEvery is how long someone who has logged out, or left the course, may go on watching the public board.
	identifyEvery = 15 * time.Second
)

type snapshotKey struct{ assignmentID, courseVersion int64 }

// reading is a snapshot that may still be on its way.
type reading struct {
	wait    func() (*snapshot, error)
	staleAt time.Time
}

type snapshot struct {
	assignment *course.Assignment
	teams      []scoreboard.Team
	entries    []course.Entry
	// now is the database's clock, and staleAt is on ours.
	now, staleAt time.Time

	mutex  sync.Mutex
	boards map[view]*wire.Scoreboard
}

// recent returns a snapshot from that version of the assignment's course, or from a later one.
func (svc *Service) recent(ctx context.Context, a *course.Assignment) (*snapshot, error) {
	key := snapshotKey{a.ID, a.Course.Version}
	svc.mutex.Lock()
	shared, found := svc.readings.Get(key)
	if !found || !time.Now().Before(shared.staleAt) {
		staleAt := time.Now().Add(recentFor)
		shared = reading{staleAt: staleAt, wait: sync.OnceValues(func() (*snapshot, error) {
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), snapshotLifetime)
			defer cancel()
			return svc.read(ctx, a, staleAt)
		})}
		svc.readings.Add(key, shared)
	}
	svc.mutex.Unlock()
	return shared.wait()
}

// read looks at the course after the entries, so that it has any freeze that was set before the last of them came.
func (svc *Service) read(ctx context.Context, a *course.Assignment, staleAt time.Time) (*snapshot, error) {
	teams, entries, err := svc.load(ctx, a)
	if err != nil {
		return nil, err
	}
	in, now, err := svc.store.Course(ctx, a.Course.Slug)
	if err != nil {
		return nil, err
	}
	if in.Version == a.Course.Version {
		return &snapshot{assignment: a, teams: teams, entries: entries, now: now, staleAt: staleAt, boards: map[view]*wire.Scoreboard{}}, nil
	}
	changed := in.Assignment(a.Slug)
	if changed == nil {
		return nil, refusal.NoSuch("assignment", a.Name())
	}
	return svc.read(ctx, changed, staleAt)
}

func (s *snapshot) board(v view) *wire.Scoreboard {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.boards[v] == nil {
		s.boards[v] = new(v.board(s.assignment, s.teams, s.entries))
	}
	return s.boards[v]
}

// Watched is what one caller sees at one moment.
type Watched struct {
	// Board is shared with other callers, and must not be changed.
	Board *wire.Scoreboard
	// Series is the same for boards that follow one another.
	Series Series
	// Assignment has the caller's own times, and no problems.
	Assignment wire.Assignment
}

// Series names one view of one assignment.
type Series struct {
	assignmentID int64
	view         view
}

// seenBy decides the caller's rights by the snapshot's course, and the later of their clocks.
func (s *snapshot) seenBy(c caller.Caller, options wire.ScoreboardOptions) (Watched, error) {
	a := s.assignment
	if c.Now.Before(s.now) {
		c.Now = s.now
	}
	in := courses.Of(c, a.Course)
	if !in.Grant.Sees {
		return Watched{}, refusal.NoSuch("course", a.Course.Slug)
	}
	found, err := in.Assignment(a.Slug)
	if err != nil {
		return Watched{}, err
	}
	v, err := viewFor(found, options)
	if err != nil {
		return Watched{}, err
	}
	return Watched{Board: s.board(v), Series: Series{a.ID, v}, Assignment: found.Outline()}, nil
}

// find refuses a caller before anything is read for them.
func (svc *Service) find(ctx context.Context, c caller.Caller, courseSlug, slug string, options wire.ScoreboardOptions) (courses.FoundAssignment, error) {
	found, err := courses.FindAssignment(ctx, svc.store, c, courseSlug, slug)
	if err != nil {
		return found, err
	}
	_, err = viewFor(found, options)
	return found, err
}

// Watch is Scoreboard for a page. Its board may be a moment old.
func (svc *Service) Watch(ctx context.Context, c caller.Caller, courseSlug, slug string, options wire.ScoreboardOptions) (Watched, error) {
	found, err := svc.find(ctx, c, courseSlug, slug, options)
	if err != nil {
		return Watched{}, err
	}
	recent, err := svc.recent(ctx, found.Assignment)
	if err != nil {
		return Watched{}, err
	}
	c.Now = found.Now
	return recent.seenBy(c, options)
}

// Follow emits what Watch returns, at each reading, whether or not it has changed, until the caller leaves or
// loses the right to it. identify looks the caller up again: for staff, whose board is secret, each time.
func (svc *Service) Follow(ctx context.Context, c caller.Caller, courseSlug, slug string, options wire.ScoreboardOptions,
	identify func() (caller.Caller, error), emit func(Watched) error,
) error {
	found, err := svc.find(ctx, c, courseSlug, slug, options)
	if err != nil {
		return err
	}
	release, err := svc.waiter.TakePlace(c)
	if err != nil {
		return err
	}
	defer release()
	a := found.Assignment
	isStaff := found.Grant.ReadsWork
	identified := time.Now()
	pause := time.NewTimer(recentFor)
	defer pause.Stop()
	for {
		recent, err := svc.recent(ctx, a)
		if err != nil {
			return err
		}
		a = recent.assignment
		if isStaff || time.Since(identified) > identifyEvery {
			if c, err = identify(); err != nil {
				return err
			}
			isStaff = c.GrantIn(a.Course).ReadsWork
			identified = time.Now()
		}
		seen, err := recent.seenBy(c, options)
		if err != nil {
			return err
		}
		if err := emit(seen); err != nil {
			return err
		}
		pause.Reset(time.Until(recent.staleAt))
		select {
		case <-pause.C:
		case <-svc.waiter.Stopping():
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
