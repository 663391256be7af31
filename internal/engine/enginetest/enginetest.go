// Package enginetest checks what every engine must do, so that a new one gets these tests for a few lines.
package enginetest

import (
	"bytes"
	"errors"
	"io/fs"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/airjudge/airjudge/internal/engine"
)

// cheapWork keeps a property test quick. Costlier inputs are tried once for each recipe.
const cheapWork = 20_000

// Parse fails the test on an input that is not valid.
func Parse(t rapid.TB, e engine.Engine, text string) engine.Input {
	t.Helper()
	in, err := e.Parse([]byte(text))
	if err != nil {
		t.Fatalf("%v, in\n%s", err, text)
	}
	return in
}

// Inputs draws from an engine's recipes, and leaves out what takes long.
func Inputs(e engine.Engine) *rapid.Generator[engine.Input] {
	return rapid.Custom(func(t *rapid.T) engine.Input {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		recipes := e.Recipes()
		for {
			if in := engine.OneOf(random, recipes...).Make(random); in.Size().Work <= cheapWork {
				return in
			}
		}
	})
}

// Numbers splits a canonical input, for a solver that shares no code with the engine.
func Numbers(in engine.Input) []int {
	var numbers []int
	for word := range strings.FieldsSeq(string(in.Canonical())) {
		number, _ := strconv.Atoi(word)
		numbers = append(numbers, number)
	}
	return numbers
}

// Contract runs the tests that need no knowledge of the problem. naive is a
// second solver, which takes the numbers of an input.
func Contract(t *testing.T, e engine.Engine, naive func([]int) int) {
	agrees := func(t rapid.TB, in engine.Input) {
		reread := Parse(t, e, string(in.Canonical()))
		if want := strconv.Itoa(naive(Numbers(in))); in.Answer() != want || reread.Answer() != want {
			t.Errorf("got %s, and %s once read back, want %s for\n%s", in.Answer(), reread.Answer(), want, in.Canonical())
		}
	}
	t.Run("every recipe agrees with the naive solver", func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 2))
		for _, recipe := range e.Recipes() {
			for range 3 {
				agrees(t, recipe.Make(random))
			}
		}
	})
	t.Run("edits are valid, agree too, and leave their input alone", rapid.MakeCheck(func(t *rapid.T) {
		in := Inputs(e).Draw(t, "input")
		before := in.Canonical()
		edits := in.Edits()
		agrees(t, in)
		for _, edit := range edits {
			for _, edited := range edit() {
				Parse(t, e, string(edited.Canonical()))
			}
		}
		for _, edited := range edits[rapid.IntRange(0, len(edits)-1).Draw(t, "edit")]() {
			agrees(t, edited)
		}
		if !bytes.Equal(before, in.Canonical()) {
			t.Errorf("an edit changed\n%s", before)
		}
	}))
	t.Run("variations are valid, and agree too", rapid.MakeCheck(func(t *rapid.T) {
		in := Inputs(e).Draw(t, "input")
		before := in.Canonical()
		if varied := in.Varied(rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "variation"), 0))); varied != nil {
			agrees(t, varied)
		}
		if !bytes.Equal(before, in.Canonical()) {
			t.Errorf("a variation changed\n%s", before)
		}
	}))
	t.Run("scaled inputs take work in step with their cells", func(t *testing.T) { scaledInputs(t, e) })
	t.Run("properties", func(t *testing.T) { properties(t, e) })
	t.Run("inputs as people save them", func(t *testing.T) { messyInputs(t, e) })
	t.Run("mistakes", func(t *testing.T) { mistakes(t, e) })
}

func mistakes(t *testing.T, e engine.Engine) {
	all := e.Mistakes()
	if len(all) < 20 {
		t.Errorf("only %d mistakes", len(all))
	}
	id := regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)
	hangul := regexp.MustCompile(`\p{Hangul}`)
	seen := map[string]bool{"": true}
	for _, m := range all {
		if !id.MatchString(m.ID) || hangul.MatchString(m.Summary["en"]) || !hangul.MatchString(m.Summary["ko"]) {
			t.Errorf("%s needs a plain id, and summaries in English and Korean", m.ID)
		}
		for _, text := range []string{m.ID, m.Summary["en"], m.Summary["ko"]} {
			if seen[text] {
				t.Errorf("%s: %q is missing or not its own", m.ID, text)
			}
			seen[text] = true
		}
		if m.Example == nil || !m.ShowsOn(m.Example) || m.Example.Size().Excess > 0 {
			t.Errorf("%s has no small example that shows it; run go generate", m.ID)
		}
	}
	// A mistake may skip its simulation when nobody watches.
	rapid.Check(t, func(t *rapid.T) {
		in := Inputs(e).Filter(func(in engine.Input) bool { return in.Size().Work < cheapWork/5 }).Draw(t, "input")
		before := in.Canonical()
		for _, m := range all {
			if m.Play(in, nil) != m.Play(in, func(engine.Frame) {}) || !bytes.Equal(before, in.Canonical()) {
				t.Errorf("%s depends on being watched, or changes its input:\n%s", m.ID, before)
			}
		}
	})
}

// Samples checks the NN.in and NN.ans of a folder.
func Samples(t *testing.T, e engine.Engine, folder fs.FS, count int) {
	files, _ := fs.Glob(folder, "*.in")
	if len(files) != count {
		t.Fatalf("%v has %d inputs, want %d", folder, len(files), count)
	}
	for _, file := range files {
		input, inputErr := fs.ReadFile(folder, file)
		answer, answerErr := fs.ReadFile(folder, strings.TrimSuffix(file, ".in")+".ans")
		if err := errors.Join(inputErr, answerErr); err != nil {
			t.Fatal(err)
		}
		got := Parse(t, e, string(input)).Answer()
		want := strings.TrimSpace(string(answer))
		if got != want {
			t.Errorf("%s: got %s, want %s", file, got, want)
		}
	}
}
