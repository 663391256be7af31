package problem

import (
	"cmp"
	"slices"
)

// SmallestFirst returns a copy of the tests, in order of the size of their inputs.
func SmallestFirst(tests []Test) []Test {
	return slices.SortedStableFunc(slices.Values(tests), func(a, b Test) int { return cmp.Compare(a.Input.Size, b.Input.Size) })
}
