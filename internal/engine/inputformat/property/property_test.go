package property

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/airjudge/airjudge/internal/base/must"
	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/engine/inputformat"
)

const (
	listFormat  = "n in 1..200, k in 1..n\na[n] in -9e18..9e18\n"
	graphFormat = "n in 1..6, m in 0..12\nrepeat m as graph(u, v):\n  u in 1..n, v in 1..n\n"
	casesFormat = "t in 1..9\nrepeat t:\n  n in 1..9\n  a[n] in -9..9\n"
	wordsFormat = "n in 1..9\nrepeat n:\n  s[1..9] of \"a-zA-Z\"\nk in 0..9\n"
)

// measured gives each property of an input by its English words.
func measured(format *inputformat.Format, text string, source Source) map[string]float64 {
	source.Shown = must.Get(format.Read([]byte(text)))
	generator := format.NewGenerator(nil)
	random := rand.New(rand.NewPCG(1, 2))
	for scale := range 12 {
		source.Examples = append(source.Examples, must.Get(format.Read(generator.Draw(random, scale))))
	}
	set := New(source)
	values := map[string]float64{}
	for i, value := range set.Measure(source.Shown) {
		values[set.List[i].English] = value
	}
	return values
}

func TestPropertiesOfInputs(t *testing.T) {
	named := Source{HasNames: true, HasBounds: true}
	for _, c := range []struct {
		format, input string
		source        Source
		want          map[string]float64
	}{
		{listFormat, "4 4\n-3 7 7 0\n", named, map[string]float64{
			"n": 4, "n equals k": 1, "n is greater than k": 0, "k is as large as it may be": 1, "n is as large as it may be": 0, "n is a perfect square": 1,
			"one of the values of a is negative": 1, "the values of a are all negative": 0, "two neighbours among the values of a are equal": 1,
			"the largest of the values of a occurs more than once": 1, "the smallest of the values of a comes first": 1, "the values of a never fall": 0,
			"the sum of the values of a": 11, "the sum of the absolute values of the values of a": 17, "one of the values of a equals k": 0,
		}},
		// These two are equal as floats.
		{listFormat, "2 1\n9000000000000000000 8999999999999999999\n", named, map[string]float64{
			"two of the values of a are equal": 0, "one of the values of a is odd": 1, "the sum of the values of a is odd": 1,
		}},
		{listFormat, "2 1\n5 6\n", Source{}, map[string]float64{
			"the first value of line 1 is greater than the second value of line 1": 1, "the largest of the numbers of line 2": 6,
		}},
		{casesFormat, "2\n2\n-1 -2\n2\n-2 5\n", named, map[string]float64{
			"within some line the values of a are all negative": 1, "within some line two of the values of a are equal": 0,
		}},
		{casesFormat, "1\n1\n3\n", Source{}, map[string]float64{"the largest of the values like the first value of line 3 in the failing input": 3}},
		{graphFormat, "3 2\n1 2\n2 1\n", Source{}, map[string]float64{
			"the graph has the same edge twice": 1, "the graph has a vertex with no edge": 1, "the largest of the first values of the lines from line 2 on": 2,
		}},
		{strings.Replace(graphFormat, "v):", "v) directed:", 1), "3 3\n1 2\n2 3\n1 3\n", named, map[string]float64{"the graph has a cycle": 0}},
		{strings.Replace(graphFormat, "v):", "v) directed:", 1), "3 3\n1 2\n2 3\n3 1\n", named, map[string]float64{"the graph has a cycle": 1}},
		{"n in 1..9\nrepeat n:\n  l in 1..99, r in l..99\n", "3\n8 9\n1 4\n4 6\n", named, map[string]float64{
			"two of the ranges from the values of l to the values of r overlap or touch":    1,
			"one of the ranges from the values of l to the values of r lies within another": 0,
		}},
		{wordsFormat, "2\nab\nabba\n7\n", Source{}, map[string]float64{"the number of the last line": 7}},
		{wordsFormat, "2\nab\nabba\n7\n", named, map[string]float64{
			"one of the values of s is a palindrome": 1, "one of the values of s has a capital letter": 0,
			"one of the values of s is the start of a longer one": 1, `the count of "b" in the values of s`: 3,
		}},
	} {
		got := measured(must.Get(inputformat.Parse(c.format)), c.input, c.source)
		for english, want := range c.want {
			if value, listed := got[english]; !listed || value != want {
				t.Errorf("%q of %q is %v (listed: %v), want %v", english, c.input, value, listed, want)
			}
		}
	}
}

func TestOnlyWhatTheReaderMaySeeIsWorded(t *testing.T) {
	format := must.Get(inputformat.Parse("secretn in 1..777\nrepeat secretn:\n  secretw in \"yes\" | \"zq\"\n"))
	shown := must.Get(format.Read([]byte("1\nyes\n")))
	set := New(Source{Shown: shown, Examples: []*inputformat.Input{must.Get(format.Read([]byte("2\nzq\nzq\n")))}})
	withheld := regexp.MustCompile(`secret|777|zq|"[zq]"|as it may be`)
	endsInHangul := regexp.MustCompile(`\p{Hangul}$`)
	for _, p := range set.List {
		if withheld.MatchString(p.English+p.Korean) || !endsInHangul.MatchString(p.Korean) {
			t.Errorf("got %+v", p)
		}
	}
	if len(set.List) < 30 {
		t.Errorf("got only %d properties", len(set.List))
	}
}

// An edge is on a cycle if its ends are joined without it, and a graph is bipartite if some set has one end of each edge.
func TestAGraphsShapeAgreesWithBruteForce(t *testing.T) {
	format := must.Get(inputformat.Parse(graphFormat))
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 6).Draw(t, "n")
		edges := rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(1, n), 2, 2), 1, 8).Draw(t, "edges")
		text := fmt.Sprintln(n, len(edges))
		for _, edge := range edges {
			text += fmt.Sprintln(edge[0], edge[1])
		}
		reachable := func(from, without int) map[int]bool {
			reached := map[int]bool{from: true}
			for range n {
				for i, edge := range edges {
					if i != without && (reached[edge[0]] || reached[edge[1]]) {
						reached[edge[0]] = true
						reached[edge[1]] = true
					}
				}
			}
			return reached
		}
		var hasCycle, isBipartite bool
		for i, edge := range edges {
			hasCycle = hasCycle || reachable(edge[0], i)[edge[1]]
		}
		for set := range 2 << n {
			isBipartite = isBipartite || !slices.ContainsFunc(edges, func(edge []int) bool { return set>>edge[0]&1 == set>>edge[1]&1 })
		}
		got := newGraph(must.Get(format.Read([]byte(text))).Graphs()[0])
		if got.hasCycle != hasCycle || got.hasOddCycle == isBipartite || got.isSplit != (len(reachable(1, -1)) < n) {
			t.Errorf("got %+v for\n%s", got, text)
		}
	})
}

func TestAnInputBeyondADraftStillHasProperties(t *testing.T) {
	draft := must.Get(inputformat.Parse("n in 1..2\na[n] in 0..5 distinct\ns[1..2] of \"ab\"\nrequire n < 3\n"))
	text := []byte("3\n-7 9 9\nxyz\n")
	if _, err := draft.Read(text); err == nil {
		t.Fatal("the draft takes the input")
	}
	shown := must.Get(draft.ReadLoosely(text))
	set := New(Source{Shown: shown})
	i := slices.IndexFunc(set.List, func(p engine.Property) bool { return p.English == "the smallest of the numbers of line 2" })
	if i < 0 || set.Measure(shown)[i] != -7 {
		t.Errorf("got %+v", set.List)
	}
}
