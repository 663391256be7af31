package queue

import (
	"context"
	"encoding/json"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/airjudge/airjudge/internal/domain/submission"
)

const keepProgress = 5 * time.Minute

// Step is one test's result, before the verdict.
type Step struct {
	// Index counts from 1.
	Index, Total int
	Test         submission.TestResult
}

type progress struct {
	lease string
	step  Step
}

func (q *redisQueue) Report(submissionID int64, lease string, step Step) {
	q.post(message{progress: &progress{lease, step}})
	q.Hint(Progress.Of(submissionID))
}

func (q *redisQueue) pushProgress(ctx context.Context, pipe redis.Pipeliner, p *progress) {
	if encoded, err := json.Marshal(p.step); err == nil {
		pipe.RPush(ctx, q.prefix+"progress:"+p.lease, encoded)
		pipe.Expire(ctx, q.prefix+"progress:"+p.lease, keepProgress)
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
