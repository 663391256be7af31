package queue

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/airjudge/airjudge/internal/base/wait"
	"github.com/airjudge/airjudge/internal/domain/job"
)

const (
	streamLength = 1000
	// SweepEvery is the longest that an idle worker goes without asking Postgres.
	SweepEvery = time.Second
	// degradedPoll stands in for hints while Redis is down.
	degradedPoll = 200 * time.Millisecond
)

func (q *redisQueue) stream(lane job.Lane) string { return q.prefix + "jobs:" + string(lane) }

func (q *redisQueue) Announce(tickets ...job.Ticket) {
	for _, ticket := range tickets {
		if ticket.ID != 0 {
			q.post(message{ticket: ticket})
		}
	}
}

func (q *redisQueue) Await(ctx context.Context, group string, limit int, lanes ...job.Lane) []int64 {
	if !q.Up() {
		wait.Sleep(ctx, degradedPoll)
		return nil
	}
	streams := make([]string, 2*len(lanes))
	for i, lane := range lanes {
		streams[i] = q.stream(lane)
		streams[len(lanes)+i] = ">"
	}
	// The lease in Postgres is the acknowledgement, so Redis need keep no list of what is pending.
	read, err := q.client.XReadGroup(ctx, &redis.XReadGroupArgs{
		Group: group, Consumer: "worker", Streams: streams, Count: int64(limit), Block: SweepEvery, NoAck: true,
	}).Result()
	if err != nil && !errors.Is(err, redis.Nil) && !q.createGroups(ctx, group, lanes) {
		wait.Sleep(ctx, degradedPoll)
	}
	var ids []int64
	for _, stream := range read {
		for _, entry := range stream.Messages {
			jobs, _ := entry.Values["jobs"].(string)
			for field := range strings.FieldsSeq(jobs) {
				id, _ := strconv.ParseInt(field, 10, 64) // What is not a number claims nothing.
				ids = append(ids, id)
			}
		}
	}
	return ids
}

func (q *redisQueue) Overhear(ctx context.Context, lane job.Lane) bool {
	return q.Up() && q.client.XRead(ctx, &redis.XReadArgs{Streams: []string{q.stream(lane), "$"}, Count: 1, Block: SweepEvery}).Err() == nil
}

// createGroups is for a first start, and for a Redis that was emptied. It reports whether it made any.
func (q *redisQueue) createGroups(ctx context.Context, group string, lanes []job.Lane) (created bool) {
	for _, lane := range lanes {
		if q.client.XGroupCreateMkStream(ctx, q.stream(lane), group, "0").Err() == nil {
			created = true
		}
	}
	return created
}
