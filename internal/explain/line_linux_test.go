package explain

import (
	"strings"
	"testing"

	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge/judgetest"
	"github.com/airjudge/airjudge/internal/judge/language"
)

func TestTheLineOnASample(t *testing.T) {
	slot := judgetest.Slot(t, "c", "cpp", "python", "javascript")
	blobs, revision := judgetest.SumProblem()
	revision.Limits.MemoryMiB = 64
	const c = "#include <stdio.h>\nint a[4][20], n, m; int down(int n) { volatile int left = n;\n return down(n + 1) + left; }\nint main() { scanf(\"%d %d\", &n, &m);\n"
	const deep = "#include <stdlib.h>\nstatic int sum(int n) { int a[9]; a[3] = n & 1; return n ? sum(n - 1) + a[3] : 0; }\nint main() { "
	for _, each := range []struct{ language, source, want string }{
		{"c", c + `if (m) /* 한글 */ printf("%d", a[m - 21][n]); }`, "On sum, line 5 uses a[m - 21][20], and a[m - 21] has 20 elements."},
		{"c", c + `printf("%d", n * 1000000000); }`, "On sum, line 5 computes 20 * 1000000000, which does not fit in int."},
		{"c", c + `int *row = a[3]; row[n] = 1; puts("0"); }`, "On sum, line 5 writes outside the memory of an array or a variable."},
		{"c", c + `return down(n); }`, "On sum, line 3 makes calls that nest too deeply."},
		// These recur too deeply only under the sanitizers, and then fail for another reason.
		{"c", deep + `return *(volatile int *)(long)(sum(900000) & 0); }`, ""},
		{"c", deep + `volatile int total = sum(900000); for (;;) ((volatile char *)malloc(4000))[total & 1] = 1; }`, ""},
		{"c", c + `printf("%d", (1 << 31) < 0); fputs("main.c:2:1: runtime error: division by zero\n", stderr); }`, ""},
		{"cpp", "#include <cstdio>\n#include <vector>\nint main() { std::vector<int> v(2);\nstd::printf(\"%d\", v[2]); }", "On sum, line 4 uses an index that is out of range."},
		{"python", "def f(d):\n    try:\n        return d[1]\n    except KeyError:\n        return 1 // len(d)\nf({})", "On sum, line 5 divides by zero."},
		{"python", "import traceback\ntry:\n    [][0]\nexcept IndexError:\n    traceback.print_exc()\nprint(1)", ""},
		{"javascript", "const grid = [];\nconst f = n => n ? f(n - 1) :\n grid[0][0];\nf(30);", "On sum, line 3 uses a value that is null or undefined."},
	} {
		result := judgetest.Grade(t, slot, blobs, revision, each.language, each.source)
		program := submission.Program{Language: each.language, Source: []byte(each.source)}
		x, err := Samples(t.Context(), slot, Request{Revision: revision, Blobs: blobs, Program: program, Tests: result.Tests})
		if got := wordsOf(x, submission.FindingLine); err != nil || got != each.want || !FailsSample(revision, result.Tests) {
			t.Errorf("%s\nwas %s and got %q, %v", each.source, result.Verdict, got, err)
		}
	}
}

func TestEveryFaultHasWords(t *testing.T) {
	for _, kind := range language.FaultKinds() {
		if words := faultSentence(language.Fault{Kind: kind, Line: 3}, ""); strings.HasSuffix(words["en"], " .") || strings.HasSuffix(words["ko"], " .") {
			t.Errorf("%s: %v", kind, words)
		}
	}
}
