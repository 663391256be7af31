// Package infer drafts an input format, in the teacher's language, from a problem's tests.
//
// It finds a layout of lines and loops that fits every test (search.go), gathers what each
// column holds (column.go), words that as a format (draft.go), and adds the rules that
// every test keeps to (rules.go). It reads hidden tests, and inputs drawn from the draft are
// shown to solvers. So it rounds every bound outward, and takes whole words from samples only.
package infer

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/engine/inputformat"
)

// Test is one input of a problem.
type Test struct {
	Input []byte
	// Sample means that solvers can read the input, so that its words may appear in the draft.
	Sample bool
}

// ErrNoFormat means that the language cannot describe the tests, as when they are not text.
var ErrNoFormat = errors.New("no format can be drafted from these tests")

// Guesses are tried on a few small tests, and only the best on all.
const (
	maxProbes     = 40
	maxProbeBytes = 32 << 10
	// maxRestarts is how often a test that refutes the best guess joins those few.
	maxRestarts = 4
)

// Draft returns the source of a format that accepts every test. Its time is linear in their size.
func Draft(tests []Test) (string, error) {
	if len(tests) == 0 {
		return "", fmt.Errorf("%w: there are none", ErrNoFormat)
	}
	all := make([]*document, len(tests))
	for i, test := range tests {
		all[i] = newDocument(test)
	}
	slices.SortStableFunc(all, func(a, b *document) int { return len(a.Input) - len(b.Input) })
	probes := probesOf(all)
	for range maxRestarts {
		layout := findLayout(probes)
		if layout == nil {
			break
		}
		source, refuter := draftOf(layout, probes, all)
		if refuter == nil {
			return source, nil
		}
		if slices.Contains(probes, refuter) {
			break
		}
		probes = append(probes, refuter)
	}
	source, refuter := draftOf(anyLines(), nil, all)
	if refuter != nil {
		return "", ErrNoFormat
	}
	return source, nil
}

// probesOf spreads its picks over the small tests, which come first.
func probesOf(all []*document) []*document {
	small := 1
	for small < len(all) && len(all[small].Input) <= maxProbeBytes {
		small++
	}
	var probes []*document
	for i := range min(small, maxProbes) {
		probes = append(probes, all[i*small/min(small, maxProbes)])
	}
	return probes
}

// draftOf words a layout, or returns a test that it does not fit.
func draftOf(layout []*item, probes, all []*document) (source string, refuter *document) {
	for _, d := range all {
		w := &walker{observe: true, stepsLeft: maxStepsPerLine * (len(d.lines) + 1)}
		if end, fits := w.items(layout, place{document: d}); !fits || !end.isEnd() {
			return "", d
		}
	}
	d := newDraft(layout, len(all))
	if len(probes) > 0 {
		d.addRules(layout, func() bool { return firstRefused(d.String(), probes) == nil })
	}
	source = d.String()
	return source, firstRefused(source, all)
}

func firstRefused(source string, documents []*document) *document {
	format, err := inputformat.Parse(source)
	for _, d := range documents {
		if err != nil || format.Validate(d.Input) != nil {
			return d
		}
	}
	return nil
}

// document is a test, without its blank lines.
type document struct {
	Test
	lines []string
}

func newDocument(test Test) *document {
	d := &document{Test: test}
	for line := range strings.Lines(text.WithLF(string(text.Decode(test.Input)))) {
		if line = strings.TrimFunc(line, isSpace); line != "" {
			d.lines = append(d.lines, line)
		}
	}
	return d
}

func isSpace(r rune) bool { return r == ' ' || '\t' <= r && r <= '\r' }

func wordsOf(line string) []string { return strings.FieldsFunc(line, isSpace) }
