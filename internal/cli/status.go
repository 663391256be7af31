package cli

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

type statusCommand struct {
	remote.Flags
	following
	ID     string `arg:"" optional:"" help:"The submission to show, or \"last\" for your latest. Without it, the newest are listed."`
	Source bool   `help:"Print the submission's program or answers instead."`

	Problem    string `short:"p" help:"List only this problem's."`
	User       string `help:"For staff: list only this user's."`
	Course     string `help:"List only this course's."`
	Assignment string `placeholder:"COURSE/SLUG" help:"List only this assignment's."`
	Verdict    string `enum:",accepted,partial,wrong_answer,time_limit,memory_limit,output_limit,runtime_error,compile_error,judge_error" default:"" placeholder:"VERDICT" help:"List only those with this verdict, such as wrong_answer."`
	Reference  string `help:"List only those with this label."`
	Limit      int    `short:"n" default:"20" help:"How many to list; 0 lists all."`
}

func (statusCommand) Help() string {
	return `For one submission it waits for the verdict, and exits as submit does.

Examples:

	airjudge status
	airjudge status last --all
	airjudge status --problem warm-air --verdict accepted`
}

func (c *statusCommand) Validate() error {
	if c.Source && c.ID == "" {
		return errors.New("--source needs a submission's id")
	}
	if c.Limit < 0 {
		return errors.New("--limit must be 0 or more")
	}
	return nil
}

func (c *statusCommand) Run(ctx context.Context, s *remote.Session) error {
	if c.ID == "" {
		return c.list(ctx, s)
	}
	id, err := c.id(ctx, s)
	if err != nil {
		return err
	}
	submission, err := s.Submission(ctx, id)
	if err != nil {
		return console.Advise(err, http.StatusNotFound, "`airjudge status` lists the submissions that you can see, and --problem picks one problem's.")
	}
	if c.Source {
		return printSource(ctx, s, submission)
	}
	return c.follow(ctx, s, submission)
}

func (c *statusCommand) filter() wire.SubmissionFilter {
	return wire.SubmissionFilter{Problem: c.Problem, User: c.User, Verdict: c.Verdict, Reference: c.Reference, Course: c.Course, Assignment: c.Assignment}
}

func (c *statusCommand) id(ctx context.Context, s *remote.Session) (string, error) {
	if c.ID != "last" {
		return c.ID, nil
	}
	filter := c.filter()
	if filter.User == "" {
		me, err := s.Me(ctx)
		if err != nil {
			return "", err
		}
		filter.User = me.Name
	}
	for submission, err := range s.Submissions(ctx, filter, client.PageSize(1)) {
		return submission.ID, err
	}
	return "", errors.New("there is no such submission yet; make one with `airjudge submit`")
}

func (c *statusCommand) list(ctx context.Context, s *remote.Session) error {
	submissions := []wire.SubmissionSummary{}
	rows := console.NewTable("ID", "SUBMITTED", "PROBLEM", "USER", "SENT", "VERDICT", "PASSED", "SCORE")
	for each, err := range s.Submissions(ctx, c.filter(), client.PageSize(min(c.Limit, 1000))) {
		if err != nil {
			return err
		}
		verdict := console.Paint(console.Dim, each.State)
		if each.Verdict != "" {
			verdict = console.MarkOutdated(console.PaintVerdict(each.Verdict), each.Outdated)
		}
		if each.Ignored {
			verdict = console.Paint(console.Dim, fmt.Sprint(verdict.Value, " (ignored)"))
		}
		rows.Add(each.ID, console.LocalTime(each.CreatedAt), each.Problem, each.User, kindOf(each), verdict, console.Fraction(each.Passed, each.Total), console.Points(each.Score))
		submissions = append(submissions, each)
		if len(submissions) == c.Limit {
			break
		}
	}
	return console.ListResult(s.Out, submissions, nil, rows, "No submissions. `airjudge submit` makes one.")
}

func printSource(ctx context.Context, s *remote.Session, submission wire.Submission) error {
	if submission.Language == nil {
		answers, err := client.Collect(s.Answers(ctx, submission.ID))
		rows := console.NewTable("TEST", "ANSWER")
		for _, answer := range answers {
			rows.Add(answer.Test, answer.Output)
		}
		return console.ListResult(s.Out, answers, err, rows, "No answers.")
	}
	source, err := client.ReadAll(s.Source(ctx, submission.ID))
	if err != nil {
		return err
	}
	// A file gets the very bytes; a terminal or a pager must not.
	if console.IsFile(s.Out.Stdout) && !s.Out.JSON {
		_, err := s.Out.Stdout.Write(source)
		return err
	}
	return s.Out.Result(map[string]string{"language": *submission.Language, "source": string(source)}, func() { s.Out.Printf("%s", source) })
}
