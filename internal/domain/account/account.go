// Package account holds users, their roles, passwords and tokens.
package account

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/airjudge/airjudge/internal/base/text"
)

// Role says what a user may do.
type Role string

// The roles.
const (
	RoleUser    Role = "user"
	RoleAdmin   Role = "admin"
	RoleService Role = "service" // a learning platform that acts for users
)

// AdminName is the user that every server starts with.
const AdminName = "admin"

// MaxNameLength counts characters.
const MaxNameLength = 64

// User is one account. The zero User is a visitor.
type User struct {
	ID            int64
	Name          string
	DisplayName   string
	StudentNumber string
	Email         string
	Role          Role
	Disabled      bool
	CreatedAt     time.Time
	// Confirmed means that an admin or a roster made the account, or that an admin has
	// vouched for it. Any other may be a stranger's, whatever its name.
	Confirmed bool
	// ServiceID is the service that made the account, or 0.
	ServiceID int64
}

var namePattern = regexp.MustCompile(`^[a-zA-Z0-9][a-zA-Z0-9._-]*$`)

// CleanName returns a user name as it is stored, or says why it cannot be one.
// Letter case never tells two users apart.
func CleanName(name string) (string, error) {
	name = strings.TrimSpace(name)
	if len(name) > MaxNameLength || !namePattern.MatchString(name) {
		return "", fmt.Errorf("the user name %.80q must be 1 to %d of a-z, 0-9, '.', '-' and '_', starting with a letter or digit", name, MaxNameLength)
	}
	return strings.ToLower(name), nil
}

// TokenKind says where a token came from.
type TokenKind string

// The kinds of token.
const (
	TokenAPI     TokenKind = "api"
	TokenSession TokenKind = "session" // a browser's cookie
	TokenSetting TokenKind = "setting" // AIRJUDGE_ADMIN_TOKEN
)

// Token describes a token. Its secret is stored only as a hash.
type Token struct {
	ID        int64
	Label     string
	Kind      TokenKind
	CreatedAt time.Time
	ExpiresAt *time.Time
}

// TokenHash is what is stored of a token's secret.
type TokenHash [sha256.Size]byte

// NewSecret returns the secret of a new token.
func NewSecret() string { return "aj_" + strings.ToLower(rand.Text()) }

// HashSecret needs no salt and no slow hash, since a secret is 130 random bits.
func HashSecret(secret string) TokenHash { return sha256.Sum256([]byte(secret)) }

// Search returns a test for users with wanted in a name, number or address,
// whatever its letter case and however its accents are composed.
func Search(wanted string) func(User) bool {
	matches := text.Search(wanted)
	return func(u User) bool {
		return matches(u.Name + " " + u.DisplayName + " " + u.StudentNumber + " " + u.Email)
	}
}
