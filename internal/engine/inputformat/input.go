package inputformat

import "github.com/airjudge/airjudge/internal/engine/inputformat/expr"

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
	Repeats  bool
	Readings []Reading
}

// Reading is one value of a field.
type Reading struct {
	Value expr.Value
	// Min and Max are the bounds that a number had there.
	Min, Max expr.Value
	Line     int
}

// Fields lists every field of the format, in the same order for each of its inputs.
func (in *Input) Fields() []Field {
	fields := make([]Field, len(in.format.fields))
	byID := map[int]*Field{}
	for i, f := range in.format.fields {
		fields[i] = Field{Name: f.name, Kind: f.kind, Repeats: f.loop != nil}
		byID[f.id] = &fields[i]
	}
	for _, c := range in.choices {
		if f := byID[c.node]; f != nil {
			f.Readings = append(f.Readings, Reading{Value: c.value, Min: c.min, Max: c.max, Line: c.line})
		}
	}
	return fields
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
