package problem

import (
	"errors"
	"fmt"
	"strings"

	"github.com/airjudge/airjudge/internal/base/text"
)

// The bounds on interactive and multi-pass problems.
const (
	MaxPasses        = 1000
	MaxDialogues     = 20
	MaxDialogueBytes = 64 << 10
)

// The marks that begin the lines of a dialogue, as in the package format's .interaction files.
const (
	FromJudge   = "<"
	FromProgram = ">"
	// NextPass is a line of its own.
	NextPass = "---"
)

// NotExplained is why a problem that HasDialogue gets no explanations.
const NotExplained = "interactive and multi-pass problems are not explained"

// Dialogue is a sample of an interactive or multi-pass problem, as its statement shows it.
type Dialogue struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// NewDialogue reads a dialogue as people save or type it. Blank lines are dropped, since an empty line that is sent has its mark.
func NewDialogue(name string, content []byte) (Dialogue, error) {
	if err := CheckTestName(name); err != nil {
		return Dialogue{}, err
	}
	typed := text.WithLF(string(text.Decode(content)))
	if !text.Storable(typed) {
		return Dialogue{}, fmt.Errorf("the dialogue %s holds a NUL byte or is not UTF-8", name)
	}
	var clean strings.Builder
	for i, line := range strings.Split(typed, "\n") {
		line = strings.TrimLeft(line, " \t")
		switch {
		case line == "":
		case strings.TrimSpace(line) == NextPass:
			clean.WriteString(NextPass + "\n")
		case strings.HasPrefix(line, FromJudge), strings.HasPrefix(line, FromProgram):
			clean.WriteString(line + "\n")
		default:
			return Dialogue{}, fmt.Errorf("line %d of the dialogue %s must start with < for the judge or > for the program, or be --- between passes", i+1, name)
		}
	}
	switch {
	case clean.Len() == 0:
		return Dialogue{}, fmt.Errorf("the dialogue %s is empty", name)
	case clean.Len() > MaxDialogueBytes:
		return Dialogue{}, fmt.Errorf("the dialogue %s is longer than the %d KiB allowed", name, MaxDialogueBytes>>10)
	}
	return Dialogue{Name: name, Text: clean.String()}, nil
}

// Passes is the most times that a program is run on one test.
func (r *Revision) Passes() int {
	switch {
	case r.Interactor != nil:
		return max(1, r.Interactor.Passes)
	case r.Checker != nil:
		return max(1, r.Checker.Passes)
	}
	return 1
}

// HasDialogue reports whether the problem is interactive or multi-pass. No one output then answers a
// test, so the problem takes only programs and is not explained.
func (r *Revision) HasDialogue() bool { return r.Interactor != nil || r.Passes() > 1 }

// UsesDefaultValidator reports whether outputs are compared with the answers, which then gets the validator flags.
func (r *Revision) UsesDefaultValidator() bool {
	return r.Checker == nil && (r.Interactor == nil || r.Interactor.Protocol == Testlib)
}

// Judges lists the checker and the interactor, of those that the revision has.
func (r *Revision) Judges() []*Checker {
	var judges []*Checker
	for _, each := range []*Checker{r.Checker, r.Interactor} {
		if each != nil {
			judges = append(judges, each)
		}
	}
	return judges
}

// CheckJudges says why the checker and the interactor do not fit together, or returns nil.
func (r *Revision) CheckJudges() error {
	for _, each := range r.Judges() {
		if each.Passes > 1 && each.Protocol != Kattis {
			return errors.New("only the kattis protocol has a way to ask for another pass")
		}
	}
	switch {
	case r.Interactor == nil || r.Checker == nil:
		return nil
	case r.Interactor.Protocol == Kattis:
		return errors.New("a kattis interactor gives the verdict itself, so the problem cannot have a checker too")
	case r.Checker.Passes > 1:
		return errors.New("the checker of an interactive problem cannot ask for another pass")
	}
	return nil
}

// Turn is the lines that one side sends in a row, without their marks.
type Turn struct {
	// Mark is FromJudge, FromProgram or NextPass, which has no Lines.
	Mark  string
	Lines []string
}

// Turns splits the text of a Dialogue, or a transcript.
func Turns(dialogue string) []Turn {
	var turns []Turn
	for line := range strings.Lines(dialogue) {
		line = strings.TrimRight(line, "\r\n")
		if !strings.HasPrefix(line, FromJudge) && !strings.HasPrefix(line, FromProgram) {
			turns = append(turns, Turn{Mark: NextPass})
			continue
		}
		if len(turns) == 0 || turns[len(turns)-1].Mark != line[:1] {
			turns = append(turns, Turn{Mark: line[:1]})
		}
		last := &turns[len(turns)-1]
		last.Lines = append(last.Lines, line[1:])
	}
	return turns
}
