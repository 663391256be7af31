package pattern_test

import (
	"math/rand/v2"
	"regexp"
	"testing"

	"pgregory.net/rapid"

	"github.com/airjudge/airjudge/internal/engine/inputformat/pattern"
)

func expression(t *rapid.T, depth int) string {
	source := ""
	for range rapid.IntRange(1, 3).Draw(t, "parts") {
		atom := rapid.SampledFrom([]string{"a", "b", ".", "[ab]", "[^a]", "[b-c]", `\.`, "[[:alpha:]]", "("}).Draw(t, "atom")
		if atom == "(" && depth == 0 {
			atom = "c"
		} else if atom == "(" {
			atom = "(" + expression(t, depth-1) + "|" + expression(t, depth-1) + ")"
		}
		source += atom + rapid.SampledFrom([]string{"", "", "*", "+", "?", "{2}", "{1,3}", "{2,}"}).Draw(t, "count")
	}
	return source
}

func TestItAgreesWithTheStandardLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source := expression(t, 2)
		reference := regexp.MustCompilePOSIX("^(" + source + ")")
		p, err := pattern.Parse(source)
		if err != nil {
			t.Fatal(err)
		}
		drawn, _ := p.Draw(rand.New(rand.NewPCG(1, 2)), pattern.Style{Repeats: 2, Steps: 1e6})
		if got := reference.Find(drawn); len(got) != len(drawn) {
			t.Fatalf("%s drew %q", source, drawn)
		}
		for _, text := range append(rapid.SliceOfN(rapid.StringMatching(`[abc.]{0,8}`), 10, 10).Draw(t, "texts"), string(drawn)) {
			want := -1
			if match := reference.FindStringIndex(text); match != nil {
				want = match[1]
			}
			if got, _ := p.Match([]byte(text), 1e7); got != want {
				t.Fatalf("%s matches %d bytes of %q, not %d", source, got, text, want)
			}
		}
	})
}
