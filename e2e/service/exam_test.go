//go:build unix

package service_test

import (
	"iter"
	"testing"
	"time"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/e2e/trial"
)

// outOfReach checks that each path is refused, and that no list names the secret.
func outOfReach(t *testing.T, c *client.Client, secret string, paths ...string) {
	t.Helper()
	for _, path := range paths {
		if got := send(t, c, "GET", path, nil); got.status != 403 && got.status != 404 {
			t.Errorf("%s: got %d: %.200s", path, got.status, got.body)
		}
	}
	for _, path := range []string{
		"/v1/problems", "/v1/submissions", "/v1/me/agenda", "/v1/courses/cs101/assignments", "/v1/courses/cs101/messages",
		"/v1/courses/cs101/grades", "/v1/courses/cs101/grades.csv?form=long",
	} {
		lacks(t, path, read(t, c, path), secret)
	}
}

func problemPaths(slug string) []string {
	return each([]string{"", "/tests", "/tests.zip", "/tests/example/input", "/tests/example/answer"}, func(rest string) string { return "/v1/problems/" + slug + rest })
}

func workPaths(submission, run string) []string {
	paths := each([]string{"", "/events", "/source", "/answers", "/judgements"}, func(rest string) string { return "/v1/submissions/" + submission + rest })
	return append(paths, "/v1/runs/"+run)
}

func TestAnExamIsOutOfSightUnlessItIsBeingSat(t *testing.T) {
	c := startTerm(t, stack.PrivateWebhooks())
	ctx := t.Context()
	addSum(t, c.Stack)
	mina := member(t, c.Stack, "cs101", "mina", "student")
	earlier := workPaths(graded(t, mina, toSum(rightAnswers)).ID, ran(t, mina, runOf(sumProgram(printSum), nil)).ID)
	must(mina.Ask(ctx, "cs101", wire.NewMessage{Text: "My notes on sum"}))(t)
	receiver := newReceiver(t, nil)
	hook := must(c.Admin.CreateWebhook(ctx, receiver.URL))(t).ID

	c.problem("secret")
	exam := homework("secret-exam", "secret")
	exam.Kind = new("exam")
	exam.OpensAt = fromNow(time.Hour)
	exam.DurationMinutes = new(60.0)
	c.set(exam)
	must(c.teacher.SetMember(ctx, "cs101", "mina", wire.Membership{TimeFactor: new(1.5)}))(t)
	must(c.teacher.Announce(ctx, "cs101", wire.NewMessage{Text: "In secret, n is even.", Assignment: "secret-exam"}))(t)
	ofExam := append(problemPaths("secret"), "/v1/courses/cs101/assignments/secret-exam", "/v1/courses/cs101/assignments/secret-exam/grades")
	outOfReach(t, mina, "secret", ofExam...)
	refused(t, errOf(mina.Submit(ctx, programTo("secret", printSum))), 404, "not_found")

	c.change("secret-exam", wire.AssignmentSettings{OpensAt: fromNow(-time.Hour)})
	outOfReach(t, mina, "Title of secret", problemPaths("secret")...)
	early := programTo("secret", printSum)
	early.Assignment = "cs101/secret-exam"
	refused(t, errOf(mina.Submit(ctx, early)), 409, "not_started")
	started := must(mina.StartAssignment(ctx, "cs101", "secret-exam"))(t)
	equal(t, "the timer", started.DueAt.Sub(*started.StartedAt), 90*time.Minute)
	equal(t, "a second start", must(mina.StartAssignment(ctx, "cs101", "secret-exam"))(t).StartedAt, started.StartedAt)

	outOfReach(t, mina, "sum", append(append(problemPaths("sum"), earlier...), "/v1/problems/warm-air")...)
	refused(t, errOf(mina.Submit(ctx, mistakenAnswers(t))), 403, "sitting_exam")
	refused(t, errOf(mina.CreateRun(ctx, runOf(sumProgram(printSum), nil))), 403, "sitting_exam")
	refused(t, errOf(mina.Submit(ctx, to("secret", rightAnswers))), 422, "answers_not_accepted")
	once := client.IdempotencyKey("in-time")
	sat := awaited(t, mina, must(mina.Submit(ctx, programTo("secret", printSum), once))(t).ID)
	equal(t, "the feedback", row(sat.Verdict, sat.Passed, sat.Tests), row(wire.Accepted, nil, nil))
	ofExam = append(ofExam, workPaths(sat.ID, ran(t, mina, runOf(programTo("secret", printSum), nil)).ID)...)
	trial.Contains(t, read(t, mina, "/v1/courses/cs101/messages"), "n is even")
	seen := all(t, c.assistant.Participants(ctx, "cs101", "secret-exam"))[0]
	equal(t, "what staff see", row(seen.Phase, seen.StartedAt, seen.Addresses), row("open", started.StartedAt, row("127.0.0.1")))

	// Her timer runs out, and the assistant gives her ten minutes more.
	db := database(t, c.Stack)
	must(db.Exec(ctx, `update participations set started_at = now() - interval '90 minutes'`))(t)
	outOfReach(t, mina, "secret", ofExam...)
	refused(t, errOf(mina.Submit(ctx, programTo("secret", printSum))), 403, "assignment_closed")
	repeat := must(mina.Submit(ctx, programTo("secret", printSum), once, client.Wait(client.MaxWait)))(t)
	equal(t, "a repeat after the end", row(repeat.ID, repeat.CreatedAt, repeat.State, repeat.Result), row(sat.ID, sat.CreatedAt, wire.Queued, wire.Result{Revision: sat.Revision}))
	read(t, mina, earlier[0])
	must(c.assistant.Reopen(ctx, "cs101", "secret-exam", "mina", wire.Reopening{Minutes: 10}))(t)
	graded(t, mina, programTo("secret", "puts(\"0\");"))
	must(db.Exec(ctx, `update participations set reopened_until = now()`))(t)
	outOfReach(t, mina, "secret", ofExam...)
	equal(t, "deliveries before the release", len(all(t, c.Admin.Deliveries(ctx, hook))), 0)

	must(c.teacher.UpdateAssignment(ctx, "cs101", "secret-exam", wire.AssignmentPatch{Released: new(true)}))(t)
	for _, path := range ofExam {
		read(t, mina, path)
	}
	equal(t, "the released exam", row(c.totals(mina, "secret-exam")["mina"], must(mina.Submission(ctx, sat.ID))(t).Passed != nil), row(100, true))
	receiver.await(t, 2)
}

