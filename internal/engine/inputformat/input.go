package inputformat

import (
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/engine/inputformat/expr"
)

// Input is a valid input, with the choices that it embodies. It never changes.
type Input struct {
	format  *Format
	text    []byte
	choices []choice
	runs    []*run
}

// Canonical has single spaces, LF and a final newline. Under Checktestdata it is the text as it came.
func (in *Input) Canonical() []byte { return in.text }

// Field is a field of the format, with all that one input has for it.
type Field struct {
	// Name is empty for a Checktestdata field with no variable. Fields in different blocks may share one.
	Name string
	Kind expr.Kind
	// Repeats means that the field is an array or is in a loop, so that it may have any number of readings.
	Repeats bool
	// Loop is the same for fields that are read in the same rounds, and means nothing unless Repeats.
	Loop     int
	Readings []Reading
}

// Reading is one value of a field.
type Reading struct {
	Value expr.Value
	// Min and Max are the bounds that a number had there.
	Min, Max expr.Value
	Line     int
	// Word is its place in the line, from 1. It is 0 unless the value is one whole word. Only Fields gives it, and Pass.
	Word int
	// Pass tells apart the passes through the field's loop, such as the rows of a table.
	Pass int
}

// Fields lists every field of the format, in the same order for each of its inputs.
func (in *Input) Fields() []Field {
	fields := make([]Field, len(in.format.fields))
	byID := map[int]*Field{}
	for i, f := range in.format.fields {
		fields[i] = Field{Name: f.name, Kind: f.kind, Repeats: f.loop != nil}
		if f.loop != nil {
			fields[i].Loop = f.loop.id
		}
		byID[f.id] = &fields[i]
	}
	words := in.wordPlaces()
	passes := in.passes()
	for i, c := range in.choices {
		if f := byID[c.node]; f != nil {
			f.Readings = append(f.Readings, Reading{Value: c.value, Min: c.min, Max: c.max, Line: c.line, Word: words[i], Pass: passes[i]})
		}
	}
	return fields
}

// passes gives, for each choice, the run of its innermost loop. Inner runs start later, so they overwrite outer ones.
func (in *Input) passes() []int {
	passes := make([]int, len(in.choices))
	for pass, r := range in.runs {
		for i := r.starts[0]; i < r.starts[r.rounds()]; i++ {
			passes[i] = pass
		}
	}
	return passes
}

// wordPlaces finds each choice among the words of its line. It goes from the right, since fixed words mostly come first.
func (in *Input) wordPlaces() []int {
	places := make([]int, len(in.choices))
	lines := strings.Split(string(in.text), "\n")
	var words []string
	line := 0
	for i, c := range slices.Backward(in.choices) {
		if c.field == nil || c.line < 1 || c.line > len(lines) {
			continue
		}
		if c.line != line {
			line = c.line
			words = strings.Fields(lines[line-1])
		}
		place := len(words)
		for place > 0 && words[place-1] != c.text {
			place--
		}
		places[i] = place
		words = words[:max(0, place-1)]
	}
	return places
}

// Graph is the edges that one run of a loop with "as graph" or "as tree" has read.
type Graph struct {
	Directed bool
	// Edges have their two ends, whose bounds are those of the vertices.
	Edges [][2]Reading
}

// Graphs lists the input's graphs in order.
func (in *Input) Graphs() []Graph {
	var graphs []Graph
	for _, r := range in.runs {
		g := r.loop.graph
		if g == nil {
			continue
		}
		edges := make([][2]Reading, r.rounds())
		for round := range edges {
			for _, c := range in.choices[r.starts[round]:r.starts[round+1]] {
				switch reading := (Reading{Value: c.value, Min: c.min, Max: c.max, Line: c.line}); c.field {
				case g.from:
					edges[round][0] = reading
				case g.to:
					edges[round][1] = reading
				}
			}
		}
		graphs = append(graphs, Graph{Directed: g.directed, Edges: edges})
	}
	return graphs
}

// Capped returns the input with each whole number that counts nothing lowered to at most limit, or nil if that is not valid.
func (in *Input) Capped(limit int64) []byte {
	choices := slices.Clone(in.choices)
	for i, c := range choices {
		if c.field != nil && c.field.kind == expr.Integer && c.field.role < countsRounds && expr.Compare(c.value, expr.Int(limit)) > 0 {
			choices[i] = c.withInteger(limit)
		}
	}
	return in.format.replay(choices)
}
