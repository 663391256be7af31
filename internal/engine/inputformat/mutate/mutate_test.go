package mutate_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/airjudge/airjudge/internal/engine/inputformat"
	"github.com/airjudge/airjudge/internal/engine/inputformat/mutate"
)

func TestMutationMendsCounts(t *testing.T) {
	for source, sample := range map[string]string{
		"n in 1..99\na[n] in 0..99\nb[n] in 0..99":                         "3\n5 6 7\n8 9 9\n",
		"r in 1..99, c in 1..99\nrepeat r:\n  row[c] of \".#\"":            "2 3\n.#.\n##.\n",
		"n in 1..99, m in 0..99\nrepeat m:\n  u in 1..n, v in 1..n":        "4 3\n1 2\n2 3\n3 4\n",
		"n in 1..99\nrepeat n-1:\n  u in 1..99, v in 1..99, w in -99..999": "4\n1 2 9\n2 3 9\n3 4 9\n",
	} {
		format, err := inputformat.Parse(source)
		if err != nil {
			t.Fatal(err)
		}
		mutator := mutate.New([][]byte{[]byte(sample)})
		random := rand.New(rand.NewPCG(1, 2))
		valid := 0
		var longer, shorter bool
		for range 200 {
			mutated := mutator.Mutate(random, []byte(sample))
			if format.Validate(mutated) != nil {
				continue
			}
			valid++
			longer = longer || len(mutated) > len(sample)+2 && string(mutated[:3]) != sample[:3]
			shorter = shorter || len(mutated) < len(sample)-1
		}
		if valid < 60 || !longer || !shorter {
			t.Errorf("%q: %d of 200 are valid; longer %v, shorter %v", sample, valid, longer, shorter)
		}
	}
}

func TestLinesThatDoNotLookAlikeAreSwappedToo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	seen := map[string]bool{}
	for range 100 {
		seen[string(mutate.SwapLines(random, []byte("inn\nbread\npea soup\n")))] = true
	}
	if !seen["pea soup\nbread\ninn\n"] || len(seen) != 4 {
		t.Errorf("got %v", seen)
	}
}

func TestEditsTakeFromEveryListOfACount(t *testing.T) {
	var edited []string
	for _, edit := range mutate.Edits([]byte("3 70\n5 6 7\nabc\n")) {
		edited = append(edited, string(edit()))
	}
	for _, want := range []string{"2 70\n5 7\nac\n", "3 7\n5 6 7\nabc\n", "3 70\nabc\n"} {
		if !slices.Contains(edited, want) {
			t.Errorf("no edit gives %q", want)
		}
	}
}

func TestAnyTextCanBeMutatedAndNoEditGrowsIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := []byte(rapid.StringMatching(`(([0-4]|-?[0-9]{1,20}|[a-cé]{1,3})( |\n|\n\n)){0,14}\n`).Draw(t, "text"))
		mutator := mutate.New([][]byte{text})
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for range 10 {
			text = mutator.Mutate(random, text)
		}
		for _, edit := range mutate.Edits(text) {
			if edited := edit(); len(edited) > len(text) {
				t.Fatalf("%q became %q", text, edited)
			}
		}
	})
}
