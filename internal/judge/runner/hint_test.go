package runner

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/internal/judge/language"
)

func TestTheHintAtRecursionNamesTheLimitThatWasMet(t *testing.T) {
	const raised = "import sys\nsys.setrecursionlimit(10**6)\n"
	const usual, cached = "1000 nested calls", "in a dict"
	python, _ := language.ByID("python")
	for _, c := range []struct{ version, source, want string }{
		{"Python 3.13.0", raised + "@functools.cache\ndef f(n): ...", cached},
		{"Python 3.12.3", raised + "@lru_cache(None)\ndef f(n): ...", cached},
		{"Python 3.13.0", "@cache\ndef f(n): ...", usual},
		{"Python 3.13.0", raised + "def f(n): ...", usual},
		{"Python 3.11.7", raised + "@cache\ndef f(n): ...", usual},
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "main.py"), []byte(c.source), 0o600); err != nil {
			t.Fatal(err)
		}
		hint := newExecutable(&kit{Language: python, version: c.version}, dir, "main.py").Hint([]byte("RecursionError: maximum recursion depth exceeded\n"))
		if !strings.Contains(hint, c.want) {
			t.Errorf("%s with %q: got %q", c.version, c.source, hint)
		}
	}
}
