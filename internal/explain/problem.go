package explain

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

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
