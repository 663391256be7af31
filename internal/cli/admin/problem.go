package admin

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

type createCommand struct {
	Slug    string `arg:"" help:"The name in addresses and commands. It never changes."`
	Engine  string `help:"The built-in engine that works out its answers."`
	Course  string `help:"The course whose teachers manage it. A teacher must give one."`
	Publish bool   `help:"Let solvers see it at once."`
	problemSettings
}

func (createCommand) Help() string {
	return `Examples:

	airjudge admin create sum --title "A + B" --statement sum.md --time-limit-ms 1000`
}

func (c *createCommand) Run(ctx context.Context, s *remote.Session) error {
	return c.create(ctx, s, wire.NewProblem{Slug: c.Slug, Title: c.Slug, Engine: c.Engine, Course: c.Course}, c.Publish)
}

type copyCommand struct {
	Problem   string `arg:"" help:"The problem to copy."`
	Slug      string `arg:"" help:"The name of the copy. It never changes."`
	WithTests bool   `help:"Copy all the tests, and the points, too."`
	Course    string `help:"The course whose teachers manage it. A teacher must give one."`
	Publish   bool   `help:"Let solvers see it at once."`
	problemSettings
}

func (copyCommand) Help() string {
	return `A copy takes programs only, unless --accepts says otherwise. The built-in tests are public, so for graded work generate new ones.

Examples:

	airjudge admin copy warm-air homework-1 --title "Homework 1"
	airjudge admin copy sum sum-2027 --with-tests`
}

func (c *copyCommand) Run(ctx context.Context, s *remote.Session) error {
	return c.create(ctx, s, wire.NewProblem{Slug: c.Slug, CopyOf: c.Problem, WithTests: c.WithTests, Course: c.Course}, c.Publish)
}

// create starts with a draft, so that solvers never see a problem without its settings.
func (p problemSettings) create(ctx context.Context, s *remote.Session, fresh wire.NewProblem, publish bool) error {
	patch, err := p.patch(ctx, s.Out)
	if err != nil {
		return err
	}
	fresh.Draft = true
	patch.Draft = new(!publish)
	fresh.Title = cmp.Or(console.Shown("%s", p.Title), fresh.Title)
	if _, err := s.CreateProblem(ctx, fresh); err != nil {
		return console.Advise(err, http.StatusConflict, fmt.Sprintf("Pick another name, or change that problem with `airjudge admin edit %s`.", fresh.Slug))
	}
	problem, err := s.UpdateProblem(ctx, fresh.Slug, patch)
	if err != nil {
		return console.WithNextStep(err, fmt.Sprintf("The draft was made, but without those settings. Give them to `airjudge admin edit %s`.", fresh.Slug))
	}
	return problemResult(s, problem)
}

type editCommand struct {
	Problem string `arg:"" help:"The problem."`
	Draft   *bool  `help:"Hide it from solvers again."`
	problemSettings
}

func (editCommand) Help() string {
	return `It changes only what you give. With no flags, it shows the settings.

Examples:

	airjudge admin edit homework-1 --accepts programs --languages c,cpp --attempt-limit 10
	airjudge admin edit homework-1 --lang ko --statement statement.ko.md
	airjudge admin edit sum --points small=30,large=70`
}

func (e *editCommand) Run(ctx context.Context, s *remote.Session) error {
	patch, err := e.patch(ctx, s.Out)
	if err != nil {
		return err
	}
	var problem wire.Problem
	patch.Draft = e.Draft
	if patch == (wire.ProblemPatch{}) {
		problem, err = s.Problem(ctx, e.Problem)
	} else {
		problem, err = s.UpdateProblem(ctx, e.Problem, patch)
	}
	if err != nil {
		return err
	}
	return problemResult(s, problem)
}

type publishCommand struct {
	Problem string `arg:"" help:"The problem."`
}

func (publishCommand) Help() string { return "`airjudge admin edit PROBLEM --draft` hides it again." }

func (p *publishCommand) Run(ctx context.Context, s *remote.Session) error {
	problem, err := s.UpdateProblem(ctx, p.Problem, wire.ProblemPatch{Draft: new(false)})
	if err != nil {
		return err
	}
	return problemResult(s, problem)
}
