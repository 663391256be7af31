package submission

import "github.com/airjudge/airjudge/client/wire"

// Comparison sets a failed test's answer beside the submission's output. Its JSON form is the stored format.
type Comparison struct {
	Expected Excerpt `json:"expected"`
	Output   Excerpt `json:"output"`
	// Marked means that the excerpts are around the first difference. Otherwise they are the starts of the texts.
	Marked bool `json:"marked,omitempty"`
	// Checker means that other outputs than the expected one may be right.
	Checker bool `json:"checker,omitempty"`
}

// Excerpt is a piece of a text, as wire.Excerpt describes it.
type Excerpt struct {
	Line      int    `json:"line"`
	Before    string `json:"before,omitempty"`
	Different string `json:"different,omitempty"`
	After     string `json:"after,omitempty"`
	CutStart  bool   `json:"cut_start,omitempty"`
	CutEnd    bool   `json:"cut_end,omitempty"`
}

// Text is the three parts together.
func (e Excerpt) Text() string { return e.Before + e.Different + e.After }

// Wire is the comparison as the API gives it. It may be called on nil.
func (c *Comparison) Wire() *wire.OutputComparison {
	if c == nil {
		return nil
	}
	return &wire.OutputComparison{Expected: wire.Excerpt(c.Expected), Output: wire.Excerpt(c.Output), Marked: c.Marked, Checker: c.Checker}
}
