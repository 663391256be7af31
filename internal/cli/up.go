//go:build unix

package cli

import (
	"context"
	"errors"
	"log/slog"

	"github.com/airjudge/airjudge/internal/base/config"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/server/local"
)

// serverCommands run a judge on this machine, and look after its data.
type serverCommands struct {
	Up              upCommand              `cmd:"" help:"Run a whole judge: Postgres, Redis, the API and a worker, with all data in one folder."`
	Backup          backupCommand          `cmd:"" help:"Save all the data of airjudge up to a file, even while it runs."`
	Restore         restoreCommand         `cmd:"" help:"Bring the data of airjudge up back from a backup."`
	ResetAdminToken resetAdminTokenCommand `cmd:"" help:"Give the admin of airjudge up a new token, when the old one is lost."`
}

// upCommand leaves out config.Service, so that a DATABASE_URL meant for
// something else is never taken for ours, and logs as suits a terminal.
type upCommand struct {
	API             config.APIOptions    `embed:""`
	Worker          config.WorkerOptions `embed:""`
	LogLevel        string               `env:"AIRJUDGE_LOG_LEVEL" default:"warn" enum:"debug,info,warn,error" help:"The least level that is logged: ${enum}."`
	LogFormat       string               `env:"AIRJUDGE_LOG_FORMAT" default:"text" enum:"json,text" help:"The form of a log line: ${enum}."`
	PrivateWebhooks bool                 `env:"AIRJUDGE_PRIVATE_WEBHOOKS" help:"Let webhooks reach loopback and private addresses."`
}

func (c *upCommand) Run(ctx context.Context, out *console.Console) error {
	service := config.Service{LogLevel: c.LogLevel, LogFormat: c.LogFormat, PrivateWebhooks: c.PrivateWebhooks}
	slog.SetDefault(service.Logger(out.Stderr))
	welcome := func(started local.Started) { _ = out.Result(started, func() { c.welcome(out, started) }) }
	say := func(line string) { out.Notef("%s\n", line) }
	err := local.Up(ctx, local.Settings{Service: service, API: c.API, Worker: c.Worker}, welcome, say)
	if err != nil && !errors.Is(err, context.Canceled) {
		return err
	}
	out.Notef("Stopped. The data stays in %s.\n", c.Worker.Dir())
	return nil
}

func (c *upCommand) welcome(out *console.Console, started local.Started) {
	out.Printf("\nairjudge is running at %s\n\n", console.Paint(console.Bold, started.URL))
	out.Printf("  data         %s\n", started.DataDir)
	out.Printf("  API docs     %s/docs\n", started.URL)
	switch {
	case started.AdminToken != "":
		out.Printf("  admin token  %s  (shown only this once)\n", console.Paint(console.Bold, started.AdminToken))
	case c.API.AdminToken != "":
		out.Printf("  admin token  the one in AIRJUDGE_ADMIN_TOKEN\n")
	default:
		out.Printf("  admin token  was shown at first start; `airjudge reset-admin-token` makes a new one\n")
	}
	out.Printf("\nTry it from another terminal:\n\n  %s\n\nCtrl-C stops it.\n", started.Example)
}
