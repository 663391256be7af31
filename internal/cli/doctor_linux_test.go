package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/judge/judgetest"
	"github.com/airjudge/airjudge/internal/judge/language"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/judge/sandbox"
)

func TestDoctorOnThisMachine(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs a compiler and the sandbox")
	}
	for languages, want := range map[string][]string{"c,python": {"c", "python"}, "none": {}} {
		var stdout, stderr strings.Builder
		args := []string{"doctor", "--json", "--data-dir", judgetest.DataDir(), "--languages", languages}
		status := Run(t.Context(), args, console.New(nil, &stdout, &stderr))
		var report doctorReport
		err := json.Unmarshal([]byte(stdout.String()), &report)
		if works := len(want) > 0; err != nil || (status == exitSuccess) != works || report.OK != works || !slices.Equal(report.Languages, want) {
			t.Errorf("%s: status %d, %v\n%s%s", languages, status, err, &stdout, &stderr)
		}
	}
}

func TestDoctorNamesCostsAndFixes(t *testing.T) {
	c, _ := language.ByID("c")
	java, _ := language.ByID("java")
	missing := runner.LanguageStatus{Language: java, State: runner.Failed, Err: fmt.Errorf("javac %w", runner.ErrNotInstalled)}
	rust, _ := language.ByID("rust")
	emptyRustup := runner.LanguageStatus{Language: rust, State: runner.Failed, Err: errors.Join(runner.ErrNotInstalled, runner.ErrNoToolchain)}
	for _, example := range []struct {
		status runner.Status
		ok     bool
		says   string
	}{
		{runner.Status{Languages: []runner.LanguageStatus{{Language: c, State: runner.Ready}, missing}}, true, "cost: Java is not offered"},
		{runner.Status{Languages: []runner.LanguageStatus{missing}}, false, "apt-get install default-jdk-headless"},
		{runner.Status{Languages: []runner.LanguageStatus{emptyRustup}}, false, "fix:  rustup default stable"},
		{runner.Status{SandboxErr: &sandbox.UnavailableError{Cause: errors.New("no cgroup"), Fix: "use sudo"}}, false, "fix:  use sudo"},
	} {
		var stdout strings.Builder
		report := diagnose(example.status, 1)
		report.print(console.New(nil, &stdout, nil))
		if report.OK != example.ok || !strings.Contains(stdout.String(), example.says) {
			t.Errorf("want %v and %q, got %v and\n%s", example.ok, example.says, report.OK, &stdout)
		}
	}
}
