package scoreboard

import (
	"slices"

	"github.com/airjudge/airjudge/internal/domain/course"
)

// Step uncovers one cell of a frozen board.
type Step struct {
	// Row is the team's afterwards, and Column the cell that changed.
	Row    Row
	Column int
	// From and To are the row's places before and after, from 0.
	From, To int
}

// Reveal leads from a frozen board to the final one as a closing ceremony does: it always uncovers
// the first hidden cell of the lowest row that has one, and that row then moves up to its place.
func Reveal(a *course.Assignment, frozen, final []Row) []Step {
	finalCells := map[int64][]Cell{}
	for _, row := range final {
		finalCells[row.UserID] = row.Cells
	}
	type uncovering struct {
		Row
		// next is the first column that has not been looked at.
		next int
	}
	rows := make([]uncovering, len(frozen))
	for i, row := range frozen {
		rows[i].Row = row
	}

	var steps []Step
	for from := len(rows) - 1; from >= 0; {
		row := rows[from]
		hidden := slices.IndexFunc(row.Cells[row.next:], func(c Cell) bool { return c.Pending > 0 })
		if hidden < 0 {
			from--
			continue
		}
		column := row.next + hidden
		row.next = column + 1
		row.Cells = slices.Clone(row.Cells)
		row.Cells[column] = finalCells[row.UserID][column]
		row.addUp(a)

		to := from
		for to > 0 && order(a, row.Row, rows[to-1].Row) < 0 {
			rows[to] = rows[to-1]
			to--
		}
		level := to
		for level > 0 && compare(a, row.Row, rows[level-1].Row) == 0 {
			level--
		}
		row.Rank = level + 1
		rows[to] = row
		steps = append(steps, Step{Row: row.Row, Column: column, From: from, To: to})
	}
	return steps
}
