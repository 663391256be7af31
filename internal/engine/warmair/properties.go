package warmair

import (
	"slices"

	"github.com/airjudge/airjudge/internal/engine"
)

var properties = listProperties()

// Properties implements engine.Engine.
func (Engine) Properties() []engine.Property { return slices.Clone(properties.List) }

// Measure implements engine.Input.
func (in *input) Measure() []float64 { return properties.Measure(newHistory(in)) }

type propertyList = engine.Properties[*history]

func listProperties() *propertyList {
	p := &propertyList{}
	engine.AddGridProperties(p, anySide, func(h *history) (int, int) { return h.rows, h.columns })
	addHeaterProperties(p)
	addWallProperties(p)
	addAirProperties(p)
	addInspectionProperties(p)
	addHeatProperties(p)
	return p
}

// facings are the sets of directions that a program is likely to handle alike.
var facings = []struct {
	english, korean string
	directions      []int
}{
	{"right", "오른쪽", []int{right}},
	{"left", "왼쪽", []int{left}},
	{"up", "위쪽", []int{up}},
	{"down", "아래쪽", []int{down}},
	{"left or right", "왼쪽이나 오른쪽", []int{left, right}},
	{"up or down", "위쪽이나 아래쪽", []int{up, down}},
	{"left or up", "왼쪽이나 위쪽", []int{left, up}},
	{"right or down", "오른쪽이나 아래쪽", []int{right, down}},
	{"left or down", "왼쪽이나 아래쪽", []int{left, down}},
	{"right or up", "오른쪽이나 위쪽", []int{right, up}},
}

func addHeaterProperties(p *propertyList) {
	p.Fact("there is more than one heater", "온풍기가 둘 이상이", func(h *history) bool { return len(h.heaters) > 1 })
	p.Fact("there is only one heater", "온풍기가 하나뿐이", func(h *history) bool { return len(h.heaters) == 1 })
	for _, f := range facings {
		p.Fact("a heater faces "+f.english, f.korean+"을 향한 온풍기가 있", func(h *history) bool {
			return slices.ContainsFunc(h.heaters, func(one heater) bool { return slices.Contains(f.directions, one.facing) })
		})
	}
	p.Fact("two heaters face different ways", "방향이 서로 다른 온풍기가 있", func(h *history) bool {
		return slices.ContainsFunc(h.heaters, func(one heater) bool { return one.facing != h.heaters[0].facing })
	})
	p.Fact("two heaters face the same way", "방향이 같은 온풍기가 둘 이상 있", func(h *history) bool {
		var facing [down + 1]int
		for _, one := range h.heaters {
			facing[one.facing]++
		}
		return slices.Max(facing[:]) > 1
	})
	p.Fact("a heater is on the border", "테두리에 온풍기가 있", func(h *history) bool {
		return slices.ContainsFunc(h.heaters, func(one heater) bool { return h.edgesAt(one.point) > 0 })
	})
	p.Count("the number of heaters", "온풍기의 수가", func(h *history) int { return len(h.heaters) })
}

