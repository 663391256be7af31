package wire

// GradebookOptions choose and order the rows of a gradebook.
type GradebookOptions struct {
	Section string `query:"section" maxLength:"64"`
	User    string `query:"user" maxLength:"64"`
	Sort    string `query:"sort" maxLength:"80" doc:"user (unless given), name, number, section, total, or a column's slug. A leading - reverses it."`
}

// GradebookPage asks for some rows of a gradebook.
type GradebookPage struct {
	Cursor string `query:"cursor" maxLength:"200" doc:"The next of the page before."`
	Limit  int    `query:"limit" minimum:"0" maximum:"1000" doc:"Rows in a page; 500 unless given."`
}

// GradebookFile chooses what a gradebook's CSV holds.
type GradebookFile struct {
	GradebookOptions
	Form string `query:"form" enum:"wide,long" doc:"wide, unless given, has a row for each student. long has one for each student and problem."`
}

// Student names the student of a row.
type Student struct {
	User          string `json:"user"`
	DisplayName   string `json:"display_name"`
	StudentNumber string `json:"student_number"`
	Section       string `json:"section"`
}

// CourseGrades has a row for each student whom the caller may see, and a column for each assignment.
type CourseGrades struct {
	Assignments []GradeColumn    `json:"assignments"`
	MaxTotal    float64          `json:"max_total" doc:"The sum of the weights."`
	Students    int              `json:"students" doc:"The rows of all pages."`
	Rows        []CourseGradeRow `json:"rows"`
	Next        *string          `json:"next" doc:"Goes into ?cursor= for the next page; null on the last."`
}

// GradeColumn is one assignment in a course's grades.
type GradeColumn struct {
	Slug      string  `json:"slug"`
	Title     string  `json:"title"`
	Kind      string  `json:"kind"`
	MaxPoints float64 `json:"max_points"`
	Weight    float64 `json:"weight" doc:"What full marks add to the total."`
}

// CourseGradeRow is one student's term.
type CourseGradeRow struct {
	Student
	Total       float64           `json:"total" doc:"Over the assignments, the sum of weight times points over max_points."`
	Assignments []AssignmentTotal `json:"assignments" doc:"One for each column, in order."`
}

// AssignmentTotal is one student's result in one assignment.
type AssignmentTotal struct {
	Assignment string  `json:"assignment"`
	Points     float64 `json:"points"`
	Attempts   int     `json:"attempts" doc:"The submissions that count."`
	Pending    int     `json:"pending" doc:"Those of them that await a verdict."`
	Solved     int     `json:"solved"`
	Late       bool    `json:"late" doc:"Some of the points are from a late period."`
	Overridden bool    `json:"overridden"`
	Outdated   bool    `json:"outdated" doc:"A submission that counts was judged before the problem changed, so a rejudge could change the points."`
}

// AssignmentGrades has a row for each student whom the caller may see, and a column for each problem.
type AssignmentGrades struct {
	Problems []AssignmentProblem  `json:"problems"`
	MaxTotal float64              `json:"max_total"`
	Students int                  `json:"students" doc:"The rows of all pages."`
	Rows     []AssignmentGradeRow `json:"rows"`
	Next     *string              `json:"next" doc:"Goes into ?cursor= for the next page; null on the last."`
}

// AssignmentGradeRow is one student's work in one assignment.
type AssignmentGradeRow struct {
	Student
	Total    float64        `json:"total"`
	Override *GradeOverride `json:"override" doc:"Set where staff have replaced the total."`
	Problems []ProblemGrade `json:"problems" doc:"One for each column, in order."`
}

// ProblemGrade is one student's result on one problem of an assignment.
type ProblemGrade struct {
	Problem    string         `json:"problem"`
	Points     float64        `json:"points"`
	Submission *string        `json:"submission" doc:"The first of those that earn the most or, where none earns anything, the last."`
	Percent    *float64       `json:"percent" doc:"That submission's: 100 unless it was late."`
	Attempts   int            `json:"attempts" doc:"The submissions that count."`
	Pending    int            `json:"pending" doc:"Those of them that await a verdict."`
	Solved     bool           `json:"solved"`
	Outdated   bool           `json:"outdated" doc:"A submission that counts was judged before the problem changed, so a rejudge could change the points."`
	Override   *GradeOverride `json:"override"`
}

// GradeOverride says why points are not those that the submissions earned.
type GradeOverride struct {
	Earned  float64 `json:"earned" doc:"What the points would be without it."`
	Comment string  `json:"comment"`
	Author  string  `json:"author"`
}

// NewGrade replaces what a student's submissions earned.
type NewGrade struct {
	Problem string  `json:"problem,omitempty" doc:"Without it, the assignment's total is replaced."`
	Points  float64 `json:"points"`
	Comment string  `json:"comment" doc:"The reason. The student reads it too."`
}

// Agenda is what a student has to do, and how they stand.
type Agenda struct {
	Items   []AgendaItem     `json:"items" doc:"What still takes work, the soonest due first; then what is closed, the latest first."`
	Courses []CourseStanding `json:"courses"`
}

// AgendaItem is an assignment with the caller's result so far.
type AgendaItem struct {
	Assignment
	CourseTitle string           `json:"course_title"`
	Standing    *AssignmentTotal `json:"standing" doc:"Null in an exam until it is released."`
}

// CourseStanding is the caller's total in one course, over the assignments whose grades they can see.
type CourseStanding struct {
	Course
	Total    float64 `json:"total"`
	MaxTotal float64 `json:"max_total"`
}
