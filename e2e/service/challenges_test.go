//go:build unix

package service_test

import (
	"testing"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/e2e/trial"
)

func square(expression string) string {
	return `#include <stdio.h>
int main(void) { int n; scanf("%d", &n); printf("%d\n", ` + expression + `); }`
}

var lucky = wire.NewSubmission{Problem: "square", Language: "c", Source: square("n > 20 ? 400 : n * n")}

func addSquare(t *testing.T, s *stack.Stack) {
	t.Helper()
	must(s.Admin.CreateProblem(t.Context(), wire.NewProblem{Slug: "square", Title: "Square", Accepts: "programs"}))(t)
	upload(t, s, "square", test("example", "sample", "2", "4"), test("more", "hidden", "9", "81"))
}

// solveSquare makes so few inputs valid that the pool is soon made.
func solveSquare(t *testing.T, s *stack.Stack) {
	t.Helper()
	must(s.Admin.SetProgram(t.Context(), "square", "right.c", []client.File{file("right.c", square("n * n"))}, asSolution))(t)
	must(s.Admin.SetInputFormat(t.Context(), "square", wire.NewInputFormat{Text: "n in 1..40"}))(t)
}

func TestAnAcceptedProgramThatFailsOnAFreshInputBecomesAHiddenTest(t *testing.T) {
	s, ctx := start(t, stack.Languages("c"))
	addSquare(t, s)
	mina := s.User("mina")
	equal(t, "with no solution", graded(t, mina, lucky, client.UntilChallenged()).Challenge, nil)
	solveSquare(t, s)

	id := must(mina.Submit(ctx, lucky))(t).ID
	events := all(t, mina.Events(ctx, id, client.UntilChallenged()))
	got := events[len(events)-1].Submission
	equal(t, "the last event", row(events[len(events)-1].Name, got.Verdict, got.Explanation), row(wire.EventChallenge, wire.Accepted, nil))
	trial.Contains(t, got.Challenge.Summary, "passes every test, but fails on this input")
	shown := got.Challenge.Counterexample
	equal(t, "the failure", row(shown.Input, shown.Answer, shown.Output), row("21\n", "441", "400"))

	patch(t, s, "square", wire.ProblemPatch{Feedback: new("tests")})
	equal(t, "with less feedback", awaited(t, mina, id, client.UntilChallenged()).Challenge, nil)
	failed := all(t, s.Admin.FailedChallenges(ctx, "square"))
	equal(t, "what staff see", each(failed, func(f wire.FailedChallenge) []any { return row(f.Submission, f.User, f.Counterexample) }), row(row(id, "mina", shown)))

	added := must(s.Admin.AddChallengeTest(ctx, id))(t)
	input := must(text(s.Admin.TestInput(ctx, "square", added.Test.Name)))(t)
	equal(t, "the test", row(added.Test.Name, added.Test.Visibility, input != shown.Input), row("challenge-01", "hidden", true))
	preview := must(s.Admin.AwaitRejudge(ctx, added.Rejudge.ID))(t)
	equal(t, "the preview", row(preview.Results, preview.Changed, must(mina.Submission(ctx, id))(t).Verdict), row("staged", 2, wire.Accepted))
	again := must(s.Admin.AddChallengeTest(ctx, id))(t)
	equal(t, "asking again", row(again.Test.Name, again.Rejudge.Revision), row(added.Test.Name, preview.Revision))
	equal(t, "the preview on asking again", again.Rejudge.ID, preview.ID)
	must(s.Admin.ApplyRejudge(ctx, preview.ID))(t)
	equal(t, "once it is applied", row(must(mina.Submission(ctx, id))(t).Verdict, len(all(t, s.Admin.FailedChallenges(ctx, "square")))), row(wire.WrongAnswer, 0))
	refused(t, errOf(s.Admin.AddChallengeTest(ctx, id)), 409, "wrong_state")
}

