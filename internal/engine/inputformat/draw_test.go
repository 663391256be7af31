package inputformat_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/airjudge/airjudge/internal/engine/inputformat"
)

// everyFormat has the formats of both languages, by name.
func everyFormat(t testing.TB) map[string]*inputformat.Format {
	all := map[string]*inputformat.Format{}
	for name, source := range formats {
		all[name] = parse(t, source)
	}
	for name, source := range validators {
		format, err := inputformat.ParseChecktestdata(source)
		if err != nil {
			t.Fatal(err)
		}
		all["ctd "+name] = format
	}
	return all
}

func TestEveryFormatDrawsValidInputsOfManyKinds(t *testing.T) {
	for name, format := range everyFormat(t) {
		random := rand.New(rand.NewPCG(1, 2))
		generator := format.NewGenerator(nil)
		drawn := map[string]bool{}
		for i := range 120 {
			text := generator.Draw(random, []int{2, 8, 60}[i%3])
			if err := format.Validate(text); text == nil || err != nil {
				t.Fatalf("%s drew %q: %v", name, text, err)
			}
			drawn[string(text)] = true
		}
		if len(drawn) < 25 {
			t.Errorf("%s drew only %d different inputs", name, len(drawn))
		}
		if examples := format.Examples(5); len(examples) != 5 || !slices.EqualFunc(examples, format.Examples(5), bytes.Equal) {
			t.Errorf("%s has the examples %q", name, examples)
		}
	}
}

func TestDrawingSeeksEdges(t *testing.T) {
	for name, wanted := range map[string][]string{
		"array": {"1 1\n", " 1000000000", "-1000000000", " 0 "},
		"cases": {"meow", "aaaa"},
		"huge":  {"1000000000000000000000000000000 ", " -18446744073709551616"},
	} {
		random := rand.New(rand.NewPCG(1, 2))
		generator := parse(t, formats[name]).NewGenerator(nil)
		var all []byte
		for range 300 {
			all = append(all, generator.Draw(random, 8)...)
		}
		for _, want := range wanted {
			if !bytes.Contains(all, []byte(want)) {
				t.Errorf("%s never drew %q", name, want)
			}
		}
	}
}

func TestWordsComeFromSamples(t *testing.T) {
	generator := parse(t, "repeat 3:\n  dish[1..20] of \"a-z \"").NewGenerator([][]byte{[]byte("pea soup\npancakes\nsalad\n")})
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		if bytes.Contains(generator.Draw(random, 5), []byte("pancakes\npea soup\n")) {
			return
		}
	}
	t.Error("the words of the sample never came in another order")
}

func TestLargeInputsReachTheBounds(t *testing.T) {
	for name, start := range map[string]string{"graph": "100000 200000\n", "grid": "50 50\n", "ordered": "100 4950\n", "permutation": "100000\n"} {
		text := parse(t, formats[name]).NewGenerator(nil).DrawLarge(rand.New(rand.NewPCG(1, 2)))
		if !bytes.HasPrefix(text, []byte(start)) {
			t.Errorf("%s starts with %.30q", name, text)
		}
	}
	if text := parse(t, formats["cases"]).NewGenerator(nil).DrawLarge(rand.New(rand.NewPCG(1, 2))); len(text) < 200_000 {
		t.Errorf("the cases have only %d bytes", len(text))
	}
}

func TestAFormatWithNoInputsDrawsNone(t *testing.T) {
	if examples := parse(t, "n in 1..9\nrequire n > 9").Examples(5); examples != nil {
		t.Errorf("got %q", examples)
	}
}

// shrink keeps any edit that is shorter, or as long and earlier in order, and still has a property.
func shrink(t *testing.T, format *inputformat.Format, text []byte, has func(*inputformat.Input) bool) string {
	in, err := format.Read(text)
	if err != nil || !has(in) {
		t.Fatalf("%q is no place to start: %v", text, err)
	}
	for _, edit := range in.Edits() {
		edited := edit()
		if edited == nil || len(edited) > len(text) || len(edited) == len(text) && bytes.Compare(edited, text) >= 0 {
			continue
		}
		if smaller, err := format.Read(edited); err != nil || has(smaller) {
			return shrink(t, format, edited, has)
		}
	}
	return string(text)
}

