package admin

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

type groupsCommands struct {
	List     groupsList     `cmd:"" group:"Commands:" default:"withargs" help:"List the groups, or show one with a program. The word list may be left out."`
	Describe groupsDescribe `cmd:"" group:"Commands:" help:"Write or change the sentence that makes a group a known mistake."`
	Forget   groupsForget   `cmd:"" group:"Commands:" help:"Remove a group's sentence."`
}

const groupsExamples = `Examples:

	airjudge admin groups paths
	airjudge admin groups paths 7
	airjudge admin groups describe paths 7 "The roads go both ways."
	airjudge admin groups warm-air --course cs101 --assignment midterm
	airjudge admin groups forget paths 7`

func (groupsCommands) Help() string { return groupsExamples }

// ofClass names the work that a command is about.
type ofClass struct {
	Problem string `arg:"" help:"The problem."`
	Course  string `help:"Only this course's work. On a problem that is not the course's own, a sentence then reaches only its students."`
}

type groupsList struct {
	ofClass
	Group      string `arg:"" optional:"" help:"A group to show, with its students, one program and its failing input."`
	Assignment string `help:"Only the work for this assignment of the course."`
	NoWait     bool   `help:"Do not wait for the programs that are still to be grouped."`
}

func (groupsList) Help() string { return groupsExamples }

func (c *groupsList) Run(ctx context.Context, s *remote.Session) error {
	filter := wire.MistakeGroupFilter{Course: c.Course, Assignment: c.Assignment}
	groups, err := s.MistakeGroups(ctx, c.Problem, filter)
	for err == nil && !groups.State.Ended() && !c.NoWait {
		s.Out.Notef("Waiting for %s to be grouped.\n", console.Plural(groups.Pending, "program"))
		groups, err = s.MistakeGroups(ctx, c.Problem, filter, client.Wait(client.MaxWait))
	}
	if err != nil {
		return err
	}
	if c.Group == "" {
		return s.Out.Result(groups, func() { c.printAll(s.Out, groups) })
	}
	i := slices.IndexFunc(groups.Items, func(g wire.MistakeGroup) bool { return g.ID == c.Group })
	if i < 0 {
		return fmt.Errorf("the list has no group %q", c.Group)
	}
	return s.Out.Result(groups.Items[i], func() { printGroup(s.Out, groups.Items[i]) })
}

func (c *groupsList) printAll(out *console.Console, groups wire.MistakeGroups) {
	rows := console.NewTable("GROUP", "STUDENTS", "SUBMISSIONS", "WHO", "MISTAKE")
	for _, group := range groups.Items {
		rows.Add(group.ID, len(group.Students), group.Submissions, someNames(group.Students), groupMistake(group))
	}
	if len(groups.Items) == 0 {
		out.Printf("There is no group yet.\n")
	} else {
		rows.Print(out)
	}
	if groups.More > 0 {
		out.Printf("Smaller groups that are left out: %d.\n", groups.More)
	}
	for _, rest := range groups.Ungrouped {
		out.Printf("In no group, %s (%s): %s\n", console.Plural(rest.Submissions, "program"), someNames(rest.Students), rest.Summary)
	}
	if groups.Pending > 0 {
		out.Printf("Still to be grouped: %s.\n", console.Plural(groups.Pending, "program"))
	}
	if len(groups.Items) == 0 {
		return
	}
	next := c.Problem + " " + groups.Items[0].ID
	if groups.Course != nil {
		next += " --course " + *groups.Course
	}
	out.Printf("Next: airjudge admin groups %s\n", next)
}

func someNames(students []wire.StudentsWork) string {
	const shown = 3
	names := list.Map(students[:min(len(students), shown)], func(s wire.StudentsWork) string { return s.User })
	if len(students) > shown {
		names = append(names, "…")
	}
	return strings.Join(names, " ")
}

// groupMistake is what the group's members are told.
func groupMistake(group wire.MistakeGroup) console.Styled {
	if sentence := cmp.Or(group.Mistake, group.Inherited); sentence != nil {
		return console.Paint(console.Yellow, sentence.Summary)
	}
	if e := group.Example; e != nil && e.Explanation != nil && e.Explanation.Mistake != nil {
		return console.Paint(console.Dim, "("+e.Explanation.Mistake.ID+")")
	}
	return console.Paint(console.Dim, "-")
}

func printGroup(out *console.Console, group wire.MistakeGroup) {
	rows := console.NewTable("STUDENT", "NAME", "SUBMISSION")
	for _, student := range group.Students {
		rows.Add(student.User, student.DisplayName, student.Submission)
	}
	rows.Print(out)
	if sentence := cmp.Or(group.Mistake, group.Inherited); sentence != nil {
		console.PrintBlock(out, "Sentence", sentence.Summary)
	}
	if group.Closed {
		out.Printf("\nThe problem has changed too much for a later program to join this group.\n")
	}
	if example := group.Example; example != nil {
		console.PrintBlock(out, fmt.Sprintf("Submission %s, by %s", example.Submission, example.User), example.Source)
		console.PrintExplanation(out, example.Explanation)
	}
}

type groupsDescribe struct {
	ofClass
	Group    string `arg:"" help:"The group."`
	Sentence string `arg:"" help:"What to tell its members, and the author of every later program that behaves so."`
}

func (groupsDescribe) Help() string { return groupsExamples }

func (c *groupsDescribe) Run(ctx context.Context, s *remote.Session) error {
	mistake, err := s.SetGroupSentence(ctx, c.Problem, c.Group, wire.GroupSentence{Summary: c.Sentence}, client.InCourse(c.Course))
	if err != nil {
		return err
	}
	return s.Out.Result(mistake, func() { s.Out.Printf("Group %s is the known mistake %s.\n", c.Group, mistake.ID) })
}

type groupsForget struct {
	ofClass
	Group string `arg:"" help:"The group."`
}

func (groupsForget) Help() string { return groupsExamples }

func (c *groupsForget) Run(ctx context.Context, s *remote.Session) error {
	if err := s.RemoveGroupSentence(ctx, c.Problem, c.Group, client.InCourse(c.Course)); err != nil {
		return err
	}
	return s.Out.Result(map[string]string{"forgotten": c.Group}, func() { s.Out.Printf("Removed the sentence of group %s.\n", c.Group) })
}
