package console

import (
	"fmt"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/domain/problem"
)

// DialogueText says who sends each line of a dialogue or a transcript.
func DialogueText(dialogue string) string {
	speakers := map[string]string{problem.FromJudge: "judge  ", problem.FromProgram: "program"}
	var lines strings.Builder
	for _, turn := range problem.Turns(dialogue) {
		if turn.Mark == problem.NextPass {
			lines.WriteString("(the program starts again)\n")
		}
		for _, line := range turn.Lines {
			fmt.Fprintf(&lines, "%s | %s\n", speakers[turn.Mark], line)
		}
	}
	return lines.String()
}

// PrintTranscript shows nothing for a test that has none.
func PrintTranscript(out *Console, test wire.TestResult) {
	title := "Dialogue on " + OneLine(test.Name)
	if test.TranscriptTruncated {
		title += " (the start)"
	}
	if test.Transcript != "" {
		out.Printf("\n%s\n", Paint(Bold, title))
		PrintIndented(out, "", strings.TrimSuffix(DialogueText(test.Transcript), "\n"))
	}
}

// Kind says how a problem differs from one whose program reads a test and prints its answer, or is "".
func Kind(p wire.Problem) string {
	switch {
	case p.Interactor != nil && p.Passes > 0:
		return fmt.Sprintf("interactive, in up to %d passes", p.Passes)
	case p.Interactor != nil:
		return "interactive"
	case p.Passes > 0:
		return fmt.Sprintf("multi-pass, in up to %d passes", p.Passes)
	}
	return ""
}