func TestAChallengesTestEarnsPointsAndIsShownToNobody(t *testing.T) {
	s, ctx := start(t, stack.Languages("c"))
	must(s.Admin.CreateProblem(ctx, wire.NewProblem{Slug: "square", Title: "Square", Accepts: "programs"}))(t)
	easy := test("small", "hidden", "3", "9")
	easy.Group = "easy"
	hard := test("large", "hidden", "9", "81")
	hard.Group = "hard"
	upload(t, s, "square", test("example", "sample", "2", "4"), easy, hard)
	patch(t, s, "square", wire.ProblemPatch{Groups: &[]wire.Group{{Name: "easy", Points: 30}, {Name: "hard", Points: 70}}})
	must(s.Admin.SetProgram(ctx, "square", "right.c", []client.File{file("right.c", square("n * n"))}, asSolution))(t)
	must(s.Admin.SetInputFormat(ctx, "square", wire.NewInputFormat{Text: "n in 1..12"}))(t)
	sent := func(expression string) wire.NewSubmission {
		return wire.NewSubmission{Problem: "square", Language: "c", Source: square(expression)}
	}
	minas := graded(t, s.User("mina"), sent("n > 10 ? 0 : n * n"), client.UntilChallenged()).ID
	// Feedback withholds this one's explanation, so it is made only after the test has been added.
	patch(t, s, "square", wire.ProblemPatch{Feedback: new("tests")})
	joons := graded(t, s.User("joon"), sent("n == 9 || n == 12 ? 0 : n * n")).ID
	awaitIdle(t, s)

	refused(t, errOf(s.Admin.AddChallengeTest(ctx, minas)), 422, "group_required")
	refused(t, errOf(s.Admin.AddChallengeTest(ctx, minas, client.InGroup("other"))), 422, "invalid_value")
	added := must(s.Admin.AddChallengeTest(ctx, minas, client.InGroup("hard")))(t)
	equal(t, "the test", must(text(s.Admin.TestInput(ctx, "square", added.Test.Name)))(t), "12\n")
	equal(t, "what is shown on the older revision", awaited(t, s.Admin, joons, client.UntilExplained()).Explanation.Counterexample, nil)
	must(s.Admin.CancelRejudge(ctx, added.Rejudge.ID))(t)
	added = must(s.Admin.AddChallengeTest(ctx, minas))(t)
	equal(t, "the preview after one was cancelled", added.Rejudge.Results, "staged")
	must(s.Admin.AwaitRejudge(ctx, added.Rejudge.ID))(t)
	must(s.Admin.ApplyRejudge(ctx, added.Rejudge.ID))(t)
	equal(t, "the score", *must(s.Admin.Submission(ctx, minas))(t).Score, 30)
}

// explanationStates reads a list, which asks for nothing. The newest is first.
func explanationStates(t *testing.T, s *stack.Stack) []wire.State {
	t.Helper()
	awaitIdle(t, s)
	return each(all(t, s.Admin.Submissions(t.Context(), wire.SubmissionFilter{})), func(s wire.SubmissionSummary) wire.State { return s.Explanation.State })
}

func TestWhatNobodyIsLikelyToReadIsExplainedOnlyWhenAskedFor(t *testing.T) {
	s, ctx := start(t, stack.NoWorker())
	mina := s.User("mina")
	var sent []string
	for range 3 {
		sent = append(sent, must(mina.Submit(ctx, mistakenAnswers(t)))(t).ID)
	}
	s.StartWorker()
	equal(t, "at first", explanationStates(t, s), row(wire.Done, wire.Queued, wire.Queued))
	must(mina.Submission(ctx, sent[0]))(t)
	equal(t, "once the first is opened", explanationStates(t, s), row(wire.Done, wire.Queued, wire.Done))

	patch(t, s, "warm-air", wire.ProblemPatch{Feedback: new("verdict")})
	var withheld []string
	for _, name := range []string{"jun", "sora", "hana"} {
		student := s.User(name)
		withheld = append(withheld, graded(t, student, mistakenAnswers(t), client.UntilExplained()).ID)
	}
	equal(t, "while feedback withholds them", explanationStates(t, s)[:3], row(wire.Queued, wire.Queued, wire.Queued))
	equal(t, "for staff who wait", awaited(t, s.Admin, withheld[2], client.UntilExplained()).Explanation.Mistake.ID, cooledTwice)

	report := func() []any {
		mistakes := must(s.Admin.MistakeReport(ctx, "warm-air"))(t)
		return row(mistakes.Unexplained, mistakes.Items[0].Users, mistakes.Items[0].Submissions)
	}
	report()
	awaitIdle(t, s)
	equal(t, "the report, once it has asked", report(), row(0, 4, 6))
}

func TestGeneratedTestsJoinTheOnlyGroupThatEarnsPoints(t *testing.T) {
	s, ctx := start(t, stack.NoWorker())
	must(s.Admin.CreateProblem(ctx, wire.NewProblem{Slug: "air", CopyOf: "warm-air"}))(t)
	first := must(s.Admin.Generate(ctx, "air", wire.Generate{Count: 2, Seed: "a"}))(t).Tests
	regroup := func(name, group string, groups ...wire.Group) {
		must(s.Admin.UpdateTest(ctx, "air", name, wire.TestPatch{Group: &group}))(t)
		patch(t, s, "air", wire.ProblemPatch{Groups: &groups})
	}
	regroup(first[0].Name, "all", wire.Group{Name: "all", Points: 100})
	one := must(s.Admin.Generate(ctx, "air", wire.Generate{Count: 2, Seed: "b"}))(t)
	equal(t, "with one group", one.Tests[0].Group, "all")

	regroup(first[1].Name, "small", wire.Group{Name: "all", Points: 70}, wire.Group{Name: "small", Points: 30})
	two := must(s.Admin.Generate(ctx, "air", wire.Generate{Count: 2, Seed: "c"}))(t)
	equal(t, "with two", two.Warnings[0].Code, "no_group")
	equal(t, "strengthened, with two", must(s.Admin.Strengthen(ctx, "air"))(t).Warnings[0].Code, "no_group")
}
