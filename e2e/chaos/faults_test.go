//go:build unix

package chaos

import (
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/airjudge/airjudge/e2e/stack"
)

// fault strikes one of two nodes, and restarts what it killed as a supervisor would.
type fault struct {
	name   string
	strike func(victim int)
}

func (c *cluster) faults() []fault {
	kill := func(node *stack.Node) {
		node.Kill()
		node.Restart()
	}
	// The sleeps are the length of the fault, and wait for nothing.
	freeze := func(node *stack.Node) {
		node.Freeze()
		time.Sleep(2 * chaosLease)
		node.Thaw()
	}
	return []fault{
		{"kill a worker", func(i int) { kill(c.workers[i]) }},
		{"freeze a worker", func(i int) { freeze(c.workers[i]) }},
		{"restart a worker", func(i int) { c.workers[i].Restart() }},
		{"kill an API", func(i int) { kill(c.apis[i]) }},
		{"freeze an API", func(i int) { freeze(c.apis[i]) }},
		{"empty Redis", func(int) { emptyRedis(c.t, c.Stack) }},
		{"crash Redis", func(int) {
			c.Redis.Crash()
			time.Sleep(chaosLease)
			c.Redis.Start()
		}},
		{"crash Postgres", func(int) {
			c.Postgres.Crash()
			c.Postgres.Start()
		}},
	}
}

func emptyRedis(t *testing.T, s *stack.Stack) {
	t.Helper()
	connection := redis.NewClient(must(redis.ParseURL(s.Redis.URL))(t))
	defer connection.Close()
	must(connection.FlushAll(t.Context()).Result())(t)
}
