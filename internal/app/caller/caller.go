// Package caller describes who makes a request, and what the request has taken of the server's memory.
package caller

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"net/netip"

	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/account"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/store"
)

// Caller is who asks, and how. With no User, it is a visitor.
type Caller struct {
	account.User
	TokenID int64
	// Enrolled has the caller's courses, and the database's clock when they were read.
	store.Enrolled
	// Address is the client's, for rate limits.
	Address string
	// Lang is en or ko.
	Lang           string
	IdempotencyKey string

	// reserved is set by Pool.Admit.
	reserved *reservation
}

// Grant is what the caller may see and do where no one problem is meant.
func (c Caller) Grant() access.Grant { return c.GrantOn(problem.Problem{}) }

// GrantOn is what the caller may see and do on a problem.
func (c Caller) GrantOn(p problem.Problem) access.Grant { return access.For(c.Person(), p) }

// GrantIn is what the caller may see and do in a course.
func (c Caller) GrantIn(in *course.Course) access.CourseGrant {
	return access.ForCourse(c.Person(), in)
}

// Person is all that the caller's rights follow from.
func (c Caller) Person() access.Person {
	return access.Person{User: c.User, Memberships: c.Memberships, Now: c.Now}
}

// Refreshed returns the caller with their courses and the clock as they are now. A request that
// waits calls it before each look, since an exam may have begun or ended meanwhile.
func (c Caller) Refreshed(ctx context.Context, db *store.Store) (Caller, error) {
	if len(c.Memberships) == 0 {
		return c, nil
	}
	enrolled, err := db.Enrolled(ctx, c.ID)
	if err == nil {
		c.Enrolled = enrolled
	}
	return c, err
}

// SignedIn reports whether the caller is more than a visitor.
func (c Caller) SignedIn() bool { return c.ID != 0 }

// Require refuses a caller below the level.
func (c Caller) Require(level access.Level) error { return c.Grant().Require(level) }

// Network is the caller's address or, for IPv6, its /64, since one host can use all of that.
func (c Caller) Network() string {
	if address, err := netip.ParseAddr(c.Address); err == nil && address.Unmap().Is6() {
		return netip.PrefixFrom(address.WithZone(""), 64).Masked().String()
	}
	return c.Address
}

// Once ties the caller's idempotency key to what the request means, so that a
// retry matches whatever its multipart boundary.
func (c Caller) Once(meaning ...any) store.Once {
	if c.IdempotencyKey == "" {
		return store.Once{}
	}
	digest := sha256.New()
	_ = json.NewEncoder(digest).Encode(meaning) // These are plain types, and a hash takes any write.
	return store.Once{UserID: c.ID, Key: c.IdempotencyKey, Fingerprint: digest.Sum(nil)}
}
