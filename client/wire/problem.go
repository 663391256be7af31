package wire

import "time"

// ProblemSummary is a problem in a list.
type ProblemSummary struct {
	Slug         string    `json:"slug"`
	Title        string    `json:"title"`
	Engine       *string   `json:"engine" doc:"The built-in engine that computes its answers."`
	Revision     int       `json:"revision"`
	Draft        bool      `json:"draft" doc:"Solvers see a draft only through an assignment."`
	Course       *string   `json:"course" doc:"The course whose teachers manage it."`
	MayManage    bool      `json:"may_manage" doc:"Whether the caller may change it."`
	Accepts      string    `json:"accepts" doc:"answers, programs or both."`
	Languages    []string  `json:"languages" doc:"Empty where every language is allowed."`
	Feedback     string    `json:"feedback" doc:"verdict, tests or full."`
	AttemptLimit *int      `json:"attempt_limit"`
	Status       *string   `json:"status" doc:"The caller's own: solved, tried or null."`
	Outdated     bool      `json:"outdated" doc:"The caller solved it, but only before its tests, limits, checker or points changed."`
	CreatedAt    time.Time `json:"created_at"`

	TimeLimitMS    int        `json:"time_limit_ms"`
	MemoryLimitMiB int        `json:"memory_limit_mib"`
	OutputLimitMiB int        `json:"output_limit_mib"`
	TestCounts     TestCounts `json:"test_counts"`
}

// ProblemFilter narrows a list of problems.
type ProblemFilter struct {
	Search  string `query:"search" maxLength:"200" doc:"Part of a slug, or of a title in any language."`
	Course  string `query:"course" maxLength:"64" doc:"Only those that this course manages."`
	Managed bool   `query:"managed" doc:"Only those that the caller may change."`
}

// TestCounts counts a problem's tests by visibility.
type TestCounts struct {
	Sample int `json:"sample"`
	Open   int `json:"open"`
	Hidden int `json:"hidden"`
}

// Problem is a problem in full.
type Problem struct {
	ProblemSummary
	Statement       string         `json:"statement" doc:"Markdown. It links to attachments by their bare names."`
	Attachments     []string       `json:"attachments"`
	Samples         []Sample       `json:"samples" doc:"The first 20."`
	TimeLimitsMS    map[string]int `json:"time_limits_ms" doc:"The time limit in each language, allowance included."`
	MemoryLimitsMiB map[string]int `json:"memory_limits_mib" doc:"The memory limit in each language, allowance included."`
	AllowancesMS    map[string]int `json:"allowances_ms" doc:"The limits that replace a language's usual allowance."`
	ValidatorFlags  string         `json:"validator_flags"`
	Checker         *Checker       `json:"checker,omitempty" doc:"Absent where the default validator compares outputs."`
	Interactor      *Checker       `json:"interactor,omitempty" doc:"Absent unless the problem is interactive."`
	Passes          int            `json:"passes,omitempty" doc:"The most times that a program runs on one test. Absent unless the problem is multi-pass."`
	Dialogues       []Dialogue     `json:"dialogues,omitempty" doc:"The samples of an interactive or multi-pass problem."`
	Groups          []Group        `json:"groups"`
	MaxScore        *float64       `json:"max_score" doc:"Null where the problem gives no score, or one with no bound."`
	Explains        Explains       `json:"explains"`
	Credit          Credit         `json:"credit"`
	AttemptsUsed    *int           `json:"attempts_used" doc:"The caller's own, where there is an attempt limit."`
}

// Sample is a sample test as a statement shows it.
type Sample struct {
	Name      string `json:"name"`
	Input     string `json:"input"`
	Answer    string `json:"answer"`
	Truncated bool   `json:"truncated" doc:"Whether either was cut at 16 KiB."`
}

// Checker describes a program that judges outputs, or an interactor.
type Checker struct {
	Protocol string   `json:"protocol" doc:"kattis or testlib."`
	Language string   `json:"language" doc:"Empty for one with a build or run script."`
	Files    []string `json:"files"`
}

// CheckerOptions go with the files of a checker or an interactor.
type CheckerOptions struct {
	Protocol string `query:"protocol" required:"true" enum:"kattis,testlib"`
	Passes   int    `query:"passes" minimum:"0" maximum:"1000" doc:"With 2 or more the problem is multi-pass, and a program runs at most so often on one test. Unless given, it stays as it was."`
	Language string `query:"language" maxLength:"40" doc:"Taken from the files' extensions unless given."`
	Encoding string `query:"encoding" maxLength:"40" doc:"That of the names in an archive, where they are not UTF-8: euc-kr for a zip from Korean Windows."`
}

