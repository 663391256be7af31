package explain

import (
	"bytes"
	"context"
	"slices"
	"time"

	"github.com/airjudge/airjudge/internal/domain/grouping"
)

const (
	// probeCount inputs are picked from up to probeCandidates.
	probeCount      = 40
	probeCandidates = 300
	// A probe is so small that the slowest language takes little more than its start.
	maxProbeBytes = 2 << 10
	maxProbeWork  = 10_000
	maxProbeCPU   = 20 * time.Millisecond
	// maxProbeAnswer leaves a wrong output room to be kept whole.
	maxProbeAnswer = maxWholeOutput * 3 / 4
	// probeDrawEffort matters only to a revision that has no pool.
	probeDrawEffort = 3 * time.Second
)

// probeSet returns the problem's probes. The first program draws them. The first after a change to the oracle
// makes void those that no longer hold or, if that is most of them, draws a new series.
func (g *grouper) probeSet(ctx context.Context) grouping.ProbeSet {
	set, err := g.store.Probes(ctx, g.digest)
	if g.failed(ctx, err) || bytes.Equal(set.Oracle, g.digest) {
		return set
	}
	set.Oracle = g.digest
	set.Probes = slices.Clone(set.Probes)
	holding := 0
	for i, probe := range set.Probes {
		set.Probes[i].Void = probe.Void || !g.stillHolds(ctx, probe)
		if !set.Probes[i].Void {
			holding++
		}
	}
	if 2*holding <= len(set.Probes) {
		set = grouping.ProbeSet{Oracle: g.digest, Probes: g.drawProbes(ctx)}
	}
	if g.stopped(ctx) {
		return grouping.ProbeSet{}
	}
	set, err = g.store.AddProbes(ctx, set)
	g.failed(ctx, err)
	return set
}

// stillHolds reports whether this oracle takes a stored input, and its answer.
func (g *grouper) stillHolds(ctx context.Context, probe grouping.Probe) bool {
	in := g.readEarlier(ctx, probe.Input)
	if in == nil {
		return false
	}
	right, err := g.problem.accepts(ctx, in, probe.Answer+"\n")
	return !g.failed(ctx, err) && right
}

// drawProbes takes one input for each answer before a second for any. Where nearly every
// input is answered "no", probes that were picked by chance would all look alike.
func (g *grouper) drawProbes(ctx context.Context) []grouping.Probe {
	type candidate struct {
		testRun
		// rank is how many before it have the same answer.
		rank int
	}
	inputs := g.probeInputs(ctx)
	newRandom([]byte("probes")).Shuffle(len(inputs), func(i, j int) { inputs[i], inputs[j] = inputs[j], inputs[i] })
	var candidates []candidate
	seen := map[string]int{}
	for _, in := range inputs {
		answer, err := g.problem.Oracle.Answer(ctx, in)
		if !g.failed(ctx, err) && len(answer) <= maxProbeAnswer {
			candidates = append(candidates, candidate{testRun{input: in, answer: answer}, seen[answer]})
			seen[answer]++
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return a.rank - b.rank })
	var probes []grouping.Probe
	for _, c := range candidates {
		if len(probes) < probeCount && g.isAgreed(ctx, c.input) {
			probes = append(probes, c.probe())
		}
	}
	return probes
}

func (r testRun) probe() grouping.Probe {
	return grouping.Probe{Input: string(r.input.Canonical()), Answer: r.answer}
}

// probeInputs lists small inputs, none twice: from an engine's recipes in turn, or from the start of the pool.
func (g *grouper) probeInputs(ctx context.Context) []Input {
	if g.programs != nil {
		return g.pooledProbeInputs(ctx)
	}
	random := newRandom([]byte("probes"))
	generators := g.problem.Oracle.Generators()
	var inputs []Input
	drawn := map[string]bool{}
	for i := 0; i < 3*probeCandidates && len(inputs) < probeCandidates; i++ {
		in, err := generators[i%len(generators)](ctx, random)
		if g.failed(ctx, err) {
			return nil
		}
		text := string(in.Canonical())
		if len(text) <= maxProbeBytes && !drawn[text] && in.Size().Work <= maxProbeWork {
			drawn[text] = true
			inputs = append(inputs, in)
		}
	}
	return inputs
}

func (g *grouper) pooledProbeInputs(ctx context.Context) []Input {
	stream := g.programs.newStream(newRandom([]byte("probes")))
	stream.pooled = g.programs.pool
	sampler := streamSampler{g.investigation, stream}
	until := g.effort + probeDrawEffort
	var inputs []Input
	// The solution's quickest run is what it takes to start.
	quickest := time.Hour
	for draws := 0; draws < probeCandidates && g.effort < until; draws++ {
		in, ok := sampler.next(ctx)
		if !ok {
			break
		}
		if len(in.Canonical()) > maxProbeBytes {
			continue
		}
		if _, err := g.programs.Answer(ctx, in); !g.failed(ctx, err) && g.programs.isFitToShow(in) {
			quickest = min(quickest, g.programs.Cost(in).CPU)
			inputs = append(inputs, in)
		}
	}
	return slices.DeleteFunc(inputs, func(in Input) bool { return g.programs.Cost(in).CPU > 2*quickest+maxProbeCPU })
}
