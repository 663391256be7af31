package teach

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

// AssignmentCommands lists those beneath `airjudge assignment`, for kong.
type AssignmentCommands struct {
	remote.Flags

	Show       assignmentShow    `cmd:"" group:"For everyone" help:"Show an assignment's problems, and your own times."`
	Start      assignmentStart   `cmd:"" group:"For everyone" help:"Start your timer."`
	Grades     assignmentGrades  `cmd:"" group:"For everyone" help:"See the points on each problem, or save them as CSV."`
	Scoreboard scoreboardCommand `cmd:"" group:"For everyone" help:"See a contest's board."`

	Extend       extendCommand       `cmd:"" group:"For staff" help:"Give a student or a section other times, or list who has them."`
	Participants participantsCommand `cmd:"" group:"For staff" help:"See who has started, and from which addresses."`
	Reopen       reopenCommand       `cmd:"" group:"For staff" help:"Let a student work on for some minutes from now."`
	Grade        gradeCommand        `cmd:"" group:"For staff" help:"Override a grade, with a comment."`
	Penalty      penaltyCommand      `cmd:"" group:"For staff" help:"Add minutes to a contestant's penalty, or take some off."`
	Ignore       ignoreCommand       `cmd:"" group:"For staff" help:"Have a submission not count."`
	Similar      similarCommand      `cmd:"" group:"For staff" help:"List the most alike programs."`
	Feed         feedCommand         `cmd:"" group:"For staff" help:"Save a contest's event feed, for a resolver."`

	Create  assignmentCreate  `cmd:"" group:"For teachers" help:"Set homework, an exam or a contest."`
	Edit    assignmentEdit    `cmd:"" group:"For teachers" help:"Change an assignment. Grades follow at once."`
	Release assignmentRelease `cmd:"" group:"For teachers" help:"Give an exam back to its students."`
	Thaw    thawCommand       `cmd:"" group:"For teachers" help:"End a contest's freeze."`
	Delete  assignmentDelete  `cmd:"" group:"For teachers" help:"Delete one that no student has worked on."`
}

// Help is for kong.
func (AssignmentCommands) Help() string {
	return `An assignment is named COURSE/SLUG. Times are in this machine's zone, unless they name one.

Examples:

	airjudge assignment create cs101/week-1 --problems sum=40,paths=60 --due 2027-03-14 --late 2027-03-16=50
	airjudge assignment extend cs101/week-1 --user mina --due 2027-03-18
	airjudge assignment grades cs101/week-1 --sort=-total`
}

// name is an assignment's, typed as COURSE/SLUG.
type name struct{ course, slug string }

// UnmarshalText implements encoding.TextUnmarshaler.
func (n *name) UnmarshalText(typed []byte) error {
	n.course, n.slug, _ = strings.Cut(string(typed), "/")
	if n.course == "" || n.slug == "" {
		return fmt.Errorf("name an assignment with its course, as in cs101/week-1, and not %q", typed)
	}
	return nil
}

func (n name) String() string { return n.course + "/" + n.slug }

func nameOf(a wire.Assignment) string { return name{a.Course, a.Slug}.String() }

type inAssignment struct {
	Name name `arg:"" name:"course/slug" help:"The assignment."`
}

func phaseOf(a wire.Assignment) console.Styled {
	switch a.Phase {
	case "ready":
		return console.Paint(console.Green, "ready to start")
	case "open":
		return console.Paint(console.Green, "open")
	case "late":
		return console.Paint(console.Yellow, "late"+console.Shown(", for %v%%", a.Percent))
	}
	return console.Paint(console.Dim, a.Phase)
}

func assignmentResult(s *remote.Session, a wire.Assignment, err error) error {
	if err != nil {
		return err
	}
	return s.Out.Result(a, func() {
		s.Out.Printf("%s: %s (%s, %s)\n", console.Paint(console.Bold, nameOf(a)), console.OneLine(a.Title), a.Kind, phaseOf(a))
		termsOf(a).Print(s.Out)
		rows := console.NewTable("", "PROBLEM", "TITLE", "POINTS")
		for _, p := range a.Problems {
			rows.Add(p.Label, console.Paint(console.Bold, p.Problem), p.Title, p.Points)
		}
		if len(a.Problems) > 0 {
			s.Out.Printf("\n")
			rows.Print(s.Out)
		}
		printNotes(s.Out, a)
	})
}