// Group gives points to a group of tests.
type Group struct {
	Name        string   `json:"name" doc:"The group of some tests, or a folder above it."`
	Points      float64  `json:"points"`
	Aggregation string   `json:"aggregation,omitempty" enum:"pass-fail,sum,min" doc:"pass-fail unless given."`
	RequirePass []string `json:"require_pass,omitempty" doc:"Groups that must be wholly accepted for this one to score."`
	Unbounded   bool     `json:"unbounded,omitempty" doc:"Leaves each test's score to the checker."`
}

// NewProblem makes a problem with no tests, or a copy of another.
type NewProblem struct {
	Slug      string `json:"slug" doc:"1 to 64 of a-z, 0-9, '-' and '_'. It never changes."`
	Title     string `json:"title,omitempty" doc:"Needed unless copy_of is given."`
	Engine    string `json:"engine,omitempty" doc:"warm-air or fine-dust."`
	CopyOf    string `json:"copy_of,omitempty" doc:"Takes that problem's engine, statement, limits, checker, programs, input format and samples."`
	WithTests bool   `json:"with_tests,omitempty" doc:"Has a copy take all the tests, and the points, too."`
	Accepts   string `json:"accepts,omitempty" doc:"answers, programs or both. Unless given: programs for a copy or with an engine, and else both."`
	Draft     bool   `json:"draft,omitempty"`
	Course    string `json:"course,omitempty" doc:"The course whose teachers manage it. Only its members can see it. A teacher must give one."`
}

// ProblemPatch changes the fields that it gives. Title and statement are in the language of ?lang=.
type ProblemPatch struct {
	Title          *string         `json:"title,omitempty"`
	Statement      *string         `json:"statement,omitempty"`
	TimeLimitMS    *int            `json:"time_limit_ms,omitempty"`
	MemoryLimitMiB *int            `json:"memory_limit_mib,omitempty"`
	OutputLimitMiB *int            `json:"output_limit_mib,omitempty"`
	AllowancesMS   *map[string]int `json:"allowances_ms,omitempty" doc:"By language id. It replaces all earlier ones."`
	ValidatorFlags *string         `json:"validator_flags,omitempty"`
	Groups         *[]Group        `json:"groups,omitempty" doc:"An empty list turns scoring off."`
	Draft          *bool           `json:"draft,omitempty"`
	Accepts        *string         `json:"accepts,omitempty" doc:"answers, programs or both."`
	Languages      *[]string       `json:"languages,omitempty" doc:"An empty list or null allows all."`
	Feedback       *string         `json:"feedback,omitempty" doc:"verdict, tests or full."`
	AttemptLimit   *int            `json:"attempt_limit,omitempty" doc:"0 or null lifts it."`
}

// Revision is one version of all that decides a problem's verdicts.
type Revision struct {
	Number    int       `json:"number"`
	Current   bool      `json:"current"`
	Author    *string   `json:"author" doc:"Null for a revision that came with airjudge."`
	Note      string    `json:"note" doc:"What made it."`
	Changes   []string  `json:"changes" doc:"How it differs from the one before."`
	TestCount int       `json:"test_count"`
	CreatedAt time.Time `json:"created_at"`
}

// Restore goes back to an earlier revision, under a new number.
type Restore struct {
	Restore int `json:"restore" minimum:"1" doc:"The number of the revision to go back to."`
}

// Mistake is a known way to get a problem's rules wrong.
type Mistake struct {
	ID      string `json:"id"`
	Summary string `json:"summary"`
}

// Strength says which known mistakes a problem's tests catch.
type Strength struct {
	Caught   int       `json:"caught"`
	Total    int       `json:"total"`
	Missed   []Mistake `json:"missed"`
	Revision int       `json:"revision"`
	Added    []Test    `json:"added,omitempty" doc:"The tests that strengthen added."`
	Warnings []Finding `json:"warnings,omitempty" doc:"About the added tests."`
}

// Solution is the engine's or the stored solution's answer to an input.
type Solution struct {
	Answer string `json:"answer"`
}

// TraceRange picks the rounds of a trace.
type TraceRange struct {
	FromRound int `query:"from_round" minimum:"0" doc:"1 unless given."`
	ToRound   int `query:"to_round" minimum:"0" doc:"As many as fit, unless given."`
}
