package finedust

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
	addPurifierProperties(p)
	addTimeProperties(p)
	addDustProperties(p)
	addSpreadingProperties(p)
	addLoopProperties(p)
	return p
}

func addPurifierProperties(p *propertyList) {
	p.Fact("the purifier's upper cell is in row 3", "공기청정기의 위 칸이 3행에 있", func(h *history) bool { return h.upper == highestPurifier })
	p.Fact("the purifier's upper cell is not in row 3", "공기청정기의 위 칸이 3행이 아니", func(h *history) bool { return h.upper != highestPurifier })
	p.Fact("the purifier is as low as it may be (rows R - 3 and R - 2)", "공기청정기가 가장 낮은 자리(R - 3행과 R - 2행)에 있", func(h *history) bool {
		return h.upper == lowestPurifier(h.rows)
	})
	p.Fact("the purifier is not as low as it may be", "공기청정기가 가장 낮은 자리에 있지 않", func(h *history) bool { return h.upper != lowestPurifier(h.rows) })
	p.Fact("the two loops differ in length", "두 고리의 길이가 같지 않", func(h *history) bool { return len(h.loops[0]) != len(h.loops[1]) })
	p.Count("the row of the purifier's upper cell", "공기청정기 위 칸의 행 번호가", func(h *history) int { return h.upper + 1 })
	p.Count("the number of cells on the longer loop, without the purifier's,", "더 긴 고리의 칸 수(공기청정기 제외)가", func(h *history) int {
		return max(len(h.loops[0]), len(h.loops[1])) - 1
	})
}

func addTimeProperties(p *propertyList) {
	p.Fact("T is more than 1", "T가 1보다 크", func(h *history) bool { return h.seconds > 1 })
	p.Fact("T is odd", "T가 홀수이", func(h *history) bool { return h.seconds%2 == 1 })
	p.Fact("T is even", "T가 짝수이", func(h *history) bool { return h.seconds%2 == 0 })
	p.Count("T", "T가", func(h *history) int { return h.seconds })
	p.Fact("the purifier catches dust in the last second", "마지막 1초에 공기청정기가 먼지를 빨아들이", func(h *history) bool { return h.lull == 0 })
	p.Count("the longest wait, in seconds, before the purifier catches more dust", "공기청정기가 다음 먼지를 빨아들이기까지 가장 오래 기다린 시간(초)이",
		func(h *history) int { return h.longestLull })
}

func addDustProperties(p *propertyList) {
	atStart := func(h *history) int { return total(h.room) + h.caught[0] + h.caught[1] }
	p.Fact("the room starts with no dust", "처음부터 방에 먼지가 없", func(h *history) bool { return atStart(h) == 0 })
	p.Fact("no dust is left at the end", "끝에 남는 먼지가 없", func(h *history) bool { return total(h.room) == 0 })
	p.Fact("some dust is left at the end", "끝에 먼지가 남", func(h *history) bool { return total(h.room) > 0 })
	p.Fact("some cell comes to hold more than 1000", "먼지가 1000을 넘는 칸이 생기", func(h *history) bool { return h.fullest > maxDust })
	p.Count("the most dust that any cell comes to hold", "한 칸에 쌓이는 먼지의 최댓값이", func(h *history) int { return h.fullest })
	p.Count("the total dust at the start", "처음 먼지의 합이", atStart)
	p.Count("the most cells that spread in one second", "1초에 확산하는 칸 수의 최댓값이", func(h *history) int { return h.mostSpreading })
	p.Count("the most cells that hold dust at once", "동시에 먼지가 있는 칸 수의 최댓값이", func(h *history) int { return h.mostDusty })
}

