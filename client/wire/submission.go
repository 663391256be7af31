package wire

import (
	"encoding/json"
	"fmt"
	"time"
)

// Output is text that JSON may also give as a number, which keeps its literal form.
type Output string

// UnmarshalJSON implements json.Unmarshaler.
func (o *Output) UnmarshalJSON(data []byte) error {
	switch first := data[0]; {
	case first == '"':
		return json.Unmarshal(data, (*string)(o))
	case first == '-' || '0' <= first && first <= '9':
		*o = Output(data)
		return nil
	}
	return fmt.Errorf("expected a string or a number, not %.40s", data)
}

// NewSubmission holds either answers, or a language and a source.
type NewSubmission struct {
	Problem    string            `json:"problem"`
	Answers    map[string]Output `json:"answers,omitempty" doc:"By the name of an open test or a sample."`
	Language   string            `json:"language,omitempty"`
	Source     string            `json:"source,omitempty"`
	Revision   int               `json:"revision,omitempty" doc:"The revision that the inputs came from. If an answered one has changed since, the reply is 409."`
	Reference  string            `json:"reference,omitempty" doc:"The caller's own label, echoed back."`
	User       string            `json:"user,omitempty" doc:"For an admin or a service: whose submission it is."`
	Assignment string            `json:"assignment,omitempty" doc:"As course/slug. Unless given: the one that is open to the author and holds the problem."`
}

// SubmissionSummary is a submission in a list.
type SubmissionSummary struct {
	ID         string    `json:"id"`
	Problem    string    `json:"problem"`
	User       string    `json:"user"`
	Kind       string    `json:"kind" doc:"answers or program."`
	Language   *string   `json:"language"`
	State      State     `json:"state" doc:"queued, running or done."`
	Reference  *string   `json:"reference"`
	Assignment *string   `json:"assignment" doc:"As course/slug. Work that comes after it has closed is practice, and earns nothing."`
	Ignored    bool      `json:"ignored" doc:"Staff have told it not to count."`
	CreatedAt  time.Time `json:"created_at"`
	Result
}

// Result is what a judgement found, as far as the caller may see it.
type Result struct {
	Verdict       Verdict      `json:"verdict" nullable:"true"`
	Revision      int          `json:"revision" doc:"The revision that it was, or will be, graded against."`
	Outdated      bool         `json:"outdated" doc:"The problem's tests, limits, checker or points have changed since, so a rejudge could differ."`
	Passed        *int         `json:"passed"`
	Total         *int         `json:"total"`
	Score         *float64     `json:"score"`
	Groups        []GroupScore `json:"groups" nullable:"true"`
	CompileOutput string       `json:"compile_output"`
	Fault         string       `json:"fault,omitempty" doc:"For admins: the cause of a judge_error."`
	JudgedAt      *time.Time   `json:"judged_at"`
	Explanation   *Explanation `json:"explanation" doc:"Null where there is nothing to explain, or it is withheld."`
	Challenge     *Challenge   `json:"challenge" doc:"Null except on a program that passes every test of a problem that can be explained. It is withheld unless feedback is full."`
}

// Submission is a submission in full.
type Submission struct {
	SubmissionSummary
	Ahead *int         `json:"ahead" doc:"While it is queued: roughly how many will start before it."`
	Usage *Usage       `json:"usage" doc:"Null where no program ran, or the tests are withheld."`
	Tests []TestResult `json:"tests" nullable:"true"`
}

// Usage is the most time and the most memory that any one test took.
type Usage struct {
	CPUMS     int  `json:"cpu_ms"`
	MemoryKiB int  `json:"memory_kib"`
	Rounded   bool `json:"rounded" doc:"True where hidden tests count and a solver asks. The figures are then upper bounds: 125 ms and 16 MiB, or a doubling of those."`
}

// Explained reports whether the verdict and any explanation are both in.
func (s Submission) Explained() bool {
	return s.State.Ended() && (s.Explanation == nil || s.Explanation.State.Ended())
}

// Judgement is one grading of a submission.
type Judgement struct {
	ID      string  `json:"id"`
	Counts  bool    `json:"counts" doc:"True for exactly one."`
	Rejudge *string `json:"rejudge" doc:"The rejudge that made it."`
	Result
	Tests []TestResult `json:"tests" nullable:"true"`
}

