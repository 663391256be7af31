// Package access decides who may see and do what.
//
// It is the only code that turns roles, memberships and times into rights: For on a
// problem, ForWork on a submission, ForCourse and ViewOf in a course. Use cases,
// views, queries and pages read what these return, and never ask who the caller is.
package access

import (
	"github.com/airjudge/airjudge/internal/domain/account"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
)

// Grant is what one user may see and do. The zero Grant allows the least.
type Grant struct {
	SignedIn bool
	// MayAdminister covers the server as a whole: accounts, grades, workers, webhooks and the audit log.
	MayAdminister bool
	// MayMakeProblems holds for an admin, and for a teacher within their courses.
	MayMakeProblems bool
	// MayManageProblem covers changing, exporting and rejudging this problem.
	MayManageProblem bool
	// MayCreateUsers holds even while sign-up is closed, and the accounts need no password.
	MayCreateUsers bool
	// MaySubmitForUsers covers plain users, and MaySubmitForStaff admins and services.
	MaySubmitForUsers bool
	MaySubmitForStaff bool

	// SitsExam means that nothing is within the user's reach but the exams that they are sitting.
	SitsExam bool
	// SeesProblem covers its statement and attachments, and that it exists.
	SeesProblem bool
	// SeesHiddenTests covers their inputs, and what a program did on them.
	SeesHiddenTests bool
	// SeesAllAnswers covers every test's answer, and the answer to any input of one's own.
	SeesAllAnswers bool
	// SeesJuryMessages covers what a checker wrote for the jury, and the cause of a judge error.
	SeesJuryMessages bool
	// Policy is the problem's, under the assignment through which a student has it.
	Policy problem.Policy
	// Feedback is how much of a judgement the user is shown.
	Feedback problem.Feedback
	// Scope says whose submissions the user may read.
	Scope Scope

	// HeldToLimits means that the user gets only a share of the server's memory and waiting requests.
	HeldToLimits bool
	// HeldToAttemptLimit means that the problem's attempt limit counts against the user.
	HeldToAttemptLimit bool
}

// For returns what a person may see and do on a problem. Where no one problem is meant, give the zero problem.
func For(p Person, on problem.Problem) Grant {
	if p.isAdmin() {
		grant := Grant{
			SignedIn:          true,
			MayAdminister:     true,
			MayMakeProblems:   true,
			MayManageProblem:  true,
			MayCreateUsers:    true,
			MaySubmitForUsers: true,
			MaySubmitForStaff: true,
			Policy:            on.Policy,
			Scope:             Scope{All: true},
		}
		grant.showEverything()
		return grant
	}
	grant := Grant{
		SignedIn:           p.ID != 0,
		SeesProblem:        !on.Draft && on.CourseID == 0,
		Policy:             on.Policy,
		Feedback:           on.Feedback,
		Scope:              Scope{AuthorID: p.ID},
		HeldToLimits:       true,
		HeldToAttemptLimit: true,
	}
	if p.Role == account.RoleService {
		grant.MayCreateUsers = true
		grant.MaySubmitForUsers = true
		grant.Scope.ServiceID = p.ID
		grant.HeldToLimits = false
	}
	if len(p.Memberships) > 0 {
		grant.addCourses(p, on)
	}
	return grant
}

func (g *Grant) showEverything() {
	g.SeesProblem = true
	g.SeesHiddenTests = true
	g.SeesAllAnswers = true
	g.SeesJuryMessages = true
	g.Feedback = problem.FeedbackFull
	g.HeldToAttemptLimit = false
}

// addCourses gives a member what their courses add, and takes what an exam takes away.
func (g *Grant) addCourses(p Person, on problem.Problem) {
	for _, exam := range p.Exams() {
		g.SitsExam = true
		g.SeesProblem = false
		g.Scope.ExamIDs = append(g.Scope.ExamIDs, exam.ID)
	}
	held := p.Holding(on.ID)
	g.addAssignments(held)
	if g.SitsExam {
		return
	}
	g.Scope.CourseIDs = p.coursesAs(course.Assistant, course.Teacher)
	g.MayMakeProblems = len(p.TaughtCourseIDs()) > 0
	g.HeldToLimits = g.HeldToLimits && !g.MayMakeProblems

	owner := p.membership(on.CourseID)
	switch {
	case owner == nil:
	case owner.IsStaff():
		g.showEverything()
		g.Policy = on.Policy
		g.MayManageProblem = owner.Role == course.Teacher
	case !on.Draft && len(held) == 0:
		// Once a course's problem is in an assignment, that alone decides.
		g.SeesProblem = true
	}
}

// addAssignments shows a problem through those that hold it. The first sets the policy, and any other that is under way may lower the feedback.
func (g *Grant) addAssignments(held []Held) {
	own := g.Policy
	first := true
	for _, a := range held {
		g.SeesProblem = g.SeesProblem || a.View.SeesProblems
		if !a.View.SeesProblems || !a.View.AsStudent {
			continue
		}
		policy := a.Policy(own, a.View.Phase)
		if first {
			g.Policy = policy
		} else if a.View.Phase.TakesWork() {
			g.Policy.Feedback = problem.LessFeedback(g.Policy.Feedback, policy.Feedback)
		}
		first = false
	}
	g.Feedback = g.Policy.Feedback
}

// ForSolver is the grant of a plain user, for what must be the same whoever
// asks, such as a webhook's body or the tests that can be answered.
func ForSolver(policy problem.Policy) Grant {
	return For(Person{User: account.User{Role: account.RoleUser}}, problem.Problem{Policy: policy})
}

// SeesInput reports whether the user may read a test's input, and know that the test exists.
func (g Grant) SeesInput(test problem.Test) bool {
	return g.SeesHiddenTests || test.Visibility == problem.Sample || test.Visibility == problem.Open
}

// SeesAnswer reports whether the user may read a test's answer.
func (g Grant) SeesAnswer(test problem.Test) bool {
	return g.SeesAllAnswers || test.Visibility == problem.Sample
}

// SeesTestResults reports whether a judgement comes with its tests and its score.
func (g Grant) SeesTestResults() bool {
	return g.Feedback == problem.FeedbackTests || g.Feedback == problem.FeedbackFull
}

// SeesExplanations reports whether the user gets explanations and traces.
func (g Grant) SeesExplanations() bool { return g.Feedback == problem.FeedbackFull }

// MaySubmitFor reports whether the user may send a submission in the name of someone else.
func (g Grant) MaySubmitFor(author account.User) bool {
	if author.Role == account.RoleUser {
		return g.MaySubmitForUsers
	}
	return g.MaySubmitForStaff
}

// Level is who may use a route or a use case.
type Level int

// The levels.
const (
	Anyone Level = iota
	Users
	// ProblemManagers are admins and teachers. Whether one of them manages a given problem is in the grant on it.
	ProblemManagers
	Admins
)

// Require refuses a user below the level.
func (g Grant) Require(level Level) error {
	switch {
	case level != Anyone && !g.SignedIn:
		return refusal.New(refusal.Unauthenticated, "token_required", "this needs a token: send the header Authorization: Bearer <token>")
	case level == ProblemManagers && !g.MayMakeProblems && len(g.Scope.CourseIDs) > 0:
		return refusal.Forbid("an assistant may read a course's problems, but only its teachers manage them")
	case level == ProblemManagers && !g.MayMakeProblems, level == Admins && !g.MayAdminister:
		return refusal.Forbid("only an admin may do this")
	}
	return nil
}
