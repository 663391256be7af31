package inputformat

import (
	"slices"

	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/engine/inputformat/expr"
)

// Edit returns a valid text that differs from an input in one way, or nil. It need not be simpler.
// It is a function because most edits are never tried.
type Edit func() []byte

// maxEdited bounds how many counts, strings or values are edited one by one. Shrinking the first brings the rest in reach.
const maxEdited = 60

// Edits lists ways to make the input simpler, the boldest first. They change its choices and
// not its text, so that whatever is taken away, every count and reference still agrees.
func (in *Input) Edits() []Edit {
	var edits []Edit
	for _, change := range slices.Concat(in.removals(), in.cuts(), in.fieldChanges(), in.valueChanges()) {
		edits = append(edits, func() []byte {
			choices := change(slices.Clone(in.choices))
			if choices == nil {
				return nil
			}
			return in.format.replay(choices)
		})
	}
	return edits
}

// change edits a copy of the choices, or returns nil if it has nothing to do.
type change func(choices []choice) []choice

// removals takes a span of rounds, letters or vertices from everything that one count drives.
func (in *Input) removals() []change {
	drives := map[int]bool{}
	referred := map[int]bool{}
	for _, r := range in.runs {
		for _, driver := range r.drivers {
			drives[driver] = true
		}
	}
	for _, c := range in.choices {
		if c.driver != noChoice && c.field.loop != nil && c.field.kind == expr.Integer {
			referred[c.driver] = true
		} else if c.driver != noChoice && c.field.kind == expr.Text {
			drives[c.driver] = true
		}
	}
	var changes []change
	edited := 0
	for driver, c := range in.choices {
		if !drives[driver] && !referred[driver] || c.number() > engine.MaxInputBytes || edited == maxEdited {
			continue
		}
		edited++
		for _, span := range engine.Spans(c.number()) {
			if expr.Compare(expr.Int(int64(c.number()-span.Len())), c.min) < 0 {
				continue
			}
			r := removal{in: in, driver: driver, span: span}
			if referred[driver] {
				changes = append(changes, r.ofReferences, r.renumbered)
			}
			changes = append(changes, r.inPlace)
		}
	}
	return changes
}

// removal lowers one count by the length of a span.
type removal struct {
	in     *Input
	driver int
	span   engine.Span
}

// inPlace drops the span's rounds and letters, and leaves the values that remain alone.
func (r removal) inPlace(choices []choice) []choice {
	dropped := make([]bool, len(choices))
	for _, run := range r.in.runs {
		if slices.Contains(run.drivers, r.driver) {
			rounds := r.scaledTo(run.rounds())
			drop(dropped, run.starts[rounds.From], run.starts[rounds.To])
		}
	}
	return r.finish(choices, dropped)
}

// renumbered is inPlace for values that refer to the things counted, as a permutation's do.
func (r removal) renumbered(choices []choice) []choice {
	r.renumber(choices)
	return r.inPlace(choices)
}

// ofReferences drops the rounds that mention the span, as the edges of some vertices do, from whichever loop has them.
func (r removal) ofReferences(choices []choice) []choice {
	dropped := make([]bool, len(choices))
	for _, run := range r.in.runs {
		count := 0
		for round := range run.rounds() {
			mentions := func(c choice) bool { return r.isReference(c) && c.field.loop == run.loop && r.span.Has(positionOf(c)) }
			if slices.ContainsFunc(r.in.choices[run.starts[round]:run.starts[round+1]], mentions) {
				drop(dropped, run.starts[round], run.starts[round+1])
				count++
			}
		}
		switch {
		case slices.Contains(run.drivers, r.driver) && count == 0:
			rounds := r.scaledTo(run.rounds())
			drop(dropped, run.starts[rounds.From], run.starts[rounds.To])
		case !slices.Contains(run.drivers, r.driver) && count > 0 && len(run.drivers) > 0:
			other := run.drivers[0]
			choices[other] = choices[other].withInteger(int64(r.in.choices[other].number() - count))
		}
	}
	r.renumber(choices)
	return r.finish(choices, dropped)
}

func drop(dropped []bool, from, to int) {
	for i := from; i < to; i++ {
		dropped[i] = true
	}
}

// scaledTo moves the span to a loop of so many rounds, which may be n-1 or 2*n where the count is n.
func (r removal) scaledTo(rounds int) engine.Span {
	count := r.in.choices[r.driver].number()
	factor := max(1, (rounds+count/2)/count)
	length := min(rounds, factor*r.span.Len())
	from := min(max(0, factor*r.span.From+min(0, rounds-factor*count)), rounds-length)
	return engine.Span{From: from, To: from + length}
}

func (r removal) isReference(c choice) bool {
	return c.driver == r.driver && c.field.kind == expr.Integer && c.field.loop != nil
}

// positionOf counts from 0, whether the reference does or counts from 1.
func positionOf(reference choice) int {
	if reference.min == expr.Int(0) {
		return reference.number()
	}
	return reference.number() - 1
}

// renumber closes the gap that the span leaves. A reference into the span goes to what comes before it.
func (r removal) renumber(choices []choice) {
	for i, c := range choices {
		if r.isReference(c) && positionOf(c) >= r.span.From {
			choices[i] = c.withInteger(int64(c.number() - min(r.span.Len(), positionOf(c)-r.span.From+1)))
		}
	}
}

func (r removal) finish(choices []choice, dropped []bool) []choice {
	count := r.in.choices[r.driver]
	choices[r.driver] = count.withInteger(int64(count.number() - r.span.Len()))
	kept := choices[:0]
	for i, c := range choices {
		if c.driver == r.driver && c.field.kind == expr.Text {
			c.text = without(c.text, r.scaledTo(len([]rune(c.text))))
		}
		if !dropped[i] {
			kept = append(kept, c)
		}
	}
	return kept
}

func without(text string, span engine.Span) string {
	return string(slices.Delete([]rune(text), span.From, span.To))
}

// cuts takes letters from the strings whose length is free.
func (in *Input) cuts() []change {
	var changes []change
	edited := 0
	for i, c := range in.choices {
		if c.field == nil || c.field.kind != expr.Text || c.field.words != nil || edited == maxEdited ||
			c.field.min != nil && c.field.min == c.field.max || len(c.text) < 2 {
			continue
		}
		edited++
		length := len([]rune(c.text))
		for _, span := range append([]engine.Span{{From: 1, To: length}}, engine.Spans(length)...) {
			changes = append(changes, func(choices []choice) []choice {
				choices[i].text = without(c.text, span)
				return choices
			})
		}
	}
	return changes
}
