package store

import (
	"context"
	"time"

	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/store/db"
)

// FailedJob is a job that was given up, or ended in judge_error.
type FailedJob struct {
	ID       int64
	Kind     job.Kind
	Subject  int64
	Cause    string
	FailedAt time.Time
}

// GiveUp lists a job as failed. finish must end it with whatever result stands for failure.
func (s *Store) GiveUp(ctx context.Context, lease job.Lease, cause string, finish func(tx *Store) error) error {
	return s.Transact(ctx, func(tx *Store) error {
		params := db.ListAsFailedParams{ID: lease.JobID, Token: lease.Token, Cause: cause}
		if err := fenced(ctx, tx, (*db.Queries).ListAsFailed, params); err != nil {
			return wrap("give up a job", err)
		}
		return finish(tx)
	})
}

// FailedJobs lists the jobs that were given up or ended in judge_error, newest first.
func (s *Store) FailedJobs(ctx context.Context, page Page) ([]FailedJob, error) {
	rows, err := s.sql.FailedJobs(ctx, db.FailedJobsParams{Before: page.before(), MaxRows: page.Limit})
	return list.Map(rows, func(row db.FailedJobsRow) FailedJob { return FailedJob(row) }), wrap("list failed jobs", err)
}

// CountFailedJobs counts those that FailedJobs lists.
func (s *Store) CountFailedJobs(ctx context.Context) (int, error) {
	count, err := s.sql.CountFailedJobs(ctx)
	return count, wrap("count failed jobs", err)
}

// reopenSubject has an entry for each kind whose subject should read as pending again during a retry.
// Any other kind is retried without one, and its new result replaces the old.
var reopenSubject = map[job.Kind]func(*db.Queries, context.Context, int64) error{
	job.Compare: (*db.Queries).ReopenComparison,
	job.Import:  (*db.Queries).ReopenImport,
	job.Webhook: (*db.Queries).ReopenDelivery,
}

// RetryJob queues a failed job of any kind again, under its old id.
func (s *Store) RetryJob(ctx context.Context, id int64) (ticket job.Ticket, err error) {
	err = s.Transact(ctx, func(tx *Store) error {
		row, err := tx.sql.RetryJob(ctx, id)
		if err != nil {
			return err
		}
		ticket = job.Ticket{ID: row.ID, Lane: row.Lane}
		if reopen, needed := reopenSubject[row.Kind]; needed {
			return reopen(tx.sql, ctx, row.Subject)
		}
		return nil
	})
	return ticket, wrap("retry a job", err)
}

// FailedGrading is the submission of a failed job.
type FailedGrading struct {
	SubmissionID int64
	Problem      string
	// Preview means that the job's result was not to count until it is applied.
	Preview bool
}

// FailedOnOldRevision returns ErrNotFound unless a failed job graded against a revision that is no longer current.
func (s *Store) FailedOnOldRevision(ctx context.Context, id int64) (FailedGrading, error) {
	row, err := s.sql.FailedOnOldRevision(ctx, db.FailedOnOldRevisionParams{ID: id, GradingKinds: gradingKinds})
	return FailedGrading(row), wrap("find a failed job", err)
}

// DropFailedJob takes a job off the list.
func (s *Store) DropFailedJob(ctx context.Context, id int64) error {
	dropped, err := s.sql.DropFailedJob(ctx, id)
	return wrapChange("drop a failed job", dropped, err)
}
