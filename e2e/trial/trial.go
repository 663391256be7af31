//go:build unix

// Package trial tries a judge as its operator would. It serves the tests of the
// ways to start one: airjudge up, docker compose and the released files.
package trial

import (
	"crypto/rand"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/internal/testenv"
)

// Must is called as Must(f())(t), and fails the test on f's error.
func Must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		return value
	}
}

// Command prepares a command that runs in dir, with env added to this
// process's environment less its settings of airjudge and make.
func Command(dir string, env []string, args ...string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = dir
	for _, setting := range os.Environ() {
		if !strings.HasPrefix(setting, "AIRJUDGE_") && !strings.HasPrefix(setting, "MAKE") {
			cmd.Env = append(cmd.Env, setting)
		}
	}
	cmd.Env = append(cmd.Env, env...)
	return cmd
}

// Output runs a command that must succeed, and returns its trimmed standard output.
func Output(tb testing.TB, cmd *exec.Cmd) string {
	tb.Helper()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		tb.Fatalf("%s: %v\n%s%s", cmd, err, stdout, &stderr)
	}
	return strings.TrimSpace(string(stdout))
}

// Contains fails the test unless text has every one of parts.
func Contains(tb testing.TB, text string, parts ...string) {
	tb.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			tb.Fatalf("%q is not in:\n%s", part, text)
		}
	}
}

// FreeAddr returns a loopback address that nothing listens on.
func FreeAddr(tb testing.TB) string {
	tb.Helper()
	listener := Must(net.Listen("tcp", "127.0.0.1:0"))(tb)
	defer listener.Close()
	return listener.Addr().String()
}

// ShellBlocks returns the ```sh blocks of a page of the checkout, from the
// first place that has the text from.
func ShellBlocks(tb testing.TB, page, from string) []string {
	tb.Helper()
	text := string(Must(os.ReadFile(filepath.Join(testenv.Root(tb), page)))(tb))
	Contains(tb, text, from)
	var blocks []string
	for _, match := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(text[strings.Index(text, from):], -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

// originURL is where go install looks for the module.
const originURL = "https://github.com/airjudge/airjudge"

// LocalOrigin commits the checkout, as it stands, to a repository of its own.
// It returns the commit, and settings under which git finds it at the project's URL.
func LocalOrigin(tb testing.TB) (commit string, env []string) {
	tb.Helper()
	origin := tb.TempDir()
	git := func(args ...string) string {
		own := []string{"GIT_DIR=" + origin, "GIT_WORK_TREE=.", "GIT_INDEX_FILE=" + origin + "/index", "GIT_CONFIG_GLOBAL=" + os.DevNull}
		return Output(tb, Command(testenv.Root(tb), own, append([]string{"git", "-c", "user.name=test", "-c", "user.email=test@localhost"}, args...)...))
	}
	git("init", "--initial-branch=main")
	git("add", "--all")
	git("commit", "--message="+rand.Text())
	const rewrite = ".insteadOf"
	return git("rev-parse", "--short=12", "HEAD"), []string{
		"GIT_CONFIG_COUNT=2",
		"GIT_CONFIG_KEY_0=url.file://" + origin + rewrite, "GIT_CONFIG_VALUE_0=" + originURL,
		"GIT_CONFIG_KEY_1=url.file://" + origin + rewrite, "GIT_CONFIG_VALUE_1=" + originURL + ".git",
	}
}

// Clone returns a new clone of the checkout, as it stands.
func Clone(tb testing.TB) (dir string) {
	tb.Helper()
	_, env := LocalOrigin(tb)
	return CloneFrom(tb, env)
}

// CloneFrom returns a new clone of the repository that LocalOrigin gave the settings for.
func CloneFrom(tb testing.TB, env []string) (dir string) {
	tb.Helper()
	dir = tb.TempDir()
	Output(tb, Command(dir, env, "git", "clone", originURL, "."))
	return dir
}

// AdminTokenIn finds the token that an API showed in its log.
func AdminTokenIn(tb testing.TB, log string) string {
	tb.Helper()
	const lead = "Admin token (shown only this once): "
	Contains(tb, log, lead)
	_, rest, _ := strings.Cut(log, lead)
	return strings.Fields(rest)[0]
}
