package worker

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"time"

	"github.com/airjudge/airjudge/internal/base/disk"
	"github.com/airjudge/airjudge/internal/base/metrics"
	"github.com/airjudge/airjudge/internal/base/recovery"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/store"
)

const (
	// A job is suspected of killing workers once it has failed more often than trustedFailures.
	trustedFailures = 1
	anyFailures     = math.MaxInt32
	settleTimeout   = 3 * time.Second
	// outageDelay is how long a job rests after a full disk or a read-only database has stopped it.
	outageDelay   = 10 * time.Second
	maxCauseBytes = 4 << 10
	// poolDelay is how long an explanation rests before it looks for its pool again.
	poolDelay = time.Second
)

// settle lets go of a job. Unless failure is nil, the job is still there, and must be tried again or given up.
// Whatever goes wrong here, the lease runs out and another claim settles it.
func (w *worker) settle(t *task, failure error) {
	defer w.release(t)
	if failure == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.ctx), settleTimeout)
	defer cancel()
	var err error
	cause := describe(failure)
	misrouted, isMisrouted := errors.AsType[misroutedError](failure)
	interruption := context.Cause(t.ctx)
	switch {
	case errors.Is(failure, store.ErrLeaseLost) || errors.Is(interruption, store.ErrLeaseLost):
		slog.WarnContext(ctx, "lost the lease on a job, and recorded nothing")
		w.counter.Add(func(counts *metrics.Counts) { counts.LeaseLosses++ })
	case interruption != nil:
		slog.InfoContext(ctx, "handing a job back", "cause", interruption)
		err = w.store.HandBack(ctx, t.Lease)
		w.queue.Announce(job.Ticket{ID: t.JobID, Lane: t.Lane})
	case isMisrouted:
		slog.InfoContext(ctx, "passing a job on", "cause", cause)
		// A search stays before the other background work, and a challenge behind it.
		if t.Lane == job.Searches || t.Lane == job.Challenges {
			misrouted.route.Lane = t.Lane
		}
		err = w.store.Reroute(ctx, t.Lease, misrouted.route)
		w.queue.Announce(job.Ticket{ID: t.JobID, Lane: misrouted.route.Lane})
	case errors.Is(failure, errPoolNotReady):
		err = w.store.Defer(ctx, t.Lease, poolDelay)
	case disk.Full(failure):
		err = w.settleFullDisk(t, cause)
	case store.ReadOnly(failure) || store.DiskFull(failure):
		slog.WarnContext(ctx, "Postgres refused a job's write, and the job keeps its try", "error", cause)
		err = w.store.Defer(ctx, t.Lease, outageDelay)
	default:
		err = w.retryOrGiveUp(ctx, t, t.kind.retry, cause)
	}
	if err != nil {
		slog.WarnContext(ctx, "could not let go of a job, so its lease will run out", "error", err)
	}
}

// settleFullDisk blames the job only if the disk has room once the job and the caches are gone.
// It still gets all its tries, since other jobs may have taken the room, or another worker may have more.
func (w *worker) settleFullDisk(t *task, cause string) error {
	w.noteFullDisk()
	// Emptying the caches may be slow, so the time to settle starts here.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.ctx), settleTimeout)
	defer cancel()
	if !w.hasRoom() {
		slog.WarnContext(ctx, "a job ran out of disk, and keeps its try", "error", cause)
		return w.store.Defer(ctx, t.Lease, outageDelay)
	}
	slowly := retry{maxTries: t.kind.retry.maxTries, backoff: func(int) time.Duration { return outageDelay }}
	return w.retryOrGiveUp(ctx, t, slowly, "the job needs more disk than the worker has free: "+cause)
}

func (w *worker) retryOrGiveUp(ctx context.Context, t *task, r retry, cause string) error {
	if t.Tries >= r.maxTries {
		return w.giveUp(ctx, t, fmt.Sprintf("gave up after %d tries: %s", r.maxTries, cause))
	}
	slog.WarnContext(ctx, "a job failed, and will be tried again", "try", t.Tries, "error", cause)
	return w.store.Postpone(ctx, t.Lease, r.backoff(t.Tries), cause)
}

func (w *worker) giveUp(ctx context.Context, t *task, cause string) error {
	slog.ErrorContext(ctx, "giving a job up", "cause", cause)
	return recovery.Do(ctx, func() error { return t.kind.giveUp(w, ctx, t, cause) })
}
