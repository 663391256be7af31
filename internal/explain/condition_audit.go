package explain

// A study measures only some of the passing runs, and only some of the public tests. Before a claim is stated it is
// held up to the rest, so that it contradicts neither a run that was made nor a result that the solver can read.

import (
	"context"
	"errors"
	"slices"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine"
)

// standsAudit is false too where a run that could contradict the claim cannot be looked at, or not in time.
func (s *study) standsAudit(ctx context.Context, claim Claim) bool {
	until := s.effort + s.allowed(conditionEffort)
	allows := func(claim Claim, in Input, result submission.TestResult) bool {
		s.effort += s.measureEffort(in)
		allowed, err := claim.Allows(ctx, in, result)
		return !s.failed(ctx, err) && allowed && s.effort < until
	}
	for _, run := range s.unmeasured {
		if claim.speaksOf(run.Verdict) && !s.wasRun(run.input) && !allows(claim, run.input, run.TestResult) {
			return false
		}
	}

	results := resultsByName(s.request.Tests)
	for _, test := range problem.TestsThatAre(s.request.Revision.Tests, problem.Sample, problem.Open) {
		result := results[test.Name]
		checked := claim
		if test.Visibility == problem.Open && s.request.AvoidOpenTests {
			checked = claim.withoutAnswers()
		}
		isTaken := slices.ContainsFunc(s.public, func(run testRun) bool { return run.Name == test.Name })
		// The grading judged the whole output, and a claim that sets extra output aside does not.
		isOfExtra := s.strips() && result.Verdict != submission.Accepted && result.Verdict != submission.RuntimeError
		if isTaken || isOfExtra || !checked.speaksOf(result.Verdict) {
			continue
		}
		if test.Input.Size > engine.MaxInputBytes {
			return false
		}
		in, err := readInput(ctx, s.request.Oracle, s.request.Blobs, test)
		if _, isInvalid := errors.AsType[*engine.InputError](err); isInvalid || s.failed(ctx, err) || !allows(checked, in, result) {
			return false
		}
	}
	return true
}

// withoutAnswers leaves what a solver could check on an input whose answer is secret. If more
// were checked, whether the finding appears would tell of that answer.
func (c Claim) withoutAnswers() Claim {
	c.deviation = deviation{}
	c.terms = slices.DeleteFunc(slices.Clone(c.terms), c.study.isOfAnswer)
	return c
}
