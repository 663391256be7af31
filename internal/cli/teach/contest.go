package teach

import (
	"cmp"
	"context"
	"fmt"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

type scoreboardCommand struct {
	inAssignment
	Public bool `help:"As staff, see it as students do."`
}

func (c *scoreboardCommand) Run(ctx context.Context, s *remote.Session) error {
	board, err := s.Scoreboard(ctx, c.Name.course, c.Name.slug, wire.ScoreboardOptions{Public: c.Public})
	return boardResult(s, board, err)
}

type thawCommand struct {
	inAssignment
	Force bool `help:"Thaw it though some students' time is not over."`
}

func (c *thawCommand) Run(ctx context.Context, s *remote.Session) error {
	if !c.Force {
		if err := requireFinished(ctx, s, c.Name, "they would see the whole board"); err != nil {
			return err
		}
	}
	board, err := s.Thaw(ctx, c.Name.course, c.Name.slug)
	return boardResult(s, board, err)
}

func boardResult(s *remote.Session, board wire.Scoreboard, err error) error {
	if err != nil {
		return err
	}
	icpc := board.Scoring == "icpc"
	headings := []string{"RANK", "NAME", "SCORE"}
	if icpc {
		headings = []string{"RANK", "NAME", "SOLVED", "PENALTY"}
	}
	for _, p := range board.Problems {
		headings = append(headings, p.Label)
	}
	table := console.NewTable(headings...)
	for _, row := range board.Rows {
		cells := []any{row.Rank, cmp.Or(row.DisplayName, row.User)}
		if icpc {
			cells = append(cells, console.Paint(console.Bold, row.Solved), row.PenaltyMinutes)
		} else {
			cells = append(cells, console.Paint(console.Bold, row.Score))
		}
		for _, cell := range row.Problems {
			cells = append(cells, boardCell(cell, icpc))
		}
		table.Add(cells...)
	}
	return s.Out.Result(board, func() {
		table.Print(s.Out)
		if board.Frozen {
			s.Out.Printf("Frozen since %s. A ? stands for what was sent after that.\n", console.LocalTime(*board.FreezeAt))
		}
	})
}

func boardCell(cell wire.ScoreboardCell, icpc bool) console.Styled {
	result := fmt.Sprint(cell.Score)
	if icpc {
		result = fmt.Sprintf("%d/%s", cell.Attempts, cmp.Or(console.Shown("%d", cell.Minute), "-"))
	}
	switch {
	case cell.Solved:
		return console.Paint(console.Green, result)
	case cell.Pending > 0:
		return console.Paint(console.Yellow, result+" ?")
	case cell.Attempts > 0:
		return console.Paint(console.Red, result)
	}
	return console.Paint(console.Dim, ".")
}

type feedCommand struct {
	inAssignment
	Output string `short:"o" placeholder:"FILE" default:"event-feed.ndjson" help:"Where to save it; - for standard output."`
}

func (c *feedCommand) Run(ctx context.Context, s *remote.Session) error {
	return s.SaveText(c.Output, func() (*client.Download, error) { return s.EventFeed(ctx, c.Name.course, c.Name.slug) })
}
