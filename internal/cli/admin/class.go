package admin

import (
	"cmp"
	"context"
	"fmt"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/standing"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

type gradesCommand struct {
	Problems []string        `arg:"" optional:"" name:"problem" help:"The problems: unless given, all that are published or were withdrawn."`
	Pick     string          `enum:"best,last" default:"best" help:"Which submission counts: best or last."`
	Until    *console.Moment `placeholder:"TIME" help:"Count only what was submitted by then, in this machine's time zone. A date means the end of that day."`
	Output   string          `short:"o" placeholder:"FILE" help:"Save them as CSV for a spreadsheet; - for standard output."`
}

func (gradesCommand) Help() string {
	return `Every student has a row, also those who sent nothing.

Examples:

	airjudge admin grades
	airjudge admin grades homework-1 --pick last --until "2027-03-14 23:59" --output grades.csv`
}

func (g *gradesCommand) Run(ctx context.Context, s *remote.Session) error {
	which := wire.GradeOptions{Problems: g.Problems, Pick: g.Pick}
	if g.Until != nil {
		which.Until = g.Until.End()
		s.Out.Notef("Counting what was submitted by %s.\n", which.Until.Format("2006-01-02 15:04:05 -07:00"))
	}
	if g.Output != "" {
		return s.SaveText(g.Output, func() (*client.Download, error) { return s.GradesCSV(ctx, which) })
	}
	grades, err := s.Grades(ctx, which)
	if err != nil {
		return err
	}
	return s.Out.Result(grades, func() { printGrades(s.Out, grades) })
}

func printGrades(out *console.Console, grades wire.Grades) {
	if len(grades.Rows) == 0 {
		out.Printf("There are no students yet. Next: airjudge admin users import ROSTER\n")
		return
	}
	rows := console.NewTable(append([]string{"USER", "NAME", "NUMBER"}, grades.Problems...)...)
	for _, row := range grades.Rows {
		cells := []any{row.User, row.DisplayName, row.StudentNumber}
		for _, grade := range row.Grades {
			cells = append(cells, gradeCell(grade))
		}
		rows.Add(cells...)
	}
	standings := standing.Of(grades)
	totals := []any{"", "", ""}
	for _, class := range standings {
		totals = append(totals, console.Paint(console.Bold, fmt.Sprintf("%d of %d solved", class.Solved, class.Students)))
	}
	rows.Add(totals...)
	rows.Print(out)
	for column, slug := range grades.Problems {
		if outdated := standings[column].Outdated; outdated > 0 {
			out.Printf("%s has changed since %s. Next: airjudge admin rejudge %s --outdated --preview\n", slug, console.Paint(console.Yellow, console.Plural(outdated, "grade")), slug)
		}
	}
}

func gradeCell(grade wire.Grade) console.Styled {
	switch {
	case grade.Submission == nil:
		return console.Paint(console.Dim, "-")
	case grade.Verdict == "":
		return console.Paint(console.Dim, "being graded")
	}
	words := console.VerdictWords(grade.Verdict) + " " + cmp.Or(console.Points(grade.Score), console.Fraction(grade.Passed, grade.Total))
	if console.Shown("%s", grade.Kind) == "answers" {
		words += ", by answers"
	}
	return console.MarkOutdated(console.Paint(console.PaintVerdict(grade.Verdict).Style, words), grade.Outdated)
}

type mistakesCommand struct {
	Problem string `arg:"" help:"The problem."`
	Course  string `help:"Only this course's work."`
}

func (mistakesCommand) Help() string {
	return `Examples:

	airjudge admin mistakes homework-1`
}

func (m *mistakesCommand) Run(ctx context.Context, s *remote.Session) error {
	report, err := s.MistakeReport(ctx, m.Problem, client.InCourse(m.Course))
	rows := console.NewTable("USERS", "SUBMISSIONS", "MISTAKE")
	for _, each := range report.Items {
		rows.Add(each.Users, each.Submissions, each.Summary)
	}
	if report.Unexplained > 0 {
		s.Out.Notef("Still being explained, and not counted: %s. Run this again later.\n", console.Plural(report.Unexplained, "wrong submission"))
	}
	return console.ListResult(s.Out, report.Items, err, rows, "No known mistake has been made on it yet.")
}
