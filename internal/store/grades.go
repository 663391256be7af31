package store

import (
	"context"
	"time"

	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/store/db"
)

// StudentGrade is one cell of the table of grades.
type StudentGrade struct {
	User, DisplayName, StudentNumber string
	Problem                          string
	// SubmissionID is 0, and the fields after it are empty, where the student has sent nothing.
	SubmissionID                int64
	Verdict                     submission.Verdict
	Passed, Total               *int
	Score                       *float64
	SubmittedAt                 *time.Time
	IsProgram, Solved, Outdated bool
}

// Grades has a cell for every student and problem, by user name and then in the order of slugs.
// A nil until counts everything.
func (s *Store) Grades(ctx context.Context, slugs []string, best bool, until *time.Time) ([]StudentGrade, error) {
	rows, err := s.sql.Grades(ctx, db.GradesParams{Slugs: slugs, Best: best, Until: until})
	return list.Map(rows, gradeOf), wrap("read grades", err)
}

func gradeOf(row db.GradesRow) StudentGrade {
	return StudentGrade{
		User:          row.Name,
		DisplayName:   row.DisplayName,
		StudentNumber: row.StudentNumber,
		Problem:       row.Slug,
		SubmissionID:  orZero(row.SubmissionID),
		Verdict:       submission.Verdict(orZero(row.Verdict)),
		Passed:        row.Passed,
		Total:         row.Total,
		Score:         row.Score,
		SubmittedAt:   row.CreatedAt,
		IsProgram:     row.Language != nil,
		Solved:        row.Solved,
		Outdated:      row.Outdated,
	}
}

// EverPublished lists the slugs of the problems that are published or were withdrawn, oldest first.
func (s *Store) EverPublished(ctx context.Context, limit int) ([]string, error) {
	slugs, err := s.sql.EverPublished(ctx, limit)
	return slugs, wrap("list the graded problems", err)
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
