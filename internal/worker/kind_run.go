package worker

import (
	"bytes"
	"context"
	"errors"
	"strings"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/compare"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/store"
)

func init() {
	register(kind{
		name:      job.Run,
		subject:   "run",
		runInSlot: (*worker).run,
		retry:     usualRetry,
		giveUp:    (*worker).giveUpRun,
	})
}

const (
	maxRunSamples = 20
	// runOutputBytes leaves room for a solver's debug prints.
	runOutputBytes = 64 << 10
)

func (w *worker) run(t *task, slot *runner.Slot) error {
	run, err := w.store.Run(t.ctx, t.Subject)
	if errors.Is(err, store.ErrNotFound) {
		return w.finish(t)
	}
	if err != nil {
		return err
	}
	trial, err := w.runCases(t.ctx, slot, run)
	if err != nil {
		return err
	}
	defer w.queue.Hint(queue.Run.Of(run.ID))
	return persist(t.ctx, func(ctx context.Context) error { return w.store.RecordRun(ctx, t.Lease, run.ID, trial) })
}

func (w *worker) giveUpRun(ctx context.Context, t *task, cause string) error {
	defer w.queue.Hint(queue.Run.Of(t.Subject))
	return w.store.GiveUp(ctx, t.Lease, cause, func(tx *store.Store) error {
		return tx.RecordRun(ctx, t.Lease, t.Subject, submission.Trial{Verdict: submission.JudgeError})
	})
}

func (w *worker) runCases(ctx context.Context, slot *runner.Slot, run store.Run) (trial submission.Trial, err error) {
	revision, err := w.store.Revision(ctx, run.ProblemID, run.Revision)
	if err != nil {
		return trial, err
	}
	ctx, cancel := context.WithTimeout(ctx, deadline(revision, run.Language))
	defer cancel()
	program, err := w.program(ctx, run.Language, run.Source)
	if err != nil {
		return trial, err
	}
	compiled, err := slot.Compile(ctx, program)
	trial.CompileOutput = compiled.Output
	if err != nil || compiled.Executable == nil {
		trial.Verdict = submission.CompileError
		return trial, err
	}
	defer compiled.Executable.Close()
	if w.answersByPrograms(run, revision) {
		err = w.runBesidePrograms(ctx, slot, compiled.Executable, run, revision, &trial)
	} else {
		trial.Cases, err = w.runEach(ctx, slot, compiled.Executable, run, revision)
	}
	if err != nil {
		return trial, err
	}
	return trial, w.suggestFaster(ctx, run.Problem, run.Language, revision.Limits, trial.Cases)
}

func (w *worker) runEach(ctx context.Context, slot *runner.Slot, program *runner.Executable, run store.Run, revision *problem.Revision) (cases []submission.TestResult, err error) {
	if run.Input != nil {
		result, err := w.runOnInput(ctx, slot, program, run, revision.Limits)
		return []submission.TestResult{result}, err
	}
	samples := problem.TestsThatAre(revision.Tests, problem.Sample)
	for _, test := range samples[:min(len(samples), maxRunSamples)] {
		result, err := judge.RunTest(ctx, slot, w.blobs, revision, program, test)
		cases = append(cases, result)
		if err != nil || result.Verdict == submission.TimeLimit {
			return cases, err
		}
	}
	return cases, nil
}

// runOnInput gives a valid input in canonical form, as a test would be. Whether its verdict may be shown is app's to say.
func (w *worker) runOnInput(ctx context.Context, slot *runner.Slot, program *runner.Executable, run store.Run, limits problem.Limits) (submission.TestResult, error) {
	content, err := blob.ReadAll(ctx, w.store, *run.Input)
	if err != nil {
		return submission.TestResult{}, err
	}
	input, err := explain.ReadOwnInput(ctx, run.Engine, content)
	if err != nil {
		return submission.TestResult{}, err
	}
	answer, err := input.Answer(ctx)
	if err != nil {
		return submission.TestResult{}, err
	}
	var output headBuffer
	ran, err := slot.Run(ctx, program, runner.RunRequest{Input: bytes.NewReader(input.Text), Limits: limits, Stdout: &output})
	if err != nil {
		return submission.TestResult{}, err
	}
	if ran.Verdict == submission.Accepted {
		// Neither reader can fail.
		if right, _ := (compare.Options{}).Match(strings.NewReader(answer), bytes.NewReader(output)); !right {
			ran.Verdict = submission.WrongAnswer
		}
	}
	return ownCase(ran, output), nil
}

func ownCase(ran runner.RunResult, output []byte) submission.TestResult {
	return submission.TestResult{
		Name: "input", Visibility: problem.Sample, Verdict: ran.Verdict, Usage: &ran.Usage,
		Detail: ran.Detail, Exit: ran.Exit, Output: text.Excerpt(output, runOutputBytes), Stderr: ran.Stderr, Hint: ran.Hint,
	}
}

// headBuffer keeps the start of what is written to it.
type headBuffer []byte

func (h *headBuffer) Write(content []byte) (int, error) {
	*h = append(*h, content[:min(len(content), 2*runOutputBytes-len(*h))]...)
	return len(content), nil
}
