//go:build unix

package chaos

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/contract"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/internal/testenv"
)

// cluster is two APIs and two workers.
type cluster struct {
	*stack.Stack
	t             *testing.T
	apis, workers []*stack.Node
	// admin retries, since an API may be starting, or hold connections to a Postgres that has crashed.
	admin *client.Client
	// met counts, by kind, the jobs that were running when a fault struck.
	met map[string]int
}

func startCluster(t *testing.T) *cluster {
	s := stack.Start(t, stack.Processes(), stack.PrivatePostgres(), stack.PrivateWebhooks(), stack.Languages("c"), lease(chaosLease), stack.HighRates())
	return &cluster{
		Stack: s, t: t, apis: []*stack.Node{s.API, s.StartAPI()}, workers: []*stack.Node{s.Worker, s.StartWorker()},
		admin: s.Admin.With(client.Retries(10)), met: map[string]int{},
	}
}

type user struct{ name, token string }

func addUser(t *testing.T, s *stack.Stack, name string) user {
	return user{name, must(s.Admin.CreateUser(t.Context(), wire.NewUser{Name: name}))(t).Token}
}

// insist calls the APIs by turns until one gives a reply other than 503.
func insist[T any](ctx context.Context, c *cluster, token string, call func(context.Context, *client.Client) (T, error)) (T, error) {
	for turn := rand.IntN(len(c.apis)); ; turn++ {
		api := client.New(c.apis[turn%len(c.apis)].URL, token, client.Retries(0), client.HTTPClient(contract.Client(c.t)))
		reply, err := call(ctx, api)
		if status := client.Status(err); err == nil || ctx.Err() != nil || status != 0 && status != http.StatusServiceUnavailable {
			return reply, err
		}
		time.Sleep(50 * time.Millisecond) // A client's backoff.
	}
}

// insistBriefly is for a call that waits for no job.
func insistBriefly[T any](ctx context.Context, c *cluster, token string, call func(context.Context, *client.Client) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, testenv.Patience)
	defer cancel()
	return insist(ctx, c, token, call)
}

// query returns one column of text. It has a connection of its own, which no earlier crash has broken.
func (c *cluster) query(ctx context.Context, sql string, args ...any) ([]string, error) {
	conn, err := pgx.Connect(ctx, c.DatabaseURL)
	if err != nil {
		return nil, err
	}
	defer conn.Close(ctx)
	rows, err := conn.Query(ctx, sql, args...)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, pgx.RowTo[string])
}

func (c *cluster) column(sql string) []string {
	c.t.Helper()
	return must(c.query(c.t.Context(), sql))(c.t)
}

func (c *cluster) noteRunning() {
	for _, kind := range c.column(`select kind from jobs where lease is not null and run_at > now()`) {
		c.met[kind]++
	}
}

// awaitIdle fails only if the queue has stopped shrinking, however long it is.
func (c *cluster) awaitIdle() {
	for least := 1 << 30; least > 0; {
		testenv.Eventually(c.t, fmt.Sprintf("the queue to shrink from %d", least), func() bool {
			jobs := 0
			for _, lane := range must(client.Collect(c.admin.Queue(c.t.Context())))(c.t) {
				jobs += lane.Waiting + lane.Running + lane.Delayed
			}
			shrank := jobs < least
			least = min(least, jobs)
			return shrank
		})
	}
}

// expectNoJobLost looks, once the queue is empty, for work that was given up or still waits for its job.
func (c *cluster) expectNoJobLost() {
	if failed := must(client.Collect(c.admin.FailedJobs(c.t.Context())))(c.t); len(failed) > 0 {
		c.t.Errorf("jobs were given up: %+v", failed)
	}
	waiting := c.column(`
		select 'pool ' || id from pools where not prepared
		union all select 'import ' || id from imports where report is null
		union all select 'delivery ' || id from deliveries where state <> 'delivered'`)
	if len(waiting) > 0 {
		c.t.Errorf("no job is left for %q", waiting)
	}
}
