package store

import (
	"context"
	"fmt"
	"time"

	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/store/db"
)

const cachedRevisions = 64

type revisionKey struct {
	problemID int64
	number    int
}

// Revision returns a value that is shared, and must not be changed.
func (s *Store) Revision(ctx context.Context, problemID int64, number int) (*problem.Revision, error) {
	key := revisionKey{problemID, number}
	if revision, cached := s.revisions.Get(key); cached {
		return revision, nil
	}
	revision, err := s.loadRevision(ctx, key)
	// A transaction may have made the revision itself, and may yet be rolled back.
	if err == nil && !s.inTransaction() {
		s.revisions.Add(key, revision)
	}
	return revision, err
}

// CurrentRevision returns what Policy does, and the revision that the problem has now.
func (s *Store) CurrentRevision(ctx context.Context, slug string) (problem.Problem, *problem.Revision, error) {
	p, err := s.Policy(ctx, slug)
	if err != nil {
		return problem.Problem{}, nil, err
	}
	revision, err := s.Revision(ctx, p.ID, p.Revision)
	return p, revision, err
}

func (s *Store) loadRevision(ctx context.Context, key revisionKey) (*problem.Revision, error) {
	doing := fmt.Sprintf("read revision %d of problem %d", key.number, key.problemID)
	document, createdAt, err := s.readDocument(ctx, key)
	if err != nil {
		return nil, wrap(doing, err)
	}
	var revision problem.Revision
	if err := decode(document, &revision); err != nil {
		return nil, wrap(doing, err)
	}
	revision.Number = key.number
	revision.CreatedAt = createdAt
	return &revision, nil
}

// RevisionSummary is a revision as a list shows it. Author is nil for one that came with airjudge.
type RevisionSummary struct {
	Number    int
	Current   bool
	Author    *string
	Note      string
	Changes   []string
	TestCount int
	CreatedAt time.Time
}

// Revisions lists a problem's revisions, newest first. Their numbers are the cursors.
func (s *Store) Revisions(ctx context.Context, problemID int64, page Page) ([]RevisionSummary, error) {
	rows, err := s.sql.Revisions(ctx, db.RevisionsParams{ProblemID: problemID, Before: page.before(), MaxRows: page.Limit})
	return list.Map(rows, func(row db.RevisionsRow) RevisionSummary { return RevisionSummary(row) }), wrap("list revisions", err)
}

// TestCounts counts a revision's tests by visibility. Its JSON form is the stored format.
type TestCounts struct {
	Sample int `json:"sample"`
	Open   int `json:"open"`
	Hidden int `json:"hidden"`
}

func countTests(tests []problem.Test) (counts TestCounts) {
	for _, test := range tests {
		switch test.Visibility {
		case problem.Sample:
			counts.Sample++
		case problem.Open:
			counts.Open++
		case problem.Hidden:
			counts.Hidden++
		}
	}
	return counts
}
