package explain

import (
	"context"

	"github.com/airjudge/airjudge/internal/domain/submission"
)

const (
	// minShowings is how many fresh inputs a program must get wrong in just the way that a mistake does.
	minShowings = 12
	// minOthers is how many more it must agree on, whether or not the mistake shows.
	minOthers = 20
	// maxOthers is how many it is tried on, where effort is left.
	maxOthers         = 100
	maxDiagnosisDraws = 2000
	// maxWholeOutput is a little under what the judge keeps of an output, so a longer one may have been cut.
	maxWholeOutput = 1000
)

// diagnosis narrows down the known mistakes that a program could have.
type diagnosis struct {
	*investigation
	// suspects are the mistakes that agree with every run so far.
	suspects []Mistake
	// showings counts the fresh inputs on which the first suspect shows, and others the rest.
	showings, others int
}

// diagnose names the one mistake that does what the program does: on all that
// has been run, on inputs chosen to show it and to tell it from its rivals, and
// on others where a different fault would show. Otherwise it returns "".
func (v *investigation) diagnose(ctx context.Context) string {
	d := &diagnosis{investigation: v, suspects: v.suspects(ctx)}
	until := v.effort + v.allowed(diagnoseEffort)
	sampler := v.newSampler()
	// An engine's mistakes cost next to nothing to run, but a wrong solution costs as much as the program.
	giveUp := v.effort + 3*v.allowed(diagnoseEffort)
	isAffordable := func() bool { return v.programs == nil || v.effort < giveUp }
	for draws := 0; draws < maxDiagnosisDraws && d.isOpen(ctx) && !d.isCertain() && isAffordable(); draws++ {
		if in, ok := sampler.next(ctx); ok {
			d.consider(ctx, in)
		}
	}
	if !d.isCertain() {
		return ""
	}

	// The effort that is left goes on trying to refute the suspect.
	for _, m := range v.problem.Oracle.Mistakes() {
		if m.Example != nil && d.isOpen(ctx) && v.effort < until {
			d.test(ctx, m.Example)
		}
	}
	for d.others < maxOthers && d.isOpen(ctx) && v.effort < until {
		if in, ok := sampler.next(ctx); ok {
			d.test(ctx, in)
		}
		d.others++
	}
	if len(d.suspects) == 0 {
		return ""
	}
	return d.suspects[0].ID
}

func (d *diagnosis) isOpen(ctx context.Context) bool { return len(d.suspects) > 0 && !d.stopped(ctx) }

func (d *diagnosis) isCertain() bool {
	return len(d.suspects) == 1 && d.showings >= minShowings && d.others >= minOthers
}

// consider tests the program on a fresh input if that is of a kind that is still needed.
func (d *diagnosis) consider(ctx context.Context, in Input) {
	switch {
	case d.showings < minShowings && d.showsFirstSuspect(ctx, in):
		if d.test(ctx, in) {
			d.showings++
		}
	case d.others < minOthers || d.tellsSuspectsApart(ctx, in):
		if d.test(ctx, in) {
			d.others++
		}
	}
}

func (d *diagnosis) showsFirstSuspect(ctx context.Context, in Input) bool {
	shows, err := d.problem.Shows(ctx, d.suspects[0], in)
	return !d.failed(ctx, err) && shows
}

func (d *diagnosis) tellsSuspectsApart(ctx context.Context, in Input) bool {
	if len(d.suspects) < 2 {
		return false
	}
	output, wrong, err := d.problem.runMistake(ctx, d.suspects[0], in)
	if d.failed(ctx, err) {
		return false
	}
	for _, rival := range d.suspects[1:] {
		agrees, err := d.problem.agrees(ctx, rival, observe(in, output, !wrong))
		if d.failed(ctx, err) {
			return false
		}
		if !agrees {
			return true
		}
	}
	return false
}

// test runs the program on an input that is new and affordable, and drops the
// suspects that disagree. It reports whether the run counts as evidence.
func (d *diagnosis) test(ctx context.Context, in Input) bool {
	_, tried := d.runs[hashOf(in)]
	if tried || d.predict(in) > d.allowed(diagnoseEffort)/10 {
		return false
	}
	run := d.try(ctx, in)
	if !run.finished() {
		return false
	}
	left, err := d.problem.agreeing(ctx, d.suspects, []observation{run.observation()})
	if d.failed(ctx, err) {
		return false
	}
	d.suspects = left
	return true
}

// suspects are the mistakes that agree with the grading and with the search. None of an engine's crashes.
func (v *investigation) suspects(ctx context.Context) []Mistake {
	for verdict := range v.graded {
		if isWrong(verdict) && verdict != submission.WrongAnswer && v.programs == nil {
			return nil
		}
	}
	var observations []observation
	for _, run := range v.runs {
		if run.finished() {
			observations = append(observations, run.observation())
		}
	}
	for _, run := range v.public {
		// A grading keeps a limited amount of text, so an empty output may have been dropped.
		if run.Verdict == submission.Accepted || run.finished() && run.Output != "" {
			observations = append(observations, run.observation())
		}
	}
	suspects, err := v.problem.agreeing(ctx, v.problem.Oracle.Mistakes(), observations)
	if v.failed(ctx, err) {
		return nil
	}
	return suspects
}

func (r testRun) observation() observation {
	return observation{input: r.input, verdict: r.Verdict, output: r.Output, excerpt: len(r.Output) > maxWholeOutput}
}
