//go:build unix

package service_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
)

func TestAShareOfTestsDoesNotDependOnTheirOrder(t *testing.T) {
	c := startTerm(t)
	ctx := t.Context()
	mina := member(t, c.Stack, "cs101", "mina", "student")
	must(c.teacher.CreateProblem(ctx, wire.NewProblem{Slug: "hw", Title: "Sum", Course: "cs101"}))(t)
	var tests []wire.NewTest
	for a := range 4 {
		tests = append(tests, test(fmt.Sprint(a), "hidden", fmt.Sprint(a, " 0"), fmt.Sprint(a)))
	}
	must(c.teacher.UploadTests(ctx, "hw", tests, wire.UploadOptions{}))(t)
	must(c.teacher.UpdateProblem(ctx, "hw", wire.ProblemPatch{TimeLimitMS: new(300)}))(t)
	c.set(homework("week", "hw"))
	graded(t, mina, programTo("hw", "for (volatile int spins = a < 3; spins;) {} "+printSum))
	c.change("week", wire.AssignmentSettings{ShareOfTests: new(true)})
	equal(t, "the grade after three timeouts and a pass", c.totals(c.teacher, "week")["mina"], 25.0)
}

func TestACoursesRulesHaveNoWayAround(t *testing.T) {
	c := startTerm(t)
	ctx := t.Context()
	mina := member(t, c.Stack, "cs101", "mina", "student")
	c.problem("hw")
	c.problem("secret")
	past := homework("past", "hw")
	past.OpensAt = fromNow(-3 * time.Hour)
	past.DueAt = fromNow(-2 * time.Hour)
	past.Late = &[]wire.LatePeriod{{Until: *fromNow(-time.Hour), Percent: 50}}
	c.set(past)
	c.set(homework("week", "hw"))

	asPractice := to("hw", answers{"first": firstSum})
	asPractice.Assignment = "cs101/past"
	refused(t, errOf(mina.Submit(ctx, asPractice)), 409, "assignment_open", "cs101/week")
	refused(t, errOf(c.assistant.Reopen(ctx, "cs101", "past", "mina", wire.Reopening{Minutes: 5})), 409, "takes_late_work")
	asTeacher := to("secret", answers{"first": firstSum})
	asTeacher.User = "kim"
	refused(t, errOf(c.Account("lms", "service").Submit(ctx, asTeacher)), 404, "not_found")

	must(c.Admin.CreateCourse(ctx, wire.NewCourse{Slug: "other", Title: "Other"}))(t)
	member(t, c.Stack, "other", "lee", "teacher")
	refused(t, errOf(c.teacher.SetMember(ctx, "cs101", "lee", wire.Membership{})), 403, "teaches_elsewhere")
	imported := must(c.teacher.EnrolRoster(ctx, "cs101", file("class.csv", "username\nlee\n"), wire.RosterOptions{}))(t)
	equal(t, "a roster with another course's teacher", row(len(imported.Students), imported.Warnings[0].Code), row(0, "teaches_elsewhere"))

	graded(t, mina, to("hw", answers{"first": firstSum}))
	must(text(c.teacher.CourseGradesCSV(ctx, "cs101", wire.GradebookFile{GradebookOptions: wire.GradebookOptions{Sort: "-week"}, Form: "long"})))(t)

	// A make-up exam, for one who started and whose time ran out.
	exam := homework("exam", "secret")
	exam.Kind = new("exam")
	exam.DurationMinutes = new(30.0)
	c.set(exam)
	must(mina.StartAssignment(ctx, "cs101", "exam"))(t)
	must(database(t, c.Stack).Exec(ctx, `update participations set started_at = now() - interval '1 day'`))(t)
	equal(t, "the phase at the make-up", must(mina.StartAssignment(ctx, "cs101", "exam"))(t).Phase, "open")

	succeeds(t, c.teacher.RemoveMember(ctx, "cs101", "mina"))
	if c.teacher.DeleteAssignment(ctx, "cs101", "week") == nil {
		t.Error("an assignment was deleted with the work of a student who has left")
	}

	preview := must(c.teacher.CreateRejudge(ctx, wire.NewRejudge{Problem: "hw", Preview: true}))(t)
	must(c.teacher.AwaitRejudge(ctx, preview.ID))(t)
	must(c.teacher.UpdateCourse(ctx, "cs101", wire.CoursePatch{Archived: new(true)}))(t)
	refused(t, errOf(c.teacher.UpdateProblem(ctx, "hw", wire.ProblemPatch{TimeLimitMS: new(1)})), 409, "course_archived")
	refused(t, errOf(c.teacher.CreateRejudge(ctx, wire.NewRejudge{Problem: "hw"})), 409, "course_archived")
	refused(t, errOf(c.teacher.ApplyRejudge(ctx, preview.ID)), 409, "course_archived")
	refused(t, errOf(c.teacher.CreateImport(ctx, []client.File{file("problem.yaml", "name: Sum")}, wire.ImportOptions{Slug: "hw"})), 409, "course_archived")
}
