package worker

import (
	"context"
	"errors"
	"time"

	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/store"
)

func init() {
	register(kind{
		name:      job.Prepare,
		subject:   "pool",
		runInSlot: (*worker).preparePool,
		retry:     usualRetry,
		giveUp:    (*worker).giveUpPreparing,
		yields:    true,
	})
}

// prepareDeadline leaves room to build many programs. It only ends a job that hangs.
const prepareDeadline = 20 * time.Minute

func (w *worker) preparePool(t *task, slot *runner.Slot) error {
	ctx, cancel := context.WithTimeout(t.ctx, prepareDeadline)
	defer cancel()
	pool, err := w.store.PoolToPrepare(ctx, t.Subject)
	if errors.Is(err, store.ErrNotFound) {
		return w.finish(t)
	}
	if err != nil {
		return err
	}
	var content []byte
	// Staff make several revisions in a row. The few submissions to an earlier one are explained without a pool.
	if pool.Current {
		if content, err = w.buildPool(ctx, slot, pool); err != nil {
			return err
		}
	}
	return persist(t.ctx, func(ctx context.Context) error { return w.store.RecordPool(ctx, t.Lease, t.Subject, content, "") })
}

func (w *worker) buildPool(ctx context.Context, slot *runner.Slot, pool store.PoolToPrepare) ([]byte, error) {
	revision, err := w.store.Revision(ctx, pool.ProblemID, pool.Revision)
	if err != nil {
		return nil, err
	}
	oracle, err := w.openOracle(ctx, slot, pool.ProblemID, revision, explain.ProgramOptions{})
	if err != nil {
		return nil, err
	}
	defer oracle.close(ctx)
	return oracle.BuildPool(ctx)
}

// giveUpPreparing lets the explanations that wait go ahead without a pool.
func (w *worker) giveUpPreparing(ctx context.Context, t *task, cause string) error {
	return w.store.GiveUp(ctx, t.Lease, cause, func(tx *store.Store) error { return tx.RecordPool(ctx, t.Lease, t.Subject, nil, cause) })
}
