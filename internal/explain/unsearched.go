package explain

// What can be said with no oracle: findings from a program's samples, and from submitted answers.

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/explain/shape"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

const (
	// maxSamples and maxAnswers bound the outputs that are looked at, and maxAnswerBytes the size of the answers together.
	maxSamples     = 20
	maxAnswers     = 50
	maxAnswerBytes = 1 << 20
)

// FailsSample reports whether Samples has anything to look at. A dialogue has no answer, and leaves only a crash.
func FailsSample(revision *problem.Revision, tests []submission.TestResult) bool {
	return slices.ContainsFunc(tests, func(test submission.TestResult) bool {
		return test.Visibility == problem.Sample && isWrong(test.Verdict) && (!revision.HasDialogue() || test.Verdict == submission.RuntimeError)
	})
}

// Samples explains a program by its samples alone, so it works on any problem. The request needs no oracle.
func Samples(ctx context.Context, slot *runner.Slot, request Request) (submission.Explanation, error) {
	findings, err := testFindings(ctx, slot, request, problem.TestsThatAre(request.Revision.Tests, problem.Sample), shape.Samples)
	return submission.Explanation{Outcome: submission.OutcomeNotSearched, Findings: findings}, err
}

// TestFindings looks at hidden tests too, so it is for those who can read them.
func TestFindings(ctx context.Context, slot *runner.Slot, request Request) ([]submission.Finding, error) {
	return testFindings(ctx, slot, request, request.Revision.Tests, shape.Inputs)
}

func testFindings(ctx context.Context, slot *runner.Slot, request Request, tests []problem.Test, subject shape.Subject) ([]submission.Finding, error) {
	results := resultsByName(request.Tests)
	tests = problem.SmallestFirst(tests)
	var findings []submission.Finding
	if !request.Revision.HasDialogue() {
		reader := testReader{slot: slot, request: request}
		defer reader.close()
		for _, test := range tests[:min(len(tests), maxSamples)] {
			if err := reader.add(ctx, test, results[test.Name]); err != nil {
				return nil, fmt.Errorf("look at the output on %s: %w", test.Name, err)
			}
		}
		findings = shape.Explain(reader.outputs, subject)
		if reader.fault != nil {
			return nil, reader.fault
		}
	}
	// A crash is the surest to have a line.
	i := slices.IndexFunc(tests, func(test problem.Test) bool { return results[test.Name].Verdict == submission.RuntimeError })
	if i < 0 {
		i = slices.IndexFunc(tests, func(test problem.Test) bool { return isWrong(results[test.Name].Verdict) })
	}
	if i < 0 {
		return findings, nil
	}
	test := tests[i]
	failed := failure{verdict: results[test.Name].Verdict, stderr: results[test.Name].Stderr, test: test.Name}
	if !request.Revision.HasDialogue() && test.Input.Size <= engine.MaxInputBytes {
		input, err := blob.ReadAll(ctx, request.Blobs, test.Input)
		if err != nil {
			return nil, err
		}
		failed.input = append([]byte{}, input...) // An empty input can be run too.
	}
	line, err := lineFindings(ctx, slot, request, failed)
	return append(findings, line...), err
}

func resultsByName(tests []submission.TestResult) map[string]submission.TestResult {
	results := make(map[string]submission.TestResult, len(tests))
	for _, result := range tests {
		results[result.Name] = result
	}
	return results
}

// testReader gathers a program's outputs on tests. It runs the program again only where the grading kept too little.
type testReader struct {
	slot       *runner.Slot
	request    Request
	executable *runner.Executable
	outputs    []shape.Output
	// fault is that of the judge, in asking the checker about a part of an output.
	fault error
}

func (r *testReader) close() {
	if r.executable != nil {
		r.slot.Keep(r.request.Program, r.executable)
	}
}

