package mutate

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/airjudge/airjudge/internal/engine"
)

// Mutator makes small random changes, with the words and letters of some public inputs.
type Mutator struct{ words []string }

// New makes a Mutator.
func New(public [][]byte) *Mutator {
	m := &Mutator{}
	for _, text := range public {
		m.words = append(m.words, slices.Concat(tableOf(text)...)...)
	}
	return m
}

// Mutate changes one thing. Where that is the length of a list, it tries to mend the count.
func (m *Mutator) Mutate(random *rand.Rand, text []byte) []byte {
	t := tableOf(text)
	cells := t.cells()
	if len(cells) == 0 {
		return text
	}
	if len(m.words) == 0 {
		m = New([][]byte{text})
	}
	e := &mutation{Mutator: m, random: random, table: t, cells: cells, target: engine.OneOf(random, cells...)}
	engine.OneOf(random,
		e.changeWord, e.changeWord, e.changeWord, e.changeWord, e.changeEveryCopy, e.copyWord, e.swapWords,
		e.resizeCounted, e.resizeCounted, e.resizeCounted, e.resizeFree, e.moveLine,
	)()
	return e.bytes()
}

type mutation struct {
	*Mutator
	table
	random *rand.Rand
	cells  []cell
	target cell
}

func (e *mutation) changeWord() { *e.at(e.target) = e.changed(*e.at(e.target)) }

func (e *mutation) changeEveryCopy() {
	old := *e.at(e.target)
	changed := e.changed(old)
	for _, c := range e.cells {
		if *e.at(c) == old && (c.line > 0) == (e.target.line > 0) {
			*e.at(c) = changed
		}
	}
}

func (e *mutation) changed(word string) string {
	n, isInteger := integer(word)
	if !isInteger || len(word) > 3 && e.random.IntN(3) == 0 {
		return e.respelled([]rune(word))
	}
	near := n + int64(e.random.IntN(7)-3)
	power := int64(1)
	for range e.random.IntN(10) {
		power *= 10
	}
	return strconv.FormatInt(engine.OneOf(e.random, n+1, n-1, near, near, 0, 1, 2, -n, 2*n, n/2, int64(e.random.IntN(10)), e.random.Int64N(power+1), power), 10)
}

// respelled replaces, swaps, drops, doubles or adds letters.
func (e *mutation) respelled(word []rune) string {
	other := []rune(engine.OneOf(e.random, string(word), engine.OneOf(e.random, e.words...)))
	letter := engine.OneOf(e.random, other...)
	at := e.random.IntN(len(word))
	switch e.random.IntN(9) {
	case 0:
		next := min(at+1, len(word)-1)
		word[at], word[next] = word[next], word[at]
	case 1:
		word = slices.Insert(word, e.random.IntN(len(word)+1), letter)
	case 2, 3:
		if span := e.span(len(word)); span.Len() < len(word) {
			word = resized(word, 0, span, e.random.IntN(3) == 0)
		}
	case 4:
		word = other
	case 5:
		word = word[at:min(len(word), at+2+e.random.IntN(5))]
	default:
		word[at] = letter
	}
	return string(word)
}

// span is mostly of one.
func (e *mutation) span(length int) engine.Span {
	from := e.random.IntN(length)
	return engine.Span{From: from, To: from + 1 + engine.OneOf(e.random, 0, 0, e.random.IntN(length-from))}
}

// fellow picks a word that is likely of the same field as the target: one of its column, or of its line.
func (e *mutation) fellow() cell {
	inLine := e.random.IntN(2) == 0
	fellows := slices.DeleteFunc(slices.Clone(e.cells), func(c cell) bool {
		if inLine {
			return c.line != e.target.line
		}
		return c.column != e.target.column || len(e.table[c.line]) != len(e.table[e.target.line])
	})
	return engine.OneOf(e.random, fellows...)
}

func (e *mutation) copyWord() {
	*e.at(e.target) = engine.OneOf(e.random, *e.at(e.fellow()), *e.at(e.fellow()), engine.OneOf(e.random, e.words...))
}

func (e *mutation) swapWords() {
	a := e.at(e.target)
	b := e.at(e.fellow())
	*a, *b = *b, *a
}

func (e *mutation) resizeCounted() {
	counters := e.counters()
	if len(counters) == 0 {
		e.changeWord()
		return
	}
	// The first numbers are the likeliest to be counts.
	c := counters[min(e.random.IntN(len(counters)), e.random.IntN(len(counters)))]
	e.table = e.resizeAll(c, e.span(c.value), e.random.IntN(2) == 0)
}

func (e *mutation) resizeFree() {
	l := engine.OneOf(e.random, list{lines, cell{}, len(e.table)}, list{words, cell{e.target.line, 0}, len(e.table[e.target.line])})
	e.table = e.resize(l, e.span(l.length), e.random.IntN(2) == 0)
}

// moveLine swaps two lines, or copies one over the other.
func (e *mutation) moveLine() {
	t := e.table
	a := e.target.line
	b := engine.OneOf(e.random, e.fellow().line, min(a+1, len(t)-1), len(t)-1)
	if e.random.IntN(2) == 0 {
		t[a] = t[b]
		return
	}
	t[a], t[b] = t[b], t[a]
}

// SwapLines swaps any two lines, where Mutate swaps mostly those that look alike.
func SwapLines(random *rand.Rand, text []byte) []byte {
	t := tableOf(text)
	if len(t) == 0 {
		return text
	}
	a := random.IntN(len(t))
	b := random.IntN(len(t))
	t[a], t[b] = t[b], t[a]
	return t.bytes()
}
