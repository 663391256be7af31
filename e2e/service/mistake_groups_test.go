//go:build unix

package service_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/testenv"
)

// The problem gap asks how far apart two numbers are. It has few inputs, so that its pools are quick to make.
const (
	gapFormat  = "a in -7..7, b in -7..7\n"
	rightGap   = "a > b ? a - b : b - a"
	keepsSign  = "a - b"
	addsInGap  = "a > b ? a + b : b - a"
	signedHint = "A distance is never negative. <b>"
)

func gapSource(expression string) string {
	return fmt.Sprintf(`#include <stdio.h>
int main(void) { int a, b; scanf("%%d %%d", &a, &b); printf("%%d\n", %s); }`, expression)
}

func toGap(expression string) wire.NewSubmission {
	return wire.NewSubmission{Problem: "gap", Language: "c", Source: gapSource(expression)}
}

// startGap has the course cs101 set homework on gap, which is the whole server's.
func startGap(t *testing.T) term {
	c := startTerm(t)
	ctx := t.Context()
	must(c.Admin.CreateProblem(ctx, wire.NewProblem{Slug: "gap", Title: "Gap", Accepts: "programs"}))(t)
	upload(t, c.Stack, "gap", test("example", "sample", "2 1", "1"), test("rising", "hidden", "1 6", "5"), test("falling", "hidden", "2 -5", "7"))
	must(c.Admin.SetProgram(ctx, "gap", "right.c", []client.File{file("right.c", gapSource(rightGap))}, asSolution))(t)
	must(c.Admin.SetInputFormat(ctx, "gap", wire.NewInputFormat{Text: gapFormat}))(t)
	c.set(homework("week", "gap"))
	return c
}

func groupsOf(t *testing.T, as *client.Client, filter wire.MistakeGroupFilter) wire.MistakeGroups {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*testenv.Patience)
	defer cancel()
	var groups wire.MistakeGroups
	for !groups.State.Ended() {
		groups = must(as.MistakeGroups(ctx, "gap", filter, client.Wait(client.MaxWait)))(t)
	}
	return groups
}

func membersOf(groups wire.MistakeGroups) []string {
	return each(groups.Items, func(group wire.MistakeGroup) string {
		return strings.Join(each(group.Students, func(s wire.StudentsWork) string { return s.User }), " ")
	})
}

// told is the sentence in a submission's explanation, as a caller sees it.
func told(t *testing.T, as *client.Client, id string) string {
	t.Helper()
	if x := awaited(t, as, id, client.UntilExplained()).Explanation; x != nil && x.Mistake != nil {
		return x.Mistake.Summary
	}
	return ""
}

