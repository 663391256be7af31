package upload

// A solution in use passes every test of its revision, since it answers new inputs and judges
// explanations. So each is run on the tests that an upload brings, and one that fails is set aside.

import (
	"context"
	"errors"
	"fmt"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/judge/vet"
)

// AnswerByStoredSolutions has the revision's fastest solution answer the tests that have no answer. Where it
// has answered any, every solution must pass every test. Otherwise it is TrySolutions.
func (s *Set) AnswerByStoredSolutions(ctx context.Context, jury Jury) error {
	answerer, has := jury.Revision.Answerer()
	if !has || len(s.Errors) > 0 {
		return nil
	}
	if !s.LacksAnswers() {
		return s.TrySolutions(ctx, jury, "")
	}
	differing, _, err := s.Answer(ctx, jury, answerer)
	s.Errors = append(s.Errors, differing...)
	if err != nil || len(s.Errors) > 0 {
		return err
	}
	return s.eachFailure(ctx, jury, answerer.Name, func(solution string, failure submission.TestResult) {
		s.Fail(failure.Name, "solutions_disagree", "%s gives the answers, but %s disagrees, since %s: remove whichever is wrong",
			answerer.Name, solution, vet.Failure(failure))
	})
}

// TrySolutions runs the revision's solutions, but for one, on the set's tests. One that fails goes into
// s.SetAside, with a warning, since the test's answer may be the wrong one.
func (s *Set) TrySolutions(ctx context.Context, jury Jury, except string) error {
	s.SetAside = map[string]string{}
	return s.eachFailure(ctx, jury, except, func(solution string, failure submission.TestResult) {
		s.SetAside[solution] = vet.Failure(failure)
		message := fmt.Sprintf("%s is set aside, since %s. Its output starts %.80q. If it is right, mend the test and add it again",
			solution, s.SetAside[solution], failure.Output)
		s.Warnings = append(s.Warnings, problem.Finding{Test: failure.Name, Code: "answer_differs", Message: message})
	})
}

func (s *Set) eachFailure(ctx context.Context, jury Jury, except string, visit func(solution string, failure submission.TestResult)) error {
	if jury.Revision.HasDialogue() {
		return nil // Its solutions answer nothing.
	}
	tests := problem.SmallestFirst(s.settled(jury.Revision))
	for _, solution := range jury.Revision.InUse(problem.Solution) {
		if solution.Name == except {
			continue
		}
		failure, err := jury.firstFailure(ctx, solution, tests)
		if err != nil {
			return fmt.Errorf("run %s: %w", solution.Name, err)
		}
		if failure != nil {
			visit(solution.Name, *failure)
		}
	}
	return nil
}

// firstFailure is nil too for a solution that has no opinion: it is too slow, or this worker cannot run it.
func (j Jury) firstFailure(ctx context.Context, solution problem.JuryProgram, tests []problem.Test) (*submission.TestResult, error) {
	compiled, err := j.Slot.Build(ctx, j.Blobs, solution.Program)
	if errors.Is(err, runner.ErrUnavailable) {
		return nil, nil
	}
	if err != nil || compiled.Executable == nil {
		return nil, err
	}
	defer compiled.Executable.Close()
	for i, test := range tests {
		j.progress("solutions", i, len(tests))
		result, err := judge.RunTest(ctx, j.Slot, j.Blobs, j.Revision, compiled.Executable, test)
		if err != nil || result.Verdict == submission.TimeLimit {
			return nil, err
		}
		if result.Verdict != submission.Accepted {
			return &result, nil
		}
	}
	return nil, nil
}