func TestAnAssignmentsOwnRules(t *testing.T) {
	c := startTerm(t)
	ctx := t.Context()
	addSum(t, c.Stack)
	mina := member(t, c.Stack, "cs101", "mina", "student")
	before := graded(t, mina, toSum(wrongAnswers))
	equal(t, "work for no assignment", row(before.Assignment, len(all(t, c.assistant.Submissions(ctx, wire.SubmissionFilter{})))), row(nil, 0))

	strict := homework("strict", "sum")
	strict.AttemptLimit = new(2)
	strict.Feedback = new("verdict")
	strict.Languages = &[]string{"python"}
	c.set(strict)
	shown := must(mina.Problem(ctx, "sum"))(t)
	equal(t, "the policy", row(shown.Feedback, shown.Languages, shown.AttemptLimit, shown.AttemptsUsed), row("verdict", row("python"), 2, 0))
	refused(t, errOf(mina.Submit(ctx, sumProgram(printSum))), 422, "language_not_allowed")
	stored := 0
	for _, err := range atOnce(5, func(int) error { return errOf(mina.Submit(ctx, toSum(wrongAnswers))) }) {
		if err == nil {
			stored++
		} else {
			refused(t, err, 409, "attempt_limit")
		}
	}
	awaitIdle(t, c.Stack)
	own := all(t, mina.Submissions(ctx, wire.SubmissionFilter{Assignment: "cs101/strict"}))
	read := all(t, c.assistant.Submissions(ctx, wire.SubmissionFilter{User: "mina"}))
	equal(t, "the attempts", row(stored, len(own), own[0].Passed, len(read), read[0].Passed), row(2, 2, nil, 2, 1))

	c.set(homework("easy", "sum"))
	refused(t, errOf(mina.Submit(ctx, toSum(rightAnswers))), 422, "assignment_required", "cs101/strict", "cs101/easy")
	chosen := toSum(rightAnswers)
	chosen.Assignment = "cs101/easy"
	equal(t, "the chosen one", graded(t, mina, chosen).Passed, 2)

	// A teacher reaches nothing outside the course.
	patch(t, c.Stack, "sum", wire.ProblemPatch{Feedback: new("verdict")})
	more := wire.AssignmentPatch{AssignmentSettings: wire.AssignmentSettings{Feedback: new("full")}}
	refused(t, errOf(c.teacher.UpdateAssignment(ctx, "cs101", "easy", more)), 422, "too_much_feedback")
	refused(t, errOf(c.teacher.CreateProblem(ctx, wire.NewProblem{Slug: "mine", Course: "cs101", CopyOf: "sum", WithTests: true})), 403, "forbidden")
	must(c.teacher.CreateProblem(ctx, wire.NewProblem{Slug: "air", Course: "cs101", CopyOf: "warm-air"}))(t)
	must(c.Admin.CreateProblem(ctx, wire.NewProblem{Slug: "draft", Title: "Draft", Draft: true}))(t)
	refused(t, errOf(c.teacher.CreateAssignment(ctx, "cs101", homework("taken", "draft"))), 422, "unknown_problem")
	bundle := zipOf(t, "sum.zip", map[string]string{"problem.yaml": "name: Mine\n", "data/secret/a.in": "1 2\n", "data/secret/a.ans": "3\n"})
	imported := must(c.teacher.CreateImport(ctx, []client.File{bundle}, wire.ImportOptions{Course: "cs101"}))(t)
	equal(t, "an import over another's problem", must(c.teacher.AwaitImport(ctx, imported.ID))(t).Errors[0].Code, "slug_taken")
	found := all(t, mina.SearchProblems(ctx, wire.ProblemFilter{Search: "AIR"}))
	equal(t, "a search", each(found, func(p wire.ProblemSummary) string { return p.Slug }), row("warm-air", "air"))
}

