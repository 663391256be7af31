package accounts

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/app/paging"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/account"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/store"
)

const (
	// SessionLifetime is how long a browser stays logged in.
	SessionLifetime = 30 * 24 * time.Hour
	// maxTokens is for each user and kind. One more revokes the oldest.
	maxTokens = 1000
	maxLabel  = 200
	// maxExamAddresses is for each student and exam.
	maxExamAddresses = 50
)

func issueToken(ctx context.Context, s *store.Store, userID int64, kind account.TokenKind, label string) (wire.CreatedToken, error) {
	secret := account.NewSecret()
	token := store.NewToken{UserID: userID, Hash: account.HashSecret(secret), Kind: kind, Label: label}
	if kind == account.TokenSession {
		token.Lifetime = SessionLifetime
	}
	if err := s.TrimTokens(ctx, userID, kind, maxTokens-1); err != nil {
		return wire.CreatedToken{}, err
	}
	id, err := s.CreateToken(ctx, token)
	return wire.CreatedToken{ID: convert.FormatID(id), Token: secret}, err
}

// CreateToken logs in by name and password or, with neither, gives the caller another token.
func (svc *Service) CreateToken(ctx context.Context, c caller.Caller, in wire.NewToken) (wire.CreatedToken, error) {
	return svc.createToken(ctx, c, in, account.TokenAPI)
}

// LogIn is CreateToken for a browser: the token is a session's.
func (svc *Service) LogIn(ctx context.Context, c caller.Caller, in wire.NewToken) (wire.CreatedToken, error) {
	return svc.createToken(ctx, c, in, account.TokenSession)
}

func (svc *Service) createToken(ctx context.Context, c caller.Caller, in wire.NewToken, kind account.TokenKind) (wire.CreatedToken, error) {
	if err := check.Text("label", in.Label, maxLabel); err != nil {
		return wire.CreatedToken{}, err
	}
	var err error
	switch {
	case c.SignedIn() && in.Name == "" && in.Password == "":
		err = svc.limits.SpendPerUser(ctx, c.ID, "tokens")
	case in.Name == "" || in.Password == "":
		err = refusal.Invalidf("credentials_required", "give a name and a password")
	default:
		c.User, err = svc.checkPassword(ctx, c, in.Name, in.Password)
	}
	if err != nil {
		return wire.CreatedToken{}, err
	}
	return issueToken(ctx, svc.store, c.ID, kind, in.Label)
}

// Tokens lists the caller's tokens and sessions.
func (svc *Service) Tokens(ctx context.Context, c caller.Caller, page wire.Page) (wire.List[wire.Token], error) {
	if err := c.Require(access.Users); err != nil {
		return wire.List[wire.Token]{}, err
	}
	return paging.List(page, func(p store.Page) ([]account.Token, error) { return svc.store.Tokens(ctx, c.ID, p) },
		func(t account.Token) (wire.Token, string) {
			id := convert.FormatID(t.ID)
			return wire.Token{ID: id, Label: t.Label, Kind: string(t.Kind), Current: t.ID == c.TokenID, CreatedAt: t.CreatedAt, ExpiresAt: t.ExpiresAt}, id
		})
}

// RevokeToken revokes one of the caller's tokens.
func (svc *Service) RevokeToken(ctx context.Context, c caller.Caller, id string) error {
	if err := c.Require(access.Users); err != nil {
		return err
	}
	return check.Found(svc.store.DeleteToken(ctx, c.ID, convert.ParseID(id)), "token", id)
}

// LogOut revokes the token that the caller came with.
func (svc *Service) LogOut(ctx context.Context, c caller.Caller) error {
	return svc.RevokeToken(ctx, c, convert.FormatID(c.TokenID))
}

// Authenticate returns the visitor c as the user whose token secret is.
func (svc *Service) Authenticate(ctx context.Context, c caller.Caller, secret string) (caller.Caller, error) {
	session, err := svc.store.Session(ctx, account.HashSecret(secret))
	switch {
	case errors.Is(err, store.ErrNotFound):
		return c, refusal.New(refusal.Unauthenticated, "invalid_token", "the token is unknown, revoked or expired: log in again")
	case err != nil:
		return c, err
	case session.Disabled:
		return c, errDisabled
	}
	c.User = session.User
	c.TokenID = session.TokenID
	c.Enrolled = store.Enrolled{Now: session.Now}
	if !session.IsMember {
		return c, nil
	}
	return svc.WithCourses(ctx, c)
}

// WithCourses returns the caller with their courses as they are now.
func (svc *Service) WithCourses(ctx context.Context, c caller.Caller) (caller.Caller, error) {
	enrolled, err := svc.store.Enrolled(ctx, c.ID)
	if err != nil {
		return c, err
	}
	c.Enrolled = enrolled
	return c, svc.noteAddress(ctx, c)
}

// noteAddress records where an exam is being sat from, the first time that a request comes from there.
func (svc *Service) noteAddress(ctx context.Context, c caller.Caller) error {
	for _, exam := range c.Person().Exams() {
		known := c.GrantIn(exam.Course).Membership.Participations[exam.ID].Addresses
		if slices.Contains(known, c.Address) || len(known) >= maxExamAddresses {
			continue
		}
		if err := svc.store.AddAddress(ctx, exam.ID, c.ID, c.Address); err != nil {
			return err
		}
	}
	return nil
}
