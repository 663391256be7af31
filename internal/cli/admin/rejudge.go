package admin

import (
	"context"
	"fmt"
	"net/http"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

type rejudgeCommands struct {
	Start  rejudgeStart  `cmd:"" group:"Commands:" default:"withargs" help:"Grade a problem's submissions again. The word start may be left out."`
	Show   rejudgeShow   `cmd:"" group:"Commands:" help:"Wait for a rejudge, and show what it changes."`
	Apply  rejudgeApply  `cmd:"" group:"Commands:" help:"Make the results of a preview count."`
	Cancel rejudgeCancel `cmd:"" group:"Commands:" help:"Stop a rejudge, and drop what it staged."`
	List   rejudgeList   `cmd:"" group:"Commands:" help:"List the rejudges."`
}

const rejudgeExamples = `Examples:

	airjudge admin rejudge homework-1 --preview
	airjudge admin rejudge apply 12
	airjudge admin rejudge homework-1 --verdict time_limit --language python`

func (rejudgeCommands) Help() string {
	return "`airjudge admin rejudge start --help` lists the filters.\n\n" + rejudgeExamples
}

type rejudgeStart struct {
	Problem     string          `arg:"" help:"The problem."`
	Preview     bool            `help:"Show what would change, to apply or cancel afterwards."`
	NoWait      bool            `help:"Do not wait for the results."`
	User        string          `help:"Only this user's."`
	Verdict     string          `enum:",accepted,partial,wrong_answer,time_limit,memory_limit,output_limit,runtime_error,compile_error,judge_error" default:"" placeholder:"VERDICT" help:"Only those with this verdict, such as wrong_answer."`
	Language    string          `help:"Only those in this language."`
	Since       *console.Moment `placeholder:"TIME" help:"Only those submitted at this time or later."`
	Until       *console.Moment `placeholder:"TIME" help:"Only those submitted at this time or earlier."`
	Submissions []string        `name:"submission" placeholder:"ID" help:"Only those with these ids."`
	Outdated    bool            `help:"Only those graded before the tests, limits, checker or points changed."`
}

func (rejudgeStart) Help() string { return rejudgeExamples }

func (r *rejudgeStart) Run(ctx context.Context, s *remote.Session) error {
	request := wire.NewRejudge{Problem: r.Problem, Preview: r.Preview, User: r.User, Verdict: r.Verdict, Submissions: r.Submissions, Outdated: r.Outdated}
	request.Language = remote.LanguageID(r.Language)
	if r.Since != nil {
		request.Since = new(r.Since.Start())
	}
	if r.Until != nil {
		request.Until = new(r.Until.End())
	}
	rejudge, err := s.CreateRejudge(ctx, request)
	return rejudgeResult(ctx, s, rejudge, err, !r.NoWait)
}

type rejudgeID struct {
	ID string `arg:"" help:"The rejudge."`
}

type (
	rejudgeShow   struct{ rejudgeID }
	rejudgeApply  struct{ rejudgeID }
	rejudgeCancel struct{ rejudgeID }
)

func (r *rejudgeShow) Run(ctx context.Context, s *remote.Session) error {
	rejudge, err := s.Rejudge(ctx, r.ID)
	return rejudgeResult(ctx, s, rejudge, err, true)
}

func (r *rejudgeApply) Run(ctx context.Context, s *remote.Session) error {
	rejudge, err := s.ApplyRejudge(ctx, r.ID)
	return rejudgeResult(ctx, s, rejudge, err, true)
}

func (r *rejudgeCancel) Run(ctx context.Context, s *remote.Session) error {
	rejudge, err := s.CancelRejudge(ctx, r.ID)
	return rejudgeResult(ctx, s, rejudge, err, false)
}

func rejudgeResult(ctx context.Context, s *remote.Session, rejudge wire.Rejudge, err error, wait bool) error {
	if err != nil {
		const next = "`airjudge admin rejudge list` shows the rejudges, and `airjudge problems` the problems."
		return console.Advise(console.Advise(err, http.StatusNotFound, next), http.StatusConflict, next)
	}
	for id := rejudge.ID; wait && !rejudge.State.Ended(); {
		s.Progress.Count("Rejudging", rejudge.Done, rejudge.Total)
		if rejudge, err = s.Rejudge(ctx, id, client.Wait(refresh), remote.OutlastRestart); err != nil {
			s.Out.Notef("The server carries on with it. See `airjudge admin rejudge show %s`, or `cancel %s`.\n", id, id)
			return err
		}
	}
	changes, err := client.Collect(s.RejudgeChanges(ctx, rejudge.ID))
	if err != nil {
		return err
	}
	result := struct {
		wire.Rejudge
		Changes []wire.Change `json:"changes"`
	}{rejudge, changes}
	return s.Out.Result(result, func() { printRejudge(s.Out, rejudge, changes) })
}

func printRejudge(out *console.Console, rejudge wire.Rejudge, changes []wire.Change) {
	if len(changes) > 0 {
		rows := console.NewTable("SUBMISSION", "USER", "BEFORE", "", "AFTER", "")
		for _, change := range changes {
			rows.Add(change.Submission, change.User, console.PaintVerdict(change.Before), console.Points(change.ScoreBefore), console.PaintVerdict(change.After), console.Points(change.ScoreAfter))
		}
		rows.Print(out)
	}
	outcome := map[string]string{"staged": "would change", "cancelled": "would have changed"}[rejudge.Results]
	if outcome == "" || !rejudge.Preview {
		outcome = "changed"
	}
	out.Printf("Rejudge %s of %s: %d of %d graded against revision %d, %s.\n", console.Paint(console.Bold, rejudge.ID), rejudge.Problem,
		rejudge.Done, rejudge.Total, rejudge.Revision, console.Paint(console.Bold, fmt.Sprintf("%d %s", rejudge.Changed, outcome)))
	if rejudge.Errors > 0 {
		out.Printf("%s met a judge error, and kept the old verdict.\n", console.Paint(console.Yellow, console.Plural(rejudge.Errors, "submission")))
	}
	switch {
	case rejudge.Results == "cancelled":
		out.Printf("It is cancelled.\n")
	case !rejudge.State.Ended():
		out.Printf("Next: airjudge admin rejudge show %s\n", rejudge.ID)
	case rejudge.Results == "staged":
		out.Printf("Nothing counts yet. Next: airjudge admin rejudge apply %s (or cancel %s)\n", rejudge.ID, rejudge.ID)
	}
}

type rejudgeList struct {
	Problem string `arg:"" optional:"" help:"Only this problem's."`
}

func (r *rejudgeList) Run(ctx context.Context, s *remote.Session) error {
	rejudges, err := client.Collect(s.Rejudges(ctx, r.Problem))
	rows := console.NewTable("ID", "STARTED", "PROBLEM", "BY", "GRADED", "CHANGED", "RESULTS")
	for _, each := range rejudges {
		rows.Add(each.ID, console.LocalTime(each.CreatedAt), each.Problem, each.Author, console.Fraction(&each.Done, &each.Total), each.Changed, each.Results)
	}
	return console.ListResult(s.Out, rejudges, err, rows, "No rejudges.")
}
