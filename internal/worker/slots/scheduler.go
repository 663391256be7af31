// Package slots decides what a worker's slots do. A slot is the right to run one program at a time,
// and a worker has about one for each core.
//
// Live work (the programs lane) goes before background work, and takes the slot of a background job that
// yields. choose.go has those rules, and lending.go has what becomes of slots that no job needs.
package slots

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/airjudge/airjudge/internal/domain/job"
)

// yieldPoll is how often a worker with no free slot looks for live work that a background job should
// yield to, unless it is nudged. It does not await the queue, so as to leave its announcements to workers that have a free slot.
const yieldPoll = 100 * time.Millisecond

// Queue is where a Scheduler gets its jobs. One goroutine calls it.
type Queue interface {
	// Claim takes the next job that fits, if there is one.
	Claim(Want) (Job, bool)
	// Await returns when a job may have come, or ctx has ended.
	Await(ctx context.Context)
}

// Job is a claimed job, as far as scheduling cares.
type Job struct {
	Kind job.Kind
	// Yields means that in the background it may be stopped, to start again later.
	Yields bool
	// OneAtATime means that no other job of its kind may have a slot meanwhile.
	OneAtATime bool
	// Suspect means that it has failed so often that it may be what kills workers.
	Suspect bool
	// Run does the job, and Yield makes Run return soon.
	Run, Yield func()
}

// assignment is a job that has a slot, or is about to get one.
type assignment struct {
	Job
	lane job.Lane
	// protected means that it runs on the background's share, and so yields to nothing.
	protected bool
	// yielding means that it has been told to yield, and its slot is promised to another job.
	yielding bool
}

// Scheduler shares a fixed number of slots among jobs, and lends out the rest.
type Scheduler struct {
	// taken holds a token for each slot that a job or a loan is using.
	taken chan struct{}
	// jobEnded and nudged wake Serve.
	jobEnded, nudged chan struct{}

	mutex sync.Mutex
	jobs  []*assignment
	// waiting counts the jobs whose slots are still with a loan or a yielding job.
	waiting int
	loans   map[*loan]bool
	// nextShareAt is when the background may next use its share, and lastShare is the lane that last did.
	nextShareAt time.Time
	lastShare   job.Lane
}

// New returns a scheduler of so many slots, all idle.
func New(count int) *Scheduler {
	return &Scheduler{taken: make(chan struct{}, count), jobEnded: make(chan struct{}, 1), nudged: make(chan struct{}, 1), loans: map[*loan]bool{}}
}

// Nudge says that live work may have come. It does not wait.
func (s *Scheduler) Nudge() { signal(s.nudged) }

func signal(to chan<- struct{}) {
	select {
	case to <- struct{}{}:
	default:
	}
}

// Serve runs jobs from a queue. It returns once ctx has ended and so has every job.
func (s *Scheduler) Serve(ctx context.Context, queue Queue) {
	var running sync.WaitGroup
	defer running.Wait()
	var nextPollAt time.Time
	for ctx.Err() == nil {
		next := s.choose()
		untilPoll := time.Until(nextPollAt)
		switch {
		case len(next.wants) == 0:
			s.awaitChange(ctx, nil)
			continue
		case next.displaces != nil && untilPoll > 0:
			if nudged := s.awaitChange(ctx, time.After(untilPoll)); nudged {
				nextPollAt = time.Time{}
			}
			continue
		}
		claimed := claimFirst(queue, next.wants)
		if claimed == nil || claimed.lane != job.Programs {
			nextPollAt = time.Now().Add(yieldPoll)
		}
		if claimed != nil {
			s.assign(claimed, next.displaces)
			running.Go(func() { s.run(claimed) })
		} else if next.displaces == nil {
			queue.Await(ctx)
		}
	}
}

func (s *Scheduler) choose() choice {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var sharing []job.Lane
	switch {
	case time.Now().Before(s.nextShareAt):
	case s.lastShare == job.Searches:
		sharing = []job.Lane{job.Background, job.Searches}
	default:
		sharing = []job.Lane{job.Searches, job.Background}
	}
	return choose(cap(s.taken), s.jobs, sharing)
}

func (s *Scheduler) awaitChange(ctx context.Context, timeout <-chan time.Time) (nudged bool) {
	select {
	case <-s.nudged:
		return true
	case <-s.jobEnded:
	case <-timeout:
	case <-ctx.Done():
	}
	return false
}

func claimFirst(queue Queue, wants []Want) *assignment {
	for _, want := range wants {
		if claimed, found := queue.Claim(want); found {
			return &assignment{Job: claimed, lane: want.Lane, protected: want.isShare()}
		}
	}
	return nil
}

// assign promises a slot to a job. displaced, which may be nil, yields unless a slot has come free during the claim.
func (s *Scheduler) assign(a, displaced *assignment) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if displaced != nil && !hasFreeSlot(cap(s.taken), s.jobs) {
		displaced.yielding = true
		displaced.Yield()
	}
	s.jobs = append(s.jobs, a)
	s.waiting++
	for _, other := range slices.Backward(s.jobs) {
		if other.lane == job.Challenges && !other.yielding && roomForChallenges(cap(s.taken), s.jobs) < 0 {
			other.yielding = true
			other.Yield()
		}
	}
}

func (s *Scheduler) run(a *assignment) {
	s.takeSlot()
	defer s.release(a, time.Now())
	a.Run()
}

func (s *Scheduler) takeSlot() {
	recall := time.AfterFunc(loanNotice, s.recallLoans)
	defer recall.Stop()
	s.taken <- struct{}{}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.waiting--
}

func (s *Scheduler) release(a *assignment, started time.Time) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	<-s.taken
	s.jobs = slices.DeleteFunc(s.jobs, func(other *assignment) bool { return other == a })
	if a.protected {
		s.lastShare = a.lane
		s.nextShareAt = started.Add(time.Since(started) * backgroundShare / time.Duration(cap(s.taken)))
	}
	signal(s.jobEnded)
}
