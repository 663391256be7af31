// Package inquiries has a worker do, while a request waits, what the API cannot: it has no sandbox.
// store/inquiries.go lists the questions.
package inquiries

import (
	"context"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/wait"
	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/store"
)

// patience covers a wait for a slot, and a run of a slow program on every test.
const patience = 15 * time.Minute

// Asker puts inquiries to the workers.
type Asker struct {
	store  *store.Store
	queue  *queue.Queue
	waiter *wait.Waiter
}

// New returns an Asker.
func New(db *store.Store, q *queue.Queue, waiter *wait.Waiter) *Asker {
	return &Asker{store: db, queue: q, waiter: waiter}
}

// Request is an inquiry with what it takes to answer it.
type Request struct {
	store.Inquiry
	// Needs are the languages of the programs that it runs. With none, it needs no sandbox.
	Needs []string
	// Blobs holds the files that it brings, and may be nil.
	Blobs blob.Source
}

// Ask waits for the reply. The files in that are stored until done is called, which the caller must do unless there is an error.
func (a *Asker) Ask(ctx context.Context, c caller.Caller, request Request) (report store.ImportReport, done func(), err error) {
	release, err := a.waiter.TakePlace(c)
	if err != nil {
		return report, nil, err
	}
	defer release()
	if err := a.checkWorkers(ctx, request.Needs); err != nil {
		return report, nil, err
	}
	route := job.Route{Lane: job.Light}
	if len(request.Needs) > 0 {
		route = job.Route{Lane: job.Background, Needs: request.Needs}
	}
	queued, err := a.store.CreateImport(ctx, job.Inquiry, c.ID, store.ImportRequest{Inquiry: &request.Inquiry}, request.Blobs, route)
	if err != nil {
		return report, nil, err
	}
	done = func() { a.drop(ctx, queued) }
	report, err = a.await(ctx, queued)
	if err == nil && len(report.Errors) > 0 && report.Errors[0].Code == string(wire.JudgeError) {
		err = errUnanswered("the workers failed: " + report.Errors[0].Message)
	}
	if err != nil {
		done()
		return report, nil, err
	}
	return report, done, nil
}

// Reply is Ask for a question whose reply has no files.
func (a *Asker) Reply(ctx context.Context, c caller.Caller, request Request) (store.ImportReport, error) {
	report, done, err := a.Ask(ctx, c, request)
	if err == nil {
		done()
	}
	return report, err
}

func errUnanswered(why string) error {
	return refusal.New(refusal.Unavailable, "no_worker", "nothing was changed, since %s", why)
}

// checkWorkers refuses at once if no live worker could reply, so that nobody waits for nothing.
func (a *Asker) checkWorkers(ctx context.Context, needs []string) error {
	workers, err := a.store.Workers(ctx, store.KeepWorkers)
	if err != nil {
		return err
	}
	workers = slices.DeleteFunc(workers, func(w store.Worker) bool { return !w.Live })
	if len(workers) == 0 {
		return errUnanswered("this needs a worker, and none is running: start one, and try again")
	}
	if !slices.ContainsFunc(workers, func(w store.Worker) bool { return HasLanguages(w, needs) }) {
		return refusal.Invalidf("language_unavailable", "nothing was changed, since no live worker has %s", strings.Join(needs, " and "))
	}
	return nil
}

// HasLanguages takes a language that is still in its self-test as one that the worker has.
func HasLanguages(worker store.Worker, ids []string) bool {
	for _, id := range ids {
		has := func(l store.WorkerLanguage) bool { return l.ID == id && l.State != string(runner.Failed) }
		if !slices.ContainsFunc(worker.Status.Languages, has) {
			return false
		}
	}
	return true
}

func (a *Asker) await(ctx context.Context, queued store.Queued) (store.ImportReport, error) {
	watch := a.queue.Watch(queue.Import.Of(queued.ID))
	defer watch.Close()
	a.queue.Announce(queued.Job)
	deadline := time.After(patience)
	for {
		select {
		case <-watch.Next():
		case <-deadline:
			return store.ImportReport{}, errUnanswered("no worker finished within 15 minutes: see that one is free, and try again")
		case <-a.waiter.Stopping():
			return store.ImportReport{}, errUnanswered("the server is restarting: try again shortly")
		case <-ctx.Done():
			return store.ImportReport{}, ctx.Err()
		}
		stored, err := a.store.Import(ctx, queued.ID)
		if err != nil {
			return store.ImportReport{}, err
		}
		if stored.Report != nil {
			return *stored.Report, nil
		}
	}
}

// drop removes an inquiry with its job, even if the request was cancelled. If it fails, they expire as any import does.
func (a *Asker) drop(ctx context.Context, queued store.Queued) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), store.StatementTimeout)
	defer cancel()
	if err := a.store.DropImport(ctx, queued); err != nil {
		slog.WarnContext(ctx, "could not drop an inquiry", "error", err)
	}
}

// ErrChanged refuses an edit that was checked against a revision which has since changed in a way that matters.
var ErrChanged = refusal.New(refusal.Conflict, "problem_changed", "nothing was changed, since somebody changed the problem while this was being checked: try again")
