package store

import (
	"context"

	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/grouping"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/store/db"
)

// maxWrongPrograms is how many of the latest WrongPrograms lists.
const maxWrongPrograms = 5000

// RecordPlacement stores a judgement's group, or why it has none. It needs no lease, since any worker would find the same.
func (s *Store) RecordPlacement(ctx context.Context, judgementID int64, placement grouping.Placement) error {
	params := db.RecordPlacementParams{JudgementID: judgementID, GroupID: placement.GroupID, Reason: string(placement.Reason)}
	return wrap("record a program's group", s.sql.RecordPlacement(ctx, params))
}

// FinishPlacing is RecordPlacement for a job that has nothing else to do.
func (s *Store) FinishPlacing(ctx context.Context, lease job.Lease, judgementID int64, placement grouping.Placement) error {
	return s.Transact(ctx, func(tx *Store) error {
		if err := tx.Finish(ctx, lease); err != nil {
			return err
		}
		return tx.RecordPlacement(ctx, judgementID, placement)
	})
}

// QueuePlacements queues a job for each of the judgements that has no placement. Workers find the jobs when they next sweep.
func (s *Store) QueuePlacements(ctx context.Context, judgementIDs ...int64) error {
	params := db.QueuePlacementsParams{JudgementIDs: judgementIDs, Kind: string(job.Group), Lane: string(job.Background)}
	return wrap("queue programs to be grouped", s.sql.QueuePlacements(ctx, params))
}

// Class is the students' work on one problem.
type Class struct {
	ProblemID int64
	// CourseIDs and AssignmentID narrow it, unless they are nil and 0.
	CourseIDs    []int64
	AssignmentID int64
}

// WrongProgram is a student's program, with the judgement that counts.
type WrongProgram struct {
	SubmissionID, JudgementID, AssignmentID int64
	User, DisplayName                       string
	Explained                               bool
	// Placement is zero until it has one.
	grouping.Placement
}

// WrongPrograms lists those of a class that have or will have an explanation, newest first.
func (s *Store) WrongPrograms(ctx context.Context, class Class) ([]WrongProgram, error) {
	rows, err := s.sql.WrongPrograms(ctx, db.WrongProgramsParams{
		ProblemID: class.ProblemID, CourseIDs: class.CourseIDs, AssignmentID: class.AssignmentID, MaxRows: maxWrongPrograms,
	})
	return list.Map(rows, func(row db.WrongProgramsRow) WrongProgram {
		return WrongProgram{
			SubmissionID: row.SubmissionID, JudgementID: row.JudgementID, AssignmentID: row.AssignmentID,
			User: row.UserName, DisplayName: row.DisplayName, Explained: row.Explained,
			Placement: grouping.Placement{GroupID: row.GroupID, Reason: grouping.Reason(row.Reason)},
		}
	}), wrap("list wrong programs", err)
}

// ClosedGroups returns those of the groups that no program can join under an oracle, since that has other probes.
func (s *Store) ClosedGroups(ctx context.Context, ids []int64, oracle []byte) ([]int64, error) {
	closed, err := s.sql.ClosedMistakeGroups(ctx, db.ClosedMistakeGroupsParams{IDs: ids, Oracle: oracle})
	return closed, wrap("find closed groups", err)
}

// GroupSentence is what staff wrote for a group. CourseID is 0 where it is for everyone.
type GroupSentence struct {
	ID, GroupID, CourseID int64
	Summary               string
}

// taughtOf is nil for the id 0.
func taughtOf(id int64, summary string) *submission.Taught {
	if id == 0 {
		return nil
	}
	return &submission.Taught{ID: id, Summary: summary}
}

// GroupSentences lists a problem's sentences for everyone, and those for one course.
func (s *Store) GroupSentences(ctx context.Context, problemID, courseID int64) ([]GroupSentence, error) {
	rows, err := s.sql.GroupSentences(ctx, db.GroupSentencesParams{ProblemID: problemID, CourseID: courseID})
	return list.Map(rows, func(row db.GroupSentence) GroupSentence { return GroupSentence(row) }), wrap("list the sentences of groups", err)
}

// SetGroupSentence adds a sentence or replaces its text, and returns its id.
func (s *Store) SetGroupSentence(ctx context.Context, groupID, courseID int64, summary string) (int64, error) {
	id, err := s.sql.SetGroupSentence(ctx, db.SetGroupSentenceParams{GroupID: groupID, CourseID: courseID, Summary: summary})
	return id, wrap("store a group's sentence", err)
}

// RemoveGroupSentence returns ErrNotFound if there is none.
func (s *Store) RemoveGroupSentence(ctx context.Context, groupID, courseID int64) error {
	removed, err := s.sql.RemoveGroupSentence(ctx, db.RemoveGroupSentenceParams{GroupID: groupID, CourseID: courseID})
	return wrapChange("remove a group's sentence", removed, err)
}

// MistakeCount says how common one mistake is.
type MistakeCount struct {
	// It has either a MistakeID or a group's sentence.
	MistakeID          string
	Taught             *submission.Taught
	Users, Submissions int
}

// MistakeCounts counts the diagnoses of students' judgements that count, the commonest first. With nil courseIDs, it takes all work.
func (s *Store) MistakeCounts(ctx context.Context, problemID int64, courseIDs []int64) ([]MistakeCount, error) {
	rows, err := s.sql.MistakeCounts(ctx, db.MistakeCountsParams{ProblemID: problemID, CourseIDs: courseIDs})
	return list.Map(rows, func(row db.MistakeCountsRow) MistakeCount {
		return MistakeCount{MistakeID: row.MistakeID, Taught: taughtOf(row.TaughtID, row.TaughtSummary), Users: row.Users, Submissions: row.Submissions}
	}), wrap("count mistakes", err)
}
