package worker

// A wrong program is put in its group by the job that explains it, whose runs it can use again. The job of this kind
// is for the rest: explanations that are older than groups, and those that had no time left on a busy machine.

import (
	"context"
	"errors"
	"log/slog"

	"github.com/airjudge/airjudge/internal/domain/grouping"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/store"
)

func init() {
	register(kind{
		name:      job.Group,
		subject:   "judgement",
		runInSlot: (*worker).group,
		retry:     usualRetry,
		giveUp:    (*worker).giveUpGrouping,
		yields:    true,
	})
}

// explainAndPlace is explain.Program, after which the program is put in its group. Where that fails or is
// interrupted, the explanation stands.
func (w *worker) explainAndPlace(ctx context.Context, slot *runner.Slot, request explain.Request, s store.Submission) (submission.Explanation, error) {
	request.Runs = &explain.Runs{}
	explanation, err := explain.Program(ctx, slot, request)
	if err != nil {
		return explanation, err
	}
	placement, err := w.place(ctx, slot, request, s, explanation)
	if err == nil && placement.Reason != grouping.Pending {
		err = w.store.RecordPlacement(ctx, s.Judgement.ID, placement)
	}
	if err != nil && ctx.Err() == nil {
		slog.WarnContext(ctx, "could not group a program, which is left to a job of its own", "error", err)
	}
	return explanation, nil
}

func (w *worker) place(ctx context.Context, slot *runner.Slot, request explain.Request, s store.Submission, x submission.Explanation) (grouping.Placement, error) {
	return explain.Group(ctx, slot, explain.GroupRequest{
		Request: request, Explanation: x, Digest: grouping.OracleDigest(s.Engine, request.Revision), Store: w.store.Behaviours(s.ProblemID),
	})
}

func (w *worker) group(t *task, slot *runner.Slot) error {
	s, err := w.store.AsJudged(t.ctx, t.Subject)
	if errors.Is(err, store.ErrNotFound) || err == nil && !s.Judgement.Counts {
		return w.finish(t)
	}
	if err != nil {
		return err
	}
	placement, err := w.placeExplained(t, slot, s)
	if err != nil {
		return err
	}
	defer w.queue.Hint(queue.Groups.Of(s.ProblemID))
	return persist(t.ctx, func(ctx context.Context) error { return w.store.FinishPlacing(ctx, t.Lease, t.Subject, placement) })
}

// placeExplained has none of the runs that were made for the explanation.
func (w *worker) placeExplained(t *task, slot *runner.Slot, s store.Submission) (grouping.Placement, error) {
	placement := grouping.Placement{Reason: grouping.NoFailingInput}
	x := s.Judgement.Explanation
	if x == nil {
		return placement, nil // An admin has had it explained again, which will place it.
	}
	if reason, isRuledOut := explain.Ungroupable(*x); isRuledOut {
		return grouping.Placement{Reason: reason}, nil
	}
	ctx, cancel := context.WithTimeout(t.ctx, 2*explainDeadline)
	defer cancel()
	err := w.withRequest(ctx, t, slot, s, func(request explain.Request) (err error) {
		request.Unhurried = true
		placement, err = w.place(ctx, slot, request, s, *x)
		return err
	})
	return placement, err
}

func (w *worker) giveUpGrouping(ctx context.Context, t *task, cause string) error {
	return w.store.GiveUp(ctx, t.Lease, cause, func(tx *store.Store) error {
		return tx.FinishPlacing(ctx, t.Lease, t.Subject, grouping.Placement{Reason: grouping.Failed})
	})
}
