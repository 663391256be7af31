package slots

import (
	"context"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/airjudge/airjudge/internal/base/wait"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

const (
	ms     = time.Millisecond
	second = time.Second
)

// timedJob takes a fixed time, and starts again if it yields.
type timedJob struct {
	Job
	lane  job.Lane
	takes time.Duration

	// The times count from the start of the test.
	queuedAt, endedAt time.Duration
	startedAt         []time.Duration
}

func live(takes time.Duration) *timedJob { return &timedJob{lane: job.Programs, takes: takes} }

func rejudge(takes time.Duration) *timedJob {
	return &timedJob{lane: job.Background, takes: takes, Job: Job{Yields: true}}
}

func importJob(takes time.Duration) *timedJob {
	return &timedJob{lane: job.Background, takes: takes, Job: Job{Kind: "import", OneAtATime: true}}
}

func suspect(takes time.Duration) *timedJob {
	return &timedJob{lane: job.Programs, takes: takes, Job: Job{Suspect: true}}
}

// memoryQueue feeds a scheduler that runs on synctest's clock.
type memoryQueue struct {
	*Scheduler
	start     time.Time
	announced chan struct{}
	stop      context.CancelFunc
	stopped   chan struct{}

	guard                sync.Mutex
	queued               []*timedJob
	running, mostRunning int
}

func serve(t *testing.T, slots int, jobs ...*timedJob) *memoryQueue {
	ctx, stop := context.WithCancel(t.Context())
	q := &memoryQueue{Scheduler: New(slots), start: time.Now(), announced: make(chan struct{}, 1), stop: stop, stopped: make(chan struct{})}
	q.add(jobs...)
	go func() {
		defer close(q.stopped)
		q.Serve(ctx, q)
	}()
	t.Cleanup(func() { <-q.stopped })
	synctest.Wait()
	return q
}

func (q *memoryQueue) now() time.Duration { return time.Since(q.start) }

// until lets the scheduler work until a time.
func (q *memoryQueue) until(at time.Duration) {
	time.Sleep(at - q.now())
	synctest.Wait()
}

func (q *memoryQueue) add(jobs ...*timedJob) {
	q.guard.Lock()
	defer q.guard.Unlock()
	for _, j := range jobs {
		j.queuedAt = q.now()
	}
	q.queued = append(q.queued, jobs...)
	select {
	case q.announced <- struct{}{}:
	default:
	}
}

func (q *memoryQueue) Await(ctx context.Context) {
	select {
	case <-q.announced:
	case <-time.After(second):
	case <-ctx.Done():
	}
}

func (q *memoryQueue) Claim(want Want) (Job, bool) {
	q.guard.Lock()
	defer q.guard.Unlock()
	i := slices.IndexFunc(q.queued, func(j *timedJob) bool {
		skipped := slices.Contains(want.SkipKinds, j.Kind) || want.SkipSuspects && j.Suspect
		return j.lane == want.Lane && q.now()-j.queuedAt >= want.MinAge && !skipped
	})
	if i < 0 {
		return Job{}, false
	}
	j := q.queued[i]
	q.queued = slices.Delete(q.queued, i, i+1)
	ctx, yield := context.WithCancel(context.Background())
	claimed := j.Job
	claimed.Yield = yield
	claimed.Run = func() { q.perform(ctx, j) }
	return claimed, true
}

func (q *memoryQueue) perform(ctx context.Context, j *timedJob) {
	q.guard.Lock()
	j.startedAt = append(j.startedAt, q.now())
	q.running++
	q.mostRunning = max(q.mostRunning, q.running)
	q.guard.Unlock()

	finished := wait.Sleep(ctx, j.takes)

	q.guard.Lock()
	defer q.guard.Unlock()
	q.running--
	if finished {
		j.endedAt = q.now()
	} else {
		q.queued = slices.Insert(q.queued, 0, j)
	}
}

func expectStarts(t *testing.T, name string, j *timedJob, want ...time.Duration) {
	t.Helper()
	if !slices.Equal(j.startedAt, want) {
		t.Errorf("%s started at %v, want %v", name, j.startedAt, want)
	}
}

func TestLiveWorkGoesFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		older := rejudge(second)
		newer := live(second)
		serve(t, 1, older, newer).until(time.Minute)
		expectStarts(t, "the live job", newer, 0)
		expectStarts(t, "the rejudge", older, second)
	})
}

func TestBackgroundWorkYieldsWithinATenthOfASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		background := []*timedJob{rejudge(5 * second), rejudge(5 * second), rejudge(5 * second)}
		q := serve(t, 3, background...)
		q.until(1001 * ms)
		burst := []*timedJob{live(second), live(second)}
		q.add(burst...)
		q.until(time.Minute)
		expectStarts(t, "the first live job", burst[0], 1100*ms)
		expectStarts(t, "the second live job", burst[1], 1100*ms)
		expectStarts(t, "the oldest rejudge", background[0], 0)
		expectStarts(t, "the newest rejudge", background[2], 0, 2100*ms)
	})
}

