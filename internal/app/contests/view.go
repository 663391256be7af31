package contests

import (
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/courses"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/domain/scoreboard"
)

// view is all that a caller's rights decide of a board.
type view struct {
	// masked hides what came from the freeze on. It holds before that time too, since the freeze may begin while entries are read.
	masked                bool
	frozen, showsProblems bool
}

// viewFor refuses students all but a contest's board, since others would show them each other's grades.
func viewFor(found courses.FoundAssignment, options wire.ScoreboardOptions) (view, error) {
	a := found.Assignment
	isStaff := found.Grant.ReadsWork
	if !isStaff && a.Kind != course.Contest {
		return view{}, refusal.Forbid("only a contest shows its scoreboard to students")
	}
	isPublic := !isStaff || options.Public
	return view{
		masked:        isPublic && a.ThawedAt == nil,
		frozen:        isPublic && a.FrozenAt(found.Now),
		showsProblems: isStaff || found.View.Phase != course.Upcoming,
	}, nil
}

func (v view) board(a *course.Assignment, teams []scoreboard.Team, entries []course.Entry) wire.Scoreboard {
	var freeze *time.Time
	if v.masked {
		freeze = a.FreezeAt
	}
	if !v.showsProblems {
		secret := *a
		secret.Problems = nil
		a = &secret
	}
	return viewBoard(a, scoreboard.Build(a, teams, entries, freeze), v.frozen)
}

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
