package access

import (
	"time"

	"github.com/airjudge/airjudge/internal/domain/account"
	"github.com/airjudge/airjudge/internal/domain/course"
)

// CourseGrant is what one person may see and do in a course.
type CourseGrant struct {
	// Membership is nil for all but the course's members.
	Membership *course.Membership
	Sees       bool
	// ReadsWork covers every member, submission, question and grade, and assignments before they open.
	ReadsWork bool
	// MayAssist covers announcements, answers, extensions, penalties and the overriding of grades.
	MayAssist bool
	// MayManage covers the course itself, its members, its assignments and its problems.
	MayManage bool
	// ServiceID is set for a service, which enrols the users that it made and reads their grades.
	ServiceID int64
}

// ForCourse returns what a person may see and do in a course.
func ForCourse(p Person, c *course.Course) CourseGrant {
	m := p.membership(c.ID)
	grant := CourseGrant{Membership: m}
	if p.Role == account.RoleService {
		grant.ServiceID = p.ID
	}
	isStaff := m != nil && m.IsStaff() && len(p.Exams()) == 0
	grant.Sees = p.isAdmin() || m != nil || grant.ServiceID != 0 || c.Enrolment == course.ToAnyone
	grant.ReadsWork = p.isAdmin() || isStaff
	grant.MayAssist = grant.ReadsWork
	grant.MayManage = p.isAdmin() || isStaff && m.Role == course.Teacher
	return grant
}

// AssignmentView is how an assignment stands for one person, and how much of it they may see.
type AssignmentView struct {
	// Window is a student's own, and for all others the assignment's.
	Window course.Window
	Phase  course.Phase
	// AsStudent means that the person's work in it can count.
	AsStudent bool
	// AsStaff means that they may see all of it, and submit at any time.
	AsStaff bool
	// Sees covers its title and its times.
	Sees         bool
	SeesProblems bool
	// SeesGrade covers their own grade, and a scoreboard.
	SeesGrade bool
}

// ViewOf returns what a person may see of an assignment.
func ViewOf(p Person, a *course.Assignment) AssignmentView {
	grant := ForCourse(p, a.Course)
	view := outsideView(a, p.Now)
	switch {
	case grant.ReadsWork:
		view.AsStaff = true
		view.Sees = true
		view.SeesProblems = true
		view.SeesGrade = true
		return view
	case grant.Membership != nil && !grant.Membership.IsStaff():
		view = studentView(*grant.Membership, a, p.Now)
	case grant.ServiceID != 0:
		view.Sees = view.Phase != course.Upcoming && !a.IsUnreleasedExam()
		view.SeesGrade = view.Sees
	case grant.Sees:
		view.Sees = a.Kind == course.Contest || a.Kind == course.Homework && view.Phase != course.Upcoming
		view.SeesGrade = a.Kind == course.Contest
	}
	isLiveExam := view.AsStudent && a.Kind == course.Exam && view.Phase != course.Closed
	if !isLiveExam && len(p.Exams()) > 0 {
		return AssignmentView{Window: view.Window, Phase: view.Phase, AsStudent: view.AsStudent}
	}
	return view
}

// outsideView is that of someone who has no times of their own.
func outsideView(a *course.Assignment, now time.Time) AssignmentView {
	running := course.Window{OpensAt: a.OpensAt, DueAt: a.DueAt, Late: a.Late}
	view := AssignmentView{Window: running, Phase: phaseOf(a, running, now)}
	view.Window.Timer = a.Duration
	return view
}

func studentView(m course.Membership, a *course.Assignment, now time.Time) AssignmentView {
	window := m.Window(a)
	view := AssignmentView{Window: window, Phase: phaseOf(a, window, now), AsStudent: true}
	switch view.Phase {
	case course.Upcoming:
		// Contestants wait for a start that they can see coming.
		view.Sees = a.Kind == course.Contest
	case course.Ready:
		view.Sees = true
	case course.Open, course.Late:
		view.Sees = true
		view.SeesProblems = true
		view.SeesGrade = a.Kind != course.Exam
	case course.Closed:
		view.Sees = !a.IsUnreleasedExam()
		view.SeesProblems = view.Sees
		view.SeesGrade = view.Sees
	}
	return view
}

// phaseOf has all that was open in an archived course be closed.
func phaseOf(a *course.Assignment, w course.Window, now time.Time) course.Phase {
	phase := w.PhaseAt(now)
	if a.Course.Archived && phase != course.Upcoming {
		return course.Closed
	}
	return phase
}

// CompareUrgency puts first what takes work, then what is still to start, each the soonest due first, and last what is closed, the latest first.
func CompareUrgency(a, b AssignmentView) int {
	rank := func(v AssignmentView) int {
		switch {
		case v.Phase.TakesWork() || v.Phase == course.Ready:
			return 0
		case v.Phase == course.Upcoming:
			return 1
		}
		return 2
	}
	if rank(a) != rank(b) {
		return rank(a) - rank(b)
	}
	if a.Phase == course.Closed {
		return b.Window.ClosesAt().Compare(a.Window.ClosesAt())
	}
	return a.Window.DueAt.Compare(b.Window.DueAt)
}
