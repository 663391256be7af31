package explain

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/engine/builtin"
)

// An engine's unit of work is one cell for one round.
const (
	cpuPerWork   = 4 * time.Nanosecond
	maxCheapWork = 50_000
)

// OracleOf returns the oracle of a problem, given its Engine. A problem with no engine has none.
func OracleOf(engineID string) (Oracle, bool) {
	e, known := builtin.Engine(engineID)
	if !known {
		return nil, false
	}
	return FromEngine(e), true
}

// FromEngine makes an oracle, which is also a Tracer, of a Go engine.
func FromEngine(e engine.Engine) Oracle { return engineOracle{e} }

// engineOracle's inputs are the engine's own. An engine works in this process
// and takes milliseconds at most, so it has no use for a context.
type engineOracle struct{ engine engine.Engine }

func (o engineOracle) Name() string { return o.engine.ID() }

func (o engineOracle) Validate(_ context.Context, text []byte) (Input, error) {
	return o.engine.Parse(text)
}

func (o engineOracle) Answer(_ context.Context, in Input) (string, error) {
	return in.(engine.Input).Answer(), nil
}

func (o engineOracle) Generators() []Generator {
	var generators []Generator
	for _, recipe := range o.engine.Recipes() {
		generators = append(generators, func(_ context.Context, random *rand.Rand) (Input, error) {
			return recipe.Make(random), nil
		})
	}
	return generators
}

func (o engineOracle) Simplify(in Input) []Edit {
	var edits []Edit
	for _, edit := range in.(engine.Input).Edits() {
		edits = append(edits, func(context.Context) ([]Input, error) {
			var inputs []Input
			for _, edited := range edit() {
				inputs = append(inputs, edited)
			}
			return inputs, nil
		})
	}
	return edits
}

func (o engineOracle) Mistakes() []Mistake {
	known := o.engine.Mistakes()
	mistakes := make([]Mistake, len(known))
	for i, m := range known {
		run := func(_ context.Context, in Input) (string, error) { return m.Answer(in.(engine.Input)), nil }
		mistakes[i] = Mistake{ID: m.ID, Summary: m.Summary, Example: m.Example, Run: run}
	}
	return mistakes
}

func (o engineOracle) Cost(in Input) Cost {
	work := in.Size().Work
	return Cost{CPU: time.Duration(work) * cpuPerWork, Cheap: work <= maxCheapWork}
}

// time is how long one answer takes on the clock.
func (o engineOracle) time(in Input) time.Duration {
	started := time.Now()
	in.(engine.Input).Play(nil)
	return time.Since(started)
}