func TestShrinkingKeepsCountsAndReferences(t *testing.T) {
	contains := func(part string) func(*inputformat.Input) bool {
		return func(in *inputformat.Input) bool { return strings.Contains(string(in.Canonical()), part) }
	}
	all := everyFormat(t)
	for _, c := range []struct{ format, input, part, want string }{
		{"array", "5 4\n900 -77 123456 8 31\n", "123456", "1 1\n123456\n"},
		{"graph", "5 6\n1 2 50\n2 3 60\n3 4 70\n5 4 777\n1 3 80\n2 5 90\n", " 777", "2 1\n2 1 777\n"},
		{"grid", "3 4\n.#..\n.S#E\n##..\n", "S#E", "1 3\nS#E\n"},
		{"cases", "3\n2\nab\n7\nxxmeowy\n1\nq\n", "meow", "1\n4\nmeow\n"},
		{"table", "3 4\n1 2 3 4\n5 6 7 8\n1 2 3 4\n", "7", "2 2\n7 0\n0 0\n"},
		{"queries", "9 3\nadd 7 -4\n3\nsum 5 8\n", "sum", "1 1\nsum 1 1\n"},
		{"sentinel", "1 2\n7 7\n3 4\n0 0\n", "7 7", "7 7\n0 0\n"},
		{"ctd length", "6\n001210\n", "12", "2\n12\n"},
		{"ctd rising", "3\n50\n77\n90\n", "77", "77\n"},
	} {
		if got := shrink(t, all[c.format], []byte(c.input), contains(c.part)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.format, got, c.want)
		}
	}
}

func TestEveryEditIsValid(t *testing.T) {
	all := everyFormat(t)
	var names []string
	for name := range all {
		names = append(names, name)
	}
	slices.Sort(names)
	rapid.Check(t, func(t *rapid.T) {
		format := all[rapid.SampledFrom(names).Draw(t, "format")]
		text := format.NewGenerator(nil).Draw(rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), 6)
		if problem := checkEdits(format, text); problem != "" {
			t.Fatal(problem)
		}
	})
}

// checkEdits says what is wrong with a drawn text or its first edits, or returns "".
func checkEdits(format *inputformat.Format, text []byte) string {
	in, err := format.Read(text)
	if err != nil {
		return string(text) + " was drawn, but " + err.Error()
	}
	edits := in.Edits()
	for _, edit := range edits[:min(len(edits), 200)] {
		if edited := edit(); edited != nil && format.Validate(edited) != nil {
			return string(text) + " became " + string(edited)
		}
	}
	return ""
}

func fuzz(f *testing.F, sources map[string]string, parse func(string) (*inputformat.Format, error)) {
	for _, source := range sources {
		f.Add(source, []byte("2\n1 2\n"))
	}
	f.Fuzz(func(t *testing.T, source string, input []byte) {
		format, err := parse(source)
		if err != nil {
			return
		}
		if in, err := format.Read(input); err == nil && format.Validate(in.Canonical()) != nil {
			t.Errorf("%q is valid, but not as %q", input, in.Canonical())
		}
		if text := format.NewGenerator([][]byte{input}).Draw(rand.New(rand.NewPCG(1, 2)), 3); text != nil && len(text) < 200 {
			if problem := checkEdits(format, text); problem != "" {
				t.Error(problem)
			}
		}
	})
}

func FuzzParse(f *testing.F) { fuzz(f, formats, inputformat.Parse) }

func FuzzParseChecktestdata(f *testing.F) { fuzz(f, validators, inputformat.ParseChecktestdata) }

func TestTheManualsFormatsCanBeDrawnFrom(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join("..", "..", "..", "docs", "input-format.md"))
	if err != nil {
		t.Fatal(err)
	}
	parts := strings.Split(string(manual), "```")
	for i := 1; i < len(parts); i += 2 {
		if examples := parse(t, parts[i]).Examples(5); len(examples) < 5 {
			t.Errorf("%s has only %q", parts[i], examples)
		}
	}
}
