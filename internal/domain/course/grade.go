package course

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/airjudge/airjudge/internal/domain/submission"
)

// Entry is what grades and scoreboards need to know of one submission.
type Entry struct {
	ID, UserID, ProblemID int64
	// At is when the server received it.
	At time.Time
	// Verdict is empty until it is judged.
	Verdict submission.Verdict
	// Ignored means that staff have told it not to count.
	Ignored bool
	// Outdated means that the problem has since changed in a way that could change the verdict.
	Outdated bool
	submission.Rank
	// FullScore is that of the revision that it was judged against: nil without groups, or without a known best.
	FullScore *float64
	// Groups are read only for IOI scoring.
	Groups []submission.GroupResult
}

// fullMarks leaves slack for a checker that rounds, as in 33.333333.
const fullMarks = 0.999999

// Pending reports whether the verdict is still to come. The judge's own failure is no verdict.
func (e Entry) Pending() bool { return e.Verdict == "" || e.Verdict == submission.JudgeError }

// Solves reports whether the entry is accepted, with every point or, where there is no full score, every test.
func (e Entry) Solves() bool {
	switch {
	case e.Verdict != submission.Accepted:
		return false
	case math.IsInf(e.Merit, 1):
		return true
	case e.FullScore == nil:
		return e.Share == 1
	}
	return e.Merit >= fullMarks
}

// credit is the part of a problem's points that the entry earns by itself, from 0 to 1.
func (a *Assignment) credit(e Entry) float64 {
	switch {
	case e.Solves():
		return 1
	case a.Scoring == ICPC:
		return 0
	case e.FullScore != nil && *e.FullScore > 0:
		return min(max(e.Merit, 0), 1)
	case a.ShareOfTests:
		return max(e.Share, 0)
	}
	return 0
}

// Grade is one student's result on one problem.
type Grade struct {
	Points float64
	// SubmissionID is the earliest of those that earn the most or, where none earns anything, the last. It is 0 where none counts.
	SubmissionID int64
	// Percent is that submission's, after lateness.
	Percent float64
	// Attempts are the submissions that count, and Pending those of them that await a verdict.
	Attempts, Pending int
	Solved            bool
	// Outdated means that one of the attempts is, so a rejudge could change the points.
	Outdated bool
}

// Grader works out one student's grade on one problem, from their entries in the order of arrival.
type Grader struct {
	grade Grade
	best  float64
	// bestOfGroups has each group's best credit. Only revisions that have the same groups are combined.
	bestOfGroups map[string][]float64
}

// Add takes in one entry, if it counts.
func (g *Grader) Add(a *Assignment, w Window, e Entry) {
	percent, counts := w.PercentAt(e.At)
	if !counts || e.Ignored {
		return
	}
	g.grade.Attempts++
	g.grade.Outdated = g.grade.Outdated || e.Outdated
	credit := 0.0
	if e.Pending() {
		g.grade.Pending++
	} else {
		credit = a.credit(e) * percent / 100
		g.grade.Solved = g.grade.Solved || e.Solves()
	}
	if credit > g.best || g.best == 0 {
		g.best = credit
		g.grade.SubmissionID = e.ID
		g.grade.Percent = percent
	}
	if a.Scoring == IOI && !e.Pending() && groupsAddUp(e) {
		g.addGroups(e, percent)
	}
}

// groupsAddUp is false where the score is, say, the least of the groups' scores. Taking each one's best would then overpay.
func groupsAddUp(e Entry) bool {
	if e.FullScore == nil || *e.FullScore <= 0 {
		return false
	}
	sum := 0.0
	most := 0.0
	for _, group := range e.Groups {
		if group.MaxScore == nil {
			return false
		}
		sum += group.Score
		most += *group.MaxScore
	}
	const slack = 1 - fullMarks
	return math.Abs(most / *e.FullScore - 1) < slack && math.Abs(sum / *e.FullScore - min(e.Merit, 1)) < slack
}

func (g *Grader) addGroups(e Entry, percent float64) {
	// Revisions may list the same groups in another order.
	groups := slices.SortedFunc(slices.Values(e.Groups), func(a, b submission.GroupResult) int { return strings.Compare(a.Name, b.Name) })
	var names strings.Builder
	for _, group := range groups {
		names.WriteString(group.Name)
		names.WriteByte(0)
	}
	if g.bestOfGroups == nil {
		g.bestOfGroups = map[string][]float64{}
	}
	best := g.bestOfGroups[names.String()]
	if best == nil {
		best = make([]float64, len(e.Groups))
		g.bestOfGroups[names.String()] = best
	}
	for i, group := range groups {
		best[i] = max(best[i], group.Score / *e.FullScore * percent / 100)
	}
}

// Grade is the result so far, on a problem that is worth so many points.
func (g *Grader) Grade(points float64) Grade {
	credit := g.best
	for _, groups := range g.bestOfGroups {
		sum := 0.0
		for _, best := range groups {
			sum += best
		}
		credit = max(credit, min(sum, 1))
	}
	grade := g.grade
	grade.Points = Round(credit * points)
	return grade
}

// Round keeps two decimals, so that a total is the sum of the figures that are shown.
func Round(points float64) float64 { return math.Round(points*100) / 100 }

// Weighted is what so many of the assignment's points add to the total for the term.
func (a *Assignment) Weighted(points float64) float64 {
	most := a.MaxPoints()
	if a.Weight == nil {
		return points
	}
	if most == 0 {
		return 0
	}
	return points / most * *a.Weight
}
