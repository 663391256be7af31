package accounts

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/app/paging"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/account"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/store"
)

const maxDisplayName = 200

func viewUser(u account.User) wire.User {
	return wire.User{
		Name: u.Name, Role: string(u.Role), DisplayName: u.DisplayName, StudentNumber: u.StudentNumber,
		Email: u.Email, Disabled: u.Disabled, Confirmed: u.Confirmed, CreatedAt: u.CreatedAt,
	}
}

// Me describes the caller.
func (svc *Service) Me(c caller.Caller) (wire.User, error) {
	return viewUser(c.User), c.Require(access.Users)
}

// CreateUser signs a visitor up, or makes an account for someone else.
func (svc *Service) CreateUser(ctx context.Context, c caller.Caller, in wire.NewUser) (wire.CreatedUser, error) {
	return svc.createUser(ctx, c, in, account.TokenAPI)
}

// SignUp is CreateUser for a browser: the token is a session's.
func (svc *Service) SignUp(ctx context.Context, c caller.Caller, in wire.NewUser) (wire.CreatedUser, error) {
	return svc.createUser(ctx, c, in, account.TokenSession)
}

// checkMayCreateUsers refuses all but admins and services while sign-up is closed.
func (svc *Service) checkMayCreateUsers(grant access.Grant) error {
	if svc.signupOpen || grant.MayCreateUsers {
		return nil
	}
	kind := refusal.Unauthenticated
	if grant.SignedIn {
		kind = refusal.Forbidden
	}
	return refusal.New(kind, "signup_closed", "sign-up is closed: ask an admin for an account")
}

func (svc *Service) createUser(ctx context.Context, c caller.Caller, in wire.NewUser, kind account.TokenKind) (created wire.CreatedUser, err error) {
	login, err := svc.newLogin(ctx, c, in)
	if err != nil {
		return created, err
	}
	err = svc.store.Transact(ctx, func(tx *store.Store) error {
		user, err := tx.CreateUser(ctx, login)
		if err != nil {
			return err
		}
		token, err := issueToken(ctx, tx, user.ID, kind, "sign-up")
		created = wire.CreatedUser{User: viewUser(user), Token: token.Token}
		if err != nil || !c.Grant().MayCreateUsers {
			return err
		}
		return tx.Audit(ctx, c.ID, "user.create", user.Name, "role "+string(user.Role))
	})
	if errors.Is(err, store.ErrTaken) {
		return created, refusal.New(refusal.Conflict, "name_taken", "the name %q is taken", login.Name)
	}
	return created, err
}

// newLogin checks a new account, and returns it as it is to be stored.
func (svc *Service) newLogin(ctx context.Context, c caller.Caller, in wire.NewUser) (store.Login, error) {
	grant := c.Grant()
	if err := svc.checkMayCreateUsers(grant); err != nil {
		return store.Login{}, err
	}
	role := cmp.Or(account.Role(in.Role), account.RoleUser)
	if err := checkRole(role); err != nil {
		return store.Login{}, err
	}
	if err := check.Text("display_name", in.DisplayName, maxDisplayName); err != nil {
		return store.Login{}, err
	}
	if role != account.RoleUser && !grant.MayAdminister {
		return store.Login{}, refusal.Forbid("only an admin may give a role")
	}
	name, err := account.CleanName(in.Name)
	if err != nil {
		return store.Login{}, refusal.Invalidf("invalid_name", "%v", err)
	}
	isSignup := !grant.MayCreateUsers
	if isSignup {
		if err := svc.limits.Spend(ctx, "signup:"+c.Network(), signupsPerAddress, "sign-ups from this address"); err != nil {
			return store.Login{}, err
		}
	}
	login := store.Login{User: account.User{Name: name, DisplayName: in.DisplayName, Role: role, Confirmed: grant.MayAdminister, ServiceID: grant.Scope.ServiceID}}
	if isSignup || in.Password != "" {
		login.PasswordHash, err = svc.hashPassword(ctx, in.Password)
	}
	return login, err
}

func checkRole(role account.Role) error {
	if role != account.RoleUser && role != account.RoleAdmin && role != account.RoleService {
		return refusal.Invalidf("invalid_role", "the role must be user, admin or service")
	}
	return nil
}

