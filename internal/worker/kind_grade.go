package worker

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/recovery"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/language"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/store"
)

func init() {
	for _, name := range []job.Kind{job.Grade, job.Rejudge} {
		register(kind{
			name:      name,
			subject:   "submission",
			runBatch:  (*worker).gradeWithoutSlot,
			runInSlot: (*worker).gradeInSlot,
			retry:     usualRetry,
			giveUp:    (*worker).giveUpGrading,
			yields:    true,
		})
	}
}

// deadline is far beyond what the sandbox's own limits allow. It only ends a job that hangs.
func deadline(revision *problem.Revision, languageID string) time.Duration {
	l, _ := language.ByID(languageID)
	perTest := 10*time.Duration(l.TimeLimitMS(revision.Limits))*time.Millisecond + 10*time.Second
	perTest += time.Duration(len(revision.Judges())) * 2 * time.Minute
	// A century, since the largest problem's product would overflow.
	const mostSeconds = 100 * 365 * 24 * 3600
	return 10*time.Minute + time.Duration(min(len(revision.Tests)*revision.Passes()*int(perTest.Seconds()), mostSeconds))*time.Second
}

// grader judges one submission by a revision.
type grader func(context.Context, *task, *problem.Revision) (submission.Result, error)

func (w *worker) gradeWithoutSlot(tasks []*task) []error {
	return w.gradeAll(tasks, func(ctx context.Context, t *task, revision *problem.Revision) (submission.Result, error) {
		if t.Grading.Language != "" {
			panic(errNeedsSlot)
		}
		return w.gradeAnswers(ctx, t, revision, judge.AnswerOptions{})
	})
}

func (w *worker) gradeInSlot(t *task, slot *runner.Slot) error {
	failures := w.gradeAll([]*task{t}, func(ctx context.Context, t *task, revision *problem.Revision) (submission.Result, error) {
		if t.Grading.Language != "" {
			return w.gradeProgram(ctx, t, slot, revision)
		}
		return w.gradeAnswers(ctx, t, revision, judge.AnswerOptions{Slot: slot})
	})
	return failures[0]
}

// gradeAll grades submissions and records their verdicts in one commit. It returns an error or nil for each.
func (w *worker) gradeAll(tasks []*task, grade grader) []error {
	failures := make([]error, len(tasks))
	var results []store.Graded
	// graded has the index in tasks of each result.
	var graded []int
	for i, t := range tasks {
		if t.Grading == nil {
			failures[i] = w.finish(t)
			continue
		}
		result, err := w.gradeOne(t, grade)
		if err != nil {
			failures[i] = w.orKeepVerdict(t, err)
			continue
		}
		results = append(results, result)
		graded = append(graded, i)
	}
	if len(results) == 0 {
		return failures
	}
	var recorded store.Recorded
	err := persist(w.working, func(ctx context.Context) (err error) {
		recorded, err = w.store.Record(ctx, results)
		return err
	})
	for n, i := range graded {
		switch {
		case err != nil:
			failures[i] = err
		case !slices.Contains(recorded.Finished, tasks[i].JobID):
			failures[i] = store.ErrLeaseLost
		default:
			w.publishVerdict(tasks[i], results[n].Result.Verdict)
		}
	}
	w.queue.Announce(recorded.FollowUps...)
	return failures
}

// orKeepVerdict ends a rejudge that has no test left to count, and passes any other failure on.
func (w *worker) orKeepVerdict(t *task, failure error) error {
	if t.Kind != job.Rejudge || !errors.Is(failure, judge.ErrNothingToGrade) {
		return failure
	}
	defer w.queue.Hint(queue.Rejudge.Of(t.RejudgeID))
	return w.finish(t)
}

// gradeOne keeps a panic from the rest of the batch.
func (w *worker) gradeOne(t *task, grade grader) (graded store.Graded, err error) {
	err = recovery.Do(t.ctx, func() error {
		revision, err := w.store.Revision(t.ctx, t.Grading.ProblemID, t.Grading.Revision)
		if err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(t.ctx, deadline(revision, t.Grading.Language))
		defer cancel()
		result, err := grade(ctx, t, revision)
		if err != nil {
			return err
		}
		graded = t.graded(result, revision)
		return nil
	})
	return graded, err
}

