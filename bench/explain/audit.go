package main

import (
	"context"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/cli/folder"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/judge/inputcheck"
)

// audit says why a failing input should not have been shown, or returns "". It uses nothing of the
// oracle's: it makes a test of the input, and has that validated and graded as an upload would be.
func (b packageBench) audit(ctx context.Context, p *folder.Problem, program problem.JuryProgram, why submission.Explanation) (string, error) {
	test, err := addTest(p, why.Counterexample.Input, why.Counterexample.Answer)
	if err != nil {
		return "", err
	}
	checker := inputcheck.New(b.slot, p.Blobs, &p.Revision)
	defer checker.Close()
	if err := checker.CheckTest(ctx, p.Blobs, test); err != nil {
		return "", err
	}
	for _, hidden := range problem.TestsThatAre(p.Revision.Tests, problem.Hidden) {
		content, err := blob.ReadPrefix(ctx, p.Blobs, hidden.Input, min(2*test.Input.Size+100, engine.MaxInputBytes))
		if err != nil || slices.Equal(strings.Fields(string(content)), strings.Fields(why.Counterexample.Input)) {
			return "it is the test " + hidden.Name, err
		}
	}
	revision := p.Revision
	revision.Tests = []problem.Test{test}
	revision.Scoring = nil
	for _, solution := range revision.InUse(problem.Solution) {
		result, err := b.grade(ctx, p.Blobs, &revision, solution)
		if err != nil || result.Verdict != submission.Accepted && result.Verdict != submission.TimeLimit {
			return solution.Name + " gets " + string(result.Verdict), err
		}
	}
	// A program that is not deterministic need not fail every time.
	tries := 1
	if why.Outcome == submission.OutcomeNondeterministic {
		tries = 10
	}
	revision.Tests = slices.Repeat(revision.Tests, tries)
	result, err := b.grade(ctx, p.Blobs, &revision, program)
	if err != nil || result.Verdict == submission.Accepted || result.Verdict == submission.JudgeError {
		return "the submission gets " + string(result.Verdict), err
	}
	return "", nil
}

func addTest(p *folder.Problem, input, answer string) (test problem.Test, err error) {
	test = p.Revision.ModelTest()
	if test.Input, err = p.Blobs.Add(strings.NewReader(input)); err != nil {
		return test, err
	}
	test.Answer, err = p.Blobs.Add(strings.NewReader(answer + "\n"))
	return test, err
}

// grader grades a submission on one input after another. An input counts against a claim only if every solution passes it.
func (b packageBench) grader(p *folder.Problem, oracle explain.Oracle, program problem.JuryProgram, claim *explain.Claim) verdictFunc {
	return func(ctx context.Context, in explain.Input) (submission.TestResult, error) {
		answer, err := oracle.Answer(ctx, in)
		if err != nil {
			return submission.TestResult{}, ctx.Err() // The solution fails on it.
		}
		test, err := addTest(p, string(in.Canonical()), answer)
		if err != nil {
			return submission.TestResult{}, err
		}
		test.Visibility = problem.Sample // Its output is kept.
		revision := p.Revision
		revision.Tests = []problem.Test{test}
		revision.Scoring = nil
		result, err := b.grade(ctx, p.Blobs, &revision, program)
		if err != nil || result.Verdict == submission.JudgeError {
			return submission.TestResult{}, err
		}
		allowed, err := claim.Allows(ctx, in, result.Tests[0])
		if err != nil || allowed {
			return result.Tests[0], err
		}
		for _, solution := range revision.InUse(problem.Solution) {
			own, err := b.grade(ctx, p.Blobs, &revision, solution)
			if err != nil || own.Verdict != submission.Accepted && own.Verdict != submission.TimeLimit {
				return submission.TestResult{}, err
			}
		}
		return result.Tests[0], nil
	}
}
