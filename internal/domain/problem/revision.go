package problem

import (
	"cmp"
	"slices"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/scoring"
)

// Visibility says which parts of a test a solver may read.
type Visibility string

// The visibilities.
const (
	Sample Visibility = "sample" // input and answer
	Open   Visibility = "open"   // input only
	Hidden Visibility = "hidden" // neither
)

// Test is one input with its answer.
type Test struct {
	Name       string     `json:"name"`
	Visibility Visibility `json:"visibility"`
	Input      blob.Ref   `json:"input"`
	Answer     blob.Ref   `json:"answer"`
	// Group is a slash-separated path such as "secret/subtask1", or empty.
	Group string `json:"group,omitempty"`
	// ValidatorArgs follow the revision's ValidatorFlags on this test alone.
	ValidatorArgs []string `json:"validator_args,omitempty"`
	// InputArgs are for the input validators, by name. Those under "" are for all the others.
	InputArgs map[string][]string `json:"input_args,omitempty"`
}

// Limits bound one run of a program.
type Limits struct {
	TimeMS    int `json:"time_ms"`
	MemoryMiB int `json:"memory_mib"`
	OutputMiB int `json:"output_mib"`
	// AllowancesMS replaces a language's usual time allowance, by language id.
	AllowancesMS map[string]int `json:"allowances_ms,omitempty"`
}

// DefaultLimits are those of a new problem with no engine.
func DefaultLimits() Limits { return Limits{TimeMS: 2000, MemoryMiB: 1024, OutputMiB: 8} }

// File is a named blob: part of a program, or an attachment of a statement.
type File struct {
	Name    string   `json:"name"`
	Content blob.Ref `json:"content"`
}

// Protocol is how a checker is called and how it answers.
type Protocol string

// The checker protocols.
const (
	Kattis  Protocol = "kattis"
	Testlib Protocol = "testlib"
)

// Program is one of a problem's own programs, such as its checker or an input
// validator. Its JSON form is the stored format.
type Program struct {
	// Language is empty where Files hold a build or run script.
	Language string `json:"language,omitempty"`
	Files    []File `json:"files"`
	// Entry is the source or class to start from, where its author has named one.
	Entry string `json:"entry,omitempty"`
}

// Checker is a program that judges outputs in place of the default validator.
type Checker struct {
	Protocol Protocol `json:"protocol"`
	// Passes is the most runs that it may ask of a submission on one test. It is 0 unless the problem is multi-pass.
	Passes int `json:"passes,omitempty"`
	Program
}

// Revision is all that decides a verdict, with what the tests were made from.
// Once stored it never changes, and its JSON form is the stored format.
type Revision struct {
	Number    int       `json:"-"`
	CreatedAt time.Time `json:"-"`

	Tests          []Test          `json:"tests"`
	Limits         Limits          `json:"limits"`
	ValidatorFlags string          `json:"validator_flags,omitempty"`
	Checker        *Checker        `json:"checker,omitempty"`
	Scoring        *scoring.Scheme `json:"scoring,omitempty"`

	// Interactor talks with the submission while both run. A kattis one gives the verdict. What a
	// testlib one writes down is then judged as any output is.
	Interactor *Checker `json:"interactor,omitempty"`
	// Dialogues decide nothing. They stand in for the samples' own files.
	Dialogues []Dialogue `json:"dialogues,omitempty"`

	// The rest decides no verdict, and so is in no digest.

	Programs []JuryProgram `json:"programs,omitempty"`
	// InputFormat is in the language of engine/inputformat. Staff have confirmed it.
	InputFormat string `json:"input_format,omitempty"`
	Origin      Origin `json:"origin,omitzero"`

	// EveryTestCounts is set on a copy, for a grading whose share of passed tests may earn points.
	EveryTestCounts bool `json:"-"`
}

// Files lists every file that the revision holds, but for those of its tests.
func (r *Revision) Files() []File {
	files := slices.Clone(r.Origin.Files)
	for _, judge := range r.Judges() {
		files = append(files, judge.Files...)
	}
	for _, program := range r.Programs {
		files = append(files, program.Files...)
	}
	return files
}

// TestsThatAre picks the tests of these visibilities, in order.
func TestsThatAre(tests []Test, visibilities ...Visibility) (picked []Test) {
	for _, test := range tests {
		if slices.Contains(visibilities, test.Visibility) {
			picked = append(picked, test)
		}
	}
	return picked
}

// SmallestFirst returns a copy of the tests, in order of the size of their inputs.
func SmallestFirst(tests []Test) []Test {
	return slices.SortedStableFunc(slices.Values(tests), func(a, b Test) int { return cmp.Compare(a.Input.Size, b.Input.Size) })
}

// GroupsOf lists the group of each test, which is all that scoring needs to know of it.
func GroupsOf(tests []Test) []string {
	groups := make([]string, len(tests))
	for i, test := range tests {
		groups[i] = test.Group
	}
	return groups
}

// MaxScore is the most that a submission can earn. It is nil without scoring, or without a known bound.
func (r *Revision) MaxScore() *float64 {
	if r.Scoring == nil {
		return nil
	}
	return r.Scoring.MaxScore(GroupsOf(r.Tests))
}

// FullScore is what solves the problem: MaxScore, or nil where less is better.
func (r *Revision) FullScore() *float64 {
	if r.Scoring != nil && r.Scoring.Minimize {
		return nil
	}
	return r.MaxScore()
}

// CheckScoring says why the scoring does not fit the tests, or returns nil.
func (r *Revision) CheckScoring() error {
	if r.Scoring == nil {
		return nil
	}
	return r.Scoring.Check(GroupsOf(r.Tests))
}

// Rubric says what score a checker may give on each test.
func (r *Revision) Rubric() scoring.Rubric {
	if r.Scoring == nil {
		return scoring.NewRubric(nil, nil)
	}
	return scoring.NewRubric(r.Scoring, GroupsOf(r.Tests))
}

// CheckerMayScore reports whether the revision has a checker, and scoring that would take a score from it.
func (r *Revision) CheckerMayScore() bool {
	return len(r.Judges()) > 0 && r.Scoring != nil && r.Scoring.TakesCheckerScores()
}
