// Package remote is what the commands that call a server share: the saved
// login, the session, and the files that go up and come down.
package remote

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/internal/base/version"
	"github.com/airjudge/airjudge/internal/cli/console"
)

// DefaultServer is where `airjudge up` listens.
const DefaultServer = "http://127.0.0.1:8080"

// Flags holds the flags of every command that calls a server.
type Flags struct {
	URL  string `group:"Server" env:"AIRJUDGE_URL" placeholder:"URL" help:"The server, if not that of the saved login."`
	Lang string `group:"Server" env:"AIRJUDGE_LANG" placeholder:"en|ko" help:"The language of statements and explanations."`
}

// Session is one command's line to the server.
type Session struct {
	*client.Client
	Out      *console.Console
	Progress *console.Progress
}

// Connect takes the server and the token from the flags, the environment or the saved login.
func (r Flags) Connect(out *console.Console) (*Session, error) {
	token := strings.TrimSpace(os.Getenv("AIRJUDGE_TOKEN"))
	var saved SavedLogin
	var err error
	if r.URL == "" || token == "" {
		if saved, err = ReadLogin(); err != nil {
			return nil, err
		}
	}
	server, err := ServerURL(cmp.Or(r.URL, saved.URL, DefaultServer))
	if err != nil {
		return nil, err
	}
	// A saved token goes only to the server that it came from.
	if token == "" && server == saved.URL {
		token = saved.Token
	}
	return r.Open(out, server, token)
}

func (r Flags) Open(out *console.Console, server, token string) (*Session, error) {
	if strings.ContainsFunc(token, func(c rune) bool { return c < ' ' || c > '~' }) {
		return nil, errors.New("the token holds a character that no token has; copy it again")
	}
	s := &Session{Out: out, Progress: console.NewProgress(out)}
	options := []client.Option{client.Header("User-Agent", "airjudge/"+version.String()), client.OnRetry(s.retrying)}
	switch lang := strings.ToLower(r.Lang); lang {
	case "":
	case "en", "ko":
		options = append(options, client.Lang(lang))
	default:
		return nil, fmt.Errorf("--lang is en or ko, not %q; for a program's language, use --language", r.Lang)
	}
	s.Client = client.New(server, token, options...)
	return s, nil
}

// retrying explains the pauses that are long enough to notice.
func (s *Session) retrying(cause error, pause time.Duration) {
	if pause >= time.Second {
		s.Out.Notef("%s\n", console.Paint(console.Dim, fmt.Sprintf("%s; trying again in %v", console.OneLine(console.Describe(cause)), pause.Round(time.Second))))
	}
}

// Uploading shows a bar while files go out, and a spinner while the server works on them.
func (s *Session) Uploading(afterwards string) client.Option {
	return client.OnProgress(func(sent, total int64) {
		if sent < total {
			s.Progress.Transfer("Uploading", sent, total)
		} else {
			s.Progress.Busy(afterwards)
		}
	})
}

// ServerURL takes an address as people type it. With no scheme it is HTTPS,
// unless it is this machine, a private address or has a port.
func ServerURL(typed string) (string, error) {
	address := strings.TrimSpace(typed)
	schemeless := !strings.Contains(address, "://")
	if schemeless {
		address = "https://" + address
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return "", fmt.Errorf("%q is not a server's address; give one such as https://judge.example.com", typed)
	}
	host := strings.ToLower(parsed.Hostname())
	ip := net.ParseIP(host)
	if schemeless && parsed.Port() != "443" && (host == "localhost" || ip.IsLoopback() || ip.IsPrivate() || parsed.Port() != "") {
		parsed.Scheme = "http"
	}
	return parsed.Scheme + "://" + strings.ToLower(parsed.Host) + strings.TrimRight(parsed.EscapedPath(), "/"), nil
}

// AfterApply lets the Run of any command at or beneath these flags take a *Session.
func (r *Flags) AfterApply(parsed *kong.Context) error {
	return parsed.BindSingletonProvider(r.Connect)
}

// OutlastRestart keeps asking about work that is under way for about a minute.
var OutlastRestart = client.Retries(12)
