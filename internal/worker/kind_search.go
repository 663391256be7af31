package worker

import (
	"context"

	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/store"
)

func init() {
	register(kind{
		name:      job.Search,
		subject:   "search",
		runInSlot: (*worker).search,
		retry:     usualRetry,
		giveUp:    (*worker).giveUpExplaining,
		yields:    true,
	})
}

// search runs one round of the search for a first failing input, and passes the job on to its next step.
func (w *worker) search(t *task, slot *runner.Slot) error {
	return w.followUp(t, func(ctx context.Context, s store.Submission) error {
		next := job.Background
		if s.Judgement.FollowUp.Progress.Shown == nil {
			err := w.withRequest(ctx, t, slot, s, func(request explain.Request) error {
				again, err := explain.FirstFailure(ctx, slot, request)
				if again {
					next = job.Searches
				}
				return err
			})
			if err != nil {
				return err
			}
		}
		return persist(t.ctx, func(ctx context.Context) error {
			ticket, err := w.store.AdvanceFollowUp(ctx, t.Lease, next, s.Judgement.FollowUp.Superseded)
			w.queue.Announce(ticket)
			return err
		})
	})
}
