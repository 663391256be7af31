// Package engine says what the authority on one problem must be able to do.
// An engine is pure: it does no I/O, and keeps no state between calls.
package engine

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strconv"

	"github.com/airjudge/airjudge/internal/base/must"
	"github.com/airjudge/airjudge/internal/domain/problem"
)

// Engine knows one problem.
type Engine interface {
	// ID is stored with problems, so it never changes.
	ID() string
	// Parse takes an input as people save it. Its error is an *InputError.
	Parse(text []byte) (Input, error)
	// Mistakes lists the known ways to get the rules wrong.
	Mistakes() []Mistake
	// Recipes lists the kinds of input worth testing. The first makes the largest.
	Recipes() []Recipe
	// Properties lists what may be said of the inputs on which a program fails, the plainest first.
	Properties() []Property
	// Scaled makes an input that is at most so many cells high and wide, and as near to that as the
	// problem allows. It always takes the same number of rounds, so that only the grid's size varies.
	Scaled(random *rand.Rand, side int) Input
}

// Input is a valid input. It never changes, so goroutines may share it.
type Input interface {
	// Canonical has single spaces, LF and a final newline.
	Canonical() []byte
	// Answer is the right output, with no newline. It is worked out once.
	Answer() string
	// Play follows the rules, and returns the answer.
	Play(observe Observer) int
	Scene() Scene
	Size() Size
	// Edits lists ways to make the input simpler, the boldest first.
	Edits() []Edit
	// Varied is the input with one random change, which need not make it simpler. It is nil where that is not valid.
	Varied(random *rand.Rand) Input
	// Measure gives the value of each of the engine's Properties, in their order.
	Measure() []float64
}

// Recipe makes random valid inputs of one kind.
type Recipe struct {
	Name string
	Make func(*rand.Rand) Input
}

// Bounds are the lowest and the highest that a random number may be.
type Bounds [2]int

// Draw returns a number within the bounds.
func (b Bounds) Draw(random *rand.Rand) int { return b[0] + random.IntN(b[1]-b[0]+1) }

// OneOf returns one of the choices.
func OneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// Mistake is a runnable wrong variant of the rules.
type Mistake struct {
	// ID is stored with explanations, so it never changes.
	ID string
	// Summary is one sentence that points to the rule.
	Summary problem.Text
	// Example is a small input on which the mistake changes the answer.
	Example Input
	// Play is Input.Play with the mistake, for an input of the same engine.
	Play func(in Input, observe Observer) int
}

// Answer is what a program with the mistake prints.
func (m Mistake) Answer(in Input) string { return strconv.Itoa(m.Play(in, nil)) }

// ShowsOn reports whether the mistake changes an input's answer.
func (m Mistake) ShowsOn(in Input) bool { return m.Answer(in) != in.Answer() }

// WithExamples gives mistakes their examples, from a JSON object of inputs by
// id. That is an embedded file, so only a broken build can make it panic.
func WithExamples(e Engine, mistakes []Mistake, file []byte) []Mistake {
	var examples map[string]string
	if err := json.Unmarshal(file, &examples); err != nil {
		panic(fmt.Errorf("read the examples of %s: %w", e.ID(), err))
	}
	for i := range mistakes {
		// A new mistake has none until go generate has run.
		if example, ok := examples[mistakes[i].ID]; ok {
			mistakes[i].Example = must.Get(e.Parse([]byte(example)))
		}
	}
	return mistakes
}
