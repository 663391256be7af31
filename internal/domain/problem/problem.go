// Package problem holds problems, their revisions and tests, and the rules
// that these keep.
package problem

import "time"

// Text is a title, statement or summary in each language that it was written in.
type Text map[string]string

// In returns the text in lang, else in English, else in the first language it has.
func (t Text) In(lang string) string {
	if text := t[lang]; text != "" {
		return text
	}
	if text := t["en"]; text != "" {
		return text
	}
	first := ""
	for code, text := range t {
		if text != "" && (first == "" || code < first) {
			first = code
		}
	}
	return t[first]
}

// Problem is what solvers read and submit to. Whatever decides a verdict is in its Revision.
type Problem struct {
	ID   int64
	Slug string
	// Engine names a built-in engine, or is empty where answers are uploaded.
	Engine string
	Title  Text
	// Statement is Markdown. It links to Attachments by their bare names.
	Statement   Text
	Attachments []File
	Draft       bool
	// CourseID is the course whose teachers manage it, or 0.
	CourseID int64
	Policy
	// Revision is the number of the current revision.
	Revision  int
	CreatedAt time.Time
}

// The bounds on a problem's settings, however they are set.
const (
	MinTimeMS       = 1
	MaxTimeMS       = 300_000
	MinMemoryMiB    = 8
	MaxMemoryMiB    = 16 << 10
	MaxOutputMiB    = 1 << 10
	MaxAttemptLimit = 100_000
	MaxAttachments  = 500
	// MaxTitleLength counts characters.
	MaxTitleLength = 200
)

// Finding is one error or warning about an upload.
type Finding struct {
	// Test names the test or file; it is empty for the upload as a whole.
	Test string `json:"test"`
	// Line counts from 1; it is 0 where no one line is at fault.
	Line    int    `json:"line"`
	Code    string `json:"code"`
	Message string `json:"message"`
}
