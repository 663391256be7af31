package problem

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/airjudge/airjudge/internal/base/text"
)

// Role says what one of the jury's programs is for.
type Role string

// The roles.
const (
	// Solution is accepted on every test, and gives the answers to new inputs.
	Solution Role = "solution"
	// WrongSolution fails some test, or is meant to.
	WrongSolution Role = "wrong_solution"
	// Validator reads an input, and says whether it is legal.
	Validator Role = "validator"
	// Generator is given a seed as its only argument, and prints one input.
	Generator Role = "generator"
)

// Roles lists them in the order that staff see.
var Roles = []Role{Solution, WrongSolution, Validator, Generator}

// Checktestdata is the protocol of a validator that is a script in that language, and not a program.
// Its only file is the script. A Kattis validator exits with 42 for a valid input, and testlib's with 0.
const Checktestdata Protocol = "checktestdata"

// The bounds on a revision's programs.
const (
	MaxPrograms = 600
	// MaxSummaryLength counts characters.
	MaxSummaryLength = 300
)

// JuryProgram is a program that a problem keeps for its staff, and that decides no verdict.
// Solvers never see it. Its JSON form is the stored format.
type JuryProgram struct {
	// Name is unique within a revision. It is also a known mistake's id.
	Name string `json:"name"`
	Role Role   `json:"role"`
	Program
	// Label is a wrong solution's folder in a package, such as "wrong_answer" or "time_limit_exceeded".
	Label string `json:"label,omitempty"`
	// Summary is what staff would tell a solver whose program behaves like this wrong solution.
	// With one, it is a known mistake.
	Summary Text `json:"summary,omitempty"`
	// Protocol is a validator's.
	Protocol Protocol `json:"protocol,omitempty"`
	// Unused says why the program is only kept, and never run: "it is written in Python 2".
	Unused string `json:"unused,omitempty"`
	// HasNoRules marks a validator that accepts even nonsense, or what only lies among a package's validators, as a backup does.
	HasNoRules bool `json:"has_no_rules,omitempty"`
	// SlowestMS is the CPU time of a solution's slowest test, when it was added.
	SlowestMS int `json:"slowest_ms,omitempty"`
}

// InUse lists the programs of a role that can be run. Solutions come fastest first.
func (r *Revision) InUse(role Role) []JuryProgram {
	var programs []JuryProgram
	for _, p := range r.Programs {
		if p.Role == role && p.Unused == "" {
			programs = append(programs, p)
		}
	}
	if role == Solution {
		slices.SortStableFunc(programs, func(a, b JuryProgram) int { return cmp.Compare(a.SlowestMS, b.SlowestMS) })
	}
	return programs
}

// Answerer is the solution that answers new inputs. In a dialogue, no one output is the answer.
func (r *Revision) Answerer() (JuryProgram, bool) {
	solutions := r.InUse(Solution)
	if len(solutions) == 0 || r.HasDialogue() {
		return JuryProgram{}, false
	}
	return solutions[0], true
}

// ProgramNamed finds one of the jury's programs, whether or not it is in use.
func (r *Revision) ProgramNamed(name string) (JuryProgram, bool) {
	i := slices.IndexFunc(r.Programs, func(p JuryProgram) bool { return p.Name == name })
	if i < 0 {
		return JuryProgram{}, false
	}
	return r.Programs[i], true
}

// SetProgram adds a program, or replaces the one of its name.
func (r *Revision) SetProgram(program JuryProgram) {
	// Another revision may share the slice.
	r.Programs = slices.Clone(r.Programs)
	i := slices.IndexFunc(r.Programs, func(p JuryProgram) bool { return p.Name == program.Name })
	if i < 0 {
		r.Programs = append(r.Programs, program)
		return
	}
	r.Programs[i] = program
}

// ChecksInputs reports whether anything says which inputs are legal.
func (r *Revision) ChecksInputs() bool { return r.InputFormat != "" || len(r.InUse(Validator)) > 0 }

// ChecksInputsAs reports whether two revisions have the same format and validators.
func (r *Revision) ChecksInputsAs(other *Revision) bool {
	return r.InputFormat == other.InputFormat && reflect.DeepEqual(r.InUse(Validator), other.InUse(Validator))
}

// AnswersInputsAs reports whether two revisions have the same solutions too.
func (r *Revision) AnswersInputsAs(other *Revision) bool {
	return r.ChecksInputsAs(other) && reflect.DeepEqual(r.InUse(Solution), other.InUse(Solution))
}

// SetAside stops using some programs. It is given the reason for each, by name.
func (r *Revision) SetAside(reasons map[string]string) {
	for name, reason := range reasons {
		if program, found := r.ProgramNamed(name); found {
			program.Unused = reason
			r.SetProgram(program)
		}
	}
}

// SkippedValidator finds a validator whose rules nothing enforces, since it cannot be run.
func (r *Revision) SkippedValidator() (JuryProgram, bool) {
	for _, p := range r.Programs {
		if p.Role == Validator && p.Unused != "" && !p.HasNoRules {
			return p, true
		}
	}
	return JuryProgram{}, false
}

// KnowsLegalInputs reports whether an input that passes the revision's checks can be taken as legal.
func (r *Revision) KnowsLegalInputs() bool {
	_, skipsOne := r.SkippedValidator()
	hasRules := slices.ContainsFunc(r.InUse(Validator), func(p JuryProgram) bool { return !p.HasNoRules })
	return r.InputFormat != "" || hasRules && !skipsOne
}

// Explainable reports whether the revision has what explanations need: a solution, and validators or a format.
func (r *Revision) Explainable() bool {
	return len(r.InUse(Solution)) > 0 && r.KnowsLegalInputs() && !r.HasDialogue()
}

// InputArgsFor returns what a validator is given with this test's input.
func (t Test) InputArgsFor(validator string) []string {
	if args, named := t.InputArgs[validator]; named {
		return args
	}
	return t.InputArgs[""]
}

// ModelTest is the test whose arguments, to input validators and to the checker, suit an input that is in no group.
// Samples usually have a problem's widest constraints, and after them its last test.
func (r *Revision) ModelTest() Test {
	if i := slices.IndexFunc(r.Tests, func(t Test) bool { return t.Visibility == Sample }); i >= 0 {
		return r.Tests[i]
	}
	if len(r.Tests) == 0 {
		return Test{}
	}
	return r.Tests[len(r.Tests)-1]
}

// CheckSummary says why a sentence cannot be a known mistake's, or returns nil.
func CheckSummary(sentence string) error {
	if utf8.RuneCountInString(sentence) > MaxSummaryLength || !text.Storable(sentence) || strings.ContainsFunc(sentence, unicode.IsControl) {
		return fmt.Errorf("a summary must be one line of at most %d characters", MaxSummaryLength)
	}
	return nil
}
