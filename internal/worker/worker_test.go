//go:build unix

package worker

import (
	"testing"

	"github.com/airjudge/airjudge/internal/base/config"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/judge/judgetest"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/store"
	"github.com/airjudge/airjudge/internal/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// fixture is an empty Postgres and Redis.
type fixture struct {
	t     *testing.T
	slots int
	store *store.Store
	queue queue.Queue
}

// newFixture makes the test parallel.
func newFixture(t *testing.T) fixture {
	t.Parallel()
	f := fixture{t: t, slots: 1}
	var err error
	f.store, err = store.Open(t.Context(), testenv.Postgres(t))
	f.check(err)
	t.Cleanup(f.store.Close)
	f.queue, err = queue.Open(t.Context(), testenv.Redis(t), "test")
	f.check(err)
	t.Cleanup(func() { f.check(f.queue.Close()) })
	return f
}

func (f fixture) check(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

// startWorker runs a worker until the test ends.
func (f fixture) startWorker(languages ...string) {
	settings, err := config.Defaults[config.Worker]()
	f.check(err)
	settings.DataDir = judgetest.DataDir()
	settings.Slots = f.slots
	settings.Languages = languages
	stopped := make(chan error)
	go func() { stopped <- Run(f.t.Context(), f.store, f.queue, settings, nil) }()
	f.t.Cleanup(func() { f.check(<-stopped) })
}

func (f fixture) enqueue(kind job.Kind, subject int64, lane job.Lane) {
	f.t.Helper()
	ticket, err := f.store.Enqueue(f.t.Context(), kind, subject, 0, job.Route{Lane: lane})
	f.check(err)
	f.queue.Announce(ticket)
}

func (f fixture) expectFailedJobs(want int) {
	f.t.Helper()
	got, err := f.store.CountFailedJobs(f.t.Context())
	f.check(err)
	if got != want {
		f.t.Errorf("%d jobs are listed as failed, want %d", got, want)
	}
}
