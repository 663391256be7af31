package grouping

import "strings"

const (
	// MinFailures is on how many inputs two programs must fail alike to be in one group.
	MinFailures = 12
	// minVariety holds even where nearly all the right answers are the same.
	minVariety = 4
)

// IsUniform reports whether a program's results say too little about it. They say enough if it prints something
// other than its commonest output on a quarter of the probes, or on half as many as a right program does.
func IsUniform(probes []Probe, results []Result) bool {
	var answers, outputs []string
	for i, result := range results {
		if result.Mark != Skipped {
			answers = append(answers, probes[i].Answer)
		}
		switch result.Mark {
		case Right:
			outputs = append(outputs, probes[i].Answer)
		case Wrong:
			outputs = append(outputs, result.Output)
		}
	}
	return variety(outputs) < max(minVariety, min(len(answers)/4, variety(answers)/2))
}

// AreTooFew reports whether even a right program would be uniform on the probes.
func AreTooFew(probes []Probe) bool {
	var answers []string
	for _, probe := range probes {
		if !probe.Void {
			answers = append(answers, probe.Answer)
		}
	}
	return variety(answers) < minVariety
}

// variety counts the texts that are not the commonest.
func variety(texts []string) int {
	counts := map[string]int{}
	commonest := 0
	for _, text := range texts {
		tokens := strings.ToLower(strings.Join(strings.Fields(text), " "))
		counts[tokens]++
		commonest = max(commonest, counts[tokens])
	}
	return len(texts) - commonest
}

// Evidence counts the failures of one program that tell it from another.
type Evidence struct {
	Failures int
	// isMostlyRight means that it is right on at least half of the probes.
	isMostlyRight bool
}

// NewEvidence counts a program's failures on the probes.
func NewEvidence(results []Result) Evidence {
	pattern := Pattern(results)
	run := len(results) - strings.Count(pattern, string(Skipped))
	e := Evidence{isMostlyRight: 2*strings.Count(pattern, string(Right)) >= run}
	for _, result := range results {
		e.Add(result)
	}
	return e
}

// Tells reports whether a result is a failure that counts. A crash or a silence has no output to compare, so it tells
// only by the inputs on which it happens, and only if those are the exception.
func (e Evidence) Tells(result Result) bool {
	return result.Mark == Wrong || e.isMostlyRight && (result.Mark == Crash || result.Mark == Silent)
}

// Add counts one more result.
func (e *Evidence) Add(result Result) {
	if e.Tells(result) {
		e.Failures++
	}
}

// Suffices reports whether the failures are enough for a group.
func (e Evidence) Suffices() bool { return e.Failures >= MinFailures }
