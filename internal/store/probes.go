package store

import (
	"context"
	"errors"

	"github.com/airjudge/airjudge/internal/domain/grouping"
	"github.com/airjudge/airjudge/internal/store/db"
)

// Behaviours holds one problem's probes, and what its groups do on them. It is an explain.GroupStore.
type Behaviours struct {
	store     *Store
	problemID int64
}

// Behaviours returns those of a problem.
func (s *Store) Behaviours(problemID int64) Behaviours { return Behaviours{s, problemID} }

// Probes returns the set that was checked under an oracle, or else the latest, or else the zero set.
func (b Behaviours) Probes(ctx context.Context, oracle []byte) (grouping.ProbeSet, error) {
	row, err := b.store.sql.ProbeSet(ctx, db.ProbeSetParams{ProblemID: b.problemID, Oracle: oracle})
	err = wrap("read a problem's probes", err)
	if errors.Is(err, ErrNotFound) {
		return grouping.ProbeSet{}, nil
	}
	if err != nil {
		return grouping.ProbeSet{}, err
	}
	set := grouping.ProbeSet{Series: row.Series, Oracle: row.Oracle}
	err = decode(row.Probes, &set.Probes)
	return set, wrap("read a problem's probes", err)
}

// AddProbes stores a set unless its oracle has one by now, and returns the one that stands.
func (b Behaviours) AddProbes(ctx context.Context, set grouping.ProbeSet) (grouping.ProbeSet, error) {
	params := db.AddProbeSetParams{ProblemID: b.problemID, Oracle: set.Oracle, Series: set.Series, Probes: encode(set.Probes)}
	if err := b.store.sql.AddProbeSet(ctx, params); err != nil {
		return grouping.ProbeSet{}, wrap("store a problem's probes", err)
	}
	return b.Probes(ctx, set.Oracle)
}

// NextGroup returns the first group after an id that has a pattern, or nil.
func (b Behaviours) NextGroup(ctx context.Context, series int64, pattern string, after int64) (*grouping.Group, error) {
	row, err := b.store.sql.NextMistakeGroup(ctx, db.NextMistakeGroupParams{Series: series, Pattern: pattern, After: after})
	err = wrap("find a group", err)
	if errors.Is(err, ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	group := &grouping.Group{ID: row.ID}
	return group, wrap("read a group", decode(row.Behaviour, group))
}

// AddGroup stores a group and returns its id, or 0 if NextGroup would find one by now.
func (b Behaviours) AddGroup(ctx context.Context, series int64, group grouping.Group, after int64) (id int64, err error) {
	err = b.store.Transact(ctx, func(tx *Store) error {
		// Without the lock, two workers with programs that behave alike could each start a group.
		if err := tx.sql.LockProbeSeries(ctx, series); err != nil {
			return err
		}
		id, err = tx.sql.AddMistakeGroup(ctx, db.AddMistakeGroupParams{
			ProblemID: b.problemID, Series: series, Pattern: grouping.Pattern(group.Results), Behaviour: encode(group), After: after,
		})
		return err
	})
	err = wrap("add a group", err)
	if errors.Is(err, ErrNotFound) {
		return 0, nil
	}
	return id, err
}
