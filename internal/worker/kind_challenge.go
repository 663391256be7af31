package worker

import (
	"context"
	"crypto/rand"

	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/store"
)

func init() {
	register(kind{
		name:      job.Challenge,
		subject:   "challenge",
		runInSlot: (*worker).challenge,
		retry:     usualRetry,
		giveUp:    (*worker).giveUpChallenging,
		yields:    true,
	})
}

func (w *worker) challenge(t *task, slot *runner.Slot) error {
	// While a challenge runs, its worker waits on Redis as an idle one does, so it must be woken for the next.
	defer w.queue.Announce(job.Ticket{ID: t.JobID, Lane: job.Challenges})
	return w.followUp(t, func(ctx context.Context, s store.Submission) error {
		var challenge submission.Challenge
		err := w.withRequest(ctx, t, slot, s, func(request explain.Request) (err error) {
			// One of the inputs may become a hidden test, so no solver must be able to draw them again.
			challenge, err = explain.Challenge(ctx, slot, request, []byte(rand.Text()))
			return err
		})
		if err != nil {
			return err
		}
		return persist(t.ctx, func(ctx context.Context) error {
			if err := w.checkStillShowable(ctx, s, challenge.Counterexample); err != nil {
				return err
			}
			return w.store.RecordChallenge(ctx, t.Lease, t.Subject, challenge)
		})
	})
}

func (w *worker) giveUpChallenging(ctx context.Context, t *task, cause string) error {
	return w.store.GiveUp(ctx, t.Lease, cause, func(tx *store.Store) error {
		return tx.RecordChallenge(ctx, t.Lease, t.Subject, submission.Challenge{})
	})
}
