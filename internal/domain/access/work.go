package access

import (
	"slices"
	"time"

	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/problem"
)

// Scope is a set of submissions. The zero Scope is empty.
type Scope struct {
	All bool
	// AuthorID takes in what this user wrote, and ServiceID what this service sent for others.
	// Both leave out the exams that are not released, but for ExamIDs.
	AuthorID  int64
	ServiceID int64
	// CourseIDs take in all the work of these courses.
	CourseIDs []int64
	// ExamIDs are the exams that the author is sitting. If there are any, the scope has only their work in those.
	ExamIDs []int64
}

// Work says whose a submission is, and what it was sent for.
type Work struct {
	// ServiceID and CourseID are 0, and Assignment is nil, where there is none.
	AuthorID, ServiceID, CourseID int64
	Assignment                    *course.Assignment
}

// Includes reports whether the scope has this work.
func (s Scope) Includes(w Work) bool {
	byAuthor := s.AuthorID != 0 && s.AuthorID == w.AuthorID
	byService := s.ServiceID != 0 && s.ServiceID == w.ServiceID
	switch {
	case s.All:
		return true
	case len(s.ExamIDs) > 0:
		return byAuthor && w.Assignment != nil && slices.Contains(s.ExamIDs, w.Assignment.ID)
	case slices.Contains(s.CourseIDs, w.CourseID):
		return true
	case w.Assignment != nil && w.Assignment.IsUnreleasedExam():
		return false
	}
	return byAuthor || byService
}

// ForWork is For, with the feedback of the assignment that a submission was sent for.
func ForWork(p Person, on problem.Problem, w Work) Grant {
	grant := For(p, on)
	if grant.SeesJuryMessages {
		return grant
	}
	grant.Feedback = on.Feedback
	if w.Assignment == nil {
		return grant
	}
	view := ViewOf(p, w.Assignment)
	if view.AsStaff {
		view.Phase = course.Closed
	}
	grant.Feedback = w.Assignment.Policy(on.Policy, view.Phase).Feedback
	if view.AsStaff && problem.LessFeedback(on.Feedback, grant.Feedback) == grant.Feedback {
		// What an assignment keeps from its students, it does not keep from its staff.
		grant.Feedback = on.Feedback
	}
	return grant
}

// SeesRun reports whether a person may read a run. It goes out of sight with its problem, and
// an exam puts all that were made before it out of reach.
func SeesRun(p Person, on problem.Problem, authorID int64, madeAt time.Time) bool {
	grant := For(p, on)
	switch {
	case grant.Scope.All:
		return true
	case authorID != p.ID:
		return false
	case grant.SitsExam:
		return slices.ContainsFunc(p.Exams(), func(exam Held) bool {
			return exam.Holds(on.ID) && !madeAt.Before(exam.View.Window.CountsFrom())
		})
	}
	wasWithdrawn := on.CourseID == 0 && len(p.Holding(on.ID)) == 0
	return grant.SeesProblem || wasWithdrawn
}
