package store

import (
	"cmp"
	"context"
	"slices"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/store/db"
)

// Entries lists all that was sent for an assignment, in the order of arrival, whether or not it counts.
// With nil userIDs, it has everyone's.
func (s *Store) Entries(ctx context.Context, a *course.Assignment, userIDs []int64) ([]course.Entry, error) {
	rows, err := s.sql.Entries(ctx, db.EntriesParams{AssignmentID: a.ID, UserIDs: userIDs, WithGroups: a.Scoring == course.IOI})
	if err != nil {
		return nil, wrap("read the submissions of "+a.Name(), err)
	}
	entries, err := decodeAll(rows, entryOf)
	// Postgres would sort a large class's on disk.
	slices.SortFunc(entries, func(x, y course.Entry) int { return cmp.Or(x.At.Compare(y.At), cmp.Compare(x.ID, y.ID)) })
	return entries, err
}

func entryOf(row db.EntriesRow) (course.Entry, error) {
	entry := course.Entry{
		ID:        row.ID,
		UserID:    row.UserID,
		ProblemID: row.ProblemID,
		At:        row.CreatedAt,
		Verdict:   submission.Verdict(row.Verdict),
		Ignored:   row.Ignored,
		Outdated:  row.Outdated,
		Rank:      submission.Rank{Merit: row.Merit, Share: row.Share},
		FullScore: row.FullScore,
	}
	if row.Groups == nil {
		return entry, nil
	}
	var groups []submission.GroupResult
	err := decode(row.Groups, &groups)
	entry.Groups = groups
	return entry, err
}

// Source is a submitted program.
type Source struct {
	Language string
	Content  blob.Ref
}

// Sources returns, by id, those of the submissions that are programs.
func (s *Store) Sources(ctx context.Context, submissionIDs []int64) (map[int64]Source, error) {
	rows, err := s.sql.Sources(ctx, submissionIDs)
	sources := make(map[int64]Source, len(rows))
	for _, row := range rows {
		sources[row.ID] = Source{Language: row.Language, Content: refOf(row.SourceHash, row.SourceSize)}
	}
	return sources, wrap("find sources", err)
}

// GradeKey names one student's grade on one problem of an assignment or, where ProblemID is 0, their total.
type GradeKey struct {
	AssignmentID, UserID, ProblemID int64
}

// GradeOverride is a grade that staff gave.
type GradeOverride struct {
	UserID, ProblemID int64
	Points            float64
	Comment, Author   string
}

// GradeOverrides lists those of an assignment. With nil userIDs, it has everyone's.
func (s *Store) GradeOverrides(ctx context.Context, assignmentID int64, userIDs []int64) ([]GradeOverride, error) {
	rows, err := s.sql.GradeOverrides(ctx, db.GradeOverridesParams{AssignmentID: assignmentID, UserIDs: userIDs})
	return list.Map(rows, func(row db.GradeOverridesRow) GradeOverride { return GradeOverride(row) }), wrap("read given grades", err)
}

// SetGradeOverride replaces any earlier one.
func (s *Store) SetGradeOverride(ctx context.Context, key GradeKey, points float64, comment string, authorID int64) error {
	err := s.sql.SetGradeOverride(ctx, db.SetGradeOverrideParams{
		AssignmentID: key.AssignmentID, UserID: key.UserID, ProblemID: key.ProblemID, Points: points, Comment: comment, AuthorID: authorID,
	})
	return wrap("give a grade", err)
}

// DeleteGradeOverride goes back to what the submissions earned.
func (s *Store) DeleteGradeOverride(ctx context.Context, key GradeKey) error {
	deleted, err := s.sql.DeleteGradeOverride(ctx, db.DeleteGradeOverrideParams(key))
	return wrapChange("take a given grade back", deleted, err)
}

// IgnoreSubmission tells a submission not to count, or to count again.
func (s *Store) IgnoreSubmission(ctx context.Context, id int64, ignored bool) error {
	return wrap("ignore a submission", s.sql.IgnoreSubmission(ctx, db.IgnoreSubmissionParams{ID: id, Ignored: ignored}))
}
