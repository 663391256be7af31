package teach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

// gradeFlags choose the rows of a gradebook, and where they go.
type gradeFlags struct {
	Section string `help:"Only this section."`
	User    string `help:"Only this student."`
	Sort    string `placeholder:"COLUMN" help:"user, name, number, section, total or a column's slug. Reverse it as in --sort=-total."`
	Output  string `short:"o" placeholder:"FILE" help:"Save them as CSV for a spreadsheet; - for standard output."`
	Long    bool   `help:"Give the CSV a row for each student and problem."`
}

func (g gradeFlags) Validate() error {
	if g.Long && g.Output == "" {
		return errors.New("--long needs --output")
	}
	return nil
}

func (g gradeFlags) file() wire.GradebookFile {
	file := wire.GradebookFile{GradebookOptions: wire.GradebookOptions{Section: g.Section, User: g.User, Sort: g.Sort}}
	if g.Long {
		file.Form = "long"
	}
	return file
}

// gradeTable is a table of students, with a column for each heading and one for the total.
type gradeTable struct {
	*console.Table
	students int
	marked   bool
}

func newGradeTable(headings []string, maxTotal float64) *gradeTable {
	headings = append([]string{"USER", "NAME", "SECTION"}, headings...)
	return &gradeTable{Table: console.NewTable(append(headings, fmt.Sprintf("TOTAL OF %v", maxTotal))...)}
}

func (t *gradeTable) add(student wire.Student, cells []any, total any) {
	t.students++
	cells = append([]any{student.User, student.DisplayName, student.Section}, cells...)
	t.Add(append(cells, console.Paint(console.Bold, total))...)
}

func (t *gradeTable) cell(total wire.AssignmentTotal) string {
	marks := ""
	if total.Late {
		marks += "L"
	}
	if total.Overridden {
		marks += "*"
	}
	if total.Outdated {
		marks += "!"
	}
	if total.Pending > 0 {
		marks += "?"
	}
	if total.Attempts == 0 && !total.Overridden {
		return "-"
	}
	t.marked = t.marked || marks != ""
	return strings.TrimSpace(fmt.Sprintf("%v %s", total.Points, marks))
}

func (t *gradeTable) print(out *console.Console) {
	if t.students == 0 {
		out.Printf("No student matches.\n")
		return
	}
	t.Print(out)
	if t.marked {
		out.Printf("%s\n", console.Paint(console.Dim, "L late, * overridden, ! outdated until it is rejudged, ? awaits a verdict"))
	}
}

type courseGrades struct {
	inCourse
	gradeFlags
}

func (c *courseGrades) Run(ctx context.Context, s *remote.Session) error {
	if c.Output != "" {
		return s.SaveText(c.Output, func() (*client.Download, error) { return s.CourseGradesCSV(ctx, c.Course, c.file()) })
	}
	grades, err := s.CourseGrades(ctx, c.Course, c.file().GradebookOptions)
	if err != nil {
		return err
	}
	var headings []string
	for _, column := range grades.Assignments {
		headings = append(headings, column.Slug)
	}
	table := newGradeTable(headings, grades.MaxTotal)
	for _, row := range grades.Rows {
		var cells []any
		for _, total := range row.Assignments {
			cells = append(cells, table.cell(total))
		}
		table.add(row.Student, cells, row.Total)
	}
	return s.Out.Result(grades, func() { table.print(s.Out) })
}

type assignmentGrades struct {
	inAssignment
	gradeFlags
}

func (c *assignmentGrades) Run(ctx context.Context, s *remote.Session) error {
	if c.Output != "" {
		return s.SaveText(c.Output, func() (*client.Download, error) {
			return s.AssignmentGradesCSV(ctx, c.Name.course, c.Name.slug, c.file())
		})
	}
	grades, err := s.AssignmentGrades(ctx, c.Name.course, c.Name.slug, c.file().GradebookOptions)
	if err != nil {
		return err
	}
	var headings []string
	for _, p := range grades.Problems {
		headings = append(headings, p.Problem)
	}
	table := newGradeTable(headings, grades.MaxTotal)
	for _, row := range grades.Rows {
		var cells []any
		for _, grade := range row.Problems {
			late := grade.Points > 0 && grade.Percent != nil && *grade.Percent < 100
			cells = append(cells, table.cell(wire.AssignmentTotal{
				Points: grade.Points, Attempts: grade.Attempts, Pending: grade.Pending, Outdated: grade.Outdated, Late: late, Overridden: grade.Override != nil,
			}))
		}
		table.add(row.Student, cells, table.cell(wire.AssignmentTotal{Points: row.Total, Attempts: 1, Overridden: row.Override != nil}))
	}
	return s.Out.Result(grades, func() {
		table.print(s.Out)
		for _, row := range grades.Rows {
			printComments(s.Out, row)
		}
	})
}

func printComments(out *console.Console, row wire.AssignmentGradeRow) {
	say := func(what string, points float64, override *wire.GradeOverride) {
		if override != nil {
			out.Printf("* %s, %s: %v in place of %v, by %s: %s\n", row.User, what, points, override.Earned, override.Author, console.OneLine(override.Comment))
		}
	}
	for _, grade := range row.Problems {
		say(grade.Problem, grade.Points, grade.Override)
	}
	say("total", row.Total, row.Override)
}

type gradeCommand struct {
	forStudent
	Problem string   `help:"The problem. Without it, the assignment's total is meant."`
	Points  *float64 `xor:"change" required:"" help:"The points that they get."`
	Comment string   `help:"The reason, which the student reads too."`
	Restore bool     `xor:"change" required:"" help:"Go back to what their submissions earned."`
}

func (c *gradeCommand) Run(ctx context.Context, s *remote.Session) error {
	if c.Points == nil {
		return removed(s, "the override", s.RestoreGrade(ctx, c.Name.course, c.Name.slug, c.User, c.Problem))
	}
	row, err := s.OverrideGrade(ctx, c.Name.course, c.Name.slug, c.User, wire.NewGrade{Problem: c.Problem, Points: *c.Points, Comment: c.Comment})
	if err != nil {
		return err
	}
	return s.Out.Result(row, func() { printComments(s.Out, row) })
}

type sourcesCommand struct {
	inCourse
	Assignment string `help:"Only those of the assignment of this slug."`
	Section    string `help:"Only this section's."`
	Output     string `short:"o" placeholder:"FILE" help:"COURSE-sources.zip unless given."`
}

func (c *sourcesCommand) Run(ctx context.Context, s *remote.Session) error {
	download, err := s.CountedSources(ctx, c.Course, c.Assignment, c.Section)
	if err != nil {
		return err
	}
	return s.SaveResult(cmp.Or(c.Output, c.Course+"-sources.zip"), download)
}
