//go:build unix

package chaos

import (
	"net/http"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/contract"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/internal/base/config"
	"github.com/airjudge/airjudge/internal/testenv"
)

func metrics(t *testing.T, s *stack.Stack) string {
	t.Helper()
	return string(must(client.ReadAll(s.Admin.Metrics(t.Context())))(t))
}

func TestABacklogOutlivesAnEmptiedRedis(t *testing.T) {
	t.Parallel()
	s := stack.Start(t, stack.NoWorker(), stack.HighRates())
	addEcho(t, s, "echo")
	var ids []string
	for i := range 300 {
		reply := must(s.Admin.Submit(t.Context(), answers(0)))(t)
		ids = append(ids, reply.ID)
		if reply.State != wire.Queued || *reply.Ahead != i {
			t.Fatalf("submission %d is %s with %d ahead", i, reply.State, *reply.Ahead)
		}
	}
	emptyRedis(t, s)
	s.StartWorker()
	for _, id := range ids {
		expectOnly(t, s.Admin, id, wire.Accepted)
	}
}

func TestWithRedisDownTheServiceIsOnlyDegraded(t *testing.T) {
	t.Parallel()
	s := stack.Start(t, stack.Languages("c"), stack.API(func(settings *config.API) { settings.SubmitRate = 2 }))
	addEcho(t, s, "echo")
	s.Redis.Crash()
	if health := must(s.Visitor.Ready(t.Context()))(t); health.Redis != "degraded" || !strings.Contains(metrics(t, s), "airjudge_redis_up 0") {
		t.Errorf("health = %+v, and the metrics must say so too", health)
	}
	for _, submission := range []wire.NewSubmission{answers(0), program(0, 0)} {
		if reply := must(s.Admin.Submit(t.Context(), submission, client.Wait(client.MaxWait)))(t); reply.Verdict != wire.Accepted {
			t.Errorf("the verdict on %s is %q", reply.Kind, reply.Verdict)
		}
	}
	if _, err := s.Admin.Submit(t.Context(), answers(0)); client.Status(err) != http.StatusTooManyRequests {
		t.Errorf("a submission past the rate got %v", err)
	}
	s.Redis.Start()
	testenv.Eventually(t, "Redis to be back", func() bool { return must(s.Visitor.Ready(t.Context()))(t).Status == "ok" })
}

func TestWithPostgresDownTheAPISaysWhenToComeBack(t *testing.T) {
	t.Parallel()
	s := stack.Start(t, stack.PrivatePostgres())
	addEcho(t, s, "echo")
	s.Postgres.Crash()
	for _, path := range []string{"/readyz", "/v1/problems", "/v1/problems/echo/tests", "/"} {
		reply := must(contract.Client(t).Get(s.URL + path))(t)
		reply.Body.Close()
		if reply.StatusCode != http.StatusServiceUnavailable || reply.Header.Get("Retry-After") == "" {
			t.Errorf("%s answered %d with Retry-After %q", path, reply.StatusCode, reply.Header.Get("Retry-After"))
		}
	}
	if _, err := s.Admin.Submit(t.Context(), answers(0)); client.Code(err) != "database_unavailable" {
		t.Errorf("a submission got %v", err)
	}
	must(s.Visitor.Health(t.Context()))(t)
	s.Postgres.Start()
	expectOnly(t, s.Admin.With(client.Retries(10)), must(s.Admin.Submit(t.Context(), answers(0), client.Retries(10)))(t).ID, wire.Accepted)
}

func TestPastItsCapacityTheAPIRefusesAndRecovers(t *testing.T) {
	t.Parallel()
	const capacity = 5
	s := stack.Start(t, stack.NoWorker())
	addEcho(t, s, "echo")
	small := s.Client(s.StartAPI(stack.API(func(settings *config.API) { settings.MaxRequests = capacity })), s.AdminToken)
	outcomes := make(chan string)
	for range 2 * capacity {
		go func() {
			reply, err := small.Submit(t.Context(), answers(0), client.Wait(client.MaxWait))
			outcomes <- string(reply.Verdict) + client.Code(err)
		}()
	}
	for i, want := range []string{"overloaded", "accepted"} {
		if i > 0 {
			s.StartWorker()
		}
		for range capacity {
			if got := <-outcomes; got != want {
				t.Errorf("a request ended as %q, want %s", got, want)
			}
		}
	}
	must(small.Me(t.Context(), client.Retries(3)))(t)
}
