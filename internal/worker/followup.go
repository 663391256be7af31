package worker

// What the jobs that follow a verdict have in common: the search, the explanation and the challenge.
// store/followups.go describes their life.

import (
	"context"
	"errors"
	"log/slog"

	"github.com/airjudge/airjudge/internal/app/redact"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/account"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine/builtin"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/store"
)

// followUp calls do with the job's submission, unless its judgement no longer counts or the job is shelved.
func (w *worker) followUp(t *task, do func(context.Context, store.Submission) error) error {
	ctx, cancel := context.WithTimeout(t.ctx, explainDeadline)
	defer cancel()
	s, err := w.store.AsJudged(ctx, t.Subject)
	if errors.Is(err, store.ErrNotFound) || err == nil && !s.Judgement.Counts {
		return w.finish(t)
	}
	if err != nil {
		return err
	}
	// Whoever waits for a job that is shelved must hear of it too, so as to ask.
	defer w.queue.Hint(queue.Submission.Of(s.ID))
	defer w.queue.Hint(queue.Groups.Of(s.ProblemID))
	wanted, err := w.isWanted(ctx, s)
	if err != nil {
		return err
	}
	if !wanted {
		if shelved, err := w.store.ShelveFollowUp(ctx, t.Lease, t.Subject); shelved || err != nil {
			return err
		}
	}
	return do(ctx, s)
}

// isWanted reports whether anybody is likely to read a follow-up. Staff read challenges whatever the feedback.
func (w *worker) isWanted(ctx context.Context, s store.Submission) (bool, error) {
	j := s.Judgement
	switch {
	case j.FollowUp.AskedBy != "":
		return true, nil
	case j.Explanation != nil || j.Challenge != nil:
		return true, nil // An admin has retried a job that was given up.
	case j.FollowUp.Superseded:
		return false, nil
	case j.Challengeable || s.Assignment == nil && s.Feedback == problem.FeedbackFull:
		return true, nil
	}
	enrolled, err := w.store.Enrolled(ctx, s.UserID)
	author := access.Person{User: account.User{ID: s.UserID, Role: account.RoleUser}, Memberships: enrolled.Memberships, Now: enrolled.Now}
	return redact.GrantOn(author, s).SeesExplanations(), err
}

// progressSaver stores a job's progress, even once the job has been interrupted. A failure costs only that work.
func (w *worker) progressSaver(t *task, s store.Submission) func(submission.Progress) {
	return func(progress submission.Progress) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(t.ctx), settleTimeout)
		defer cancel()
		if err := w.store.SaveProgress(ctx, t.Lease, progress); err != nil {
			slog.WarnContext(ctx, "could not save a job's progress", "error", err)
		}
		w.queue.Hint(queue.Submission.Of(s.ID))
	}
}

// withRequest calls use with all that is needed to run a submitted program on fresh inputs. It
// does not call it where the judgement's revision has no oracle.
func (w *worker) withRequest(ctx context.Context, t *task, slot *runner.Slot, s store.Submission, use func(explain.Request) error) error {
	oracle, hasEngine := explain.OracleOf(s.Engine)
	revision, err := w.store.Revision(ctx, s.ProblemID, s.Judgement.Revision)
	if err != nil || !hasEngine && !revision.Explainable() {
		return err
	}
	if err := w.requireChecker(ctx, w.host.Status().IDs(runner.Ready), revision); err != nil {
		return err
	}
	return w.withRequestOn(ctx, t, explain.Problem{Oracle: oracle, Revision: revision, Blobs: w.blobs, Slot: slot}, s, use)
}

// withRequestOn has the revision's own programs stand in where the problem has no engine.
func (w *worker) withRequestOn(ctx context.Context, t *task, p explain.Problem, s store.Submission, use func(explain.Request) error) error {
	policy, current, err := w.store.CurrentRevision(ctx, s.Problem)
	if err != nil {
		return err
	}
	request := explain.Request{
		Oracle: p.Oracle, Revision: p.Revision, Blobs: p.Blobs, Tests: s.Judgement.Tests,
		CurrentTests:   current.Tests,
		AvoidOpenTests: avoidsOpenTests(policy, p.Revision, s),
		Progress:       s.Judgement.FollowUp.Progress,
		OnProgress:     w.progressSaver(t, s),
	}
	if request.Oracle == nil {
		pool, err := w.preparedPool(ctx, s.ProblemID, p.Revision.Number)
		if err != nil {
			return err
		}
		options := explain.ProgramOptions{Pool: pool, AvoidOpenTests: request.AvoidOpenTests}
		oracle, err := w.openOracle(ctx, p.Slot, s.ProblemID, p.Revision, options)
		if err != nil {
			return err
		}
		defer oracle.close(ctx)
		request.Oracle = oracle.Programs
	}
	if request.Program, err = w.program(ctx, s.Language, s.Source); err != nil {
		return err
	}
	return use(request)
}

// avoidsOpenTests holds where their answers earn a grade, by the problem's policy or by that of the submission's assignment.
func avoidsOpenTests(p problem.Problem, revision *problem.Revision, s store.Submission) bool {
	if a := s.Assignment; a != nil && (a.Accepts == problem.AcceptsBoth || a.Accepts == problem.AcceptsAnswers) {
		p.Accepts = a.Accepts
	}
	return builtin.GradesPrivateAnswers(p, revision)
}

var errBecameTest = errors.New("the failing input became a test while it was being found")

// checkStillShowable fails a job whose counterexample, which may be nil, staff have just made a test. The next try avoids it.
func (w *worker) checkStillShowable(ctx context.Context, s store.Submission, shown *submission.Counterexample) error {
	if shown == nil {
		return nil
	}
	_, current, err := w.store.CurrentRevision(ctx, s.Problem)
	if err == nil && explain.IsSecretTest(current.Tests, shown.Input) {
		return errBecameTest
	}
	return err
}
