package explain

import (
	"context"
	"errors"
	"slices"

	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

// Disagreement is a valid input on which two accepted solutions differ. So one of them
// is wrong, or the input should not be valid. It is for staff, and its JSON form may be stored.
type Disagreement struct {
	// Input and Outputs are the start of each. Where a solution failed, its output is the verdict in brackets.
	Input     string    `json:"input"`
	Solutions [2]string `json:"solutions"`
	Outputs   [2]string `json:"outputs"`
}

// Disagreements lists those met so far: for each pair of solutions, the one with the shortest input.
func (p *Programs) Disagreements() []Disagreement { return slices.Clone(p.disagreements) }

// isAgreed reports whether every solution that this worker can run is right on an input, by the answer of the fastest.
func (p *Programs) isAgreed(ctx context.Context, input Input) (bool, error) {
	in := input.(*programInput)
	if in.agreed != nil {
		return *in.agreed, nil
	}
	agreed, err := p.askEverySolution(ctx, in)
	if err != nil {
		return false, err
	}
	in.agreed = &agreed
	return agreed, nil
}

func (p *Programs) askEverySolution(ctx context.Context, in *programInput) (bool, error) {
	answer, err := p.Answer(ctx, in)
	isAnswered := err == nil
	if err != nil && !errors.Is(err, errNoAnswer) {
		return false, err
	}
	for _, solution := range p.revision.InUse(problem.Solution) {
		if solution.Name == in.answeredBy {
			continue
		}
		result, err := p.run(ctx, solution, in)
		// A solution that is slow here has no opinion.
		if errors.Is(err, runner.ErrUnavailable) || result.Verdict == submission.TimeLimit {
			continue
		}
		if err != nil {
			return false, err
		}
		agrees := !isAnswered && result.Verdict != submission.Accepted
		if isAnswered && result.Verdict == submission.Accepted {
			agrees, err = p.problem().accepts(ctx, in, result.Output+"\n")
		}
		if err != nil && !errors.Is(err, errNoAnswer) {
			return false, err
		}
		if !agrees {
			p.noteDisagreement(in, solution.Name, result)
			return false, nil
		}
	}
	if !isAnswered || p.revision.Checker == nil {
		return isAnswered, nil
	}
	// Solutions may share a fault that the checker can see.
	right, err := p.problem().checkerAccepts(ctx, in, answer+"\n", answer+"\n")
	if errors.Is(err, errNoAnswer) {
		return false, nil
	}
	return right, err
}

func (p *Programs) noteDisagreement(in *programInput, other string, result outcome) {
	first := in.outcomes[in.answeredBy]
	if first.Verdict == submission.TimeLimit {
		return
	}
	p.addDisagreement(Disagreement{
		Input:     text.Excerpt(in.text, 4*runner.ExcerptBytes),
		Solutions: [2]string{in.answeredBy, other},
		Outputs:   [2]string{first.excerpt(), result.excerpt()},
	})
}

func (p *Programs) addDisagreement(found Disagreement) {
	i := slices.IndexFunc(p.disagreements, func(d Disagreement) bool { return d.Solutions == found.Solutions })
	if i < 0 {
		p.disagreements = append(p.disagreements, found)
	} else if len(found.Input) < len(p.disagreements[i].Input) {
		p.disagreements[i] = found
	}
}

func (o outcome) excerpt() string {
	if o.Verdict != submission.Accepted {
		return "(" + string(o.Verdict) + ")"
	}
	return text.Excerpt([]byte(o.Output), runner.ExcerptBytes)
}
