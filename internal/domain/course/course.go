// Package course holds courses, their members and assignments, and the rules of time and grades.
//
// Homework, an exam and a contest are all an Assignment. Nothing that follows from its dates is
// stored: a member's Window and Grade are worked out when they are asked for, from the time at
// which each submission was received. So changing a date or a penalty changes the grades at once.
package course

import (
	"slices"
	"time"
)

// Enrolment says how students come into a course.
type Enrolment string

// The kinds of enrolment.
const (
	ByRoster Enrolment = "roster"
	ToAnyone Enrolment = "open"
)

// Role says what a member may do in a course.
type Role string

// The roles.
const (
	Student   Role = "student"
	Assistant Role = "assistant"
	Teacher   Role = "teacher"
)

// The bounds of a course. Lengths count characters.
const (
	MaxAssignments   = 500
	MaxProblems      = 100 // in one assignment
	MaxLatePeriods   = 30
	MaxTitleLength   = 200
	MaxSectionLength = 64
	MaxTimeFactor    = 10
	MaxPoints        = 1e6
	// MaxMinutes is a year. It bounds a timer, extra time and a penalty.
	MaxMinutes = 365 * 24 * 60
)

// Course is one version of a course. Requests share it, so nothing changes it once it is read.
type Course struct {
	ID        int64
	Slug      string
	Title     string
	Enrolment Enrolment
	// Archived means that it can be read, and takes no more work or changes.
	Archived  bool
	Version   int64
	CreatedAt time.Time
	// Assignments are in the order in which they are due.
	Assignments []*Assignment
}

// Assignment returns the one of that slug, or nil.
func (c *Course) Assignment(slug string) *Assignment {
	return c.findAssignment(func(a *Assignment) bool { return a.Slug == slug })
}

// AssignmentByID returns the one of that id, or nil.
func (c *Course) AssignmentByID(id int64) *Assignment {
	return c.findAssignment(func(a *Assignment) bool { return a.ID == id })
}

func (c *Course) findAssignment(matches func(*Assignment) bool) *Assignment {
	i := slices.IndexFunc(c.Assignments, matches)
	if i < 0 {
		return nil
	}
	return c.Assignments[i]
}

// Member is one user's place in a course.
type Member struct {
	UserID  int64
	Role    Role
	Section string
	// TimeFactor stretches the time that the member has for every assignment. It is 1 for most.
	TimeFactor float64
}

// IsStaff reports whether the member is an assistant or a teacher.
func (m Member) IsStaff() bool { return m.Role == Assistant || m.Role == Teacher }

// Participation is what one member has done, or been given, in one assignment.
type Participation struct {
	// StartedAt is when they started their timer or, in an exam without one, first came.
	StartedAt *time.Time `json:"started_at"`
	// ReopenedUntil lets them work until then, whatever their timer and their due date say.
	ReopenedUntil *time.Time `json:"reopened_until"`
	// Addresses are those from which they sat an exam.
	Addresses []string `json:"addresses"`
	// PenaltyMinutes are added to their penalty in a contest, and may be negative.
	PenaltyMinutes int `json:"penalty_minutes"`
}

// Membership is a member with their course.
type Membership struct {
	Member
	Course *Course
	// Participations are by the id of the assignment.
	Participations map[int64]Participation
	// MessageClock rises whenever one of the course's messages is new or changed.
	MessageClock int64
}

// Window is the member's own in one of the course's assignments.
func (m Membership) Window(a *Assignment) Window {
	return a.WindowFor(m.Member, m.Participations[a.ID])
}
