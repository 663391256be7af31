// Package store keeps everything in Postgres, which is the only truth.
//
// The SQL is in queries/*.sql, as named statements. `make generate` turns them into the package db,
// and the methods here turn its rows into the domain's types. steps.go says how statements are
// planned and sent together, and turns.go how the queue is ordered.
package store

import (
	"context"
	"fmt"
	"log/slog"
	"math"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/account"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/store/db"
)

const (
	defaultConnections = 12
	connectTimeout     = 5 * time.Second
	// StatementTimeout is how long a routine statement may take before Postgres counts as down.
	StatementTimeout = 15 * time.Second
)

// connection is the pool or a transaction.
type connection interface {
	db.DBTX
	SendBatch(context.Context, *pgx.Batch) pgx.BatchResults
	CopyFrom(context.Context, pgx.Identifier, []string, pgx.CopyFromSource) (int64, error)
}

// Store is the database, or within Transact one transaction on it.
type Store struct {
	// Installation tells this database from others that share a Redis.
	Installation string

	conn connection
	// sql runs the named statements on conn.
	sql   *db.Queries
	pool  *pgxpool.Pool
	probe *writeProbe

	revisions  *lru.Cache[revisionKey, *problem.Revision]
	courses    *lru.Cache[courseKey, *course.Course]
	smallBlobs *lru.Cache[blob.Hash, []byte]

	// Outside a transaction, these serve many requests with one statement.
	sessions    *batcher[account.TokenHash, Session]
	enrolled    *batcher[int64, Enrolled]
	policies    *batcher[string, problem.Problem]
	submissions *batcher[int64, Submission]
	submits     *batcher[*pendingSubmission, submitOutcome]
}

// Connect neither waits for Postgres nor changes its schema, and leaves Installation empty.
func Connect(ctx context.Context, url string) (*Store, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, fmt.Errorf("DATABASE_URL: %w", err)
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = defaultConnections
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = connectTimeout
	}
	config.AfterConnect = prepareConnection
	config.PingTimeout = connectTimeout
	s := &Store{probe: &writeProbe{}}
	followPrimary(&config.ConnConfig.Config, func() { s.pool.Reset() })
	s.pool, err = pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("connect to Postgres: %w", err)
	}
	s.conn = s.pool
	s.sql = db.New(s.pool)
	s.revisions, _ = lru.New[revisionKey, *problem.Revision](cachedRevisions) // Only a size below 1 is an error.
	s.smallBlobs, _ = lru.New[blob.Hash, []byte](cachedSmallBlobs)
	s.courses, _ = lru.New[courseKey, *course.Course](cachedCourses)
	s.enrolled = newBatcher(s.findEnrolled)
	s.sessions = newBatcher(s.findSessions)
	s.policies = newBatcher(s.findPolicies)
	s.submissions = newBatcher(s.findSubmissions)
	s.submits = newBatcher(s.addShared)
	return s, nil
}

// Open waits for Postgres to take writes, and brings its schema up to date.
func Open(ctx context.Context, url string) (*Store, error) {
	s, err := Connect(ctx, url)
	if err != nil {
		return nil, err
	}
	for try := 0; ; try++ {
		if err = s.migrate(ctx); err == nil {
			return s, nil
		}
		if !Unavailable(err) || ctx.Err() != nil {
			s.Close()
			return nil, fmt.Errorf("prepare the database: %w", err)
		}
		if try%20 == 0 {
			slog.Warn("waiting for Postgres", "error", err)
		}
		time.Sleep(250 * time.Millisecond)
	}
}

func prepareConnection(ctx context.Context, conn *pgx.Conn) error {
	conn.TypeMap().RegisterType(&pgtype.Type{
		Name: "timestamptz", OID: pgtype.TimestamptzOID, Codec: &pgtype.TimestamptzCodec{ScanLocation: time.UTC},
	})
	return db.New(conn).PrepareConnection(ctx)
}

// Close waits for the connections in use.
func (s *Store) Close() { s.pool.Close() }

// Transact commits all that do does with tx, or none of it.
func (s *Store) Transact(ctx context.Context, do func(tx *Store) error) error {
	if s.inTransaction() {
		return do(s)
	}
	return pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		inner := *s
		inner.conn = tx
		inner.sql = db.New(tx)
		return do(&inner)
	})
}

func (s *Store) inTransaction() bool {
	_, within := s.conn.(pgx.Tx)
	return within
}

// Page is a stretch of a list. Cursor is the id of the item before it, or 0.
type Page struct {
	Cursor int64
	Limit  int
}

// before is Cursor for a list that has the newest first.
func (p Page) before() int64 {
	if p.Cursor == 0 {
		return math.MaxInt64
	}
	return p.Cursor
}
