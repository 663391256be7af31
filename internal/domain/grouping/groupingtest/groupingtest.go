// Package groupingtest keeps a problem's probes and groups in memory, for tests and benchmarks.
package groupingtest

import (
	"bytes"
	"context"
	"path"
	"strings"

	"github.com/airjudge/airjudge/internal/domain/grouping"
)

// Store is an explain.GroupStore for one goroutine. The zero Store is empty.
type Store struct {
	Sets []grouping.ProbeSet
	// Groups have the ids 1, 2 and so on.
	Groups   []grouping.Group
	seriesOf []int64
}

// Probes implements explain.GroupStore.
func (s *Store) Probes(_ context.Context, oracle []byte) (set grouping.ProbeSet, err error) {
	for _, set = range s.Sets {
		if bytes.Equal(set.Oracle, oracle) {
			break
		}
	}
	return set, nil
}

// AddProbes implements explain.GroupStore.
func (s *Store) AddProbes(_ context.Context, set grouping.ProbeSet) (grouping.ProbeSet, error) {
	if set.Series == 0 {
		set.Series = int64(len(s.Sets) + 1)
	}
	s.Sets = append(s.Sets, set)
	return set, nil
}

// NextGroup implements explain.GroupStore.
func (s *Store) NextGroup(_ context.Context, series int64, pattern string, after int64) (*grouping.Group, error) {
	glob := strings.ReplaceAll(pattern, string(grouping.Skipped), "?")
	for _, group := range s.Groups[after:] {
		matches, err := path.Match(glob, grouping.Pattern(group.Results))
		if err != nil || matches && s.seriesOf[group.ID-1] == series {
			return &group, err
		}
	}
	return nil, nil
}

// AddGroup implements explain.GroupStore.
func (s *Store) AddGroup(_ context.Context, series int64, group grouping.Group, _ int64) (int64, error) {
	group.ID = int64(len(s.Groups) + 1)
	s.Groups = append(s.Groups, group)
	s.seriesOf = append(s.seriesOf, series)
	return group.ID, nil
}
