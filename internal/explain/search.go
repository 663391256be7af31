package explain

import (
	"context"
	"iter"
	"slices"
	"time"

	"github.com/airjudge/airjudge/internal/domain/submission"
)

const (
	// firstDraws is how many small inputs are tried early, since those shrink soonest.
	firstDraws = 24
	// furtherDraws is how many inputs are drawn after the first failure, in case one is simpler than shrinking gets.
	furtherDraws = 1500
	// furtherProgramDraws is fewer, since a problem's programs draw the smallest first, and each draw may run a validator.
	furtherProgramDraws = 60
	// tinyWork is so few tokens that a problem's programs are not run in the hope of fewer.
	tinyWork = 8
	// restarts is how often shrinking starts again from an input that is no simpler than the best, since it can get stuck.
	restarts = 4
	// slowRuns is how many runs with no wrong output it takes to believe that a program is only slow.
	slowRuns    = 150
	maxTimeouts = 25
)

// search looks for failing inputs and shrinks them. It returns nothing, since try keeps the simplest failure.
func (v *investigation) search(ctx context.Context, deadline time.Duration) {
	if v.onlyTimedOut() {
		deadline = min(deadline, hangDeadline)
	}
	ctx, cancel := v.withDeadline(ctx, deadline)
	defer cancel()
	limit := v.effort + max(findEffort-v.progress.Effort, findEffort/4)
	if v.strips() {
		limit = v.effort + beneathEffort
	}
	finds := 0
	draws := 0
	var restartsUntil time.Duration
	stop := func() bool { return v.stopped(ctx) || v.unstable || v.effort > limit || v.timeouts >= maxTimeouts }
	fails := func(in Input) bool { return !stop() && v.fails(ctx, in) }
	// Shrinking must not step onto a graded test, which cannot be shown and may have nothing simpler beyond it.
	isGraded := func(in Input) bool {
		return v.programs != nil && v.hidden == nil && v.programs.isSecret(in.Canonical())
	}
	shrinker := shrinker{oracle: v.problem.Oracle, fails: func(in Input) bool { return !isGraded(in) && fails(in) }, stop: stop}

	for in := range v.untried(ctx) {
		if stop() || draws == v.furtherDraws() || v.onlyTimedOut() && len(v.runs) >= slowRuns {
			return
		}
		if best := v.best(); best != nil {
			if v.programs != nil && best.input.Size().Work <= tinyWork {
				return
			}
			draws++
			mayRestart := finds <= restarts && v.effort < restartsUntil && in.Size().Excess <= best.input.Size().Excess
			if !mayRestart && !isSimpler(in, best.input) {
				continue
			}
		}
		if !fails(in) {
			continue
		}
		finds++
		if finds == 1 {
			limit = v.effort + v.allowed(shrinkEffort)
			restartsUntil = v.effort + v.allowed(shrinkEffort)/4
		}
		if v.best() == nil {
			// The input is an open test, which cannot be shown, and the budget may end before a bold edit of it fails.
			nudged, err := shrinker.nudge(ctx, in)
			if v.failed(ctx, err) {
				return
			}
			in = nudged
		}
		if _, err := shrinker.shrink(ctx, in); v.failed(ctx, err) {
			return
		}
	}
}

func (v *investigation) furtherDraws() int {
	if v.programs != nil {
		return furtherProgramDraws
	}
	return furtherDraws
}

// fails counts a timeout only where timeouts are all there is to explain. A
// large input would say nothing new then, at the price of a whole time limit.
func (v *investigation) fails(ctx context.Context, in Input) bool {
	if v.onlyTimedOut() && !v.isQuick(ctx, in) {
		return false
	}
	verdict := v.try(ctx, in).Verdict
	return isWrong(verdict) || verdict == submission.TimeLimit && v.onlyTimedOut()
}

func (v *investigation) best() *testRun {
	if v.onlyTimedOut() {
		return v.hang
	}
	return v.wrong
}

// candidates yields the inputs to search from: the cheapest public test that failed, a few
// small inputs, the other public tests that failed, and then fresh inputs without end.
func (v *investigation) candidates(ctx context.Context) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		if v.hidden != nil {
			yield(v.hidden)
			return
		}
		small := v.smallInputs(ctx)
		var failed, timedOut []Input
		for _, run := range v.public {
			if isWrong(run.Verdict) {
				failed = append(failed, run.input)
			} else if run.Verdict == submission.TimeLimit && v.onlyTimedOut() {
				timedOut = append(timedOut, run.input)
			}
		}
		failedBefore := hashesOf(failed)
		known := slices.Concat(cheapestFirst(failed), cheapestFirst(timedOut))
		for _, in := range slices.Insert(known, min(1, len(failed)), cheapestFirst(small)...) {
			if !yield(in) {
				return
			}
			if hash := hashOf(in); failedBefore[hash] && v.runs[hash].Verdict == submission.Accepted {
				v.unstable = true
			}
		}
		sampler := v.newSampler()
		for {
			in, ok := sampler.next(ctx)
			if !ok || !yield(in) {
				return
			}
		}
	}
}

func (v *investigation) smallInputs(ctx context.Context) []Input {
	if v.programs != nil {
		return nil // They draw the smallest first in any case.
	}
	sampler := v.newSampler()
	var small []Input
	for range 8 * firstDraws {
		in, ok := sampler.next(ctx)
		if !ok {
			break
		}
		if isSmall(in) && len(small) < firstDraws {
			small = append(small, in)
		}
	}
	return small
}
