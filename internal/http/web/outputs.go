package web

import (
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/base/text"
)

// markedExcerpt is an excerpt whose difference can be seen. Different is empty where the text has ended.
type markedExcerpt struct {
	wire.Excerpt
	// MarkLine is the line of the difference.
	MarkLine int
}

func markExcerpt(e wire.Excerpt) markedExcerpt {
	e.Different, e.After = text.VisibleDifference(e.Different, e.After, "")
	return markedExcerpt{Excerpt: e, MarkLine: e.Line + strings.Count(e.Before, "\n")}
}

// firstFailedSample is the first sample that has a comparison to show, or nil.
func firstFailedSample(tests []wire.TestResult) *wire.TestResult {
	for i, test := range tests {
		if test.Visibility == "sample" && test.Comparison != nil {
			return &tests[i]
		}
	}
	return nil
}