// TestResult is the outcome of one test.
type TestResult struct {
	Name        string  `json:"name"`
	Visibility  string  `json:"visibility"`
	Group       string  `json:"group,omitempty"`
	Verdict     Verdict `json:"verdict" nullable:"true"`
	CPUMS       *int    `json:"cpu_ms" doc:"Null where no program ran. This and the next are null too on a hidden test, but for admins."`
	MemoryKiB   *int    `json:"memory_kib"`
	Detail      string  `json:"detail,omitempty" doc:"The judge's own words, such as which limit was passed."`
	Exit        string  `json:"exit,omitempty" doc:"The signal or exit code. This and the next four are withheld on a hidden test."`
	Output      string  `json:"output,omitempty" doc:"The start of the output."`
	Stderr      string  `json:"stderr,omitempty" doc:"The end of standard error."`
	Hint        string  `json:"hint,omitempty"`
	Message     string  `json:"message,omitempty" doc:"A checker's message for the solver."`
	JuryMessage string  `json:"jury_message,omitempty" doc:"For admins: a checker's message for the jury."`

	Comparison *OutputComparison `json:"comparison,omitempty" doc:"On a failed sample, and for staff on any failed test: the expected output beside the submission's."`

	Transcript          string `json:"transcript,omitempty" doc:"On a sample of an interactive or multi-pass problem: what was said, written as a dialogue is."`
	TranscriptTruncated bool   `json:"transcript_truncated,omitempty" doc:"Whether the transcript was cut at 16 KiB."`
}

// GroupScore is what a submission earned in one group of tests.
type GroupScore struct {
	Name     string   `json:"name"`
	Verdict  Verdict  `json:"verdict"`
	Score    float64  `json:"score"`
	MaxScore *float64 `json:"max_score"`
}

// Explanation says why a submission is wrong.
type Explanation struct {
	State          State                `json:"state" doc:"queued until it is done. Before that it has no outcome, but may have a counterexample, which can still change."`
	Ahead          *int                 `json:"ahead,omitempty" doc:"While it waits for a worker: roughly how many jobs will start before it. Not given in lists."`
	Outcome        string               `json:"outcome,omitempty" doc:"counterexample, nondeterministic, too_slow, not_found or, where the problem cannot be searched, not_searched."`
	Summary        string               `json:"summary,omitempty" doc:"The outcome, in a sentence."`
	Mistake        *Mistake             `json:"mistake" doc:"Named only where all the evidence agrees with it."`
	Counterexample *Counterexample      `json:"counterexample"`
	Findings       []ExplanationFinding `json:"findings,omitempty" doc:"What was observed of the submission, whether or not a mistake is named."`
}

// ExplanationFinding is something that was observed of a wrong submission.
type ExplanationFinding struct {
	Kind    string `json:"kind" doc:"extra_output, no_output, format, overflow, off_by_one, line, condition or growth. More may be added."`
	Line    int    `json:"line,omitempty" doc:"For the kind line: the line of the source, from 1."`
	Summary string `json:"summary"`
}

// Counterexample is a small valid input on which a submission fails.
type Counterexample struct {
	Input   string  `json:"input"`
	Answer  string  `json:"answer"`
	Output  string  `json:"output" doc:"The program's or, for submitted answers, the named mistake's."`
	Verdict Verdict `json:"verdict"`
	Exit    string  `json:"exit,omitempty"`
	Stderr  string  `json:"stderr,omitempty"`
}

// SubmittedAnswer is one answer of a submission.
type SubmittedAnswer struct {
	Test      string `json:"test"`
	Output    string `json:"output"`
	Truncated bool   `json:"truncated" doc:"Whether it was cut at 4 KiB."`
}

// SubmissionFilter narrows a list of submissions, which has the newest first.
type SubmissionFilter struct {
	Problem    string `query:"problem" maxLength:"64"`
	User       string `query:"user" maxLength:"64"`
	Verdict    string `query:"verdict" enum:"accepted,partial,wrong_answer,time_limit,memory_limit,output_limit,runtime_error,compile_error,judge_error"`
	Reference  string `query:"reference" maxLength:"200"`
	Course     string `query:"course" maxLength:"64"`
	Assignment string `query:"assignment" maxLength:"129" doc:"As course/slug."`
}

// The names of a submission's server-sent events.
const (
	EventState       = "state"       // a Submission that is queued or running
	EventTest        = "test"        // a TestEvent
	EventDone        = "done"        // the Submission with its verdict
	EventExplanation = "explanation" // the Submission once more, where an explanation followed
	EventProgress    = "progress"    // the Submission, where its unfinished explanation has a new failing input or place in the queue
	EventChallenge   = "challenge"   // the Submission once more, where its challenge followed and until=challenged was asked for
)

// TestEvent is one test's result, sent as soon as it is known. A solver gets
// those from the first hidden test on only with the verdict.
type TestEvent struct {
	Index int `json:"index" doc:"From 1. It is the event's id too."`
	Total int `json:"total"`
	TestResult
}