func addWallProperties(p *propertyList) {
	some := func(english, korean string, matches func(*history, wall) bool) {
		p.Fact(english, korean, func(h *history) bool {
			return slices.ContainsFunc(h.walls, func(w wall) bool { return matches(h, w) })
		})
	}
	p.Fact("there is a wall", "벽이 있", func(h *history) bool { return len(h.walls) > 0 })
	p.Fact("there is no wall", "벽이 없", func(h *history) bool { return len(h.walls) == 0 })
	p.Fact("W is R × C, the most that it may be", "W가 최댓값인 R × C이", func(h *history) bool { return len(h.walls) == len(h.cells) })
	some("a wall has t = 0", "t가 0인 벽이 있", func(_ *history, w wall) bool { return w.side == up })
	some("a wall has t = 1", "t가 1인 벽이 있", func(_ *history, w wall) bool { return w.side == right })
	some("two walls have the same x and y", "x와 y가 모두 같은 두 벽이 있", func(h *history, w wall) bool {
		const both = 1<<up | 1<<right
		return h.walled[h.index(w.point)]&both == both
	})
	p.Fact("a cell has walls on two or more sides", "두 면 이상이 벽인 칸이 있", func(h *history) bool {
		return slices.ContainsFunc(h.walled, func(sides uint8) bool { return sides&(sides-1) != 0 })
	})
	some("a wall's x or y has two digits", "x나 y가 두 자리 수인 벽이 있", func(_ *history, w wall) bool { return max(w.row, w.column)+1 >= 10 })
	some("a wall's x differs from its y", "x와 y가 서로 다른 벽이 있", func(_ *history, w wall) bool { return w.row != w.column })
	some("a wall is beside a cell of the last row", "마지막 행의 칸에 붙은 벽이 있", func(h *history, w wall) bool { return w.row == h.rows-1 })
	some("a wall is beside a cell of the last column", "마지막 열의 칸에 붙은 벽이 있", func(h *history, w wall) bool {
		return w.step(w.side).column == h.columns-1
	})
	p.Count("W", "W가", func(h *history) int { return len(h.walls) })
}

func addAirProperties(p *propertyList) {
	p.Fact("two heaters warm the same cell", "두 온풍기가 같은 칸을 데우", func(h *history) bool { return h.airOverlaps })
	p.Fact("a heater's air reaches another heater", "온풍기의 바람이 다른 온풍기에 닿", func(h *history) bool {
		return slices.ContainsFunc(h.heaters, func(one heater) bool { return h.gain[h.index(one.point)] > 0 })
	})
	p.Fact("a heater's air reaches an inspected cell", "바람이 조사하는 칸에 닿", func(h *history) bool {
		return slices.ContainsFunc(h.inspected, func(i int) bool { return h.gain[i] > 0 })
	})
	p.Fact("no heater's air reaches some inspected cell", "바람이 닿지 않는 조사하는 칸이 있", func(h *history) bool {
		return slices.ContainsFunc(h.inspected, func(i int) bool { return h.gain[i] == 0 })
	})
	p.Fact("a heater's air goes beyond its front cell", "바람이 온풍기의 바로 앞 칸보다 멀리 가", func(h *history) bool { return h.reach > 1 })
	p.Fact("a heater's air goes three cells or further", "바람이 세 칸 이상 가", func(h *history) bool { return h.reach >= 3 })
	p.Fact("a heater's air goes the full five cells", "바람이 다섯 칸을 끝까지 가", func(h *history) bool { return h.reach == heaterPower })
	p.Fact("a wall is in the way of a heater's air", "바람이 가는 길에 벽이 있", func(h *history) bool { return slices.Contains(h.meetsWall[:], true) })
	p.Fact("a wall is straight ahead of a heater's air", "바람의 정면에 벽이 있", func(h *history) bool { return h.wallAhead })
	p.Fact("a wall is in the way of air that goes diagonally", "대각선으로 가는 바람의 길에 벽이 있", func(h *history) bool { return h.wallOnDiagonal })
	p.Fact("a wall is at the side of a heater's air", "바람의 옆에 벽이 있", func(h *history) bool { return h.wallBeside })
	for _, f := range facings {
		p.Fact("air that blows "+f.english+" passes by or meets a wall", f.korean+"으로 부는 바람이 벽을 만나거나 스치", func(h *history) bool {
			return slices.ContainsFunc(f.directions, func(direction int) bool { return h.touchesWall[direction] })
		})
	}
}

