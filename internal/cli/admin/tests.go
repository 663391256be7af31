package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

type generateCommand struct {
	Problem    string `arg:"" help:"A problem that explains."`
	Count      int    `short:"n" default:"30" help:"How many tests, from 1 to 200."`
	Visibility string `enum:"sample,open,hidden" default:"hidden" help:"sample, open or hidden."`
	Seed       string `help:"The same seed gives the same tests. A secret one is used unless given."`
}

func (generateCommand) Help() string {
	return `Examples:

	airjudge admin generate homework-1 --count 40
	airjudge admin generate practice --count 5 --visibility open --seed 7`
}

func (g *generateCommand) Run(ctx context.Context, s *remote.Session) error {
	s.Progress.Busy("Generating")
	upload, err := s.Generate(ctx, g.Problem, wire.Generate{Count: g.Count, Visibility: g.Visibility, Seed: wire.Output(g.Seed)})
	if err != nil {
		return err
	}
	return uploadResult(s.Out, g.Problem, upload, false)
}

type strengthCommand struct {
	Problem    string `arg:"" help:"A problem that explains."`
	Strengthen bool   `help:"Add tests for the mistakes that are missed."`
}

func (strengthCommand) Help() string {
	return `Examples:

	airjudge admin strength homework-1
	airjudge admin strength homework-1 --strengthen`
}

func (c *strengthCommand) Run(ctx context.Context, s *remote.Session) error {
	measure := s.Strength
	if c.Strengthen {
		measure = s.Strengthen
	}
	s.Progress.Busy("Trying the known mistakes")
	strength, err := measure(ctx, c.Problem)
	if err != nil {
		return err
	}
	return s.Out.Result(strength, func() {
		if len(strength.Added) > 0 {
			s.Out.Printf("Added %s; %s is at revision %d.\n", console.Plural(len(strength.Added), "test"), c.Problem, strength.Revision)
		}
		console.PrintFindings(s.Out, console.Yellow, "warning", strength.Warnings)
		s.Out.Printf("The tests catch %s known mistakes.\n", console.Paint(console.Bold, fmt.Sprintf("%d of %d", strength.Caught, strength.Total)))
		for _, mistake := range strength.Missed {
			s.Out.Printf("\n%s %s\n", console.Paint(console.Yellow, "Missed:"), console.OneLine(mistake.ID))
			console.PrintIndented(s.Out, "", console.Wrap(mistake.Summary))
		}
		if len(strength.Missed) > 0 && !c.Strengthen {
			s.Out.Printf("\nNext: airjudge admin strength %s --strengthen\n", c.Problem)
		}
	})
}

type testsCommand struct {
	Problem    string  `arg:"" help:"The problem."`
	Test       string  `arg:"" optional:"" help:"The test to change."`
	Visibility *string `enum:"sample,open,hidden" xor:"visibility" placeholder:"WHO" help:"Make it sample, open or hidden."`
	Group      *string `xor:"group" help:"Put it in this group."`
	Delete     bool    `xor:"visibility,group" help:"Delete it. Earlier revisions keep it."`
}

func (testsCommand) Help() string {
	return `Examples:

	airjudge admin tests sum
	airjudge admin tests sum 01 --visibility sample
	airjudge admin tests sum 17 --delete`
}

func (t *testsCommand) Validate() error {
	if (t.Test != "") != (t.Delete || t.Visibility != nil || t.Group != nil) {
		return errors.New("to change a test, name it and give --visibility, --group or --delete")
	}
	return nil
}

func (t *testsCommand) Run(ctx context.Context, s *remote.Session) error {
	var tests wire.Tests
	var err error
	switch {
	case t.Test == "":
		tests, err = s.Tests(ctx, t.Problem)
	case t.Delete:
		tests, err = s.DeleteTest(ctx, t.Problem, t.Test)
	default:
		tests, err = s.UpdateTest(ctx, t.Problem, t.Test, wire.TestPatch{Visibility: t.Visibility, Group: t.Group})
	}
	if err != nil {
		return console.Advise(err, http.StatusNotFound, "`airjudge problems` lists the problems, and `airjudge admin tests PROBLEM` the tests of one.")
	}
	return s.Out.Result(tests, func() {
		rows := console.NewTable("TEST", "VISIBILITY", "GROUP")
		for _, test := range tests.Items {
			rows.Add(test.Name, test.Visibility, test.Group)
		}
		if t.Test == "" && len(tests.Items) > 0 {
			rows.Print(s.Out)
		}
		s.Out.Printf("%s has %s at revision %d.\n", t.Problem, console.Plural(len(tests.Items), "test"), tests.Revision)
	})
}

type revisionsCommand struct {
	Problem string `arg:"" help:"The problem."`
	Restore *int   `placeholder:"NUMBER" help:"Go back to this revision, under a new number."`
}

func (revisionsCommand) Help() string {
	return `Examples:

	airjudge admin revisions sum
	airjudge admin revisions sum --restore 3`
}

func (r *revisionsCommand) Run(ctx context.Context, s *remote.Session) error {
	if r.Restore != nil {
		revision, err := s.RestoreRevision(ctx, r.Problem, *r.Restore)
		if err != nil {
			return console.Advise(err, http.StatusNotFound, "`airjudge admin revisions PROBLEM` lists the revisions.")
		}
		return s.Out.Result(revision, func() {
			s.Out.Printf("%s is at revision %d, which is as %d was.\nNext: airjudge admin rejudge %s --preview\n", r.Problem, revision.Number, *r.Restore, r.Problem)
		})
	}
	revisions, err := client.Collect(s.Revisions(ctx, r.Problem))
	rows := console.NewTable("REVISION", "MADE", "BY", "TESTS", "CHANGES")
	for _, each := range revisions {
		number := console.Paint("", each.Number)
		if each.Current {
			number = console.Paint(console.Bold, fmt.Sprintf("%d (now)", each.Number))
		}
		changes := cmp.Or(strings.Join(each.Changes, "; "), each.Note)
		rows.Add(number, console.LocalTime(each.CreatedAt), console.Shown("%s", each.Author), each.TestCount, changes)
	}
	return console.ListResult(s.Out, revisions, err, rows, "No revisions.")
}
