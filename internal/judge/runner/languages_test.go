package runner_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine/builtin"
	"github.com/airjudge/airjudge/internal/judge/judgetest"
	"github.com/airjudge/airjudge/internal/judge/language"
	"github.com/airjudge/airjudge/internal/testenv"
)

// behaviours holds a program for each language that does what the input says.
func behaviours(t *testing.T, l language.Language) string {
	t.Helper()
	source, err := os.ReadFile("testdata/behaviours" + l.Extensions[0])
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

// asSavedOnWindows adds a byte-order mark, CRLF, and CP949 in the comment that the source begins with.
func asSavedOnWindows(source string) string {
	source = strings.Replace(source, "\n", " \xc7\xd1\xb1\xdb \xc1\xd6\xbc\xae\n", 1)
	return "\ufeff" + strings.ReplaceAll(source, "\n", "\r\n")
}

func TestEveryLanguage(t *testing.T) {
	languages, ids := judgetest.UnderTest()
	host := judgetest.Host(t, ids...)
	for _, l := range languages {
		t.Run(l.ID, func(t *testing.T) {
			t.Parallel()
			slot := judgetest.Acquire(t, host)
			if err := slot.TestFaults(t.Context(), l); err != nil {
				t.Error(err)
			}
			blobs, revision := judgetest.SumProblem()
			revision.Tests = nil
			want := map[string]submission.Verdict{
				"hello": submission.Accepted, "judge": submission.Accepted, "recurse": submission.Accepted, "churn": submission.Accepted,
				"hoard": submission.MemoryLimit, "huge": submission.MemoryLimit, "crash": submission.RuntimeError,
				"flood": submission.OutputLimit, "file": submission.RuntimeError,
			}
			for order := range want {
				revision.Tests = append(revision.Tests, judgetest.NewTest(blobs, order, problem.Open, order+"\n", "안녕\n"))
			}
			result := judgetest.Grade(t, slot, blobs, revision, l.ID, asSavedOnWindows(behaviours(t, l)))
			if len(result.Tests) != len(want) {
				t.Fatalf("%s: %s", result.Verdict, result.CompileOutput)
			}
			for _, test := range result.Tests {
				switch {
				case test.Verdict != want[test.Name], test.Usage.MemoryKiB <= 0, test.Usage.MemoryKiB > (l.MemoryLimitMiB(revision.Limits)+1)<<10,
					test.Name == "crash" && (test.Exit == "" || !strings.Contains(test.Stderr, "on purpose")),
					test.Name == "flood" && test.Detail != "printed more than 1 MiB",
					test.Name == "file" && !strings.Contains(test.Hint, "standard input"):
					t.Errorf("want %s, got %+v using %+v", want[test.Name], test, test.Usage)
				}
			}
			broken := judgetest.Grade(t, slot, blobs, revision, l.ID, "this is ( no program\n")
			if broken.Verdict != submission.CompileError || !strings.Contains(strings.ToLower(broken.CompileOutput), "main"+l.Extensions[0]) {
				t.Errorf("got %s: %s", broken.Verdict, broken.CompileOutput)
			}
		})
	}
}

func TestSourcesAsPeopleWriteThem(t *testing.T) {
	host := judgetest.Host(t, "c", "cpp", "java", "python", "javascript", "go")
	const javaMain = `public static void main(String[] a) { System.out.println(42); }`
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("print(42) # 답\r\n")
	for name, c := range map[string]struct{ id, source, complaint string }{
		"a Korean class in a package": {id: "java", source: "package 백준.골드;\npublic class 온풍기_안녕 {" + javaMain + "}"},
		"main in a nested class":      {id: "java", source: "class Helper {}\nclass Outer { static class Inner {" + javaMain + "} }"},
		"no main method":              {id: "java", source: "public class Main {}", complaint: "no class has the method"},
		"the header twice":            {id: "cpp", source: "#include <bits/stdc++.h>\n#include <bits/stdc++.h>\nint main() { std::cout << std::ssize(std::vector<int>(42)); }"},
		"an uncommon header's name":   {id: "cpp", source: "#include <bits/stdc++.h>\nint main() { std::cout << std::valarray<int>(2, 21).sum(); }"},
		"its own vector":              {id: "cpp", source: "#include <iostream>\nusing namespace std;\nstruct vector { int x = 42; };\nint main() { cout << vector().x; }"},
		"iostream, and then all":      {id: "cpp", source: "#include <iostream>\n#include <bits/stdc++.h>\n#include <iostream>\nint main() { std::cout << std::gcd(84, 126); }"},
		"a name that C++20 took":      {id: "cpp", source: "#include <numeric>\nusing namespace std;\nint midpoint = 42;\nextern \"C\" int printf(const char *, ...);\nint main() { printf(\"%d\", midpoint); }"},
		"a file for use at home":      {id: "c", source: "#include <stdio.h>\nint main() {\n#ifndef ONLINE_JUDGE\nfreopen(\"input.txt\", \"r\", stdin);\n#endif\nint a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b); }"},
		"numbers of 5,000 digits":     {id: "python", source: "print(int(str(1" + strings.Repeat("0", 5000) + " + 42)) % 100)"},
		"UTF-16":                      {id: "python", source: utf16},
		"exit and open(0)":            {id: "python", source: "print(sum(map(int, open(0).read().split())))\nexit()"},
		"exit after much output":      {id: "javascript", source: `console.log(" ".repeat(900000) + 42); process.exit(0);`},
		"a package that is not main":  {id: "go", source: "package solution\nfunc main() {}", complaint: "main"},
		"a package that is not warm":  {id: "go", source: "package main\nimport (\"fmt\"; \"hash/adler32\")\nfunc main() { fmt.Println(41 + adler32.Checksum(nil)) }"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			blobs, revision := judgetest.SumProblem()
			want := submission.Accepted
			if c.complaint != "" {
				want = submission.CompileError
			}
			if got := judgetest.Grade(t, judgetest.Acquire(t, host), blobs, revision, c.id, c.source); got.Verdict != want || !strings.Contains(got.CompileOutput, c.complaint) {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestPublishedPrograms(t *testing.T) {
	shared := testenv.Shared(t)
	slot := judgetest.Slot(t, "java", "python")
	for _, p := range builtin.Problems() {
		name, published := map[string]string{"warm-air": "WarmAir.java", "fine-dust": "fine_dust.py"}[p.Slug]
		if !published {
			continue
		}
		revision, blobs := p.Revision()
		source, err := os.ReadFile(filepath.Join(shared, "programs", name))
		if err != nil {
			t.Fatal(err)
		}
		l, _ := language.ByExtension(name)
		if result := judgetest.Grade(t, slot, blobs, revision, l.ID, string(source)); result.Verdict != submission.Accepted {
			t.Errorf("%s: %s %s", name, judgetest.Summary(result), result.CompileOutput)
		}
	}
}
