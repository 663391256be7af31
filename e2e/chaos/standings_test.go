//go:build unix

package chaos

// What a sitting's grades and board must be is worked out here by the manual's rules, from the verdicts that a calm
// run gives and the times at which the submissions were received. It shares no code with the service.

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/airjudge/airjudge/client/wire"
)

const penaltyMinutes = 20

// attempt is a submission that was received before the end.
type attempt struct {
	at    time.Time
	right bool
}

type cellKey struct{ user, problem string }

// audit also releases an exam and thaws a contest, which lets their webhooks go.
func (s sitting) audit(c *cluster, book *ledger, stored []wire.SubmissionSummary) {
	attempts := map[cellKey][]attempt{}
	var inTime, judgedLate int
	// The list has the newest first. Of those that were received at the same instant, the lower id came first.
	for _, got := range slices.Backward(stored) {
		e := book.entries[*got.Reference]
		if e.submission.Assignment != s.name() || !got.CreatedAt.Before(s.DueAt) {
			continue
		}
		key := cellKey{e.user.name, e.submission.Problem}
		attempts[key] = append(attempts[key], attempt{got.CreatedAt, e.verdict == wire.Accepted})
		inTime++
		if got.JudgedAt != nil && got.JudgedAt.After(s.DueAt) {
			judgedLate++
		}
	}
	for _, cell := range attempts {
		slices.SortStableFunc(cell, func(a, b attempt) int { return a.at.Compare(b.at) })
	}
	c.t.Logf("%s: %d submissions came in time, and %d of them were judged after the end", s.name(), inTime, judgedLate)

	s.expectGrades(c, attempts)
	if s.Kind == "exam" {
		must(c.admin.UpdateAssignment(c.t.Context(), s.Course, s.Slug, wire.AssignmentPatch{Released: new(true)}))(c.t)
		return
	}
	frozen := must(c.admin.Scoreboard(c.t.Context(), s.Course, s.Slug, wire.ScoreboardOptions{Public: true}))(c.t)
	s.expectBoard(c, frozen, attempts, *s.FreezeAt)
	s.expectBoard(c, must(c.admin.Thaw(c.t.Context(), s.Course, s.Slug))(c.t), attempts, s.DueAt)
}

func (s sitting) expectGrades(c *cluster, attempts map[cellKey][]attempt) {
	const form = "%s on %s: %v points, %d attempts, %d pending"
	var got, want []string
	for _, row := range must(c.admin.AssignmentGrades(c.t.Context(), s.Course, s.Slug, wire.GradebookOptions{}))(c.t).Rows {
		for _, grade := range row.Problems {
			got = append(got, fmt.Sprintf(form, row.User, grade.Problem, grade.Points, grade.Attempts, grade.Pending))
		}
	}
	for _, row := range must(c.admin.CourseGrades(c.t.Context(), s.Course, wire.GradebookOptions{}))(c.t).Rows {
		column := slices.IndexFunc(row.Assignments, func(a wire.AssignmentTotal) bool { return a.Assignment == s.Slug })
		got = append(got, fmt.Sprintf("%s in the gradebook: %v", row.User, row.Assignments[column].Points))
	}
	for _, student := range s.students {
		total := 0.0
		for _, p := range sittingProblems {
			cell := attempts[cellKey{student.name, p.Problem}]
			points := 0.0
			if slices.ContainsFunc(cell, func(a attempt) bool { return a.right }) {
				points = *p.Points
			}
			total += points
			want = append(want, fmt.Sprintf(form, student.name, p.Problem, points, len(cell), 0))
		}
		want = append(want, fmt.Sprintf("%s in the gradebook: %v", student.name, total))
	}
	s.expectSame(c, "the grades", got, want)
}

// expectBoard takes what was received from hiddenFrom on as pending.
func (s sitting) expectBoard(c *cluster, board wire.Scoreboard, attempts map[cellKey][]attempt, hiddenFrom time.Time) {
	var rows []wire.ScoreboardRow
	for _, team := range s.students {
		row := wire.ScoreboardRow{User: team.name}
		for _, p := range sittingProblems {
			cell := s.cellOf(attempts[cellKey{team.name, p.Problem}], hiddenFrom)
			cell.Problem = p.Problem
			row.Problems = append(row.Problems, cell)
			if cell.Solved {
				row.Solved++
				row.PenaltyMinutes += *cell.Minute + (cell.Attempts-1)*penaltyMinutes
				row.LastSolveMinute = max(row.LastSolveMinute, *cell.Minute)
			}
		}
		rows = append(rows, row)
	}
	for i, row := range rows {
		rows[i].Rank = 1
		for _, other := range rows {
			if cmp.Or(row.Solved-other.Solved, other.PenaltyMinutes-row.PenaltyMinutes, other.LastSolveMinute-row.LastSolveMinute) < 0 {
				rows[i].Rank++
			}
		}
	}
	s.expectSame(c, fmt.Sprintf("the board (frozen: %t)", board.Frozen), linesOf(board.Rows), linesOf(rows))
}

func (s sitting) cellOf(attempts []attempt, hiddenFrom time.Time) (cell wire.ScoreboardCell) {
	for _, a := range attempts {
		if !a.at.Before(hiddenFrom) {
			cell.Pending++
			continue
		}
		cell.Attempts++
		if a.right {
			cell.Solved = true
			cell.Minute = new(int(a.at.Sub(s.OpensAt) / time.Minute))
			break
		}
	}
	return cell
}

func linesOf(rows []wire.ScoreboardRow) (lines []string) {
	for _, row := range rows {
		lines = append(lines, fmt.Sprintf("%s: rank %d, %d solved, penalty %d", row.User, row.Rank, row.Solved, row.PenaltyMinutes))
		for _, cell := range row.Problems {
			line := fmt.Sprintf("%s on %s: %d attempts, %d pending", row.User, cell.Problem, cell.Attempts, cell.Pending)
			if cell.Solved {
				line += fmt.Sprint(", solved in minute ", *cell.Minute)
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func (s sitting) expectSame(c *cluster, what string, got, want []string) {
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		c.t.Errorf("%s of %s:\n got %q\nwant %q", what, s.name(), got, want)
	}
}
