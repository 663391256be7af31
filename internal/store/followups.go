package store

// A follow-up is what comes after a verdict: the explanation of a wrong submission, or the challenge of an
// accepted program. Its job is queued with the verdict, and its subject is the judgement.
//
// A program's explanation starts as a search, in a lane of its own, and the same job then advances to the
// background lane. So when 200 wrong programs come at once, all get a first failing input before any is shrunk.
//
// A worker shelves a follow-up that nobody is likely to read: one whose author has submitted again, or an
// explanation that feedback withholds. It then has no job until somebody asks for it, and is never shelved again.

import (
	"context"
	"errors"
	"time"

	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/store/db"
)

const (
	// challengeDelay lets a submission that follows at once find the slots free.
	challengeDelay = time.Second
	// MaxAskedForClass is how many explanations one call of AskForClass queues.
	MaxAskedForClass = 1000
)

// Asker is who has asked for a follow-up. It is empty while nobody has.
type Asker string

// The askers.
const (
	AskedByReader Asker = "reader"
	AskedByReport Asker = "report"
)

// FollowUp is how a judgement's explanation or challenge stands. It means nothing once that is finished.
type FollowUp struct {
	// JobID is 0 while it is shelved.
	JobID   int64
	AskedBy Asker
	// Superseded means that the author has submitted to the problem since or, for a challenge, had a later program pass every test.
	Superseded bool
	Progress   submission.Progress
}

// AskForFollowUp has a judgement's follow-up made, for somebody who has opened its submission.
// With requeue, a job that waits goes behind those of its author, and so out of any other backlog.
func (s *Store) AskForFollowUp(ctx context.Context, judgementID int64, requeue bool) ([]job.Ticket, error) {
	var rows []db.AskForFollowUpRow
	params := db.AskForFollowUpParams{ID: judgementID, Requeue: requeue}
	// The lock comes first, so that the second statement sees the job as whoever held the lock has left it.
	err := s.onQueue(ctx, exec((*db.Queries).LockJudgement, judgementID), query((*db.Queries).AskForFollowUp, params, &rows))
	var tickets []job.Ticket
	for _, row := range rows {
		tickets = append(tickets, job.Ticket(row))
	}
	return tickets, wrap("ask for an explanation or a challenge", err)
}

// AskForClass has a class's wrong submissions explained. Workers find the jobs when they next sweep.
func (s *Store) AskForClass(ctx context.Context, class Class) error {
	params := db.AskForClassParams{ProblemID: class.ProblemID, CourseIDs: class.CourseIDs, AssignmentID: class.AssignmentID, MaxRows: MaxAskedForClass}
	return wrap("ask for a class's explanations", s.sql.AskForClass(ctx, params))
}

// Unexplained counts students' wrong submissions to a problem whose explanations are not finished.
func (s *Store) Unexplained(ctx context.Context, problemID int64, courseIDs []int64) (int, error) {
	count, err := s.sql.CountUnexplained(ctx, db.CountUnexplainedParams{ProblemID: problemID, CourseIDs: courseIDs})
	return count, wrap("count unexplained submissions", err)
}

var errAsked = errors.New("somebody has asked for it")

// ShelveFollowUp ends a follow-up's job with no result, unless somebody has just asked for it.
func (s *Store) ShelveFollowUp(ctx context.Context, lease job.Lease, judgementID int64) (shelved bool, err error) {
	err = s.Transact(ctx, func(tx *Store) error {
		if err := tx.Finish(ctx, lease); err != nil {
			return err
		}
		var changed int64
		err := tx.onQueue(ctx, query((*db.Queries).ShelveFollowUp, judgementID, &changed))
		if err == nil && changed == 0 {
			return errAsked
		}
		return err
	})
	if errors.Is(err, errAsked) {
		return false, nil
	}
	return err == nil, wrap("shelve a job", err)
}

// SaveProgress keeps what a follow-up's job has found so far, if the lease is still held.
func (s *Store) SaveProgress(ctx context.Context, lease job.Lease, progress submission.Progress) error {
	params := db.SaveProgressParams{JobID: lease.JobID, Token: lease.Token, Progress: encode(progress)}
	return wrap("save progress", fenced(ctx, s, (*db.Queries).SaveProgress, params))
}

// AdvanceFollowUp frees a search's job for its next step: another round in the searches lane, or the rest
// of the explanation in the background lane.
func (s *Store) AdvanceFollowUp(ctx context.Context, lease job.Lease, lane job.Lane, superseded bool) (job.Ticket, error) {
	params := db.AdvanceFollowUpParams{ID: lease.JobID, Token: lease.Token, Lane: lane, Superseded: superseded}
	var row db.AdvanceFollowUpRow
	err := wrap("advance a job", s.onQueue(ctx, query((*db.Queries).AdvanceFollowUp, params, &row)))
	if errors.Is(err, ErrNotFound) {
		return job.Ticket{}, ErrLeaseLost
	}
	return job.Ticket(row), err
}

// AheadOfFollowUp counts the waiting jobs that will start before this one, up to MaxAhead.
// It returns ErrNotFound unless the job waits.
func (s *Store) AheadOfFollowUp(ctx context.Context, jobID int64) (int, error) {
	var ahead int
	err := s.onQueue(ctx, query((*db.Queries).CountAheadOfFollowUp, db.CountAheadOfFollowUpParams{ID: jobID, MaxRows: MaxAhead}, &ahead))
	return min(ahead, MaxAhead), wrap("count jobs ahead", err)
}
