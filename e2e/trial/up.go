//go:build unix

package trial

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/e2e/contract"
)

// buildPatience allows for a start that compiles everything first.
const buildPatience = 20 * time.Minute

// Up is a running `airjudge up`, as seen from its terminal.
type Up struct {
	URL string
	// AdminToken is empty unless this start showed one.
	AdminToken string
	// Example is the curl line that it printed.
	Example string
	PID     int

	tb     testing.TB
	log    string
	exited chan struct{}
	err    error
}

// StartUp runs a command that leads to `airjudge up`, and waits for its welcome.
func StartUp(tb testing.TB, cmd *exec.Cmd) *Up {
	tb.Helper()
	up := &Up{tb: tb, log: filepath.Join(tb.TempDir(), "terminal"), exited: make(chan struct{})}
	terminal := Must(os.Create(up.log))(tb)
	defer terminal.Close()
	cmd.Stdout = terminal
	cmd.Stderr = terminal
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Setpgid = true
	if err := cmd.Start(); err != nil {
		tb.Fatal(err)
	}
	up.PID = cmd.Process.Pid
	go func() {
		up.err = cmd.Wait()
		close(up.exited)
	}()
	tb.Cleanup(func() {
		_ = up.Stop(syscall.SIGINT)
		if tb.Failed() {
			tb.Logf("%s printed:\n%s", cmd, up.Printed())
		}
	})
	for deadline := time.After(buildPatience); !strings.Contains(up.Printed(), "Ctrl-C"); {
		select {
		case <-up.exited:
			tb.Fatalf("it ended before it was ready: %v", up.err)
		case <-deadline:
			tb.Fatal("it never became ready")
		case <-time.After(20 * time.Millisecond):
		}
	}
	up.URL = up.find(`running at (\S+)`)
	up.AdminToken = up.find(`admin token +(\S+) +\(shown`)
	up.Example = up.find(`(?m)^ +(curl .*)`)
	return up
}

func (u *Up) find(pattern string) string {
	if match := regexp.MustCompile(pattern).FindStringSubmatch(u.Printed()); match != nil {
		return match[1]
	}
	return ""
}

// Printed is all that it has written so far.
func (u *Up) Printed() string { return string(Must(os.ReadFile(u.log))(u.tb)) }

// Client calls it with a token.
func (u *Up) Client(token string) *client.Client {
	return client.New(u.URL, token, client.HTTPClient(contract.Client(u.tb)))
}

// Stop signals its process group, as a terminal does, and returns how it exited.
func (u *Up) Stop(signal syscall.Signal) error {
	select {
	case <-u.exited:
	default:
		_ = syscall.Kill(-u.PID, signal)
		<-u.exited
	}
	return u.err
}

// TryExample runs the printed curl line, which must be accepted.
func (u *Up) TryExample(env ...string) {
	u.tb.Helper()
	Contains(u.tb, Output(u.tb, Command("", env, "sh", "-c", u.Example)), `"state":"done"`, `"verdict":"accepted"`)
}
