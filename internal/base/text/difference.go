package text

import "strings"

var spaceSigns = strings.NewReplacer(" ", "␣", "\t", "⇥", "\r", "␍", "\v", "␋", "\f", "␌")

// VisibleDifference makes the part of a text that differs from another fit to be marked on one line.
// Whitespace becomes signs, of which a newline is the last. Where the text has ended, the mark is end.
// rest is what to show after the mark.
func VisibleDifference(different, after, end string) (mark, rest string) {
	if different == "" {
		return end, after
	}
	first, others, hasNewline := strings.Cut(different, "\n")
	if hasNewline {
		return spaceSigns.Replace(first) + "↵", "\n" + others + after
	}
	return spaceSigns.Replace(first), after
}