func TestASentenceReachesItsGroupWithinItsWritersReach(t *testing.T) {
	c := startGap(t)
	ctx := t.Context()
	mina := member(t, c.Stack, "cs101", "mina", "student")
	ara := member(t, c.Stack, "cs101", "ara", "student")
	joon := c.User("joon")
	// All are sent before any is explained, so that workers may race to start a group.
	joons := must(joon.Submit(ctx, toGap(keepsSign+" + 0")))(t).ID
	minas := must(mina.Submit(ctx, toGap(keepsSign)))(t).ID
	must(ara.Submit(ctx, toGap("-(b - a)")))(t)
	aras := must(ara.Submit(ctx, toGap(addsInGap)))(t).ID
	for _, id := range []string{joons, minas, aras, must(joon.Submit(ctx, toGap("1")))(t).ID} {
		awaited(t, c.Admin, id)
	}

	everyones := groupsOf(t, c.Admin, wire.MistakeGroupFilter{})
	equal(t, "everyone's groups", membersOf(everyones), []string{"ara joon mina", "ara"})
	equal(t, "who is in none", row(everyones.Ungrouped[0].Reason, everyones.Ungrouped[0].Students[0].User), row("uniform", "joon"))
	ours := groupsOf(t, c.assistant, wire.MistakeGroupFilter{})
	equal(t, "the course's groups", membersOf(ours), []string{"ara mina", "ara"})
	equal(t, "the assistant's rights", row(*ours.Course, ours.MayWrite, ours.ForEveryone), row("cs101", false, false))
	if text := asJSON(t, ours); strings.Contains(text, "joon") || strings.Contains(text, "+ 0") {
		t.Errorf("the course's staff see another's work: %s", text)
	}
	example := ours.Items[0].Example
	equal(t, "the example", row(example.Source, example.Explanation.Counterexample.Output[:1]), row(gapSource(keepsSign), "-"))

	group := ours.Items[0].ID
	sentence := wire.GroupSentence{Summary: signedHint}
	refused(t, errOf(mina.MistakeGroups(ctx, "gap", wire.MistakeGroupFilter{Course: "cs101"})), 403, "forbidden")
	refused(t, errOf(c.assistant.SetGroupSentence(ctx, "gap", group, sentence)), 403, "forbidden")
	refused(t, errOf(c.teacher.SetGroupSentence(ctx, "gap", group, wire.GroupSentence{Summary: " "})), 422, "invalid_value")
	refused(t, errOf(c.teacher.SetGroupSentence(ctx, "gap", "999", sentence)), 404, "not_found")
	mistake := must(c.teacher.SetGroupSentence(ctx, "gap", group, sentence))(t)
	equal(t, "what they are told", row(told(t, mina, minas), told(t, ara, aras), told(t, joon, joons)), row(signedHint, "", ""))
	trying := toGap(keepsSign)
	trying.Assignment = "cs101/week"
	equal(t, "what an assistant's own try is told", told(t, c.assistant, graded(t, c.assistant, trying).ID), signedHint)
	equal(t, "the report", all(t, c.teacher.Mistakes(ctx, "gap")), []wire.MistakeCount{{Mistake: mistake, Users: 2, Submissions: 2}})

	// A new test and a narrower format leave most of the inputs as they were.
	upload(t, c.Stack, "gap", test("level", "hidden", "2 2", "0"))
	must(c.Admin.SetInputFormat(ctx, "gap", wire.NewInputFormat{Text: "a in -6..7, b in -7..6\n"}))(t)
	later := graded(t, mina, toGap("a + -b"), client.UntilExplained())
	equal(t, "a later program's mistake", later.Explanation.Mistake, mistake)

	must(c.Admin.SetGroupSentence(ctx, "gap", group, wire.GroupSentence{Summary: "For all."}))(t)
	must(c.teacher.SetGroupSentence(ctx, "gap", group, wire.GroupSentence{Summary: "Edited."}))(t)
	equal(t, "with two sentences", row(told(t, mina, minas), told(t, joon, joons)), row("Edited.", "For all."))
	succeeds(t, c.teacher.RemoveGroupSentence(ctx, "gap", group))
	refused(t, c.teacher.RemoveGroupSentence(ctx, "gap", group), 404, "not_found")
	equal(t, "once the course's is removed", told(t, mina, minas), "For all.")
	log := all(t, c.Admin.Audit(ctx))
	equal(t, "the audit log", each(log[:2], func(e wire.AuditEntry) string { return e.Action + " " + e.Detail }),
		[]string{"group_sentence.remove group " + group + ", for cs101", "group_sentence.set group " + group + ", for cs101: Edited."})

	must(c.Admin.SetInputFormat(ctx, "gap", wire.NewInputFormat{Text: "a in 1..2, b in -30..30\n"}))(t)
	equal(t, "once most inputs are gone", told(t, mina, graded(t, mina, toGap(keepsSign)).ID), "")
	closed := each(groupsOf(t, c.teacher, wire.MistakeGroupFilter{}).Items, func(g wire.MistakeGroup) bool { return g.Closed })
	equal(t, "which groups are closed", closed, []bool{true, true, false})
	equal(t, "what a member still has", told(t, mina, minas), "For all.")
}

func TestStaffGetTheGroupsOfWorkThatNobodyHadExplained(t *testing.T) {
	c := startGap(t)
	ctx := t.Context()
	mina := member(t, c.Stack, "cs101", "mina", "student")
	ara := member(t, c.Stack, "cs101", "ara", "student")
	// This one is as an upgrade leaves it: explained, and in no group.
	graded(t, ara, toGap(keepsSign), client.UntilExplained())
	must(database(t, c.Stack).Exec(ctx, `delete from placements; delete from mistake_groups`))(t)

	quiz := homework("quiz", "gap")
	quiz.Feedback = new("verdict")
	c.set(quiz)
	sent := toGap(keepsSign)
	sent.Assignment = "cs101/quiz"
	graded(t, ara, sent)

	exam := homework("final", "gap")
	exam.Kind = new("exam")
	exam.Feedback = new("verdict")
	c.set(exam)
	sent.Assignment = "cs101/final"
	minas := graded(t, mina, sent).ID
	ofExam := groupsOf(t, c.teacher, wire.MistakeGroupFilter{Course: "cs101", Assignment: "final"})
	equal(t, "the exam's groups", membersOf(ofExam), []string{"mina"})
	equal(t, "the exam's explanation, and the quiz's", explanationStates(t, c.Stack)[:2], row(wire.Done, wire.Queued))
	equal(t, "the course's", membersOf(groupsOf(t, c.teacher, wire.MistakeGroupFilter{})), []string{"ara mina"})

	must(c.teacher.SetGroupSentence(ctx, "gap", ofExam.Items[0].ID, wire.GroupSentence{Summary: signedHint}))(t)
	equal(t, "what staff and the student read", row(told(t, c.teacher, minas), told(t, mina, minas)), row(signedHint, ""))

	patch(t, c.Stack, "gap", wire.ProblemPatch{Feedback: new("tests")})
	kept := groupsOf(t, c.teacher, wire.MistakeGroupFilter{})
	if slices.ContainsFunc(kept.Items, func(g wire.MistakeGroup) bool { return g.Example != nil || len(g.Students) > 0 }) {
		t.Errorf("a shared problem keeps its explanations from the course's staff, who see %+v", kept.Items)
	}
	equal(t, "why", kept.Ungrouped[0].Reason, "withheld")
	refused(t, errOf(client.Collect(c.teacher.Mistakes(ctx, "gap"))), 403, "forbidden")
}
