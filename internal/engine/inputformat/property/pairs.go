package property

import (
	"cmp"
	"math"
	"slices"

	"github.com/airjudge/airjudge/internal/engine/inputformat/expr"
)

// relations are the ways in which one value compares with another. The Korean follows the second's name.
var relations = []struct {
	phrase
	holds func(order int) bool
}{
	{phrase{"is greater than", "보다 크"}, func(order int) bool { return order > 0 }},
	{phrase{"is less than", "보다 작"}, func(order int) bool { return order < 0 }},
	{phrase{"equals", "과 같"}, func(order int) bool { return order == 0 }},
	{phrase{"differs from", "과 같지 않"}, func(order int) bool { return order != 0 }},
	{phrase{"is at least", " 이상이"}, func(order int) bool { return order >= 0 }},
	{phrase{"is at most", " 이하이"}, func(order int) bool { return order <= 0 }},
}

// addPair compares two fields. If only one is a list, it is the second.
func (s *Set) addPair(a, b field) {
	switch {
	case a.kind == expr.Text && b.kind == expr.Text && !b.isList:
		s.addTwoStrings(a, b)
	case a.kind == expr.Text || b.kind == expr.Text:
	case !b.isList && s.areAlike(a, b):
		s.addTwoNumbers(a, b)
	case !b.isList:
		s.Incidental(func() { s.addTwoNumbers(a, b) })
	case !a.isList:
		s.Incidental(func() { s.addNumberAndList(a, b) })
	case a.loop == b.loop && s.areAlike(a, b):
		s.addColumns(a, b)
	case a.loop == b.loop:
		s.Incidental(func() { s.addColumns(a, b) })
	default:
		s.Incidental(func() { s.addShared(a, b) })
	}
}

// areAlike is true of two numbers that have the same upper bound, as a grid's sides do.
func (s *Set) areAlike(a, b field) bool {
	shown := &subject{fields: s.source.Shown.Fields()}
	return len(a.in(shown)) > 0 && len(b.in(shown)) > 0 && expr.Compare(a.in(shown)[0].Max, b.in(shown)[0].Max) == 0
}

// both adds a fact about two fields that an input has once. It is false where either is missing.
func (s *Set) both(a, b field, english, korean string, holds func(x, y reading) bool) {
	s.Fact(english, korean, func(in *subject) bool {
		return len(a.in(in)) > 0 && len(b.in(in)) > 0 && holds(a.in(in)[0], b.in(in)[0])
	})
}

func (s *Set) addTwoNumbers(a, b field) {
	for _, r := range relations {
		s.both(a, b, a.english+" "+r.english+" "+b.english, a.korean+"이 "+b.korean+r.korean, func(x, y reading) bool { return r.holds(compare(x, y)) })
	}
	s.Incidental(func() { s.addArithmetic(a, b) })
}

func (s *Set) addArithmetic(a, b field) {
	if a.kind == expr.Integer && b.kind == expr.Integer {
		s.addMultiple(a, b)
		s.addMultiple(b, a)
	}
	s.addCombined(a, b, phrase{"the sum of " + a.english + " and " + b.english, a.korean + "과 " + b.korean + "의 합이"}, func(x, y float64) float64 { return x + y })
	s.addCombined(a, b, phrase{"the product of " + a.english + " and " + b.english, a.korean + "과 " + b.korean + "의 곱이"}, func(x, y float64) float64 { return x * y })
}

func (s *Set) addMultiple(a, b field) {
	s.both(a, b, a.english+" is a multiple of "+b.english, a.korean+"이 "+b.korean+"의 배수이", func(x, y reading) bool { return isMultiple(whole(x), whole(y)) })
	s.both(a, b, a.english+" is not a multiple of "+b.english, a.korean+"이 "+b.korean+"의 배수가 아니", func(x, y reading) bool { return !isMultiple(whole(x), whole(y)) })
}

func (s *Set) addCombined(a, b field, name phrase, combine func(x, y float64) float64) {
	s.Quantity(name.english, name.korean, func(in *subject) float64 {
		if len(a.in(in)) == 0 || len(b.in(in)) == 0 {
			return math.NaN()
		}
		return combine(number(a.in(in)[0]), number(b.in(in)[0]))
	})
}

