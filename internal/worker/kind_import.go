package worker

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/airjudge/airjudge/internal/base/disk"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/store"
	"github.com/airjudge/airjudge/internal/worker/importer"
)

func init() {
	register(kind{
		name:      job.Import,
		subject:   "import",
		run:       (*worker).importWithoutSlot,
		runInSlot: (*worker).importInSlot,
		retry:     usualRetry,
		giveUp:    (*worker).giveUpImport,
		// An import could take longer than any gap between submissions, so it would never end if it yielded.
		// For that reason it must not have every slot.
		oneAtATime: true,
	})
}

const importDeadline = 6 * time.Hour

func (w *worker) importInSlot(t *task, slot *runner.Slot) error {
	return w.runImport(t, importer.Host{Slot: slot, LanguagesFor: func(ctx context.Context, revision *problem.Revision) ([]string, error) {
		status, err := w.host.Await(ctx, func(s runner.Status) bool { return len(s.IDs(runner.Testing)) == 0 })
		if err != nil {
			return nil, err
		}
		return w.languagesForPackage(ctx, status, revision)
	}})
}

// importWithoutSlot is for a package that came while no worker had a sandbox. If this one has one by now,
// the job moves to the slots, so that the package's programs are run after all.
func (w *worker) importWithoutSlot(t *task) error {
	status, err := w.host.Await(t.ctx, func(s runner.Status) bool {
		return len(s.IDs(runner.Ready)) > 0 || len(s.IDs(runner.Testing)) == 0
	})
	if err != nil {
		return err
	}
	if len(status.IDs(runner.Ready)) > 0 {
		return misroutedError{job.Route{Lane: job.Background}}
	}
	return w.runImport(t, importer.Host{LanguagesFor: func(ctx context.Context, revision *problem.Revision) ([]string, error) {
		return w.languagesForPackage(ctx, status, revision)
	}})
}

func (w *worker) languagesForPackage(ctx context.Context, status runner.Status, revision *problem.Revision) ([]string, error) {
	ready := status.IDs(runner.Ready)
	if err := w.requireChecker(ctx, ready, revision); err != nil {
		return nil, err
	}
	// The package's programs would be skipped in a language that only lacks room.
	for _, l := range status.Languages {
		if l.State == runner.Failed && disk.Full(l.Err) {
			return nil, l.Err
		}
	}
	return ready, nil
}

func (w *worker) runImport(t *task, host importer.Host) error {
	ctx, cancel := context.WithTimeout(t.ctx, importDeadline)
	defer cancel()
	stored, err := w.store.Import(ctx, t.Subject)
	if errors.Is(err, store.ErrNotFound) {
		return w.finish(t)
	}
	if err != nil {
		return err
	}
	refused, err := importer.Install(ctx, w.store, t.Lease, stored, host)
	if refused != nil {
		err = persist(t.ctx, func(ctx context.Context) error { return w.store.RecordImport(ctx, t.Lease, stored.ID, *refused) })
	}
	if err != nil {
		return err
	}
	// The upload itself is no longer needed. What is not collected now will be later.
	if err := w.store.CollectBlobs(w.working); err != nil {
		slog.WarnContext(ctx, "could not collect blobs", "error", err)
	}
	w.queue.Hint(queue.Import.Of(stored.ID))
	return nil
}

func (w *worker) giveUpImport(ctx context.Context, t *task, cause string) error {
	defer w.queue.Hint(queue.Import.Of(t.Subject))
	report := store.ImportReport{Errors: []problem.Finding{{Code: "judge_error", Message: cause}}}
	return w.store.GiveUp(ctx, t.Lease, cause, func(tx *store.Store) error { return tx.RecordImport(ctx, t.Lease, t.Subject, report) })
}
