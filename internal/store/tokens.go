package store

import (
	"context"
	"time"

	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/account"
	"github.com/airjudge/airjudge/internal/store/db"
)

// Session is whom a token belongs to.
type Session struct {
	account.User
	TokenID int64
	// IsMember means that the user is in some course.
	IsMember bool
	// Now is the database's clock.
	Now time.Time
}

// Session finds the user of a token that has not expired.
func (s *Store) Session(ctx context.Context, hash account.TokenHash) (Session, error) {
	return batched(ctx, s, s.sessions, s.findSessions, hash)
}

func (s *Store) findSessions(ctx context.Context, hashes []account.TokenHash) (map[account.TokenHash]Session, error) {
	keys := list.Map(hashes, func(hash account.TokenHash) []byte { return hash[:] })
	var rows []db.SessionsRow
	if err := s.onQueue(ctx, query((*db.Queries).Sessions, keys, &rows)); err != nil {
		return nil, wrap("find tokens", err)
	}
	sessions := make(map[account.TokenHash]Session, len(rows))
	for _, row := range rows {
		sessions[account.TokenHash(row.Hash)] = Session{User: userOf(row.User), TokenID: row.TokenID, IsMember: row.IsMember, Now: row.Now}
	}
	return sessions, nil
}

// NewToken is a token to store. With no Lifetime it never expires.
type NewToken struct {
	UserID   int64
	Hash     account.TokenHash
	Kind     account.TokenKind
	Label    string
	Lifetime time.Duration
}

// CreateToken returns the token's id, which is the old one where it was there already.
func (s *Store) CreateToken(ctx context.Context, token NewToken) (int64, error) {
	id, err := s.sql.CreateToken(ctx, db.CreateTokenParams{
		UserID: token.UserID, Hash: token.Hash[:], Kind: token.Kind, Label: token.Label, Lifetime: token.Lifetime,
	})
	return id, wrap("create a token", err)
}

// Tokens lists a user's tokens, newest first.
func (s *Store) Tokens(ctx context.Context, userID int64, page Page) ([]account.Token, error) {
	rows, err := s.sql.Tokens(ctx, db.TokensParams{UserID: userID, Before: page.before(), MaxRows: page.Limit})
	return list.Map(rows, func(row db.TokensRow) account.Token { return account.Token(row) }), wrap("list tokens", err)
}

// DeleteToken revokes one of a user's tokens.
func (s *Store) DeleteToken(ctx context.Context, userID, id int64) error {
	deleted, err := s.sql.DeleteToken(ctx, db.DeleteTokenParams{ID: id, UserID: userID})
	return wrapChange("revoke a token", deleted, err)
}

// DeleteTokens revokes a user's tokens of these kinds, but for the one with the id kept.
func (s *Store) DeleteTokens(ctx context.Context, userID, kept int64, kinds ...account.TokenKind) error {
	return wrap("revoke tokens", s.sql.DeleteTokens(ctx, db.DeleteTokensParams{UserID: userID, Kept: kept, Kinds: texts(kinds...)}))
}

// TrimTokens keeps the newest of a user's tokens of one kind.
func (s *Store) TrimTokens(ctx context.Context, userID int64, kind account.TokenKind, keep int) error {
	return wrap("revoke old tokens", s.sql.TrimTokens(ctx, db.TrimTokensParams{UserID: userID, Kind: kind, Keep: keep}))
}
