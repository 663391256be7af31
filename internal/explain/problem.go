package explain

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/compare"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

// Problem is an oracle, and the revision that says which outputs are right.
type Problem struct {
	Oracle Oracle
	// Revision has the validator's flags or the checker. Where it is nil, the default validator judges.
	Revision *problem.Revision
	// Slot and Blobs run the checker. With no Slot, as in the API, the default validator stands in for it.
	Slot  *runner.Slot
	Blobs blob.Source
}

// accepts reports whether an output is right for an input.
func (p Problem) accepts(ctx context.Context, in Input, output string) (bool, error) {
	answer, err := p.Oracle.Answer(ctx, in)
	if err != nil {
		return false, err
	}
	answer += "\n"
	switch {
	case output == answer:
		return true, nil
	case p.Revision != nil && p.Revision.Checker != nil && p.Slot != nil:
		return p.checkerAccepts(ctx, in, answer, output)
	}
	return p.matches(answer, output)
}

// check grades the output as the answer to a problem's only open test.
func (p Problem) check(ctx context.Context, blobs blob.Source, test problem.Test, output string) (submission.Result, error) {
	test.Visibility = problem.Open
	revision := *p.Revision
	revision.Tests = []problem.Test{test}
	given := []submission.Answer{{Test: test.Name, Input: test.Input.Hash, Text: output}}
	return judge.Answers(ctx, blobs, &revision, given, judge.AnswerOptions{Slot: p.Slot})
}

func (p Problem) checkerAccepts(ctx context.Context, in Input, answer, output string) (bool, error) {
	test, blobs := p.asTest(in, answer, problem.Open)
	result, err := p.check(ctx, blobs, test, output)
	if err != nil {
		return false, err
	}
	if result.Verdict == submission.JudgeError {
		return false, fmt.Errorf("check an output: %w", p.checkerFault(result.Fault))
	}
	return result.Tests[0].Verdict == submission.Accepted, nil
}

// checkerFault is the error for a checker that failed. With a problem's own programs, that is
// most likely because it finds the solution's answer wrong, which rules out only the one input.
func (p Problem) checkerFault(detail string) error {
	if _, isPrograms := p.Oracle.(*Programs); isPrograms {
		return fmt.Errorf("%w: %s", errNoAnswer, detail)
	}
	return errors.New(detail)
}

// optionsOn are the default validator's on a test. Where there is a checker, the flags are the checker's and do not count.
func optionsOn(revision *problem.Revision, test problem.Test) (compare.Options, error) {
	if revision.Checker != nil {
		return compare.Options{}, nil
	}
	return compare.Parse(judge.ValidatorArgs(revision, test))
}

// options are those for an input that is no test.
func (p Problem) options() (compare.Options, error) {
	if p.Revision == nil {
		return compare.Options{}, nil
	}
	return optionsOn(p.Revision, p.Revision.ModelTest())
}

// matches applies the default validator.
func (p Problem) matches(answer, output string) (bool, error) {
	options, err := p.options()
	if err != nil {
		return false, err
	}
	return options.Match(strings.NewReader(answer), strings.NewReader(output))
}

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

// asTest makes a test of an input, with a source that has its blobs as well as the problem's.
func (p Problem) asTest(in Input, answer string, visibility problem.Visibility) (problem.Test, blob.Source) {
	own := blob.Memory{}
	test := problem.Test{Name: "candidate", Visibility: visibility, Input: own.Add(in.Canonical()), Answer: own.Add([]byte(answer))}
	if p.Revision != nil {
		model := p.Revision.ModelTest()
		test.Group = model.Group
		test.ValidatorArgs = model.ValidatorArgs
	}
	return test, layered{own, p.Blobs}
}

// layered has a few blobs of its own on top of another source.
type layered struct {
	top     blob.Memory
	beneath blob.Source
}

func (l layered) Open(ctx context.Context, ref blob.Ref) (io.ReadCloser, error) {
	if _, has := l.top[ref.Hash]; has {
		return l.top.Open(ctx, ref)
	}
	return l.beneath.Open(ctx, ref)
}

// Inputs reads tests that the oracle has taken before.
func Inputs(ctx context.Context, oracle Oracle, blobs blob.Source, tests []problem.Test) ([]Input, error) {
	inputs := make([]Input, len(tests))
	for i, test := range tests {
		in, err := readInput(ctx, oracle, blobs, test)
		if err != nil {
			return nil, err
		}
		inputs[i] = in
	}
	return inputs, nil
}

func readInput(ctx context.Context, oracle Oracle, blobs blob.Source, test problem.Test) (Input, error) {
	text, err := blob.ReadAll(ctx, blobs, test.Input)
	if err != nil {
		return nil, fmt.Errorf("read test %s: %w", test.Name, err)
	}
	in, err := oracle.Validate(ctx, text)
	if err != nil {
		return nil, fmt.Errorf("read test %s: %w", test.Name, err)
	}
	return in, nil
}
