//go:build unix

package service_test

import (
	"encoding/csv"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
)

// term is the course cs101, with its staff.
type term struct {
	*stack.Stack
	t                  *testing.T
	teacher, assistant *client.Client
}

func startTerm(t *testing.T, options ...stack.Option) term {
	s, ctx := start(t, append(options, stack.Languages("c"))...)
	must(s.Admin.CreateCourse(ctx, wire.NewCourse{Slug: "cs101", Title: "Programming"}))(t)
	return term{Stack: s, t: t, teacher: member(t, s, "cs101", "kim", "teacher"), assistant: member(t, s, "cs101", "ta", "assistant")}
}

// problem makes one of the course's own, with the tests of sum. Its open tests are in the groups x and y.
func (c term) problem(slug string) {
	must(c.teacher.CreateProblem(c.t.Context(), wire.NewProblem{Slug: slug, Title: "Title of " + slug, Course: "cs101"}))(c.t)
	tests := []wire.NewTest{test("example", "sample", "1 2", "3"), test("first", "open", "8675309420 1", firstSum), test("second", "open", "9182736450 5", secondSum)}
	tests[1].Group = "x"
	tests[2].Group = "y"
	must(c.teacher.UploadTests(c.t.Context(), slug, tests, wire.UploadOptions{}))(c.t)
}

func (c term) set(a wire.NewAssignment) {
	must(c.teacher.CreateAssignment(c.t.Context(), "cs101", a))(c.t)
}

func (c term) change(slug string, settings wire.AssignmentSettings) {
	c.t.Helper()
	must(c.teacher.UpdateAssignment(c.t.Context(), "cs101", slug, wire.AssignmentPatch{AssignmentSettings: settings}))(c.t)
}

// totals are those of an assignment by user, as a caller sees them.
func (c term) totals(as *client.Client, slug string) map[string]float64 {
	c.t.Helper()
	totals := map[string]float64{}
	for _, row := range must(as.AssignmentGrades(c.t.Context(), "cs101", slug, wire.GradebookOptions{}))(c.t).Rows {
		totals[row.User] = row.Total
	}
	return totals
}

// now is the database's clock, which is after all that has been submitted.
func (c term) now() *time.Time {
	return new(all(c.t, c.teacher.Assignments(c.t.Context(), "cs101"))[0].Now)
}

func to(problem string, given answers) wire.NewSubmission {
	return wire.NewSubmission{Problem: problem, Answers: given}
}

func programTo(problem, statements string) wire.NewSubmission {
	program := sumProgram(statements)
	program.Problem = problem
	return program
}

func sheet(t *testing.T, download *client.Download, err error) [][]string {
	t.Helper()
	return must(csv.NewReader(strings.NewReader(strings.TrimPrefix(must(text(download, err))(t), "\ufeff"))).ReadAll())(t)
}

// enrolClass imports 200 students, s000 to s199, the even ones in section A. It returns the first four, logged in.
func (c term) enrolClass() (students []*client.Client) {
	var list strings.Builder
	list.WriteString("아이디,이름,분반\r\n")
	for i := range 200 {
		fmt.Fprintf(&list, "s%03d,학생 %d,%c\r\n", i, i, 'A'+i%2)
	}
	imported := must(c.teacher.EnrolRoster(c.t.Context(), "cs101", file("class.csv", list.String()), wire.RosterOptions{}))(c.t)
	equal(c.t, "the sections", all(c.t, c.assistant.Sections(c.t.Context(), "cs101")), []wire.Section{{Name: "A", Students: 100}, {Name: "B", Students: 100}})
	for _, student := range imported.Students[:4] {
		students = append(students, c.Visitor.As(must(logIn(c.t, c.Stack, student.Name, *student.Password))(c.t).Token))
	}
	return students
}

