package runner_test

import (
	"os"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge/judgetest"
)

const oldC = `
total;
show(number) { if (number) printf("%d\n", number); else return; }
main() {
	int a, b;
	long *mismatched = &a;
	char *fromInteger = 1;
	scanf("%d %d", &a, &b);
	total = a + b;
	show(total);
}`

// strictCompiler makes any GCC refuse what GCC 14 does, unless it is given -fpermissive.
const strictCompiler = `#!/bin/sh
case " $* " in
*" -dumpversion "*) echo 14 ;;
*" -fpermissive "*) exec /usr/bin/gcc "$@" ;;
*) exec /usr/bin/gcc -Werror=implicit-int -Werror=implicit-function-declaration -Werror=incompatible-pointer-types -Werror=int-conversion "$@" ;;
esac`

func TestOldCCompiles(t *testing.T) {
	accepted := func(t *testing.T) submission.Result {
		blobs, revision := judgetest.SumProblem()
		result := judgetest.Grade(t, judgetest.Slot(t, "c"), blobs, revision, "c", oldC)
		if result.Verdict != submission.Accepted {
			t.Errorf("got %s: %s", result.Verdict, result.CompileOutput)
		}
		return result
	}
	t.Run("with this machine's GCC", func(t *testing.T) {
		if said := accepted(t).CompileOutput; strings.Contains(said, "command-line option") {
			t.Errorf("the compiler complains of a flag: %s", said)
		}
	})
	t.Run("with one as strict as GCC 14", func(t *testing.T) {
		_, backend := installCompiler(t)
		if err := os.WriteFile(backend, []byte(strictCompiler), 0o755); err != nil {
			t.Fatal(err)
		}
		accepted(t)
	})
}

func TestEveryLanguageRunsAtTheSmallestMemoryLimit(t *testing.T) {
	languages, ids := judgetest.UnderTest()
	slot := judgetest.Slot(t, ids...)
	for _, l := range languages {
		blobs, revision := judgetest.SumProblem()
		revision.Limits.MemoryMiB = problem.MinMemoryMiB
		result := judgetest.Grade(t, slot, blobs, revision, l.ID, l.SelfTest)
		if result.Verdict != submission.Accepted {
			t.Errorf("%s: got %+v", l.ID, result)
		}
	}
}

func TestJavaAndPythonGetMoreMemory(t *testing.T) {
	slot := judgetest.Slot(t, "java", "python")
	for id, c := range map[string]struct{ source, limit string }{
		"python": {`a = b"x" * (SIZE << 20); print(42)`, "288 MiB"},
		"java":   {`class Main { public static void main(String[] x) { byte[] a = new byte[SIZE << 20]; java.util.Arrays.fill(a, (byte) 42); System.out.println(a[7]); } }`, "272 MiB"},
	} {
		blobs, revision := judgetest.SumProblem()
		revision.Limits.MemoryMiB = 128
		if got := judgetest.Grade(t, slot, blobs, revision, id, strings.Replace(c.source, "SIZE", "180", 1)); got.Verdict != submission.Accepted {
			t.Errorf("%s with 180 MiB: got %+v", id, got)
		}
		got := judgetest.Grade(t, slot, blobs, revision, id, strings.Replace(c.source, "SIZE", "300", 1))
		if got.Verdict != submission.MemoryLimit || !strings.Contains(got.Tests[0].Detail, c.limit) {
			t.Errorf("%s with 300 MiB: got %+v", id, got)
		}
	}
}

func TestAnExceptionInAThread(t *testing.T) {
	slot := judgetest.Slot(t, "java", "python")
	java := func(body string) string {
		return `class Main { public static void main(String[] x) { new Thread(null, () -> {` + body + `}, "deep", 1 << 24).start(); } }`
	}
	python := func(body string) string {
		return "import threading, traceback\ndef main():\n " + body + "\nthreading.Thread(target=main).start()"
	}
	for name, c := range map[string]struct {
		id, source string
		want       submission.Verdict
	}{
		"Java, uncaught":        {"java", java(`System.out.println(42); throw new IllegalStateException();`), submission.RuntimeError},
		"Java, caught":          {"java", java(`try { Integer.parseInt(""); } catch (Exception e) { e.printStackTrace(); } System.out.println(42);`), submission.Accepted},
		"Python, uncaught":      {"python", python("print(1 // 0)"), submission.RuntimeError},
		"Python, caught":        {"python", python("try: 1 // 0\n except Exception: traceback.print_exc()\n print(42)"), submission.Accepted},
		"Python, exit":          {"python", python("print(42); exit()"), submission.Accepted},
		"Python, out of memory": {"python", python("[0] * 10**15"), submission.MemoryLimit},
	} {
		blobs, revision := judgetest.SumProblem()
		got := judgetest.Grade(t, slot, blobs, revision, c.id, c.source)
		if got.Verdict != c.want || c.want == submission.RuntimeError && !strings.Contains(got.Tests[0].Exit, "thread") {
			t.Errorf("%s: want %s, got %+v", name, c.want, got)
		}
	}
}

func TestABuildThatOutgrowsItsRoomNamesTheCap(t *testing.T) {
	slot := judgetest.Slot(t, "c", "cpp")
	for name, c := range map[string]struct{ id, mib string }{
		"the object and the program together":  {"c", "140"},
		"one file":                             {"c", "1200"},
		"C++, with no room left for a message": {"cpp", "512"},
	} {
		blobs, revision := judgetest.SumProblem()
		source := "char table[" + c.mib + " << 20] = {1};\nint main(int count, char **words) { return table[count]; }"
		got := judgetest.Grade(t, slot, blobs, revision, c.id, source)
		if got.Verdict != submission.CompileError || !strings.HasPrefix(got.CompileOutput, "Compiling made more than 256 MiB") {
			t.Errorf("%s: got %s: %s", name, got.Verdict, got.CompileOutput)
		}
	}
}

func TestVoidMainGetsAHint(t *testing.T) {
	slot := judgetest.Slot(t, "c")
	for source, hinted := range map[string]bool{
		"#include <stdio.h>\nvoid main() { printf(\"%d\\n\", 42); }":          true,
		"#include <stdio.h>\nint main() { printf(\"%d\\n\", 42); return 3; }": false,
	} {
		blobs, revision := judgetest.SumProblem()
		revision.Tests[0].Visibility = problem.Hidden
		got := judgetest.Grade(t, slot, blobs, revision, "c", source)
		test := got.Tests[0]
		if got.Verdict != submission.RuntimeError || strings.Contains(test.Hint, "int main") != hinted || strings.Contains(test.Detail, "int main") != hinted {
			t.Errorf("%s: got %+v", source, got)
		}
	}
}
