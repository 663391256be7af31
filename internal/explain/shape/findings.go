package shape

import (
	"slices"

	"github.com/airjudge/airjudge/internal/domain/submission"
)

const (
	// neededWeight is what slips that can be chance must add up to, over different answers.
	// That is three small numbers that are off by one, or two larger ones.
	neededWeight = 6
	// A submission that is sometimes right is off by one only if it is so on a third of
	// its inputs, with this many different answers. Many faults cost 1 on small inputs.
	answersIfSometimesRight = 8
)

// Run is what is kept of one output.
type Run struct {
	Verdict submission.Verdict
	Slip    Slip
	// Secret is as in Output.
	Secret bool
}

// Findings says what the slips of all the runs that were seen prove.
func Findings(runs []Run, of Subject) []submission.Finding {
	public := slices.DeleteFunc(slices.Clone(runs), func(run Run) bool { return run.Secret })
	var findings []submission.Finding
	for f := empty; f <= oneLess; f++ {
		seen := runs
		subject := of
		// "Every answer is 1 too large" would hand out the answers, and so would its being said only where they agree.
		if !f.isOwnValue() && len(public) < len(runs) {
			seen = public
			subject = Samples
		}
		if slips := slipsIn(f, seen); len(slips) > 0 && (!f.canBeChance() || isBeyondChance(f, slips, seen)) {
			findings = append(findings, f.finding(subject.scope(len(slips), len(seen)), example(slips)))
		}
	}
	return findings
}

func slipsIn(f form, runs []Run) (slips []Slip) {
	for _, run := range runs {
		if run.Verdict == submission.WrongAnswer && run.Slip.form == f {
			slips = append(slips, run.Slip)
		}
	}
	return slips
}

// isBeyondChance wants enough different answers, and no wrong output that tells another story.
func isBeyondChance(f form, slips []Slip, runs []Run) bool {
	for _, run := range runs {
		other := run.Slip.form
		if run.Verdict == submission.WrongAnswer && other != f && !f.mayAlsoGive(other) {
			return false
		}
	}
	weights := map[string]int{}
	for _, slip := range slips {
		weights[slip.answer] = slip.weight
	}
	total := 0
	for _, weight := range weights {
		total += weight
	}
	if (f == oneMore || f == oneLess) && len(slips) < len(runs) {
		return len(weights) >= answersIfSometimesRight && 3*len(slips) >= len(runs)
	}
	return total >= neededWeight
}

// mayAlsoGive reports whether one fault explains both forms.
func (f form) mayAlsoGive(other form) bool {
	switch f {
	case digits:
		return other == notation
	case firstLineMissing, lastLineMissing:
		return other == empty
	}
	return false
}

// example is the first slip that has something to quote.
func example(slips []Slip) Slip {
	i := slices.IndexFunc(slips, func(slip Slip) bool { return slip.want != "" })
	return slips[max(i, 0)]
}

// Explain gives every finding about some outputs, none of which can be had again.
func Explain(outputs []Output, of Subject) []submission.Finding {
	seen := outputs
	subject := of
	extra := FindExtra(seen)
	if public := slices.DeleteFunc(slices.Clone(outputs), func(o Output) bool { return o.Secret }); extra == nil && len(public) < len(outputs) {
		seen = public
		subject = Samples
		extra = FindExtra(seen)
	}
	var findings []submission.Finding
	if extra != nil {
		parts := make([]Part, len(seen))
		for i, output := range seen {
			_, parts[i] = extra.Strip(output)
		}
		findings = append(findings, extra.Finding(parts, subject, false))
	}
	runs := make([]Run, len(outputs))
	for i, output := range outputs {
		if extra != nil && !output.Secret {
			output, _ = extra.Strip(output)
		}
		runs[i] = Run{Verdict: submission.WrongAnswer, Slip: output.Slip(), Secret: output.Secret}
		if output.Right {
			runs[i].Verdict = submission.Accepted
		}
	}
	return append(findings, Findings(runs, of)...)
}
