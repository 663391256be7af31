package admin

import (
	"context"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

type attachCommand struct {
	Problem string   `arg:"" help:"The problem."`
	Files   []string `arg:"" name:"file" help:"Images for the statement to show by name, or starter code."`
	Remove  bool     `help:"Take away the attachments of these names."`
}

func (c *attachCommand) Run(ctx context.Context, s *remote.Session) error {
	problem, err := c.change(ctx, s)
	if err != nil {
		return err
	}
	return s.Out.Result(problem, func() {
		s.Out.Printf("%s has %s.\n", problem.Slug, console.Plural(len(problem.Attachments), "attachment"))
		console.PrintNames(s.Out, "Its statement can link to", problem.Attachments)
	})
}

func (c *attachCommand) change(ctx context.Context, s *remote.Session) (problem wire.Problem, err error) {
	if c.Remove {
		for _, name := range c.Files {
			if problem, err = s.RemoveAttachment(ctx, c.Problem, name); err != nil {
				break
			}
		}
		return problem, err
	}
	files, err := remote.Gather(ctx, s.Out, c.Files)
	if err != nil {
		return problem, err
	}
	return s.AddAttachments(ctx, c.Problem, files, s.Uploading("Saving"))
}
