package infer_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/airjudge/airjudge/internal/engine/inputformat"
	"github.com/airjudge/airjudge/internal/engine/inputformat/infer"
)

// testsOf makes the first input a sample.
func testsOf(inputs ...string) []infer.Test {
	var tests []infer.Test
	for i, input := range inputs {
		tests = append(tests, infer.Test{Input: []byte(input), Sample: i == 0})
	}
	return tests
}

func TestDrafts(t *testing.T) {
	for want, inputs := range map[string][]string{
		"n in 1..10, m in n-1..10\nrepeat m as graph(u, v) simple connected:\n  u in 1..n, v in 1..n, w in 1..1000\n": {
			"3 3\n1 2 5\n2 3 7\n1 3 20\n", "2 1\n2 1 934\n", "4 4\n1 2 1\n3 2 1\n4 3 1\n4 1 9\n",
			"5 7\r\n1 2 3\r\n1 3 4\r\n2 4 8\r\n3 4 1\r\n5 4 2\r\n1 5 60\r\n2 3 2\r\n", "\ufeff6 5\n1 2 1\n2 3 1\n3 4 1\n4 5 1\n5 6 1",
		},
		"n in 1..5\nrepeat n-1 as tree(u, v):\n  u in 1..n, v in 1..n\n": {"3\n1 2\n3 1\n", "1\n", "5\n1 2\n2 3\n5 2\n4 5\n"},
		"n in 0..5, m in 1..50\na[n] in -10..2e5\n":                      {"3 7\n1 -6 123456\n", "0 31\n\n", "5 9\n1 1 2 3 4\n"},
		"n in 1..5, m in 1..5\nrepeat n as grid once \"E\" once \"S\":\n  s[m] of \"#.ES\"\n": {
			"2 3\nS.#\n#.E\n", "1 2\nES\n", "3 4\n....\n.S.E\n####\n",
		},
		"t in 1..5\nrepeat t:\n  n in 1..5\n  a[n] in 1..10\n": {"2\n3\n1 9 3\n1\n7\n", "1\n4\n5 5 6 7\n", "3\n1\n8\n2\n8 9\n2\n1 6\n"},
		"n in 1..10\ns[n] of \"01\"\n":                         {"4\n0110\n", "6\n111000\n", "1\n1\n"},
		"n in 1..5\nrepeat n:\n  one of:\n    \"add\", x in 1..50\n    \"pop\"\n": {
			"3\nadd 7\npop\nadd 9\n", "4\nadd 31\nadd 8\npop\npop\n", "1\nadd 6\n",
		},
		"t in 1..2\nrepeat t:\n  n in 1..2\n  repeat n+1:\n    a[1..10] of \"a-z \" hint \"inn\" \"pea soup\" \"the ox\" \"tea\"\n": {
			"2\n1\ninn\npea soup\n1\nthe ox\ntea\n", "2\n2\nold mill\nfig\nrye\n1\nbar\nhot ham\n", "1\n2\nq\na b c\nsoup\n",
		},
		"repeat until \"0 0\":\n  x in 1..10, y in 0..5 decimals 2\n": {"3 1.25\n7 2\n0 0\n", "9 0.5\n0 0\n", "4 4.0\n4 3\n6 1\n0 0\n"},
	} {
		if got, err := infer.Draft(testsOf(inputs...)); got != want {
			t.Errorf("got %v\n%s\nwant\n%s", err, got, want)
		}
	}
}

func TestADraftTellsNothingOfHiddenTests(t *testing.T) {
	got, err := infer.Draft(testsOf("open 12\n", "sesame 73519\n", "sesame 40\n", "sesame 41\n", "sesame 42\n", "sesame 43\n"))
	if want := "s[1..10] of \"a-z\" hint \"open\", n in 1..1e5\n"; got != want {
		t.Errorf("got %q and %v", got, err)
	}
}

func TestALargeTestHasItsSay(t *testing.T) {
	got, _ := infer.Draft(testsOf("3\n1 2 3\n", "20\n1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20\n", "20000\n"+strings.Repeat("3 1 ", 10000)))
	if want := "n in 1..2e4\na[n] in 1..n\n"; got != want {
		t.Errorf("got %q", got)
	}
}

func mustAccept(t *rapid.T, tests []infer.Test) {
	source, err := infer.Draft(tests)
	if err != nil {
		t.Fatal(err)
	}
	format, err := inputformat.Parse(source)
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	for _, test := range tests {
		if err := format.Validate(test.Input); err != nil {
			t.Fatalf("%s refuses %q: %v", source, test.Input, err)
		}
	}
}

func TestADraftAcceptsAnyTests(t *testing.T) {
	input := rapid.StringMatching(`(([0-3]|-?[0-9]{1,20}|[0-9]\.[0-9]|[a-c"\\#é-]{1,3})[ \n]{1,2}){0,12}`)
	rapid.Check(t, func(t *rapid.T) { mustAccept(t, testsOf(rapid.SliceOfN(input, 1, 4).Draw(t, "inputs")...)) })
}

func TestADraftOfDrawnInputsCanBeDrawnFrom(t *testing.T) {
	sources := []string{
		"n in 2..1e5, m in n-1..2e5\nrepeat m as graph(u, v) simple connected:\n  u in 1..n, v in 1..n, w in 1..1e9",
		"t in 1..1e4\nrepeat t:\n  n in 1..2e5\n  s[n] of \"a-z\"",
		"n in 1..99\nrepeat n:\n  k in 0..9, a[k] in 1..n sorted",
	}
	rapid.Check(t, func(t *rapid.T) {
		format, _ := inputformat.Parse(rapid.SampledFrom(sources).Draw(t, "format"))
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		var inputs []string
		for range 5 {
			inputs = append(inputs, string(format.NewGenerator(nil).Draw(random, 8)))
		}
		mustAccept(t, testsOf(inputs...))
		source, _ := infer.Draft(testsOf(inputs...))
		if draft, _ := inputformat.Parse(source); len(draft.Examples(2)) < 2 {
			t.Fatalf("nothing can be drawn from\n%s", source)
		}
	})
}
