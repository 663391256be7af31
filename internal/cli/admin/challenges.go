package admin

import (
	"context"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

type challengesCommands struct {
	List    challengesList    `cmd:"" group:"Commands:" default:"withargs" help:"List the accepted programs that fail on a fresh input. The word list may be left out."`
	AddTest challengesAddTest `cmd:"" group:"Commands:" help:"Add a hidden test that such a program fails, and preview the rejudge."`
}

const challengesExamples = `Examples:

	airjudge admin challenges homework-1
	airjudge admin challenges add-test 42`

func (challengesCommands) Help() string { return challengesExamples }

type challengesList struct {
	Problem string `arg:"" help:"The problem."`
}

func (c *challengesList) Run(ctx context.Context, s *remote.Session) error {
	failed, err := client.Collect(s.FailedChallenges(ctx, c.Problem))
	rows := console.NewTable("SUBMISSION", "SENT", "USER", "LANGUAGE", "ON A FRESH INPUT")
	for _, each := range failed {
		verdict := console.MarkOutdated(console.PaintVerdict(each.Counterexample.Verdict), each.Outdated)
		rows.Add(each.Submission, console.LocalTime(each.CreatedAt), each.User, each.Language, verdict)
	}
	return console.ListResult(s.Out, failed, err, rows, "No accepted program has failed on a fresh input.")
}

type challengesAddTest struct {
	Submission string `arg:"" help:"An accepted program that fails on a fresh input."`
	Group      string `help:"The group of tests that it joins, on a problem with points." placeholder:"NAME"`
	NoWait     bool   `help:"Do not wait for the preview."`
}

func (challengesAddTest) Help() string {
	return "The test is not the input that the program's author was shown. No verdict changes until you apply the preview.\n\n" + challengesExamples
}

func (c *challengesAddTest) Run(ctx context.Context, s *remote.Session) error {
	added, err := s.AddChallengeTest(ctx, c.Submission, client.InGroup(c.Group))
	if err != nil {
		return err
	}
	s.Out.Printf("%s now has the hidden test %s.\n", added.Rejudge.Problem, console.Paint(console.Bold, added.Test.Name))
	return rejudgeResult(ctx, s, added.Rejudge, nil, !c.NoWait)
}
