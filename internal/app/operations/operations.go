// Package operations shows an operator the workers, the queue, the audit log and the health of the server.
package operations

import (
	"context"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/app/paging"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/store"
)

// Service holds the use cases of an operator.
type Service struct {
	store *store.Store
	queue queue.Queue
}

// New returns a Service.
func New(db *store.Store, q queue.Queue) *Service {
	return &Service{store: db, queue: q}
}

// Workers lists those that were seen in the last day, the live ones first.
func (svc *Service) Workers(ctx context.Context, c caller.Caller) (wire.List[wire.Worker], error) {
	if err := c.Require(access.Admins); err != nil {
		return wire.List[wire.Worker]{}, err
	}
	workers, err := svc.store.Workers(ctx, store.KeepWorkers)
	return wire.List[wire.Worker]{Items: list.Map(workers, func(w store.Worker) wire.Worker {
		return wire.Worker{
			ID: w.ID, Host: w.Status.Host, Version: w.Status.Version, Live: w.Live, Slots: w.Status.Slots, Running: w.Status.Running,
			Languages: list.Map(w.Status.Languages, viewWorkerLanguage), SandboxError: w.Status.SandboxError, Paused: w.Status.Paused,
			StartedAt: w.StartedAt, LastSeen: w.LastSeen,
		}
	})}, err
}

// Queue says how much work each lane has.
func (svc *Service) Queue(ctx context.Context, c caller.Caller) (wire.List[wire.Lane], error) {
	if err := c.Require(access.Admins); err != nil {
		return wire.List[wire.Lane]{}, err
	}
	lanes, err := svc.store.Lanes(ctx)
	return wire.List[wire.Lane]{Items: list.Map(lanes, viewLane)}, err
}

// FailedJobs lists those that were given up or ended in judge_error, newest first.
func (svc *Service) FailedJobs(ctx context.Context, c caller.Caller, page wire.Page) (wire.List[wire.FailedJob], error) {
	return paging.ListFor(c, access.Admins, page, func(p store.Page) ([]store.FailedJob, error) { return svc.store.FailedJobs(ctx, p) },
		func(failed store.FailedJob) (wire.FailedJob, string) {
			return viewFailedJob(failed), convert.FormatID(failed.ID)
		})
}

// Audit lists who changed what, newest first.
func (svc *Service) Audit(ctx context.Context, c caller.Caller, page wire.Page) (wire.List[wire.AuditEntry], error) {
	return paging.ListFor(c, access.Admins, page, func(p store.Page) ([]store.AuditEntry, error) { return svc.store.AuditLog(ctx, p) },
		func(entry store.AuditEntry) (wire.AuditEntry, string) {
			return viewAuditEntry(entry), convert.FormatID(entry.ID)
		})
}

func viewAuditEntry(e store.AuditEntry) wire.AuditEntry {
	return wire.AuditEntry{ID: convert.FormatID(e.ID), Actor: e.Actor, Action: e.Action, Subject: e.Subject, Detail: e.Detail, CreatedAt: e.CreatedAt}
}

func viewFailedJob(f store.FailedJob) wire.FailedJob {
	return wire.FailedJob{ID: convert.FormatID(f.ID), Kind: string(f.Kind), Subject: convert.FormatID(f.Subject), Cause: f.Cause, FailedAt: f.FailedAt}
}

func viewLane(lane store.Lane) wire.Lane { return wire.Lane(lane) }

func viewWorkerLanguage(l store.WorkerLanguage) wire.WorkerLanguage { return wire.WorkerLanguage(l) }
