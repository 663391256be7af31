// Package grades reports on a whole class: a course's gradebook, and the server's table of results.
package grades

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/app/problems"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/base/ptr"
	"github.com/airjudge/airjudge/internal/base/recovery"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/store"
)

const (
	// MaxProblems is how many the server's table covers at once.
	MaxProblems = 100
	// cellsPerRead bounds what one statement holds, in Postgres and here.
	cellsPerRead = 20_000
	// readsAtOnce leaves most of the connections to other requests.
	readsAtOnce = 2
)

// Service holds the use cases of grades.
type Service struct {
	store *store.Store
}

// New returns a Service.
func New(db *store.Store) *Service {
	return &Service{store: db}
}

// Get gives each student's best or last result on each problem. With no limit, the page has every student.
func (svc *Service) Get(ctx context.Context, c caller.Caller, options wire.GradeOptions, page wire.GradePage) (wire.Grades, error) {
	slugs, err := svc.gradedProblems(ctx, c, options.Problems)
	if err != nil {
		return wire.Grades{}, err
	}
	if err := check.EmptyOrOneOf("pick", options.Pick, "best", "last"); err != nil {
		return wire.Grades{}, err
	}
	students, err := svc.store.GradedStudents(ctx)
	if err != nil {
		return wire.Grades{}, err
	}
	grades := wire.Grades{Problems: slugs, Students: len(students), Rows: []wire.GradeRow{}}
	cut, err := cutAt(page.Cursor, cmp.Or(page.Limit, len(students)), len(students))
	if err != nil || len(slugs) == 0 {
		return grades, err
	}
	grades.Next = cut.next
	grades.Rows, err = svc.gradeRows(ctx, students[cut.from:cut.to], slugs, options)
	return grades, err
}

func (svc *Service) gradeRows(ctx context.Context, students []store.GradedStudent, slugs []string, options wire.GradeOptions) ([]wire.GradeRow, error) {
	rows := make([]wire.GradeRow, len(students))
	perRead := cellsPerRead / len(slugs)
	parts := slices.Collect(slices.Chunk(students, perRead))
	err := readEach(ctx, parts, func(ctx context.Context, part int, some []store.GradedStudent) error {
		found, err := svc.store.Grades(ctx, some, slugs, options.Pick != "last", ptr.OrNil(options.Until))
		for i, cells := range found {
			rows[part*perRead+i] = viewGradeRow(some[i], slugs, cells)
		}
		return err
	})
	return rows, err
}

// readEach works on a few parts at a time, so that Postgres finds one while we take in another.
func readEach[Part any](ctx context.Context, parts []Part, read func(context.Context, int, Part) error) error {
	reads, ctx := errgroup.WithContext(ctx)
	reads.SetLimit(readsAtOnce)
	for i, part := range parts {
		reads.Go(func() error { return recovery.Do(ctx, func() error { return read(ctx, i, part) }) })
	}
	return reads.Wait()
}

// gradedProblems are those asked for, or else all that students could ever see.
func (svc *Service) gradedProblems(ctx context.Context, c caller.Caller, slugs []string) ([]string, error) {
	if err := c.Require(access.Admins); err != nil {
		return nil, err
	}
	for _, slug := range slugs {
		if _, _, err := problems.Current(ctx, svc.store, c, slug); err != nil {
			return nil, err
		}
	}
	if len(slugs) == 0 {
		var err error
		if slugs, err = svc.store.EverPublished(ctx, MaxProblems+1); err != nil {
			return nil, err
		}
	}
	if len(slugs) > MaxProblems {
		return nil, refusal.Invalidf("too_many_problems", "grades cover at most %d problems at once: name the ones you want", MaxProblems)
	}
	return slugs, nil
}

// CSV is Get for a spreadsheet.
func (svc *Service) CSV(ctx context.Context, c caller.Caller, options wire.GradeOptions) (transfer.Download, error) {
	grades, err := svc.Get(ctx, c, options, wire.GradePage{})
	header := []string{"user", "name", "student number"}
	for _, slug := range grades.Problems {
		header = append(header, slug+" verdict", slug+" passed", slug+" total", slug+" score", slug+" submitted (UTC)", slug+" submission")
	}
	// These come after every problem's other columns, which spreadsheets refer to by place.
	for _, slug := range grades.Problems {
		header = append(header, slug+" kind", slug+" outdated")
	}
	rows := [][]string{header}
	for _, student := range grades.Rows {
		row := []string{student.User, student.DisplayName, student.StudentNumber}
		for _, grade := range student.Grades {
			row = append(row, gradeCells(grade)...)
		}
		for _, grade := range student.Grades {
			row = append(row, gradeNotes(grade)...)
		}
		rows = append(rows, row)
	}
	return csvFile("grades.csv", rows), err
}

func gradeCells(grade wire.Grade) []string {
	if grade.Submission == nil {
		return make([]string, 6)
	}
	verdict := cmp.Or(string(grade.Verdict), "pending")
	passed := ""
	total := ""
	score := ""
	if grade.Passed != nil {
		passed = fmt.Sprint(*grade.Passed)
		total = fmt.Sprint(*grade.Total)
	}
	if grade.Score != nil {
		score = number(*grade.Score)
	}
	return []string{verdict, passed, total, score, grade.SubmittedAt.Format(time.DateTime), *grade.Submission}
}

func gradeNotes(grade wire.Grade) []string {
	switch {
	case grade.Kind == nil:
		return []string{"", ""}
	case grade.Outdated:
		return []string{*grade.Kind, "yes"}
	}
	return []string{*grade.Kind, "no"}
}

func viewGradeRow(student store.GradedStudent, slugs []string, cells []store.StudentGrade) wire.GradeRow {
	row := wire.GradeRow{User: student.Name, DisplayName: student.DisplayName, StudentNumber: student.StudentNumber, Grades: make([]wire.Grade, len(cells))}
	for column, cell := range cells {
		row.Grades[column] = viewGrade(slugs[column], cell)
	}
	return row
}

func viewGrade(slug string, cell store.StudentGrade) wire.Grade {
	grade := wire.Grade{
		Problem: slug, Verdict: cell.Verdict, Passed: cell.Passed, Total: cell.Total, Score: cell.Score,
		SubmittedAt: cell.SubmittedAt, Solved: cell.Solved, Outdated: cell.Outdated,
	}
	if cell.SubmissionID == 0 {
		return grade
	}
	grade.Submission = new(convert.FormatID(cell.SubmissionID))
	grade.Kind = new("answers")
	if cell.IsProgram {
		grade.Kind = new("program")
	}
	return grade
}
