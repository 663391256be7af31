package queue

import (
	"context"
	"encoding/json"
	"log/slog"
	"time"

	"github.com/airjudge/airjudge/internal/base/wait"
	"github.com/airjudge/airjudge/internal/domain/submission"
)

const (
	keepProgress  = 5 * time.Minute
	progressEvery = 100 * time.Millisecond
)

// Step is one test's result, before the verdict.
type Step struct {
	// Index counts from 1.
	Index, Total int
	Test         submission.TestResult
}

type progress struct {
	submissionID int64
	lease        string
	step         Step
}

func (q *redisQueue) Report(submissionID int64, lease string, step Step) {
	select {
	case q.steps <- progress{submissionID, lease, step}:
	default:
	}
}

// sendProgress rests between sends. A quick program finishes a test every few milliseconds, and each send wakes every API.
func (q *redisQueue) sendProgress(ctx context.Context) {
	for {
		select {
		case first := <-q.steps:
			gathered := []progress{first}
			for len(q.steps) > 0 {
				gathered = append(gathered, <-q.steps)
			}
			if q.Up() {
				q.pushProgress(ctx, gathered)
			}
			wait.Sleep(ctx, progressEvery)
		case <-ctx.Done():
			return
		}
	}
}

func (q *redisQueue) pushProgress(ctx context.Context, gathered []progress) {
	byLease := map[string][]any{}
	changed := map[int64]bool{}
	for _, p := range gathered {
		if encoded, err := json.Marshal(p.step); err == nil {
			byLease[p.lease] = append(byLease[p.lease], encoded)
			changed[p.submissionID] = true
		}
	}
	pipe := q.client.Pipeline()
	for lease, steps := range byLease {
		pipe.RPush(ctx, q.prefix+"progress:"+lease, steps...)
		pipe.Expire(ctx, q.prefix+"progress:"+lease, keepProgress)
	}
	if _, err := pipe.Exec(ctx); err != nil {
		slog.Debug("Redis did not take some progress", "error", err)
	}
	for id := range changed {
		q.Hint(Progress.Of(id))
	}
}

func (q *redisQueue) Steps(ctx context.Context, lease string, after int) (steps []Step) {
	if !q.Up() {
		return nil
	}
	for _, encoded := range q.client.LRange(ctx, q.prefix+"progress:"+lease, int64(after), -1).Val() {
		var step Step
		if json.Unmarshal([]byte(encoded), &step) != nil || step.Index != after+len(steps)+1 {
			break
		}
		steps = append(steps, step)
	}
	return steps
}
