package queue

import (
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func open(t *testing.T, url, installation string) Queue {
	t.Helper()
	q, err := Open(t.Context(), url, installation)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = q.Close() })
	return q
}

// awaitJobs gathers so many ids from the lanes.
func awaitJobs(t *testing.T, q Queue, group string, count int, lanes ...job.Lane) (ids []int64) {
	t.Helper()
	testenv.Eventually(t, "the jobs are announced", func() bool {
		ids = append(ids, q.Await(t.Context(), group, 10, lanes...)...)
		return len(ids) >= count
	})
	slices.Sort(ids)
	return ids
}

func TestAJobReachesEachGroupOfItsLaneAndInstallationOnce(t *testing.T) {
	t.Parallel()
	url := testenv.Redis(t)
	api := open(t, url, "ours")
	worker := open(t, url, "ours")
	stranger := open(t, url, "theirs")
	stranger.Announce(job.Ticket{ID: 9, Lane: job.Programs})
	awaitJobs(t, stranger, "c", 1, job.Programs)

	api.Announce(job.Ticket{ID: 1, Lane: job.Answers}, job.Ticket{ID: 2, Lane: job.Answers}, job.Ticket{Lane: job.Programs},
		job.Ticket{ID: 3, Lane: job.Light}, job.Ticket{ID: 4, Lane: job.Programs})
	for _, group := range []string{"c", "rust"} {
		if got := awaitJobs(t, worker, group, 3, job.Answers, job.Programs); !slices.Equal(got, []int64{1, 2, 4}) {
			t.Errorf("group %s got %v", group, got)
		}
	}
	api.Announce(job.Ticket{ID: 5, Lane: job.Programs})
	if got := awaitJobs(t, worker, "c", 1, job.Answers, job.Programs); !slices.Equal(got, []int64{5}) {
		t.Errorf("the next read got %v", got)
	}
}

func TestOverhearingTakesNothingFromAGroup(t *testing.T) {
	t.Parallel()
	q := open(t, testenv.Redis(t), "overhearing")
	if q.Overhear(t.Context(), job.Programs) {
		t.Error("it overheard a job before there was any")
	}
	var overheard atomic.Bool
	go func() {
		for t.Context().Err() == nil && !overheard.Load() {
			overheard.Store(q.Overhear(t.Context(), job.Programs))
		}
	}()
	var announced []int64
	testenv.Eventually(t, "a job is overheard", func() bool {
		announced = append(announced, int64(len(announced)+1))
		q.Announce(job.Ticket{ID: int64(len(announced)), Lane: job.Programs})
		return overheard.Load()
	})
	if got := awaitJobs(t, q, "c", len(announced), job.Programs); !slices.Equal(got, announced) {
		t.Errorf("the group got %v of %v", got, announced)
	}
}

func TestAHintWakesOnlyItsTopicsWatches(t *testing.T) {
	t.Parallel()
	url := testenv.Redis(t)
	api := open(t, url, "ours")
	worker := open(t, url, "ours")
	api.Listen()
	watch := api.Watch(Submission.Of(1))
	other := api.Watch(Run.Of(1), Submission.Of(11))
	// Polling would wake both.
	watch.poll.Stop()
	other.poll.Stop()
	testenv.Eventually(t, "the hint arrives", func() bool {
		worker.Hint(Submission.Of(1))
		return len(watch.woken) == 1
	})
	if len(other.woken) != 0 {
		t.Error("a watch on other topics was woken")
	}
	watch.Close()
	other.Close()
	if len(api.(*redisQueue).hub.watches) != 0 {
		t.Errorf("closed watches left %v", api.(*redisQueue).hub.watches)
	}
}

func TestStepsStopAtAGapAndBelongToOneLease(t *testing.T) {
	t.Parallel()
	q := open(t, testenv.Redis(t), "ours")
	for _, index := range []int{1, 2, 4} {
		q.Report(7, "lease", Step{Index: index, Total: 4})
	}
	q.Report(7, "next lease", Step{Index: 1, Total: 4})
	testenv.Eventually(t, "the last step is filed", func() bool { return len(q.Steps(t.Context(), "next lease", 0)) == 1 })
	if steps := q.Steps(t.Context(), "lease", 1); len(steps) != 1 || steps[0].Index != 2 {
		t.Errorf("the steps after the first are %+v, want only the second", steps)
	}
}

var threeAnHour = Rate{Count: 3, Period: time.Hour}

// spendAll counts what is left of a key's allowance.
func spendAll(t *testing.T, q Queue, key string) (spent int) {
	for spent < 100 && q.Spend(t.Context(), key, threeAnHour) == 0 {
		spent++
	}
	return spent
}

func checkRates(t *testing.T, first, second Queue) {
	t.Helper()
	check := func(when string, want int) {
		t.Helper()
		if got := spendAll(t, second, "key"); got != want {
			t.Errorf("%s, %d were left, want %d", when, got, want)
		}
	}
	first.Spend(t.Context(), "key", threeAnHour)
	check("after one was spent", 2)
	first.Refund(t.Context(), "key", threeAnHour)
	check("after a refund", 1)
	first.Refill(t.Context(), "key")
	check("after a refill", 3)
	first.Refill(t.Context(), "key")
	first.Spend(t.Context(), "key", threeAnHour)
	first.Refund(t.Context(), "key", threeAnHour)
	check("after the only one spent was refunded", 3)
}

func TestARateIsSharedBetweenProcesses(t *testing.T) {
	t.Parallel()
	url := testenv.Redis(t)
	checkRates(t, open(t, url, "ours"), open(t, url, "ours"))
}

func TestTheQueueGoesOnWithoutRedisAndReturnsToIt(t *testing.T) {
	t.Parallel()
	server := testenv.PrivateRedis(t)
	q := open(t, server.URL, "ours")
	server.Crash()
	testenv.Eventually(t, "Redis is missed", func() bool { return !q.Up() })
	checkRates(t, q, q)
	watch := q.Watch(Submission.Of(1))
	defer watch.Close()
	woken := watch.Next()
	testenv.Eventually(t, "a watch polls", func() bool { return len(woken) == 1 })

	server.Start()
	testenv.Eventually(t, "Redis is found again", q.Up)
	q.Announce(job.Ticket{ID: 1, Lane: job.Programs})
	if got := awaitJobs(t, q, "c", 1, job.Programs); !slices.Equal(got, []int64{1}) {
		t.Errorf("after the restart, got %v", got)
	}
}
