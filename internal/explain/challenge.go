package explain

import (
	"context"
	"slices"
	"time"

	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

const (
	// challengeEffort is what a right program costs.
	challengeEffort = 2 * time.Second
	// challengeRepeats is how often a failure must come again. The program has passed every test, so once could be a fluke.
	challengeRepeats = 3
	// maxSpares is more than one, since another solver may have been shown the first.
	maxSpares = 3
	// spareEffort goes on looking for a second failing input, where shrinking met none.
	spareEffort = 4 * time.Second
)

// Challenges reports whether a program with this result has passed every test. With points, one can be accepted without.
func Challenges(result submission.Result) bool {
	return result.Verdict == submission.Accepted && result.Passed == result.Total
}

// Challenge runs a program that has passed every test on fresh inputs. A failure is shrunk and confirmed, and
// obeys the rules of an explanation's. The seed picks the inputs.
func Challenge(ctx context.Context, slot *runner.Slot, request Request, seed []byte) (challenge submission.Challenge, err error) {
	err = withProgram(ctx, slot, request, func(run runFunc) error {
		challenge, err = challengeWith(ctx, slot, request, seed, run)
		return err
	})
	return challenge, err
}

// challengeWith is Challenge once there is a way to run the program.
func challengeWith(ctx context.Context, slot *runner.Slot, request Request, seed []byte, run runFunc) (challenge submission.Challenge, err error) {
	err = conduct(ctx, slot, request, run, func(ctx context.Context, v *investigation) {
		v.random = newRandom(seed)
		v.careful = true
		challenge = v.challenge(ctx)
	})
	return challenge, err
}

func (v *investigation) challenge(ctx context.Context) submission.Challenge {
	first := v.findFailure(ctx)
	challenge := submission.Challenge{Inputs: v.progress.Tried}
	if first == nil {
		return challenge
	}
	shown := *first
	if simplest := v.shrinkFailure(ctx, shown.input); simplest != nil && simplest != first && v.recurs(ctx, *simplest) {
		shown = *simplest
	}
	challenge.Counterexample = shown.counterexample()
	challenge.Spares = v.spares(ctx, *first, shown)
	return challenge
}

// findFailure returns the first failure that recurs, or nil.
func (v *investigation) findFailure(ctx context.Context) *testRun {
	ctx, cancel := v.withDeadline(ctx, searchDeadline)
	defer cancel()
	if lead := v.readEarlier(ctx, v.progress.Lead); lead != nil {
		if found := v.tryAccepted(ctx, lead); found != nil {
			return found
		}
	}
	if v.programs != nil {
		// A challenge gets through only a part of the pool, which must not be the same part each time.
		pool := v.programs.pool
		v.random.Shuffle(len(pool), func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })
	}
	sampler := v.newSampler()
	for v.progress.Effort < challengeEffort {
		before := v.effort
		in, ok := sampler.next(ctx)
		if !ok {
			return nil
		}
		found := v.tryAccepted(ctx, in)
		if v.stopped(ctx) {
			return found
		}
		// An input that was drawn before costs no run, and the loop must still end.
		v.progress.Effort += max(v.effort-before, time.Millisecond)
		if v.effort > before {
			v.progress.Tried++
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// tryAccepted returns the program's failure on an input, if that may be shown and recurs. It forgets any other.
func (v *investigation) tryAccepted(ctx context.Context, in Input) *testRun {
	v.try(ctx, in)
	if v.wrong != nil && v.recurs(ctx, *v.wrong) {
		return v.wrong
	}
	if v.hang != nil && v.recurs(ctx, *v.hang) {
		// From here on, it is a program that does not end.
		v.graded[submission.TimeLimit] = true
		return v.hang
	}
	if !v.stopped(ctx) {
		v.wrong = nil
		v.hang = nil
	}
	return nil
}

// recurs is stands, several times over where that is quick.
func (v *investigation) recurs(ctx context.Context, found testRun) bool {
	if found.Verdict == submission.TimeLimit {
		return v.stands(ctx, found)
	}
	for range challengeRepeats {
		if !v.stands(ctx, found) {
			return false
		}
	}
	return true
}

// shrinkFailure returns the simplest failure that it meets, which nothing has confirmed.
func (v *investigation) shrinkFailure(ctx context.Context, in Input) *testRun {
	ctx, cancel := v.withDeadline(ctx, secondDeadline)
	defer cancel()
	limit := v.effort + v.allowed(shrinkEffort)
	stop := func() bool { return v.stopped(ctx) || v.effort > limit || v.timeouts >= maxTimeouts }
	fails := func(in Input) bool { return !stop() && v.mayShow(in) && v.fails(ctx, in) }
	_, err := shrinker{oracle: v.problem.Oracle, fails: fails, stop: stop}.shrink(ctx, in)
	v.failed(ctx, err)
	return v.best()
}

// spares lists other failing inputs than the one that is shown. first has been confirmed.
func (v *investigation) spares(ctx context.Context, first, shown testRun) []string {
	if len(v.otherFailures(shown)) == 0 {
		for in := range v.fresh(ctx, furtherDraws, spareEffort) {
			if v.fails(ctx, in) && len(v.otherFailures(shown)) > 0 {
				break
			}
		}
	}
	others := v.otherFailures(shown)
	var spares []string
	for _, run := range others[:min(len(others), maxSpares)] {
		isFirst := hashOf(run.input) == hashOf(first.input)
		// One timeout is enough, since each takes seconds to confirm.
		isWorthConfirming := run.Verdict != submission.TimeLimit || len(spares) == 0
		if isFirst || isWorthConfirming && v.recurs(ctx, run) {
			spares = append(spares, string(run.input.Canonical()))
		}
	}
	return spares
}

// otherFailures lists the runs that failed as shown did, on inputs that are no tests yet, the largest first.
func (v *investigation) otherFailures(shown testRun) []testRun {
	others := slices.DeleteFunc(v.orderedRuns(), func(run testRun) bool {
		failed := isWrong(run.Verdict) || run.Verdict == submission.TimeLimit && shown.Verdict == submission.TimeLimit
		return !failed || hashOf(run.input) == hashOf(shown.input) || !v.mayShow(run.input)
	})
	slices.Reverse(others)
	return others
}
