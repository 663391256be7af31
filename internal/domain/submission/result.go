package submission

import (
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/domain/problem"
)

// Verdict is the outcome of a submission or of one test. The zero value means "not judged".
// The verdicts are spelled in one place, the public client, and stored as they are sent.
type Verdict = wire.Verdict

// The verdicts. Missing and Skipped are for tests only.
const (
	Accepted     = wire.Accepted
	Partial      = wire.Partial
	WrongAnswer  = wire.WrongAnswer
	TimeLimit    = wire.TimeLimit
	MemoryLimit  = wire.MemoryLimit
	OutputLimit  = wire.OutputLimit
	RuntimeError = wire.RuntimeError
	CompileError = wire.CompileError
	JudgeError   = wire.JudgeError
	Missing      = wire.Missing
	Skipped      = wire.Skipped
)

// TestResult is the outcome of one test. Every string is bounded, valid UTF-8
// and free of NUL. Its JSON form is the stored format.
type TestResult struct {
	Name       string             `json:"name"`
	Visibility problem.Visibility `json:"visibility"`
	Group      string             `json:"group,omitempty"`
	Verdict    Verdict            `json:"verdict"`
	// Usage is nil where no program ran.
	Usage *Usage `json:"usage,omitempty"`
	// Detail is the judge's own words, such as which limit was passed. It
	// tells nothing of the test or of what the program printed or exited with.
	Detail string `json:"detail,omitempty"`

	// The next five come from the submission, so a solver never sees them on a hidden test.
	Exit    string `json:"exit,omitempty"`
	Output  string `json:"output,omitempty"`
	Stderr  string `json:"stderr,omitempty"`
	Hint    string `json:"hint,omitempty"`
	Message string `json:"message,omitempty"` // a checker's message for the solver

	// Transcript is the start of what was said on a sample of an interactive or multi-pass problem, as a problem.Dialogue has it.
	Transcript          string `json:"transcript,omitempty"`
	TranscriptTruncated bool   `json:"transcript_truncated,omitempty"`

	// Printed is far more of a wrong output than Output, for an explanation to look at. It is any bytes, and is never stored.
	Printed string `json:"-"`
	// Comparison quotes the answer, so a solver sees it only on a sample.
	Comparison *Comparison `json:"comparison,omitempty"`

	// JuryMessage may quote the answer, so only admins see it.
	JuryMessage string `json:"jury_message,omitempty"`
}

// GroupResult is the score of one group of tests.
type GroupResult struct {
	Name     string   `json:"name"`
	Verdict  Verdict  `json:"verdict"`
	Score    float64  `json:"score"`
	MaxScore *float64 `json:"max_score,omitempty"`
}

// Result is what one grading found.
type Result struct {
	Verdict       Verdict
	Passed, Total int
	// Score is nil unless the revision has scoring.
	Score         *float64
	Groups        []GroupResult
	Tests         []TestResult
	CompileOutput string
	// Fault is the cause of a JudgeError, for admins.
	Fault string
}

// Trial is what a run found. Its JSON form is the stored format.
type Trial struct {
	// Verdict is set only where nothing ran: CompileError or JudgeError.
	Verdict       Verdict      `json:"verdict,omitempty"`
	CompileOutput string       `json:"compile_output,omitempty"`
	Cases         []TestResult `json:"cases,omitempty"`
	// Own is set where a problem's programs have read the author's own input.
	Own *OwnInput `json:"own,omitempty"`
}

// OwnInput is what a problem's programs made of an input that a run brought. Its JSON form is the stored format.
type OwnInput struct {
	// Answer is nil for an invalid input, and where the solution fails.
	Answer *string `json:"answer,omitempty"`
	// Invalid is why the input is not valid, if so.
	Invalid *problem.Finding `json:"invalid,omitempty"`
}

// Usage is what one run of a program consumed.
type Usage struct {
	CPUMS     int `json:"cpu_ms"`
	MemoryKiB int `json:"memory_kib"`
}

// Peak is the most time and the most memory that any of the tests took. It is nil where no program ran.
func Peak(tests []TestResult) *Usage {
	var peak *Usage
	for _, test := range tests {
		if test.Usage == nil {
			continue
		}
		if peak == nil {
			peak = &Usage{}
		}
		peak.CPUMS = max(peak.CPUMS, test.Usage.CPUMS)
		peak.MemoryKiB = max(peak.MemoryKiB, test.Usage.MemoryKiB)
	}
	return peak
}

// Coarse rounds up to 125 ms and 16 MiB, or to a doubling of those. A program
// can choose its time and memory, so exact figures could spell out a hidden input.
func (u Usage) Coarse() Usage {
	return Usage{CPUMS: doubleUpTo(125, u.CPUMS), MemoryKiB: doubleUpTo(16<<10, u.MemoryKiB)}
}

func doubleUpTo(step, value int) int {
	for step < value {
		step *= 2
	}
	return step
}

// Wire is the whole result, as an admin may see it.
func (t TestResult) Wire() wire.TestResult {
	result := wire.TestResult{
		Name: t.Name, Visibility: string(t.Visibility), Group: t.Group, Verdict: t.Verdict, Detail: t.Detail,
		Exit: t.Exit, Output: t.Output, Stderr: t.Stderr, Hint: t.Hint, Message: t.Message, JuryMessage: t.JuryMessage,
		Transcript: t.Transcript, TranscriptTruncated: t.TranscriptTruncated, Comparison: t.Comparison.Wire(),
	}
	if t.Usage != nil {
		result.CPUMS = &t.Usage.CPUMS
		result.MemoryKiB = &t.Usage.MemoryKiB
	}
	return result
}

// Wire is the result as the API gives it.
func (g GroupResult) Wire() wire.GroupScore {
	return wire.GroupScore{Name: g.Name, Verdict: g.Verdict, Score: g.Score, MaxScore: g.MaxScore}
}
