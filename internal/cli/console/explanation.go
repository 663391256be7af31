package console

import (
	"cmp"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/domain/submission"
)

func PrintExplanation(out *Console, why *wire.Explanation) {
	switch {
	case why == nil:
		return
	case !why.State.Ended():
		if why.Counterexample != nil {
			PrintCounterexample(out, "A first failing input", *why.Counterexample)
		}
		if why.Ahead != nil && *why.Ahead > 0 {
			out.Printf("\nThe explanation is not ready yet: it is in the queue, with %d ahead.\n", *why.Ahead)
		} else {
			out.Printf("\nThe explanation is not ready yet.\n")
		}
		return
	}
	if why.Mistake != nil {
		out.Printf("\n%s %s\n", Paint(Bold, "Likely mistake"), Paint(Dim, "("+OneLine(why.Mistake.ID)+")"))
		PrintIndented(out, Yellow, Wrap(why.Mistake.Summary))
	}
	printObservations(out, why.Findings)
	if why.Summary != "" {
		out.Printf("\n%s\n", Wrap(why.Summary))
	}
	if why.Counterexample != nil {
		PrintCounterexample(out, "Smallest failing input", *why.Counterexample)
	}
}

// PrintCounterexample shows a failing input under a title, and what the program did on it.
func PrintCounterexample(out *Console, title string, example wire.Counterexample) {
	PrintBlock(out, title, example.Input)
	PrintBlock(out, "Right answer", example.Answer)
	PrintBlock(out, "Your output", cmp.Or(strings.TrimRight(example.Output, " \r\n"), "(nothing)"))
	if example.Verdict != wire.WrongAnswer && example.Verdict != "" {
		out.Printf("\nIt ended with %s\n", strings.TrimSuffix(VerdictWords(example.Verdict)+": "+example.Exit, ": "))
	}
	PrintBlock(out, "Standard error", example.Stderr)
}

// printObservations shows what was observed of a submission, a paragraph for each.
func printObservations(out *Console, findings []wire.ExplanationFinding) {
	for _, finding := range findings {
		out.Printf("\n%s %s\n", Paint(Bold, "Finding"), Paint(Dim, "("+OneLine(finding.Kind)+")"))
		PrintIndented(out, Yellow, Wrap(finding.Summary))
		if finding.Kind == string(submission.FindingCondition) {
			PrintIndented(out, Dim, Wrap("That is what the inputs that were tried show. Hidden tests are not among them, and may hold a rare exception."))
		}
	}
}

// PrintChallenge shows what came of running an accepted program on fresh inputs.
func PrintChallenge(out *Console, challenge *wire.Challenge) {
	switch {
	case challenge == nil:
	case !challenge.State.Ended():
		out.Printf("\n%s\n", Paint(Dim, "It will also be tried on fresh inputs; --challenge waits for that."))
	case challenge.Counterexample == nil:
		out.Printf("\n%s\n", Paint(Dim, Wrap(challenge.Summary)))
	default:
		out.Printf("\n%s\n", Paint(Yellow, Wrap(challenge.Summary)))
		PrintCounterexample(out, "Failing input", *challenge.Counterexample)
	}
}
