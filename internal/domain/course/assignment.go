package course

import (
	"slices"
	"time"

	"github.com/airjudge/airjudge/internal/domain/problem"
)

// Kind says what an assignment is for.
type Kind string

// The kinds.
const (
	Homework Kind = "homework"
	Exam     Kind = "exam"
	Contest  Kind = "contest"
)

// Scoring says how submissions become points.
type Scoring string

// The scorings.
const (
	// Points takes the best single submission.
	Points Scoring = "points"
	// ICPC gives a problem's points only for solving it.
	ICPC Scoring = "icpc"
	// IOI adds up, over a problem's groups, the best score in any submission.
	IOI Scoring = "ioi"
)

// What an assignment has unless it says otherwise.
const (
	DefaultPoints         = 100
	DefaultPenaltyMinutes = 20
)

// Assignment is a set of problems with the times in which work on them counts.
type Assignment struct {
	ID int64
	// Course is the version that the assignment was read with.
	Course   *Course
	Slug     string
	Title    string
	Kind     Kind
	Problems []Problem

	OpensAt time.Time
	DueAt   time.Time
	Late    []LatePeriod
	// Duration is that of each student's own timer, or 0 where there is none.
	Duration time.Duration
	// ReleasedAt is when an exam was given back to its students.
	ReleasedAt *time.Time

	Scoring Scoring
	// ShareOfTests has a problem without groups earn the share of its tests that passed.
	ShareOfTests bool
	// Weight is nil where the assignment is worth the sum of its points: see Worth.
	Weight *float64

	FreezeAt *time.Time
	ThawedAt *time.Time
	// PenaltyMinutes is the cost of each rejection before a problem is solved.
	PenaltyMinutes      int
	CompileErrorPenalty bool

	// These four replace the problems' own, unless they are empty.
	Accepts      problem.Accepts
	Feedback     problem.Feedback
	Languages    []string
	AttemptLimit *int

	UserOverrides    map[int64]Override
	SectionOverrides map[string]Override
	CreatedAt        time.Time
}

// Problem is one problem of an assignment.
type Problem struct {
	ID     int64
	Slug   string
	Points float64
}

// LatePeriod takes work until a time, for a percentage of its points. Its JSON form is the stored format.
type LatePeriod struct {
	Until   time.Time `json:"until"`
	Percent float64   `json:"percent"`
}

// Label is the letter of the problem at this place, from 0: A to Z, then AA.
func Label(place int) string {
	const letters = 26
	last := string(rune('A' + place%letters))
	if place < letters {
		return last
	}
	return Label(place/letters-1) + last
}

// Name is "course/slug".
func (a *Assignment) Name() string { return a.Course.Slug + "/" + a.Slug }

// Holds reports whether the assignment has that problem.
func (a *Assignment) Holds(problemID int64) bool {
	return slices.ContainsFunc(a.Problems, func(p Problem) bool { return p.ID == problemID })
}

// MaxPoints is the sum of its problems' points.
func (a *Assignment) MaxPoints() float64 {
	sum := 0.0
	for _, p := range a.Problems {
		sum += p.Points
	}
	return sum
}

// Worth is what full marks add to the total for the term.
func (a *Assignment) Worth() float64 {
	if a.Weight != nil {
		return *a.Weight
	}
	return a.MaxPoints()
}

// IsUnreleasedExam reports whether students may see it only while they sit it.
func (a *Assignment) IsUnreleasedExam() bool { return a.Kind == Exam && a.ReleasedAt == nil }

// FrozenAt reports whether the freeze has begun by then, and has not been thawed. Of a
// submission's time, it says whether the verdict is kept from all but its author and the staff.
func (a *Assignment) FrozenAt(t time.Time) bool {
	return a.FreezeAt != nil && a.ThawedAt == nil && !t.Before(*a.FreezeAt)
}

// Policy is a problem's policy within the assignment, for a student for whom it is in this phase.
func (a *Assignment) Policy(own problem.Policy, phase Phase) problem.Policy {
	policy := own
	underWay := phase != Closed || a.IsUnreleasedExam()
	switch {
	case !underWay:
	case a.Kind == Exam:
		policy.Feedback = problem.FeedbackVerdict
		if own.Accepts == problem.AcceptsBoth {
			policy.Accepts = problem.AcceptsPrograms
		}
	case a.Kind == Contest && a.Scoring == ICPC:
		policy.Feedback = problem.FeedbackVerdict
	case a.Kind == Contest:
		policy.Feedback = problem.LessFeedback(own.Feedback, problem.FeedbackTests)
	}
	if a.Accepts != "" {
		policy.Accepts = a.Accepts
	}
	if a.Feedback != "" {
		policy.Feedback = a.Feedback
	}
	if len(a.Languages) > 0 {
		policy.Languages = a.Languages
	}
	if a.AttemptLimit != nil && phase != Closed {
		policy.AttemptLimit = *a.AttemptLimit
	}
	return policy
}

// Shifted returns the assignment for another term: its dates are moved, and what
// was done in this one is left behind. move keeps a time of day, where a duration would not.
func (a *Assignment) Shifted(move func(time.Time) time.Time) Assignment {
	moved := *a
	moved.ID = 0
	moved.Problems = slices.Clone(a.Problems)
	moved.OpensAt = move(a.OpensAt)
	moved.DueAt = move(a.DueAt)
	moved.Late = slices.Clone(a.Late)
	for i := range moved.Late {
		moved.Late[i].Until = move(moved.Late[i].Until)
	}
	if a.FreezeAt != nil {
		moved.FreezeAt = new(move(*a.FreezeAt))
	}
	moved.ReleasedAt = nil
	moved.ThawedAt = nil
	moved.UserOverrides = nil
	moved.SectionOverrides = nil
	return moved
}
