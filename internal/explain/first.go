package explain

// When a class submits at once, everybody should have a failing input before anybody's is shrunk. So the search
// for the first comes apart from the rest, in rounds that grow longer, and the queue goes round the class between them.

import (
	"context"
	"time"

	"github.com/airjudge/airjudge/internal/judge/runner"
)

// roundEfforts has the effort of each round. Together they are a quarter of findEffort, which they are part of.
var roundEfforts = []time.Duration{250 * time.Millisecond, 750 * time.Millisecond, 3 * time.Second}

// roundDeadline ends the round of a program that sleeps.
const roundDeadline = 15 * time.Second

// FirstFailure runs one round of the search for any failing input that may be shown, and does not shrink it.
// It tells request.OnProgress what it has found, and reports whether another round is worth its while.
func FirstFailure(ctx context.Context, slot *runner.Slot, request Request) (again bool, err error) {
	err = withProgram(ctx, slot, request, func(run runFunc) error {
		return conduct(ctx, slot, request, run, func(ctx context.Context, v *investigation) { again = v.firstFailure(ctx) })
	})
	return again, err
}

func (v *investigation) firstFailure(ctx context.Context) (again bool) {
	round := min(v.progress.Rounds, len(roundEfforts)-1)
	// Confirming a timeout takes seconds, which is too long for the first round.
	again = round == 0 && v.onlyTimedOut() || v.searchRound(ctx, roundEfforts[round])
	if v.stopped(ctx) {
		return true
	}
	v.progress.Rounds++
	v.reportProgress()
	return again && v.progress.Rounds < len(roundEfforts)
}

// searchRound reports whether it ended for want of time alone.
func (v *investigation) searchRound(ctx context.Context, effort time.Duration) (unfinished bool) {
	searching, cancel := v.withDeadline(ctx, roundDeadline)
	defer cancel()
	limit := v.effort + effort
	isSpent := func() bool { return v.stopped(searching) || v.effort > limit }
	shrinker := shrinker{oracle: v.problem.Oracle, fails: func(in Input) bool { return !isSpent() && v.fails(searching, in) }}
	for in := range v.untried(searching) {
		if v.unstable || v.timeouts >= maxTimeouts || v.onlyTimedOut() && len(v.runs) >= slowRuns {
			return false
		}
		if isSpent() {
			return true
		}
		if !v.fails(searching, in) {
			continue
		}
		if v.best() == nil {
			// The input is an open test, which cannot be shown.
			if _, err := shrinker.nudge(searching, in); v.failed(searching, err) {
				return true
			}
		}
		if best := v.best(); best != nil {
			// What does not stand is left to the whole explanation, which knows what to make of it.
			if v.stands(ctx, *best) {
				v.progress.Shown = best.counterexample()
			}
			return false
		}
	}
	return v.stopped(searching)
}
