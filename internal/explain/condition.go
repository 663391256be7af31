package explain

// This file finds the circumstances in which a program fails, as in "It fails only when R is greater than C".
//
// It surveys fresh inputs, and varies the failing ones until there are enough. It then takes the property that
// every failing input has and the most passing ones lack (condition_terms.go), and tries to refute that: on fresh
// inputs without the property, and on failing inputs that are edited until they lose it (condition_refute.go).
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
	conditionEffort = 3 * time.Second
	// surveyRuns are drawn with no regard to any property, so they show how common a failure or a property is.
	surveyRuns    = 80
	minSurveyRuns = 15
	// A claim needs minCases inputs to speak of. Failing inputs are varied until there are enoughCases.
	minCases    = 6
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
	measuredInput
	verdict submission.Verdict
	// deviation is how a wrong answer is wrong, where that is plain.
	deviation deviation
	surveyed  bool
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
	// sampled has every input that has been run. It is nil for one whose run says nothing.
	sampled map[blob.Hash]*sample
	// unmeasured are the passing runs that there was no time to take over.
	unmeasured []testRun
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
	stated := Claim{study: s, terms: claim}
	summary := s.wordClaim(claim)
	stands := summary != nil && s.standsAudit(ctx, stated)
	if !stands && !isExplained {
		stated = s.observe()
		summary = s.wordObservation(stated)
		stands = summary != nil && s.standsAudit(ctx, stated)
	}
	if !stands {
		return nil
	}
	if v.request.OnClaim != nil {
		v.request.OnClaim(stated)
	}
	return []submission.Finding{{Kind: submission.FindingCondition, Summary: summary}}
}

func (v *investigation) newStudy(shown testRun) *study {
	return &study{
		investigation: v, inputSpace: v.newInputSpace(shown), hangs: shown.Verdict == submission.TimeLimit,
		sampled: map[blob.Hash]*sample{}, others: map[submission.Verdict]bool{}, until: v.effort + v.allowed(conditionEffort),
	}
}

func (s *study) isOver(ctx context.Context) bool { return s.stopped(ctx) || s.effort >= s.until }

// share returns the effort at which a step must end, if it may take a part of what is left.
func (s *study) share(percent int) time.Duration {
	return s.effort + (s.until-s.effort)*time.Duration(percent)/100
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
	for i, run := range passes {
		if i < maxOldPasses && s.effort < until && s.problem.Oracle.Cost(run.input).Cheap {
			s.record(ctx, s.measure(run.input), run)
		} else {
			s.unmeasured = append(s.unmeasured, run)
		}
	}
	return !s.stopped(ctx)
}

// record returns nil for a run that says nothing.
func (s *study) record(ctx context.Context, p measuredInput, run testRun) *sample {
	hash := hashOf(p.input)
	if run.Verdict == "" || s.wasRun(p.input) {
		return nil
	}
	s.sampled[hash] = nil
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
	taken := &sample{measuredInput: p, verdict: run.Verdict}
	if run.Verdict == submission.WrongAnswer {
		taken.deviation = s.deviationOf(ctx, p.input, run.Output)
	}
	s.sampled[hash] = taken
	s.samples = append(s.samples, taken)
	return taken
}

// test runs the program on an input, and returns nil unless that is new, valid and affordable.
func (s *study) test(ctx context.Context, p measuredInput) *sample {
	if s.wasRun(p.input) || !s.admit(ctx, &p) || s.predict(p.input) > s.allowed(conditionEffort)/20 {
		return nil
	}
	limit := s.timeLimit
	if s.isQuick(ctx, p.input) {
		limit = min(limit, s.quickLimit())
	} else if s.hangs {
		return nil
	}
	if !s.mayShow(p.input) {
		return nil
	}
	run, ran := s.runs[hashOf(p.input)]
	if !ran {
		run = s.run(ctx, p.input, limit)
	}
	return s.record(ctx, p, run)
}

func (s *study) wasRun(in Input) bool {
	_, ran := s.sampled[hashOf(in)]
	return ran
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
		// The search may have begun with the same inputs, and its runs serve again.
		taken, isKnown := s.sampled[hashOf(p.input)]
		if !isKnown {
			taken = s.test(ctx, p)
		}
		if taken != nil && !taken.surveyed {
			taken.surveyed = true
			surveyed++
		}
	}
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

// spread looks for more cases. A rare failure has few, which have much in common by mere descent. So they are
// varied at random, and every third input is one of any origin that has the likeliest property so far.
func (s *study) spread(ctx context.Context) {
	until := s.share(35)
	cases, _ := s.split()
	var likeliest term
	var isFound bool
	for turn := 0; len(cases) > 0 && len(cases) < enoughCases && s.effort < until && !s.stopped(ctx); turn++ {
		if turn%30 == 0 {
			likeliest, isFound = s.bestTerm(nil, func(term) bool { return false })
		}
		p := measuredInput{input: s.pickCheap(cases).input}
		if isFound && turn%3 == 0 {
			has := func(p *measuredInput) bool { return s.decide(ctx, p, nil, likeliest) && likeliest.holds(p.values) }
			p, isFound = s.editUntil(ctx, s.pickCheap(s.samples).input, has)
		} else {
			for steps := 1 + s.random.IntN(3); steps > 0; steps-- {
				p.input = s.vary(p.input)
			}
			p = s.measure(p.input)
		}
		if p.input == nil {
			continue
		}
		if taken := s.test(ctx, p); taken != nil && s.isCase(taken) {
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
	if cases, _ := s.split(); len(cases) < minCases {
		return nil
	}
	first, found := s.establish(ctx, nil)
	if !found {
		return nil
	}
	second, found := s.establish(ctx, []term{first})
	_, rest := s.split()
	if found {
		return []term{widened(first, rest), widened(second, rest)}
	}
	return []term{widened(first, rest)}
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
