package explain

import (
	"context"
	"strings"
	"time"

	"github.com/airjudge/airjudge/internal/domain/submission"
)

const (
	// repeats is how often a failing input is run again. A program that fails on half
	// of its runs gets through ten of them once in a thousand times.
	repeats = 10
	// A program that times out on a quick input gets graceFactor times its limit,
	// up to maxGrace, to show that it is slow and not endless.
	graceFactor = 3
	maxGrace    = 10 * time.Second
)

// explain takes every step: search, confirm and diagnose.
func (v *investigation) explain(ctx context.Context) submission.Explanation {
	v.search(ctx, searchDeadline)
	v.searchBeneathExtra(ctx)
	if best := v.best(); best != nil && !v.isAgreed(ctx, best.input) {
		// Asking every solution at every step is slow, and seldom needed.
		v.careful = true
		v.wrong = nil
		v.hang = nil
		v.search(ctx, secondDeadline)
	}
	if v.onlyTimedOut() && v.hang != nil {
		last := v.run(ctx, v.hang.input, v.graceLimit())
		if last.Verdict == "" {
			// The budget ran out before slow could be told from endless.
			return submission.Explanation{Outcome: submission.OutcomeNotFound}
		}
		if last.Verdict != submission.Accepted {
			return last.explanation(submission.OutcomeCounterexample)
		}
	}
	switch {
	case v.onlyTimedOut():
		return submission.Explanation{Outcome: submission.OutcomeTooSlow}
	case v.wrong == nil && v.unstable:
		return submission.Explanation{Outcome: submission.OutcomeNondeterministic}
	case v.wrong == nil && v.withExtra != nil:
		return v.withExtra.explanation(submission.OutcomeCounterexample)
	case v.wrong == nil:
		return submission.Explanation{Outcome: submission.OutcomeNotFound}
	}
	found := *v.wrong
	confirmed := v.confirm(ctx, found)
	switch {
	case v.unstable:
		return found.explanation(submission.OutcomeNondeterministic)
	case !confirmed:
		return submission.Explanation{Outcome: submission.OutcomeNotFound}
	}
	explanation := found.explanation(submission.OutcomeCounterexample)
	if v.hidden == nil {
		explanation.MistakeID = v.diagnose(ctx)
	}
	return explanation
}

func (v *investigation) graceLimit() time.Duration {
	return max(v.timeLimit, min(graceFactor*v.timeLimit, maxGrace))
}

// confirm runs a failing input again under the true limits, and several times where that is cheap.
func (v *investigation) confirm(ctx context.Context, found testRun) bool {
	confirmed := false
	until := v.effort + v.allowed(repeatEffort)
	for i := 0; i < repeats && v.effort < until && !v.unstable; i++ {
		again := v.run(ctx, found.input, v.timeLimit)
		if !again.finished() {
			break
		}
		// What a program has printed when it is stopped is a matter of timing.
		confirmed = again.Verdict == found.Verdict && (again.Verdict != submission.WrongAnswer || again.Output == found.Output)
		v.unstable = !confirmed
	}
	return confirmed
}

// stands reports whether a failure that may be shown is real: the solutions agree on its input, and
// the program fails on it again under the true limits. A timeout must outlast the grace too.
func (v *investigation) stands(ctx context.Context, found testRun) bool {
	if !v.isAgreed(ctx, found.input) {
		return false
	}
	limit := v.timeLimit
	if found.Verdict == submission.TimeLimit {
		limit = v.graceLimit()
	}
	return v.run(ctx, found.input, limit).Verdict == found.Verdict
}

func (r testRun) explanation(outcome submission.Outcome) submission.Explanation {
	return submission.Explanation{Outcome: outcome, Counterexample: r.counterexample()}
}

func (r testRun) counterexample() *submission.Counterexample {
	return &submission.Counterexample{
		Input: string(r.input.Canonical()), Answer: r.answer, Output: strings.TrimRight(r.Output, "\r\n"),
		Verdict: r.Verdict, Exit: r.Exit, Stderr: r.Stderr,
	}
}
