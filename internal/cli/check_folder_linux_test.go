package cli

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/internal/judge/judgetest"
)

// These programs print the larger of two numbers. The wrong one takes it to be at least 0.
const (
	rightLarger = `#include <stdio.h>
int main(void) { int a, b; if (scanf("%d %d", &a, &b) != 2) return 1; printf("%d\n", a > b ? a : b); }`
	wrongLarger = `#include <stdio.h>
int main(void) { int a, b; if (scanf("%d %d", &a, &b) != 2) return 1; if (b < 0) b = 0; printf("%d\n", a > b ? a : b); }`
)

func TestCheckTakesAFolder(t *testing.T) {
	judgetest.SkipIfShort(t)
	tests := map[string]string{"1.in": "3 8\r\n", "1.out": "8\r\n", "2.in": "-61 -47\n", "Solution.c": rightLarger}
	with := func(name, content string) map[string]string {
		files := maps.Clone(tests)
		files[name] = content
		return files
	}
	withChecker := with("checker.c", "#include \"testlib.h\"\nint main(void) { return OK; }")
	withChecker["testlib.h"] = "#define OK 0\n"
	for name, c := range map[string]struct {
		files  map[string]string
		args   []string
		status int
		want   []string
	}{
		"no format": {tests, nil, 1, []string{"1 of 2", "n in -100..5, m in -50..10", "--accept-draft", "gives a wrong answer on this input", "Smallest failing input: -61 -47"}},
		"the draft": {tests, []string{"--accept-draft"}, 1, []string{"Smallest failing input: -1 -1", "Right answer: -1", "Your output: 0"}},
		"a format":  {with("format.txt", "\ufeffa in -99..99, b in -99..99\r\nrequire a < b\r\n"), nil, 1, []string{"Smallest failing input: -2 -1"}},
		"a package": {map[string]string{
			"problem.yaml": "name: Larger\n", "problem_statement/problem.en.md": "Print the larger.\n",
			"data/sample/1.in": "3 8\n", "data/sample/1.ans": "8\n", "data/secret/2.in": "-61 -47\n", "data/secret/2.ans": "-47\n",
			"input_validators/v.ctd":        "INT(-99, 99, a) SPACE INT(-99, 99, b) NEWLINE ASSERT(a != b && a < b)",
			"submissions/accepted/right.c":  rightLarger,
			"submissions/accepted/broken.c": "int main(void) { return 0; }",
		}, nil, 1, []string{"Smallest failing input: -2 -1", "broken.c is not used, since it gets wrong_answer"}},
		"a Polygon package": {map[string]string{
			"problem.xml": `<problem><judging><testset><time-limit>1000</time-limit><tests><test/><test cmd="gen -61 -47"/></tests></testset></judging>
				<files><executables><executable><source path="gen.c"/></executable></executables></files>
				<assets><solutions><solution tag="main"><source path="right.c"/></solution></solutions></assets></problem>`,
			"tests/01": "3 8\n", "right.c": rightLarger,
			"gen.c": "#include <stdio.h>\nint main(int count, char **args) { printf(\"%s %s\\n\", args[1], args[2]); }",
		}, nil, 1, []string{"1 of 2", "Smallest failing input: -61 -47", "Right answer: -47"}},
		"a challenge": {map[string]string{"1.in": "3 8\n", "solution.c": rightLarger, "format.txt": "a in -9..9, b in -9..9"}, nil, 0,
			[]string{"Accepted", "passes every test, but fails on this input", "Failing input: -1 -1", "Your output: 0"}},
		"a challenge by the draft, where a validator cannot run": {map[string]string{
			"problem.yaml": "name: Larger\n", "problem_statement/problem.en.md": "Print the larger.\n",
			"data/sample/1.in": "3 8\n", "data/sample/1.ans": "8\n", "data/secret/2.in": "-61 47\n", "data/secret/2.ans": "47\n",
			"input_validators/v.ctd":       "INT(-99, 99) SPACE INT(-99, 99) NEWLINE",
			"input_validators/other.viva":  "<a b>;",
			"submissions/accepted/right.c": rightLarger,
		}, []string{"--accept-draft"}, 0, []string{"Accepted", "drafted from the tests"}},
		"a narrow format":    {with("format.txt", "a in 1..9, b in 1..9"), nil, 2, []string{"test 2: line 1: a is -61, but must be in 1..9"}},
		"a broken format":    {with("format.txt", "a in 1..b"), nil, 2, []string{`format.txt: line 1: "b" is not the name of an earlier field`}},
		"a checker":          {withChecker, nil, 0, []string{"2 of 2"}},
		"an unknown checker": {with("Checker.c", "int main(void) { return 0; }"), nil, 2, []string{"only a testlib checker"}},
		"a wrong answer":     {with("1.out", "3\n"), nil, 2, []string{"test 1: the uploaded answer is not that of Solution.c"}},
		"no solution":        {map[string]string{"1.in": "3 8\n"}, nil, 2, []string{"--solution"}},
		"no tests":           {map[string]string{"solution.c": rightLarger}, nil, 2, []string{"no test"}},
	} {
		dir := t.TempDir()
		for file, content := range c.files {
			path := filepath.Join(dir, file)
			if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		status, stdout, stderr := runWithInput(t, wrongLarger, append([]string{"check", "--data-dir", judgetest.DataDir(), dir, "-", "-l", "c"}, c.args...)...)
		for _, want := range c.want {
			if status != c.status || !strings.Contains(strings.Join(strings.Fields(stdout+stderr), " "), want) {
				t.Errorf("%s: got status %d, want %d and %q in\n%s%s", name, status, c.status, want, stdout, stderr)
			}
		}
	}
}
