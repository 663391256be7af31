//go:build unix

package service_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/e2e/trial"
)

func rejudged(t *testing.T, s *stack.Stack, which wire.NewRejudge) wire.Rejudge {
	t.Helper()
	which.Problem = "sum"
	return must(s.Admin.AwaitRejudge(t.Context(), must(s.Admin.CreateRejudge(t.Context(), which))(t).ID))(t)
}

// expectSecond keeps the input of the test second, and gives it another answer.
func expectSecond(t *testing.T, s *stack.Stack, answer string) int {
	t.Helper()
	return upload(t, s, "sum", test("second", "", "9182736450 5", answer)).Revision
}

// history is each judgement's verdict, newest first, with a star on the one that counts.
func history(t *testing.T, c *client.Client, id string) []string {
	t.Helper()
	return each(all(t, c.Judgements(t.Context(), id)), func(j wire.Judgement) string { return string(j.Verdict) + map[bool]string{true: "*"}[j.Counts] })
}

func TestAPreviewReachesNothingUntilItIsApplied(t *testing.T) {
	s, ctx := start(t, stack.PrivateWebhooks())
	addSum(t, s)
	mina := s.User("mina")
	r := newReceiver(t, nil)
	sent := graded(t, mina, toSum(wrongAnswers), client.UntilExplained())
	graded(t, mina, toSum(answers{"first": "1"}), client.UntilExplained())
	hook := must(s.Admin.CreateWebhook(ctx, r.URL))(t)
	expectSecond(t, s, "0")
	visible := func() string {
		return everythingAbout(t, mina, sent.ID) + send(t, s.Admin, "GET", "/v1/grades", nil).body + send(t, mina, "GET", "/v1/problems/sum", nil).body +
			asJSON(t, all(t, s.Admin.Submissions(ctx, wire.SubmissionFilter{Verdict: "accepted"}))) + asJSON(t, all(t, s.Admin.Deliveries(ctx, hook.ID)))
	}
	before := visible()

	dropped := rejudged(t, s, wire.NewRejudge{Preview: true})
	kept := rejudged(t, s, wire.NewRejudge{Preview: true})
	equal(t, "the preview", row(kept.Results, kept.Total, kept.Done, kept.Changed, kept.Revision), row("staged", 2, 2, 1, 3))
	equal(t, "changes", all(t, s.Admin.RejudgeChanges(ctx, kept.ID)), []wire.Change{{Submission: sent.ID, User: "mina", Before: wire.WrongAnswer, After: wire.Accepted}})
	equal(t, "results", must(s.Admin.CancelRejudge(ctx, dropped.ID))(t).Results, "cancelled")
	refused(t, errOf(s.Admin.ApplyRejudge(ctx, dropped.ID)), 409, "wrong_state")
	equal(t, "what can be seen", visible(), before)

	equal(t, "applying at once", outcomes(atOnce(4, func(int) error { return errOf(s.Admin.ApplyRejudge(ctx, kept.ID)) })), map[string]int{"ok": 1, "wrong_state": 3})
	refused(t, errOf(s.Admin.CancelRejudge(ctx, kept.ID)), 409, "wrong_state")
	equal(t, "judgements", history(t, mina, sent.ID), row("accepted*", "wrong_answer"))
	equal(t, "the grade", must(s.Admin.Grades(ctx, wire.GradeOptions{Problems: []string{"sum"}}))(t).Rows[0].Grades[0].Verdict, wire.Accepted)
	equal(t, "the event", r.await(t, 1)[0].verified(t, hook.Secret).Type, "submission.rejudged")
}

func TestARejudgeTakesAFilteredSet(t *testing.T) {
	s, ctx := start(t, stack.Languages("c"))
	addSum(t, s)
	mina := s.User("mina")
	jun := s.User("jun")
	first := graded(t, mina, toSum(wrongAnswers))
	program := graded(t, mina, sumProgram(printSum))
	last := graded(t, jun, toSum(rightAnswers))
	graded(t, jun, mistakenAnswers(t))
	expectSecond(t, s, "0")
	for _, c := range []struct {
		which wire.NewRejudge
		want  []string
	}{
		{wire.NewRejudge{User: "mina"}, []string{first.ID, program.ID}},
		{wire.NewRejudge{Verdict: "accepted"}, []string{program.ID, last.ID}},
		{wire.NewRejudge{Language: "c"}, []string{program.ID}},
		{wire.NewRejudge{Since: &program.CreatedAt, Until: &program.CreatedAt}, []string{program.ID}},
		{wire.NewRejudge{Submissions: []string{last.ID}}, []string{last.ID}},
		{wire.NewRejudge{Verdict: "time_limit"}, []string{}},
	} {
		c.which.Preview = true
		changes := all(t, s.Admin.RejudgeChanges(ctx, rejudged(t, s, c.which).ID, client.PageSize(1)))
		equal(t, asJSON(t, c.which), each(changes, func(change wire.Change) string { return change.Submission }), c.want)
	}
	whole := must(s.Admin.CreateRejudge(ctx, wire.NewRejudge{Problem: "sum"}, held))(t)
	equal(t, "the whole", row(whole.State, whole.Results, whole.Total, whole.Changed), row(wire.Done, "applied", 3, 3))
	equal(t, "the program", history(t, mina, program.ID), row("wrong_answer*", "accepted"))
	equal(t, "rejudges", row(len(all(t, s.Admin.Rejudges(ctx, "sum"))), len(all(t, s.Admin.Rejudges(ctx, "warm-air")))), row(7, 0))
}

