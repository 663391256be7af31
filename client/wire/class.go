package wire

import "time"

// GradeOptions say which submissions make the grades.
type GradeOptions struct {
	Problems []string  `query:"problem,explode" maxItems:"100" doc:"Repeat it for several. Unless given, every problem that is published or was withdrawn."`
	Pick     string    `query:"pick" enum:"best,last" doc:"best unless given."`
	Until    time.Time `query:"until" doc:"Count only what was submitted by this time."`
}

// GradePage asks for some rows of the grades.
type GradePage struct {
	Cursor string `query:"cursor" maxLength:"200" doc:"The next of the page before."`
	Limit  int    `query:"limit" minimum:"0" maximum:"1000" doc:"Rows in a page; every one unless given."`
}

// Grades has a row for every student, also for those who sent nothing.
type Grades struct {
	Problems []string   `json:"problems"`
	Students int        `json:"students" doc:"The rows of all pages."`
	Rows     []GradeRow `json:"rows"`
	Next     *string    `json:"next" doc:"Goes into ?cursor= for the next page; null on the last."`
}

// GradeRow is one student's results.
type GradeRow struct {
	User          string  `json:"user"`
	DisplayName   string  `json:"display_name"`
	StudentNumber string  `json:"student_number"`
	Grades        []Grade `json:"grades" doc:"One for each of problems, in order."`
}

// Grade is one student's result on one problem. With no submission, all but the problem is null or false.
type Grade struct {
	Problem     string     `json:"problem"`
	Submission  *string    `json:"submission"`
	Verdict     Verdict    `json:"verdict" nullable:"true" doc:"Null too while it is being graded."`
	Passed      *int       `json:"passed"`
	Total       *int       `json:"total"`
	Score       *float64   `json:"score"`
	SubmittedAt *time.Time `json:"submitted_at"`
	Kind        *string    `json:"kind" doc:"What was sent: answers or program."`
	Solved      bool       `json:"solved" doc:"Accepted, with every test passed or every point earned."`
	Outdated    bool       `json:"outdated" doc:"The problem's tests, limits, checker or points have changed since it was graded."`
}

// Mistakes is the list of a problem's commonest mistakes.
type Mistakes struct {
	Items       []MistakeCount `json:"items"`
	Next        *string        `json:"next" doc:"Always null."`
	Unexplained int            `json:"unexplained" doc:"Students' wrong submissions that are not counted, since they are not explained yet. Asking for this list has them explained."`
}

// MistakeCount says how common one mistake is.
type MistakeCount struct {
	Mistake
	Users       int `json:"users"`
	Submissions int `json:"submissions"`
}
