package cli

import (
	"cmp"
	"context"
	"net/http"
	"os"
	"strings"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

type loginCommand struct {
	Server string `arg:"" optional:"" help:"The server's address: the last one used, or that of airjudge up, unless given."`
	Name   string `short:"n" xor:"name" help:"Your user name. It is asked for unless given."`
	Signup bool   `xor:"signup" help:"Make the account first."`
	Token  string `xor:"name,signup" help:"Save this token instead of asking for a password; - reads it from standard input."`
	URL    string `hidden:"" env:"AIRJUDGE_URL"`
}

func (loginCommand) Help() string {
	return `The server and a token go into a file that only you can read. From a pipe, the password is read as one line.

Examples:

	airjudge login https://judge.example.com
	airjudge login --signup --name mina
	airjudge login --token - < token.txt`
}

func (l *loginCommand) Run(ctx context.Context, out *console.Console) error {
	last, _ := remote.ReadLogin() // a damaged file is about to be replaced
	server, err := remote.ServerURL(cmp.Or(l.Server, l.URL, last.URL, remote.DefaultServer))
	if err != nil {
		return err
	}
	s, err := remote.Flags{}.Open(out, server, "")
	if err != nil {
		return err
	}
	// Nobody should type a password only to hear that the address was wrong.
	if _, err := s.Health(ctx, client.Retries(1)); err != nil {
		return err
	}
	token, err := l.obtainToken(ctx, s)
	if err != nil {
		return err
	}
	if s, err = (remote.Flags{}).Open(out, server, token.Token); err != nil {
		return err
	}
	me, err := s.Me(ctx)
	if err != nil {
		return console.Advise(err, http.StatusUnauthorized, "Copy the whole token again, or leave out --token to log in with a password.")
	}
	if err := (remote.SavedLogin{URL: server, Token: token.Token, TokenID: token.ID}).Save(); err != nil {
		return err
	}
	if os.Getenv("AIRJUDGE_TOKEN") != "" {
		out.Warnf("AIRJUDGE_TOKEN is set, and is used instead of this login until you unset it")
	}
	return out.Result(identity{me, server}, func() {
		out.Printf("Logged in to %s as %s. Next: airjudge problems\n", server, console.Paint(console.Bold, me.Name))
	})
}

func (l *loginCommand) obtainToken(ctx context.Context, s *remote.Session) (token wire.CreatedToken, err error) {
	if l.Token == "-" {
		token.Token, err = s.Out.Ask(ctx, "Token", true)
		return wire.CreatedToken{Token: strings.TrimSpace(token.Token)}, err
	}
	if l.Token != "" {
		return wire.CreatedToken{Token: strings.TrimSpace(l.Token)}, nil
	}
	name := l.Name
	if name == "" {
		if console.IsTerminal(s.Out.Stdin) {
			s.Out.Notef("Server: %s\n", s.URL())
		}
		if name, err = s.Out.Ask(ctx, "User name", false); err != nil {
			return token, err
		}
	}
	name = strings.TrimSpace(name)
	if l.Signup {
		return signUp(ctx, s, name)
	}
	password, err := s.Out.Ask(ctx, "Password", true)
	if err != nil {
		return token, err
	}
	host, _ := os.Hostname()
	token, err = s.CreateToken(ctx, wire.NewToken{Name: name, Password: password, Label: strings.TrimSuffix("command line on "+host, " on ")})
	return token, console.Advise(err, http.StatusUnauthorized, "Try again, or add --signup to make an account. An admin can reset a lost password.")
}

func signUp(ctx context.Context, s *remote.Session, name string) (wire.CreatedToken, error) {
	password, err := s.Out.AskNewPassword(ctx)
	if err != nil {
		return wire.CreatedToken{}, err
	}
	user, err := s.CreateUser(ctx, wire.NewUser{Name: name, Password: password})
	if err != nil {
		err = console.Advise(err, http.StatusConflict, "Pick another name or, if the account is yours, leave out --signup.")
		err = console.Advise(err, http.StatusUnauthorized, "Ask an admin for an account.")
		return wire.CreatedToken{}, console.Advise(err, http.StatusForbidden, "Ask an admin for an account.")
	}
	token := wire.CreatedToken{Token: user.Token}
	// The account exists now, so a fault here must not lose its token.
	if tokens, _ := client.Collect(s.As(user.Token).Tokens(ctx)); len(tokens) == 1 {
		token.ID = tokens[0].ID
	}
	return token, nil
}