func termsOf(a wire.Assignment) *console.Table {
	rows := &console.Table{Indent: "  "}
	add := func(label, value string) {
		if value != "" {
			rows.Add(console.Paint(console.Dim, label), value)
		}
	}
	add("opens", console.LocalTime(a.OpensAt))
	add("due", console.LocalTime(a.DueAt))
	for _, period := range a.Late {
		add("late", fmt.Sprintf("until %s, for %v%%", console.LocalTime(period.Until), period.Percent))
	}
	add("timer", console.Shown("%v minutes", a.DurationMinutes))
	if a.FreezeAt != nil {
		add("freeze", console.LocalTime(*a.FreezeAt))
	}
	if a.ReleasedAt != nil {
		add("released", console.LocalTime(*a.ReleasedAt))
	}
	add("scoring", a.Scoring)
	add("weight", console.Shown("%v", a.Weight))
	add("takes", console.Shown("%s", a.Accepts))
	add("feedback", console.Shown("%s", a.Feedback))
	add("languages", strings.Join(a.Languages, ", "))
	add("attempts", console.Shown("%d", a.AttemptLimit))
	return rows
}

func printNotes(out *console.Console, a wire.Assignment) {
	switch {
	case a.Phase == "ready":
		out.Printf("Next: airjudge assignment start %s\n", nameOf(a))
	case a.Phase == "closed" && (a.Kind != "exam" || a.ReleasedAt != nil):
		out.Printf("What is submitted now is practice, and earns nothing.\n")
	}
	if a.Phase != "upcoming" || a.Kind == "homework" {
		return
	}
	for _, p := range a.Problems {
		if p.Public {
			out.Warnf("%s is published, so anyone can read it before the start. Use a draft, or a copy in the course.", p.Problem)
		}
	}
}

type (
	assignmentShow   struct{ inAssignment }
	assignmentStart  struct{ inAssignment }
	assignmentDelete struct{ inAssignment }
)

func (c *assignmentShow) Run(ctx context.Context, s *remote.Session) error {
	a, err := s.Assignment(ctx, c.Name.course, c.Name.slug)
	return assignmentResult(s, a, err)
}

func (c *assignmentStart) Run(ctx context.Context, s *remote.Session) error {
	a, err := s.StartAssignment(ctx, c.Name.course, c.Name.slug)
	return assignmentResult(s, a, err)
}

func (c *assignmentDelete) Run(ctx context.Context, s *remote.Session) error {
	return removed(s, c.Name.String(), s.DeleteAssignment(ctx, c.Name.course, c.Name.slug))
}

type assignmentRelease struct {
	inAssignment
	Undo  bool `help:"Hide it again."`
	Force bool `help:"Release it though some students' time is not over."`
}

func (c *assignmentRelease) Run(ctx context.Context, s *remote.Session) error {
	if !c.Undo && !c.Force {
		if err := requireFinished(ctx, s, c.Name, "those who have finished could show them the exam"); err != nil {
			return err
		}
	}
	a, err := s.UpdateAssignment(ctx, c.Name.course, c.Name.slug, wire.AssignmentPatch{Released: new(!c.Undo)})
	return assignmentResult(s, a, err)
}

// requireFinished refuses if some students' time is not over, as with another section or a time factor.
func requireFinished(ctx context.Context, s *remote.Session, of name, consequence string) error {
	participants, err := client.Collect(s.Participants(ctx, of.course, of.slug))
	if err != nil {
		return err
	}
	unfinished := slices.DeleteFunc(participants, func(p wire.Participant) bool { return p.Phase == "closed" })
	if len(unfinished) > 0 {
		return fmt.Errorf("time is not over for %s, such as %s, and %s: wait, or add --force", console.Plural(len(unfinished), "student"), unfinished[0].User, consequence)
	}
	return nil
}

// DueCommand is `airjudge due`.
type DueCommand struct {
	remote.Flags
}

// Run lists what is due next, with the caller's standing.
func (DueCommand) Run(ctx context.Context, s *remote.Session) error {
	agenda, err := s.Agenda(ctx)
	if err != nil {
		return err
	}
	return s.Out.Result(agenda, func() {
		rows := console.NewTable("ASSIGNMENT", "TITLE", "DUE", "NOW", "POINTS")
		for _, item := range agenda.Items {
			points := ""
			if item.Standing != nil {
				points = fmt.Sprintf("%v of %v", item.Standing.Points, item.MaxPoints)
			}
			rows.Add(console.Paint(console.Bold, nameOf(item.Assignment)), item.Title, console.LocalTime(item.DueAt), phaseOf(item.Assignment), points)
		}
		if len(agenda.Items) == 0 {
			s.Out.Printf("Nothing is due.\n")
			return
		}
		rows.Print(s.Out)
		s.Out.Printf("\n")
		for _, c := range agenda.Courses {
			s.Out.Printf("%s: %v of %v so far\n", console.OneLine(c.Title), c.Total, c.MaxTotal)
		}
	})
}
