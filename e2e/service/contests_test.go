//go:build unix

package service_test

import (
	"strings"
	"testing"
	"time"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/e2e/trial"
)

// heldIn makes the open course "open" with one assignment, "final", and returns its students.
func heldIn(t *testing.T, s *stack.Stack, kind, problem string, names ...string) (students []*client.Client) {
	t.Helper()
	must(s.Admin.CreateCourse(t.Context(), wire.NewCourse{Slug: "open", Title: "Open", Enrolment: "open"}))(t)
	must(s.Admin.CreateAssignment(t.Context(), "open", wire.NewAssignment{Slug: "final", AssignmentSettings: wire.AssignmentSettings{
		Title: new("Final"), Kind: &kind, Problems: &[]wire.ProblemPoints{{Problem: problem}},
		OpensAt: new(time.Now().Add(-30*time.Minute - time.Second)), DueAt: new(time.Now().Add(time.Hour)),
	}}))(t)
	for _, name := range names {
		students = append(students, s.User(name))
		must(s.Admin.SetMember(t.Context(), "open", name, wire.Membership{}))(t)
	}
	return students
}

func changeFinal(t *testing.T, s *stack.Stack, settings wire.AssignmentSettings) {
	t.Helper()
	must(s.Admin.UpdateAssignment(t.Context(), "open", "final", wire.AssignmentPatch{AssignmentSettings: settings}))(t)
}

func standings(board wire.Scoreboard) [][]any {
	return each(board.Rows, func(r wire.ScoreboardRow) []any {
		return row(r.Rank, r.User, r.Solved, r.Problems[0].Attempts, r.Problems[0].Pending)
	})
}

func TestAFrozenBoardIsThawed(t *testing.T) {
	s, ctx := start(t)
	addSum(t, s)
	teams := heldIn(t, s, "contest", "sum", "jun", "mina")
	board := func(c *client.Client, public bool) wire.Scoreboard {
		return must(c.Scoreboard(ctx, "open", "final", wire.ScoreboardOptions{Public: public}))(t)
	}
	graded(t, s.Admin, toSum(rightAnswers))
	graded(t, teams[1], toSum(answers{"first": "-1"}))
	changeFinal(t, s, wire.AssignmentSettings{FreezeAt: new(time.Now())})
	equal(t, "a team's own verdict", graded(t, teams[1], toSum(rightAnswers)).Verdict, wire.Accepted)

	frozen := [][]any{row(1, "jun", 0, 0, 0), row(1, "mina", 0, 1, 1)}
	final := [][]any{row(1, "mina", 1, 2, 0), row(2, "jun", 0, 0, 0)}
	equal(t, "staff's board", standings(board(s.Admin, false)), final)
	for _, seen := range []wire.Scoreboard{board(s.Visitor, false), board(teams[0], false), board(teams[1], false), board(s.Admin, true)} {
		equal(t, "the frozen board", row(seen.Frozen, seen.Problems[0].SolvedBy, standings(seen)), row(true, 0, frozen))
	}
	for _, err := range []error{
		errOf(teams[0].Reveal(ctx, "open", "final")), errOf(teams[0].EventFeed(ctx, "open", "final")),
		errOf(teams[0].Thaw(ctx, "open", "final")), errOf(teams[0].Similarity(ctx, "open", "final")),
	} {
		equal(t, "a student's status", client.Status(err), 403)
	}

	changeFinal(t, s, wire.AssignmentSettings{DueAt: new(time.Now())})
	steps := must(s.Admin.Reveal(ctx, "open", "final"))(t).Steps
	equal(t, "the reveal", row(len(steps), steps[0].Row.User, steps[0].From, steps[0].To), row(1, "mina", 1, 0))
	trial.Contains(t, must(text(s.Admin.EventFeed(ctx, "open", "final")))(t), `"judgement_type_id":"AC"`, `"finalized":"2`, `"team_id":"mina"`)
	must(s.Admin.Thaw(ctx, "open", "final"))(t)
	thawed := board(s.Visitor, false)
	equal(t, "the thawed board", row(thawed.Frozen, standings(thawed)), row(false, final))
	equal(t, "the penalty", thawed.Rows[0].PenaltyMinutes, *thawed.Rows[0].Problems[0].Minute+20)

	changeFinal(t, s, wire.AssignmentSettings{FreezeAt: &time.Time{}, OpensAt: new(time.Now().Add(time.Hour)), DueAt: new(time.Now().Add(2 * time.Hour))})
	if early, err := teams[0].Scoreboard(ctx, "open", "final", wire.ScoreboardOptions{}); len(early.Problems) > 0 || err != nil && client.Status(err) != 404 {
		t.Errorf("before the start: %+v, %v", early, err)
	}
}

func TestSimilarProgramsAreListedForStaff(t *testing.T) {
	s, ctx := start(t, stack.Languages("c"))
	students := heldIn(t, s, "homework", "warm-air", "dave", "jun", "mina", "sora")
	equal(t, "a student's status on homework's board", client.Status(errOf(students[0].Scoreboard(ctx, "open", "final", wire.ScoreboardOptions{}))), 403)
	original := warmAir(t, "correct/solution.c")
	copied := original
	copied.Source = "/* All my own work. */\n" + strings.ReplaceAll(original.Source, "\n", "\r\n\r\n")
	short := original
	short.Source = "int main(void) { return 0; }"
	graded(t, students[0], short)
	graded(t, students[1], original)
	graded(t, students[2], copied)

	compare := func() wire.Similarity {
		return must(s.Admin.Similarity(ctx, "open", "final", client.Wait(client.MaxWait)))(t)
	}
	found := compare()
	equal(t, "the pairs", found.Items, []wire.SimilarPair{{Problem: "warm-air", Users: []string{"jun", "mina"}, Score: 1}})
	equal(t, "the skipped", found.Skipped, []wire.SkippedProgram{{Problem: "warm-air", User: "dave", Reason: "too_short"}})
	passages := must(s.Admin.ComparePrograms(ctx, "open", "final", "warm-air", "jun", "mina"))(t).Passages
	equal(t, "the passages", row(len(passages), passages[0].Lines[1].First), row(1, 2*passages[0].Lines[0].First))
	refused(t, errOf(s.Admin.ComparePrograms(ctx, "open", "final", "warm-air", "jun", "sora")), 404, "not_found", "sora")

	graded(t, students[3], original)
	equal(t, "the clusters, after one more", compare().Clusters, []wire.SimilarCluster{{Problem: "warm-air", Users: []string{"jun", "mina", "sora"}}})

	must(s.Admin.AddAttachments(ctx, "warm-air", []client.File{file("starter.c", original.Source)}))(t)
	found = compare()
	equal(t, "with it all as starter code", row(found.State, len(found.Items), len(found.Skipped)), row(wire.Done, 0, 4))
}
