package service_test

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/e2e/trial"
	"github.com/airjudge/airjudge/internal/base/config"
	"github.com/airjudge/airjudge/internal/server"
	"github.com/airjudge/airjudge/internal/testenv"
)

func workerOn(disk testenv.Disk) stack.Option {
	return stack.Worker(func(c *config.Worker) { c.DataDir = disk.Dir })
}

func pausedWorker(t *testing.T, s *stack.Stack) (why string) {
	t.Helper()
	testenv.Eventually(t, "the worker to pause", func() bool {
		why = all(t, s.Admin.Workers(t.Context()))[0].Paused
		return why != ""
	})
	return why
}

func TestAWorkerWithAFullDiskEvictsPausesAndResumes(t *testing.T) {
	disk := testenv.SmallDisk(t, 128<<20)
	s, ctx := start(t, stack.Languages("c"), workerOn(disk))
	addSum(t, s)
	long := strings.Repeat("7", 100_000)
	upload(t, s, "sum", test("long", "open", "1 1", long))
	cached := filepath.Join(disk.Dir, "cache", "blobs", "stale")
	succeeds(t, os.MkdirAll(filepath.Dir(cached), 0o700))
	succeeds(t, os.WriteFile(cached, make([]byte, 1<<20), 0o600))

	disk.Fill(0)
	var programs []string
	for range 6 {
		programs = append(programs, must(s.Admin.Submit(ctx, sumProgram(printSum)))(t).ID)
	}
	trial.Contains(t, pausedWorker(t, s), "disk")
	testenv.Eventually(t, "the cache to be evicted", func() bool { return errOf(os.Stat(cached)) != nil })
	disk.Fill(0)
	testenv.Eventually(t, "the pause in the metrics", func() bool { return metric(t, s, "airjudge_workers_paused") == 1 })
	trial.Contains(t, fmt.Sprint(server.CheckWorker(ctx, probeSettings(t, s.DatabaseURL, s))), "paused")
	given := answers{"first": firstSum, "second": secondSum, "long": wire.Output(long)}
	equal(t, "answers meanwhile", graded(t, s.Admin, toSum(given)).Verdict, wire.Accepted)

	// A worker that starts on a full disk gets over it too.
	s.Worker.Restart()
	disk.Unfill()
	for _, id := range programs {
		equal(t, "tests passed", awaited(t, s.Admin, id).Passed, 4)
	}
	equal(t, "retries", metric(t, s, "airjudge_jobs_retried_total"), 0)
}

func TestAJobThatOutgrowsTheDiskEndsAndCanBeRetried(t *testing.T) {
	disk := testenv.SmallDisk(t, 256<<20)
	s, ctx := start(t, stack.Languages("c"), workerOn(disk))
	addSum(t, s)
	disk.Fill(70 << 20)
	large := sumProgram(`static volatile char table[80 << 20] = {1}; a += table[9];` + printSum)
	id := must(s.Admin.Submit(ctx, large))(t).ID
	testenv.Eventually(t, "the job to be put off", func() bool {
		return slices.ContainsFunc(all(t, s.Admin.Queue(ctx)), func(l wire.Lane) bool { return l.Delayed > 0 })
	})
	must(database(t, s).Exec(ctx, `update jobs set tries = 4, run_at = now() where tries > 0`))(t)
	ended := awaited(t, s.Admin, id)
	equal(t, "after its last try", ended.Verdict, wire.JudgeError)
	trial.Contains(t, ended.Fault, "more disk")
	equal(t, "a smaller program", graded(t, s.Admin, sumProgram(printSum)).Verdict, wire.Accepted)
	disk.Unfill()
	succeeds(t, s.Admin.RetryJob(ctx, all(t, s.Admin.FailedJobs(ctx))[0].ID))
	awaitIdle(t, s)
	equal(t, "the large program", awaited(t, s.Admin, id).Verdict, wire.Accepted)
}

func TestAPostgresWithAFullDiskIsReportedAndOutlived(t *testing.T) {
	disk := testenv.SmallDisk(t, 64<<20)
	s, ctx := start(t, stack.NoWorker(), stack.PrivatePostgres())
	db := database(t, s)
	var pid int
	succeeds(t, db.QueryRow(ctx, `select pg_backend_pid()`).Scan(&pid))
	owner := must(os.Stat(fmt.Sprint("/proc/", pid)))(t).Sys().(*syscall.Stat_t)
	tablespace := filepath.Join(disk.Dir, "tables")
	succeeds(t, os.Mkdir(tablespace, 0o700))
	succeeds(t, os.Chown(tablespace, int(owner.Uid), int(owner.Gid)))
	must(db.Exec(ctx, `create tablespace small location '`+tablespace+`'`))(t)
	must(db.Exec(ctx, `create database small tablespace small`))(t)
	address := must(url.Parse(s.DatabaseURL))(t)
	address.Path = "/small"
	s.DatabaseURL = address.String()
	api := s.StartAPI()
	s.URL = api.URL
	s.Admin = s.Client(api, s.AdminToken)
	addSum(t, s)

	disk.Fill(0)
	refused(t, awaitUnready(t, s), 503, "database_unavailable", "disk is full")
	refused(t, errOf(s.Admin.Submit(ctx, toSum(rightAnswers))), 503, "database_unavailable", "disk is full")
	equal(t, "metrics", postgresMetrics(t, s), row(1, 0, 1))

	disk.Unfill()
	awaitReady(t, s)
	must(s.Admin.Submit(ctx, toSum(rightAnswers)))(t)
}
