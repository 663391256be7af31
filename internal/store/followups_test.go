package store

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/submission"
)

// judged stores a program with a verdict that has a follow-up, and returns its submission's id.
func (f fixture) judged(user int64, verdict submission.Verdict) int64 {
	id := f.program(user, "c", "x").ID
	result := graded(f.take(job.Programs, 1, time.Hour)[0], verdict)
	result.Challengeable = verdict == submission.Accepted
	if !result.Challengeable {
		result.ExplainLane = job.Background
	}
	_, err := f.Record(f.t.Context(), []Graded{result})
	f.ok(err)
	return id
}

func (f fixture) judgementOf(id int64) Judgement {
	s, err := f.Submission(f.t.Context(), id)
	f.ok(err)
	return s.Judgement
}

func TestSearchesGoRoundTheClassWithEachLatestFirst(t *testing.T) {
	f := newFixture(t)
	ctx := t.Context()
	ann := f.user("ann")
	earlier := f.judged(ann, submission.WrongAnswer)
	latest := f.judged(ann, submission.WrongAnswer)
	other := f.judged(f.user("bob"), submission.WrongAnswer)
	_, err := f.AskForFollowUp(ctx, f.judgementOf(earlier).ID, true)
	f.ok(err)
	places := func(ids ...int64) (ahead []int) {
		for _, id := range ids {
			count, err := f.AheadOfFollowUp(ctx, f.judgementOf(id).FollowUp.JobID)
			f.ok(err)
			ahead = append(ahead, count)
		}
		return ahead
	}
	if got := places(latest, other, earlier); !slices.Equal(got, []int{0, 1, 2}) {
		t.Errorf("the places are %v", got)
	}

	held := f.take(job.Searches, 1, time.Hour)[0]
	if _, err := f.AheadOfFollowUp(ctx, held.JobID); !errors.Is(err, ErrNotFound) {
		t.Errorf("a job that runs has a place: %v", err)
	}
	f.ok(f.SaveProgress(ctx, held.Lease, submission.Progress{Tried: 7}))
	_, err = f.AdvanceFollowUp(ctx, held.Lease, job.Searches, false)
	f.ok(err)
	if got := places(other, latest); !slices.Equal(got, []int{0, 1}) {
		t.Errorf("with a second round to come, the places are %v", got)
	}
	err = f.SaveProgress(ctx, held.Lease, submission.Progress{Tried: 8})
	if tried := f.judgementOf(latest).FollowUp.Progress.Tried; !errors.Is(err, ErrLeaseLost) || tried != 7 {
		t.Errorf("saving without the lease gave %v, and left %d", err, tried)
	}

	_, err = f.AdvanceFollowUp(ctx, f.take(job.Searches, 1, time.Hour)[0].Lease, job.Background, false)
	f.ok(err)
	if got := places(other); got[0] != 2 {
		t.Errorf("an explanation has %d ahead, and not both searches", got[0])
	}
}

func TestWhatWasAskedForIsNotShelved(t *testing.T) {
	f := newFixture(t)
	id := f.judged(f.user("ann"), submission.WrongAnswer)
	held := f.take(job.Searches, 1, time.Hour)[0]
	tickets, err := f.AskForFollowUp(t.Context(), held.Subject, true)
	f.ok(err)
	shelved, err := f.ShelveFollowUp(t.Context(), held.Lease, held.Subject)
	f.ok(err)
	if shelved || len(tickets) != 0 || f.count("jobs") != 1 || f.judgementOf(id).FollowUp.JobID != held.JobID {
		t.Errorf("shelved: %t, with %v queued and %d jobs", shelved, tickets, f.count("jobs"))
	}
}

func TestOnlyALaterProgramThatPassesEveryTestSupersedesAChallenge(t *testing.T) {
	f := newFixture(t)
	ann := f.user("ann")
	first := f.judged(ann, submission.Accepted)
	f.judged(ann, submission.WrongAnswer)
	f.judged(f.user("bob"), submission.Accepted)
	// With points, a program can be accepted though it fails some tests.
	f.program(ann, "c", "x")
	_, err := f.Record(t.Context(), []Graded{graded(f.take(job.Programs, 1, time.Hour)[0], submission.Accepted)})
	f.ok(err)
	before := f.judgementOf(first).FollowUp.Superseded
	f.judged(ann, submission.Accepted)
	if after := f.judgementOf(first).FollowUp.Superseded; before || !after {
		t.Errorf("superseded: %t, and then %t", before, after)
	}
}

func TestAnInputThatAnotherSolverWasShownIsNoSpare(t *testing.T) {
	f := newFixture(t)
	f.judged(f.user("ann"), submission.WrongAnswer)
	lease := f.take(job.Searches, 1, time.Hour)[0].Lease
	f.ok(f.SaveProgress(t.Context(), lease, submission.Progress{Shown: &submission.Counterexample{Input: "1\n"}, Lead: "2\n"}))
	unshown, err := f.Unshown(t.Context(), f.problemID, []string{"1\n", "2\n"})
	f.ok(err)
	if !slices.Equal(unshown, []string{"2\n"}) {
		t.Errorf("got %q", unshown)
	}
}
