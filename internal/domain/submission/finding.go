package submission

import "github.com/airjudge/airjudge/internal/domain/problem"

// FindingKind says what a finding is about.
type FindingKind string

// The kinds of finding.
const (
	FindingExtraOutput FindingKind = "extra_output"
	FindingNoOutput    FindingKind = "no_output"
	FindingFormat      FindingKind = "format"
	FindingOverflow    FindingKind = "overflow"
	FindingOffByOne    FindingKind = "off_by_one"
	FindingLine        FindingKind = "line"
	FindingCondition   FindingKind = "condition"
	FindingGrowth      FindingKind = "growth"
)

// Finding is something that was observed of a wrong submission, with no need of a known mistake.
// Its JSON form is the stored format.
type Finding struct {
	Kind    FindingKind  `json:"kind"`
	Summary problem.Text `json:"summary"`
	// Line is the line of the source, from 1, that a FindingLine is about.
	Line int `json:"line,omitempty"`
}
