package explain

import (
	"context"
	"slices"

	"github.com/airjudge/airjudge/internal/domain/submission"
)

// Claim is a finding of the kind condition, in a form that can be checked on further inputs of the same oracle.
type Claim struct {
	// IsOnlyCommon means that it says no more than that the program fails often.
	IsOnlyCommon bool

	study *study
	terms []term
}

// WasRun reports whether an input is part of the claim's evidence.
func (c Claim) WasRun(in Input) bool {
	_, ran := c.study.runs[hashOf(in)]
	return ran || c.study.sampled[hashOf(in)]
}

// Allows reports whether the claim leaves room for a verdict on an input.
func (c Claim) Allows(ctx context.Context, in Input, verdict submission.Verdict) (bool, error) {
	s := c.study
	isCase := verdict == submission.Accepted
	if !s.inverted {
		isCase = slices.Contains(s.coveredVerdicts(), verdict) && (!s.hangs || isSmall(in))
	}
	if !isCase {
		return true, nil
	}
	answer, err := s.problem.Oracle.Answer(ctx, in)
	if err != nil {
		return false, err
	}
	return allHold(c.terms, append(s.valuesOfText(in), s.ofAnswer.Measure(readAnswer(answer))...)), nil
}
