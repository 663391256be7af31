package console

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/base/text"
)

// sideColumns is the widest that each side of a comparison gets, with its line numbers.
const sideColumns = 36

// comparedLine is one row of one side, with the part to mark in the middle.
type comparedLine struct{ before, different, after string }

func (l comparedLine) width() int { return uniseg.StringWidth(l.before + l.different + l.after) }

// PrintComparison shows a test's expected output beside the solver's. Carets mark the first difference, for want of colour.
func PrintComparison(out *Console, name string, c wire.OutputComparison) {
	title := "Output on " + OneLine(name)
	expectedTitle := "Expected"
	if c.Checker {
		expectedTitle = "One right answer"
	}
	left, leftMark := comparedLines(c.Expected, c.Marked)
	right, rightMark := comparedLines(c.Output, c.Marked)
	if c.Marked {
		title += fmt.Sprintf(", first different in your line %d", c.Output.Line+strings.Count(c.Output.Before, "\n"))
		// The marked lines go side by side.
		left = append(make([]comparedLine, max(0, rightMark-leftMark)), left...)
		right = append(make([]comparedLine, max(0, leftMark-rightMark)), right...)
	}
	width := len(expectedTitle)
	for _, line := range left {
		width = max(width, line.width())
	}
	out.Printf("\n%s\n  %-*s   %s\n", Paint(Bold, title), width, Paint(Dim, expectedTitle), Paint(Dim, "Your output"))
	for i := range max(len(left), len(right)) {
		a := lineAt(left, i)
		b := lineAt(right, i)
		gap := ""
		if b.width() > 0 {
			gap = strings.Repeat(" ", width-a.width()+3)
		}
		out.Printf("  %s%s%s%s%s%s%s\n", a.before, Paint(Green, a.different), a.after, gap, b.before, Paint(Red, b.different), b.after)
		if a.different != "" {
			out.Printf("  %-*s   %s\n", width, Paint(Green, a.carets()), Paint(Red, b.carets()))
		}
	}
}

// FitsSide reports whether a comparison shows all of a text.
func FitsSide(e wire.Excerpt) bool {
	lines, _ := comparedLines(wire.Excerpt{Line: 1, Before: e.Before + e.Different + e.After}, false)
	isCut := slices.ContainsFunc(lines, func(line comparedLine) bool { return strings.HasSuffix(line.before, "…") })
	return e.Line == 1 && !e.CutStart && !e.CutEnd && !isCut
}

func lineAt(lines []comparedLine, i int) comparedLine {
	if i < len(lines) {
		return lines[i]
	}
	return comparedLine{}
}

func (l comparedLine) carets() string {
	return strings.Repeat(" ", uniseg.StringWidth(l.before)) + strings.Repeat("^", uniseg.StringWidth(l.different))
}

// comparedLines numbers an excerpt's lines and fits them to a side. mark is the index of the one that differs.
func comparedLines(e wire.Excerpt, marked bool) (lines []comparedLine, mark int) {
	if e.CutStart {
		e.Before = "…" + e.Before
	}
	if !marked {
		e.Before = strings.TrimSuffix(e.Before, "\n")
		if e.Before == "" {
			return []comparedLine{{before: "(nothing)"}}, 0
		}
	}
	for _, line := range strings.Split(flat(e.Before), "\n") {
		lines = append(lines, comparedLine{before: line})
	}
	mark = len(lines) - 1
	if marked {
		different, after := text.VisibleDifference(e.Different, e.After, "(the end)")
		following := strings.Split(strings.TrimSuffix(flat(after), "\n"), "\n")
		lines[mark].different = flat(different)
		lines[mark].after = following[0]
		for _, line := range following[1:] {
			lines = append(lines, comparedLine{before: line})
		}
	}
	digits := len(strconv.Itoa(e.Line + len(lines) - 1))
	for i, line := range lines {
		lines[i] = line.fit(sideColumns - digits - 2)
		lines[i].before = fmt.Sprintf("%*d| %s", digits, e.Line+i, lines[i].before)
	}
	if e.CutEnd {
		lines = append(lines, comparedLine{before: "…"})
	}
	return lines, mark
}

// flat is text as it will be printed, with nothing whose width depends on where it stands.
func flat(s string) string { return strings.ReplaceAll(text.Printable(s), "\t", " ") }

// fit shortens a line to some columns, and keeps what differs in sight.
func (l comparedLine) fit(columns int) comparedLine {
	if l.width() <= columns {
		return l
	}
	if l.different == "" {
		return comparedLine{before: startOf(l.before, columns)}
	}
	l.before = endOf(l.before, columns/3)
	l.different = startOf(l.different, columns-uniseg.StringWidth(l.before)-1)
	l.after = startOf(l.after, columns-uniseg.StringWidth(l.before+l.different))
	return l
}

func startOf(s string, columns int) string {
	if uniseg.StringWidth(s) <= columns {
		return s
	}
	kept := []rune(s)
	for len(kept) > 0 && uniseg.StringWidth(string(kept)) >= columns {
		kept = kept[:len(kept)-1]
	}
	return string(kept) + "…"
}

func endOf(s string, columns int) string {
	if uniseg.StringWidth(s) <= columns {
		return s
	}
	kept := []rune(s)
	for len(kept) > 0 && uniseg.StringWidth(string(kept)) >= columns {
		kept = kept[1:]
	}
	return "…" + string(kept)
}
