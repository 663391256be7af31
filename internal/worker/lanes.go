package worker

// Every job waits in one lane, and each lane has its own loop, so that quick work never waits behind slow.
//
//	answers     answers for the default validator, in batches, with no sandbox
//	checks      answers for a checker, two at a time, beside the slots that run programs
//	programs    programs and runs, in the slots
//	searches    first failing inputs, in the slots that programs leave
//	background  rejudges, explanations and imports, in the slots that those leave
//	challenges  accepted programs on fresh inputs, on a worker that is mostly idle
//	light       background work that needs no sandbox
//	webhooks    deliveries, a few at a time for each receiver
//
// For example, while a rejudge of 500 programs fills the background lane, a student's answers are graded
// at once in the answers lane, and her program takes a slot from the rejudge within 0.1 s.
//
// Within a lane, the store's claim says whose turn it is. Redis only says when to look, and each loop
// looks once a second anyway.

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/airjudge/airjudge/internal/base/wait"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/store"
	"github.com/airjudge/airjudge/internal/worker/slots"
)

const (
	answerBatch   = 256
	answerEntries = 64
	lightBatch    = 32
	checksAtOnce  = 2
	// anyWorker is the consumer group for jobs that need no sandbox.
	anyWorker = "any"
)

// serveAnswers takes the jobs that Redis names, and sweeps Postgres for those that it never did.
func (w *worker) serveAnswers(ctx context.Context) {
	var sweepAt time.Time
	for ctx.Err() == nil {
		if time.Now().After(sweepAt) {
			if w.sweep(job.Answers, answerBatch) {
				continue // A backlog goes first.
			}
			sweepAt = time.Now().Add(queue.SweepEvery)
		}
		ids := w.queue.Await(ctx, anyWorker, answerEntries, job.Answers)
		if len(ids) == 0 {
			sweepAt = time.Time{}
			continue
		}
		for batch := range slices.Chunk(ids, answerBatch) {
			tasks := w.claim(func(ctx context.Context, by store.Claimant) ([]store.Claimed, error) {
				return w.store.ClaimByID(ctx, by, batch)
			})
			w.perform(tasks...)
		}
	}
}

// sweep reports whether a lane may have more. A job that has failed before
// goes alone, since it may be what killed its batch.
func (w *worker) sweep(lane job.Lane, batch int) (more bool) {
	fresh := w.claimWanted(store.Wanted{Lane: lane, Limit: batch})
	w.perform(fresh...)
	single := w.claimWanted(store.Wanted{Lane: lane, Limit: 1, MaxFailures: anyFailures})
	for _, t := range single {
		w.perform(t)
		more = t.Tries > 1
	}
	return more || len(fresh) == batch
}

func (w *worker) serveLight(ctx context.Context) {
	for ctx.Err() == nil {
		if !w.sweep(job.Light, lightBatch) {
			w.queue.Await(ctx, anyWorker, lightBatch, job.Light)
		}
	}
}

// serveChecks claims nothing more while a suspect job runs.
func (w *worker) serveChecks(ctx context.Context) {
	var running sync.WaitGroup
	defer running.Wait()
	taken := make(chan struct{}, min(checksAtOnce, w.settings.SlotCount()))
	for {
		taken <- struct{}{}
		t, found := w.awaitCheck(ctx)
		if !found {
			return
		}
		running.Go(func() {
			w.perform(t)
			<-taken
		})
		if t.suspect() {
			running.Wait()
		}
	}
}

// awaitCheck finds none only once ctx has ended.
func (w *worker) awaitCheck(ctx context.Context) (t *task, found bool) {
	claimer := sandboxClaimer{worker: w}
	for ctx.Err() == nil {
		if t, found := claimer.claimOne(store.Wanted{Lane: job.Checks, MaxFailures: anyFailures}); found {
			return t, true
		}
		claimer.await(ctx, job.Checks)
	}
	return nil, false
}

// slotQueue gives the scheduler the jobs of the lanes that share the slots.
type slotQueue struct{ claimer sandboxClaimer }

