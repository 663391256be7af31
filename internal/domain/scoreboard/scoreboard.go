// Package scoreboard ranks the teams of an assignment, by the ICPC's rules or by points.
package scoreboard

import (
	"cmp"
	"slices"
	"time"

	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/submission"
)

// Team is one student, or the account that a team shares.
type Team struct {
	UserID            int64
	User, DisplayName string
	Window            course.Window
	// PenaltyMinutes are staff's adjustment.
	PenaltyMinutes int
}

// Counts reports whether one of the team's entries is on the board.
func (t Team) Counts(e course.Entry) bool {
	_, inTime := t.Window.PercentAt(e.At)
	return inTime && !e.Ignored
}

// Elapsed is the time from the team's own start to the entry.
func (t Team) Elapsed(e course.Entry) time.Duration { return e.At.Sub(t.Window.CountsFrom()) }

// Cell is one team's result on one problem. Nothing after the entry that solved it is counted.
type Cell struct {
	// Tries are the rejections that carry a penalty, and the entry that solved it.
	Tries   int
	Pending int
	Solved  bool
	// SolvedAfter is the time from the team's start.
	SolvedAfter time.Duration
	// First means that no team solved it sooner.
	First  bool
	Points float64
}

// Minute is that of the solve, rounded down.
func (c Cell) Minute() int { return int(c.SolvedAfter / time.Minute) }

// Row is one team's line.
type Row struct {
	Team
	// Rank is shared by teams that are level: 1, 2, 2, 4.
	Rank            int
	Solved, Penalty int
	LastSolveMinute int
	Score           float64
	Cells           []Cell
}

// Build ranks the teams. entries are in the order of arrival. Those received from freeze on, if it is not nil,
// show as pending whatever their verdict, so that nothing on the board depends on it.
func Build(a *course.Assignment, teams []Team, entries []course.Entry, freeze *time.Time) []Row {
	rows := make([]Row, len(teams))
	rowOf := map[int64]int{}
	for i, team := range teams {
		rows[i] = Row{Team: team, Cells: make([]Cell, len(a.Problems))}
		rowOf[team.UserID] = i
	}
	columnOf := map[int64]int{}
	for j, p := range a.Problems {
		columnOf[p.ID] = j
	}

	graders := make([]course.Grader, len(teams)*len(a.Problems))
	for _, e := range entries {
		i, isTeam := rowOf[e.UserID]
		j, isProblem := columnOf[e.ProblemID]
		if !isTeam || !isProblem || !teams[i].Counts(e) {
			continue
		}
		if freeze != nil && !e.At.Before(*freeze) {
			e = course.Entry{ID: e.ID, At: e.At}
		}
		grader := &graders[i*len(a.Problems)+j]
		grader.Add(a, teams[i].Window, e)
		cell := &rows[i].Cells[j]
		cell.Points = grader.Grade(a.Problems[j].Points).Points
		// Under IOI scoring, several submissions can earn all the points between them.
		completes := a.Scoring == course.IOI && cell.Points > 0 && cell.Points == a.Problems[j].Points
		cell.add(a, teams[i], e, e.Solves() || completes)
	}
	for i := range rows {
		rows[i].addUp(a)
	}
	markFirstSolves(rows, len(a.Problems))
	rank(a, rows)
	return rows
}

func (c *Cell) add(a *course.Assignment, team Team, e course.Entry, solves bool) {
	switch {
	case c.Solved:
	case e.Pending():
		c.Pending++
	case solves:
		c.Tries++
		c.Solved = true
		c.SolvedAfter = team.Elapsed(e)
	case e.Verdict != submission.CompileError || a.CompileErrorPenalty:
		c.Tries++
	}
}

func (r *Row) addUp(a *course.Assignment) {
	r.Solved = 0
	r.Score = 0
	r.LastSolveMinute = 0
	r.Penalty = r.PenaltyMinutes
	for _, cell := range r.Cells {
		r.Score = course.Round(r.Score + cell.Points)
		if cell.Solved {
			r.Solved++
			r.Penalty += cell.Minute() + (cell.Tries-1)*a.PenaltyMinutes
			r.LastSolveMinute = max(r.LastSolveMinute, cell.Minute())
		}
	}
	if a.Scoring != course.ICPC {
		r.Penalty = 0
	}
}

func markFirstSolves(rows []Row, problems int) {
	for j := range problems {
		var first *Cell
		for i := range rows {
			cell := &rows[i].Cells[j]
			if cell.Solved && (first == nil || cell.SolvedAfter < first.SolvedAfter) {
				first = cell
			}
		}
		if first != nil {
			first.First = true
		}
	}
}

// compare is 0 for teams that are level.
func compare(a *course.Assignment, x, y Row) int {
	if a.Scoring == course.ICPC {
		return cmp.Or(y.Solved-x.Solved, x.Penalty-y.Penalty, x.LastSolveMinute-y.LastSolveMinute)
	}
	return cmp.Compare(y.Score, x.Score)
}

// order lists teams that are level by name.
func order(a *course.Assignment, x, y Row) int {
	return cmp.Or(compare(a, x, y), cmp.Compare(cmp.Or(x.DisplayName, x.User), cmp.Or(y.DisplayName, y.User)), cmp.Compare(x.User, y.User))
}

func rank(a *course.Assignment, rows []Row) {
	slices.SortFunc(rows, func(x, y Row) int { return order(a, x, y) })
	for i := range rows {
		rows[i].Rank = i + 1
		if i > 0 && compare(a, rows[i-1], rows[i]) == 0 {
			rows[i].Rank = rows[i-1].Rank
		}
	}
}
