package warmair

import "github.com/airjudge/airjudge/internal/engine"

// history is a room after its simulation, with what happened on the way. Properties are read from it.
type history struct {
	*room
	answer int

	// reach is how many cells forward any heater's air gets.
	reach       int
	airOverlaps bool
	// meetsWall and touchesWall are by the direction of the air. It touches every wall of a cell that it warms or passes.
	meetsWall, touchesWall                [down + 1]bool
	wallAhead, wallBeside, wallOnDiagonal bool

	hottest                               int
	wallHoldsHeat, warmCorner, coldBorder bool

	// reached has the inspected cells that have been at K, and lastColdest is of the round before.
	reached                                    map[int]bool
	lastColdest                                int
	standstill, longestStandstill              int
	oneShort, fallsBack, someButNotAll, stalls bool
}

func newHistory(in *input) *history {
	h := &history{room: trueRules().newRoom(in), reached: map[int]bool{}}
	h.followAir()
	h.answer = count(func() bool {
		h.playRound(func(frame engine.Frame) {
			switch frame.Step {
			case "blow":
				h.beforeExchange()
			case "exchange":
				h.beforeCooling()
			default:
				h.afterRound()
			}
		})
		return finished(h.room)
	})
	return h
}

func (h *history) hasWall(p point, side int) bool {
	return h.contains(p) && h.walled[h.index(p)]&(1<<side) != 0
}

func (h *history) followAir() {
	warmed := make([]bool, len(h.cells))
	for _, one := range h.heaters {
		h.blowFrom(one, func(cell, power int) {
			h.airOverlaps = h.airOverlaps || warmed[cell]
			warmed[cell] = true
			h.reach = max(h.reach, heaterPower+1-power)
			h.touchesWall[one.facing] = h.touchesWall[one.facing] || h.walled[cell] != 0
			if power > 1 {
				h.lookAhead(h.point(cell), one.facing)
			}
		})
	}
}

// lookAhead notes the walls around air that goes on from a cell.
func (h *history) lookAhead(from point, forward int) {
	if h.hasWall(from, forward) {
		h.wallAhead = true
		h.meetsWall[forward] = true
	}
	for _, side := range sidesOf[forward][1:] {
		h.wallBeside = h.wallBeside || h.hasWall(from, side)
		if h.hasWall(from, side) || h.hasWall(from.step(side), forward) {
			h.wallOnDiagonal = true
			h.meetsWall[forward] = true
		}
		if next := from.step(side); h.contains(next) && h.walled[h.index(next)] != 0 {
			h.touchesWall[forward] = true
		}
	}
}

func (h *history) beforeExchange() {
	for _, temperature := range h.temperature {
		h.hottest = max(h.hottest, temperature)
	}
	for i := 0; i < len(h.walls) && !h.wallHoldsHeat; i++ {
		w := h.walls[i]
		difference := h.temperature[h.index(w.point)] - h.temperature[h.index(w.step(w.side))]
		h.wallHoldsHeat = difference/4 != 0
	}
}

func (h *history) beforeCooling() {
	last := len(h.cells) - 1
	for _, corner := range [...]int{0, h.columns - 1, last - h.columns + 1, last} {
		h.warmCorner = h.warmCorner || h.temperature[corner] > 0
	}
	for i, temperature := range h.temperature {
		h.hottest = max(h.hottest, temperature)
		h.coldBorder = h.coldBorder || temperature == 0 && h.edgesAt(h.point(i)) > 0
	}
}

func (h *history) afterRound() {
	for _, i := range h.inspected {
		if h.temperature[i] >= h.target {
			h.reached[i] = true
		} else if h.reached[i] {
			h.fallsBack = true
		}
	}
	h.someButNotAll = h.someButNotAll || 0 < len(h.reached) && len(h.reached) < len(h.inspected)
	coldest := h.coldest()
	h.oneShort = h.oneShort || coldest == h.target-1
	h.stalls = h.stalls || coldest <= h.lastColdest
	h.standstill++
	if coldest != h.lastColdest {
		h.standstill = 0
	}
	h.longestStandstill = max(h.longestStandstill, h.standstill)
	h.lastColdest = coldest
}