func TestBackgroundWorkYieldsAtOnceAfterANudge(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		background := rejudge(5 * second)
		q := serve(t, 1, background)
		q.until(501 * ms)
		q.Nudge() // Another worker took that program.
		q.until(1010 * ms)
		program := live(second)
		q.add(program)
		q.Nudge()
		q.until(time.Minute)
		expectStarts(t, "the live job", program, 1010*ms)
		expectStarts(t, "the rejudge", background, 0, 2010*ms)
	})
}

func TestTheBackgroundGetsATenthOnceItHasWaited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		background := []*timedJob{rejudge(3 * second), rejudge(3 * second), rejudge(3 * second)}
		jobs := slices.Clone(background)
		for range 200 {
			jobs = append(jobs, live(second))
		}
		serve(t, 2, jobs...).until(time.Minute)
		expectStarts(t, "the first rejudge", background[0], 20*second)
		expectStarts(t, "the second rejudge", background[1], 35*second)
		expectStarts(t, "the third rejudge", background[2], 50*second)
		expectStarts(t, "the last live job", jobs[len(jobs)-1])
	})
}

func TestImportsRunOneAtATimeAndNeverYield(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		imports := []*timedJob{importJob(4500 * ms), importJob(4500 * ms)}
		q := serve(t, 2, imports...)
		q.until(second)
		burst := []*timedJob{live(2 * second), live(2 * second)}
		q.add(burst...)
		q.until(time.Minute)
		expectStarts(t, "the first import", imports[0], 0)
		expectStarts(t, "the second import", imports[1], 4500*ms)
		expectStarts(t, "the second live job", burst[1], 3*second)
	})
}

func TestSuspectsRunOneAtATime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		first := suspect(1500 * ms)
		next := suspect(second)
		trusted := live(5 * second)
		serve(t, 2, first, next, trusted).until(time.Minute)
		expectStarts(t, "the first suspect", first, 0)
		expectStarts(t, "the trusted job", trusted, 0)
		expectStarts(t, "the second suspect", next, 1500*ms)
	})
}

func TestStoppingWaitsForJobsAndClaimsNoMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		running := rejudge(3 * second)
		q := serve(t, 1, running)
		q.stop()
		late := live(second)
		q.add(late)
		<-q.stopped
		if running.endedAt != 3*second {
			t.Errorf("Serve returned at %s, and the job ended at %s", q.now(), running.endedAt)
		}
		expectStarts(t, "the late job", late)
	})
}

func borrow(t *testing.T, q *memoryQueue) runner.Loan {
	t.Helper()
	loan, lent := q.Lend(t.Context())
	if !lent {
		t.Fatal("an idle slot was not lent")
	}
	return loan
}

func TestOnlyIdleSlotsAreLent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := serve(t, 3, live(time.Minute))
		loans := []runner.Loan{borrow(t, q), borrow(t, q)}
		if _, lent := q.Lend(t.Context()); lent {
			t.Error("a fourth slot of three was lent")
		}
		q.until(30 * second)
		for _, loan := range loans {
			if loan.Wanted() || loan.Context().Err() != nil {
				t.Error("a loan was recalled that no job needs")
			}
			loan.End()
		}
		borrow(t, q).End()
	})
}

func TestALentSlotGoesToAJobAsSoonAsItsTestEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := serve(t, 3, live(time.Minute))
		returned := borrow(t, q)
		kept := borrow(t, q)
		defer kept.End()
		next := live(second)
		q.add(next)
		q.until(30 * ms)
		if !returned.Wanted() || returned.Context().Err() != nil {
			t.Error("the borrower should have been asked for the slot, but not yet stopped")
		}
		returned.End()
		q.until(500 * ms)
		expectStarts(t, "the job", next, 30*ms)
		if kept.Wanted() || kept.Context().Err() != nil {
			t.Error("the other loan was recalled too")
		}
	})
}

func TestALoanIsRecalledAfterATenthOfASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := serve(t, 2, live(time.Minute))
		loan := borrow(t, q)
		context.AfterFunc(loan.Context(), loan.End)
		next := live(second)
		q.add(next)
		q.until(500 * ms)
		expectStarts(t, "the job", next, 100*ms)
	})
}

func TestEveryJobEndsAndNoSlotIsUsedTwice(t *testing.T) {
	kinds := rapid.SampledFrom([]func(time.Duration) *timedJob{live, rejudge, importJob, suspect})
	rapid.Check(t, func(r *rapid.T) {
		slots := rapid.IntRange(1, 4).Draw(r, "slots")
		var jobs []*timedJob
		var gaps []time.Duration
		for range rapid.IntRange(1, 20).Draw(r, "jobs") {
			jobs = append(jobs, kinds.Draw(r, "kind")(time.Duration(rapid.IntRange(1, 5000).Draw(r, "takes"))*ms))
			gaps = append(gaps, time.Duration(rapid.IntRange(0, 2000).Draw(r, "gap"))*ms)
		}
		var q *memoryQueue
		synctest.Test(t, func(t *testing.T) {
			q = serve(t, slots)
			for i, j := range jobs {
				time.Sleep(gaps[i])
				q.add(j)
			}
			q.until(5 * time.Minute)
		})
		unfinished := slices.IndexFunc(jobs, func(j *timedJob) bool { return j.endedAt == 0 })
		if unfinished >= 0 || q.mostRunning > slots {
			r.Fatalf("job %d is unfinished, and %d ran at once", unfinished, q.mostRunning)
		}
	})
}
