package language

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/airjudge/airjudge/internal/domain/problem"
)

var (
	java, _   = ByID("java")
	python, _ = ByID("python")
	rust, _   = ByID("rust")
)

func TestByExtension(t *testing.T) {
	for name, want := range map[string]string{"a.c": "c", "a.C": "cpp", "A.CPP": "cpp", "b.py/Main.Java": "java", "a.py": "python", "a.txt": "", "c": ""} {
		if l, _ := ByExtension(name); l.ID != want {
			t.Errorf("%s is %q, want %q", name, l.ID, want)
		}
	}
}

func TestTimeAllowances(t *testing.T) {
	limits := problem.Limits{TimeMS: 1000, AllowancesMS: map[string]int{"python": 15_000}}
	for id, want := range map[string]int{"c": 1000, "cpp": 1000, "go": 1000, "rust": 1000, "java": 3000, "javascript": 5000, "python": 15_000, "pypy": 15_000} {
		if l, _ := ByID(id); l.TimeLimitMS(limits) != want {
			t.Errorf("%s gets %d ms, want %d", id, l.TimeLimitMS(limits), want)
		}
	}
}

func TestMemoryAllowances(t *testing.T) {
	for id, want := range map[string]int{"c": 128, "cpp": 128, "go": 128, "rust": 128, "javascript": 160, "java": 272, "python": 288} {
		l, _ := ByID(id)
		if got := l.MemoryLimitMiB(problem.Limits{MemoryMiB: 128}); got != want {
			t.Errorf("%s gets %d MiB, want %d", id, got, want)
		}
	}
}

func TestArrangeJava(t *testing.T) {
	const main = ` public static void main(String[] a) { if (a == null) { return; } } `
	for source, want := range map[string]string{
		"class A {" + main + "}": "Main.java A",
		"package a . b; import java.util.*; public final class 풀이$1 {" + main + "}":                                   "풀이$1.java a.b.풀이$1",
		"// public class No {\r/* class Nor { */ public class Yes { char c = '{'; String s = \"\\\"{\";" + main + "}": "Yes.java Yes",
		"class A { String s = \"\"\"\n \" class B { \n\"\"\";" + main + "}":                                           "Main.java A",
		"class Old {" + main + "} class Main {" + main + "}":                                                          "Main.java Main",
		"public class P {" + main + "} class Q {" + main + "}":                                                        "P.java P",
		"class A { public class Inner {} Object o = A.class; void f() {} } class B {" + main + "}":                    "Main.java B",
		"class A { static class B {" + main + "} }":                                                                   "Main.java A$B",
		`@SuppressWarnings({"a", "b"}) public class A<T extends Comparable<T>> {` + main + "}":                        "A.java A",
		`public @SuppressWarnings("a") enum A { X;` + main + "}":                                                      "A.java A",
		"class A { void f(int[] record) { for (int n : record) {} } void main() {} } class B {" + main + "}":          "Main.java B",
		"void main() {}": "Main.java Main",
		"class A { static public void\nmain(String... a) {} }": "Main.java A",
	} {
		layout := java.Arrange(java.Submitted([]byte(source)))
		if got := layout.Files[0].Name + " " + layout.Entry; got != want || layout.Flaw != "" {
			t.Errorf("%s\ngot %s %s, want %s", source, got, layout.Flaw, want)
		}
	}
}

func TestArrangePython(t *testing.T) {
	for source, want := range map[string]string{
		"#!/usr/bin/python\r\n# vim: fileencoding=euc-kr\r\n": "#!/usr/bin/python\r\n# vim: fileencoding=utf-8\r\n",
		"\ufeff# coding: cp949 \xc7\xd1":                      "# coding: utf-8 \ufffd\ufffd",
		"# a\rprint(1)\r":                                     "# a\nprint(1)\n",
		"\n\n# coding: too-late":                              "\n\n# coding: too-late",
		"encoding=1 # coding: no":                             "encoding=1 # coding: no",
	} {
		if got := python.Arrange(python.Submitted([]byte(source))).Files[0].Content; string(got) != want {
			t.Errorf("%q became %q, want %q", source, got, want)
		}
	}
}

func TestAnySourceGetsOnePlainFile(t *testing.T) {
	pieces := []string{"public ", "class ", "package ", "void main(", "../", "가", "A", ".", "{", "}", ";", `"`, "/*", "\xff", "\x00", "\n", strings.Repeat("x", 300)}
	rapid.Check(t, func(t *rapid.T) {
		l := rapid.SampledFrom(All()).Draw(t, "language")
		source := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "source"), "")
		submitted := []byte(source)
		layout := l.Arrange(l.Submitted(submitted))
		file := layout.Files[0]
		if !slices.Equal(layout.Sources, []string{file.Name}) || len(file.Name) > 255 || strings.ContainsAny(file.Name+layout.Entry, "/\x00") ||
			string(submitted) != source || !l.AnyBytes && !utf8.Valid(file.Content) {
			t.Fatalf("got %+v", layout)
		}
	})
}

// A careless outline of these takes time or memory by the square of their size.
func TestArrangeJavaOnHugeNonsense(t *testing.T) {
	for _, source := range []string{
		strings.Repeat(`/* "a" `, 1<<16),
		"class " + strings.Repeat("A", 1<<18) + " {" + strings.Repeat("static void main();", 1<<14),
	} {
		if layout := java.Arrange(java.Submitted([]byte(source))); layout.Files[0].Name != "Main.java" || len(layout.Entry) > 255 {
			t.Errorf("got %.40s and %.40s", layout.Files[0].Name, layout.Entry)
		}
	}
}

func TestJavaStartsAtTheClassThatIsNamed(t *testing.T) {
	const main = "{ public static void main(String[] args) {} }"
	for name, want := range map[string]string{"Other": "p.Other", "p.Other": "p.Other", "ther": "", "Helper": ""} {
		layout := java.Arrange(java.Submitted([]byte("package p; class Main " + main + " class Other " + main + " class Helper {}")))
		layout.StartAt(name)
		if (layout.Flaw != "") != (want == "") || want != "" && layout.Entry != want {
			t.Errorf("%s: starts at %s, with the flaw %q", name, layout.Entry, layout.Flaw)
		}
	}
}