func TestAWholeTerm(t *testing.T) {
	c := startTerm(t)
	ctx := t.Context()
	students := c.enrolClass()
	punctual := students[0]
	late := students[1]
	extended := students[2]
	absent := students[3]
	for _, slug := range []string{"hw", "cs101-exam", "race"} {
		c.problem(slug)
	}

	// Homework: all but three are on time, with one test of two.
	week := homework("week", "hw")
	week.OpensAt = fromNow(time.Hour)
	week.Weight = new(30.0)
	week.ShareOfTests = new(true)
	c.set(week)
	refused(t, errOf(punctual.Problem(ctx, "hw")), 404, "not_found")
	equal(t, "an assistant's early work", graded(t, c.assistant, to("hw", rightAnswers)).Assignment, "cs101/week")
	c.change("week", wire.AssignmentSettings{OpensAt: fromNow(-time.Hour)})
	graded(t, punctual, programTo("hw", printSum))
	graded(t, punctual, to("hw", wrongAnswers))
	graded(t, late, to("hw", wrongAnswers))
	equal(t, "the class's submissions", outcomes(atOnce(196, func(i int) error {
		work := to("hw", wrongAnswers)
		work.User = fmt.Sprintf("s%03d", i+4)
		return errOf(c.Admin.Submit(ctx, work))
	})), outcomes(make([]error, 196)))
	awaitIdle(t, c.Stack)
	c.change("week", wire.AssignmentSettings{DueAt: c.now(), Late: &[]wire.LatePeriod{{Until: *fromNow(time.Hour), Percent: 80}}})
	equal(t, "what is due", must(late.Agenda(ctx))(t).Items[0].Percent, 80)
	graded(t, late, to("hw", rightAnswers))
	c.change("week", wire.AssignmentSettings{Late: &[]wire.LatePeriod{{Until: *c.now(), Percent: 60}}})
	equal(t, "the phase", must(extended.Assignment(ctx, "cs101", "week"))(t).Phase, "closed")
	graded(t, extended, to("hw", rightAnswers))
	equal(t, "practice", c.totals(extended, "week"), map[string]float64{"s002": 0})
	must(c.assistant.SetUserOverride(ctx, "cs101", "week", "s002", wire.OverrideTimes{ExtraMinutes: 60}))(t)
	totals := c.totals(c.teacher, "week")
	equal(t, "the homework", row(len(totals), totals["s000"], totals["s001"], totals["s002"], totals["s003"], totals["s199"]), row(200, 100, 60, 100, 0, 50))

	// An exam, which section B sits later.
	exam := homework("exam", "cs101-exam")
	exam.Kind = new("exam")
	exam.DurationMinutes = new(60.0)
	exam.Weight = new(50.0)
	c.set(exam)
	must(c.assistant.SetSectionOverride(ctx, "cs101", "exam", "B", wire.OverrideTimes{OpensAt: fromNow(time.Hour)}))(t)
	refused(t, errOf(late.StartAssignment(ctx, "cs101", "exam")), 404, "not_found")
	must(punctual.StartAssignment(ctx, "cs101", "exam"))(t)
	graded(t, punctual, programTo("cs101-exam", printSum))
	c.change("exam", wire.AssignmentSettings{DueAt: c.now()})
	must(c.assistant.OverrideGrade(ctx, "cs101", "exam", "s003", wire.NewGrade{Points: 40, Comment: "=Sat on paper"}))(t)
	equal(t, "a total before the release", must(punctual.Agenda(ctx))(t).Courses[0].Total, 30)
	must(c.teacher.UpdateAssignment(ctx, "cs101", "exam", wire.AssignmentPatch{Released: new(true)}))(t)
	equal(t, "a total after it", must(punctual.Agenda(ctx))(t).Courses[0].Total, 80)

	// A contest, in which each group's best counts.
	must(c.teacher.UpdateProblem(ctx, "race", wire.ProblemPatch{Groups: &[]wire.Group{{Name: "x", Points: 30}, {Name: "y", Points: 70}}}))(t)
	contest := homework("cup", "race")
	contest.Kind = new("contest")
	contest.Weight = new(20.0)
	c.set(contest)
	graded(t, absent, to("race", answers{"first": firstSum, "second": "0"}))
	second := graded(t, absent, to("race", answers{"first": "0", "second": secondSum}))
	for _, scoring := range []struct {
		name string
		want float64
	}{{"icpc", 0}, {"points", 70}, {"ioi", 100}} {
		c.change("cup", wire.AssignmentSettings{Scoring: &scoring.name})
		equal(t, scoring.name, c.totals(absent, "cup")["s003"], scoring.want)
	}
	must(c.assistant.UpdateSubmission(ctx, second.ID, wire.SubmissionPatch{Ignored: true}))(t)

	c.checkGradebook()
	c.checkNextTerm(punctual)
}

