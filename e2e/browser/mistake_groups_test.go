//go:build linux

package browser

import (
	"strings"
	"testing"
	"time"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
)

func TestATeacherTurnsAGroupIntoAKnownMistake(t *testing.T) {
	s := stack.Start(t, stack.Languages("c"))
	ctx := t.Context()
	must(s.Admin.CreateCourse(ctx, wire.NewCourse{Slug: "algo", Title: "Algorithms"}))(t)
	teacher := member(t, s, "kim", "Kim", "teacher", "")
	problems := []wire.ProblemPoints{courseProblem(t, s, "sum", "Sum")}
	must(s.Admin.SetProgram(ctx, "sum", "sum.c", []client.File{client.FileOf("sum.c", []byte(sumInC))}, wire.ProgramOptions{Role: "solution"}))(t)
	must(s.Admin.SetInputFormat(ctx, "sum", wire.NewInputFormat{Text: "a in -6..6, b in -6..6\n"}))(t)
	settings := wire.AssignmentSettings{Title: new("Week 1"), Problems: &problems, DueAt: fromNow(time.Hour)}
	must(s.Admin.CreateAssignment(ctx, "algo", wire.NewAssignment{Slug: "week", AssignmentSettings: settings}))(t)
	send := func(student *client.Client, expression string) string {
		return judged(t, student, wire.NewSubmission{Problem: "sum", Language: "c", Source: strings.Replace(sumInC, "a + b", expression, 1)}).ID
	}
	mina := member(t, s, "mina", "김민아", "student", "")
	minas := send(mina, "a - b")
	ara := member(t, s, "ara", "Ara <i>", "student", "")
	send(ara, "-b + a")
	send(ara, "a + b + 1")
	send(ara, "0")
	for groups := (wire.MistakeGroups{}); !groups.State.Ended(); {
		groups = must(teacher.MistakeGroups(ctx, "sum", wire.MistakeGroupFilter{}, client.Wait(client.MaxWait)))(t)
	}

	b := tabOf(t, s, teacher)
	b.open("/courses/algo/assignments/week")
	b.follow(`.tabs a[href$="/mistakes"]`)
	same(t, "the groups", b.count(".mistake-group"), 2)
	b.see(".mistake-group h2", "2 students")
	b.see(".mistake-group .group-students", "Ara <i>")
	b.see(".mistake-group .source", "a - b")
	b.see("#ungrouped", "print the same on nearly every input")
	const sentence = "It subtracts, where it should <add>."
	b.fill(".mistake-group [name=summary]", sentence)
	b.save(".mistake-group .primary", "now get the sentence")
	b.see(".mistake-group .badge", "Known mistake")
	b.inspect("mistake-groups")

	student := tabOf(t, s, mina)
	student.open("/submissions/" + minas)
	student.see(".explanation h2", sentence)

	b.open("/admin/problems/sum")
	b.see("#mistakes", sentence)
	b.follow(`.tabs a[href$="/mistakes"]`)
	b.save(".mistake-group button[form]", "The sentence is removed.")
	same(t, "the known mistakes", b.count(".mistake-group .badge.good"), 0)
	b.inspect("mistake-groups-of-a-problem")
}
