package mutate

import (
	"strconv"

	"github.com/airjudge/airjudge/internal/engine"
)

// Edits lists ways to make a text simpler, the boldest first. Each is a function because most are never tried.
func Edits(text []byte) []func() []byte {
	// Shrinking the first words brings the rest in reach.
	const maxEdited = 40
	t := tableOf(text)
	var edits []func() []byte
	add := func(edit func(table) table) { edits = append(edits, func() []byte { return edit(t.clone()).bytes() }) }
	cut := func(l list) {
		for _, span := range engine.Spans(l.length)[min(1, l.length):] {
			add(func(t table) table { return t.resize(l, span, false) })
		}
	}
	for _, c := range t.counters() {
		for _, span := range engine.Spans(c.value) {
			add(func(t table) table { return t.resizeAll(c, span, false) })
		}
	}
	cut(list{lines, cell{}, len(t)})
	for line := range min(len(t), maxEdited) {
		cut(list{words, cell{line, 0}, len(t[line])})
	}
	cells := t.cells()
	for _, c := range cells[:min(len(cells), maxEdited)] {
		n, isInteger := integer(*t.at(c))
		if !isInteger {
			cut(list{letters, c, len([]rune(*t.at(c)))})
			continue
		}
		for _, lower := range engine.Lowered(n) {
			add(func(t table) table {
				*t.at(c) = strconv.FormatInt(lower, 10)
				return t
			})
		}
	}
	return edits
}
