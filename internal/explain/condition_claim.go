package explain

import (
	"context"
	"slices"

	"github.com/airjudge/airjudge/internal/domain/submission"
)

// Claim is a finding of the kind condition, in a form that can be checked on further inputs of the same oracle.
type Claim struct {
	// IsCommon means that it says that the program fails often.
	IsCommon bool

	study *study
	// terms are empty where it only reports what was observed: a deviation that every wrong answer has, or a lone failure.
	terms     []term
	deviation deviation
	isLone    bool
}

// HasProperty reports whether the claim names the circumstances of a failure.
func (c Claim) HasProperty() bool { return len(c.terms) > 0 }

// IgnoresExtraOutput reports whether the claim is about what is left of each output once debug prints are taken out.
func (c Claim) IgnoresExtraOutput() bool { return c.study.strips() }

// WasRun reports whether an input is part of the claim's evidence.
func (c Claim) WasRun(in Input) bool {
	_, ran := c.study.runs[hashOf(in)]
	return ran || c.study.wasRun(in)
}

// speaksOf reports whether a run with this verdict could contradict the claim.
func (c Claim) speaksOf(verdict submission.Verdict) bool {
	switch {
	case c.isLone:
		return Explains(verdict)
	case !c.HasProperty():
		return c.deviation != (deviation{}) && verdict == submission.WrongAnswer
	case c.study.inverted:
		return verdict == submission.Accepted
	}
	return slices.Contains(c.study.coveredVerdicts(), verdict)
}

// Allows reports whether the claim leaves room for a result on an input.
func (c Claim) Allows(ctx context.Context, in Input, result submission.TestResult) (bool, error) {
	s := c.study
	switch {
	case !c.speaksOf(result.Verdict), s.hangs && !isSmall(in):
		return true, nil
	case c.isLone:
		return false, nil
	case !c.HasProperty():
		return c.deviation.common(s.deviationOf(ctx, in, result.Output)) == c.deviation, ctx.Err()
	}
	values := s.valuesOfText(in)
	if slices.ContainsFunc(c.terms, s.isOfAnswer) {
		answer, err := s.problem.Oracle.Answer(ctx, in)
		if err != nil {
			return false, err
		}
		values = append(values, s.ofAnswer.Measure(readAnswer(answer))...)
	}
	return allHold(c.terms, values), nil
}

func (space *inputSpace) isOfAnswer(t term) bool { return t.property >= space.textProperties }
