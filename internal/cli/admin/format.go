package admin

import (
	"context"
	"errors"
	"fmt"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

type formatCommand struct {
	Problem string `arg:"" help:"The problem."`
	File    string `arg:"" optional:"" help:"The format to confirm, or - for standard input. Without it, the problem's format or a draft is shown."`
	DryRun  bool   `short:"n" help:"Check the file against the tests and show what it generates, but change nothing."`
	Remove  bool   `help:"Remove the format."`
}

func (formatCommand) Help() string {
	return `The format goes to standard output, and the inputs that it generates to standard error. It must accept every test.

Examples:

	airjudge admin format paths > format.txt
	airjudge admin format paths format.txt --dry-run
	airjudge admin format paths format.txt`
}

func (c *formatCommand) Validate() error {
	switch {
	case c.Remove && (c.File != "" || c.DryRun):
		return errors.New("--remove takes no file, and has no dry run")
	case c.DryRun && c.File == "":
		return errors.New("--dry-run needs the file to check")
	}
	return nil
}

func (c *formatCommand) Run(ctx context.Context, s *remote.Session) error {
	if c.Remove {
		problem, err := s.RemoveInputFormat(ctx, c.Problem)
		if err != nil {
			return err
		}
		return problemResult(s, problem)
	}
	s.Progress.Busy("Reading the tests")
	format, err := c.readOrSet(ctx, s)
	if err != nil {
		return err
	}
	return s.Out.Result(format, func() {
		s.Out.Printf("%s", format.Text)
		for i, example := range format.Examples {
			s.Out.Notef("\n%s\n%s", console.Paint(console.Bold, fmt.Sprintf("Example %d", i+1)), example)
		}
		for _, warning := range format.Warnings {
			s.Out.Notef("\n%s %s\n", console.Paint(console.Yellow, "warning:"), warning.Message)
		}
		switch {
		case c.DryRun:
			s.Out.Notef("\nIt accepts every test. Nothing was saved; leave out --dry-run to confirm it.\n")
		case format.Confirmed:
			s.Out.Notef("\nThis format is confirmed, at revision %d.\n", format.Revision)
		case format.Text == "":
			s.Out.Notef("%s has no format, and no draft. Write one in a file. Next: airjudge admin format %s FILE\n", c.Problem, c.Problem)
		default:
			s.Out.Notef("\nThis is a draft, inferred from the tests. Save it, add what the statement promises, and remove what it does not.\nNext: airjudge admin format %s FILE\n", c.Problem)
		}
	})
}

func (c *formatCommand) readOrSet(ctx context.Context, s *remote.Session) (wire.InputFormat, error) {
	if c.File == "" {
		return s.InputFormat(ctx, c.Problem)
	}
	format, err := remote.ReadText(ctx, s.Out, c.File)
	if err != nil {
		return wire.InputFormat{}, err
	}
	return s.SetInputFormat(ctx, c.Problem, wire.NewInputFormat{Text: format, DryRun: c.DryRun})
}
