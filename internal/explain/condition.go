package explain

// This file finds the circumstances in which a program fails, as in "It fails only when R is greater than C".
//
// It surveys fresh inputs, and varies the failing ones until there are enough. It then takes the property that
// every failing input has and the most passing ones lack (condition_terms.go), and tries to refute that: on fresh
// inputs without the property, and on failing inputs that are edited until they lose it (condition_inputs.go).
// The edits are what tell a cause from something that merely comes with it, such as a large input. A failure
// among them rules the property out, and the next best is tried. Only one that survives is stated.

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/submission"
)

const (
	// conditionEffort is for a compiled program, and slowRuntime times as much for others.
	conditionEffort = 2500 * time.Millisecond
	// surveyRuns are drawn with no regard to any property, so they show how common a failure or a property is.
	surveyRuns    = 80
	minSurveyRuns = 15
	// A claim needs minCases inputs to speak of. Failing inputs are varied until there are enoughCases.
	minCases    = 8
	enoughCases = 30
	// A property faces refutingRuns inputs that lack it, or as many as the effort allows, but at least
	// minRefutingRuns. A third of that least number must be fresh, and a third edited.
	refutingRuns    = 120
	minRefutingRuns = 30
	// minExpected is how many of those would have failed if the property made no difference.
	minExpected = 10
	// maxOldPasses bounds the passing runs that are taken over from the search, since each must be measured.
	maxOldPasses = 200
)

// sample is an input that the program has been run on.
type sample struct {
	probe
	verdict submission.Verdict
	// output and answer are kept where the input was surveyed.
	output, answer string
	surveyed       bool
	// aimed means that it was made to lack some term, so that it says nothing of how common that is.
	aimed bool
}

// study is the search for one program's condition.
type study struct {
	*investigation
	*inputSpace
	// hangs means that the failure to account for is a quick input that takes too long.
	hangs bool
	// inverted means that the cases to account for are the inputs that pass, since most fail.
	inverted bool
	samples  []*sample
	sampled  map[blob.Hash]bool
	// others has the ways of failing that the condition does not account for.
	others map[submission.Verdict]bool
	until  time.Duration
}

// condition returns at most one finding. It spends nothing on a program whose mistake is named, since that says more.
// isExplained means that other findings already say why a program that fails everywhere does so.
func (v *investigation) condition(ctx context.Context, x submission.Explanation, isExplained bool) []submission.Finding {
	shown := v.best()
	if x.Outcome != submission.OutcomeCounterexample || x.MistakeID != "" || shown == nil || v.hidden != nil || v.stopped(ctx) {
		return nil
	}
	s := v.newStudy(*shown)
	if !s.takeOver(ctx) {
		return nil
	}
	s.survey(ctx)
	claim := s.findClaim(ctx)
	surveyed, failed := s.surveyCounts()
	if claim == nil && 2*failed > surveyed && !s.hangs {
		s.inverted = true
		claim = s.findClaim(ctx)
	}
	summary := s.wordClaim(claim)
	if claim == nil && !isExplained {
		summary = s.wordCommonFailure()
	}
	if summary == nil {
		return nil
	}
	if v.onClaim != nil {
		v.onClaim(Claim{IsOnlyCommon: claim == nil, study: s, terms: claim})
	}
	return []submission.Finding{{Kind: submission.FindingCondition, Summary: summary}}
}

func (v *investigation) newStudy(shown testRun) *study {
	return &study{
		investigation: v, inputSpace: v.newInputSpace(shown), hangs: shown.Verdict == submission.TimeLimit,
		sampled: map[blob.Hash]bool{}, others: map[submission.Verdict]bool{}, until: v.effort + v.allowed(conditionEffort),
	}
}

func (s *study) isOver(ctx context.Context) bool { return s.stopped(ctx) || s.effort >= s.until }

// share returns the effort at which a step must end, if it may take a part of what is left.
func (s *study) share(percent time.Duration) time.Duration {
	return s.effort + (s.until-s.effort)*percent/100
}

// takeOver measures the runs that have been made already. It reports whether it got through all that failed, since no claim may ignore one.
func (s *study) takeOver(ctx context.Context) bool {
	runs := slices.Clone(s.public)
	for _, hash := range slices.SortedFunc(maps.Keys(s.runs), func(a, b blob.Hash) int { return bytes.Compare(a[:], b[:]) }) {
		runs = append(runs, s.runs[hash])
	}
	var passes []testRun
	for _, run := range runs {
		if run.Verdict == submission.Accepted {
			passes = append(passes, run)
		} else if s.isOver(ctx) {
			return false
		} else {
			s.record(ctx, s.measure(run.input), run)
		}
	}
	until := s.share(15)
	for i := 0; i < min(len(passes), maxOldPasses) && s.effort < until; i++ {
		if s.problem.Oracle.Cost(passes[i].input).Cheap {
			s.record(ctx, s.measure(passes[i].input), passes[i])
		}
	}
	return !s.stopped(ctx)
}

