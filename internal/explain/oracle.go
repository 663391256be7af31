// Package explain says why a submission is wrong, and how strong a set of tests is.
//
// All that it knows of a problem comes from an Oracle: a Go engine (engine.go), or the
// problem's own solutions and validators (programs.go). To explain a program, it
// searches for an input on which the program fails (search.go), shrinks that
// (shrink.go), confirms that the failure repeats (confirm.go), and looks for the
// one known mistake that behaves as the program does (diagnose.go). Findings then say
// what the runs show besides (findings.go). All these steps share an investigation (investigation.go).
//
// An investigation also tries an accepted program on fresh inputs (challenge.go), and finds the
// wrong programs that behave alike (group.go). What needs no oracle is in unsearched.go.
package explain

import (
	"context"
	"crypto/sha256"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/engine"
)

// Oracle is the authority on one problem. Whatever takes a context may run a
// program, and its error is then a fault of the judge. An oracle may also be a Tracer.
type Oracle interface {
	// Name is for messages.
	Name() string
	// Validate reads an input as people save it. An *engine.InputError says why it is not valid.
	Validate(ctx context.Context, text []byte) (Input, error)
	// Answer is a right output, with no final newline. It is asked for often,
	// so an oracle should work it out once for each input.
	Answer(ctx context.Context, in Input) (string, error)
	// Generators has one for each kind of input worth testing. The first draws the largest.
	Generators() []Generator
	// Simplify lists ways to make an input simpler, the boldest first.
	Simplify(in Input) []Edit
	// Mistakes lists the known ways to get the problem wrong, in a slice that the caller may change.
	Mistakes() []Mistake
	// Cost estimates what it takes to answer an input.
	Cost(in Input) Cost
}

// Input is a valid input. It never changes, and is only for the oracle that made it.
type Input interface {
	// Canonical is the text that programs are given.
	Canonical() []byte
	Size() engine.Size
}

// Generator draws a valid input. The same state of random gives the same input.
type Generator func(ctx context.Context, random *rand.Rand) (Input, error)

// Edit returns valid inputs that differ from another in one way. Not all need
// be simpler. It is a function because most edits are never tried.
type Edit func(ctx context.Context) ([]Input, error)

// Mistake is a known wrong solution.
type Mistake struct {
	// ID is stored with explanations, so it never changes.
	ID string
	// Summary is one sentence that points to the rule.
	Summary problem.Text
	// Example is a small input on which the mistake shows, or nil.
	Example Input
	// Run gives what a program with the mistake prints, with no final newline. Where
	// that program crashes or passes a limit, the error is a *failedRunError.
	Run func(ctx context.Context, in Input) (string, error)
}

// Cost is what it takes an oracle to answer one input.
type Cost struct {
	// CPU counts against the budget of an explanation.
	CPU time.Duration
	// Cheap means that running every known mistake on the input is affordable.
	Cheap bool
}

// MistakeByID finds one of an oracle's known mistakes.
func MistakeByID(oracle Oracle, id string) (Mistake, bool) {
	for _, m := range oracle.Mistakes() {
		if m.ID == id {
			return m, true
		}
	}
	return Mistake{}, false
}

// newRandom is a cryptographic generator, so that some tests tell nothing of the others.
func newRandom(seed []byte) *rand.Rand { return rand.New(rand.NewChaCha8(sha256.Sum256(seed))) }

func hashOf(in Input) blob.Hash { return blob.RefOf(in.Canonical()).Hash }

func hashesOf(inputs []Input) map[blob.Hash]bool {
	hashes := make(map[blob.Hash]bool, len(inputs))
	for _, in := range inputs {
		hashes[hashOf(in)] = true
	}
	return hashes
}

func isSmall(in Input) bool { return in.Size().Excess == 0 }

func isSimpler(in, than Input) bool { return in.Size().Compare(than.Size()) < 0 }

// cheapestFirst returns the inputs in order of the work that they take.
func cheapestFirst(inputs []Input) []Input {
	return sortedByWork(inputs, func(in Input) Input { return in })
}

// sortedByWork is stable, and measures each input once, since that may read all of it.
func sortedByWork[T any](items []T, inputOf func(T) Input) []T {
	type measured struct {
		item T
		work int
	}
	all := make([]measured, len(items))
	for i, item := range items {
		all[i] = measured{item, inputOf(item).Size().Work}
	}
	slices.SortStableFunc(all, func(a, b measured) int { return a.work - b.work })
	sorted := make([]T, len(items))
	for i, m := range all {
		sorted[i] = m.item
	}
	return sorted
}
