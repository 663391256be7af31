package console

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
)

const (
	failuresShown = 8
	LinesShown    = 60
)

// PrintSubmission shows a verdict, the tests that failed (or all), and the explanation.
func PrintSubmission(out *Console, s wire.Submission, allTests bool) {
	PrintVerdict(out, s, allTests)
	PrintExplanation(out, s.Explanation)
	PrintChallenge(out, s.Challenge)
}

// VerdictStatus is what a command returns once it has shown the verdict.
func VerdictStatus(verdict wire.Verdict) error {
	if verdict == wire.Accepted || verdict == "" {
		return nil
	}
	return ErrNotAccepted
}

func VerdictWords(verdict wire.Verdict) string { return strings.ReplaceAll(string(verdict), "_", " ") }

func PaintVerdict(verdict wire.Verdict) Styled {
	switch verdict {
	case wire.Accepted:
		return Paint(Green, VerdictWords(verdict))
	case wire.Partial, wire.JudgeError:
		return Paint(Yellow, VerdictWords(verdict))
	case wire.Missing, wire.Skipped:
		return Paint(Dim, VerdictWords(verdict))
	}
	return Paint(Red, VerdictWords(verdict))
}

// MarkOutdated keeps a result from before its problem changed from passing for a current one.
func MarkOutdated(result Styled, outdated bool) Styled {
	if outdated {
		return Paint(Yellow, fmt.Sprint(result.Value, " (outdated)"))
	}
	return result
}

func Headline(verdict wire.Verdict) Styled {
	words := cmp.Or(VerdictWords(verdict), "done")
	return Paint(Bold+";"+PaintVerdict(verdict).Style, strings.ToUpper(words[:1])+words[1:])
}

func PrintVerdict(out *Console, s wire.Submission, allTests bool) {
	if !s.State.Ended() {
		out.Printf("%s%s\n", Paint(Bold, s.State), Shown(", with %d ahead", s.Ahead))
		return
	}
	out.Printf("%s%s\n", Headline(s.Verdict), summary(s))
	if s.Outdated {
		out.Printf("%s the problem has changed since this was graded. Submit it again, or ask an admin to rejudge it.\n", Paint(Yellow, "Outdated:"))
	}
	switch s.Verdict {
	case wire.JudgeError:
		out.Printf("The judge failed, and it is not your fault. Ask an admin to rejudge it.\n")
		PrintBlock(out, "Cause", s.Fault)
	case wire.Partial:
		out.Printf("No answer is wrong, but some open tests are unanswered.\n")
	}
	if s.Verdict == wire.CompileError || allTests {
		PrintBlock(out, "Compiler", s.CompileOutput)
	}
	printGroups(out, s.Groups)
	PrintTests(out, s.Tests, allTests)
	if first := slices.IndexFunc(s.Tests, Failed); first >= 0 {
		PrintEvidence(out, s.Tests[first])
	}
}

func summary(s wire.Submission) string {
	var facts []string
	if s.Passed != nil && s.Total != nil && s.Verdict != wire.CompileError {
		facts = append(facts, fmt.Sprintf("%d of %s passed", *s.Passed, Plural(*s.Total, "test")))
	}
	if s.Score != nil {
		facts = append(facts, "score "+Points(s.Score))
	}
	if s.Usage != nil {
		facts = append(facts, fmt.Sprintf("at most %d ms and %s", s.Usage.CPUMS, mebibytes(&s.Usage.MemoryKiB)))
	}
	if len(facts) == 0 {
		return ""
	}
	return "  " + strings.Join(facts, ", ")
}

func Points(score *float64) string { return Shown("%.10g", score) }

func mebibytes(kib *int) string {
	if kib == nil {
		return ""
	}
	return fmt.Sprintf("%.1f MiB", float64(*kib)/1024)
}

func Failed(test wire.TestResult) bool {
	return !slices.Contains([]wire.Verdict{wire.Accepted, wire.Skipped, wire.Missing, ""}, test.Verdict)
}

func printGroups(out *Console, groups []wire.GroupScore) {
	if len(groups) == 0 {
		return
	}
	rows := NewTable("GROUP", "VERDICT", "SCORE")
	rows.Indent = "  "
	for _, group := range groups {
		rows.Add(group.Name, PaintVerdict(group.Verdict), Points(&group.Score)+Shown("/%.10g", group.MaxScore))
	}
	out.Printf("\n")
	rows.Print(out)
}

func PrintTests(out *Console, tests []wire.TestResult, all bool) {
	rows := &Table{Indent: "  "}
	more := 0
	var unanswered []string
	for _, test := range tests {
		switch {
		case all || Failed(test) && len(rows.rows) < failuresShown:
			rows.Add(test.Name, PaintVerdict(test.Verdict), Shown("%d ms", test.CPUMS), mebibytes(test.MemoryKiB), cmp.Or(test.Detail, test.Exit))
		case Failed(test):
			more++
		case test.Verdict == wire.Missing && test.Visibility != "sample":
			unanswered = append(unanswered, test.Name)
		}
	}
	if len(rows.rows)+len(unanswered) > 0 {
		out.Printf("\n")
	}
	rows.Print(out)
	if more > 0 {
		out.Printf("  %s\n", Paint(Dim, fmt.Sprintf("and %d more; --all lists every test", more)))
	}
	PrintNames(out, "missing", unanswered)
}

// PrintEvidence shows what may be shown of one failure.
func PrintEvidence(out *Console, test wire.TestResult) {
	on := " on " + OneLine(test.Name)
	if test.Comparison != nil {
		PrintComparison(out, test.Name, *test.Comparison)
	} else if test.Transcript == "" {
		PrintBlock(out, "Your output"+on, test.Output)
	}
	PrintTranscript(out, test)
	PrintBlock(out, "Standard error"+on, test.Stderr)
	PrintBlock(out, "Hint"+on, test.Hint)
	PrintBlock(out, "Checker"+on, test.Message)
	PrintBlock(out, "Checker, for the jury,"+on, test.JuryMessage)
}

// PrintBlock shows text under a title: beside it if it is short, and not at all if it is empty.
func PrintBlock(out *Console, title, content string) {
	content = strings.TrimRight(content, " \r\n")
	switch {
	case content == "":
	case len(title)+len(content) < 78 && !strings.Contains(content, "\n"):
		out.Printf("\n%s %s\n", Paint(Bold, title+":"), content)
	default:
		out.Printf("\n%s\n", Paint(Bold, title))
		PrintIndented(out, "", content)
	}
}

func PrintIndented(out *Console, style Style, content string) {
	lines := strings.Split(strings.ReplaceAll(content, "\r\n", "\n"), "\n")
	for _, line := range lines[:min(len(lines), LinesShown)] {
		out.Printf("  %s\n", Paint(style, line))
	}
	if more := len(lines) - LinesShown; more > 0 {
		out.Printf("  %s\n", Paint(Dim, "and "+Plural(more, "more line")+"; --json has them all"))
	}
}

// ErrNotAccepted ends a command with exit status 1 and no further message. The
// command has already shown the verdict.
var ErrNotAccepted = errors.New("not accepted")
