package teach

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

type similarCommand struct {
	inAssignment
	Pair []string `arg:"" optional:"" name:"problem user other" help:"List the passages that two students' programs share."`
	Top  int      `default:"20" help:"How many pairs to list."`
}

func (c *similarCommand) Validate() error {
	if len(c.Pair) != 0 && len(c.Pair) != 3 {
		return errors.New("to compare two programs, give the problem and both students")
	}
	return nil
}

func (c *similarCommand) Run(ctx context.Context, s *remote.Session) (err error) {
	if len(c.Pair) > 0 {
		return c.compare(ctx, s)
	}
	var found wire.Similarity
	for !found.State.Ended() {
		if found, err = s.Similarity(ctx, c.Name.course, c.Name.slug, client.Wait(client.MaxWait)); err != nil {
			return err
		}
	}
	if found.State == wire.Failed {
		return errors.New("the comparison failed: an admin can retry it from `airjudge admin failed`")
	}
	table := console.NewTable("SHARED", "PROBLEM", "STUDENTS", "")
	for _, pair := range found.Items[:min(len(found.Items), max(c.Top, 0))] {
		note := ""
		if pair.Short {
			note = "short"
		}
		table.Add(fmt.Sprintf("%.0f%%", 100*pair.Score), pair.Problem, strings.Join(pair.Users, " "), console.Paint(console.Dim, note))
	}
	return s.Out.Result(found, func() {
		table.Print(s.Out)
		for _, cluster := range found.Clusters {
			s.Out.Printf("A cluster in %s: %s\n", cluster.Problem, strings.Join(cluster.Users, " "))
		}
		s.Out.Printf("%s compared, and %d too short or unreadable. A score is a reason to read two programs, and no more.\n",
			console.Plural(found.Compared, "program"), len(found.Skipped))
	})
}

func (c *similarCommand) compare(ctx context.Context, s *remote.Session) error {
	comparison, err := s.ComparePrograms(ctx, c.Name.course, c.Name.slug, c.Pair[0], c.Pair[1], c.Pair[2])
	if err != nil {
		return err
	}
	headings := []string{"TOKENS"}
	for _, program := range comparison.Programs {
		headings = append(headings, fmt.Sprintf("LINES OF %s (#%s)", program.User, program.Submission))
	}
	table := console.NewTable(headings...)
	for _, passage := range comparison.Passages {
		cells := []any{passage.Tokens}
		for _, lines := range passage.Lines {
			cells = append(cells, fmt.Sprintf("%d-%d", lines.First, lines.Last))
		}
		table.Add(cells...)
	}
	return s.Out.Result(comparison, func() { table.Print(s.Out) })
}
