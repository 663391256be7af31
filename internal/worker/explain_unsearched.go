package worker

// A problem with no oracle cannot be searched, but a failed sample and submitted answers still have findings.

import (
	"context"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine/builtin"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/store"
)

// explainUnsearched needs a slot only for a program.
func (w *worker) explainUnsearched(ctx context.Context, slot *runner.Slot, revision *problem.Revision, s store.Submission) (submission.Explanation, error) {
	if s.Language == "" {
		answers, err := w.tiedAnswers(ctx, s)
		if err != nil {
			return submission.Explanation{}, err
		}
		findings, err := w.answerFindings(ctx, revision, s, answers)
		return submission.Explanation{Outcome: submission.OutcomeNotSearched, Findings: findings}, err
	}
	program, err := w.program(ctx, s.Language, s.Source)
	if err != nil {
		return submission.Explanation{}, err
	}
	return explain.Samples(ctx, slot, explain.Request{Revision: revision, Blobs: w.blobs, Program: program, Tests: s.Judgement.Tests})
}

// tiedAnswers are a submission's answers, each with the input that it was given for.
func (w *worker) tiedAnswers(ctx context.Context, s store.Submission) ([]submission.Answer, error) {
	answers, err := w.store.Answers(ctx, s.ID)
	if err != nil {
		return nil, err
	}
	submitted, err := w.store.Revision(ctx, s.ProblemID, s.Revision)
	if err != nil {
		return nil, err
	}
	submission.TieToInputs(answers, submitted.Tests)
	return answers, nil
}

// answerFindings keeps the open tests' answers secret whatever the problem takes today, unless they are a built-in problem's own.
func (w *worker) answerFindings(ctx context.Context, revision *problem.Revision, s store.Submission, answers []submission.Answer) ([]submission.Finding, error) {
	takesAnswers := problem.Problem{Policy: problem.Policy{Accepts: problem.AcceptsBoth}}
	practice := s.Engine != "" && !builtin.GradesPrivateAnswers(takesAnswers, revision)
	return explain.GradedAnswers{Revision: revision, Blobs: w.blobs, Answers: answers, Tests: s.Judgement.Tests, Practice: practice}.Findings(ctx)
}
