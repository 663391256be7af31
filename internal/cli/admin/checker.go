package admin

import (
	"context"
	"errors"
	"fmt"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

// judgeFlags are what the commands for a checker and an interactor share.
type judgeFlags struct {
	Problem  string   `arg:"" help:"The problem."`
	Files    []string `arg:"" optional:"" name:"file" help:"Its source with its headers, or their folder."`
	Protocol string   `enum:",kattis,testlib" default:"" placeholder:"NAME" help:"How it is called and how it answers: kattis or testlib."`
	Passes   int      `placeholder:"N" help:"Make the problem multi-pass: it may ask for up to N runs on a test."`
	Language string   `short:"l" help:"Its language, if the extensions do not say."`
	Encoding string   `help:"That of the names in an archive, where they are not UTF-8: euc-kr for a zip from Korean Windows."`
}

type checkerCommand struct {
	judgeFlags
	Remove bool `help:"Go back to the default validator."`
}

func (checkerCommand) Help() string {
	return `Examples:

	airjudge admin checker paths check.cpp testlib.h --protocol testlib
	airjudge admin checker cipher check.py --protocol kattis --passes 2
	airjudge admin checker paths --remove`
}

func (c *checkerCommand) Validate() error { return c.check("checker", c.Remove) }

func (c *checkerCommand) Run(ctx context.Context, s *remote.Session) error {
	if !c.Remove {
		return c.set(ctx, s, "checker", s.SetChecker)
	}
	problem, err := s.RemoveChecker(ctx, c.Problem)
	if err != nil {
		return err
	}
	return problemResult(s, problem)
}

func (j *judgeFlags) check(what string, remove bool) error {
	switch {
	case remove == (len(j.Files) > 0):
		return fmt.Errorf("give the %s's files, or --remove", what)
	case !remove && j.Protocol == "":
		return errors.New("add --protocol kattis or --protocol testlib")
	}
	return nil
}

func (j *judgeFlags) set(ctx context.Context, s *remote.Session, what string,
	send func(context.Context, string, []client.File, wire.CheckerOptions, ...client.Option) (wire.Problem, error),
) error {
	files, err := remote.Gather(ctx, s.Out, j.Files)
	if err != nil {
		return err
	}
	how := wire.CheckerOptions{Protocol: j.Protocol, Passes: j.Passes, Language: remote.LanguageID(j.Language), Encoding: j.Encoding}
	problem, err := send(ctx, j.Problem, files, how, s.Uploading("Building the "+what))
	if err != nil {
		return err
	}
	return problemResult(s, problem)
}
