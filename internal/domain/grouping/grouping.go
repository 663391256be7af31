// Package grouping has the evidence by which a problem's wrong programs are grouped. Its JSON forms are the stored formats.
//
// Every program of a problem is run on the same probes. A group holds what its first program did on those, and on
// witnesses: further inputs on which that one fails, and their neighbours on which it does not.
package grouping

import (
	"crypto/sha256"
	"encoding/json"
	"strings"

	"github.com/airjudge/airjudge/internal/base/must"
	"github.com/airjudge/airjudge/internal/domain/problem"
)

// Probe is a small valid input, with a right answer.
type Probe struct {
	Input  string `json:"input"`
	Answer string `json:"answer"`
	// Void means that a later revision does not take the input, or answers it otherwise.
	Void bool `json:"void,omitempty"`
}

// ProbeSet is a problem's probes, as they stand under one oracle.
type ProbeSet struct {
	// Series is shared by the sets that have the same inputs, whose groups can therefore be compared. It is 0 until the first is stored.
	Series int64
	// Oracle is the OracleDigest under which the probes were checked.
	Oracle []byte
	Probes []Probe
}

// OracleDigest sums up what says which inputs are valid, and what their answers are. Tests and limits are no part of it.
func OracleDigest(engineID string, revision *problem.Revision) []byte {
	parts := []any{engineID, revision.InputFormat, revision.ModelTest().InputArgs}
	for _, program := range revision.Programs {
		if program.Unused == "" && (program.Role == problem.Solution || program.Role == problem.Validator) {
			parts = append(parts, program.Role, program.Program)
		}
	}
	digest := sha256.Sum256(must.Get(json.Marshal(parts)))
	return digest[:]
}

// Mark is how a run ended. It leaves out time, memory and how a crash came about, which depend on the language and the machine.
type Mark string

// The marks.
const (
	Right Mark = "r"
	// Wrong is the only mark that comes with the output.
	Wrong  Mark = "w"
	Silent Mark = "s"
	Crash  Mark = "c"
	// Long is a wrong output of which the judge keeps only the start.
	Long Mark = "l"
	// Skipped stands for a void probe. It is SQL's wildcard, so that a pattern matches whatever a group has there.
	Skipped Mark = "_"
)

// Result is what a program did on one input.
type Result struct {
	Mark   Mark   `json:"mark"`
	Output string `json:"output,omitempty"`
}

// Pattern spells the marks of a program's results. Programs with different patterns need no further comparing.
func Pattern(results []Result) string {
	var pattern strings.Builder
	for _, result := range results {
		pattern.WriteString(string(result.Mark))
	}
	return pattern.String()
}

// Witness is an input that only one group is held to.
type Witness struct {
	Probe
	Result
	// Spare means that it is tried only where a later revision has left too few other failures. Spares come last.
	Spare bool `json:"spare,omitempty"`
}

// Group is a way to behave.
type Group struct {
	ID int64 `json:"-"`
	// Oracle is the OracleDigest under which the witnesses were answered.
	Oracle []byte `json:"oracle"`
	// Results has one for each probe.
	Results []Result `json:"results"`
	// Witnesses start with the first program's counterexample.
	Witnesses []Witness `json:"witnesses"`
}

// Reason says why a program is in no group.
type Reason string

// The reasons.
const (
	// Pending means that it has not been compared yet.
	Pending          Reason = "pending"
	NoFailingInput   Reason = "no_failing_input"
	Nondeterministic Reason = "nondeterministic"
	// TooSlow means that it passed the time limit on a probe, or used up the CPU time for comparing it.
	TooSlow Reason = "too_slow"
	// Uniform means that it crashes, prints nothing or prints the same on nearly every probe, as programs do for all sorts of reasons.
	Uniform Reason = "uniform"
	// FewProbes means that the problem has too few small inputs with different answers to tell whether it is uniform.
	FewProbes Reason = "few_probes"
	// ThinEvidence means that too few of its failures were found to tell it from another.
	ThinEvidence Reason = "thin_evidence"
	// Failed means that the judge did.
	Failed Reason = "failed"
)

// Placement has a program's group, or else the reason why it has none.
type Placement struct {
	GroupID int64
	Reason  Reason
}
