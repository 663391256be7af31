package worker

// A kind of job is one file, kind_NAME.go, whose init calls register. Nothing else in the worker knows a
// kind by name. Whoever queues the job (store.Enqueue) chooses its lane, and the lane decides whether it
// gets a slot: see lanes.go.

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/store"
)

// kind is all that the worker knows of one kind of job.
//
// A function that runs a job must also end it, in the transaction that stores its result (store.Finish).
// If it returns an error instead, the job is tried again or given up.
type kind struct {
	name job.Kind
	// subject is what the log calls the job's Subject, such as "submission".
	subject string

	// runInSlot runs the job in a lane that has slots. Its slot is never nil.
	runInSlot func(*worker, *task, *runner.Slot) error
	// run runs it in any other lane, or in every lane if there is no runInSlot.
	run func(*worker, *task) error
	// runBatch takes the place of run for a kind that saves work by doing the jobs of one claim together.
	// It returns an error or nil for each.
	runBatch func(*worker, []*task) []error

	retry retry
	// giveUp ends the job by store.GiveUp, with whatever result stands for a fault of the judge.
	giveUp func(w *worker, ctx context.Context, t *task, cause string) error

	// yields means that outside the programs lane it is stopped for live work, and starts again later.
	yields bool
	// oneAtATime means that its jobs get one of a worker's slots between them.
	oneAtATime bool
}

// retry says how often a job is tried, and how long it waits after so many tries have failed.
type retry struct {
	maxTries int
	backoff  func(tries int) time.Duration
}

var usualRetry = retry{maxTries: 5, backoff: func(tries int) time.Duration { return time.Duration(tries) * time.Second }}

var kinds = map[job.Kind]*kind{}

// register is called from init, so a mistake in a kind stops every test.
func register(k kind) {
	switch {
	case kinds[k.name] != nil:
		panic(fmt.Sprintf("the kind %q is registered twice", k.name))
	case k.runInSlot == nil && k.run == nil && k.runBatch == nil:
		panic(fmt.Sprintf("the kind %q has no way to run", k.name))
	case k.subject == "" || k.giveUp == nil || k.retry.maxTries < 1 || k.retry.backoff == nil:
		panic(fmt.Sprintf("the kind %q lacks its subject, giveUp or retry", k.name))
	}
	kinds[k.name] = &k
}

// unknownKind stands for one that a newer version has queued. A newer worker may take the job's next try.
var unknownKind = &kind{
	subject: "subject",
	run: func(_ *worker, t *task) error {
		return fmt.Errorf("this worker is too old for a job of the kind %q", t.Kind)
	},
	retry:  usualRetry,
	giveUp: (*worker).giveUpWithNoResult,
}

func kindOf(name job.Kind) *kind {
	if k, known := kinds[name]; known {
		return k
	}
	return unknownKind
}

// errNeedsSlot is a bug in whatever queued the job, and so a panic. Like any other, it fails that job alone.
var errNeedsSlot = errors.New("the job needs a slot, and was queued in a lane that has none")

// finish ends a job that has no result to store, such as one whose subject has expired.
func (w *worker) finish(t *task) error {
	return persist(t.ctx, func(ctx context.Context) error { return w.store.Finish(ctx, t.Lease) })
}

// giveUpWithNoResult only lists the job as failed.
func (w *worker) giveUpWithNoResult(ctx context.Context, t *task, cause string) error {
	return w.store.GiveUp(ctx, t.Lease, cause, func(tx *store.Store) error { return tx.Finish(ctx, t.Lease) })
}
