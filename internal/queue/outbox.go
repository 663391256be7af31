package queue

import (
	"context"
	"log/slog"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/airjudge/airjudge/internal/domain/job"
)

const (
	outboxSize = 8192
	maxSent    = 256
)

// message has one of its parts.
type message struct {
	ticket job.Ticket
	topic  Topic
}

// post never waits. What a full outbox drops, polling finds.
func (q *redisQueue) post(m message) {
	if q.Up() {
		select {
		case q.outbox <- m:
		default:
		}
	}
}

// send makes one round trip for all that has gathered during the last.
func (q *redisQueue) send(ctx context.Context) {
	for ctx.Err() == nil || len(q.outbox) > 0 {
		var messages []message
		select {
		case first := <-q.outbox:
			messages = append(messages, first)
		case <-ctx.Done():
		}
		for len(q.outbox) > 0 && len(messages) < maxSent {
			messages = append(messages, <-q.outbox)
		}
		if q.Up() {
			q.flush(context.WithoutCancel(ctx), messages)
		}
	}
}

func (q *redisQueue) flush(ctx context.Context, messages []message) {
	pipe := q.client.Pipeline()
	var topics, answers []string
	for _, m := range messages {
		switch {
		case m.topic != "":
			topics = append(topics, string(m.topic))
		case m.ticket.Lane == job.Answers:
			answers = append(answers, strconv.FormatInt(m.ticket.ID, 10))
		default:
			q.addEntry(ctx, pipe, m.ticket.Lane, strconv.FormatInt(m.ticket.ID, 10))
		}
	}
	if len(answers) > 0 {
		q.addEntry(ctx, pipe, job.Answers, strings.Join(answers, " "))
	}
	if len(topics) > 0 {
		pipe.Publish(ctx, q.prefix+"changed", strings.Join(topics, " "))
	}
	if _, err := pipe.Exec(ctx); err != nil {
		slog.Debug("Redis did not take some hints", "error", err)
	}
}

func (q *redisQueue) addEntry(ctx context.Context, pipe redis.Pipeliner, lane job.Lane, ids string) {
	pipe.XAdd(ctx, &redis.XAddArgs{Stream: q.stream(lane), MaxLen: streamLength, Approx: true, Values: []any{"jobs", ids}})
}
