package explain

// An explanation tells of its progress as it goes, so that a first failing input can be shown at once, and so
// that work which is interrupted can be taken up again. The search draws the same inputs each time, so it
// resumes by leaving out those that it has tried.

import (
	"context"
	"errors"
	"iter"
	"time"

	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine"
)

// reportEffort is the least effort between two reports, since each costs a run and a write.
const reportEffort = time.Second / 2

// tracker is the part of an investigation that outlives it.
type tracker struct {
	progress submission.Progress
	// onProgress is nil where nobody asks.
	onProgress func(submission.Progress)
	// reportsFailures means that onProgress is told of each simpler failure, and not only at the end.
	reportsFailures bool
	// reported is the last failure that was considered for a report, and nextReport the effort at which another may be.
	reported   *testRun
	nextReport time.Duration
}

// untried yields the lead of earlier work, and then the candidates that it did not get to.
func (v *investigation) untried(ctx context.Context) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		if lead := v.readEarlier(ctx, v.progress.Lead); lead != nil && !yield(lead) {
			return
		}
		// An open test that failed cannot be shown, but shrinking it may still lead to something that can.
		var failed []Input
		for _, run := range v.public {
			if run.Verdict != submission.Accepted {
				failed = append(failed, run.input)
			}
		}
		failedBefore := hashesOf(failed)
		position := 0
		for in := range v.candidates(ctx) {
			position++
			if position <= v.progress.Tried && !failedBefore[hashOf(in)] {
				continue
			}
			before := v.effort
			if !yield(in) {
				return
			}
			// Once something has failed, candidates are passed over without being run. A search for a
			// timeout counts its runs, so it starts afresh.
			if position > v.progress.Tried && v.wrong == nil && !v.onlyTimedOut() && !v.strips() && !v.stopped(ctx) {
				v.progress.Tried = position
				v.progress.Effort += v.effort - before
			}
		}
	}
}

// readEarlier returns nil for an empty text, and for one that the oracle no longer takes.
func (v *investigation) readEarlier(ctx context.Context, text string) Input {
	if text == "" {
		return nil
	}
	in, err := v.problem.Oracle.Validate(ctx, []byte(text))
	if _, isInvalid := errors.AsType[*engine.InputError](err); isInvalid || v.failed(ctx, err) {
		return nil
	}
	return in
}

// reportFailure tells of the simplest failure so far, if that is new and stands.
func (v *investigation) reportFailure(ctx context.Context) {
	// Beneath extra output, a run is not what the program really printed.
	if !v.reportsFailures || v.strips() || v.wrong == nil || v.wrong == v.reported || v.effort < v.nextReport {
		return
	}
	v.reported = v.wrong
	isShown := v.progress.Shown != nil && v.progress.Shown.Input == string(v.wrong.input.Canonical())
	if !isShown && v.stands(ctx, *v.wrong) {
		v.progress.Shown = v.wrong.counterexample()
		v.reportProgress()
	}
	v.nextReport = v.effort + reportEffort
}

// reportProgress is also for work that has been interrupted, so it runs nothing.
func (v *investigation) reportProgress() {
	if v.onProgress == nil {
		return
	}
	if best := v.best(); best != nil {
		v.progress.Lead = string(best.input.Canonical())
	}
	v.onProgress(v.progress)
}
