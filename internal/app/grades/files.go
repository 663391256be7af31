package grades

import (
	"archive/zip"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/formats/roster"
	"github.com/airjudge/airjudge/internal/judge/language"
	"github.com/airjudge/airjudge/internal/store"
)

var studentHeader = []string{"user", "name", "student number", "section"}

func studentCells(s wire.Student) []string {
	return []string{s.User, s.DisplayName, s.StudentNumber, s.Section}
}

func number(points float64) string { return strconv.FormatFloat(points, 'f', -1, 64) }

func csvFile(name string, rows [][]string) transfer.Download {
	return transfer.Download{Name: name, ContentType: "text/csv; charset=utf-8", Size: -1, Write: func(w io.Writer) error { return roster.WriteCSV(w, rows) }}
}

func (svc *Service) openFile(ctx context.Context, c caller.Caller, slug string, options wire.GradebookFile) (book, error) {
	b, err := svc.openBook(ctx, c, slug, options.GradebookOptions)
	if err != nil {
		return b, err
	}
	return b, check.EmptyOrOneOf("form", options.Form, "wide", "long")
}

// CourseCSV is OfCourse for a spreadsheet, with every row.
func (svc *Service) CourseCSV(ctx context.Context, c caller.Caller, slug string, options wire.GradebookFile) (transfer.Download, error) {
	b, err := svc.openFile(ctx, c, slug, options)
	if err != nil {
		return transfer.Download{}, err
	}
	name := slug + "-grades.csv"
	if options.Form == "long" {
		// Its rows are problems, so an assignment's column cannot order them.
		if b.Course.Assignment(strings.TrimPrefix(options.Sort, "-")) != nil {
			options.Sort = ""
		}
		return svc.longCSV(ctx, b, name, graded(b.Found), options.Sort)
	}
	grades, err := svc.ofCourse(ctx, b, options.Sort, b.everyRow())
	if err != nil {
		return transfer.Download{}, err
	}
	slugs := list.Map(grades.Assignments, func(column wire.GradeColumn) string { return column.Slug })
	rows := [][]string{slices.Concat(studentHeader, slugs, []string{"total"})}
	for _, row := range grades.Rows {
		points := list.Map(row.Assignments, func(total wire.AssignmentTotal) string { return number(total.Points) })
		rows = append(rows, slices.Concat(studentCells(row.Student), points, []string{number(row.Total)}))
	}
	return csvFile(name, rows), nil
}

// AssignmentCSV is OfAssignment for a spreadsheet, with every row.
func (svc *Service) AssignmentCSV(ctx context.Context, c caller.Caller, courseSlug, slug string, options wire.GradebookFile) (transfer.Download, error) {
	b, err := svc.openFile(ctx, c, courseSlug, options)
	if err != nil {
		return transfer.Download{}, err
	}
	a, err := b.assignment(slug)
	if err != nil {
		return transfer.Download{}, err
	}
	name := courseSlug + "-" + slug + "-grades.csv"
	if options.Form == "long" {
		return svc.longCSV(ctx, b, name, []*course.Assignment{a}, options.Sort)
	}
	grades, err := svc.assignmentRows(ctx, b, a, options.Sort, b.everyRow())
	if err != nil {
		return transfer.Download{}, err
	}
	slugs := list.Map(a.Problems, func(p course.Problem) string { return p.Slug })
	rows := [][]string{slices.Concat(studentHeader, slugs, []string{"total"})}
	for _, row := range grades {
		points := list.Map(row.Problems, func(grade wire.ProblemGrade) string { return number(grade.Points) })
		rows = append(rows, slices.Concat(studentCells(row.Student), points, []string{number(row.Total)}))
	}
	return csvFile(name, rows), nil
}

var longHeader = []string{"assignment", "problem", "points", "max points", "percent", "attempts", "pending", "outdated", "submission", "earned", "comment"}

// longCSV has a row for each assignment, student and problem. Where a total is overridden, a row with
// no problem has the difference, so that a student's points always add up to their total.
func (svc *Service) longCSV(ctx context.Context, b book, name string, assignments []*course.Assignment, sortBy string) (transfer.Download, error) {
	rows := [][]string{slices.Concat(studentHeader, longHeader)}
	for _, a := range assignments {
		grades, err := svc.assignmentRows(ctx, b, a, sortBy, b.everyRow())
		if err != nil {
			return transfer.Download{}, err
		}
		for _, row := range grades {
			for i, grade := range row.Problems {
				rows = append(rows, slices.Concat(studentCells(row.Student), longCells(a, a.Problems[i], grade)))
			}
			if row.Override != nil {
				difference := number(course.Round(row.Total - row.Override.Earned))
				rows = append(rows, append(studentCells(row.Student), a.Slug, "", difference, "", "", "", "", "", "", "", row.Override.Comment))
			}
		}
	}
	return csvFile(name, rows), nil
}

func longCells(a *course.Assignment, p course.Problem, grade wire.ProblemGrade) []string {
	var percent, submission, comment string
	if grade.Submission != nil {
		percent = number(*grade.Percent)
		submission = *grade.Submission
	}
	earned := grade.Points
	if grade.Override != nil {
		earned = grade.Override.Earned
		comment = grade.Override.Comment
	}
	return []string{
		a.Slug, p.Slug, number(grade.Points), number(p.Points), percent, strconv.Itoa(grade.Attempts), strconv.Itoa(grade.Pending),
		strconv.FormatBool(grade.Outdated), submission, number(earned), comment,
	}
}

// Sources zips the programs that count, as assignment/problem/user-submission.ext. With no slug, it has the whole course's.
func (svc *Service) Sources(ctx context.Context, c caller.Caller, courseSlug, slug, section string) (transfer.Download, error) {
	b, err := svc.openBook(ctx, c, courseSlug, wire.GradebookOptions{Section: section})
	if err != nil {
		return transfer.Download{}, err
	}
	if err := b.RequireStaff(); err != nil {
		return transfer.Download{}, err
	}
	assignments := b.Course.Assignments
	if slug != "" {
		a, err := b.assignment(slug)
		if err != nil {
			return transfer.Download{}, err
		}
		assignments = []*course.Assignment{a}
	}
	name := strings.TrimSuffix(courseSlug+"-"+slug, "-") + "-sources.zip"
	return transfer.Download{Name: name, ContentType: "application/zip", Size: -1, Write: func(w io.Writer) error {
		zipped := zip.NewWriter(w)
		for _, a := range assignments {
			if err := svc.zipSources(ctx, zipped, b, a); err != nil {
				return err
			}
		}
		return zipped.Close()
	}}, nil
}

func (svc *Service) zipSources(ctx context.Context, zipped *zip.Writer, b book, a *course.Assignment) error {
	counted, err := svc.counted(ctx, a, b.students)
	if err != nil {
		return err
	}
	sources, err := svc.store.Sources(ctx, list.Map(counted, func(c Counted) int64 { return c.SubmissionID }))
	if err != nil {
		return err
	}
	for _, work := range counted {
		source, isProgram := sources[work.SubmissionID]
		if !isProgram {
			continue
		}
		name := fmt.Sprintf("%s/%s/%s-%d%s", a.Slug, work.Problem.Slug, work.Student.Name, work.SubmissionID, extensionOf(source))
		entry, err := zipped.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: b.Now})
		if err != nil {
			return err
		}
		if err := transfer.CopyBlob(ctx, svc.store, entry, source.Content); err != nil {
			return err
		}
	}
	return nil
}

func extensionOf(source store.Source) string {
	if l, known := language.ByID(source.Language); known {
		return l.Extensions[0]
	}
	return ".txt"
}
