package wire

import "time"

// Course is a class for one term, or the home of a contest.
type Course struct {
	Slug      string    `json:"slug"`
	Title     string    `json:"title"`
	Enrolment string    `json:"enrolment" doc:"roster, or open where anyone may join."`
	Archived  bool      `json:"archived" doc:"It can be read, and takes no more work or changes."`
	Role      *string   `json:"role" doc:"The caller's: student, assistant or teacher. Null where they are no member."`
	Section   string    `json:"section" doc:"The caller's."`
	CreatedAt time.Time `json:"created_at"`
}

// NewCourse makes a course with no members.
type NewCourse struct {
	Slug      string `json:"slug" doc:"1 to 64 of a-z, 0-9, '-' and '_'. It never changes."`
	Title     string `json:"title"`
	Enrolment string `json:"enrolment,omitempty" enum:"roster,open" doc:"roster unless given."`
}

// CoursePatch changes the fields that it gives.
type CoursePatch struct {
	Title     *string `json:"title,omitempty"`
	Enrolment *string `json:"enrolment,omitempty" enum:"roster,open"`
	Archived  *bool   `json:"archived,omitempty"`
}

// CourseCopy makes next term's course, with the teachers, the assignments, and copies of the course's own problems.
type CourseCopy struct {
	Slug      string `json:"slug"`
	Title     string `json:"title,omitempty" doc:"The original's unless given."`
	ShiftDays int    `json:"shift_days" doc:"How far every date moves."`
	TimeZone  string `json:"time_zone,omitempty" doc:"The zone in which dates keep their time of day, such as Europe/Berlin. UTC unless given."`
}

// Member is one user's place in a course.
type Member struct {
	User          string  `json:"user"`
	DisplayName   string  `json:"display_name"`
	StudentNumber string  `json:"student_number"`
	Role          string  `json:"role" doc:"student, assistant or teacher."`
	Section       string  `json:"section"`
	TimeFactor    float64 `json:"time_factor"`
}

// Membership enrols a user, or changes their place. A member keeps what it leaves out.
type Membership struct {
	Role       string   `json:"role,omitempty" enum:"student,assistant,teacher" doc:"A new member is a student unless it is given."`
	Section    *string  `json:"section,omitempty"`
	TimeFactor *float64 `json:"time_factor,omitempty" doc:"From 1 to 10. It stretches the time for every assignment."`
}

// MemberFilter narrows a list of members.
type MemberFilter struct {
	Role    string `query:"role" enum:"student,assistant,teacher"`
	Section string `query:"section" maxLength:"64"`
}

// Section is a part of a course's students.
type Section struct {
	Name     string `json:"name"`
	Students int    `json:"students"`
}

// Message is an announcement, or a question with its answer.
type Message struct {
	ID         string     `json:"id"`
	Kind       string     `json:"kind" doc:"announcement or question."`
	Assignment *string    `json:"assignment" doc:"The slug of the assignment that it is about."`
	Author     *string    `json:"author" doc:"Null on another student's question."`
	Text       string     `json:"text"`
	Answer     *string    `json:"answer"`
	AnsweredAt *time.Time `json:"answered_at"`
	ToAll      bool       `json:"to_all" doc:"False while only its author and the staff can read it."`
	CreatedAt  time.Time  `json:"created_at"`
}

// NewMessage is an announcement or a question.
type NewMessage struct {
	Text       string `json:"text"`
	Assignment string `json:"assignment,omitempty" doc:"The slug of an assignment. Only those who can see that can read the message."`
}

// Answer answers a question, or replaces the answer that it had.
type Answer struct {
	Text  string `json:"text"`
	ToAll bool   `json:"to_all,omitempty" doc:"Shows the question and the answer to every student, without the asker's name."`
}

// MessageFilter narrows a list of messages, which has the newest first.
type MessageFilter struct {
	Assignment string `query:"assignment" maxLength:"64"`
	Unanswered bool   `query:"unanswered" doc:"Only the questions that await an answer."`
}

// The names of a course's server-sent events.
const (
	EventMessage     = "message"     // a Message that is new or changed
	EventAssignments = "assignments" // a List of Assignment: first, and whenever one opens, closes or changes for the caller
)