// record returns nil for a run that says nothing.
func (s *study) record(ctx context.Context, p probe, run testRun) *sample {
	hash := hashOf(p.input)
	if run.Verdict == "" || s.sampled[hash] {
		return nil
	}
	s.sampled[hash] = true
	if run.Verdict != submission.Accepted {
		// Asking every solution is dear, so it is done only where they are known to differ.
		isDisputed := s.programs != nil && len(s.programs.disagreements) > 0 && !s.isAgreed(ctx, p.input)
		if isDisputed {
			return nil
		}
		if s.hangs != (run.Verdict == submission.TimeLimit) || s.hangs && !s.isQuick(ctx, p.input) {
			s.others[run.Verdict] = true
			return nil
		}
	}
	if !s.measureAnswer(ctx, &p) {
		return nil
	}
	taken := &sample{probe: p, verdict: run.Verdict}
	s.samples = append(s.samples, taken)
	return taken
}

// test runs the program on an input, and returns nil unless that is new, valid and affordable.
func (s *study) test(ctx context.Context, p probe) (*sample, testRun) {
	if s.sampled[hashOf(p.input)] || !s.admit(ctx, &p) || s.predict(p.input) > s.allowed(conditionEffort)/20 {
		return nil, testRun{}
	}
	limit := s.timeLimit
	if s.isQuick(ctx, p.input) {
		limit = min(limit, s.quickLimit())
	} else if s.hangs {
		return nil, testRun{}
	}
	if !s.mayShow(p.input) {
		return nil, testRun{}
	}
	run := s.run(ctx, p.input, limit)
	return s.record(ctx, p, run), run
}

func (s *study) isCase(taken *sample) bool {
	return (taken.verdict == submission.Accepted) == s.inverted
}

// split returns the samples that a claim is to account for, and the rest.
func (s *study) split() (cases, rest []*sample) {
	for _, taken := range s.samples {
		if s.isCase(taken) {
			cases = append(cases, taken)
		} else {
			rest = append(rest, taken)
		}
	}
	return cases, rest
}

func (s *study) survey(ctx context.Context) {
	until := s.share(30)
	for surveyed := 0; surveyed < surveyRuns && s.effort < until; {
		p, ok := s.draw(ctx)
		if !ok {
			return
		}
		taken, run := s.test(ctx, p)
		if known, ran := s.runs[hashOf(p.input)]; taken == nil && ran {
			// The search began with the same inputs, and its runs serve again.
			taken = s.sampleOf(p.input)
			run = known
		}
		if taken != nil && !taken.surveyed {
			taken.surveyed = true
			taken.output = run.Output
			taken.answer = run.answer
			surveyed++
		}
	}
}

func (s *study) sampleOf(in Input) *sample {
	text := in.Canonical()
	for _, taken := range s.samples {
		if taken.input == in || s.programs == nil && bytes.Equal(taken.input.Canonical(), text) {
			return taken
		}
	}
	return nil
}

func (s *study) surveyCounts() (surveyed, failed int) {
	for _, taken := range s.samples {
		if taken.surveyed {
			surveyed++
		}
		if taken.surveyed && taken.verdict != submission.Accepted {
			failed++
		}
	}
	return surveyed, failed
}

// spread varies the cases at random. A rare failure has few, which have much in common by mere descent.
func (s *study) spread(ctx context.Context) {
	until := s.share(25)
	cases, _ := s.split()
	for len(cases) > 0 && len(cases) < enoughCases && s.effort < until && !s.stopped(ctx) {
		in := s.pickCheap(cases).input
		for steps := 1 + s.random.IntN(3); steps > 0; steps-- {
			in = s.vary(in)
		}
		if taken, _ := s.test(ctx, s.measure(in)); taken != nil && s.isCase(taken) {
			cases = append(cases, taken)
		}
	}
}

