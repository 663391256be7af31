package cli

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/judge/judgetest"
)

func runCheck(t *testing.T, stdin string, args ...string) (status int, stdout, stderr string) {
	t.Helper()
	if testing.Short() {
		t.Skip("it needs a compiler and the sandbox")
	}
	return runWithInput(t, stdin, append([]string{"check", "--data-dir", judgetest.DataDir(), "warm-air"}, args...)...)
}

func warmAirSolution(name string) string {
	return filepath.Join("..", "..", "testdata", "solutions", "warm-air", name)
}

func TestCheckGradesAndExplains(t *testing.T) {
	for name, c := range map[string]struct {
		stdin  string
		args   []string
		status int
		want   []string
	}{
		"accepted":      {"", []string{warmAirSolution("correct/solution.c")}, 0, []string{"Accepted", "50 of 50", "No failure was found on fresh inputs"}},
		"compile error": {"int main( {", []string{"-", "-l", "c"}, 1, []string{"Compile error", "error"}},
		"known mistake": {"", []string{warmAirSolution("wrong/02-corners-cooled-twice.c")}, 1, []string{
			"Wrong answer", "corners-cooled-twice", "Smallest failing input\n  2 2 ", "round 1, step cool", "With the mistake", "# round 1 blow",
		}},
	} {
		status, stdout, stderr := runCheck(t, c.stdin, c.args...)
		for _, want := range c.want {
			if status != c.status || !strings.Contains(stdout, want) {
				t.Errorf("%s: got status %d, want %d and %q in\n%s%s", name, status, c.status, want, stdout, stderr)
			}
		}
	}
}

func TestCheckAsJSONIsASubmissionWithATrace(t *testing.T) {
	status, stdout, stderr := runCheck(t, "int main() { return 3; }", "-", "-l", "c", "--json", "--lang", "ko")
	var got checked
	if err := json.Unmarshal([]byte(stdout), &got); err != nil || status != 1 || got.Verdict != wire.RuntimeError || got.Trace == nil {
		t.Fatalf("got status %d and %v from\n%s%s", status, err, stdout, stderr)
	}
	why := got.Explanation
	if why.Counterexample.Exit != "exit code 3" || why.Counterexample.Answer != got.Trace.Answer || !strings.Contains(why.Summary, "비정상 종료") {
		t.Errorf("got %+v with %+v", why, why.Counterexample)
	}
}
