// Package limits keeps one caller from using up what all share: memory, disk and the rates of requests.
package limits

import (
	"context"
	"errors"
	"hash/maphash"
	"time"

	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/config"
	"github.com/airjudge/airjudge/internal/base/quota"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/store"
)

// Visitors, users and staff have a pool each, and none can use up another's.
// Within a pool, one user or one network gets only a share.
const (
	// Together, visitors also get no more than half of AIRJUDGE_MAX_REQUESTS.
	maxVisitorBodies = 2048
	maxBodiesEach    = 512

	visitorMemory     = 32 << 20
	visitorMemoryEach = 16 << 20
	userMemory        = 128 << 20
	userMemoryEach    = 20 << 20
	staffMemory       = 128 << 20

	maxSpools     = 512
	maxSpoolsEach = 32
)

// MaxVisitorBody bounds a body on any route that needs no account.
const MaxVisitorBody = 16 << 10

// Limiter holds the limits of one API process.
type Limiter struct {
	queue queue.Queue
	// submitRate is for each user and minute. 0 lifts every limit that is per user.
	submitRate int
	maxWaiting int

	visitors, users, staff caller.Pool
	networkSeed            maphash.Seed
	spools                 *quota.Quota
}

// New returns a Limiter with nothing taken.
func New(q queue.Queue, settings config.APIOptions) *Limiter {
	requests := settings.MaxRequests
	visitorBodies := min(maxVisitorBodies, (requests+1)/2)
	return &Limiter{
		queue:       q,
		submitRate:  settings.SubmitRate,
		maxWaiting:  settings.MaxWaiting,
		visitors:    caller.Pool{Bodies: quota.New(visitorBodies, (visitorBodies+1)/2), Memory: quota.New(visitorMemory, visitorMemoryEach)},
		users:       caller.Pool{Bodies: quota.New(requests, maxBodiesEach), Memory: quota.New(userMemory, userMemoryEach)},
		staff:       caller.Pool{Bodies: quota.New(requests, requests), Memory: quota.New(staffMemory, staffMemory)},
		networkSeed: maphash.MakeSeed(),
		spools:      quota.New(maxSpools, maxSpoolsEach),
	}
}

// Admit returns the caller with a place in their pool. Whatever it returns,
// call Release on that caller once the request is answered.
func (l *Limiter) Admit(c caller.Caller, hasBody bool) (caller.Caller, error) {
	grant := c.Grant()
	switch {
	case !grant.SignedIn:
		// Setting a bit keeps the key from being 0, which is held to no share.
		network := int64(maphash.String(l.networkSeed, c.Network()) | 1)
		return l.visitors.Admit(c, network, hasBody)
	case grant.HeldToLimits:
		return l.users.Admit(c, l.QuotaKey(c), hasBody)
	}
	return l.staff.Admit(c, 0, hasBody)
}

// QuotaKey names the caller's share of a quota. It is 0 for one who is held to none.
func (l *Limiter) QuotaKey(c caller.Caller) int64 {
	if !l.LimitsUsers() || !c.Grant().HeldToLimits {
		return 0
	}
	return c.ID
}

// WithSpool lends work a spool on disk.
func (l *Limiter) WithSpool(c caller.Caller, work func(*blob.Spool) error) error {
	key := l.QuotaKey(c)
	if !l.spools.Take(key, 1) {
		return refusal.ErrOverloaded
	}
	defer l.spools.Give(key, 1)
	spool, err := blob.NewSpool()
	if err != nil {
		return err
	}
	defer spool.Close()
	return work(spool)
}

// Spend uses up one of a rate, or refuses. what is a plural for the refusal, such as "log-ins".
func (l *Limiter) Spend(ctx context.Context, key string, rate queue.Rate, what string) error {
	wait := l.queue.Spend(ctx, key, rate)
	if wait <= 0 {
		return nil
	}
	refused := refusal.New(refusal.TooMany, "rate_limited", "too many %s: the limit is %d in %g min, so try again in %d s",
		what, rate.Count, rate.Period.Minutes(), int(wait.Seconds())+1)
	refused.RetryAfter = wait
	return refused
}

// Refill gives back all that was spent of a rate.
func (l *Limiter) Refill(ctx context.Context, key string) { l.queue.Refill(ctx, key) }

// LimitsUsers is false where AIRJUDGE_SUBMIT_RATE=0 has lifted the limits on each user.
func (l *Limiter) LimitsUsers() bool { return l.submitRate != 0 }

// SpendPerUser is Spend for the rate that AIRJUDGE_SUBMIT_RATE sets.
func (l *Limiter) SpendPerUser(ctx context.Context, userID int64, what string) error {
	if !l.LimitsUsers() {
		return nil
	}
	return l.Spend(ctx, userKey(userID, what), l.userRate(), what)
}

// RefundPerUser gives back what one SpendPerUser used.
func (l *Limiter) RefundPerUser(ctx context.Context, userID int64, what string) {
	if l.LimitsUsers() {
		l.queue.Refund(ctx, userKey(userID, what), l.userRate())
	}
}

func userKey(userID int64, what string) string { return what + ":" + convert.FormatID(userID) }

func (l *Limiter) userRate() queue.Rate { return queue.Rate{Count: l.submitRate, Period: time.Minute} }

// MaxWaiting is how many submissions, or runs, one user may have in the queue. 0 means any number.
func (l *Limiter) MaxWaiting() int {
	if !l.LimitsUsers() {
		return 0
	}
	return l.maxWaiting
}

// OrTooManyWaiting words the store's refusal to go past MaxWaiting, and passes any other error on.
func (l *Limiter) OrTooManyWaiting(err error, what string) error {
	if errors.Is(err, store.ErrTooManyWaiting) {
		return refusal.New(refusal.TooMany, "too_many_waiting", "%d of your %s are waiting, which is the limit: let some finish", l.MaxWaiting(), what)
	}
	return err
}
