package worker

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/store"
)

func init() {
	register(kind{
		name:      job.Explain,
		subject:   "explain",
		run:       (*worker).explainWithoutSlot,
		runInSlot: (*worker).explainInSlot,
		retry:     usualRetry,
		giveUp:    (*worker).giveUpExplaining,
		yields:    true,
	})
}

const (
	explainDeadline = explain.Budget + 3*time.Minute
	// maxEvidence bounds the answers that a diagnosis looks at.
	maxEvidence = 200
)

// explainer finds the explanation of a submission. The problem that it is given has no slot, and no
// oracle but an engine's.
type explainer func(context.Context, explain.Problem, store.Submission) (submission.Explanation, error)

func (w *worker) explainWithoutSlot(t *task) error {
	return w.explain(t, nil, func(ctx context.Context, p explain.Problem, s store.Submission) (submission.Explanation, error) {
		if s.Language != "" {
			panic(errNeedsSlot)
		}
		return w.explainAnswers(ctx, p, s)
	})
}

func (w *worker) explainInSlot(t *task, slot *runner.Slot) error {
	ready := w.host.Status().IDs(runner.Ready)
	return w.explain(t, ready, func(ctx context.Context, p explain.Problem, s store.Submission) (submission.Explanation, error) {
		p.Slot = slot
		if p.Oracle == nil && !p.Revision.Explainable() {
			return w.explainUnsearched(ctx, slot, p.Revision, s)
		}
		if s.Language != "" {
			return w.explainProgram(ctx, t, p, s)
		}
		return w.explainAnswers(ctx, p, s)
	})
}

// explain passes the job on if the problem's checker needs more than the ready languages.
func (w *worker) explain(t *task, ready []string, find explainer) error {
	return w.followUp(t, func(ctx context.Context, s store.Submission) error {
		explanation, err := w.findExplanation(ctx, s, ready, find)
		if err != nil {
			return err
		}
		record := func(ctx context.Context) error { return w.recordExplanation(ctx, t, s, explanation) }
		if err := persist(t.ctx, record); err == nil || t.ctx.Err() == nil {
			return err
		}
		// The job was interrupted once the explanation was finished, perhaps while the program was being grouped.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(t.ctx), settleTimeout)
		defer cancel()
		return record(ctx)
	})
}

// recordExplanation leaves a program that has not been grouped to a job of its own.
func (w *worker) recordExplanation(ctx context.Context, t *task, s store.Submission, x submission.Explanation) error {
	if s.Language == "" || x.Outcome == submission.OutcomeNotSearched {
		return w.store.RecordExplanation(ctx, t.Lease, t.Subject, x)
	}
	if err := w.checkStillShowable(ctx, s, x.Counterexample); err != nil {
		return err
	}
	return w.store.Transact(ctx, func(tx *store.Store) error {
		if err := tx.RecordExplanation(ctx, t.Lease, t.Subject, x); err != nil {
			return err
		}
		return tx.QueuePlacements(ctx, t.Subject)
	})
}

func (w *worker) findExplanation(ctx context.Context, s store.Submission, ready []string, find explainer) (submission.Explanation, error) {
	oracle, known := explain.OracleOf(s.Engine)
	revision, err := w.store.Revision(ctx, s.ProblemID, s.Judgement.Revision)
	if err != nil {
		return submission.Explanation{}, err
	}
	if !known && s.Language == "" {
		return w.explainUnsearched(ctx, nil, revision, s)
	}
	if err := w.requireChecker(ctx, ready, revision); err != nil {
		return submission.Explanation{}, err
	}
	return find(ctx, explain.Problem{Oracle: oracle, Revision: revision, Blobs: w.blobs}, s)
}

// withSummary keeps a named wrong solution's sentence with the explanation, which then reads without its revision.
func withSummary(x submission.Explanation, revision *problem.Revision) submission.Explanation {
	if program, found := revision.ProgramNamed(x.MistakeID); found {
		x.MistakeSummary = program.Summary
	}
	return x
}

func (w *worker) explainProgram(ctx context.Context, t *task, p explain.Problem, s store.Submission) (submission.Explanation, error) {
	var explanation submission.Explanation
	err := w.withRequestOn(ctx, t, p, s, func(request explain.Request) (err error) {
		explanation, err = w.explainAndPlace(ctx, p.Slot, request, s)
		return err
	})
	return withSummary(explanation, p.Revision), err
}

func (w *worker) explainAnswers(ctx context.Context, p explain.Problem, s store.Submission) (submission.Explanation, error) {
	answers, err := w.tiedAnswers(ctx, s)
	if err != nil {
		return submission.Explanation{}, err
	}
	public := problem.TestsThatAre(p.Revision.Tests, problem.Sample, problem.Open)
	inputs, err := explain.Inputs(ctx, p.Oracle, w.blobs, public)
	if err != nil {
		return submission.Explanation{}, err
	}
	var open []explain.Input
	inputOf := map[blob.Hash]explain.Input{}
	for i, test := range public {
		inputOf[test.Input.Hash] = inputs[i]
		if test.Visibility == problem.Open {
			open = append(open, inputs[i])
		}
	}
	_, current, err := w.store.CurrentRevision(ctx, s.Problem)
	if err != nil {
		return submission.Explanation{}, err
	}
	openSince := slices.DeleteFunc(problem.TestsThatAre(current.Tests, problem.Open), func(test problem.Test) bool {
		return slices.ContainsFunc(public, func(old problem.Test) bool { return old.Visibility == problem.Open && old.Input == test.Input })
	})
	newer, err := explain.Inputs(ctx, p.Oracle, w.blobs, openSince)
	if err != nil {
		return submission.Explanation{}, err
	}
	open = append(open, newer...)
	var evidence []explain.Evidence
	for _, answer := range answers[:min(len(answers), maxEvidence)] {
		// An answer too long to be kept as text is no mistake's, and its empty Text says so.
		if input, unchanged := inputOf[answer.Input]; unchanged {
			evidence = append(evidence, explain.Evidence{Input: input, Output: answer.Text})
		}
	}
	explanation, err := p.Answers(ctx, evidence, open)
	if err != nil {
		return submission.Explanation{}, err
	}
	explanation.Findings, err = w.answerFindings(ctx, p.Revision, s, answers)
	return explanation, err
}

// giveUpExplaining keeps a failing input that has been shown.
func (w *worker) giveUpExplaining(ctx context.Context, t *task, cause string) error {
	s, err := w.store.AsJudged(ctx, t.Subject)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	explanation := s.Judgement.FollowUp.Progress.Complete(submission.Explanation{Outcome: submission.OutcomeNotFound})
	return w.store.GiveUp(ctx, t.Lease, cause, func(tx *store.Store) error {
		return tx.RecordExplanation(ctx, t.Lease, t.Subject, explanation)
	})
}
