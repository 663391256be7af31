// Package inputformat knows what the inputs of a problem look like.
//
// A format is written in the teacher's language (docs/input-format.md) or in Checktestdata.
// Both parse to one tree of steps (tree.go). A reader follows the tree over a text, to
// validate it and to record the choices that it embodies. A writer follows it to make a text,
// from choices that are drawn at random (draw.go) or are an edit of recorded ones (shrink.go).
// Whatever the writer makes is read back, so no text leaves here that the format refuses.
package inputformat

import (
	"fmt"

	"github.com/airjudge/airjudge/internal/engine"
)

// The bounds on a format, and on following one.
const (
	// MaxSourceBytes bounds the text of a format.
	MaxSourceBytes = 64 << 10
	// maxNesting bounds blocks within blocks, and brackets within brackets.
	maxNesting = 32
	// Reading may take baseWork steps, and workPerByte more for each byte of the input.
	baseWork    = 100_000_000
	workPerByte = 100
	// parseWork is for the constants of a format.
	parseWork = 20_000_000
)

// The codes of an engine.InputError, besides those that engines share.
const (
	// CodeUnexpectedText is for a word, a letter or a space that the format does not allow there.
	CodeUnexpectedText = "unexpected_text"
	// CodeBrokenRule is for a rule about several values, such as distinct or require.
	CodeBrokenRule = "broken_rule"
	// CodeBrokenFormat means that the format cannot be followed, as when it divides by zero.
	CodeBrokenFormat = "broken_format"
	// CodeTooMuchWork means that the format passed its bound on work, so nothing is known of the input.
	CodeTooMuchWork = "format_too_slow"
)

// Format describes the valid inputs of a problem. It never changes, so goroutines may share it.
type Format struct {
	steps []step
	// exact is true of Checktestdata, which spells out every space. The teacher's language reads words and lines.
	exact bool
	// fields are in the order of the source.
	fields []*field
	// nodes counts the steps that have an id, and slots the variables.
	nodes, slots int
}

// SyntaxError says why the source of a format cannot be read.
type SyntaxError struct {
	// Line counts from 1; it is 0 where no one line is at fault.
	Line    int
	Message string
}

func (e *SyntaxError) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Message)
}

// Validate returns nil for a valid input, and otherwise an *engine.InputError. Its time is linear in the input.
func (f *Format) Validate(text []byte) error {
	return f.newReader(text, baseWork+workPerByte*len(text)).read()
}

// Read is Validate for an input of at most engine.MaxInputBytes, and keeps all that it has read.
func (f *Format) Read(text []byte) (*Input, error) { return f.read(text, false) }

// ReadLoosely is Read for an input that is known to be valid, where the format is a draft that may
// be too narrow. It passes values that are out of bounds or break a rule. The result is not for editing.
func (f *Format) ReadLoosely(text []byte) (*Input, error) { return f.read(text, true) }

func (f *Format) read(text []byte, loose bool) (*Input, error) {
	if len(text) > engine.MaxInputBytes {
		return nil, engine.Refuse(0, engine.CodeTooLarge, "the input is larger than the limit of %d bytes", engine.MaxInputBytes)
	}
	r := f.newReader(text, baseWork+workPerByte*len(text))
	r.loose = loose
	r.record = newRecord(f, len(text))
	if err := r.read(); err != nil {
		return nil, err
	}
	if r.record.notesLeft < 0 {
		return nil, refuse(0, CodeTooMuchWork, "the format takes more steps than can be kept for an input of this size")
	}
	in := &Input{format: f, text: r.record.text.bytes, choices: r.record.choices, runs: r.record.runs}
	if f.exact {
		in.text = text
	}
	return in, nil
}