func addSpreadingProperties(p *propertyList) {
	from := func(english, korean string, matches func(h *history, row, column int) bool) {
		p.Fact("dust spreads from "+english, korean+"에서 먼지가 확산하", func(h *history) bool {
			for i, spread := range h.spread {
				if spread && matches(h, i/h.columns, i%h.columns) {
					return true
				}
			}
			return false
		})
	}
	p.Fact("some cell holds enough dust to spread", "확산할 만큼 먼지가 있는 칸이 있", func(h *history) bool { return h.mostSpreading > 0 })
	p.Fact("no cell holds enough dust to spread", "확산할 만큼 먼지가 있는 칸이 없", func(h *history) bool { return h.mostSpreading == 0 })
	p.Fact("a cell holds exactly 5 when dust spreads", "확산할 때 먼지가 정확히 5인 칸이 있", func(h *history) bool { return h.holdsFive })
	p.Fact("a cell holds some dust, but too little to spread", "먼지가 있지만 너무 적어 확산하지 않는 칸이 있", func(h *history) bool { return h.holdsFaint })
	p.Fact("a cell spreads in one second and is clean at the start of the next", "확산한 칸이 다음 1초가 시작될 때 비어 있", func(h *history) bool { return h.blownClean })
	from("a cell beside the purifier", "공기청정기 옆 칸", func(h *history, row, column int) bool {
		return column == 0 && (row == h.upper-1 || row == h.upper+2) || column == 1 && (row == h.upper || row == h.upper+1)
	})
	from("a cell on the border", "테두리의 칸", func(h *history, row, column int) bool { return row%(h.rows-1) == 0 || column%(h.columns-1) == 0 })
	from("or into the first row or column", "첫 행이나 첫 열, 또는 그 옆 칸", func(_ *history, row, column int) bool { return min(row, column) <= 1 })
	from("or into the last row or column", "마지막 행이나 마지막 열, 또는 그 옆 칸", func(h *history, row, column int) bool {
		return row >= h.rows-2 || column >= h.columns-2
	})
	from("a corner", "꼭짓점", func(h *history, row, column int) bool { return row%(h.rows-1) == 0 && column%(h.columns-1) == 0 })
	from("the first row", "첫 행", func(_ *history, row, _ int) bool { return row == 0 })
	from("the last row", "마지막 행", func(h *history, row, _ int) bool { return row == h.rows-1 })
	from("the first column", "첫 열", func(_ *history, _, column int) bool { return column == 0 })
	from("the last column", "마지막 열", func(h *history, _, column int) bool { return column == h.columns-1 })
}

func addLoopProperties(p *propertyList) {
	p.Fact("the loops carry dust in a second in which no cell spreads", "어느 칸도 확산하지 않는 1초 동안에도 고리가 먼지를 옮기", func(h *history) bool { return h.movesUnspread })
	p.Fact("the purifier catches some dust", "공기청정기가 먼지를 빨아들이", func(h *history) bool { return h.caught != [2]int{} })
	p.Fact("a loop carries dust", "고리가 먼지를 옮기", func(h *history) bool { return slices.Contains(h.carried, true) })
	for i, name := range [...]struct{ english, korean string }{{"the upper loop", "위쪽 고리"}, {"the lower loop", "아래쪽 고리"}} {
		along := func(english, korean string, matches func(h *history, cell int) bool) {
			p.Fact(name.english+" carries dust"+english, name.korean+"가 "+korean+"먼지를 옮기", func(h *history) bool {
				return slices.ContainsFunc(h.loops[i], func(cell int) bool { return h.carried[cell] && matches(h, cell) })
			})
		}
		along("", "", func(*history, int) bool { return true })
		along(" in the purifier's row", "공기청정기가 있는 행에서 ", func(h *history, cell int) bool { return cell/h.columns == h.upper+i })
		along(" in the last column", "마지막 열에서 ", func(h *history, cell int) bool { return cell%h.columns == h.columns-1 })
		along([...]string{" in the first row", " in the last row"}[i], [...]string{"첫 행에서 ", "마지막 행에서 "}[i], func(h *history, cell int) bool {
			return cell/h.columns == i*(h.rows-1)
		})
		along(" in the first column", "첫 열에서 ", func(h *history, cell int) bool { return cell%h.columns == 0 })
		p.Fact(name.english+" carries dust into the purifier", name.korean+"의 먼지가 공기청정기로 들어가", func(h *history) bool { return h.caught[i] > 0 })
	}
}
