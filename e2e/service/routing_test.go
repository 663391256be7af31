//go:build unix

package service_test

import (
	"testing"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/e2e/trial"
	"github.com/airjudge/airjudge/internal/base/config"
	"github.com/airjudge/airjudge/internal/testenv"
)

// sameNumber is a checker in C++, which starts sooner than a script for each of an explanation's many runs.
const sameNumber = `#include <cstdio>
int main(int, char **paths) {
	int got, want;
	return std::scanf("%d", &got) == 1 && std::fscanf(std::fopen(paths[2], "r"), "%d", &want) == 1 && got == want ? 42 : 43;
}`

// awaitJob waits for a job that is free, has used no try and needs a language.
func awaitJob(t *testing.T, s *stack.Stack, kind, language string) {
	t.Helper()
	db := database(t, s)
	testenv.Eventually(t, kind+" to wait for "+language, func() (found bool) {
		succeeds(t, db.QueryRow(t.Context(), `
			select exists (select from jobs where kind = $1 and $2 = any(needs) and tries = 0 and lease is null)`, kind, language).Scan(&found))
		return found
	})
}

func TestProgramsWaitThroughALongAbsenceOfWorkers(t *testing.T) {
	s, ctx := start(t, stack.Languages("c"))
	addSum(t, s)
	mina := s.User("mina")
	before := all(t, mina.Languages(ctx))
	s.Worker.Stop()
	must(database(t, s).Exec(ctx, `delete from workers`))(t)
	s.API.Restart()
	mina = mina.With(client.Retries(3))

	equal(t, "languages", all(t, mina.Languages(ctx)), before)
	sent := must(mina.Submit(ctx, sumProgram(printSum)))(t)
	run := must(mina.CreateRun(ctx, runOf(sumProgram(printSum), nil)))(t)
	s.Worker.Restart()
	equal(t, "the program", awaited(t, mina, sent.ID).Verdict, wire.Accepted)
	equal(t, "the run", must(mina.Run(ctx, run.ID, held))(t).Verdict, wire.Accepted)
}

func TestEveryJobWaitsForItsCheckersLanguage(t *testing.T) {
	s, ctx := start(t, stack.Languages("c", "cpp"))
	must(s.Admin.SetChecker(ctx, "warm-air", []client.File{file("check.cpp", sameNumber)}, wire.CheckerOptions{Protocol: "kattis"}))(t)
	s.Worker.Stop()
	wrong := warmAir(t, "wrong/10-left-right-swapped.c")
	sent := must(s.Admin.Submit(ctx, wrong))(t)
	must(s.Admin.CreateRun(ctx, runOf(wrong, nil)))(t)
	early := must(s.Admin.CreateRejudge(ctx, wire.NewRejudge{Problem: "warm-air", Preview: true}))(t)
	for _, kind := range []string{"grade", "run", "rejudge"} {
		awaitJob(t, s, kind, "cpp")
	}
	s.Worker.Restart()
	awaited(t, s.Admin, sent.ID, client.UntilExplained())
	must(s.Admin.AwaitRejudge(ctx, early.ID))(t)
	// That one ran beside the grading, and its result would not count if it came first.
	rejudge := must(s.Admin.CreateRejudge(ctx, wire.NewRejudge{Problem: "warm-air", Preview: true}))(t)
	must(s.Admin.AwaitRejudge(ctx, rejudge.ID))(t)
	s.Worker.Stop()

	s.StartWorker(stack.Languages("c"))
	must(s.Admin.ApplyRejudge(ctx, rejudge.ID))(t)
	imported := must(s.Admin.CreateImport(ctx, []client.File{zipOf(t, "echo.zip", map[string]string{
		"problem.yaml":               "problem_format_version: 2025-09\nname: Echo\nlimits: {time_limit: 1}\n",
		"statement/problem.en.md":    "Print it.",
		"data/secret/1.in":           "4\n",
		"data/secret/1.ans":          "4\n",
		"output_validator/check.cpp": sameNumber,
	})}, wire.ImportOptions{}))(t)
	awaitJob(t, s, "explain", "cpp")
	awaitJob(t, s, "import", "cpp")

	s.Worker.Restart()
	awaitIdle(t, s)
	equal(t, "the import", must(s.Admin.Import(ctx, imported.ID))(t).State, wire.Done)
	equal(t, "failed jobs", len(all(t, s.Admin.FailedJobs(ctx))), 0)
}

