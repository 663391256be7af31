// Package delta spells one JSON document as the parts that it shares with another, and the text between them.
package delta

import (
	"bytes"
	"fmt"
)

// minCopy is about the size of a stored Step, so a shorter piece is not worth one.
const minCopy = 32

// Step adds Length bytes of the old document, starting at From, and then Text. Its JSON form is the stored format.
type Step struct {
	From   int    `json:"from,omitempty"`
	Length int    `json:"length,omitempty"`
	Text   string `json:"text,omitempty"`
}

// Between returns the steps that make now out of old. It compares pieces that end where an object does, as
// diff compares lines, so an object that is added, removed, changed or moved costs about its own size.
func Between(old, now []byte) []Step {
	offsets := map[string]int{}
	offset := 0
	for piece := range bytes.SplitAfterSeq(old, []byte("}")) {
		offsets[string(piece)] = offset
		offset += len(piece)
	}

	var steps []Step
	var step Step
	var text []byte
	for piece := range bytes.SplitAfterSeq(now, []byte("}")) {
		if len(text) == 0 && bytes.HasPrefix(old[step.From+step.Length:], piece) {
			step.Length += len(piece)
			continue
		}
		from, found := offsets[string(piece)]
		if !found || len(piece) < minCopy {
			text = append(text, piece...)
			continue
		}
		step.Text = string(text)
		steps = append(steps, step)
		step = Step{From: from, Length: len(piece)}
		text = nil
	}
	step.Text = string(text)
	return append(steps, step)
}

// Apply returns the document that steps make out of old.
func Apply(old []byte, steps []Step) ([]byte, error) {
	parts := make([][]byte, 0, 2*len(steps))
	for _, step := range steps {
		if step.From < 0 || step.Length < 0 || step.Length > len(old)-step.From {
			return nil, fmt.Errorf("a delta copies %d bytes from %d of a document of %d", step.Length, step.From, len(old))
		}
		parts = append(parts, old[step.From:step.From+step.Length], []byte(step.Text))
	}
	return bytes.Join(parts, nil), nil
}
