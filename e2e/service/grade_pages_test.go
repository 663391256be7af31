//go:build unix

package service_test

import (
	"testing"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
)

func TestPagesOfGradesAreCutFromTheWholeClass(t *testing.T) {
	s, ctx := start(t)
	addSum(t, s)
	students := heldIn(t, s, "homework", "sum", "dave", "jun", "mina")
	graded(t, students[2], toSum(rightAnswers))
	graded(t, students[1], toSum(wrongAnswers))

	which := wire.GradeOptions{Problems: []string{"warm-air", "sum"}}
	whole := must(s.Admin.Grades(ctx, which))(t)
	equal(t, "the verdicts", each(whole.Rows, func(r wire.GradeRow) []any { return row(r.User, r.Grades[0].Submission, r.Grades[1].Verdict) }),
		[][]any{row("dave", nil, wire.Verdict("")), row("jun", nil, wire.WrongAnswer), row("mina", nil, wire.Accepted)})
	first := must(s.Admin.GradesPage(ctx, which, wire.GradePage{Limit: 2}))(t)
	last := must(s.Admin.GradesPage(ctx, which, wire.GradePage{Limit: 2, Cursor: *first.Next}))(t)
	equal(t, "the pages", row(first.Students, first.Rows, last.Rows, last.Next), row(3, whole.Rows[:2], whole.Rows[2:], nil))
	refused(t, errOf(s.Admin.GradesPage(ctx, which, wire.GradePage{Cursor: "x"})), 422, "invalid_cursor")

	best := must(s.Admin.CourseGrades(ctx, "open", wire.GradebookOptions{Sort: "-final"}, client.PageSize(2)))(t)
	equal(t, "the order of one assignment", each(best.Rows, func(r wire.CourseGradeRow) []any { return row(r.User, r.Total) }),
		[][]any{row("mina", 100), row("dave", 0), row("jun", 0)})
}
