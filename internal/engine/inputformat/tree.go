package inputformat

import (
	"slices"

	"github.com/airjudge/airjudge/internal/engine/inputformat/expr"
	"github.com/airjudge/airjudge/internal/engine/inputformat/pattern"
)

// step is one of *field, *repeat, *branch, *oneOf, literal, endOfLine, endOfFile, assertion, assignment and unset.
type step any

// literal is text that must be there: exactly, or as a word in the teacher's language.
type literal struct{ text *expr.Expr }

// endOfLine is for the teacher's language. In Checktestdata a line's end is a literal.
type endOfLine struct{}

type endOfFile struct{}

type assertion struct{ condition *expr.Expr }

type assignment struct{ target, value *expr.Expr }

type unset struct{ slot int }

// field is a number or a string of the input.
type field struct {
	id   int
	name string
	kind expr.Kind
	// target is the variable that gets the value, or nil.
	target *expr.Expr
	// min and max bound a number, or the length of a string. They may be nil for a string.
	// Checktestdata holds a string to its pattern alone, and they only guide the writer.
	min, max *expr.Expr
	// loop is the innermost one around the field, or nil.
	loop *repeat
	// feeds are the lists that grow each time that the field has a value.
	feeds []feed

	// A real has from minDecimals to maxDecimals digits after its point, unless those are nil.
	minDecimals, maxDecimals *expr.Expr
	notation                 notation

	// A string is one of words, or matches pattern, or else is made of alphabet.
	words       []string
	pattern     *pattern.Pattern
	patternText string
	alphabet    alphabet

	// The rest only guides drawing.
	hints []string
	role  role
	// total is the most that the field's values may add up to within its loop, or nil.
	total *expr.Expr
	// steady means that the field has a rule in its loop, and the same bounds in every round.
	steady bool
}

type notation int

const (
	anyNotation notation = iota
	fixed
	scientific
)

// role says what other steps make of a whole number, and is 0 for nothing. Each outweighs those before it.
type role int

const (
	// boundsOthers is a number such as a graph's count of vertices, which bounds a field that repeats.
	boundsOthers role = iota + 1
	// countsRounds gives a loop its count, or a string its length.
	countsRounds
	// countsCases counts rounds that have counts of their own, as the number of test cases does.
	countsCases
)

// feed appends an expression's value to a list, for the likes of sum(n) and a[i].
type feed struct {
	slot  int
	value *expr.Expr
}

// ending says how a loop knows that it is over.
type ending int

const (
	afterCount ending = iota
	whileTrue
	atLineEnd
	atFileEnd
	atSentinel
)

// repeat is a loop: over lines, or over the elements of an array within a line.
type repeat struct {
	id     int
	ending ending
	// count is for afterCount, and condition for whileTrue. The other endings may have fewest and most.
	count, condition, fewest, most *expr.Expr
	sentinel                       []string
	// array is the name of the array that the loop reads, or empty.
	array string
	// index, unless nil, is the variable that counts the rounds from firstIndex.
	index      *expr.Expr
	firstIndex int
	separator  []step
	body       []step
	// lists start empty each time that the loop starts.
	lists []int

	// distinct has tuples that must differ from round to round. In Checktestdata they only guide the writer.
	distinct [][]*field
	orders   []order
	graph    *graph
	grid     *grid
}

// order says that a field's values are sorted.
type order struct {
	field              *field
	strict, descending bool
}

// graph says that each round is an edge.
type graph struct {
	from, to *field
	// first and last bound the vertices.
	first, last                          *expr.Expr
	directed, simple, connected, acyclic bool
	// rising and falling mean that the bounds of one end put it above, or below, the other.
	rising, falling bool
}

// grid says that each round is a row.
type grid struct {
	row *field
	// once are the letters that the whole grid has exactly one of.
	once []rune
}

// branch is an if.
type branch struct {
	id              int
	condition       *expr.Expr
	then, otherwise []step
}

// oneOf is a line of one of several kinds.
type oneOf struct {
	id      int
	options [][]step
}

// walk calls visit for each step, before those within it.
func walk(steps []step, visit func(step)) {
	for _, s := range steps {
		visit(s)
		switch s := s.(type) {
		case *repeat:
			walk(s.separator, visit)
			walk(s.body, visit)
		case *branch:
			walk(s.then, visit)
			walk(s.otherwise, visit)
		case *oneOf:
			for _, option := range s.options {
				walk(option, visit)
			}
		}
	}
}

// assignRoles finds the fields that decide how large an input is.
func (f *Format) assignRoles() {
	roles := make([]role, f.slots)
	raise := func(x *expr.Expr, to role) {
		for _, slot := range x.Slots() {
			roles[slot] = max(roles[slot], to)
		}
	}
	var assignments []assignment
	walk(f.steps, func(s step) {
		switch s := s.(type) {
		case *repeat:
			s.markSteadyFields()
			raise(s.count, countsRounds)
			if s.hasCountsOfItsOwn() {
				raise(s.count, countsCases)
			}
		case *field:
			if s.kind == expr.Text {
				raise(s.min, countsRounds)
			} else if s.loop != nil {
				raise(s.max, boundsOthers)
			}
		case assignment:
			assignments = append(assignments, s)
		}
	})
	for i := len(assignments) - 1; i >= 0; i-- {
		raise(assignments[i].value, roles[assignments[i].target.Slot])
	}
	for _, field := range f.fields {
		if field.target != nil && field.kind == expr.Integer {
			field.role = roles[field.target.Slot]
		}
	}
}

// hasCountsOfItsOwn reports whether a round reads a number that says how long the round is.
func (loop *repeat) hasCountsOfItsOwn() bool {
	read := map[int]bool{}
	found := false
	walk(loop.body, func(s step) {
		var count *expr.Expr
		switch s := s.(type) {
		case *repeat:
			count = s.count
		case *field:
			if s.kind == expr.Text {
				count = s.min
			} else if s.target != nil {
				read[s.target.Slot] = true
			}
		}
		for _, slot := range count.Slots() {
			found = found || read[slot]
		}
	})
	return found
}

func (loop *repeat) markSteadyFields() {
	mark := func(f *field) { f.steady = !loop.changes(f.min) && !loop.changes(f.max) }
	for _, tuple := range loop.distinct {
		mark(tuple[0])
	}
	for _, o := range loop.orders {
		mark(o.field)
	}
}

// changes reports whether an expression depends on what the loop sets.
func (loop *repeat) changes(x *expr.Expr) bool {
	slots := x.Slots()
	if len(slots) == 0 {
		return false
	}
	changes := loop.index != nil && slices.Contains(slots, loop.index.Slot)
	walk(loop.body, func(s step) {
		switch s := s.(type) {
		case *field:
			changes = changes || s.target != nil && slices.Contains(slots, s.target.Slot)
		case assignment:
			changes = changes || slices.Contains(slots, s.target.Slot)
		}
	})
	return changes
}
