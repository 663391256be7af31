package explain

// Running the known mistakes, and holding each up to what a submission did.

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/airjudge/airjudge/internal/domain/submission"
)

// runMistake gives a mistake's output on an input, and reports whether that is wrong.
func (p Problem) runMistake(ctx context.Context, m Mistake, in Input) (output string, wrong bool, err error) {
	output, err = m.Run(ctx, in)
	if _, failed := errors.AsType[*failedRunError](err); failed {
		return "", true, nil
	}
	if err != nil {
		return "", false, fmt.Errorf("run the mistake %s: %w", m.ID, err)
	}
	right, err := p.accepts(ctx, in, output+"\n")
	if err != nil {
		return "", false, err
	}
	return output, !right, nil
}

// Shows reports whether a mistake gives a wrong output on an input.
func (p Problem) Shows(ctx context.Context, m Mistake, in Input) (bool, error) {
	_, wrong, err := p.runMistake(ctx, m, in)
	return wrong, err
}

// observation is what a submission did on one input.
type observation struct {
	input Input
	// verdict is Accepted, WrongAnswer, or a failure that left no output to judge.
	verdict submission.Verdict
	output  string
	// excerpt means that output is only the start of what was printed.
	excerpt bool
}

// observe is for a whole output that has been judged.
func observe(in Input, output string, right bool) observation {
	if right {
		return observation{input: in, verdict: submission.Accepted, output: output}
	}
	return observation{input: in, verdict: submission.WrongAnswer, output: output}
}

// agrees reports whether a mistake does what a submission did. Where the
// submission was right, any right output agrees, since a checker may take
// several. Where it was wrong, the mistake must be wrong in the same way.
func (p Problem) agrees(ctx context.Context, m Mistake, seen observation) (bool, error) {
	output, err := m.Run(ctx, seen.input)
	if failed, isFailure := errors.AsType[*failedRunError](err); isFailure {
		return failed.verdict == seen.verdict, nil
	}
	if err != nil {
		return false, fmt.Errorf("run the mistake %s: %w", m.ID, err)
	}
	if seen.verdict == submission.Accepted {
		return p.accepts(ctx, seen.input, output+"\n")
	}
	if seen.verdict != submission.WrongAnswer {
		return false, nil
	}
	same, err := p.printed(seen, output)
	if err != nil || !same {
		return false, err
	}
	right, err := p.accepts(ctx, seen.input, output+"\n")
	return !right, err
}

// printed reports whether the default validator would take what a submission printed for this output.
func (p Problem) printed(seen observation, output string) (bool, error) {
	if !seen.excerpt {
		return p.matches(strings.TrimSpace(output), strings.TrimSpace(seen.output))
	}
	// The excerpt's last token may be cut short, so only those before it are compared.
	whole := strings.Fields(strings.TrimRightFunc(seen.output, func(r rune) bool { return !unicode.IsSpace(r) }))
	tokens := strings.Fields(output)
	if len(whole) == 0 || len(tokens) < len(whole) {
		return false, nil
	}
	return p.matches(strings.Join(tokens[:len(whole)], " "), strings.Join(whole, " "))
}

// agreeing keeps the mistakes that agree with every observation. It looks at the
// wrong outputs first, and the cheap ones among those, which rule most out at once.
func (p Problem) agreeing(ctx context.Context, mistakes []Mistake, observations []observation) ([]Mistake, error) {
	var wrong, right []observation
	for _, seen := range sortedByWork(observations, func(seen observation) Input { return seen.input }) {
		if seen.verdict == submission.Accepted {
			right = append(right, seen)
		} else {
			wrong = append(wrong, seen)
		}
	}
	for _, seen := range append(wrong, right...) {
		var kept []Mistake
		for _, m := range mistakes {
			agrees, err := p.agrees(ctx, m, seen)
			if err != nil {
				return nil, err
			}
			if agrees {
				kept = append(kept, m)
			}
		}
		mistakes = kept
	}
	return mistakes, nil
}
