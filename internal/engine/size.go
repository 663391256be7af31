package engine

import "cmp"

// Size says how hard an input is to follow by hand. Each field outweighs those after it.
type Size struct {
	// Excess is how far the input is beyond what fits on paper, so a small input has none.
	Excess int
	// Work grows in step with the time that solving it takes, as cells times rounds does on a grid.
	Work int
	// Pieces counts the things in it, such as heaters and walls.
	Pieces int
	// Amount is how large its numbers are.
	Amount int
}

// Compare orders sizes, the simplest first.
func (s Size) Compare(other Size) int {
	return cmp.Or(s.Excess-other.Excess, s.Work-other.Work, s.Pieces-other.Pieces, s.Amount-other.Amount)
}
