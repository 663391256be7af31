package submission

import "github.com/airjudge/airjudge/internal/domain/problem"

// Outcome is what the search for an explanation came to.
type Outcome string

// The outcomes.
const (
	// OutcomeCounterexample has a confirmed failing input, and perhaps a named mistake.
	OutcomeCounterexample Outcome = "counterexample"
	// OutcomeNondeterministic means that one input gave different outputs.
	OutcomeNondeterministic Outcome = "nondeterministic"
	// OutcomeTooSlow means that the program was right wherever it finished.
	OutcomeTooSlow Outcome = "too_slow"
	// OutcomeNotFound means that the budget ran out, or the evidence names no mistake.
	OutcomeNotFound Outcome = "not_found"
	// OutcomeNotSearched means that the problem has no oracle, so there are only findings from public tests.
	OutcomeNotSearched Outcome = "not_searched"
)

// Explanation says why a submission is wrong. Its JSON form is the stored format.
type Explanation struct {
	Outcome Outcome `json:"outcome"`
	// MistakeID names one of the problem's known mistakes, or is empty.
	MistakeID string `json:"mistake_id,omitempty"`
	// MistakeSummary is the sentence of a mistake that is one of the problem's wrong solutions. An engine has its own.
	MistakeSummary problem.Text    `json:"mistake_summary,omitempty"`
	Counterexample *Counterexample `json:"counterexample,omitempty"`
	Findings       []Finding       `json:"findings,omitempty"`
	// Taught is its group's sentence, if that has one. Staff can change it, so it is read afresh with the explanation.
	Taught *Taught `json:"-"`
}

// Counterexample is a small valid input on which the submission fails.
type Counterexample struct {
	Input  string `json:"input"`
	Answer string `json:"answer"`
	// Output is the program's or, for submitted answers, the named mistake's.
	Output  string  `json:"output"`
	Verdict Verdict `json:"verdict"`
	Exit    string  `json:"exit,omitempty"`
	Stderr  string  `json:"stderr,omitempty"`
}
