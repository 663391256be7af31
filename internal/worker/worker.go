// Package worker claims jobs, runs them and records their results.
//
// lanes.go has the loops that claim jobs. task.go runs what they claim, as the job's kind says (kind.go),
// and settle.go decides what becomes of a job that fails.
package worker

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/config"
	"github.com/airjudge/airjudge/internal/base/metrics"
	"github.com/airjudge/airjudge/internal/base/webhook"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/store"
	"github.com/airjudge/airjudge/internal/worker/slots"
)

const (
	// stopGrace is how long jobs may go on after a signal, before they are handed back.
	stopGrace      = 5 * time.Second
	blobCacheBytes = 4 << 30
)

type worker struct {
	store    *store.Store
	queue    queue.Queue
	host     *runner.Host
	slots    *slots.Scheduler
	blobs    *blob.Cache
	sender   *webhook.Sender
	counter  *metrics.Counter
	settings config.Worker
	hostname string
	claimant store.Claimant
	// remembered has the versions of the languages that the heartbeat has stored, by id.
	remembered map[string]string

	// working outlives the signal to stop by stopGrace. Every job runs under it.
	working context.Context
	held    heldTasks
	disk    diskState
}

// Run works until ctx ends.
// Unless watch is nil, it runs beside the worker, and may follow how the languages get ready.
func Run(ctx context.Context, s *store.Store, q queue.Queue, settings config.Worker, watch func(*runner.Host)) error {
	hostname, err := os.Hostname()
	if err != nil {
		return fmt.Errorf("name this worker: %w", err)
	}
	working, stopWork := context.WithCancelCause(context.WithoutCancel(ctx))
	defer stopWork(errStopping)
	w := &worker{
		store: s, queue: q, settings: settings, hostname: hostname, working: working,
		blobs:  blob.NewCache(s, filepath.Join(settings.CacheDir(), "blobs"), store.SmallBlobBytes, blobCacheBytes),
		sender: webhook.NewSender(settings.PrivateWebhooks), counter: metrics.NewCounter(),
		claimant:   store.Claimant{Worker: hostname + "-" + strings.ToLower(rand.Text()[:6]), Term: settings.Lease},
		slots:      slots.New(settings.SlotCount()),
		remembered: map[string]string{},
		held:       heldTasks{tasks: map[*task]bool{}},
	}
	w.host, err = w.startHost(ctx)
	if err != nil {
		return err
	}
	if watch != nil {
		go watch(w.host)
	}
	w.checkDisk()
	slog.Info("the worker has started", "worker", w.claimant.Worker, "slots", settings.SlotCount())

	var upkeep sync.WaitGroup
	upkeep.Go(w.renewLeases)
	upkeep.Go(w.sendHeartbeats)
	context.AfterFunc(ctx, func() { time.AfterFunc(stopGrace, func() { stopWork(errStopping) }) })
	w.serve(ctx)
	stopWork(errStopping)
	upkeep.Wait()
	return w.host.Close()
}

// serve returns once ctx has ended and no job is held.
func (w *worker) serve(ctx context.Context) {
	var loops sync.WaitGroup
	loops.Go(func() { w.serveAnswers(ctx) })
	loops.Go(func() { w.serveLight(ctx) })
	loops.Go(func() { w.serveChecks(ctx) })
	loops.Go(func() { w.slots.Serve(ctx, &slotQueue{sandboxClaimer{worker: w}}) })
	loops.Go(func() { w.overhearPrograms(ctx) })
	loops.Go(func() { w.serveWebhooks(ctx) })
	loops.Go(func() { w.watchDisk(ctx) })
	loops.Go(func() { w.watchWithdrawn(ctx) })
	loops.Go(func() { w.expireLoop(ctx) })
	loops.Wait()
}
