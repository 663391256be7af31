package cli

import (
	"context"
	"errors"
	"io/fs"
	"net/http"
	"os"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

type identity struct {
	wire.User
	URL string `json:"url"`
}

type whoamiCommand struct{ remote.Flags }

func (w *whoamiCommand) Run(ctx context.Context, s *remote.Session) error {
	me, err := s.Me(ctx)
	if err != nil {
		return err
	}
	return s.Out.Result(identity{me, s.URL()}, func() {
		s.Out.Printf("%s (%s) on %s\n", console.Paint(console.Bold, me.Name), me.Role, s.URL())
	})
}

type passwordCommand struct{ remote.Flags }

func (passwordCommand) Help() string {
	return "It asks for the current password and the new one. From a pipe, give one on each line."
}

func (p *passwordCommand) Run(ctx context.Context, s *remote.Session) error {
	me, err := s.Me(ctx)
	if err != nil {
		return err
	}
	var change wire.PasswordChange
	if change.Current, err = s.Out.Ask(ctx, "Current password", true); err != nil {
		return err
	}
	if change.New, err = s.Out.AskNewPassword(ctx); err != nil {
		return err
	}
	if err := s.ChangePassword(ctx, change); err != nil {
		const next = "Try again, or ask an admin to reset your password."
		return console.Advise(console.Advise(err, http.StatusUnauthorized, next), http.StatusForbidden, next)
	}
	return s.Out.Result(me, func() { s.Out.Printf("Changed the password of %s.\n", me.Name) })
}

type logoutCommand struct{}

func (logoutCommand) Help() string {
	return "A token that login made is revoked too. One that you gave with --token stays valid."
}

func (logoutCommand) Run(ctx context.Context, out *console.Console) error {
	path, err := remote.LoginPath()
	if err != nil {
		return err
	}
	saved, _ := remote.ReadLogin() // a damaged file is removed like any other
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	revoked := false
	if saved.TokenID != "" {
		err := client.New(saved.URL, saved.Token).RevokeToken(ctx, saved.TokenID, client.Retries(1))
		revoked = err == nil || client.Status(err) == http.StatusUnauthorized
		if !revoked {
			out.Warnf("the token is still valid (%s); revoke it on the server's account page", console.Describe(err))
		}
	}
	return out.Result(map[string]bool{"revoked": revoked}, func() { out.Printf("Logged out.\n") })
}
