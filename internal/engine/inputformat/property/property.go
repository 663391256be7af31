// Package property lists what can be said of the inputs of any format: the bounds, signs, repeats and
// order of its numbers, the letters of its strings, how two fields compare, and the shape of its graphs.
package property

import (
	"math"
	"slices"

	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/engine/inputformat"
	"github.com/airjudge/airjudge/internal/engine/inputformat/expr"
)

const (
	// maxFields have properties, and the first maxPaired of them are compared with each other.
	maxFields = 16
	maxPaired = 8
)

// Source is what properties are worded from.
type Source struct {
	// Shown is the failing input that the reader has in front of them.
	Shown *inputformat.Input
	// Samples give the words and letters that a property may quote, as Shown does.
	Samples []*inputformat.Input
	// Examples show which fields always stand in the same place. Nothing of them is quoted.
	Examples []*inputformat.Input
	// HasNames means that readers know the fields by their names. Otherwise a field is called by its place.
	HasNames bool
	// HasBounds means that the format's bounds are the problem's own, and not guesses from hidden tests.
	HasBounds bool
}

// Set has the properties of one format.
type Set struct {
	engine.Properties[*subject]
	source Source
}

// subject is an input, taken apart once for all its properties.
type subject struct {
	fields []inputformat.Field
	graphs []graph
}

type reading = inputformat.Reading

// New lists the properties, the plainest first.
func New(source Source) *Set {
	s := &Set{source: source}
	var scalars, lists []field
	for _, f := range nameFields(source) {
		if f.isList {
			lists = append(lists, f)
		} else {
			scalars = append(scalars, f)
		}
	}
	for _, f := range scalars {
		if f.kind != expr.Text {
			s.addNumber(f)
		}
	}
	s.addGraphs()
	for _, f := range slices.Concat(scalars, lists) {
		if f.kind == expr.Text {
			s.addStrings(f)
		} else if f.isList {
			s.addNumbers(f)
		}
	}
	paired := slices.Concat(scalars, lists)
	paired = paired[:min(len(paired), maxPaired)]
	for i, second := range paired {
		for _, first := range paired[:i] {
			s.addPair(first, second)
		}
	}
	return s
}

// Measure gives the value of each property for an input of the same format.
func (s *Set) Measure(in *inputformat.Input) []float64 {
	taken := &subject{fields: in.Fields()}
	for _, g := range in.Graphs() {
		taken.graphs = append(taken.graphs, newGraph(g))
	}
	return s.Properties.Measure(taken)
}

// some adds the fact that a field has a reading that matches.
func (s *Set) some(f field, english, korean string, matches func(reading) bool) {
	one := f.one()
	s.Fact(one.english+" "+english, one.korean+" "+korean, func(in *subject) bool { return slices.ContainsFunc(f.in(in), matches) })
}

// list adds a fact about all the readings of a field. Where those make several lists, one list is enough.
func (s *Set) list(f field, english, korean string, holds func([]reading) bool) {
	s.Fact(f.within.english+english, f.within.korean+korean, func(in *subject) bool {
		return slices.ContainsFunc(f.lists(in), holds)
	})
}

// most adds the highest of a measure over a field's readings.
func (s *Set) most(f field, english, korean string, of func(reading) float64) {
	s.Quantity(english, korean, func(in *subject) float64 { return extreme(f.in(in), of, math.Max) })
}

// least adds the lowest.
func (s *Set) least(f field, english, korean string, of func(reading) float64) {
	s.Quantity(english, korean, func(in *subject) float64 { return extreme(f.in(in), of, math.Min) })
}

func extreme(readings []reading, of func(reading) float64, pick func(a, b float64) float64) float64 {
	if len(readings) == 0 {
		return math.NaN()
	}
	best := of(readings[0])
	for _, r := range readings[1:] {
		best = pick(best, of(r))
	}
	return best
}

func every(readings []reading, matches func(reading) bool) bool {
	return !slices.ContainsFunc(readings, func(r reading) bool { return !matches(r) })
}

func compare(a, b reading) int { return expr.Compare(a.Value, b.Value) }

func hasRepeat(readings []reading) bool {
	seen := make(map[expr.Key]bool, len(readings))
	for _, r := range readings {
		seen[expr.KeyOf(r.Value)] = true
	}
	return len(seen) < len(readings)
}

// hasNeighbours reports whether some reading and the next compare in a way.
func hasNeighbours(readings []reading, order int) bool {
	for i := 1; i < len(readings); i++ {
		if compare(readings[i-1], readings[i]) == order {
			return true
		}
	}
	return false
}

// addRepeats is for a list of numbers or of strings.
func (s *Set) addRepeats(f field) {
	en := f.english
	ko := f.korean
	s.list(f, "two of "+en+" are equal", ko+" 중에 같은 것이 있", hasRepeat)
	s.list(f, "no two of "+en+" are equal", ko+" 중에 같은 것이 없", func(all []reading) bool { return !hasRepeat(all) })
	s.list(f, "two neighbours among "+en+" are equal", ko+" 중 이웃한 둘이 같", func(all []reading) bool { return hasNeighbours(all, 0) })
	differ := func(all []reading) bool { return hasNeighbours(all, -1) || hasNeighbours(all, 1) }
	s.list(f, en+" are all the same", ko+"이 모두 같", func(all []reading) bool { return !differ(all) })
	s.list(f, en+" are not all the same", ko+"이 모두 같지는 않", differ)
}

func (s *Set) addOrder(f field) {
	en := f.english
	ko := f.korean
	s.list(f, en+" are not in rising order", ko+"이 오름차순이 아니", func(all []reading) bool { return hasNeighbours(all, 1) })
	s.list(f, en+" are not in falling order", ko+"이 내림차순이 아니", func(all []reading) bool { return hasNeighbours(all, -1) })
	s.list(f, en+" never fall", ko+"이 오름차순이", func(all []reading) bool { return !hasNeighbours(all, 1) })
	s.list(f, en+" never rise", ko+"이 내림차순이", func(all []reading) bool { return !hasNeighbours(all, -1) })
}
