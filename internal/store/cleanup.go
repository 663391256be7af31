package store

import (
	"context"
	"errors"
	"time"

	"github.com/airjudge/airjudge/internal/store/db"
)

// How long things are kept.
const (
	day         = 24 * time.Hour
	keepRuns    = day
	keepKeys    = day
	KeepWorkers = day
	keepLogs    = 30 * day // deliveries, imports, failed jobs, cancelled results and empty groups
	keepAudit   = 730 * day
)

// blobsPerCollection bounds one statement, since a blob may be large.
const blobsPerCollection = 100

// Expire deletes what is past its time. Submissions are kept where retention is 0.
func (s *Store) Expire(ctx context.Context, retention time.Duration) error {
	err := errors.Join(
		deleteAll(ctx, s.sql.ExpireTokens, 0),
		deleteAll(ctx, s.sql.ExpireWorkers, KeepWorkers),
		deleteAll(ctx, s.sql.ExpireKeys, keepKeys),
		deleteAll(ctx, s.sql.ExpireRuns, keepRuns),
		deleteAll(ctx, s.sql.ExpireImports, keepLogs),
		deleteAll(ctx, s.sql.ExpireDeliveries, keepLogs),
		deleteAll(ctx, s.sql.ExpireFailedJobs, db.ExpireFailedJobsParams{Keep: keepLogs, GradingKinds: gradingKinds}),
		deleteAll(ctx, s.sql.ExpireCancelledResults, keepLogs),
		deleteAll(ctx, s.sql.ExpireMistakeGroups, keepLogs),
		deleteAll(ctx, s.sql.ExpireAudit, keepAudit))
	if retention > 0 {
		err = errors.Join(err, deleteAll(ctx, s.sql.ExpireSubmissions, retention))
	}
	return errors.Join(err, s.CollectBlobs(ctx))
}

// CollectBlobs deletes the blobs that nothing holds any more. One that a
// transaction is taking hold of is locked, and so left for the next time.
func (s *Store) CollectBlobs(ctx context.Context) error {
	return deleteAll(ctx, s.sql.CollectBlobs, blobsPerCollection)
}

// deleteAll repeats a statement until it finds nothing.
func deleteAll[Params any](ctx context.Context, statement func(context.Context, Params) (int64, error), params Params) error {
	for {
		deleted, err := statement(ctx, params)
		if err != nil || deleted == 0 {
			return wrap("clean up", err)
		}
	}
}
