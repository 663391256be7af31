package slots

// A free slot takes live work if there is any, and else background work, the searches first. With no slot
// free, live work takes that of the newest background job that yields.
//
// That alone would starve the background during a long contest. So background work that has waited for
// 20 s gets a tenth of the slots' time: it goes first, one job at a time, and yields to nothing. For
// example, if such a rejudge takes 3 s on a worker with two slots, the next may start 15 s after it did,
// since 3 s is a tenth of two slots for 15 s. The searches and the other background work take turns at it.
//
// Challenges come after all that, and have no share. They only fill the first half of the slots, so the
// rest stay free to lend, and other jobs count their slots as free. For example, a worker with eight slots
// and one program runs three challenges, and stops one of them the moment that a second program comes.

import (
	"slices"
	"time"

	"github.com/airjudge/airjudge/internal/domain/job"
)

const (
	// Background work that has waited for overdue gets one part in backgroundShare of the slots' time.
	overdue         = 20 * time.Second
	backgroundShare = 10
)

// Want says which of a lane's jobs will do.
type Want struct {
	Lane job.Lane
	// MinAge leaves out newer jobs.
	MinAge       time.Duration
	SkipKinds    []job.Kind
	SkipSuspects bool
}

func (w Want) isShare() bool { return w.MinAge == overdue }

// choice is what to claim next.
type choice struct {
	// wants are tried in order until one finds a job. There are none if no job could get a slot.
	wants []Want
	// displaces is the job that must yield to the one that is found, or nil if a slot is free.
	displaces *assignment
}

// choose picks the next job for a worker with so many slots, given its jobs from oldest to newest, and
// the lanes that may use the background's share, in order. There are none while that rests.
func choose(slots int, jobs []*assignment, sharing []job.Lane) choice {
	live := Want{Lane: job.Programs}
	for _, a := range jobs {
		if a.OneAtATime {
			live.SkipKinds = append(live.SkipKinds, a.Kind)
		}
		// If a suspect kills the worker again, it must take no other job's last try with it.
		if a.Suspect {
			live.SkipSuspects = true
		}
		if a.protected {
			sharing = nil
		}
	}
	in := func(lane job.Lane, minAge time.Duration) Want {
		want := live
		want.Lane = lane
		want.MinAge = minAge
		return want
	}

	if hasFreeSlot(slots, jobs) {
		var wants []Want
		for _, lane := range sharing {
			wants = append(wants, in(lane, overdue))
		}
		wants = append(wants, live, in(job.Searches, 0), in(job.Background, 0))
		if roomForChallenges(slots, jobs) > 0 {
			wants = append(wants, in(job.Challenges, 0))
		}
		return choice{wants: wants}
	}
	// The newest has the least work to lose.
	for _, a := range slices.Backward(jobs) {
		if a.lane != job.Programs && a.Yields && !a.protected && !a.yielding {
			return choice{wants: []Want{live}, displaces: a}
		}
	}
	return choice{}
}

// hasFreeSlot counts a lent slot and a challenge's as free, since a job can have them at short notice.
func hasFreeSlot(slots int, jobs []*assignment) bool {
	for _, a := range jobs {
		if !a.yielding && a.lane != job.Challenges {
			slots--
		}
	}
	return slots > 0
}

// roomForChallenges is how many more may start. If it is negative, so many must stop, if there are any.
func roomForChallenges(slots int, jobs []*assignment) int {
	room := max(1, slots/2)
	for _, a := range jobs {
		if !a.yielding {
			room--
		}
	}
	return room
}
