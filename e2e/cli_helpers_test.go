//go:build linux

package e2e_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/e2e/contract"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/internal/testenv"
)

// shellServer starts a service, and returns its address and its admin.
func shellServer(t *testing.T, options ...stack.Option) (string, shellUser) {
	t.Parallel()
	s := stack.Start(t, options...)
	server := contract.Proxy(t, s.URL)
	return server, newShellUser(t, "AIRJUDGE_URL="+server, "AIRJUDGE_TOKEN="+s.AdminToken)
}

// shellUser runs the built airjudge with a home and a working folder of their own.
type shellUser struct {
	t            *testing.T
	home, folder string
	env          []string
	stdin        string
}

func newShellUser(t *testing.T, env ...string) shellUser {
	home := t.TempDir()
	path := testenv.Binaries(t) + string(filepath.ListSeparator) + os.Getenv("PATH")
	return shellUser{t: t, home: home, folder: t.TempDir(), env: append([]string{"HOME=" + home, "PATH=" + path, "TERM=xterm"}, env...)}
}

func (u shellUser) typing(stdin string) shellUser {
	u.stdin = stdin
	return u
}

// command takes the arguments as a shell would.
func (u shellUser) command(line string) *exec.Cmd {
	command := exec.CommandContext(u.t.Context(), "sh", "-c", "exec airjudge "+line)
	command.Dir = u.folder
	command.Env = u.env
	command.Stdin = strings.NewReader(u.stdin)
	return command
}

// run checks the exit status and that the output holds each of wanted, and returns standard output.
func (u shellUser) run(line string, status int, wanted ...string) string {
	u.t.Helper()
	var stdout, stderr bytes.Buffer
	command := u.command(line)
	command.Stdout = &stdout
	command.Stderr = &stderr
	err := command.Run()
	all := stdout.String() + stderr.String()
	if command.ProcessState.ExitCode() != status {
		u.t.Fatalf("airjudge %s: %v; want exit status %d\n%s", line, err, status, all)
	}
	if strings.Contains(all, "\x1b") || strings.Contains(stderr.String(), "\r") {
		u.t.Errorf("airjudge %s sent control codes to a pipe: %q", line, all)
	}
	for _, want := range wanted {
		if !strings.Contains(all, want) {
			u.t.Errorf("airjudge %s did not say %q:\n%s", line, want, all)
		}
	}
	return stdout.String()
}

func shellJSON[T any](u shellUser, line string, status int) T {
	u.t.Helper()
	var value T
	if printed := u.run(line+" --json", status); json.Unmarshal([]byte(printed), &value) != nil {
		u.t.Fatalf("airjudge %s --json printed something else than one %T:\n%s", line, value, printed)
	}
	return value
}

// write takes names and contents by turns.
func (u shellUser) write(pairs ...string) {
	u.t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		path := filepath.Join(u.folder, pairs[i])
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			u.t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(pairs[i+1]), 0o666); err != nil {
			u.t.Fatal(err)
		}
	}
}

func (u shellUser) read(name string) string {
	u.t.Helper()
	content, err := os.ReadFile(filepath.Join(u.folder, name))
	if err != nil {
		u.t.Fatal(err)
	}
	return string(content)
}

func (u shellUser) has(name string) bool {
	_, err := os.Stat(filepath.Join(u.folder, name))
	return err == nil
}

func (u shellUser) wantPrivate(path string) {
	u.t.Helper()
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		u.t.Errorf("%s is not for its owner alone: %v, %v", path, info, err)
	}
}

// signedUp returns another user of the same server.
func (u shellUser) signedUp(server, name string) shellUser {
	u.t.Helper()
	user := newShellUser(u.t)
	user.typing("a long password\n").run("login "+server+" --signup --name "+name, 0, "Logged in")
	return user
}

// withSum makes the problem sum, whose open tests are 1 and 2.
func (u shellUser) withSum() {
	u.t.Helper()
	u.write("samples/s.in", "1 1\n", "samples/s.ans", "2\n", "open/1.in", "1 2\n", "open/1.ans", "3\n", "open/2.in", "20 22\n", "open/2.ans", "42\n")
	u.run("admin create sum --title 'A + B' --publish", 0, "published")
	u.run("admin upload sum samples --visibility sample", 0, "1 test")
	u.run("admin upload sum open --visibility open", 0, "2 tests")
}

func shellSolution(t *testing.T, name string) string {
	return filepath.Join(testenv.Root(t), "testdata", "solutions", "warm-air", name)
}

const (
	shellSumC   = "#include <stdio.h>\nint main(void) { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", a + b); }\n"
	shellSumRun = `--run 'read a b; echo $((a + b))'`
)
