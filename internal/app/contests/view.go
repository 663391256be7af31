package contests

import (
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/scoreboard"
)

func viewBoard(a *course.Assignment, rows []scoreboard.Row, frozen bool) wire.Scoreboard {
	board := wire.Scoreboard{
		Scoring: string(a.Scoring), Frozen: frozen, FreezeAt: a.FreezeAt,
		Problems: make([]wire.ScoreboardProblem, len(a.Problems)),
		Rows:     list.Map(rows, func(row scoreboard.Row) wire.ScoreboardRow { return viewRow(a, row) }),
	}
	for j, p := range a.Problems {
		board.Problems[j] = wire.ScoreboardProblem{Label: course.Label(j), Problem: p.Slug, Points: p.Points}
		for _, row := range rows {
			if row.Cells[j].Solved {
				board.Problems[j].SolvedBy++
			}
		}
	}
	return board
}

func viewRow(a *course.Assignment, row scoreboard.Row) wire.ScoreboardRow {
	view := wire.ScoreboardRow{
		Rank: row.Rank, User: row.User, DisplayName: row.DisplayName,
		Solved: row.Solved, PenaltyMinutes: row.Penalty, LastSolveMinute: row.LastSolveMinute, Score: row.Score,
		Problems: make([]wire.ScoreboardCell, len(row.Cells)),
	}
	for j, cell := range row.Cells {
		view.Problems[j] = wire.ScoreboardCell{
			Problem: a.Problems[j].Slug, Attempts: cell.Tries, Pending: cell.Pending, Solved: cell.Solved, First: cell.First, Score: cell.Points,
		}
		if cell.Solved {
			view.Problems[j].Minute = new(cell.Minute())
		}
	}
	return view
}
