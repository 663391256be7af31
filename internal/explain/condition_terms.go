package explain

import (
	"cmp"
	"math"
	"slices"
)

// relation is how a term tests its property.
type relation int

const (
	isTrue relation = iota
	equals
	atLeast
	atMost
)

// termKey stays the same while a term's threshold moves.
type termKey struct {
	// property is an index into a measuredInput's values.
	property int
	relation relation
}

// term is one half of a claim, or all of it: a fact, or a test of a quantity.
// The numbers of an atMost term are negated, so that it can be handled as atLeast is.
type term struct {
	termKey
	// edge is the lowest value of any case. limit is what the claim states, which is no higher.
	edge, limit float64
	// weight is lower for a term that is less plain, or more likely to be a coincidence.
	weight float64
}

func (t term) valueOf(values []float64) float64 {
	if t.relation == atMost {
		return -values[t.property]
	}
	return values[t.property]
}

func (t term) compare(a, b *sample) int { return cmp.Compare(t.valueOf(a.values), t.valueOf(b.values)) }

// holds is the term as it is stated. Like spans, it is false of NaN.
func (t term) holds(values []float64) bool {
	value := t.valueOf(values)
	if t.relation == isTrue || t.relation == equals {
		return value == t.limit
	}
	return value >= t.limit
}

// spans is the term with no margin, which is what refutation aims at.
func (t term) spans(values []float64) bool {
	return t.holds(values) && t.valueOf(values) >= t.edge
}

func allHold(terms []term, values []float64) bool {
	return !slices.ContainsFunc(terms, func(t term) bool { return !t.holds(values) })
}

// bestTerm returns the informative term that every case has, and the most other inputs lack. Of equals it takes the first listed.
func (s *study) bestTerm(given []term, isExcluded func(term) bool) (term, bool) {
	const (
		betterBy         = 1.02
		incidentalWeight = 0.7
	)
	cases, rest := s.split()
	rest = slices.DeleteFunc(rest, func(taken *sample) bool { return !allHold(given, taken.values) })
	if len(cases) == 0 {
		return term{}, false
	}
	// The survey says what is rare, and the passing inputs that were edited from cases say what matters.
	surveyed := surveyedOf(rest)
	near := slices.DeleteFunc(slices.Clone(rest), func(taken *sample) bool { return taken.surveyed || taken.aimed })
	var best term
	bestScore := 0.0
	for i, p := range s.properties {
		if slices.ContainsFunc(given, func(t term) bool { return t.property == i }) {
			continue
		}
		candidates := []term{{termKey: termKey{i, isTrue}, edge: 1, limit: 1, weight: 1}}
		if p.IsQuantity {
			candidates = quantityTerms(i, cases, rest)
		}
		for _, t := range candidates {
			if isExcluded(t) || countHolding(t, cases) < len(cases) {
				continue
			}
			score := t.weight * (rarity(t, surveyed) + rarity(t, near))
			if p.IsIncidental && 4*countHolding(t, rest) > len(cases) {
				continue
			}
			if p.IsIncidental {
				score *= incidentalWeight
			}
			if score > betterBy*bestScore && isInformative(t, cases, rest, len(given) > 0) {
				best = t
				bestScore = score
			}
		}
	}
	return best, bestScore > 0
}

// rarity is how many times over a term halves some samples.
func rarity(t term, samples []*sample) float64 {
	const prior = 3
	spanned := 0
	for _, taken := range samples {
		if t.spans(taken.values) {
			spanned++
		}
	}
	return math.Log2(float64(len(samples)+prior) / float64(spanned+prior))
}

func countHolding(t term, samples []*sample) int {
	count := 0
	for _, taken := range samples {
		if t.holds(taken.values) {
			count++
		}
	}
	return count
}

// isInformative is true of a term that accounts for a good part of the surveyed inputs that are not cases.
func isInformative(t term, cases, rest []*sample, isSecond bool) bool {
	const minLacking = 6
	surveyed := surveyedOf(rest)
	left := countHolding(t, surveyed)
	lacking := len(surveyed) - left
	// A common property says little of a rare failure, and most likely only comes with its cause.
	isWeak := left > 5*len(surveyedOf(cases)) || countHolding(t, rest) > 3*len(cases)
	isTooCommon := isWeak && 4*left > len(surveyed)
	switch {
	case lacking < minLacking || isTooCommon:
		return false
	case isSecond:
		// It makes the claim harder to read and likelier to be chance, so it must leave little unexplained.
		return lacking >= 2*left && 2*countHolding(t, rest) <= len(cases)
	case t.relation == isTrue:
		return 4*lacking >= left
	}
	// A threshold is more often a mere matter of size than a fact is, so it must account for more.
	return lacking >= left
}

func surveyedOf(samples []*sample) []*sample {
	return slices.DeleteFunc(slices.Clone(samples), func(taken *sample) bool { return !taken.surveyed })
}

