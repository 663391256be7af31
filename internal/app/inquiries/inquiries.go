// Package inquiries has a worker do, while a request waits, what the API cannot: it has no sandbox.
// store/inquiries.go lists the questions, and build.go has the build of a checker.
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

// jobType is what differs between an inquiry and the build of a checker.
type jobType struct {
	kind     job.Kind
	patience time.Duration
	// code is that of the refusal where no reply comes, and the next three say why none did.
	code                      string
	noWorker, tooSlow, failed string
	// noLanguage is a format that takes the languages.
	noLanguage string
}

var inquiryJob = jobType{
	kind:       job.Inquiry,
	patience:   15 * time.Minute, // A wait for a slot, and a run of a slow program on every test.
	code:       "no_worker",
	noWorker:   "this needs a worker, and none is running: start one, and try again",
	tooSlow:    "no worker finished within 15 minutes: see that one is free, and try again",
	failed:     "the workers failed: ",
	noLanguage: "nothing was changed, since no live worker has %s",
}

func (t jobType) errUnanswered(why string) error {
	return refusal.New(refusal.Unavailable, t.code, "nothing was changed, since %s", why)
}

// Asker puts inquiries to the workers.
type Asker struct {
	store  *store.Store
	queue  queue.Queue
	waiter *wait.Waiter
}

// New returns an Asker.
func New(db *store.Store, q queue.Queue, waiter *wait.Waiter) *Asker {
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
	route := job.Route{Lane: job.Light}
	if len(request.Needs) > 0 {
		route = job.Route{Lane: job.Background, Needs: request.Needs}
	}
	return a.send(ctx, c, inquiryJob, store.ImportRequest{Inquiry: &request.Inquiry}, request.Blobs, route)
}

// Reply is Ask for a question whose reply has no files.
func (a *Asker) Reply(ctx context.Context, c caller.Caller, request Request) (store.ImportReport, error) {
	report, done, err := a.Ask(ctx, c, request)
	if err == nil {
		done()
	}
	return report, err
}

// send queues a job and waits for its report. done is as for Ask.
func (a *Asker) send(ctx context.Context, c caller.Caller, t jobType, request store.ImportRequest, blobs blob.Source, route job.Route) (report store.ImportReport, done func(), err error) {
	if err := a.checkWorkers(ctx, t, route.Needs); err != nil {
		return report, nil, err
	}
	queued, err := a.store.CreateImport(ctx, t.kind, c.ID, request, blobs, route)
	if err != nil {
		return report, nil, err
	}
	done = func() { a.drop(ctx, queued) }
	report, err = a.await(ctx, t, queued)
	if err == nil && len(report.Errors) > 0 && report.Errors[0].Code == string(wire.JudgeError) {
		err = t.errUnanswered(t.failed + report.Errors[0].Message)
	}
	if err != nil {
		done()
		return report, nil, err
	}
	return report, done, nil
}

// checkWorkers refuses at once if no live worker could reply, so that nobody waits for nothing.
func (a *Asker) checkWorkers(ctx context.Context, t jobType, needs []string) error {
	workers, err := a.store.Workers(ctx, store.KeepWorkers)
	if err != nil {
		return err
	}
	workers = slices.DeleteFunc(workers, func(w store.Worker) bool { return !w.Live })
	if len(workers) == 0 {
		return t.errUnanswered(t.noWorker)
	}
	if !slices.ContainsFunc(workers, func(w store.Worker) bool { return hasLanguages(w, needs) }) {
		return refusal.Invalidf("language_unavailable", t.noLanguage, strings.Join(needs, " and "))
	}
	return nil
}

// hasLanguages takes a language that is still in its self-test as one that the worker has.
func hasLanguages(worker store.Worker, ids []string) bool {
	for _, id := range ids {
		has := func(l store.WorkerLanguage) bool { return l.ID == id && l.State != string(runner.Failed) }
		if !slices.ContainsFunc(worker.Status.Languages, has) {
			return false
		}
	}
	return true
}

func (a *Asker) await(ctx context.Context, t jobType, queued store.Queued) (store.ImportReport, error) {
	watch := a.queue.Watch(queue.Import.Of(queued.ID))
	defer watch.Close()
	a.queue.Announce(queued.Job)
	deadline := time.After(t.patience)
	for {
		select {
		case <-watch.Next():
		case <-deadline:
			return store.ImportReport{}, t.errUnanswered(t.tooSlow)
		case <-a.waiter.Stopping():
			return store.ImportReport{}, t.errUnanswered("the server is restarting: try again shortly")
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

// drop removes what send stored, even if the request was cancelled. If it fails, that expires as any import does.
func (a *Asker) drop(ctx context.Context, queued store.Queued) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), store.StatementTimeout)
	defer cancel()
	if err := a.store.DropImport(ctx, queued); err != nil {
		slog.WarnContext(ctx, "could not drop an inquiry or a build", "error", err)
	}
}

// ErrChanged refuses an edit that was checked against a revision which has since changed in a way that matters.
var ErrChanged = refusal.New(refusal.Conflict, "problem_changed", "nothing was changed, since somebody changed the problem while this was being checked: try again")
