package wire

import "time"

// Assignment is homework, an exam or a contest. A student gets their own times, after overrides and their timer.
type Assignment struct {
	Course   string              `json:"course"`
	Slug     string              `json:"slug"`
	Title    string              `json:"title"`
	Kind     string              `json:"kind" doc:"homework, exam or contest."`
	Problems []AssignmentProblem `json:"problems" doc:"Empty for a student until they may work on them."`

	Phase           string       `json:"phase" doc:"upcoming, ready (the timer is still to be started), open, late or closed."`
	Percent         *float64     `json:"percent" doc:"What a submission now would earn of its points. Null where it would not count."`
	Now             time.Time    `json:"now" doc:"The server's clock, for a countdown."`
	OpensAt         time.Time    `json:"opens_at"`
	DueAt           time.Time    `json:"due_at"`
	Late            []LatePeriod `json:"late"`
	ClosesAt        time.Time    `json:"closes_at" doc:"The end of the last late period, or else due_at."`
	DurationMinutes *float64     `json:"duration_minutes" doc:"The length of the timer."`
	StartedAt       *time.Time   `json:"started_at" doc:"When the caller started."`
	ReleasedAt      *time.Time   `json:"released_at" doc:"When an exam was given back to its students."`

	Scoring             string     `json:"scoring" doc:"points, icpc or ioi."`
	ShareOfTests        bool       `json:"share_of_tests"`
	MaxPoints           float64    `json:"max_points"`
	Weight              *float64   `json:"weight" doc:"What it is worth in the term's total. Null for its max_points."`
	FreezeAt            *time.Time `json:"freeze_at"`
	ThawedAt            *time.Time `json:"thawed_at"`
	PenaltyMinutes      int        `json:"penalty_minutes"`
	CompileErrorPenalty bool       `json:"compile_error_penalty"`

	Accepts      *string  `json:"accepts" doc:"This and the next three replace the problems' own, unless null or empty."`
	Feedback     *string  `json:"feedback"`
	Languages    []string `json:"languages"`
	AttemptLimit *int     `json:"attempt_limit" doc:"0 lifts the problems' own limits."`
}

// AssignmentProblem is one problem of an assignment.
type AssignmentProblem struct {
	Problem string  `json:"problem"`
	Label   string  `json:"label" doc:"A, B and so on."`
	Title   string  `json:"title"`
	Points  float64 `json:"points"`
	Public  bool    `json:"public" doc:"It is published on the whole server, so no assignment can keep it from anyone."`
}

// ProblemPoints puts a problem into an assignment.
type ProblemPoints struct {
	Problem string   `json:"problem"`
	Points  *float64 `json:"points,omitempty" doc:"100 unless given."`
}

// LatePeriod takes work until a time, for a percentage of its points.
type LatePeriod struct {
	Until   time.Time `json:"until"`
	Percent float64   `json:"percent"`
}

// NewAssignment is in force as soon as it is made. It needs a title, problems and due_at.
type NewAssignment struct {
	Slug string `json:"slug" doc:"1 to 64 of a-z, 0-9, '-' and '_'. It never changes."`
	AssignmentSettings
}

// AssignmentPatch changes the fields that it gives.
type AssignmentPatch struct {
	Slug string `json:"slug,omitempty" doc:"It never changes, so it may only be repeated."`
	AssignmentSettings
	Released *bool `json:"released,omitempty" doc:"Gives an exam back to the students who have finished it."`
	Thawed   *bool `json:"thawed,omitempty" doc:"Ends the freeze."`
}

// AssignmentSettings are what can be said of an assignment both at first and later.
type AssignmentSettings struct {
	Title    *string          `json:"title,omitempty"`
	Kind     *string          `json:"kind,omitempty" enum:"homework,exam,contest" doc:"homework unless given."`
	Problems *[]ProblemPoints `json:"problems,omitempty"`

	OpensAt         *time.Time    `json:"opens_at,omitempty" doc:"At once, unless given."`
	DueAt           *time.Time    `json:"due_at,omitempty"`
	Late            *[]LatePeriod `json:"late,omitempty" doc:"In the order of time, with percentages that do not rise. A patch that moves due_at alone moves them with it."`
	DurationMinutes *float64      `json:"duration_minutes,omitempty" doc:"Gives each student a timer to start. 0 or null removes it."`

	Scoring             *string    `json:"scoring,omitempty" enum:"points,icpc,ioi" doc:"Unless given: icpc for a contest, and otherwise points."`
	ShareOfTests        *bool      `json:"share_of_tests,omitempty" doc:"Has a problem without groups earn the share of its tests that passed."`
	Weight              *float64   `json:"weight,omitempty" doc:"What it is worth in the term's total. -1 or null makes that the sum of its points."`
	FreezeAt            *time.Time `json:"freeze_at,omitempty" doc:"Null, or the first moment of the year 1, removes it."`
	PenaltyMinutes      *int       `json:"penalty_minutes,omitempty" doc:"For each rejection before a solve; 20 unless given."`
	CompileErrorPenalty *bool      `json:"compile_error_penalty,omitempty"`

	Accepts      *string   `json:"accepts,omitempty" doc:"answers, programs or both. Empty or null goes back to the default, which in an exam is programs."`
	Feedback     *string   `json:"feedback,omitempty" doc:"verdict, tests or full. Empty or null goes back to the default, which in an exam is verdict."`
	Languages    *[]string `json:"languages,omitempty" doc:"An empty list or null leaves it to the problems."`
	AttemptLimit *int      `json:"attempt_limit,omitempty" doc:"For each problem, counted in this assignment alone. 0 is no limit, and -1 or null leaves it to the problems."`
}

// OverrideTimes change an assignment's times for a section or a student.
type OverrideTimes struct {
	OpensAt      *time.Time `json:"opens_at,omitempty"`
	DueAt        *time.Time `json:"due_at,omitempty"`
	ExtraMinutes float64    `json:"extra_minutes,omitempty" doc:"Added to the due date, the late periods and the timer."`
}

// Override is the times of one section or one student.
type Override struct {
	User    *string `json:"user"`
	Section *string `json:"section"`
	OverrideTimes
}

// Participant is how one student stands with an assignment.
type Participant struct {
	User           string     `json:"user"`
	DisplayName    string     `json:"display_name"`
	Section        string     `json:"section"`
	Phase          string     `json:"phase"`
	OpensAt        time.Time  `json:"opens_at"`
	DueAt          time.Time  `json:"due_at"`
	StartedAt      *time.Time `json:"started_at" doc:"When they started their timer or, in an exam without one, first came."`
	Addresses      []string   `json:"addresses" doc:"Those from which they sat an exam."`
	PenaltyMinutes int        `json:"penalty_minutes" doc:"What staff have added to their penalty."`
}

// Reopening lets one student work on, whatever their timer and their due date say.
type Reopening struct {
	Minutes float64 `json:"minutes" doc:"Counted from now."`
}

// Penalty adjusts one student's penalty in a contest.
type Penalty struct {
	Minutes int `json:"minutes" doc:"It replaces any earlier adjustment, and may be negative."`
}

// SubmissionPatch changes how a submission counts.
type SubmissionPatch struct {
	Ignored bool `json:"ignored" doc:"An ignored submission earns nothing, costs no penalty and uses no attempt."`
}
