package enginetest

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"github.com/airjudge/airjudge/internal/engine"
)

// properties checks that each is worded in both languages, and tells some inputs from others.
func properties(t *testing.T, e engine.Engine) {
	const drawsOfEach = 3
	all := e.Properties()
	random := rand.New(rand.NewPCG(1, 2))
	var measured [][]float64
	for _, recipe := range e.Recipes() {
		for range drawsOfEach {
			in := recipe.Make(random)
			measured = append(measured, in.Measure())
			if varied := in.Varied(random); varied != nil && in.Size().Work <= cheapWork {
				measured = append(measured, varied.Measure())
			}
		}
	}
	hangul := regexp.MustCompile(`\p{Hangul}`)
	endsInHangul := regexp.MustCompile(`\p{Hangul}$`)
	seen := map[string]bool{"": true}
	for i, p := range all {
		if hangul.MatchString(p.English) || !endsInHangul.MatchString(p.Korean) || seen[p.English] || seen[p.Korean] {
			t.Errorf("%+v needs words of its own, in English and Korean", p)
		}
		seen[p.English] = true
		seen[p.Korean] = true
		if !slices.ContainsFunc(measured, func(values []float64) bool { return values[i] != measured[0][i] }) {
			t.Errorf("%q is %v of every input, so no claim about it could be tested", p.English, measured[0][i])
		}
	}
}

func scaledInputs(t *testing.T, e engine.Engine) {
	random := rand.New(rand.NewPCG(1, 2))
	rounds := map[int]bool{}
	cells := map[int]bool{}
	for _, side := range []int{1, 8, 15, 1000} {
		in := Parse(t, e, string(e.Scaled(random, side).Canonical()))
		size := in.Scene().Rows * in.Scene().Columns
		cells[size] = true
		rounds[in.Size().Work/size] = true
	}
	if len(cells) != 4 || len(rounds) != 1 {
		t.Errorf("got the sizes %v and the rounds %v", cells, rounds)
	}
}