// quantityTerms lists what could be claimed of one quantity.
func quantityTerms(property int, cases, rest []*sample) []term {
	const maxExact = 1e15
	var terms []term
	value := cases[0].values[property]
	if math.Abs(value) < maxExact {
		terms = append(terms, term{termKey: termKey{property, equals}, edge: value, limit: value, weight: 0.97})
	}
	for _, r := range []relation{atLeast, atMost} {
		if t, ok := threshold(term{termKey: termKey{property, r}}, cases, rest); ok {
			terms = append(terms, t)
		}
	}
	return terms
}

// widened turns "is 256" into "is at least 256" unless inputs beyond that were tried, since those may be cases too.
func widened(t term, rest []*sample) term {
	const (
		maxTiny   = 3
		minBeyond = 5
	)
	if t.relation != equals || math.Abs(t.limit) <= maxTiny {
		return t
	}
	wider := term{termKey: termKey{t.property, atLeast}, edge: math.Abs(t.limit), limit: math.Abs(t.limit), weight: t.weight}
	if t.limit < 0 {
		wider.relation = atMost
	}
	beyond := 0
	for _, taken := range rest {
		if wider.valueOf(taken.values) > wider.limit {
			beyond++
		}
	}
	if beyond >= minBeyond {
		return t
	}
	return wider
}

// typeLimits are the first numbers that a byte, a short, an int, a float, a double and a long cannot hold.
var typeLimits = []float64{1 << 7, 1 << 8, 1 << 15, 1 << 16, 1 << 24, 1 << 31, 1 << 32, 1 << 53, 1 << 63}

// threshold sets a term's limit. The lowest case seen is seldom the lowest that there is, even after refutation, so
// it is stated only where it looks like a constant of the program: the end of a type or an array, or a tiny number.
// Otherwise the limit has a wide margin.
func threshold(t term, cases, rest []*sample) (term, bool) {
	const (
		maxTiny  = 3
		maxSmall = 20
		minLarge = 10_000
	)
	t.edge = t.valueOf(slices.MinFunc(cases, t.compare).values)
	t.limit = t.edge
	below := math.Inf(-1)
	for _, taken := range rest {
		if value := t.valueOf(taken.values); value < t.edge {
			below = max(below, value)
		}
	}
	if math.IsInf(below, 0) || math.IsInf(t.edge, 0) {
		return t, false
	}
	size := math.Abs(t.edge)
	isAdjacent := t.edge == math.Trunc(t.edge) && below == t.edge-1
	sharp := isSharp(t, cases, rest)
	t.weight = 0.95
	for _, limit := range typeLimits {
		isInGap := sharp && limit > 1<<8 && limit/2 <= below && below < limit && limit <= t.edge
		if isInGap || limit <= t.edge && t.edge <= 1.01*limit {
			t.limit = limit
			return t, true
		}
	}
	if sharp && isAdjacent && (size <= maxSmall || isNearlyRound(size)) {
		return t, true
	}
	t.weight = 0.8
	switch {
	case isAdjacent && size <= maxTiny:
	case t.edge >= minLarge:
		t.limit = roundNumberBelow(t.edge / 4)
	case t.edge >= 2*maxTiny || sharp && t.edge > 0:
		t.limit = roundNumberBelow(t.edge / 2)
	case sharp && t.edge < 0:
		t.limit = -roundNumberBelow(4 * size)
	default:
		return t, false
	}
	return t, true
}

// isNearlyRound is true within 1 of a size that an array might have: a power of two, or a number such as 50, 300 or 1500.
func isNearlyRound(n float64) bool {
	for _, near := range []float64{n - 1, n, n + 1} {
		fraction, _ := math.Frexp(near)
		unit := math.Pow10(int(math.Log10(near))) / 2
		if fraction == 0.5 || near >= 50 && math.Mod(near, max(unit, 50)) == 0 {
			return true
		}
	}
	return false
}

// isSharp reports whether nearly every input from the edge on is a case, and those just past the edge above all.
func isSharp(t term, cases, rest []*sample) bool {
	const nearest = 12
	sorted := slices.SortedFunc(slices.Values(cases), t.compare)
	near := t.valueOf(sorted[min(nearest, len(sorted))-1].values)
	var casesNear, restNear, restBeyond int
	for _, taken := range cases {
		if t.valueOf(taken.values) <= near {
			casesNear++
		}
	}
	for _, taken := range rest {
		value := t.valueOf(taken.values)
		if value >= t.edge {
			restBeyond++
		}
		if t.edge <= value && value <= near {
			restNear++
		}
	}
	return 5*restNear <= casesNear && 4*restBeyond <= len(cases)
}

// roundNumberBelow returns the highest of 1, 2, 5, 10, 20 and so on that is at most x.
func roundNumberBelow(x float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(x))))
	for _, digit := range []float64{5, 2} {
		if digit*power <= x {
			return digit * power
		}
	}
	return power
}