func TestAServiceEnrolsItsUsersAndGetsNothingOfAFreeze(t *testing.T) {
	c := startTerm(t, stack.PrivateWebhooks())
	ctx := t.Context()
	member(t, c.Stack, "cs101", "mina", "student")
	site := c.Account("site", "service")
	online := c.Visitor.As(must(site.CreateUser(ctx, wire.NewUser{Name: "chan"}))(t).Token)
	must(site.SetMember(ctx, "cs101", "chan", wire.Membership{Section: new("Online")}))(t)
	refused(t, errOf(site.SetMember(ctx, "cs101", "chan", wire.Membership{Role: "teacher"})), 403, "forbidden")
	receiver := newReceiver(t, nil)
	hook := must(c.Admin.CreateWebhook(ctx, receiver.URL))(t).ID
	c.problem("one")
	c.problem("two")
	contest := homework("cup", "one", "two")
	contest.Kind = new("contest")
	c.set(contest)

	first := to("one", rightAnswers)
	first.User = "chan"
	graded(t, site, first)
	c.change("cup", wire.AssignmentSettings{FreezeAt: c.now()})
	equal(t, "one's own verdict", graded(t, online, to("two", rightAnswers)).Verdict, wire.Accepted)
	equal(t, "in the freeze", row(c.totals(site, "cup"), c.totals(online, "cup"), len(all(t, c.Admin.Deliveries(ctx, hook)))),
		row(map[string]int{"chan": 100}, map[string]int{"chan": 200}, 1))
	must(c.teacher.UpdateAssignment(ctx, "cs101", "cup", wire.AssignmentPatch{Thawed: new(true)}))(t)
	equal(t, "after the thaw", c.totals(site, "cup"), map[string]int{"chan": 200})
	receiver.await(t, 2)
}

func TestMessagesAndOpeningsArriveByThemselves(t *testing.T) {
	c := startTerm(t, stack.NoWorker())
	ctx := t.Context()
	mina := member(t, c.Stack, "cs101", "mina", "student")
	jun := member(t, c.Stack, "cs101", "jun", "student")
	pull, stop := iter.Pull2(jun.CourseEvents(ctx, "cs101"))
	defer stop()
	next := func() client.CourseEvent {
		event, err, _ := pull()
		return must(event, err)(t)
	}
	equal(t, "the first event", next().Name, wire.EventAssignments)

	question := must(mina.Ask(ctx, "cs101", wire.NewMessage{Text: "Is n even?"}))(t)
	equal(t, "what awaits an answer", all(t, c.assistant.Messages(ctx, "cs101", wire.MessageFilter{Unanswered: true}))[0].Author, "mina")
	must(c.assistant.AnswerQuestion(ctx, "cs101", question.ID, wire.Answer{Text: "For you, yes."}))(t)
	must(c.teacher.Announce(ctx, "cs101", wire.NewMessage{Text: "Welcome"}))(t)
	equal(t, "the next event", next().Message.Text, "Welcome")
	equal(t, "who reads a private answer", row(len(all(t, mina.Messages(ctx, "cs101", wire.MessageFilter{}))), len(all(t, jun.Messages(ctx, "cs101", wire.MessageFilter{})))), row(2, 1))
	must(c.assistant.AnswerQuestion(ctx, "cs101", question.ID, wire.Answer{Text: "Yes.", ToAll: true}))(t)
	public := next().Message
	equal(t, "an answer to all", row(public.Text, public.Answer, public.Author), row("Is n even?", "Yes.", nil))

	soon := homework("soon", "warm-air")
	soon.OpensAt = fromNow(time.Second)
	c.set(soon)
	equal(t, "an opening", next().Assignments[0].Phase, "open")
}
