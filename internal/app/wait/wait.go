// Package wait holds a reply until the work that it tells of has ended.
package wait

import (
	"context"
	"time"

	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/limits"
	"github.com/airjudge/airjudge/internal/base/quota"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/queue"
)

const (
	// maxSeconds bounds how long a reply is held.
	maxSeconds = 60
	// maxEach is how many replies and streams one user may have held at once.
	maxEach = 200
	// visitorsShare lets visitors together hold a quarter of the requests, so that they cannot crowd users out.
	visitorsShare = 4
)

// Options says how long to hold a reply. The zero value does not hold it.
type Options struct {
	Seconds int
	// Explained waits for a submission's explanation too, and Challenged for its challenge.
	Explained, Challenged bool
}

// Waiter holds the replies of one API process.
type Waiter struct {
	queue    queue.Queue
	limits   *limits.Limiter
	places   *quota.Quota
	visitors *quota.Quota
	stopping <-chan struct{}
}

// New returns a Waiter whose waits all end with ctx, so that a shutdown need not sit them out.
func New(ctx context.Context, q queue.Queue, limiter *limits.Limiter, maxRequests int) *Waiter {
	return &Waiter{queue: q, limits: limiter, places: quota.New(maxRequests, maxEach), visitors: quota.New(maxRequests/visitorsShare, 0), stopping: ctx.Done()}
}

// Stopping is closed when the server begins to shut down.
func (w *Waiter) Stopping() <-chan struct{} { return w.stopping }

// TakePlace counts a wait against the caller's share, or refuses it. Call release when it ends.
func (w *Waiter) TakePlace(c caller.Caller) (release func(), err error) {
	if !c.SignedIn() {
		if !w.visitors.Take(0, 1) {
			return nil, refusal.ErrOverloaded
		}
		return func() { w.visitors.Give(0, 1) }, nil
	}
	key := w.limits.QuotaKey(c)
	if !w.places.Take(key, 1) {
		return nil, refusal.New(refusal.TooMany, "too_many_streams", "one user may wait on %d things at once: close some", maxEach)
	}
	return func() { w.places.Give(key, 1) }, nil
}

// Until calls poll after each hint on topic, until it reports the end or time is up.
//
// jobs are those that the request has just queued. Workers are told of them only
// once the topic is being watched, or a quick one could end with its hint unheard.
func (w *Waiter) Until(ctx context.Context, c caller.Caller, topic queue.Topic, options Options, poll func() (ended bool, err error), jobs ...job.Ticket) error {
	if options.Seconds <= 0 {
		return w.pollOnce(poll, jobs)
	}
	release, err := w.TakePlace(c)
	if err != nil {
		// Past their share, a caller gets the state as it is now.
		return w.pollOnce(poll, jobs)
	}
	defer release()
	watch := w.queue.Watch(topic)
	defer watch.Close()
	w.queue.Announce(jobs...)
	deadline := time.NewTimer(time.Duration(min(options.Seconds, maxSeconds)) * time.Second)
	defer deadline.Stop()

	// A job that was queued a moment ago has not ended, so that poll is saved.
	justQueued := len(jobs) > 0 && jobs[0].ID != 0
	if !justQueued {
		if ended, err := poll(); ended || err != nil {
			return err
		}
	}
	for {
		timeIsUp := false
		select {
		case <-watch.Next():
		case <-deadline.C:
			timeIsUp = true
		case <-w.stopping:
			timeIsUp = true
		case <-ctx.Done():
			return ctx.Err()
		}
		if ended, err := poll(); ended || timeIsUp || err != nil {
			return err
		}
	}
}

func (w *Waiter) pollOnce(poll func() (bool, error), jobs []job.Ticket) error {
	w.queue.Announce(jobs...)
	_, err := poll()
	return err
}
