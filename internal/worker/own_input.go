package worker

import (
	"bytes"
	"context"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/judge/vet"
	"github.com/airjudge/airjudge/internal/store"
)

// maxJudgedOutputMiB bounds the output of a run on one's own input, which is judged in memory.
const maxJudgedOutputMiB = 64

// answersByPrograms reports whether a revision's own programs can answer a run's input here. A run is live work,
// so it goes without an answer sooner than wait for a worker that has their languages.
func (w *worker) answersByPrograms(run store.Run, revision *problem.Revision) bool {
	return run.Input != nil && run.Engine == "" && revision.Explainable() && hasAll(w.host.Status().IDs(runner.Ready), vet.Needs(revision))
}

// runBesidePrograms is runOnInput for a problem with no engine. The API cannot work the answer out again, so the trial keeps it.
func (w *worker) runBesidePrograms(ctx context.Context, slot *runner.Slot, program *runner.Executable, run store.Run, revision *problem.Revision, trial *submission.Trial) error {
	content, err := blob.ReadAll(ctx, w.store, *run.Input)
	if err != nil {
		return err
	}
	oracle, err := w.openOracle(ctx, slot, run.ProblemID, revision, explain.ProgramOptions{})
	if err != nil {
		return err
	}
	defer oracle.close(ctx)
	input, err := oracle.ReadOwnInput(ctx, content)
	if err != nil {
		return err
	}
	answer, err := input.Answer(ctx)
	if err != nil {
		return err
	}
	var output bytes.Buffer
	limits := revision.Limits
	limits.OutputMiB = min(limits.OutputMiB, maxJudgedOutputMiB)
	ran, err := slot.Run(ctx, program, runner.RunRequest{Input: bytes.NewReader(input.Text), Limits: limits, Stdout: &output})
	if err != nil {
		return err
	}
	trial.Own = &submission.OwnInput{}
	if invalid := input.Invalid; invalid != nil {
		trial.Own.Invalid = &problem.Finding{Line: invalid.Line, Code: invalid.Code, Message: invalid.Error()}
	}
	if answer != "" && ran.Verdict == submission.Accepted {
		if ran.Verdict, err = oracle.Judge(ctx, input, output.String()); err != nil {
			return err
		}
	}
	if ran.Verdict == "" {
		ran.Verdict = submission.Accepted // It ran to its end, and with no answer shows no verdict.
	} else if answer != "" {
		trial.Own.Answer = new(text.Excerpt([]byte(answer), runOutputBytes))
	}
	trial.Cases = []submission.TestResult{ownCase(ran, output.Bytes())}
	return nil
}
