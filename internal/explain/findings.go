package explain

import (
	"context"
	"slices"

	"github.com/airjudge/airjudge/internal/domain/submission"
)

// findings gathers what can be said of a program with no catalogue of mistakes, once the
// rest of its explanation is known. Each kind runs the program further only if it must.
func (v *investigation) findings(ctx context.Context, x submission.Explanation) []submission.Finding {
	found := v.outputFindings(ctx, x)
	found = append(found, v.condition(ctx, x, len(found) > 0)...)
	found = append(found, v.growth(ctx, x)...)
	return found
}

// outputFindings are about what the program printed, and the line at which it went wrong.
func (v *investigation) outputFindings(ctx context.Context, x submission.Explanation) []submission.Finding {
	if x.Counterexample == nil {
		return v.publicFindings(ctx)
	}
	shapes := v.shapeFindings(ctx)
	found := append(v.extraFindings(x), shapes...)
	// A build with sanitizers takes seconds, which are not spent on a wrong answer that is accounted for.
	isForm := slices.ContainsFunc(shapes, func(f submission.Finding) bool { return f.Kind == submission.FindingFormat })
	if x.Counterexample.Verdict == submission.WrongAnswer && (x.MistakeID != "" || isForm || v.strips() && v.wrong == nil) {
		return found
	}
	return append(found, v.lineOf(ctx, failure{verdict: x.Counterexample.Verdict, stderr: x.Counterexample.Stderr, input: []byte(x.Counterexample.Input)})...)
}

// publicFindings makes do with the tests that the solver can read, where the search has no input to show.
func (v *investigation) publicFindings(ctx context.Context) []submission.Finding {
	if v.problem.Slot != nil && FailsSample(v.problem.Revision, v.request.Tests) {
		x, err := Samples(ctx, v.problem.Slot, v.request)
		if v.failed(ctx, err) {
			return nil
		}
		return x.Findings
	}
	for _, run := range sortedByWork(v.public, func(run testRun) Input { return run.input }) {
		if isWrong(run.Verdict) && !v.strips() {
			return v.lineOf(ctx, failure{verdict: run.Verdict, stderr: run.Stderr, input: run.input.Canonical(), test: run.Name})
		}
	}
	return nil
}

func (v *investigation) lineOf(ctx context.Context, failed failure) []submission.Finding {
	found, err := lineFindings(ctx, v.problem.Slot, v.request, failed)
	if v.failed(ctx, err) {
		return nil
	}
	return found
}
