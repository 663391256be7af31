package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/engine/builtin"
	"github.com/airjudge/airjudge/internal/explain"
)

const generatedOpen, generatedHidden = 18, 26

func makeTests(ctx context.Context, p builtin.Problem) ([]builtin.Test, error) {
	oracle := explain.FromEngine(p.Engine)
	sets := map[problem.Visibility][]explain.Input{}
	for visibility, texts := range written[oracle.Name()] {
		for _, text := range texts {
			in, err := oracle.Validate(ctx, []byte(text))
			if err != nil {
				return nil, fmt.Errorf("read a written %s test: %w", visibility, err)
			}
			sets[visibility] = append(sets[visibility], in)
		}
	}
	open, err := openTests(ctx, p, sets[problem.Open])
	if err != nil {
		return nil, err
	}
	hidden, err := explain.Problem{Oracle: oracle}.Generate(ctx, generatedHidden, []byte("hidden"))
	if err != nil {
		return nil, err
	}
	sets[problem.Open] = open
	sets[problem.Hidden] = append(sets[problem.Hidden], hidden...)

	var tests []builtin.Test
	for _, visibility := range []problem.Visibility{problem.Sample, problem.Open, problem.Hidden} {
		for i, in := range sets[visibility] {
			answer, err := oracle.Answer(ctx, in)
			if err != nil {
				return nil, err
			}
			tests = append(tests, builtin.Test{
				Name: fmt.Sprintf("%s-%02d", visibility, i+1), Visibility: visibility, Input: in.Canonical(), Answer: []byte(answer + "\n"),
			})
		}
	}
	return tests, nil
}

// openTests returns a set whose answers tell every known mistake from the others. Solvers
// have saved the present one and their answers to it, so it stays for as long as it does that.
func openTests(ctx context.Context, p builtin.Problem, first []explain.Input) ([]explain.Input, error) {
	const seeds = 30
	oracle := explain.FromEngine(p.Engine)
	var present []explain.Input
	for _, test := range p.Tests {
		if test.Visibility != problem.Open {
			continue
		}
		in, err := oracle.Validate(ctx, test.Input)
		if err != nil {
			return nil, fmt.Errorf("read %s: %w", test.Name, err)
		}
		present = append(present, in)
	}
	if len(present) == len(first)+generatedOpen {
		kept := slices.Concat(first, present[len(first):])
		serves, err := diagnosesAll(ctx, oracle, kept)
		if err != nil || serves {
			return kept, err
		}
	}
	for seed := range seeds {
		generated, err := explain.Problem{Oracle: oracle}.Generate(ctx, generatedOpen+1, fmt.Appendf(nil, "open %d", seed))
		if err != nil {
			return nil, err
		}
		// The costliest test takes a Python program seconds, so only the hidden set has one.
		open := slices.Concat(first, generated[:generatedOpen])
		serves, err := diagnosesAll(ctx, oracle, open)
		if err != nil || serves {
			return open, err
		}
	}
	return nil, fmt.Errorf("none of %d seeds gives open tests that tell all the mistakes apart", seeds)
}

// diagnosesAll reports whether each mistake's answers to the open tests get that mistake named.
func diagnosesAll(ctx context.Context, oracle explain.Oracle, open []explain.Input) (bool, error) {
	for _, m := range oracle.Mistakes() {
		var evidence []explain.Evidence
		for _, in := range open {
			output, err := m.Run(ctx, in)
			if err != nil {
				return false, err
			}
			evidence = append(evidence, explain.Evidence{Input: in, Output: output})
		}
		explanation, err := explain.Problem{Oracle: oracle}.Answers(ctx, evidence, open)
		if err != nil || explanation.MistakeID != m.ID {
			return false, err
		}
	}
	return true, nil
}

// written are the tests that open each set: samples that can be followed on
// paper, and exact extremes that chance would not give.
var written = map[string]map[problem.Visibility][]string{
	"warm-air": {
		problem.Sample: {
			"3 4 4\n0 0 0 0\n1 0 0 5\n0 0 0 0\n1\n2 2 1\n",
			"4 5 12\n0 4 0 0 0\n0 0 5 0 2\n5 0 0 0 0\n0 0 0 3 0\n3\n3 2 0\n2 3 1\n3 4 0\n",
			"2 3 1\n1 0 5\n0 0 0\n2\n1 2 1\n2 3 0\n",
		},
		problem.Open: {
			// The README answers this one.
			"4 4 30\n0 4 0 0\n1 0 0 5\n0 0 0 0\n0 5 0 0\n1\n2 2 1\n",
			"2 5 20\n0 0 5 0 2\n1 0 0 5 0\n0\n",
		},
		problem.Hidden: {"2 2 1\n5 2\n0 0\n0\n"},
	},
	"fine-dust": {
		problem.Sample: {
			"6 6 1\n" + fourHeaps,
			"6 7 2\n0 0 0 3 0 0 0\n4 0 0 0 0 0 0\n-1 25 0 0 0 0 0\n-1 0 0 0 0 0 6\n0 0 0 0 0 0 0\n10 0 0 0 0 0 0\n",
			"8 6 20\n0 0 7 0 0 0\n0 0 0 0 60 0\n15 0 0 0 0 0\n0 0 0 0 0 0\n-1 0 0 0 0 33\n-1 0 100 0 0 0\n0 0 0 0 0 0\n0 5 0 0 0 21\n",
		},
		problem.Open:   {"6 6 5\n" + fourHeaps, "6 6 9\n" + fourHeaps},
		problem.Hidden: {"50 50 1\n" + fullRows("1000", 24) + fullRows("-1", 2) + fullRows("1000", 24)},
	},
}

const fourHeaps = "0 0 0 0 0 9\n30 0 0 0 0 0\n-1 0 0 47 0 0\n-1 0 0 0 0 0\n0 0 0 0 0 0\n0 12 0 0 0 0\n"

func fullRows(first string, count int) string {
	return strings.Repeat(first+strings.Repeat(" 1000", 49)+"\n", count)
}
