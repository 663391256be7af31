// Package webhooks manages the receivers of verdicts. Workers make the deliveries.
package webhooks

import (
	"context"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/audit"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/app/paging"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/base/webhook"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/store"
)

const (
	// maxWebhooks is small because each adds two rows to every verdict's transaction.
	maxWebhooks   = 20
	maxWebhookURL = 2000
)

// Service holds the use cases of webhooks.
type Service struct {
	store *store.Store
	queue queue.Queue
	// allowPrivate lets a receiver be at a loopback or private address.
	allowPrivate bool
}

// New returns a Service.
func New(db *store.Store, q queue.Queue, allowPrivate bool) *Service {
	return &Service{store: db, queue: q, allowPrivate: allowPrivate}
}

// Create registers a receiver for every verdict from now on.
func (svc *Service) Create(ctx context.Context, c caller.Caller, in wire.NewWebhook) (wire.Webhook, error) {
	if err := c.Require(access.Admins); err != nil {
		return wire.Webhook{}, err
	}
	if err := check.Text("url", in.URL, maxWebhookURL); err != nil {
		return wire.Webhook{}, err
	}
	if err := webhook.CheckURL(in.URL, svc.allowPrivate); err != nil {
		return wire.Webhook{}, refusal.Invalidf("invalid_url", "%v", err)
	}
	id, err := svc.store.MakeOnce(ctx, c.Once("webhook", in), func(tx *store.Store) (int64, error) {
		existing, err := tx.Webhooks(ctx, store.Page{Limit: maxWebhooks})
		if err != nil {
			return 0, err
		}
		if len(existing) == maxWebhooks {
			return 0, refusal.Invalidf("too_many_webhooks", "there may be at most %d webhooks: delete one first", maxWebhooks)
		}
		id, err := tx.CreateWebhook(ctx, in.URL, webhook.NewSecret())
		if err != nil {
			return 0, err
		}
		return id, tx.Audit(ctx, c.ID, "webhook.create", convert.FormatID(id), "")
	})
	if err != nil {
		return wire.Webhook{}, err
	}
	stored, err := svc.store.Webhook(ctx, id)
	return viewWebhook(stored), err
}

// List returns the receivers, without their secrets.
func (svc *Service) List(ctx context.Context, c caller.Caller, page wire.Page) (wire.List[wire.Webhook], error) {
	return paging.ListFor(c, access.Admins, page, func(p store.Page) ([]store.Webhook, error) { return svc.store.Webhooks(ctx, p) },
		func(w store.Webhook) (wire.Webhook, string) { return viewWebhook(w), convert.FormatID(w.ID) })
}

// Delete stops all deliveries to a receiver.
func (svc *Service) Delete(ctx context.Context, c caller.Caller, id string) error {
	err := audit.Change(ctx, svc.store, c, "webhook.delete", id, func(tx *store.Store) error { return tx.DeleteWebhook(ctx, convert.ParseID(id)) })
	return check.Found(err, "webhook", id)
}

// Deliveries is a receiver's log, newest first.
func (svc *Service) Deliveries(ctx context.Context, c caller.Caller, id string, page wire.Page) (wire.List[wire.Delivery], error) {
	return paging.ListFor(c, access.Admins, page, func(p store.Page) ([]store.Delivery, error) {
		if _, err := svc.store.Webhook(ctx, convert.ParseID(id)); err != nil {
			return nil, check.Found(err, "webhook", id)
		}
		return svc.store.Deliveries(ctx, convert.ParseID(id), p)
	}, func(d store.Delivery) (wire.Delivery, string) { return viewDelivery(d), convert.FormatID(d.ID) })
}

// Redeliver sends an event again, under the same id.
func (svc *Service) Redeliver(ctx context.Context, c caller.Caller, id string) (wire.Delivery, error) {
	var ticket job.Ticket
	err := audit.Change(ctx, svc.store, c, "delivery.redeliver", id, func(tx *store.Store) (err error) {
		ticket, err = tx.Redeliver(ctx, convert.ParseID(id))
		return err
	})
	if err != nil {
		return wire.Delivery{}, check.Found(err, "delivery", id)
	}
	svc.queue.Announce(ticket)
	stored, err := svc.store.Delivery(ctx, convert.ParseID(id))
	return viewDelivery(stored), err
}

func viewWebhook(w store.Webhook) wire.Webhook {
	return wire.Webhook{ID: convert.FormatID(w.ID), URL: w.URL, Secret: w.Secret, CreatedAt: w.CreatedAt}
}

func viewDelivery(d store.Delivery) wire.Delivery {
	return wire.Delivery{
		ID: convert.FormatID(d.ID), Submission: convert.FormatID(d.SubmissionID), State: d.State, CreatedAt: d.CreatedAt,
		Attempts: list.Map(d.Attempts, func(attempt store.DeliveryAttempt) wire.Attempt { return wire.Attempt(attempt) }),
	}
}
