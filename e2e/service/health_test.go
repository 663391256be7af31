//go:build unix

package service_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/redis/go-redis/v9"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/e2e/trial"
	"github.com/airjudge/airjudge/internal/base/config"
	"github.com/airjudge/airjudge/internal/server"
	"github.com/airjudge/airjudge/internal/testenv"
)

func awaitUnready(t *testing.T, s *stack.Stack) (err error) {
	t.Helper()
	testenv.Eventually(t, "/readyz to fail", func() bool {
		_, err = s.Admin.Ready(t.Context())
		return err != nil
	})
	return err
}

func awaitReady(t *testing.T, s *stack.Stack) {
	t.Helper()
	testenv.Eventually(t, "/readyz to say ok", func() bool {
		health, err := s.Admin.Ready(t.Context())
		return err == nil && health.Status == "ok"
	})
}

func postgresMetrics(t *testing.T, s *stack.Stack) []any {
	t.Helper()
	return row(metric(t, s, "airjudge_postgres_up"), metric(t, s, "airjudge_postgres_read_only"), metric(t, s, "airjudge_postgres_disk_full"))
}

func probeSettings(t *testing.T, databaseURL string, s *stack.Stack) config.Service {
	t.Helper()
	settings := must(config.Defaults[config.Worker]())(t).Service
	settings.DatabaseURL = databaseURL
	settings.RedisURL = s.Redis.URL
	return settings
}

// A session keeps the setting that it began with, as a connection keeps to a server that a failover has demoted.
func TestAReadOnlyPostgresIsReportedAndLeftBehind(t *testing.T) {
	s, ctx := start(t)
	addSum(t, s)
	trial.Contains(t, must(text(s.Admin.Metrics(ctx)))(t), "airjudge_http_server_errors_total 0\n")
	db := database(t, s)
	alter := "alter database " + pgx.Identifier{db.Config().Database}.Sanitize()
	must(db.Exec(ctx, alter+" set default_transaction_read_only = on"))(t)
	must(db.Exec(ctx, `select pg_terminate_backend(pid, 10000) from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()`))(t)

	testenv.Eventually(t, "the cause to be named", func() bool {
		return strings.Contains(fmt.Sprint(awaitUnready(t, s)), "read-only")
	})
	refused(t, awaitUnready(t, s), 503, "database_unavailable")
	refused(t, errOf(s.Admin.Submit(ctx, toSum(rightAnswers))), 503, "database_unavailable", "read-only")
	must(s.Admin.Problem(ctx, "sum"))(t)
	equal(t, "metrics", postgresMetrics(t, s), row(1, 1, 0))
	equal(t, "server errors are counted", metric(t, s, "airjudge_http_server_errors_total") >= 2, true)

	must(db.Exec(ctx, alter+" reset default_transaction_read_only"))(t)
	awaitReady(t, s)
	equal(t, "afterwards", graded(t, s.Admin.With(client.Retries(3)), toSum(rightAnswers)).Verdict, wire.Accepted)
}

func TestARedisThatRefusesCommandsIsReported(t *testing.T) {
	s, ctx := start(t)
	addSum(t, s)
	admin := redis.NewClient(must(redis.ParseURL(s.Redis.URL))(t))
	defer admin.Close()
	for _, c := range []struct{ refuse, allow []any }{
		{row("config", "set", "maxmemory", 1), row("config", "set", "maxmemory", 0)},
		{row("config", "set", "min-replicas-to-write", 1), row("config", "set", "min-replicas-to-write", 0)},
		{row("acl", "setuser", "default", "-xreadgroup"), row("acl", "setuser", "default", "+xreadgroup")},
		{row("acl", "setuser", "default", "resetchannels"), row("acl", "setuser", "default", "allchannels")},
	} {
		succeeds(t, admin.Do(ctx, c.refuse...).Err())
		health := must(s.Visitor.Ready(ctx))(t)
		equal(t, asJSON(t, c.refuse), row(health.Status, health.Redis, metric(t, s, "airjudge_redis_up")), row("degraded", "degraded", 0))
		equal(t, "a verdict meanwhile", graded(t, s.Admin, toSum(rightAnswers)).Verdict, wire.Accepted)
		succeeds(t, admin.Do(ctx, c.allow...).Err())
		awaitReady(t, s)
	}
}

func TestTheWorkersProbeChangesNoSchema(t *testing.T) {
	s, ctx := start(t)
	succeeds(t, server.CheckWorker(ctx, probeSettings(t, s.DatabaseURL, s)))
	empty := testenv.Postgres(t)
	if server.CheckWorker(ctx, probeSettings(t, empty, s)) == nil {
		t.Error("the probe passed on an empty database")
	}
	conn := must(pgx.Connect(ctx, empty))(t)
	defer conn.Close(ctx)
	var tables int
	succeeds(t, conn.QueryRow(ctx, `select count(*) from pg_tables where schemaname = 'public'`).Scan(&tables))
	equal(t, "tables", tables, 0)
}

func TestMetricsShowWhatIsStored(t *testing.T) {
	s, _ := start(t)
	addSum(t, s)
	stored := func() (database, tests float64) {
		return metric(t, s, "airjudge_database_bytes"), metric(t, s, "airjudge_table_bytes", `table="blob_chunks"`)
	}
	database, tests := stored()
	upload(t, s, "sum", test("large", "hidden", strings.Repeat("1 ", 2<<20), "2"))
	laterDatabase, laterTests := stored()
	// The database's first figure may include the half MiB that the health probe writes and drops.
	equal(t, "growth by 4 MiB", row(laterDatabase-database >= 3<<20, laterTests-tests >= 4<<20), row(true, true))
	equal(t, "the worker's free disk", metric(t, s, "airjudge_worker_disk_free_bytes") > 0, true)
}
