package teach

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

type extendCommand struct {
	inAssignment
	User    string          `xor:"subject" help:"The student."`
	Section string          `xor:"subject" help:"The section."`
	Opens   *console.Moment `placeholder:"TIME" help:"When it opens for them."`
	Due     *console.Moment `placeholder:"TIME" help:"When it is due for them. A date means the end of that day."`
	Extra   float64         `placeholder:"MINUTES" help:"Add this to their due date, their late periods and their timer."`
	Remove  bool            `help:"Take their own times away."`
}

func (extendCommand) Help() string {
	return `It replaces whatever they were given before. With no flags, it lists who has times of their own.

Examples:

	airjudge assignment extend cs101/week-1 --user mina --due 2027-03-18
	airjudge assignment extend cs101/midterm --section B --opens "2027-04-20 14:00" --due "2027-04-20 17:00"`
}

func (c *extendCommand) times() wire.OverrideTimes {
	return wire.OverrideTimes{OpensAt: startOf(c.Opens), DueAt: endOf(c.Due), ExtraMinutes: c.Extra}
}

func (c *extendCommand) Validate() error {
	hasTimes := c.times() != wire.OverrideTimes{}
	switch {
	case c.User == "" && c.Section == "" && (hasTimes || c.Remove):
		return errors.New("give --user or --section")
	case c.User+c.Section != "" && hasTimes == c.Remove:
		return errors.New("give either --remove, or some of --opens, --due and --extra")
	}
	return nil
}

func (c *extendCommand) Run(ctx context.Context, s *remote.Session) (err error) {
	var override wire.Override
	switch {
	case c.User == "" && c.Section == "":
		overrides, err := client.Collect(s.Overrides(ctx, c.Name.course, c.Name.slug))
		return console.ListResult(s.Out, overrides, err, overrideTable(overrides...), "Everyone has the same times.")
	case c.Remove && c.User != "":
		return removed(s, "the override", s.RemoveUserOverride(ctx, c.Name.course, c.Name.slug, c.User))
	case c.Remove:
		return removed(s, "the override", s.RemoveSectionOverride(ctx, c.Name.course, c.Name.slug, c.Section))
	case c.User != "":
		override, err = s.SetUserOverride(ctx, c.Name.course, c.Name.slug, c.User, c.times())
	default:
		override, err = s.SetSectionOverride(ctx, c.Name.course, c.Name.slug, c.Section, c.times())
	}
	if err != nil {
		return err
	}
	return s.Out.Result(override, func() { overrideTable(override).Print(s.Out) })
}

func overrideTable(overrides ...wire.Override) *console.Table {
	rows := console.NewTable("FOR", "OPENS", "DUE", "EXTRA MINUTES")
	for _, o := range overrides {
		rows.Add(console.Shown("%s", o.User)+console.Shown("section %s", o.Section), timeIfAny(o.OpensAt), timeIfAny(o.DueAt), o.ExtraMinutes)
	}
	return rows
}

func timeIfAny(at *time.Time) string {
	if at == nil {
		return "-"
	}
	return console.LocalTime(*at)
}

type participantsCommand struct{ inAssignment }

func participantTable(participants ...wire.Participant) *console.Table {
	rows := console.NewTable("USER", "NAME", "SECTION", "NOW", "STARTED", "DUE", "PENALTY", "ADDRESSES")
	for _, p := range participants {
		rows.Add(p.User, p.DisplayName, p.Section, p.Phase, timeIfAny(p.StartedAt), console.LocalTime(p.DueAt), p.PenaltyMinutes, strings.Join(p.Addresses, ", "))
	}
	return rows
}

func (c *participantsCommand) Run(ctx context.Context, s *remote.Session) error {
	participants, err := client.Collect(s.Participants(ctx, c.Name.course, c.Name.slug))
	return console.ListResult(s.Out, participants, err, participantTable(participants...), "The course has no students yet.")
}

func participantResult(s *remote.Session, p wire.Participant, err error) error {
	if err != nil {
		return err
	}
	return s.Out.Result(p, func() { participantTable(p).Print(s.Out) })
}

type forStudent struct {
	inAssignment
	User string `arg:"" help:"The student."`
}

type reopenCommand struct {
	forStudent
	Minutes float64 `required:"" help:"How long they may work, from now."`
}

func (c *reopenCommand) Run(ctx context.Context, s *remote.Session) error {
	p, err := s.Reopen(ctx, c.Name.course, c.Name.slug, c.User, wire.Reopening{Minutes: c.Minutes})
	return participantResult(s, p, err)
}

type penaltyCommand struct {
	forStudent
	Minutes int `required:"" help:"It replaces any earlier adjustment. Write one below 0 as --minutes=-10."`
}

func (c *penaltyCommand) Run(ctx context.Context, s *remote.Session) error {
	p, err := s.SetPenalty(ctx, c.Name.course, c.Name.slug, c.User, wire.Penalty{Minutes: c.Minutes})
	return participantResult(s, p, err)
}

type ignoreCommand struct {
	ID   string `arg:"" help:"The submission."`
	Undo bool   `help:"Have it count again."`
}

func (c *ignoreCommand) Run(ctx context.Context, s *remote.Session) error {
	changed, err := s.UpdateSubmission(ctx, c.ID, wire.SubmissionPatch{Ignored: !c.Undo})
	if err != nil {
		return err
	}
	state := "counts again"
	if changed.Ignored {
		state = "is ignored"
	}
	return s.Out.Result(changed, func() {
		s.Out.Printf("Submission %s, by %s to %s, %s.\n", changed.ID, changed.User, changed.Problem, state)
	})
}
