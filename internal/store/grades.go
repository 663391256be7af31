package store

import (
	"context"
	"time"

	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/store/db"
)

// GradedStudent is one row of the table of grades.
type GradedStudent struct {
	ID                               int64
	Name, DisplayName, StudentNumber string
}

// GradedStudents lists every ordinary user, by name.
func (s *Store) GradedStudents(ctx context.Context) ([]GradedStudent, error) {
	rows, err := s.sql.GradedStudents(ctx)
	return list.Map(rows, func(row db.GradedStudentsRow) GradedStudent { return GradedStudent(row) }), wrap("list students", err)
}

// StudentGrade is one cell of the table of grades.
type StudentGrade struct {
	// SubmissionID is 0, and the fields after it are empty, where the student has sent nothing.
	SubmissionID                int64
	Verdict                     submission.Verdict
	Passed, Total               *int
	Score                       *float64
	SubmittedAt                 *time.Time
	IsProgram, Solved, Outdated bool
}

// Grades has a row for each student and in it a cell for each problem, in the orders given.
// A nil until counts everything.
func (s *Store) Grades(ctx context.Context, students []GradedStudent, slugs []string, best bool, until *time.Time) ([][]StudentGrade, error) {
	userIDs := list.Map(students, func(student GradedStudent) int64 { return student.ID })
	cells, err := s.sql.Grades(ctx, db.GradesParams{UserIDs: userIDs, Slugs: slugs, Best: best, Until: until})
	if err != nil {
		return nil, wrap("read grades", err)
	}
	rows := make(map[int64][]StudentGrade, len(students))
	for _, id := range userIDs {
		rows[id] = make([]StudentGrade, len(slugs))
	}
	for _, cell := range cells {
		rows[cell.UserID][cell.Place-1] = gradeOf(cell)
	}
	return list.Map(userIDs, func(id int64) []StudentGrade { return rows[id] }), nil
}

func gradeOf(row db.GradesRow) StudentGrade {
	return StudentGrade{
		SubmissionID: row.SubmissionID,
		Verdict:      submission.Verdict(orZero(row.Verdict)),
		Passed:       row.Passed,
		Total:        row.Total,
		Score:        row.Score,
		SubmittedAt:  &row.CreatedAt,
		IsProgram:    row.Language != nil,
		Solved:       row.Solved,
		Outdated:     row.Outdated,
	}
}

// EverPublished lists the slugs of the problems that are published or were withdrawn, oldest first.
func (s *Store) EverPublished(ctx context.Context, limit int) ([]string, error) {
	slugs, err := s.sql.EverPublished(ctx, limit)
	return slugs, wrap("list the graded problems", err)
}
