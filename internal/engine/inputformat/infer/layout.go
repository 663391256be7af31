package infer

import (
	"slices"
	"strconv"
)

// item is a line or a loop of a layout.
type item struct {
	// shapes has the one shape of a line, or one for each kind of line. It is nil for a loop.
	shapes []*shape

	body []*item
	// count is nil for a loop that ends at sentinel or, where that is empty, with the input.
	count    *count
	sentinel string
	// clauses and requirement are the rules that the draft gives a loop.
	clauses, requirement string
}

// shape is a line: a fixed word, some single values, and an array. Any may be missing.
type shape struct {
	kind    string
	scalars []*column
	array   *column
	// length is nil for an array that takes the rest of the line.
	length *count
}

// count is factor*column+offset, or with no column just the offset.
type count struct {
	column         *column
	factor, offset int
}

// at returns a negative number where the count has no value.
func (c count) at(p place) int {
	if c.column == nil {
		return c.offset
	}
	const maxCount = 1 << 30
	value, known := p.valueOf(c.column)
	if !known || value < 0 || value > maxCount {
		return -1
	}
	return c.factor*int(value) + c.offset
}

// place is a line of a test, with the integers that are known there.
type place struct {
	*document
	at    int
	known *binding
}

// binding is a list, the latest first, whose tail many places share.
type binding struct {
	column  *column
	value   int64
	earlier *binding
}

func (p place) isEnd() bool { return p.at >= len(p.lines) }

func (p place) valueOf(c *column) (int64, bool) {
	for b := p.known; b != nil; b = b.earlier {
		if b.column == c {
			return b.value, true
		}
	}
	return 0, false
}

func (p place) with(c *column, word string) place {
	if value, err := strconv.ParseInt(word, 10, 64); err == nil {
		p.known = &binding{column: c, value: value, earlier: p.known}
	}
	return p
}

// maxStepsPerLine leaves room for loops and arrays that are empty, and so take no line.
const maxStepsPerLine = 100

// walker follows a layout over a test.
type walker struct {
	// observe has each column note its values.
	observe   bool
	stepsLeft int
	// round is the place of the present line in its loop, from 0.
	round int
}

func (w *walker) items(items []*item, p place) (end place, fits bool) {
	for _, it := range items {
		w.stepsLeft--
		if it.shapes != nil {
			p, fits = w.line(it.shapes, p)
		} else {
			p, fits = w.loop(it, p)
		}
		if !fits || w.stepsLeft < 0 {
			return p, false
		}
	}
	return p, true
}

func (w *walker) loop(loop *item, p place) (end place, fits bool) {
	outer := w.round
	defer func() { w.round = outer }()
	rounds := len(p.lines) - p.at
	if loop.count != nil {
		if rounds = loop.count.at(p); rounds < 0 || rounds > len(p.lines)-p.at {
			return p, false
		}
	}
	for w.round = 0; w.round < rounds; w.round++ {
		if loop.count == nil && (p.isEnd() || p.lines[p.at] == loop.sentinel) {
			break
		}
		after, fits := w.items(loop.body, p)
		if !fits {
			return p, false
		}
		p.at = after.at
	}
	if loop.sentinel == "" {
		return p, true
	}
	p.at++
	return p, p.at <= len(p.lines)
}

func (w *walker) line(shapes []*shape, p place) (end place, fits bool) {
	s := shapes[0]
	if s.scalars == nil && s.kind == "" && s.length != nil && s.length.at(p) == 0 {
		return p, true // An empty array has a blank line.
	}
	if p.isEnd() {
		return p, false
	}
	words := wordsOf(p.lines[p.at])
	if !w.observe {
		w.stepsLeft -= len(words) / 4
	}
	if s.kind != "" {
		i := slices.IndexFunc(shapes, func(s *shape) bool { return s.kind == words[0] })
		if i < 0 {
			return p, false
		}
		s = shapes[i]
		words = words[1:]
	}
	if len(words) < len(s.scalars) {
		return p, false
	}
	for i, c := range s.scalars {
		if w.observe {
			c.observe(words[i], p, w.round)
		}
		p = p.with(c, words[i])
	}
	rest := words[len(s.scalars):]
	if s.array == nil && len(rest) > 0 || s.length != nil && s.length.at(p) != len(rest) {
		return p, false
	}
	if w.observe && s.array != nil {
		s.array.observeAll(rest, p)
	}
	p.at++
	return p, true
}

// anyLines is the layout that fits every text.
func anyLines() []*item {
	return []*item{{body: []*item{{shapes: []*shape{{array: &column{}}}}}}}
}
