package engine

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Edit returns valid inputs that differ from another in one way. Not all need
// be simpler. It is a function because most edits are never tried.
type Edit func() []Input

// Span is the indexes from From up to, but not including, To.
type Span struct{ From, To int }

// Len counts the indexes.
func (s Span) Len() int { return s.To - s.From }

// Has reports whether the span holds an index.
func (s Span) Has(index int) bool { return s.From <= index && index < s.To }

// OneIndex returns a span of one of n things.
func OneIndex(random *rand.Rand, n int) Span {
	index := random.IntN(n)
	return Span{index, index + 1}
}

// Spans cuts n things into pieces to try without: the whole, halves, quarters
// and so on. It stops at pieces so small that trying each would cost too much.
func Spans(n int) []Span {
	const maxPieces = 50
	var spans []Span
	for length := n; length > 0 && n <= length*maxPieces; length /= 2 {
		for from := 0; from < n; from += length {
			spans = append(spans, Span{from, min(from+length, n)})
		}
	}
	return spans
}

// Crop returns a grid without some rows and columns.
func Crop(cells []int, width int, rows, columns Span) []int {
	var kept []int
	for i, cell := range cells {
		if !rows.Has(i/width) && !columns.Has(i%width) {
			kept = append(kept, cell)
		}
	}
	return kept
}

// Widen returns a grid with one more row or column of zeros, before the one with that index. The other index is -1.
func Widen(cells []int, width, row, column int) []int {
	if row >= 0 {
		return slices.Insert(slices.Clone(cells), row*width, make([]int, width)...)
	}
	var widened []int
	for line := range slices.Chunk(cells, width) {
		widened = append(widened, slices.Insert(slices.Clone(line), column, 0)...)
	}
	return widened
}

// Lowered lists numbers to try in place of n, which are nearer to 0, the boldest first. It takes
// single steps only from a small number, since from a large one there would be no end to them.
func Lowered(n int64) []int64 {
	const maxStepped = 32
	if n < 0 {
		lowered := Lowered(-max(n, -math.MaxInt64))
		for i := range lowered {
			lowered[i] = -lowered[i]
		}
		return append(lowered, -max(n, -math.MaxInt64))
	}
	round := int64(1)
	for round <= n/10 {
		round *= 10
	}
	tries := []int64{0, 1, 2, n / 1000, n / 10, n / 2, round, n / round * round, n - n/4}
	if n <= maxStepped {
		tries = append(tries, n-1)
	}
	tries = slices.DeleteFunc(tries, func(try int64) bool { return try >= n || try < 0 })
	slices.Sort(tries)
	return slices.Compact(tries)
}
