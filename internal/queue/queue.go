// Package queue holds all the Redis: it wakes workers and waiters, carries
// live progress and counts rates. Nothing in it is needed for a right verdict,
// so nothing here returns a fault of Redis.
package queue

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/airjudge/airjudge/internal/base/wait"
	"github.com/airjudge/airjudge/internal/domain/job"
)

const (
	commandTimeout = time.Second
	// startTimeout is how long a process waits for Redis before it starts without.
	startTimeout = 10 * time.Second
	pingEvery    = 500 * time.Millisecond
)

// Queue is one process's connection to Redis. It is an interface so that the library's types stay within this
// package: they cost every package that can reach them two seconds to compile.
type Queue interface {
	// Announce wakes a worker for each job, which must be committed. It passes over zero tickets.
	Announce(tickets ...job.Ticket)
	// Await returns the job ids in up to limit entries of each lane, or none once
	// it is time to sweep. An entry reaches one worker of every group, so workers
	// that can run the same jobs share a group.
	Await(ctx context.Context, group string, limit int, lanes ...job.Lane) []int64
	// Overhear reports whether a job was announced in the lane before it gave up waiting. It takes no entry from a group.
	Overhear(ctx context.Context, lane job.Lane) bool

	// Hint tells every API that a change has been committed.
	Hint(topic Topic)
	// Listen passes hints on to watches until the queue is closed.
	Listen()
	// Watch must begin before the look that it is to follow.
	Watch(topics ...Topic) *Watch

	// Report files a step under the lease, so that nobody sees those of a worker that lost it.
	Report(submissionID int64, lease string, step Step)
	// Steps returns those that follow the first so many, up to any gap.
	Steps(ctx context.Context, lease string, after int) (steps []Step)

	// Spend uses one of key's allowance and returns 0, or says how long to wait for one.
	Spend(ctx context.Context, key string, limit Rate) time.Duration
	// Refund gives back what one Spend used.
	Refund(ctx context.Context, key string, limit Rate)
	// Refill gives key its whole allowance again.
	Refill(ctx context.Context, key string)

	// Up reports whether Redis took our commands when last asked.
	Up() bool
	// Check asks Redis now.
	Check(ctx context.Context) bool
	// Close sends what is still in the outbox.
	Close() error
}

type redisQueue struct {
	client *redis.Client
	prefix string
	up     atomic.Bool
	outbox chan message
	steps  chan progress
	hub    hub
	rates  rates

	stop    context.CancelFunc
	stopped <-chan struct{}
	loops   sync.WaitGroup
}

// The library would print each failed dial; check logs each change of state instead.
func init() { redis.SetLogger(debugLogger{}) }

type debugLogger struct{}

func (debugLogger) Printf(ctx context.Context, format string, args ...any) {
	slog.DebugContext(ctx, fmt.Sprintf(format, args...))
}

// Open waits a while for Redis. installation keeps our keys apart from others'.
func Open(ctx context.Context, url, installation string) (Queue, error) {
	options, err := redis.ParseURL(url)
	if err != nil {
		// The library's error would quote the password.
		return nil, errors.New("REDIS_URL must be like redis://:password@host:6379/0 or unix:///path/to/socket")
	}
	options.MaxRetries = -1
	options.DialerRetries = 1
	options.DialTimeout = commandTimeout
	options.ReadTimeout = commandTimeout
	options.WriteTimeout = commandTimeout
	options.PoolTimeout = commandTimeout
	q := &redisQueue{client: redis.NewClient(options), prefix: "airjudge:" + installation + ":", outbox: make(chan message, outboxSize)}
	q.steps = make(chan progress, outboxSize)
	q.hub.watches = map[Topic]map[*Watch]bool{}
	q.rates = newRates(q.client)
	err = q.awaitRedis(ctx)
	q.up.Store(err == nil)
	if err != nil {
		slog.Warn("starting without Redis, so work is found by polling until it answers", "error", err)
	}
	background, stop := context.WithCancel(context.WithoutCancel(ctx))
	q.stop = stop
	q.stopped = background.Done()
	q.loops.Go(func() { q.send(background) })
	q.loops.Go(func() { q.sendProgress(background) })
	q.loops.Go(func() {
		for wait.Sleep(background, pingEvery) {
			q.Check(background)
		}
	})
	return q, nil
}

// awaitRedis returns nil once Redis takes our commands, or why it did not within startTimeout.
func (q *redisQueue) awaitRedis(ctx context.Context) error {
	deadline := time.Now().Add(startTimeout)
	for {
		err := q.client.Ping(ctx).Err()
		if err == nil {
			return q.probe(ctx)
		}
		if time.Now().After(deadline) || !wait.Sleep(ctx, 100*time.Millisecond) {
			return err
		}
	}
}

func (q *redisQueue) Close() error {
	q.stop()
	q.loops.Wait()
	return q.client.Close()
}

func (q *redisQueue) Up() bool { return q.up.Load() }

func (q *redisQueue) Check(ctx context.Context) bool {
	err := q.probe(ctx)
	if ctx.Err() != nil {
		return q.Up()
	}
	wasUp := q.up.Swap(err == nil)
	switch {
	case wasUp && err != nil:
		slog.Warn("Redis is down or refuses commands, so work is found by polling", "error", err)
	case !wasUp && err == nil:
		slog.Info("Redis is back")
	}
	return err == nil
}

// probe tries the commands that the queue lives by. A Redis that is out of memory, is a replica or
// has denied us some of them would still answer a ping.
func (q *redisQueue) probe(ctx context.Context) error {
	key := q.prefix + "probe:" + rand.Text()
	stream := key + ":stream"
	pipe := q.client.Pipeline()
	pipe.XGroupCreateMkStream(ctx, stream, "probe", "0")
	pipe.XAdd(ctx, &redis.XAddArgs{Stream: stream, Values: []any{"jobs", ""}})
	pipe.XReadGroup(ctx, &redis.XReadGroupArgs{Group: "probe", Consumer: "probe", Streams: []string{stream, ">"}, Block: -1, NoAck: true})
	pipe.RPush(ctx, key, "")
	pipe.Expire(ctx, key, commandTimeout)
	pipe.Expire(ctx, stream, commandTimeout)
	pipe.Eval(ctx, "return 1", nil)
	pipe.Publish(ctx, key, "")
	pipe.Del(ctx, stream, key)
	_, err := pipe.Exec(ctx)
	return err
}
