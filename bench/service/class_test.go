//go:build linux

package service

import (
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/internal/testenv"
)

// class is a service with users who take turns, so that each stays within the default limits.
type class struct {
	*stack.Stack
	b      *testing.B
	db     *pgxpool.Pool
	tokens []string
	turns  atomic.Int64
}

func newClass(b *testing.B, users int, options ...stack.Option) *class {
	s := start(b, options...)
	db := must(pgxpool.New(b.Context(), s.DatabaseURL))
	b.Cleanup(db.Close)
	return &class{Stack: s, b: b, db: db, tokens: tokens(b, s, users)}
}

func (c *class) nextToken() string { return c.tokens[int(c.turns.Add(1))%len(c.tokens)] }

func (c *class) next() *client.Client { return c.Visitor.As(c.nextToken()) }

// jobs counts the work that waits or runs.
func (c *class) jobs() (count int) {
	must(0, c.db.QueryRow(c.b.Context(), `select count(*) from jobs`).Scan(&count))
	return count
}

// settled has a measurement leave the service idle. Its challenges and explanations would otherwise
// take cores from the baseline, which would flatter the ratio.
func (c *class) settled(measure func() float64) func() float64 {
	return func() float64 {
		defer c.settle()
		return measure()
	}
}

func (c *class) settle() {
	testenv.Eventually(c.b, "the service to be idle", func() bool {
		must(c.db.Exec(c.b.Context(), `delete from jobs where lease is null`))
		return c.jobs() == 0
	})
}
