package admin

import (
	"context"
	"net/http"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

type usersCommands struct {
	List          usersList     `cmd:"" group:"Commands:" default:"withargs" help:"List the accounts."`
	Import        RosterCommand `cmd:"" group:"Commands:" help:"Make accounts from a roster, and get first passwords."`
	Add           usersAdd      `cmd:"" group:"Commands:" help:"Make one account."`
	Role          usersRole     `cmd:"" group:"Commands:" help:"Change someone's role."`
	Confirm       usersConfirm  `cmd:"" group:"Commands:" help:"Vouch for accounts that students made, so that a roster matches them."`
	Rename        usersRename   `cmd:"" group:"Commands:" help:"Change a user name, and free the old one."`
	Disable       usersDisable  `cmd:"" group:"Commands:" help:"Lock an account. Its submissions stay."`
	Enable        usersEnable   `cmd:"" group:"Commands:" help:"Unlock an account."`
	ResetPassword usersReset    `cmd:"" group:"Commands:" help:"Give someone a new password."`
}

func (usersCommands) Help() string {
	return `Examples:

	airjudge admin users
	airjudge admin users import roster.xlsx --output passwords.csv
	airjudge admin users role mina admin
	airjudge admin users reset-password mina`
}

type usersList struct {
	Search string `short:"s" placeholder:"TEXT" help:"Only those who match this."`
}

func (u *usersList) Run(ctx context.Context, s *remote.Session) error {
	users, err := client.Collect(s.Users(ctx, u.Search))
	rows := console.NewTable("USER", "NAME", "NUMBER", "ROLE")
	for _, user := range users {
		rows.Add(user.Name, user.DisplayName, user.StudentNumber, roleOf(user))
	}
	return console.ListResult(s.Out, users, err, rows, "No user matches.")
}

func roleOf(user wire.User) string {
	if user.Disabled {
		return user.Role + ", disabled"
	}
	return user.Role
}

type userName struct {
	Name string `arg:"" help:"The user name."`
}

const findUsers = "`airjudge admin users` lists the accounts."

func (u userName) change(ctx context.Context, s *remote.Session, patch wire.UserPatch) error {
	user, err := s.UpdateUser(ctx, u.Name, patch)
	if err != nil {
		return console.Advise(err, http.StatusNotFound, findUsers)
	}
	return s.Out.Result(user, func() { s.Out.Printf("%s is now: %s\n", console.Paint(console.Bold, user.Name), roleOf(user)) })
}

type usersAdd struct {
	userName
	Role        string `enum:"user,admin,service" default:"user" help:"user, admin or service. A service gets a token, and the others a password."`
	DisplayName string `help:"The name that people see."`
}

func (u *usersAdd) Run(ctx context.Context, s *remote.Session) error {
	user, err := s.CreateUser(ctx, wire.NewUser{Name: u.Name, Role: u.Role, DisplayName: u.DisplayName})
	if err != nil {
		return console.Advise(err, http.StatusConflict, "Pick another name, or use `airjudge admin users reset-password`.")
	}
	if u.Role == "service" {
		return s.Out.Result(user, func() {
			s.Out.Printf("The token of %s, shown only here: %s\n", user.Name, console.Paint(console.Bold, user.Token))
		})
	}
	return (&usersReset{userName{user.Name}}).Run(ctx, s)
}

type usersRole struct {
	userName
	Role string `arg:"" enum:"user,admin,service" help:"user, admin or service."`
}

func (u *usersRole) Run(ctx context.Context, s *remote.Session) error {
	return u.change(ctx, s, wire.UserPatch{Role: &u.Role})
}

type usersConfirm struct {
	Names []string `arg:"" name:"name" help:"The user names."`
}

func (u *usersConfirm) Run(ctx context.Context, s *remote.Session) error {
	var users []wire.User
	for _, name := range u.Names {
		user, err := s.UpdateUser(ctx, name, wire.UserPatch{Confirmed: new(true)})
		if err != nil {
			return console.Advise(err, http.StatusNotFound, findUsers)
		}
		users = append(users, user)
	}
	return s.Out.Result(users, func() {
		s.Out.Printf("Confirmed %s. Import the roster again to match them.\n", console.Plural(len(users), "account"))
	})
}

type usersRename struct {
	userName
	NewName string `arg:"" help:"The new user name."`
}

func (u *usersRename) Run(ctx context.Context, s *remote.Session) error {
	user, err := s.UpdateUser(ctx, u.Name, wire.UserPatch{Name: &u.NewName})
	if err != nil {
		return console.Advise(err, http.StatusNotFound, findUsers)
	}
	return s.Out.Result(user, func() {
		s.Out.Printf("%s logs in as %s from now on.\n", u.Name, console.Paint(console.Bold, user.Name))
	})
}

type (
	usersDisable struct{ userName }
	usersEnable  struct{ userName }
	usersReset   struct{ userName }
)

func (u *usersDisable) Run(ctx context.Context, s *remote.Session) error {
	return u.change(ctx, s, wire.UserPatch{Disabled: new(true)})
}

func (u *usersEnable) Run(ctx context.Context, s *remote.Session) error {
	return u.change(ctx, s, wire.UserPatch{Disabled: new(false)})
}

func (u *usersReset) Run(ctx context.Context, s *remote.Session) error {
	made, err := s.ResetPassword(ctx, u.Name, "")
	if err != nil {
		return console.Advise(err, http.StatusNotFound, findUsers)
	}
	return s.Out.Result(map[string]string{"name": u.Name, "password": made.Password}, func() {
		s.Out.Printf("The password of %s, shown only here: %s\n", u.Name, console.Paint(console.Bold, made.Password))
	})
}
