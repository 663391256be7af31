package language

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Faults says how to find the line at which a program goes wrong. docs/extending.md describes its keys.
type Faults struct {
	// Flags, added to the language's, build a program that checks itself as it runs. Env is added for it.
	Flags string   `yaml:"flags"`
	Env   []string `yaml:"env"`
	// Frame matches one place in a trace, with the groups file, line and perhaps column.
	Frame Pattern `yaml:"frame"`
	// FramesFirst means that the innermost frame comes before the message, and not after it.
	FramesFirst bool      `yaml:"frames_first"`
	Messages    []Message `yaml:"messages"`
	// SelfTest is a program that goes wrong in its second line.
	SelfTest string `yaml:"self_test"`
}

// Message is what a runtime prints for one kind of fault.
type Message struct {
	Fault  FaultKind `yaml:"fault"`
	Stderr Pattern   `yaml:"stderr"`
}

// FaultKind is a way to go wrong that airjudge has words for.
type FaultKind string

// The kinds, with the groups of a message that their words use where it has them.
const (
	BadIndex      FaultKind = "index" // index, size
	ReadsOutside  FaultKind = "read_outside"
	WritesOutside FaultKind = "write_outside"
	BadAddress    FaultKind = "address"
	Freed         FaultKind = "freed"
	Overflow      FaultKind = "overflow" // expression, type
	BadShift      FaultKind = "shift"
	ZeroDivisor   FaultKind = "division"
	Null          FaultKind = "null_value"
	Empty         FaultKind = "empty"
	MissingKey    FaultKind = "key"
	DeepRecursion FaultKind = "recursion"
	NoReturn      FaultKind = "no_return"
	BadNumber     FaultKind = "number"
	EndOfInput    FaultKind = "end_of_input"
	Assertion     FaultKind = "assertion"
	Exception     FaultKind = "exception" // name
)

// FaultKinds lists every kind.
func FaultKinds() []FaultKind {
	return []FaultKind{
		BadIndex, ReadsOutside, WritesOutside, BadAddress, Freed, Overflow, BadShift, ZeroDivisor, Null,
		Empty, MissingKey, DeepRecursion, NoReturn, BadNumber, EndOfInput, Assertion, Exception,
	}
}

// Fault is where and how a program went wrong.
type Fault struct {
	Kind FaultKind
	// Line is from 1.
	Line int
	// Details has the named groups of the message. For a BadIndex, "array" is what was indexed, where the source shows it.
	Details map[string]string
}

// Sanitizes reports whether the language has a build that finds faults at which a program would not crash.
func (f Faults) Sanitizes() bool { return f.Flags != "" }

func (f Faults) check() error {
	if !f.Frame.Given() && len(f.Messages) == 0 && !f.Sanitizes() {
		return nil
	}
	if !f.Frame.Given() || f.Frame.compiled.SubexpIndex("file") < 0 || f.Frame.compiled.SubexpIndex("line") < 0 {
		return errors.New("faults: frame needs the groups (?P<file>...) and (?P<line>...)")
	}
	if len(f.Messages) == 0 || strings.TrimSpace(f.SelfTest) == "" {
		return errors.New("faults: it needs messages and a self_test")
	}
	for _, message := range f.Messages {
		if !slices.Contains(FaultKinds(), message.Fault) || !message.Stderr.Given() {
			return fmt.Errorf("faults: each message needs stderr, and a fault that is one of %v", FaultKinds())
		}
	}
	return nil
}

// FindFault reads the standard error of a submission that has crashed. It returns nil unless that
// has both a message that the language knows and a line of the submission's own source.
func (l Language) FindFault(source, stderr []byte) *Fault {
	message, at := l.Faults.lastMessage(stderr)
	if at == nil {
		return nil
	}
	file := l.Arrange(l.Submitted(source)).Files[0]
	lines := bytes.Split(file.Content, []byte("\n"))
	trace := stderr[at[0]:]
	if l.Faults.FramesFirst {
		trace = stderr[:at[1]]
	}
	frames := l.Faults.framesIn(trace, file.Name, len(lines))
	if len(frames) == 0 {
		return nil
	}
	innermost := frames[0]
	fault := &Fault{Kind: message.Fault, Line: innermost.line, Details: message.Stderr.groups(stderr, at)}
	switch {
	case fault.Kind == DeepRecursion:
		// The stack may run out in any call. The one that recurs is the most frequent.
		fault.Line = commonestLine(frames)
	case fault.Kind == BadIndex && l.Faults.Sanitizes():
		fault.Details["array"] = arrayAt(lines[innermost.line-1], innermost.column)
	}
	return fault
}

// lastMessage takes the last, since one exception may cause another. Of those that start together, the first in the file wins.
func (f Faults) lastMessage(stderr []byte) (message Message, at []int) {
	for _, candidate := range f.Messages {
		all := candidate.Stderr.compiled.FindAllSubmatchIndex(stderr, -1)
		if len(all) > 0 && (at == nil || all[len(all)-1][0] > at[0]) {
			message = candidate
			at = all[len(all)-1]
		}
	}
	return message, at
}

type frame struct{ line, column int }

// framesIn lists the frames that are in a file, from the innermost.
func (f Faults) framesIn(trace []byte, file string, lines int) (frames []frame) {
	for _, at := range f.Frame.compiled.FindAllSubmatchIndex(trace, -1) {
		groups := f.Frame.groups(trace, at)
		// What is missing or no number is 0.
		line, _ := strconv.Atoi(groups["line"])
		column, _ := strconv.Atoi(groups["column"])
		if groups["file"] == file && line >= 1 && line <= lines {
			frames = append(frames, frame{line, column})
		}
	}
	if f.FramesFirst {
		slices.Reverse(frames)
	}
	return frames
}

func commonestLine(frames []frame) int {
	counts := map[int]int{}
	commonest := 0
	for _, f := range frames {
		counts[f.line]++
		if counts[f.line] > counts[commonest] {
			commonest = f.line
		}
	}
	return commonest
}

// groups gives the named groups of a match, but for those too long to be a name or a number.
func (p Pattern) groups(content []byte, at []int) map[string]string {
	const mostBytes = 210
	groups := map[string]string{}
	for i, name := range p.compiled.SubexpNames() {
		if start := at[2*i]; name != "" && start >= 0 && at[2*i+1]-start <= mostBytes {
			groups[name] = string(content[start:at[2*i+1]])
		}
	}
	return groups
}

// indexed matches an expression such as a, grid[r] or s.items at the end of some code.
var indexed = regexp.MustCompile(`(?:^|[^\w.>\])]|[^-]>|\)\s)\s*([A-Za-z_]\w*(?:\[[^\[\]]*\]|(?:\.|->)\w+)*)\s*$`)

// arrayAt names what is indexed by the bracket at a column, in bytes from 1. It returns "" where there is none, as in a macro.
func arrayAt(line []byte, column int) string {
	const mostBytes = 40
	if column < 1 || column > len(line) || line[column-1] != '[' && line[column-1] != ']' {
		return ""
	}
	opening := column - 1
	for depth := 0; opening >= 0; opening-- {
		if line[opening] == ']' {
			depth++
		}
		if line[opening] == '[' {
			depth--
		}
		if depth <= 0 {
			break
		}
	}
	found := indexed.FindSubmatch(line[:max(opening, 0)])
	if found == nil || len(found[1]) > mostBytes {
		return ""
	}
	return string(found[1])
}