func TestARejudgeCountsOnlyUnchangedOpenTests(t *testing.T) {
	s, _ := start(t)
	addSum(t, s)
	sent := graded(t, s.Admin, toSum(wrongAnswers))
	result := func() []any {
		rejudged(t, s, wire.NewRejudge{})
		got := awaited(t, s.Admin, sent.ID)
		return row(got.Verdict, got.Passed, got.Total, got.Revision)
	}
	upload(t, s, "sum", test("second", "", "2 2", "4"), test("new", "open", "3 3", "6"))
	equal(t, "with one test changed and one added", result(), row(wire.Accepted, 1, 1, 3))
	upload(t, s, "sum", test("first", "", "1 1", "2"))
	equal(t, "with none left", result(), row(wire.Accepted, 1, 1, 3))
}

func TestOverlappingRejudgesLeaveTheNewestRevisionCounting(t *testing.T) {
	s, ctx := start(t)
	addSum(t, s)
	mina := s.User("mina")
	submit := func(int) error { return errOf(mina.Submit(ctx, toSum(wrongAnswers), held)) }
	succeeds(t, errors.Join(atOnce(20, submit)...))
	expectSecond(t, s, "1")
	stale := rejudged(t, s, wire.NewRejudge{Preview: true})

	s.Worker.Stop()
	must(mina.Submit(ctx, toSum(wrongAnswers)))(t)
	newest := 0
	for _, answer := range []string{"2", "3", "0"} {
		newest = expectSecond(t, s, answer)
		must(s.Admin.CreateRejudge(ctx, wire.NewRejudge{Problem: "sum"}))(t)
	}
	s.Worker.Restart()
	s.StartWorker()
	succeeds(t, errors.Join(atOnce(5, submit)...))
	awaitIdle(t, s)
	must(s.Admin.ApplyRejudge(ctx, stale.ID))(t)

	submissions := all(t, mina.Submissions(ctx, wire.SubmissionFilter{}))
	equal(t, "submissions", len(submissions), 26)
	for _, got := range submissions {
		counting := strings.Count(strings.Join(history(t, mina, got.ID), ""), "*")
		equal(t, "submission "+got.ID, row(got.Verdict, got.Revision, counting), row(wire.Accepted, newest, 1))
	}
}

func TestARejudgeThatIsCancelledEarlyChangesNothing(t *testing.T) {
	s, ctx := start(t)
	addSum(t, s)
	sent := graded(t, s.Admin, toSum(wrongAnswers))
	s.Worker.Stop()
	expectSecond(t, s, "0")
	for _, preview := range []bool{true, false} {
		waiting := must(s.Admin.CreateRejudge(ctx, wire.NewRejudge{Problem: "sum", Preview: preview}))(t)
		equal(t, "progress", row(waiting.State, waiting.Done, waiting.Total), row(wire.Running, 0, 1))
		refused(t, errOf(s.Admin.ApplyRejudge(ctx, waiting.ID)), 409, "wrong_state")
		equal(t, "state", must(s.Admin.CancelRejudge(ctx, waiting.ID))(t).State, wire.Done)
	}
	s.StartWorker()
	awaitIdle(t, s)
	equal(t, "judgements", history(t, s.Admin, sent.ID), row("wrong_answer*"))
}

func TestAFaultOfTheJudgeCostsTheSolverNothing(t *testing.T) {
	s, ctx := start(t, stack.Languages("c"))
	addSum(t, s)
	patch(t, s, "sum", wire.ProblemPatch{AttemptLimit: new(2)})
	mina := s.User("mina")
	earlier := graded(t, mina, toSum(answers{"first": firstSum}))
	must(s.Admin.SetChecker(ctx, "sum", []client.File{file("check.c", "int main(void) { return 1; }")}, wire.CheckerOptions{Protocol: "kattis"}))(t)

	equal(t, "errors of the rejudge", rejudged(t, s, wire.NewRejudge{}).Errors, 1)
	equal(t, "judgements", history(t, mina, earlier.ID), row("judge_error", "partial*"))
	unlucky := graded(t, mina, toSum(rightAnswers))
	equal(t, "the result", row(unlucky.Verdict, unlucky.Passed, unlucky.Fault, awaited(t, s.Admin, unlucky.ID).Fault != ""), row(wire.JudgeError, nil, "", true))
	equal(t, "attempts used", must(mina.Problem(ctx, "sum"))(t).AttemptsUsed, 1)
	for pick, want := range map[string][]any{"best": {wire.Partial, 1}, "last": {wire.JudgeError, nil}} {
		options := wire.GradeOptions{Problems: []string{"sum"}, Pick: pick}
		grade := must(s.Admin.Grades(ctx, options))(t).Rows[0].Grades[0]
		equal(t, "the "+pick+" grade", row(grade.Verdict, grade.Passed), want)
		trial.Contains(t, must(text(s.Admin.GradesCSV(ctx, options)))(t), string(grade.Verdict))
	}

	must(s.Admin.RemoveChecker(ctx, "sum"))(t)
	rejudged(t, s, wire.NewRejudge{Verdict: "judge_error"})
	equal(t, "judgements once it is mended", history(t, mina, unlucky.ID), row("accepted*", "judge_error"))
}
