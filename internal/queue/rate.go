package queue

import (
	"context"
	"time"

	"github.com/go-redis/redis_rate/v10"
	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/redis/go-redis/v9"
	"golang.org/x/time/rate"
)

const localRates = 10_000

// Rate allows Count at once, and as many again in each Period.
type Rate struct {
	Count  int
	Period time.Duration
}

func (r Rate) shared() redis_rate.Limit {
	return redis_rate.Limit{Rate: r.Count, Burst: r.Count, Period: r.Period}
}

// rates are shared through Redis. While it is down, each process counts alone.
type rates struct {
	shared *redis_rate.Limiter
	local  *lru.Cache[string, *rate.Limiter]
}

func newRates(client *redis.Client) rates {
	local, _ := lru.New[string, *rate.Limiter](localRates) // Only a size below 1 is an error.
	return rates{shared: redis_rate.NewLimiter(client), local: local}
}

func (q *redisQueue) Spend(ctx context.Context, key string, limit Rate) time.Duration {
	if q.Up() {
		result, err := q.rates.shared.Allow(ctx, q.prefix+key, limit.shared())
		if err == nil {
			return max(result.RetryAfter, 0)
		}
	}
	interval := limit.Period / time.Duration(limit.Count)
	q.rates.local.ContainsOrAdd(key, rate.NewLimiter(rate.Every(interval), limit.Count))
	if limiter, kept := q.rates.local.Get(key); kept && !limiter.Allow() {
		return interval
	}
	return 0
}

func (q *redisQueue) Refund(ctx context.Context, key string, limit Rate) {
	if q.Up() {
		result, err := q.rates.shared.AllowN(ctx, q.prefix+key, limit.shared(), -1)
		if err == nil {
			// The library stores nothing where the allowance would be whole again.
			if result.ResetAfter <= 0 {
				q.Refill(ctx, key)
			}
			return
		}
	}
	if limiter, kept := q.rates.local.Get(key); kept {
		limiter.AllowN(time.Now(), -1)
	}
}

func (q *redisQueue) Refill(ctx context.Context, key string) {
	q.rates.local.Remove(key)
	if q.Up() {
		_ = q.rates.shared.Reset(ctx, q.prefix+key) // It refills with time in any case.
	}
}
