package admin

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

type workersCommand struct{}

func (workersCommand) Run(ctx context.Context, s *remote.Session) error {
	workers, err := client.Collect(s.Workers(ctx))
	if err != nil {
		return err
	}
	lanes, err := client.Collect(s.Queue(ctx))
	if err != nil {
		return err
	}
	return s.Out.Result(map[string]any{"workers": workers, "queue": lanes}, func() {
		rows := console.NewTable("HOST", "STATE", "BUSY", "LANGUAGES")
		for _, worker := range workers {
			state := console.Paint(console.Green, "live")
			if worker.Paused != "" {
				state = console.Paint(console.Yellow, "paused: "+worker.Paused)
			}
			if !worker.Live {
				state = console.Paint(console.Dim, "last seen "+console.LocalTime(worker.LastSeen))
			}
			rows.Add(worker.Host, state, console.Fraction(&worker.Running, &worker.Slots), cmp.Or(worker.SandboxError, languageStates(worker)))
		}
		rows.Print(s.Out)
		s.Out.Printf("\n")
		rows = console.NewTable("LANE", "WAITING", "RUNNING", "DELAYED", "OLDEST")
		for _, lane := range lanes {
			rows.Add(lane.Name, lane.Waiting, lane.Running, lane.Delayed, fmt.Sprintf("%.0f s", lane.OldestSeconds))
		}
		rows.Print(s.Out)
	})
}

func languageStates(worker wire.Worker) string {
	states := make([]string, len(worker.Languages))
	for i, each := range worker.Languages {
		states[i] = strings.TrimSuffix(each.ID+" ("+each.State+")", " (ready)")
	}
	return strings.Join(states, ", ")
}

type withdrawLanguageCommand struct {
	Language string `arg:"" help:"The language's id."`
}

func (withdrawLanguageCommand) Help() string {
	return `Its waiting jobs end as judge errors. A worker that has it again restores it.

Examples:

	airjudge admin withdraw-language java`
}

func (w *withdrawLanguageCommand) Run(ctx context.Context, s *remote.Session) error {
	if err := s.WithdrawLanguage(ctx, w.Language); err != nil {
		return err
	}
	return s.Out.Result(map[string]string{"withdrawn": w.Language}, func() { s.Out.Printf("Withdrew %s.\n", w.Language) })
}
