package explain

import (
	"context"
	"slices"
	"time"
)

// establish finds a term that survives refutation, among the inputs that have the given ones.
func (s *study) establish(ctx context.Context, given []term) (term, bool) {
	refutations := map[termKey]*refutation{}
	for {
		best, found := s.bestTerm(given, func(t term) bool { return refutations[t.termKey] != nil && refutations[t.termKey].isGivenUp })
		if !found {
			return term{}, false
		}
		r := refutations[best.termKey]
		if r == nil {
			r = &refutation{}
			refutations[best.termKey] = r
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

// rival is another term that every case has. misses counts the tries to part it from the term on trial that came to nothing.
type rival struct {
	term
	misses int
}

// rivals lists the next best terms, with no margin.
func (s *study) rivals(given []term, t term) []rival {
	const maxRivals = 3
	var rivals []rival
	for len(rivals) < maxRivals {
		next, found := s.bestTerm(given, func(other term) bool {
			return other.property == t.property || slices.ContainsFunc(rivals, func(r rival) bool { return r.property == other.property })
		})
		if !found {
			break
		}
		next.limit = next.edge
		rivals = append(rivals, rival{term: next})
	}
	return rivals
}

// refute returns as soon as it finds a case that is outside what all earlier ones had in
// common. Past an effort of until, it stops at twice the least number of runs.
func (s *study) refute(ctx context.Context, given []term, t term, r *refutation, until time.Duration) {
	// maxMisses is how often in a row a source may give no input before it counts as dry.
	const (
		maxMisses      = 12
		maxRivalMisses = 2
	)
	cases, _ := s.split()
	rivals := s.rivals(given, t)
	// A fact that accounts for every run leaves little room for an exception.
	if c := s.count(append(slices.Clip(given), t)); t.relation == isTrue && c.cases == c.with && c.cases >= enoughCases {
		until = 0
	}
	var freshMisses, editedMisses int
	for turn := 0; min(freshMisses, editedMisses) < maxMisses && !s.isOver(ctx); turn++ {
		if runs := r.fresh + r.edited; runs >= refutingRuns || runs >= 2*minRefutingRuns && s.effort >= until {
			break
		}
		// If a rival is the true cause, the input that shows it is one that lacks the term and keeps the rival.
		kept := given
		var challenger *rival
		if i := turn / 2 % (len(rivals) + 1); i < len(rivals) && rivals[i].misses < maxRivalMisses {
			challenger = &rivals[i]
			kept = append(slices.Clip(given), challenger.term)
		}
		lacks := func(p *measuredInput) bool {
			return s.decide(ctx, p, nil, t) && !t.spans(p.values) && s.decide(ctx, p, kept, t) && allHold(kept, p.values)
		}
		var p measuredInput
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
		if !ok && challenger != nil {
			challenger.misses++
			continue
		}
		var taken *sample
		if ok {
			taken = s.test(ctx, p)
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

// pickNearEdge often takes a case that only just has a quantity's term, since a small edit takes that past the edge.
func (s *study) pickNearEdge(cases []*sample, t term) *sample {
	if t.relation != atLeast && t.relation != atMost || s.random.IntN(3) == 0 {
		return s.pickCheap(cases)
	}
	const nearest = 5
	sorted := slices.SortedStableFunc(slices.Values(cases), t.compare)
	return sorted[s.random.IntN(min(nearest, len(sorted)))]
}
