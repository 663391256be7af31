// Package shape says what is wrong with outputs by setting them beside their answers. It needs
// no solution, no input format and no input, so it works on any problem.
//
// slip.go tells how one output departs from its answer, findings.go what many such slips
// prove, and extra.go whether an answer stands among other text, such as debug prints.
package shape

import (
	"regexp"
	"strings"

	"github.com/airjudge/airjudge/internal/judge/compare"
)

// MaxBytes is the longest answer that is looked at, and how much is kept of each end of a longer output.
const MaxBytes = 128 << 10

// Output is what a submission gave on one input, with how that is judged.
type Output struct {
	Text, Answer string
	// Right is the verdict on the whole of Text.
	Right bool
	// Options are the default validator's. Under a checker they are the zero value.
	Options compare.Options
	// Checker means that outputs other than Answer may be right. Check asks it, and is nil where it cannot be run.
	Checker bool
	Check   func(output string) bool
	// Unquoted keeps Answer out of a finding's words. Secret means that the solver may not even learn anything that leads to it.
	Unquoted, Secret bool
}

// accepts reports whether another output would have been right.
func (o Output) accepts(text string) bool {
	if o.Check != nil {
		return o.Check(text + "\n")
	}
	return o.same(o.Answer, text)
}

// same is the default validator, but for whitespace at the ends.
func (o Output) same(answer, text string) bool {
	// A string's reader cannot fail.
	same, _ := o.Options.Match(strings.NewReader(strings.TrimSpace(answer)), strings.NewReader(strings.TrimSpace(text)))
	return same
}

var (
	number  = regexp.MustCompile(`^[+-]?(\d{1,60}\.?\d{0,60}|\.\d{1,60})([eE][+-]?\d{1,2})?$`)
	integer = regexp.MustCompile(`^-?\d{1,60}$`)
)

// linesOf gives the lines that have tokens, each with single spaces.
func linesOf(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		if tokens := strings.Fields(line); len(tokens) > 0 {
			lines = append(lines, strings.Join(tokens, " "))
		}
	}
	return lines
}

func distinct(values []string) int {
	seen := map[string]bool{}
	for _, value := range values {
		seen[value] = true
	}
	return len(seen)
}

// Keeper keeps both ends of what a program prints, since a debug dump is long and the answer is often last.
type Keeper struct {
	start, end []byte
	size       int
}

func (k *Keeper) Write(p []byte) (int, error) {
	room := min(len(p), MaxBytes-len(k.start))
	k.start = append(k.start, p[:room]...)
	k.end = append(k.end, p[room:]...)
	if len(k.end) > 2*MaxBytes {
		k.end = append(k.end[:0], k.end[len(k.end)-MaxBytes:]...)
	}
	k.size += len(p)
	return len(p), nil
}

// String has a line of dots for what was left out, so that it never passes for a whole output.
func (k *Keeper) String() string {
	if k.size == len(k.start)+len(k.end) {
		return string(k.start) + string(k.end)
	}
	return string(k.start) + "…\n…\n…" + string(k.end)
}