func (w *worker) gradeAnswers(ctx context.Context, t *task, revision *problem.Revision, options judge.AnswerOptions) (submission.Result, error) {
	submitted, err := w.store.Revision(ctx, t.Grading.ProblemID, t.Grading.SubmittedRevision)
	if err != nil {
		return submission.Result{}, err
	}
	submission.TieToInputs(t.Grading.Answers, submitted.Tests)
	if t.Kind == job.Rejudge {
		options.Rejudge = true
		options.OpenAtSubmission = problem.TestsThatAre(submitted.Tests, problem.Open)
	}
	return judge.Answers(ctx, w.blobs, revision, t.Grading.Answers, options)
}

func (w *worker) gradeProgram(ctx context.Context, t *task, slot *runner.Slot, revision *problem.Revision) (submission.Result, error) {
	program, err := w.program(ctx, t.Grading.Language, t.Grading.Source)
	if err != nil {
		return submission.Result{}, err
	}
	var onTest func(int, submission.TestResult)
	if t.Kind != job.Rejudge {
		w.queue.Hint(queue.Progress.Of(t.Subject))
		onTest = func(i int, test submission.TestResult) {
			w.queue.Report(t.Subject, t.Token, queue.Step{Index: i + 1, Total: len(revision.Tests), Test: test})
		}
	}
	s, err := w.store.Submission(ctx, t.Subject)
	if err != nil {
		return submission.Result{}, err
	}
	// Its teacher may choose the share of tests at any time, and the grades must then be right without a rejudge.
	if s.Assignment != nil && s.Assignment.Scoring != course.ICPC {
		counted := *revision
		counted.EveryTestCounts = true
		revision = &counted
	}
	result, err := judge.Grade(ctx, slot, w.blobs, revision, program, onTest)
	if err != nil {
		return result, err
	}
	return result, w.suggestFaster(ctx, s.Problem, program.Language, revision.Limits, result.Tests)
}

func (w *worker) program(ctx context.Context, languageID string, source blob.Ref) (submission.Program, error) {
	content, err := blob.ReadAll(ctx, w.store, source)
	return submission.Program{Language: languageID, Source: content}, err
}

func (t *task) graded(result submission.Result, revision *problem.Revision) store.Graded {
	graded := store.Graded{Lease: t.Lease, Revision: t.Grading.Revision, Result: result, Rank: result.Rank(revision)}
	graded.ExplainLane = t.explainLane(result, revision)
	graded.Challengeable = explain.Challenges(result) && t.Grading.Language != "" && (t.Grading.Engine != "" || revision.Explainable())
	return graded
}

// explainLane is empty where there is nothing to look at.
func (t *task) explainLane(result submission.Result, revision *problem.Revision) job.Lane {
	switch {
	case !explain.Explains(result.Verdict):
		return ""
	case t.Grading.Language == "":
		return job.Light
	case t.Grading.Engine != "" || revision.Explainable() || explain.FailsSample(revision, result.Tests):
		return job.Background
	}
	return ""
}

func (w *worker) giveUpGrading(ctx context.Context, t *task, cause string) error {
	if t.Grading == nil {
		return w.giveUpWithNoResult(ctx, t, cause)
	}
	graded := t.graded(submission.Result{Verdict: submission.JudgeError, Fault: cause}, nil)
	var recorded store.Recorded
	err := w.store.GiveUp(ctx, t.Lease, cause, func(tx *store.Store) (err error) {
		recorded, err = tx.Record(ctx, []store.Graded{graded})
		return err
	})
	if err != nil {
		return err
	}
	w.queue.Announce(recorded.FollowUps...)
	w.publishVerdict(t, submission.JudgeError)
	return nil
}

// publishVerdict lets waiters, the log and the metrics know of a stored verdict.
func (w *worker) publishVerdict(t *task, verdict submission.Verdict) {
	w.queue.Hint(queue.Submission.Of(t.Subject))
	slog.InfoContext(t.ctx, "graded", "kind", t.Kind, "verdict", verdict)
	if t.Kind == job.Rejudge {
		w.queue.Hint(queue.Rejudge.Of(t.RejudgeID))
	} else {
		w.counter.Verdict(string(t.Lane), string(verdict), max(time.Since(t.Grading.SubmittedAt), 0))
	}
}
