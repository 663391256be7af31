package slots

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/airjudge/airjudge/internal/domain/job"
)

func yielding(lane job.Lane, takes time.Duration) *timedJob {
	return &timedJob{lane: lane, takes: takes, Job: Job{Yields: true}}
}

func TestSearchesComeBeforeExplanationsAndChallengesLast(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		challenge := yielding(job.Challenges, second)
		explanation := rejudge(second)
		search := yielding(job.Searches, second)
		serve(t, 1, challenge, explanation, search, live(second)).until(time.Minute)
		expectStarts(t, "the search", search, second)
		expectStarts(t, "the explanation", explanation, 2*second)
		expectStarts(t, "the challenge", challenge, 3*second)
	})
}

func TestAChallengeYieldsAtOnceToAnyWork(t *testing.T) {
	for _, slots := range []int{1, 2} {
		for _, lane := range []job.Lane{job.Programs, job.Background} {
			synctest.Test(t, func(t *testing.T) {
				challenge := yielding(job.Challenges, 5*second)
				q := serve(t, slots, challenge)
				q.until(1001 * ms)
				other := yielding(lane, 2500*ms)
				q.add(other)
				q.until(time.Minute)
				expectStarts(t, "the other job", other, 1001*ms)
				if len(challenge.startedAt) != 2 || challenge.startedAt[1] < other.endedAt || q.mostRunning > slots {
					t.Errorf("with %d slots, the challenge started at %v", slots, challenge.startedAt)
				}
			})
		}
	}
}

func TestSearchesLeaveARejudgeItsTurnAtTheShare(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		background := rejudge(second)
		jobs := []*timedJob{background}
		for range 60 {
			jobs = append(jobs, live(second), yielding(job.Searches, second))
		}
		serve(t, 1, jobs...).until(10 * time.Minute)
		expectStarts(t, "the first search", jobs[2], 20*second)
		expectStarts(t, "the rejudge", background, 30*second)
	})
}
