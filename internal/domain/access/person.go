package access

import (
	"slices"
	"time"

	"github.com/airjudge/airjudge/internal/domain/account"
	"github.com/airjudge/airjudge/internal/domain/course"
)

// Person is all that a user's rights follow from. The zero Person is a visitor.
type Person struct {
	account.User
	Memberships []course.Membership
	// Now is the database's clock when the memberships were read.
	Now time.Time
}

// Held is an assignment, as one person sees it.
type Held struct {
	*course.Assignment
	View AssignmentView
}

func (p Person) isAdmin() bool { return p.Role == account.RoleAdmin }

// membership is nil where the person is not in the course.
func (p Person) membership(courseID int64) *course.Membership {
	i := slices.IndexFunc(p.Memberships, func(m course.Membership) bool { return m.Course.ID == courseID })
	if i < 0 {
		return nil
	}
	return &p.Memberships[i]
}

func (p Person) coursesAs(roles ...course.Role) (ids []int64) {
	for _, m := range p.Memberships {
		if slices.Contains(roles, m.Role) {
			ids = append(ids, m.Course.ID)
		}
	}
	return ids
}

// Exams lists those that the person is sitting: they have started the timer or, where there is none, the exam is open.
func (p Person) Exams() (sat []Held) {
	if p.isAdmin() {
		return nil
	}
	for _, m := range p.Memberships {
		if m.IsStaff() {
			continue
		}
		for _, a := range m.Course.Assignments {
			if a.Kind != course.Exam {
				continue
			}
			if view := studentView(m, a, p.Now); view.Phase.TakesWork() {
				sat = append(sat, Held{a, view})
			}
		}
	}
	return sat
}

// Holding lists the assignments of the person's courses that have a problem, whether or not they can
// see them. Those that take work come first, the soonest due first, and then the others, the latest first.
func (p Person) Holding(problemID int64) (held []Held) {
	for _, m := range p.Memberships {
		for _, a := range m.Course.Assignments {
			if a.Holds(problemID) {
				held = append(held, Held{a, ViewOf(p, a)})
			}
		}
	}
	slices.SortStableFunc(held, func(a, b Held) int { return CompareUrgency(a.View, b.View) })
	return held
}

// AssignedProblems lists the problems of all the assignments in the person's courses, whether or not they can see them.
func (p Person) AssignedProblems() (ids []int64) {
	for _, m := range p.Memberships {
		for _, a := range m.Course.Assignments {
			for _, held := range a.Problems {
				ids = append(ids, held.ID)
			}
		}
	}
	return ids
}

// CourseIDs lists the person's courses.
func (p Person) CourseIDs() []int64 {
	return p.coursesAs(course.Student, course.Assistant, course.Teacher)
}

// TaughtCourseIDs lists the courses whose problems the person manages as a teacher.
func (p Person) TaughtCourseIDs() []int64 { return p.coursesAs(course.Teacher) }