func addInspectionProperties(p *propertyList) {
	some := func(english, korean string, matches func(*history, point) bool) {
		p.Fact(english, korean, func(h *history) bool {
			return slices.ContainsFunc(h.inspected, func(i int) bool { return matches(h, h.point(i)) })
		})
	}
	p.Fact("more than one cell is inspected", "조사하는 칸이 둘 이상이", func(h *history) bool { return len(h.inspected) > 1 })
	some("an inspected cell is on the border", "조사하는 칸이 테두리에 있", func(h *history, at point) bool { return h.edgesAt(at) > 0 })
	some("an inspected cell is a corner", "조사하는 칸이 꼭짓점에 있", func(h *history, at point) bool { return h.edgesAt(at) > 1 })
	some("an inspected cell is not on the border", "테두리가 아닌 곳에 조사하는 칸이 있", func(h *history, at point) bool { return h.edgesAt(at) == 0 })
	some("an inspected cell is in the first row", "조사하는 칸이 첫 행에 있", func(_ *history, at point) bool { return at.row == 0 })
	some("an inspected cell is in the first column", "조사하는 칸이 첫 열에 있", func(_ *history, at point) bool { return at.column == 0 })
	some("an inspected cell is in the last row", "조사하는 칸이 마지막 행에 있", func(h *history, at point) bool { return at.row == h.rows-1 })
	some("an inspected cell is in the last column", "조사하는 칸이 마지막 열에 있", func(h *history, at point) bool { return at.column == h.columns-1 })
	p.Count("the number of inspected cells", "조사하는 칸의 수가", func(h *history) int { return len(h.inspected) })
	p.Count("K", "K가", func(h *history) int { return h.target })
	p.Fact("the room is not warm enough after 100 rounds", "100라운드가 지나도 방이 충분히 따뜻하지 않", func(h *history) bool { return h.answer > maxRounds })
	p.Fact("the room is warm enough within 100 rounds", "100라운드 안에 방이 충분히 따뜻해지", func(h *history) bool { return h.answer <= maxRounds })
	p.Fact("more than one round is played", "라운드를 두 번 이상 진행하", func(h *history) bool { return h.answer > 1 })
	p.Fact("the coldest inspected cell ends at exactly K", "끝날 때 가장 차가운 조사하는 칸이 정확히 K이", func(h *history) bool { return h.coldest() == h.target })
	p.Fact("a round ends with the coldest inspected cell at K - 1", "가장 차가운 조사하는 칸이 K - 1인 채로 끝나는 라운드가 있", func(h *history) bool { return h.oneShort })
	p.Fact("an inspected cell reaches K and is below it again in a later round", "조사하는 칸이 K에 이르렀다가 나중 라운드에 다시 그 아래로 내려가",
		func(h *history) bool { return h.fallsBack })
	p.Fact("the inspected cells first reach K in different rounds", "조사하는 칸들이 K에 처음 이르는 라운드가 서로 같지 않", func(h *history) bool { return h.someButNotAll })
	p.Fact("the coldest inspected cell is no warmer after some round than before it", "가장 차가운 조사하는 칸의 온도가 오르지 않는 라운드가 있",
		func(h *history) bool { return h.stalls })
	p.Count("the longest run of rounds in which the lowest inspected temperature stays the same", "조사하는 칸의 최저 온도가 그대로인 라운드가 가장 길게 이어진 횟수가",
		func(h *history) int { return h.longestStandstill })
}

func addHeatProperties(p *propertyList) {
	p.Fact("some temperature passes 1000", "온도가 1000을 넘는 칸이 생기", func(h *history) bool { return h.hottest > maxTarget })
	p.Fact("some temperature passes K", "온도가 K를 넘는 칸이 생기", func(h *history) bool { return h.hottest > h.target })
	p.Count("the highest temperature that any cell reaches", "칸이 이르는 가장 높은 온도가", func(h *history) int { return h.hottest })
	p.Fact("the cells on the two sides of a wall differ by 4 or more", "벽을 사이에 둔 두 칸의 온도 차가 4 이상이 되", func(h *history) bool { return h.wallHoldsHeat })
	p.Fact("a corner is warm when the border cools", "테두리가 식을 때 꼭짓점의 온도가 1 이상이", func(h *history) bool { return h.warmCorner })
	p.Fact("a cell of the border is at 0 when the border cools", "테두리가 식을 때 온도가 0인 테두리 칸이 있", func(h *history) bool { return h.coldBorder })
}
