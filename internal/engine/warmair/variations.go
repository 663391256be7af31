package warmair

import (
	"math/rand/v2"
	"slices"

	"github.com/airjudge/airjudge/internal/engine"
)

// Scaled implements engine.Engine. Its inspected cell is walled in, so that every round is played.
func (Engine) Scaled(random *rand.Rand, side int) engine.Input {
	side = max(minSide+1, min(side, maxSide))
	for {
		in := plan{rows: bounds{side, side}, columns: bounds{side, side}, heaters: bounds{10, 10}, walls: bounds{20, 20}}.drawGrid(random)
		in.cells[0] = inspected
		in.target = maxTarget
		for _, w := range []wall{wallBeside(point{}, right), wallBeside(point{}, down)} {
			if !slices.Contains(in.walls, w) {
				in.walls = append(in.walls, w)
			}
		}
		if in.repair() && in.Play(nil) > maxRounds {
			return in
		}
	}
}

// Varied implements engine.Input. As with Edits, K is mostly put at a threshold again.
func (in *input) Varied(random *rand.Rand) engine.Input {
	varied := in.clone()
	engine.OneOf(random, variations...)(varied, random)
	if varied.rows > maxSide || varied.columns > maxSide || !varied.repair() {
		return nil
	}
	last := in.chocolates()
	round := engine.OneOf(random, last, last, last, max(1, last-1), last+1, 1+random.IntN(maxRounds+1))
	records := varied.records(round)
	varied.target = max(1, min(engine.OneOf(random, in.target, records[round], records[round]+1, records[round-1]+1), maxTarget))
	return varied
}

var variations = []func(in *input, random *rand.Rand){
	func(*input, *rand.Rand) {}, // Only K changes.
	func(in *input, random *rand.Rand) { in.widen(random.IntN(in.rows+1), -1) },
	func(in *input, random *rand.Rand) { in.widen(-1, random.IntN(in.columns+1)) },
	func(in *input, random *rand.Rand) { in.crop(engine.OneIndex(random, in.rows), engine.Span{}) },
	func(in *input, random *rand.Rand) { in.crop(engine.Span{}, engine.OneIndex(random, in.columns)) },
	func(in *input, random *rand.Rand) {
		in.cells[random.IntN(len(in.cells))] = bounds{right, inspected}.Draw(random)
	},
	func(in *input, random *rand.Rand) {
		in.cells[engine.OneOf(random, in.where(isHeater)...)] = bounds{empty, down}.Draw(random)
	},
	func(in *input, random *rand.Rand) {
		facing := in.cells[engine.OneOf(random, in.where(isHeater)...)]
		in.fill(in.where(func(cell int) bool { return cell == facing }), bounds{empty, down}.Draw(random))
	},
	func(in *input, random *rand.Rand) {
		in.cells[engine.OneOf(random, in.where(isInspected)...)] = empty
		in.cells[random.IntN(len(in.cells))] = inspected
	},
	func(in *input, random *rand.Rand) {
		w := wall{in.point(random.IntN(len(in.cells))), engine.OneOf(random, up, right)}
		if !slices.Contains(in.walls, w) {
			in.walls = append(in.walls, w)
		}
	},
	func(in *input, random *rand.Rand) {
		if len(in.walls) > 0 {
			i := random.IntN(len(in.walls))
			in.walls = slices.Delete(in.walls, i, i+1)
		}
	},
	func(in *input, random *rand.Rand) {
		side := engine.OneOf(random, up, right)
		in.walls = slices.DeleteFunc(in.walls, func(w wall) bool { return w.side == side })
	},
	func(in *input, random *rand.Rand) { in.reflect(random.IntN(3)) },
}

// widen adds an empty row or column. The other index is -1.
func (in *input) widen(row, column int) {
	in.cells = engine.Widen(in.cells, in.columns, row, column)
	if row >= 0 {
		in.rows++
	} else {
		in.columns++
	}
	for i, w := range in.walls {
		if 0 <= row && row <= w.row {
			in.walls[i].row++
		}
		if 0 <= column && column <= w.column {
			in.walls[i].column++
		}
	}
}

// reflect mirrors the room from left to right (0), from top to bottom (1) or in its diagonal (2).
func (in *input) reflect(axis int) {
	before := in.clone()
	turned := [...][inspected + 1]int{
		{empty, left, right, up, down, inspected},
		{empty, right, left, down, up, inspected},
		{empty, down, up, left, right, inspected},
	}[axis]
	moved := func(p point) point {
		return [...]point{{p.row, before.columns - 1 - p.column}, {before.rows - 1 - p.row, p.column}, {p.column, p.row}}[axis]
	}
	if axis == 2 {
		in.rows, in.columns = in.columns, in.rows
	}
	for i, cell := range before.cells {
		in.cells[in.index(moved(before.point(i)))] = turned[cell]
	}
	for i, w := range before.walls {
		in.walls[i] = wallBeside(moved(w.point), turned[w.side])
	}
}