func checkPatch(patch wire.UserPatch) error {
	if patch.Role != nil {
		if err := checkRole(account.Role(*patch.Role)); err != nil {
			return err
		}
	}
	if patch.DisplayName != nil {
		return check.Text("display_name", *patch.DisplayName, maxDisplayName)
	}
	return nil
}

// Users lists the accounts with search in a name, number or address.
func (svc *Service) Users(ctx context.Context, c caller.Caller, search string, page wire.Page) (wire.List[wire.User], error) {
	return paging.ListFor(c, access.Admins, page, func(p store.Page) ([]account.User, error) { return svc.store.Users(ctx, search, p) },
		func(u account.User) (wire.User, string) { return viewUser(u), convert.FormatID(u.ID) })
}

// User returns one account.
func (svc *Service) User(ctx context.Context, c caller.Caller, name string) (wire.User, error) {
	if err := c.Require(access.Admins); err != nil {
		return wire.User{}, err
	}
	login, err := Find(ctx, svc.store, name)
	if err == nil && login.ID == 0 {
		err = refusal.NoSuch("user", name)
	}
	return viewUser(login.User), err
}

// UpdateUser changes a role or a name, or confirms or disables an account.
func (svc *Service) UpdateUser(ctx context.Context, c caller.Caller, name string, patch wire.UserPatch) (wire.User, error) {
	if err := c.Require(access.Admins); err != nil {
		return wire.User{}, err
	}
	if err := checkPatch(patch); err != nil {
		return wire.User{}, err
	}
	var user account.User
	err := svc.store.Transact(ctx, func(tx *store.Store) error {
		// Otherwise two admins could demote each other at once, and leave none.
		admins, err := tx.LockAdmins(ctx)
		if err != nil {
			return err
		}
		if !slices.Contains(admins, c.ID) {
			return refusal.Forbid("you are no longer an admin")
		}
		current := strings.ToLower(name)
		if patch.Name != nil {
			current, err = renameUser(ctx, tx, c, current, *patch.Name)
			if err != nil {
				return err
			}
		}
		change := store.UserChange{Role: patch.Role, Disabled: patch.Disabled, DisplayName: patch.DisplayName, Confirmed: patch.Confirmed}
		user, err = tx.UpdateUser(ctx, current, change)
		if err != nil {
			return err
		}
		if user.ID == c.ID && (user.Disabled || !access.For(access.Person{User: user}, problem.Problem{}).MayAdminister) {
			return refusal.New(refusal.Conflict, "own_account", "you cannot disable or demote yourself: have another admin do it")
		}
		detail := fmt.Sprintf("role %s, disabled %t", user.Role, user.Disabled)
		if patch.Confirmed != nil {
			detail += fmt.Sprintf(", confirmed %t", user.Confirmed)
		}
		return tx.Audit(ctx, c.ID, "user.update", user.Name, detail)
	})
	return viewUser(user), check.Found(err, "user", name)
}

// renameUser returns the new name as it is stored.
func renameUser(ctx context.Context, tx *store.Store, c caller.Caller, name, wanted string) (string, error) {
	newName, err := account.CleanName(wanted)
	switch {
	case err != nil:
		return "", refusal.Invalidf("invalid_name", "%v", err)
	case newName == name:
		return name, nil
	case name == account.AdminName:
		return "", refusal.New(refusal.Conflict, "fixed_name", "the user %s keeps that name, since the server finds it by it", name)
	}
	err = tx.RenameUser(ctx, name, newName)
	if errors.Is(err, store.ErrTaken) {
		return "", refusal.New(refusal.Conflict, "name_taken", "the name %q is taken", newName)
	}
	if err != nil {
		return "", err
	}
	return newName, tx.Audit(ctx, c.ID, "user.rename", newName, "was "+name)
}

// Find returns the user of that name, or the zero user where there is none.
func Find(ctx context.Context, db *store.Store, name string) (store.Login, error) {
	clean, _ := account.CleanName(name) // What cannot be a name finds nobody.
	login, err := db.Login(ctx, clean)
	if errors.Is(err, store.ErrNotFound) {
		return store.Login{}, nil
	}
	return login, err
}