// In a lane that gives no slot, a job that runs a program panics.
func TestAPanicFailsOnlyItsOwnJob(t *testing.T) {
	s, ctx := start(t, stack.Languages("c"))
	addSum(t, s)
	s.Worker.Stop()
	inBatch := must(s.Admin.Submit(ctx, sumProgram(printSum)))(t)
	alone := must(s.Admin.CreateRun(ctx, runOf(sumProgram(printSum), nil)))(t)
	beside := must(s.Admin.Submit(ctx, toSum(rightAnswers)))(t)
	must(database(t, s).Exec(ctx, `update jobs set lane = 'answers', needs = '{}', tries = case when kind = 'run' then 4 else 0 end`))(t)
	s.Worker.Restart()

	equal(t, "its neighbour", awaited(t, s.Admin, beside.ID).Verdict, wire.Accepted)
	equal(t, "the run", must(s.Admin.Run(ctx, alone.ID, held))(t).Verdict, wire.JudgeError)
	failed := awaited(t, s.Admin, inBatch.ID)
	equal(t, "the submission", failed.Verdict, wire.JudgeError)
	trial.Contains(t, failed.Fault, "panic")
	equal(t, "the next program", graded(t, s.Admin, sumProgram(printSum)).Verdict, wire.Accepted)
}

func TestAWithdrawnLanguageEndsItsJobsUntilAWorkerRestoresIt(t *testing.T) {
	s, ctx := start(t, stack.Languages("c"))
	addSum(t, s)
	refused(t, s.Admin.WithdrawLanguage(ctx, "c"), 409, "language_in_use")
	refused(t, s.Admin.WithdrawLanguage(ctx, "java"), 404, "not_found")
	withC := s.Worker
	withC.Stop()
	sent := must(s.Admin.Submit(ctx, sumProgram(printSum)))(t)
	s.StartWorker(stack.Languages("python"))

	succeeds(t, s.Admin.WithdrawLanguage(ctx, "c"))
	refused(t, errOf(s.Admin.Submit(ctx, sumProgram(printSum))), 422, "language_unavailable", "withdrawn")
	ended := awaited(t, s.Admin, sent.ID)
	equal(t, "the waiting program", ended.Verdict, wire.JudgeError)
	trial.Contains(t, ended.Fault, "withdrawn")

	withC.Restart()
	testenv.Eventually(t, "C to be restored", func() bool { return len(all(t, s.Admin.Languages(ctx))) == 2 })
	succeeds(t, s.Admin.RetryJob(ctx, all(t, s.Admin.FailedJobs(ctx))[0].ID))
	awaitIdle(t, s)
	equal(t, "the retried program", awaited(t, s.Admin, sent.ID).Verdict, wire.Accepted)
}

func TestWaitingRunsDoNotCrowdOutASubmission(t *testing.T) {
	s, ctx := start(t, stack.Languages("c"), stack.API(func(c *config.API) { c.MaxWaiting = 2 }))
	addSum(t, s)
	s.Worker.Stop()
	mina := s.User("mina")
	run := runOf(sumProgram(printSum), nil)
	for range 2 {
		must(mina.CreateRun(ctx, run))(t)
	}
	refused(t, errOf(mina.CreateRun(ctx, run)), 429, "too_many_waiting", "runs")
	must(mina.Submit(ctx, sumProgram(printSum)))(t)
}
