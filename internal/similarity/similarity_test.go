package similarity

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/airjudge/airjudge/internal/base/must"
	"github.com/airjudge/airjudge/internal/judge/language"
)

func solution(problem, extension string) string {
	return string(must.Get(os.ReadFile(filepath.Join("..", "..", "testdata", "solutions", problem, "correct", "solution"+extension))))
}

func read(t *testing.T, languageID, source string) Program {
	t.Helper()
	program, readable := Read(languageID, []byte(source))
	if !readable {
		t.Fatal("it could not be read")
	}
	return program
}

func pairsOf(starter Starter, programs ...Program) []Pair {
	index := NewIndex(starter)
	for _, p := range programs {
		index.Add(p)
	}
	return index.Pairs(100)
}

func TestADisguiseOfNamesAndLayoutChangesNothing(t *testing.T) {
	for _, extension := range []string{".c", ".cpp", ".java", ".py", ".js", ".go", ".rs"} {
		l, _ := language.ByExtension(extension)
		original := solution("warm-air", extension)
		comment := map[bool]string{true: "# mine", false: "// mine"}[extension == ".py"]
		disguised := regexp.MustCompile(`\b[rcijxy]\b([^'"])`).ReplaceAllString(original, "my_${0}")
		disguised = "\ufeff" + strings.ReplaceAll(disguised, "\n\n", "\r\n\r\n"+comment+"\r\n")
		pairs := pairsOf(nil, read(t, l.ID, solution("fine-dust", extension)), read(t, l.ID, original), read(t, l.ID, disguised))
		if best := pairs[0]; best.A != 1 || best.B != 2 || best.Score < 0.95 || len(pairs) > 1 && pairs[1].Score > 0.4 {
			t.Errorf("%s: %+v", l.ID, pairs)
		}
	}
}

func TestStarterCodeIsNotShared(t *testing.T) {
	given := solution("warm-air", ".c")
	one := read(t, "c", given+solution("fine-dust", ".c"))
	other := read(t, "c", given+solution("fine-dust", ".java"))
	starter := Starter{}
	starter.Add(read(t, "c", given))
	without := pairsOf(nil, one, other)[0].Score
	if with := pairsOf(starter, one, other); without < 0.3 || len(with) > 0 && with[0].Score > without/2 {
		t.Errorf("%v without the starter, and %+v with it", without, with)
	}
	for _, passage := range Passages(one, other, starter) {
		if passage.A.Last < strings.Count(given, "\n") {
			t.Errorf("%+v lies in the starter code", passage)
		}
	}
	if NewIndex(starter).Add(read(t, "c", given)) {
		t.Error("the starter code alone was long enough to compare")
	}
}

func TestWhatManyShareCountsForLess(t *testing.T) {
	common := read(t, "c", solution("warm-air", ".c"))
	one := read(t, "c", solution("warm-air", ".c")+solution("fine-dust", ".c"))
	other := read(t, "c", solution("warm-air", ".c")+solution("fine-dust", ".java"))
	inClass := pairsOf(nil, one, other, common, common, common, common, common, common)
	alone := pairsOf(nil, one, other)[0]
	if last := inClass[len(inClass)-1]; last.A != 0 || last.B != 1 || last.Score > alone.Score*0.75 {
		t.Errorf("%+v by themselves, and %+v in a class", alone, last)
	}
}

func TestShortProgramsAreNotCompared(t *testing.T) {
	sum := read(t, "c", "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); return 0; }")
	if pairs := pairsOf(nil, sum, sum); len(pairs) > 0 {
		t.Errorf("got %+v", pairs)
	}
}

func TestPassagesFollowMovedCode(t *testing.T) {
	first := "int gcd(int a, int b) {\n  while (b) { int t = a % b; a = b; b = t; }\n  return a;\n}\n"
	second := "long power(long x, long n) {\n  return n == 0 ? 1 : x * power(x, n - 1);\n}\n"
	var got [][2]Lines
	for _, p := range Passages(read(t, "c", first+second), read(t, "c", "// mine\n"+second+"\n"+first), nil) {
		got = append(got, [2]Lines{p.A, p.B})
	}
	if want := [][2]Lines{{{1, 3}, {6, 8}}, {{5, 6}, {2, 3}}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestClusters(t *testing.T) {
	pairs := []Pair{{A: 8, B: 9, Score: 1}, {A: 1, B: 5, Score: 0.9}, {A: 0, B: 5, Score: 0.8}, {A: 5, B: 8, Score: 0.2}}
	if got := Clusters(pairs); !reflect.DeepEqual(got, [][]int{{0, 1, 5}}) {
		t.Errorf("got %v", got)
	}
}

func TestAPlantedPassageIsAlwaysFound(t *testing.T) {
	tokens := rapid.Custom(func(t *rapid.T) token { return token{kind: rapid.Uint64Range(1, 20).Draw(t, "kind")} })
	rapid.Check(t, func(t *rapid.T) {
		planted := rapid.SliceOfN(tokens, runLength+window-1, 40).Draw(t, "planted")
		around := func() Program {
			before := rapid.SliceOfN(tokens, MinTokens, 80).Draw(t, "before")
			return Program{append(append(before, planted...), rapid.SliceOf(tokens).Draw(t, "after")...)}
		}
		a := around()
		b := around()
		pairs := pairsOf(nil, a, b)
		if len(pairs) != 1 || pairs[0].Score <= 0 || pairs[0].Score > 1.000001 || len(Passages(a, b, nil)) == 0 {
			t.Fatalf("got %+v", pairs)
		}
	})
}
