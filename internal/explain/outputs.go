package explain

// The shape of a program's outputs, over the runs of an investigation.
//
// A program with debug prints fails on every input, which hides any other mistake. So once its outputs show
// where the answer stands, the investigation starts again beneath them: from then on a run's verdict and
// output are those of that part alone, for the search, the diagnosis and every later finding.

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/explain/shape"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

const (
	// shapeDraws is how many fresh inputs put a claim about the outputs to the test. Those that shrinking tries are all alike.
	shapeDraws = 40
	// shapeEffort bounds those runs, for a compiled program.
	shapeEffort = time.Second
	// beneathEffort is for finding a failure beneath extra output. Often there is none, and no failed test says that there is.
	beneathEffort = findEffort / 3
)

// outputShape is what is kept of a run's whole output.
type outputShape struct {
	slip    shape.Slip
	hasMore bool
	part    shape.Part
}

// stripping is the part of an investigation that knows of extra output.
type stripping struct {
	// extra is nil unless the program prints more than the answer.
	extra *shape.Extra
	// withExtra is a failure with its whole output, for where nothing is wrong beneath.
	withExtra *testRun
	// parts has what became of each output that was held up to extra.
	parts map[blob.Hash]shape.Part
}

func (s stripping) strips() bool { return s.extra != nil && s.extra.CanStrip() }

// outputOf is for a run that ended with an output to judge.
func (v *investigation) outputOf(ctx context.Context, run testRun) shape.Output {
	output := shape.Output{Text: cmp.Or(run.Printed, run.Output), Answer: run.answer, Right: run.Verdict == submission.Accepted}
	output.Checker = v.problem.Revision.Checker != nil
	if output.Checker {
		output.Check = func(text string) bool {
			v.effort += sandboxEffort
			right, err := v.problem.accepts(ctx, run.input, text)
			return !v.failed(ctx, err) && right
		}
	}
	options, err := v.problem.options()
	if !v.failed(ctx, err) {
		output.Options = options
	}
	return output
}

// examine strips a run's output where the investigation does that, notes its shape, and lets the whole of it go.
func (v *investigation) examine(ctx context.Context, run testRun) testRun {
	if run.Verdict == submission.OutputLimit && v.strips() {
		return testRun{input: run.input}
	}
	if run.Verdict != submission.WrongAnswer {
		return run
	}
	output := v.outputOf(ctx, run)
	run.Printed = ""
	if v.strips() {
		output, run.shape.part = v.extra.Strip(output)
		v.parts[hashOf(run.input)] = run.shape.part
		if run.shape.part == shape.UnclearPart || v.stopped(ctx) {
			return testRun{input: run.input}
		}
		run.Output = text.Excerpt([]byte(output.Text), runner.ExcerptBytes)
	}
	if output.Right {
		run.Verdict = submission.Accepted
	}
	run.shape.slip = output.Slip()
	run.shape.hasMore = output.HasMore()
	return run
}

// freshInputs calls try on inputs that are cheap to run, for as long as shapeDraws and shapeEffort allow.
func (v *investigation) freshInputs(ctx context.Context, try func(Input)) {
	seen := map[blob.Hash]bool{}
	for in := range v.fresh(ctx, 4*shapeDraws, v.allowed(shapeEffort)) {
		if !seen[hashOf(in)] && v.mayShow(in) && v.predict(in) <= v.allowed(shapeEffort)/10 {
			seen[hashOf(in)] = true
			try(in)
		}
		if len(seen) == shapeDraws {
			return
		}
	}
}

// searchBeneathExtra finds out whether the program fails for printing more than the answer. If so, it searches again without that.
func (v *investigation) searchBeneathExtra(ctx context.Context) {
	runs := v.orderedRuns()
	i := slices.IndexFunc(runs, func(run testRun) bool { return run.shape.hasMore && v.mayShow(run.input) })
	if i < 0 || v.hidden != nil {
		return
	}
	first := runs[i]
	var outputs []shape.Output
	var inputs []Input
	observe := func(in Input) {
		if slices.ContainsFunc(inputs, func(other Input) bool { return hashOf(other) == hashOf(in) }) {
			return
		}
		if run := v.runWhole(ctx, in, v.limitFor(ctx, in)); run.Verdict == submission.Accepted || run.Verdict == submission.WrongAnswer {
			outputs = append(outputs, v.outputOf(ctx, run))
			inputs = append(inputs, in)
		}
	}
	observe(first.input)
	if len(outputs) == 0 || !outputs[0].HasMore() {
		return
	}
	v.freshInputs(ctx, observe)
	extra := shape.FindExtra(outputs)
	if extra == nil || v.stopped(ctx) {
		return
	}
	v.stripping = stripping{extra: extra, parts: map[blob.Hash]shape.Part{}}
	for i, output := range outputs {
		_, v.parts[hashOf(inputs[i])] = extra.Strip(output)
	}
	if !v.strips() {
		return
	}
	if v.isAgreed(ctx, first.input) {
		v.withExtra = &first
	}
	v.startAgain(ctx)
	for _, in := range inputs {
		v.try(ctx, in)
	}
	if v.wrong != nil {
		v.progress.Lead = string(v.wrong.input.Canonical())
	}
	v.search(ctx, searchDeadline/2)
}

// startAgain forgets every verdict that extra output may have caused, and runs the public tests anew.
func (v *investigation) startAgain(ctx context.Context) {
	v.runs = map[blob.Hash]testRun{}
	v.wrong = nil
	v.hang = nil
	v.unstable = false
	v.timeouts = 0
	// A stripped output must not be shown before the finding that says so.
	v.reportsFailures = false
	delete(v.graded, submission.OutputLimit)
	delete(v.graded, submission.TimeLimit)
	before := sortedByWork(v.public, func(run testRun) Input { return run.input })
	v.public = nil
	until := v.effort + v.allowed(shapeEffort)
	for _, run := range before {
		if run.Verdict != submission.Accepted && v.effort >= until {
			continue
		}
		if run.Verdict != submission.Accepted {
			run = v.try(ctx, run.input)
		}
		if run.finished() {
			v.public = append(v.public, run)
		}
	}
}

// shapeFindings first tries to refute a slip that could be chance.
func (v *investigation) shapeFindings(ctx context.Context) []submission.Finding {
	if v.wrong != nil && v.wrong.shape.slip.NeedsMoreRuns() && v.hidden == nil {
		v.freshInputs(ctx, func(in Input) { v.try(ctx, in) })
	}
	var runs []shape.Run
	for _, run := range v.orderedRuns() {
		slip := run.shape.slip
		if run.Verdict == submission.WrongAnswer && !v.mayShow(run.input) {
			slip = slip.Unquoted()
		}
		if run.finished() {
			runs = append(runs, shape.Run{Verdict: run.Verdict, Slip: slip})
		}
	}
	return shape.Findings(runs, shape.Inputs)
}

// extraFindings counts the runs on which there was nothing to strip, too.
func (v *investigation) extraFindings(x submission.Explanation) []submission.Finding {
	if v.extra == nil {
		return nil
	}
	parts := slices.Collect(maps.Values(v.parts))
	for hash, run := range v.runs {
		if _, counted := v.parts[hash]; !counted && run.finished() && v.strips() {
			parts = append(parts, shape.Whole)
		}
	}
	stripped := x.Counterexample != nil && v.runs[blob.RefOf([]byte(x.Counterexample.Input)).Hash].shape.part == shape.WrongPart
	return []submission.Finding{v.extra.Finding(parts, shape.Inputs, stripped)}
}
