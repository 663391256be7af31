package wire

// CourseScope keeps a request about a problem's mistakes to one course.
type CourseScope struct {
	Course string `query:"course" doc:"Only this course's work. Unless given, it is all the work on the problem for those who manage it, and for other staff their one course that has the problem."`
}

// MistakeGroupFilter says whose programs are grouped.
type MistakeGroupFilter struct {
	Course     string `query:"course" doc:"Only this course's work. Unless given, it is all the work on the problem for those who manage it, and for other staff their one course that has the problem."`
	Assignment string `query:"assignment" doc:"Only the work for this assignment of the course."`
}

// MistakeGroups has students' wrong programs for one problem, grouped by how they behave.
type MistakeGroups struct {
	State       State               `json:"state" doc:"running while some programs are pending, and then done."`
	Pending     int                 `json:"pending" doc:"How many programs are still to be explained or grouped."`
	Course      *string             `json:"course" doc:"The course whose work this is, or null."`
	ForEveryone bool                `json:"for_everyone" doc:"A sentence that is written here reaches every solver of the problem, and not only the course's."`
	MayWrite    bool                `json:"may_write" doc:"The caller may write and remove sentences."`
	Items       []MistakeGroup      `json:"items" doc:"The 50 with the most students, the largest first, and then any other that has a sentence."`
	More        int                 `json:"more" doc:"How many smaller groups are left out."`
	Ungrouped   []UngroupedPrograms `json:"ungrouped"`
}

// MistakeGroup is programs that give the same results on every input that they were compared on.
type MistakeGroup struct {
	ID          string          `json:"id"`
	Students    []StudentsWork  `json:"students" doc:"Each with their latest program in the group."`
	Submissions int             `json:"submissions"`
	Mistake     *Mistake        `json:"mistake" doc:"The sentence that was written here, or null."`
	Inherited   *Mistake        `json:"inherited" doc:"A sentence for everyone, which holds in a course that has none of its own."`
	Closed      bool            `json:"closed" doc:"Most of its inputs are no longer valid, or have other answers, so no later program will join it."`
	Example     *ExampleProgram `json:"example" doc:"Null beyond the first 50 groups, and where no member is left."`
}

// StudentsWork is a student with one of their submissions.
type StudentsWork struct {
	User        string `json:"user"`
	DisplayName string `json:"display_name"`
	Submission  string `json:"submission"`
}

// ExampleProgram is the earliest of a group's programs.
type ExampleProgram struct {
	StudentsWork
	Language    string       `json:"language"`
	Source      string       `json:"source"`
	Explanation *Explanation `json:"explanation" doc:"With its failing input and its findings. A mistake here is the judge's own diagnosis."`
}

// UngroupedPrograms are in no group, all for one reason.
type UngroupedPrograms struct {
	Reason      string         `json:"reason" doc:"thin_evidence, uniform, few_probes, nondeterministic, too_slow, no_failing_input, withheld or failed."`
	Summary     string         `json:"summary" doc:"The reason, in a sentence."`
	Students    []StudentsWork `json:"students" doc:"Each with their latest such program."`
	Submissions int            `json:"submissions"`
}

// GroupSentence makes a group a known mistake.
type GroupSentence struct {
	Summary string `json:"summary" doc:"One line of at most 300 characters. Solvers get it as it is written, whatever their language."`
}
