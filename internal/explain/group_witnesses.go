package explain

import (
	"context"
	"slices"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/grouping"
)

const (
	// wantedFailures is more than a group needs, so that it can lose a few inputs to a later revision.
	wantedFailures = grouping.MinFailures + 4
	// minFailingWitnesses holds even where the probes show the fault often.
	minFailingWitnesses = 4
	maxWitnessBytes     = 16 << 10
	maxWitnessCPU       = 200 * time.Millisecond
	// witnessEffort goes on looking for more failures, where the search met too few.
	witnessEffort = time.Second
)

// describe returns the group that the program would start, or nil if too few of its failures can be found.
// The witnesses are mostly runs that the search has made: shrinking leaves a trail of inputs that fail,
// and of slightly simpler ones that pass, which together mark where the fault begins.
func (g *grouper) describe(ctx context.Context, counterexample string) *grouping.Group {
	in := g.readEarlier(ctx, counterexample)
	if in == nil {
		return nil
	}
	if !g.hasSearched {
		before := g.effort
		g.search(ctx, searchDeadline)
		g.effortLimit += g.effort - before
	}
	first := g.try(ctx, in)
	if !isWrong(first.Verdict) || !g.isFitWitness(in) {
		return nil
	}
	taken := map[blob.Hash]bool{}
	for _, probe := range g.set.Probes {
		taken[hashOf(storedInput(probe.Input))] = true
	}
	group := &grouping.Group{Oracle: g.digest, Results: g.results}
	evidence := grouping.NewEvidence(g.results)
	take := func(runs ...testRun) {
		for _, run := range runs {
			if hash := hashOf(run.input); !taken[hash] && g.isAgreed(ctx, run.input) {
				taken[hash] = true
				group.Witnesses = append(group.Witnesses, grouping.Witness{Probe: run.probe(), Result: run.result()})
				evidence.Add(run.result())
			}
		}
	}
	wanted := max(minFailingWitnesses, wantedFailures-evidence.Failures)
	take(first)

	isFailing := func(run testRun) bool { return evidence.Tells(run.result()) }
	g.findFailures(ctx, wanted-len(g.untaken(taken, isFailing)), isFailing)
	take(spread(g.untaken(taken, isFailing), wanted)...)
	if !evidence.Suffices() {
		return nil
	}

	// The fewer failures the probes show, the more it matters where the program is right.
	passing := g.untaken(taken, func(run testRun) bool { return run.result().Mark == grouping.Right })
	simpler := 0
	for simpler < len(passing) && isSimpler(passing[simpler].input, in) {
		simpler++
	}
	take(passing[max(0, simpler-wanted/2):simpler]...)
	take(spread(passing, wanted/2)...)

	// A narrower format often takes away just the inputs on which a program fails.
	firstSpare := len(group.Witnesses)
	take(spread(g.untaken(taken, isFailing), grouping.MinFailures)...)
	for i := firstSpare; i < len(group.Witnesses); i++ {
		group.Witnesses[i].Spare = true
	}
	return group
}

// isFitWitness keeps a group cheap to store, and cheap to try for a program in any language.
func (g *grouper) isFitWitness(in Input) bool {
	cost := g.problem.Oracle.Cost(in)
	return cost.Cheap && cost.CPU <= maxWitnessCPU && len(in.Canonical()) <= maxWitnessBytes && g.mayShow(in)
}

// untaken lists the finished runs of some kind that could still be witnesses, the simplest first.
func (g *grouper) untaken(taken map[blob.Hash]bool, isWanted func(testRun) bool) []testRun {
	return slices.DeleteFunc(g.orderedRuns(), func(run testRun) bool {
		return taken[hashOf(run.input)] || !run.finished() || !isWanted(run) || !g.isFitWitness(run.input)
	})
}

// findFailures runs the program on fresh inputs until it has failed on so many more.
func (g *grouper) findFailures(ctx context.Context, missing int, isFailing func(testRun) bool) {
	if missing <= 0 {
		return
	}
	for in := range g.fresh(ctx, maxDiagnosisDraws, g.allowed(witnessEffort)) {
		if _, tried := g.runs[hashOf(in)]; tried || !g.isFitWitness(in) {
			continue
		}
		if run := g.try(ctx, in); run.finished() && isFailing(run) {
			missing--
		}
		if missing == 0 {
			return
		}
	}
}

// spread picks up to count items, at even steps from the first to the last.
func spread[T any](items []T, count int) []T {
	if len(items) <= count {
		return items
	}
	picked := make([]T, count)
	for i := range picked {
		picked[i] = items[i*(len(items)-1)/max(1, count-1)]
	}
	return picked
}