func (s *Set) addNumberAndList(single, list field) {
	fact := func(english, korean string, holds func(x reading, all []reading) bool) {
		s.Fact(english, korean, func(in *subject) bool { return len(single.in(in)) > 0 && holds(single.in(in)[0], list.in(in)) })
	}
	for _, r := range relations[:3] {
		some := func(x reading, all []reading) bool {
			return slices.ContainsFunc(all, func(y reading) bool { return r.holds(compare(y, x)) })
		}
		fact("one of "+list.english+" "+r.english+" "+single.english, list.korean+" 중 하나가 "+single.korean+r.korean, some)
		fact("none of "+list.english+" "+r.english+" "+single.english, list.korean+" 중 어느 것도 "+single.korean+r.korean+"지 않",
			func(x reading, all []reading) bool { return !some(x, all) })
		fact("the sum of "+list.english+" "+r.english+" "+single.english, list.korean+"의 합이 "+single.korean+r.korean,
			func(x reading, all []reading) bool { return r.holds(cmp.Compare(sum(all), number(x))) })
	}
}

func (s *Set) addShared(a, b field) {
	s.Fact("one of "+a.english+" is also among "+b.english, a.korean+" 중 하나가 "+b.korean+" 중에도 있", func(in *subject) bool {
		seen := map[expr.Key]bool{}
		for _, r := range a.in(in) {
			seen[expr.KeyOf(r.Value)] = true
		}
		return slices.ContainsFunc(b.in(in), func(r reading) bool { return seen[expr.KeyOf(r.Value)] })
	})
}

// addColumns is for two fields of the same loop. It takes only readings that share a line.
func (s *Set) addColumns(a, b field) {
	fact := func(english, korean string, holds func(pairs [][2]reading) bool) {
		s.Fact(english, korean, func(in *subject) bool { return holds(linePairs(a.in(in), b.in(in))) })
	}
	for _, r := range relations[:4] {
		add := func() {
			fact("some line has one of "+a.english+" that "+r.english+" its one of "+b.english, a.korean+" 중 하나가 "+b.korean+" 중 같은 줄의 값"+r.korean, func(pairs [][2]reading) bool {
				return slices.ContainsFunc(pairs, func(pair [2]reading) bool { return r.holds(compare(pair[0], pair[1])) })
			})
		}
		// Among many lines, only an equal pair is unusual.
		if r.holds(0) {
			add()
		} else {
			s.Incidental(add)
		}
	}
	fact("two lines agree both in "+a.english+" and in "+b.english, a.korean+"과 "+b.korean+"이 모두 같은 두 줄이 있", func(pairs [][2]reading) bool {
		seen := map[expr.Key]bool{}
		for _, pair := range pairs {
			seen[expr.KeyOf(pair[0].Value, pair[1].Value)] = true
		}
		return len(seen) < len(pairs)
	})
	s.addShared(a, b)
	if !s.areRanges(a, b) {
		return
	}
	ranges := phrase{"the ranges from " + a.english + " to " + b.english, a.korean + "에서 " + b.korean + "까지의 구간 중 "}
	fact("two of "+ranges.english+" overlap or touch", ranges.korean+"겹치거나 맞닿는 둘이 있", func(pairs [][2]reading) bool { return reachesBack(pairs, 0) })
	fact("one of "+ranges.english+" lies within another", ranges.korean+"하나가 다른 구간 안에 있", func(pairs [][2]reading) bool { return reachesBack(pairs, 1) })
}

func linePairs(first, second []reading) [][2]reading {
	var pairs [][2]reading
	for len(first) > 0 && len(second) > 0 {
		order := cmp.Compare(first[0].Line, second[0].Line)
		if order == 0 {
			pairs = append(pairs, [2]reading{first[0], second[0]})
		}
		if order <= 0 {
			first = first[1:]
		}
		if order >= 0 {
			second = second[1:]
		}
	}
	return pairs
}

// areRanges reports whether the first field is never above the second, in the samples and the examples.
func (s *Set) areRanges(a, b field) bool {
	for _, in := range slices.Concat(s.source.Samples, s.source.Examples) {
		taken := &subject{fields: in.Fields()}
		if slices.ContainsFunc(linePairs(a.in(taken), b.in(taken)), func(pair [2]reading) bool { return compare(pair[0], pair[1]) > 0 }) {
			return false
		}
	}
	return len(s.source.Examples) > 0
}

// reachesBack reports whether some range has its start (end 0) or its end (1) within a range that starts no later.
func reachesBack(ranges [][2]reading, end int) bool {
	slices.SortFunc(ranges, func(x, y [2]reading) int { return cmp.Or(compare(x[0], y[0]), compare(y[1], x[1])) })
	// Until that happens the ends rise, so the range just before is the one to look at.
	for i := 1; i < len(ranges); i++ {
		if compare(ranges[i][end], ranges[i-1][1]) <= 0 {
			return true
		}
	}
	return false
}
