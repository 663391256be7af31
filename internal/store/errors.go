package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// What a statement can find, as opposed to a fault.
var (
	ErrNotFound       = errors.New("not found")
	ErrTaken          = errors.New("the name is taken")
	ErrLeaseLost      = errors.New("the lease was lost")
	ErrKeyReused      = errors.New("the idempotency key was used for another request")
	ErrTooManyWaiting = errors.New("too many jobs are waiting")
	ErrLanguageInUse  = errors.New("a live worker has the language")
	ErrClosed         = errors.New("the assignment has closed")
	ErrNoAttemptsLeft = errors.New("no attempt is left")
)

// wrap says what was being done, and turns a missing row into ErrNotFound.
func wrap(doing string, err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, pgx.ErrNoRows) {
		err = ErrNotFound
	}
	return fmt.Errorf("%s: %w", doing, err)
}

// wrapChange is wrap for a statement that should have changed a row.
func wrapChange(doing string, rows int64, err error) error {
	if err == nil && rows == 0 {
		err = ErrNotFound
	}
	return wrap(doing, err)
}

// The SQLSTATE codes that are told apart.
const (
	readOnlyTransaction   = "25006"
	idleInTransaction     = "25P03"
	insufficientPrivilege = "42501"
	diskFull              = "53100"
	lockNotAvailable      = "55P03"
)

func sqlState(err error) string {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return refusal.Code
	}
	return ""
}

// ReadOnly reports whether err means that Postgres takes no writes, as a standby does.
func ReadOnly(err error) bool {
	return sqlState(err) == readOnlyTransaction || errors.Is(err, pgconn.ErrReadOnlyConnection)
}

// DiskFull reports whether err means that Postgres has run out of disk.
func DiskFull(err error) bool { return sqlState(err) == diskFull }

// Unavailable reports whether err means that Postgres is down, cut off, read-only
// or overloaded, so that the same request may work later.
func Unavailable(err error) bool {
	if ReadOnly(err) {
		return true
	}
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		switch refusal.Code[:2] {
		case "08", "40", "53", "57": // connection, deadlock, resources, shutdown
			return true
		}
		return refusal.Code == idleInTransaction || refusal.Code == lockNotAvailable
	}
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	_, network := errors.AsType[*net.OpError](err)
	return connecting || network || pgconn.SafeToRetry(err) || pgconn.Timeout(err) ||
		errors.Is(err, context.DeadlineExceeded) || errors.Is(err, io.ErrUnexpectedEOF) ||
		errors.Is(err, pgconn.ErrConnClosed) || errors.Is(err, driver.ErrBadConn)
}