func (r *testReader) add(ctx context.Context, test problem.Test, result submission.TestResult) error {
	if !hasOutputToJudge(result) || test.Answer.Size > shape.MaxBytes {
		return nil
	}
	// An empty output may have been dropped.
	isKept := len(result.Output) <= maxWholeOutput && (result.Output != "" || result.Comparison != nil && result.Comparison.Output.Text() == "")
	if result.Verdict == submission.WrongAnswer && !isKept {
		again, err := r.runAgain(ctx, test)
		if err != nil || again.Verdict != submission.WrongAnswer {
			return err
		}
		result.Output = again.Printed
	}
	output, err := outputOnTest(ctx, r.request.Blobs, r.request.Revision, test, result)
	if err != nil {
		return err
	}
	if output.Checker {
		output.Check = func(text string) bool {
			result, err := r.request.problem(r.slot).check(ctx, r.request.Blobs, test, text)
			if err != nil {
				r.fault = err
			}
			return err == nil && result.Tests[0].Verdict == submission.Accepted
		}
	}
	r.outputs = append(r.outputs, output)
	return nil
}

func (r *testReader) runAgain(ctx context.Context, test problem.Test) (submission.TestResult, error) {
	if r.executable == nil {
		compilation, err := r.slot.Recompile(ctx, r.request.Program)
		if err != nil || compilation.Executable == nil {
			return submission.TestResult{}, err
		}
		r.executable = compilation.Executable
	}
	return runKeepingOutput(ctx, r.slot, r.request.Blobs, r.request.Revision, r.executable, test)
}

func hasOutputToJudge(result submission.TestResult) bool {
	return result.Verdict == submission.Accepted || result.Verdict == submission.WrongAnswer
}

func outputOnTest(ctx context.Context, blobs blob.Source, revision *problem.Revision, test problem.Test, result submission.TestResult) (shape.Output, error) {
	answer, err := blob.ReadAll(ctx, blobs, test.Answer)
	if err != nil {
		return shape.Output{}, err
	}
	options, err := optionsOn(revision, test)
	return shape.Output{
		Text: result.Output, Answer: string(answer), Right: result.Verdict == submission.Accepted, Options: options, Checker: revision.Checker != nil,
	}, err
}

// GradedAnswers are submitted answers, tied to their inputs, with the results of grading them.
type GradedAnswers struct {
	Revision *problem.Revision
	Blobs    blob.Source
	Answers  []submission.Answer
	Tests    []submission.TestResult
	// Practice means that anybody can work out the open tests' answers, as with a built-in problem's own.
	Practice bool
}

// Findings needs no sandbox. It quotes samples only. Unless the tests are for practice, it says nothing
// of an open test but that the solver's own values are right, or that there are none.
func (g GradedAnswers) Findings(ctx context.Context) ([]submission.Finding, error) {
	results := resultsByName(g.Tests)
	given := map[string]submission.Answer{}
	for _, answer := range g.Answers {
		given[answer.Test] = answer
	}
	var outputs []shape.Output
	size := 0
	for _, test := range g.Revision.Tests {
		result := results[test.Name]
		answer := given[test.Name]
		if answer.Input != test.Input.Hash || !hasOutputToJudge(result) || test.Answer.Size > shape.MaxBytes {
			continue
		}
		output, err := outputOnTest(ctx, g.Blobs, g.Revision, test, result)
		if err != nil {
			return nil, err
		}
		if output.Text, err = submittedText(ctx, g.Blobs, answer); err != nil {
			return nil, err
		}
		output.Unquoted = test.Visibility != problem.Sample
		output.Secret = output.Unquoted && !g.Practice
		outputs = append(outputs, output)
		size += len(output.Text) + len(output.Answer)
		if len(outputs) == maxAnswers || size > maxAnswerBytes {
			break
		}
	}
	return shape.Explain(outputs, shape.Answered), nil
}

func submittedText(ctx context.Context, blobs blob.Source, answer submission.Answer) (string, error) {
	if answer.Blob == nil {
		return answer.Text, nil
	}
	content, err := answer.Open(ctx, blobs)
	if err != nil {
		return "", err
	}
	defer content.Close()
	var kept shape.Keeper
	_, err = io.Copy(&kept, content)
	return kept.String(), err
}
