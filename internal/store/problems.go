package store

import (
	"context"
	"errors"

	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/store/db"
)

// Policy is a problem without its title, statement and attachments.
func (s *Store) Policy(ctx context.Context, slug string) (problem.Problem, error) {
	return batched(ctx, s, s.policies, s.findPolicies, slug)
}

func (s *Store) findPolicies(ctx context.Context, slugs []string) (map[string]problem.Problem, error) {
	var rows []db.Policy
	err := s.onQueue(ctx, query((*db.Queries).Policies, slugs, &rows))
	return indexBy(list.Map(rows, problemOf), func(p problem.Problem) string { return p.Slug }), wrap("find problems", err)
}

func problemOf(row db.Policy) problem.Problem {
	return problem.Problem{
		ID:       row.ID,
		Slug:     row.Slug,
		Engine:   row.Engine,
		Draft:    row.Draft,
		CourseID: orZero(row.CourseID),
		Policy: problem.Policy{
			Accepts:      problem.Accepts(row.Accepts),
			Languages:    row.Languages,
			Feedback:     problem.Feedback(row.Feedback),
			AttemptLimit: row.AttemptLimit,
		},
		Revision:  row.Revision,
		CreatedAt: row.CreatedAt,
	}
}

func decodeTexts(p *problem.Problem, title, statement, attachments []byte) error {
	return errors.Join(decode(title, &p.Title), decode(statement, &p.Statement), decode(attachments, &p.Attachments))
}

// PublishedWithEngine returns the policies of an engine's problems, but for drafts that are in no assignment.
func (s *Store) PublishedWithEngine(ctx context.Context, engineID string) ([]problem.Problem, error) {
	rows, err := s.sql.PublishedWithEngine(ctx, engineID)
	return list.Map(rows, problemOf), wrap("find an engine's problems", err)
}

// Overview is a problem with the gist of its revision, and how one user stands with it.
type Overview struct {
	problem.Problem
	// Course is the slug of the course whose teachers manage it, or empty.
	Course        string
	Limits        problem.Limits
	TestCounts    TestCounts
	Tried, Solved bool
	// Outdated means that the user has solved it only as it once was.
	Outdated bool
}

// Problem returns a problem in full.
func (s *Store) Problem(ctx context.Context, slug string, userID int64) (Overview, error) {
	rows, err := s.overviews(ctx, db.OverviewsParams{Slug: &slug, UserID: userID, Everything: true, MaxRows: 1})
	if err == nil && len(rows) == 0 {
		err = ErrNotFound
	}
	if err != nil {
		return Overview{}, wrap("find problem "+slug, err)
	}
	return overviewOf(rows[0])
}

// ProblemFilter picks problems in two steps. Postgres finds the published ones that are in no course,
// those of CourseIDs and those of IDs, or else every one. Of these, Keep has the last word.
type ProblemFilter struct {
	Everything     bool
	CourseIDs, IDs []int64
	Keep           func(Overview) bool
}

// Problems lists problems, oldest first, without statements and attachments.
func (s *Store) Problems(ctx context.Context, userID int64, filter ProblemFilter, page Page) ([]Overview, error) {
	const mostPerRead = 2000
	params := db.OverviewsParams{
		UserID: userID, Everything: filter.Everything, CourseIDs: filter.CourseIDs, IDs: filter.IDs, After: page.Cursor, MaxRows: page.Limit,
	}
	var kept []Overview
	for {
		rows, err := s.overviews(ctx, params)
		if err != nil {
			return nil, wrap("list problems", err)
		}
		read, err := decodeAll(rows, overviewOf)
		if err != nil {
			return nil, err
		}
		for _, overview := range read {
			if len(kept) < page.Limit && filter.Keep(overview) {
				kept = append(kept, overview)
			}
			params.After = overview.ID
		}
		if len(kept) == page.Limit || len(rows) < params.MaxRows {
			return kept, nil
		}
		params.MaxRows = min(2*params.MaxRows, mostPerRead)
	}
}

func (s *Store) overviews(ctx context.Context, params db.OverviewsParams) (rows []db.OverviewsRow, err error) {
	err = s.withKeptPlan(ctx, query((*db.Queries).Overviews, params, &rows))
	return rows, err
}

func overviewOf(row db.OverviewsRow) (Overview, error) {
	overview := Overview{
		Problem:  problemOf(row.Policy),
		Course:   row.Course,
		Tried:    row.Standing != "untried",
		Solved:   row.Standing == "solved" || row.Standing == "outdated",
		Outdated: row.Standing == "outdated",
	}
	err := errors.Join(
		decodeTexts(&overview.Problem, row.Title, row.Statement, row.Attachments),
		decode(row.Limits, &overview.Limits),
		decode(row.TestCounts, &overview.TestCounts))
	return overview, err
}