func (q *slotQueue) Claim(want slots.Want) (slots.Job, bool) {
	wanted := store.Wanted{Lane: want.Lane, MinAge: want.MinAge, SkipKinds: want.SkipKinds, MaxFailures: anyFailures}
	if want.SkipSuspects {
		wanted.MaxFailures = trustedFailures
	}
	t, found := q.claimer.claimOne(wanted)
	if !found {
		return slots.Job{}, false
	}
	return slots.Job{
		Kind:       t.Kind,
		Yields:     t.kind.yields,
		OneAtATime: t.kind.oneAtATime,
		Suspect:    t.suspect(),
		Run:        func() { q.claimer.worker.perform(t) },
		Yield:      func() { t.interrupt(errYielding) },
	}, true
}

func (q *slotQueue) Await(ctx context.Context) {
	q.claimer.await(ctx, job.Programs, job.Searches, job.Background, job.Challenges)
}

const (
	// headStart lets a worker that has a free slot take a program, before background work is stopped for it here.
	headStart = 10 * time.Millisecond
	// overhearEvery bounds what a stream of programs costs Redis and Postgres for each worker.
	overhearEvery = 50 * time.Millisecond
)

// overhearPrograms spares a program the wait for the next poll, where background work has every slot.
func (w *worker) overhearPrograms(ctx context.Context) {
	for wait.Sleep(ctx, overhearEvery) {
		if w.queue.Overhear(ctx, job.Programs) && wait.Sleep(ctx, headStart) {
			w.slots.Nudge()
		}
	}
}

// sandboxClaimer claims jobs in the languages that the worker can run just now.
type sandboxClaimer struct {
	worker *worker
	// languages are those of the last claim, and changed is closed when the host's are others.
	languages []string
	changed   <-chan struct{}
}

func (c *sandboxClaimer) claimOne(wanted store.Wanted) (t *task, found bool) {
	status := c.worker.host.Status()
	c.languages = c.worker.usable(status)
	c.changed = status.Changed
	if len(c.languages) == 0 {
		return nil, false
	}
	wanted.Languages = c.languages
	wanted.Limit = 1
	tasks := c.worker.claimWanted(wanted)
	if len(tasks) == 0 {
		return nil, false
	}
	return tasks[0], true
}

// await returns when a claim that found nothing is worth making again. It ignores which job Redis names,
// since the claim picks the one whose turn it is.
func (c *sandboxClaimer) await(ctx context.Context, lanes ...job.Lane) {
	if len(c.languages) > 0 {
		c.worker.queue.Await(ctx, strings.Join(c.languages, ","), 1, lanes...)
		return
	}
	select {
	case <-c.changed:
	case <-time.After(diskCheckEvery):
	case <-ctx.Done():
	}
}

const (
	// sendersPerReceiver is each receiver's own allowance. They share none, so those that hang hold up no other.
	sendersPerReceiver = 8
	webhookEntries     = 256
)

// serveWebhooks looks for deliveries whenever one is announced or one ends.
func (w *worker) serveWebhooks(ctx context.Context) {
	var running sync.WaitGroup
	defer running.Wait()
	woken := make(chan struct{}, 1)
	wake := func() {
		select {
		case woken <- struct{}{}:
		default:
		}
	}
	running.Go(func() {
		for ctx.Err() == nil {
			w.queue.Await(ctx, anyWorker, webhookEntries, job.Webhooks)
			wake()
		}
	})
	for ctx.Err() == nil {
		tasks := w.claim(func(ctx context.Context, by store.Claimant) ([]store.Claimed, error) {
			return w.store.ClaimDeliveries(ctx, by, w.busyReceivers())
		})
		for _, t := range tasks {
			running.Go(func() {
				w.perform(t)
				wake()
			})
		}
		if len(tasks) == 0 {
			select {
			case <-woken:
			case <-ctx.Done():
			}
		}
	}
}

// busyReceivers lists the owners of deliveries that have used up their allowance.
func (w *worker) busyReceivers() []int64 {
	var busy []int64
	sending := map[int64]int{}
	for _, t := range w.held.all() {
		if t.Lane != job.Webhooks {
			continue
		}
		sending[t.OwnerID]++
		if sending[t.OwnerID] == sendersPerReceiver {
			busy = append(busy, t.OwnerID)
		}
	}
	return busy
}
