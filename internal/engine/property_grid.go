package engine

import "fmt"

// AddGridProperties adds those of a room of R rows and C columns, each of which is within sides.
func AddGridProperties[T any](p *Properties[T], sides Bounds, shapeOf func(T) (rows, columns int)) {
	fact := func(english, korean string, holds func(rows, columns int) bool) {
		p.Fact(english, korean, func(subject T) bool { return holds(shapeOf(subject)) })
	}
	count := func(english, korean string, of func(rows, columns int) int) {
		p.Count(english, korean, func(subject T) int { return of(shapeOf(subject)) })
	}
	fact("R is greater than C", "R이 C보다 크", func(r, c int) bool { return r > c })
	fact("R is less than C", "R이 C보다 작", func(r, c int) bool { return r < c })
	fact("R differs from C", "R과 C가 같지 않", func(r, c int) bool { return r != c })
	fact("R equals C", "R과 C가 같", func(r, c int) bool { return r == c })
	for _, side := range sides {
		fact(fmt.Sprintf("R is %d", side), fmt.Sprintf("R이 %d이", side), func(r, _ int) bool { return r == side })
		fact(fmt.Sprintf("C is %d", side), fmt.Sprintf("C가 %d이", side), func(_, c int) bool { return c == side })
		fact(fmt.Sprintf("R or C is %d", side), fmt.Sprintf("R 또는 C가 %d이", side), func(r, c int) bool { return r == side || c == side })
		fact(fmt.Sprintf("R and C are both %d", side), fmt.Sprintf("R과 C가 모두 %d이", side), func(r, c int) bool { return r == side && c == side })
	}
	fact("R is odd", "R이 홀수이", func(r, _ int) bool { return r%2 == 1 })
	fact("R is even", "R이 짝수이", func(r, _ int) bool { return r%2 == 0 })
	fact("C is odd", "C가 홀수이", func(_, c int) bool { return c%2 == 1 })
	fact("C is even", "C가 짝수이", func(_, c int) bool { return c%2 == 0 })
	count("R", "R이", func(r, _ int) int { return r })
	count("C", "C가", func(_, c int) int { return c })
	count("the larger of R and C", "R과 C 중 큰 쪽이", func(r, c int) int { return max(r, c) })
	count("the smaller of R and C", "R과 C 중 작은 쪽이", func(r, c int) int { return min(r, c) })
	count("R × C", "R × C가", func(r, c int) int { return r * c })
}
