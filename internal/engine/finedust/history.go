package finedust

import "slices"

// history is a room after its simulation, with what happened on the way. Properties are read from it.
type history struct {
	*room
	// fullest is the most that any cell holds when a step begins or ends.
	fullest int
	// mostSpreading and mostDusty are the most cells that spread, or hold dust, in one second.
	mostSpreading, mostDusty int
	// spread has the cells that have spread, and spreadLast those that did in the second before.
	spread, spreadLast []bool

	holdsFive, holdsFaint, blownClean bool
	// movesUnspread means that in some second the loops carry dust, though no cell spreads.
	movesUnspread bool

	// carried has the cells from which a loop has moved dust.
	carried []bool
	// caught is what the purifier has taken from each loop, and lull how long it has now taken nothing.
	caught [2]int
	lull   int
	// longestLull counts only a lull that ends.
	longestLull int
}

func newHistory(in *input) *history {
	size := len(in.dust)
	h := &history{room: trueRules().newRoom(in), spread: make([]bool, size), spreadLast: make([]bool, size), carried: make([]bool, size)}
	for range in.seconds {
		spreads := h.beforeSpreading()
		spread(h.room)
		h.beforeCirculating(spreads)
		circulate(h.room)
	}
	return h
}

// beforeSpreading reports whether any cell spreads.
func (h *history) beforeSpreading() bool {
	spreading := 0
	dusty := 0
	for i, amount := range h.dust {
		spreads := amount >= 5
		if spreads {
			spreading++
			h.spread[i] = true
		}
		if amount > 0 {
			dusty++
		}
		h.holdsFive = h.holdsFive || amount == 5
		h.holdsFaint = h.holdsFaint || !spreads && amount > 0
		h.blownClean = h.blownClean || amount == 0 && h.spreadLast[i]
		h.spreadLast[i] = spreads
	}
	h.fullest = max(h.fullest, slices.Max(h.dust))
	h.mostSpreading = max(h.mostSpreading, spreading)
	h.mostDusty = max(h.mostDusty, dusty)
	return spreading > 0
}

func (h *history) beforeCirculating(spreads bool) {
	h.fullest = max(h.fullest, slices.Max(h.dust))
	caught := 0
	for i, loop := range h.loops {
		for _, cell := range loop {
			if h.dust[cell] > 0 {
				h.carried[cell] = true
				h.movesUnspread = h.movesUnspread || !spreads
			}
		}
		last := h.dust[loop[len(loop)-1]]
		h.caught[i] += last
		caught += last
	}
	if caught == 0 {
		h.lull++
		return
	}
	h.longestLull = max(h.longestLull, h.lull)
	h.lull = 0
}