// findClaim returns one or two terms that every case has, or nil.
func (s *study) findClaim(ctx context.Context) []term {
	if surveyed, _ := s.surveyCounts(); surveyed < minSurveyRuns {
		return nil
	}
	s.spread(ctx)
	first, found := s.establish(ctx, nil)
	if !found {
		return nil
	}
	if second, found := s.establish(ctx, []term{first}); found {
		return []term{first, second}
	}
	return []term{first}
}

// establish finds a term that survives refutation, among the inputs that have the given ones.
func (s *study) establish(ctx context.Context, given []term) (term, bool) {
	trials := map[termKey]*refutation{}
	for {
		best, found := s.bestTerm(given, func(t term) bool { return trials[t.termKey] != nil && trials[t.termKey].isGivenUp })
		if !found {
			return term{}, false
		}
		r := trials[best.termKey]
		if r == nil {
			r = &refutation{}
			trials[best.termKey] = r
		}
		if !r.isFinished && !s.isOver(ctx) {
			until := s.until
			if given == nil && s.hasSecond(best) {
				until = s.share(50)
			}
			s.refute(ctx, given, best, r, until)
			continue
		}
		if s.isConvincing(given, best, r) {
			return best, true
		}
		r.isGivenUp = true
	}
}

func (s *study) hasSecond(first term) bool {
	_, found := s.bestTerm([]term{first}, func(term) bool { return false })
	return found
}

// refutation counts the inputs that were made to refute a term, and did not.
type refutation struct {
	fresh, edited         int
	isFinished, isGivenUp bool
}

// refute returns as soon as it finds a case that is outside what all earlier ones had in
// common. Past an effort of until, it goes on only for as long as it lacks its least runs.
func (s *study) refute(ctx context.Context, given []term, t term, r *refutation, until time.Duration) {
	// maxMisses is how often in a row a source may give no input before it counts as dry.
	const maxMisses = 12
	lacks := func(p *probe) bool {
		return s.decide(ctx, p, given, t) && allHold(given, p.values) && !t.spans(p.values)
	}
	cases, _ := s.split()
	var freshMisses, editedMisses int
	for min(freshMisses, editedMisses) < maxMisses && !s.isOver(ctx) {
		if runs := r.fresh + r.edited; runs >= refutingRuns || runs >= 2*minRefutingRuns && s.effort >= until {
			break
		}
		var p probe
		var ok bool
		runs := &r.edited
		misses := &editedMisses
		if editedMisses >= maxMisses || r.fresh < r.edited && freshMisses < maxMisses {
			runs = &r.fresh
			misses = &freshMisses
			p, ok = s.drawWhere(ctx, lacks)
		} else {
			p, ok = s.editUntil(ctx, s.pickNearEdge(cases, t).input, lacks)
		}
		var taken *sample
		if ok {
			taken, _ = s.test(ctx, p)
		}
		if taken == nil {
			*misses++
			continue
		}
		*misses = 0
		taken.aimed = true
		if !s.isCase(taken) {
			*runs++
			continue
		}
		// A threshold that is stated with a margin may still stand.
		if !t.holds(taken.values) {
			*r = refutation{}
		}
		return
	}
	r.isFinished = true
}

func (s *study) isConvincing(given []term, t term, r *refutation) bool {
	c := s.count(append(slices.Clip(given), t))
	runs := r.fresh + r.edited
	return runs >= minRefutingRuns && 3*min(r.fresh, r.edited) >= minRefutingRuns && runs*c.cases >= minExpected*c.with
}

// counts are of all the runs: those with a claim's terms, the cases among them, and those without.
type counts struct{ with, cases, without int }

func (s *study) count(claim []term) counts {
	var c counts
	for _, taken := range s.samples {
		if !allHold(claim, taken.values) {
			c.without++
			continue
		}
		c.with++
		if s.isCase(taken) {
			c.cases++
		}
	}
	return c
}

// pickCheap prefers a sample that takes little work, as its variations will.
func (s *study) pickCheap(samples []*sample) *sample {
	first := samples[s.random.IntN(len(samples))]
	second := samples[s.random.IntN(len(samples))]
	if second.input.Size().Work < first.input.Size().Work {
		return second
	}
	return first
}

// pickNearEdge often takes a case that only just has a quantity's term, since a small edit takes that past the edge.
func (s *study) pickNearEdge(cases []*sample, t term) *sample {
	if t.relation != atLeast && t.relation != atMost || s.random.IntN(3) == 0 {
		return s.pickCheap(cases)
	}
	const nearest = 5
	sorted := slices.SortedStableFunc(slices.Values(cases), t.compare)
	return sorted[s.random.IntN(min(nearest, len(sorted)))]
}
