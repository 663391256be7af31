// Package mutate changes inputs as text, knowing no format: at random to find new ones,
// and step by step to shrink one. What it makes may be invalid, so a validator must vet it.
package mutate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/airjudge/airjudge/internal/engine"
)

// table is an input as lines of words.
type table [][]string

// cell is where a word is.
type cell struct{ line, column int }

func tableOf(text []byte) table {
	var t table
	for line := range strings.Lines(string(text)) {
		t = append(t, strings.Fields(line))
	}
	return t
}

func (t table) bytes() []byte {
	var text []byte
	for _, words := range t {
		text = append(append(text, strings.Join(words, " ")...), '\n')
	}
	return text
}

func (t table) clone() table {
	copied := make(table, len(t))
	for i, words := range t {
		copied[i] = slices.Clone(words)
	}
	return copied
}

func (t table) cells() []cell {
	var cells []cell
	for line, words := range t {
		for column := range words {
			cells = append(cells, cell{line, column})
		}
	}
	return cells
}

func (t table) at(c cell) *string { return &t[c.line][c.column] }

// integer reads a word as a number that has room to grow, and no leading zero.
func integer(word string) (int64, bool) {
	n, err := strconv.ParseInt(word, 10, 62)
	return n, err == nil && strconv.FormatInt(n, 10) == word
}

// unit is what a list is made of.
type unit int

const (
	letters unit = iota
	words
	lines
)

// list is some letters of a word, words of a line or lines of the input, which start at a cell.
type list struct {
	unit   unit
	start  cell
	length int
}

// resize takes a span of a list away, or else doubles it.
func (t table) resize(l list, span engine.Span, double bool) table {
	switch l.unit {
	case letters:
		*t.at(l.start) = string(resized([]rune(*t.at(l.start)), 0, span, double))
	case words:
		t[l.start.line] = resized(t[l.start.line], l.start.column, span, double)
	default:
		return table(resized(t, l.start.line, span, double)).clone()
	}
	return t
}

func resized[T any](items []T, start int, span engine.Span, double bool) []T {
	from := min(start+span.From, len(items))
	to := min(start+span.To, len(items))
	if double {
		return slices.Concat(items[:to], items[from:])
	}
	return slices.Concat(items[:from], items[to:])
}

// counter is a number that seems to say how long some lists are.
type counter struct {
	cell
	value int
	// lists has its letters, then its words, and at most one run of lines, which is an order that they can be resized in.
	lists []list
}

// resizeAll changes a counter along with its lists.
func (t table) resizeAll(c counter, span engine.Span, double bool) table {
	value := c.value - span.Len()
	if double {
		value = c.value + span.Len()
	}
	*t.at(c.cell) = strconv.Itoa(value)
	for _, l := range c.lists {
		// The list may have twice as many, or one more or less.
		factor := max(1, (l.length+c.value/2)/c.value)
		length := min(l.length, factor*span.Len())
		from := min(factor*span.From, l.length-length)
		t = t.resize(l, engine.Span{From: from, To: from + length}, double)
	}
	return t
}

// counters guesses which numbers count what. One number may come with several guesses.
func (t table) counters() []counter {
	const (
		maxCounters = 24
		maxTried    = 100
		// A count is in a short line, or starts a long one.
		longestHeading = 6
	)
	var counters []counter
	tried := 0
	for _, c := range t.cells() {
		value, isInteger := integer(*t.at(c))
		if !isInteger || value < 1 || value > engine.MaxInputBytes || c.column > 0 && len(t[c.line]) > longestHeading {
			continue
		}
		tried++
		if tried > maxTried || len(counters) >= maxCounters {
			break
		}
		within := t.listsWithinLines(c, int(value))
		if within != nil {
			counters = append(counters, counter{c, int(value), within})
		}
		for _, run := range t.runsOfLines(c, int(value)) {
			counters = append(counters, counter{c, int(value), []list{run}})
			if within != nil {
				counters = append(counters, counter{c, int(value), append(slices.Clip(within), run)})
			}
		}
	}
	return counters
}

func (t table) listsWithinLines(c cell, value int) []list {
	if len(t[c.line])-c.column-1 == value && c.line > 0 {
		return []list{{words, cell{c.line, c.column + 1}, value}}
	}
	var lists []list
	for line := c.line + 1; line < len(t); line++ {
		switch length := len(t[line]); {
		case length == 1 && len([]rune(t[line][0])) == value && value > 1:
			lists = append(lists, list{letters, cell{line, 0}, value})
		case length == value, length > 3 && slices.Contains([]int{value - 1, value + 1, 2 * value, 2*value - 1}, length):
			lists = append(lists, list{words, cell{line, 0}, length})
		}
	}
	return lists
}

// runsOfLines finds runs that end where the lines change in width, and that start there too or follow the counter.
func (t table) runsOfLines(c cell, value int) []list {
	const maxRuns = 2
	isEdge := func(line int) bool { return line == len(t) || line < len(t) && len(t[line]) != len(t[line-1]) }
	var runs []list
	for _, length := range []int{value, value - 1, 2 * value, 2*value - 2} {
		for start := c.line + 1; start+length <= len(t) && length > 0 && len(runs) < maxRuns; start++ {
			follows := start == c.line+1
			if (follows || isEdge(start)) && isEdge(start+length) || length == value && (follows || start+length == len(t)) && runs == nil {
				runs = append(runs, list{lines, cell{start, 0}, length})
			}
		}
	}
	return runs
}
