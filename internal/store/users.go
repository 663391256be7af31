package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/base/ptr"
	"github.com/airjudge/airjudge/internal/domain/account"
	"github.com/airjudge/airjudge/internal/store/db"
)

// Login is a user with the hash of their password, which is empty where they have none.
type Login struct {
	account.User
	PasswordHash string
}

func userOf(row db.User) account.User {
	return account.User{
		ID:            row.ID,
		Name:          row.Name,
		DisplayName:   row.DisplayName,
		StudentNumber: row.StudentNumber,
		Email:         row.Email,
		Role:          account.Role(row.Role),
		Disabled:      row.Disabled,
		CreatedAt:     row.CreatedAt,
		Confirmed:     row.Confirmed,
		ServiceID:     orZero(row.ServiceID),
	}
}

// CreateUser returns ErrTaken where the name is.
func (s *Store) CreateUser(ctx context.Context, login Login) (account.User, error) {
	row, err := s.sql.CreateUser(ctx, db.CreateUserParams{
		Name:          login.Name,
		DisplayName:   login.DisplayName,
		StudentNumber: login.StudentNumber,
		Email:         login.Email,
		Role:          string(login.Role),
		PasswordHash:  login.PasswordHash,
		Confirmed:     login.Confirmed,
		ServiceID:     ptr.OrNil(login.ServiceID),
	})
	if errors.Is(err, pgx.ErrNoRows) {
		return account.User{}, ErrTaken
	}
	return userOf(row), wrap("create user "+login.Name, err)
}

// Login finds a user by name.
func (s *Store) Login(ctx context.Context, name string) (Login, error) {
	row, err := s.sql.UserNamed(ctx, name)
	return Login{User: userOf(row), PasswordHash: row.PasswordHash}, wrap("find user "+name, err)
}

// UsersNamed returns those of the names that exist.
func (s *Store) UsersNamed(ctx context.Context, names []string) (map[string]account.User, error) {
	rows, err := s.sql.UsersNamed(ctx, names)
	return indexBy(list.Map(rows, userOf), func(u account.User) string { return u.Name }), wrap("find users", err)
}

// Users lists, oldest first, those that match a search. Go compares the
// letters, since what Postgres takes for their case depends on its locale.
func (s *Store) Users(ctx context.Context, search string, page Page) ([]account.User, error) {
	const usersPerRead = 2000
	matches := account.Search(search)
	var found []account.User
	after := page.Cursor
	for {
		rows, err := s.sql.Users(ctx, db.UsersParams{After: after, MaxRows: usersPerRead})
		if err != nil {
			return nil, wrap("list users", err)
		}
		for _, row := range rows {
			user := userOf(row)
			if matches(user) && len(found) < page.Limit {
				found = append(found, user)
			}
			after = user.ID
		}
		if len(found) == page.Limit || len(rows) < usersPerRead {
			return found, nil
		}
	}
}

// UserChange sets the fields that are not nil.
type UserChange struct {
	Role, DisplayName, StudentNumber, Email, PasswordHash *string
	Disabled, Confirmed                                   *bool
}

// UpdateUser returns the user as changed.
func (s *Store) UpdateUser(ctx context.Context, name string, change UserChange) (account.User, error) {
	row, err := s.sql.UpdateUser(ctx, db.UpdateUserParams{
		Name:          name,
		Role:          change.Role,
		DisplayName:   change.DisplayName,
		StudentNumber: change.StudentNumber,
		Email:         change.Email,
		PasswordHash:  change.PasswordHash,
		Disabled:      change.Disabled,
		Confirmed:     change.Confirmed,
	})
	return userOf(row), wrap("update user "+name, err)
}

// RenameUser returns ErrTaken where the new name is. An account that is not
// confirmed loses what a roster once gave it, which was about whoever the old name was meant for.
func (s *Store) RenameUser(ctx context.Context, name, newName string) error {
	renamed, err := s.sql.RenameUser(ctx, db.RenameUserParams{Name: name, NewName: newName})
	if violation, ok := errors.AsType[*pgconn.PgError](err); ok && violation.ConstraintName == "user_name_is_unique" {
		return ErrTaken
	}
	return wrapChange("rename user "+name, renamed, err)
}

// LockAdmins returns the ids of the enabled admins, which stay so until the transaction ends.
func (s *Store) LockAdmins(ctx context.Context) ([]int64, error) {
	ids, err := s.sql.LockAdmins(ctx)
	return ids, wrap("lock the admins", err)
}