func (c term) checkGradebook() {
	t := c.t
	ctx := t.Context()
	best := must(c.assistant.CourseGrades(ctx, "cs101", wire.GradebookOptions{Sort: "-total"}, client.PageSize(70)))(t)
	ranking := each(best.Rows[:5], func(r wire.CourseGradeRow) string { return fmt.Sprint(r.User, " ", r.Total) })
	equal(t, "the term", row(best.MaxTotal, len(best.Rows), ranking), row(100, 200, row("s000 80", "s002 30", "s003 26", "s001 18", "s004 15")))

	download, err := c.teacher.CourseGradesCSV(ctx, "cs101", wire.GradebookFile{GradebookOptions: wire.GradebookOptions{Section: "B"}})
	wide := sheet(t, download, err)
	equal(t, "the CSV", row(len(wide), wide[0], wide[2]), row(101,
		row("user", "name", "student number", "section", "week", "exam", "cup", "total"), row("s003", "학생 3", "", "B", "0", "40", "30", "26")))
	download, err = c.teacher.CourseGradesCSV(ctx, "cs101", wire.GradebookFile{GradebookOptions: wire.GradebookOptions{User: "s003"}, Form: "long"})
	long := each(sheet(t, download, err)[1:], func(cells []string) string { return strings.Join(slices.Concat(cells[4:7], cells[14:]), ",") })
	equal(t, "the long CSV", long, row("week,hw,0,", "exam,cs101-exam,0,", "exam,,40,'=Sat on paper", "cup,race,30,"))

	sources := unzip(t, must(text(c.assistant.CountedSources(ctx, "cs101", "", "")))(t))
	equal(t, "the programs that count", slices.Collect(maps.Values(sources)), row(sumProgram(printSum).Source, sumProgram(printSum).Source))
	overrides := slices.DeleteFunc(all(t, c.Admin.Audit(ctx)), func(entry wire.AuditEntry) bool { return entry.Action != "grade.override" })
	equal(t, "the audit", row(overrides[0].Actor, overrides[0].Detail), row("ta", "s003, total: 40 points, =Sat on paper"))
}

func (c term) checkNextTerm(student *client.Client) {
	t := c.t
	ctx := t.Context()
	refused(t, c.teacher.DeleteAssignment(ctx, "cs101", "week"), 409, "has_work")
	must(c.teacher.UpdateCourse(ctx, "cs101", wire.CoursePatch{Archived: new(true)}))(t)
	refused(t, errOf(student.Submit(ctx, to("race", rightAnswers))), 409, "course_archived")
	refused(t, errOf(c.assistant.OverrideGrade(ctx, "cs101", "week", "s000", wire.NewGrade{Comment: "No"})), 409, "course_archived")
	equal(t, "an archived grade", c.totals(student, "week")["s000"], 100)

	must(c.teacher.CopyCourse(ctx, "cs101", wire.CourseCopy{Slug: "fall", ShiftDays: 182}))(t)
	before := must(c.teacher.Assignment(ctx, "cs101", "exam"))(t)
	after := must(c.teacher.Assignment(ctx, "fall", "exam"))(t)
	equal(t, "the copied exam", row(after.DueAt, after.ReleasedAt, after.Weight, after.Problems[0].Problem), row(before.DueAt.AddDate(0, 0, 182), nil, 50, "fall-exam"))
	equal(t, "who is copied", each(all(t, c.teacher.Members(ctx, "fall", wire.MemberFilter{})), func(m wire.Member) string { return m.User }), row("kim"))
	equal(t, "a copied problem", graded(t, c.teacher, to("fall-hw", rightAnswers)).Verdict, wire.Accepted)
	refused(t, errOf(student.Problem(ctx, "fall-exam")), 404, "not_found")

	// Berlin's clocks go forward in between, and noon stays noon.
	january := time.Date(2100, time.January, 15, 11, 0, 0, 0, time.UTC)
	must(c.teacher.UpdateAssignment(ctx, "fall", "exam", wire.AssignmentPatch{AssignmentSettings: wire.AssignmentSettings{DueAt: &january}}))(t)
	must(c.teacher.CopyCourse(ctx, "fall", wire.CourseCopy{Slug: "summer", ShiftDays: 181, TimeZone: "Europe/Berlin"}))(t)
	equal(t, "a due date in a zone", must(c.teacher.Assignment(ctx, "summer", "exam"))(t).DueAt, time.Date(2100, time.July, 15, 10, 0, 0, 0, time.UTC))
}
