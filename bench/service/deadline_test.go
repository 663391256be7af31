//go:build linux

package service

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/internal/testenv"
)

// BenchmarkDeadline has 200 users send a wrong C program at once. The baseline is the last verdict of the same rush.
func BenchmarkDeadline(b *testing.B) {
	paths := must(filepath.Glob(filepath.Join(testenv.Root(b), "testdata", "solutions", warmAir.Slug, "wrong", "*.c")))
	s := start(b, stack.Languages("c"), slots(runtime.NumCPU()))
	class := tokens(b, s, 200)
	solutions(b, "c")[0].submit(s.Admin)
	verdicts := make([]time.Duration, len(class))
	inputs := make([]time.Duration, len(class))
	started := time.Now()
	together(len(class), func(i int) {
		source := fmt.Sprintf("// %d\n%s", i, must(os.ReadFile(paths[i%len(paths)])))
		verdict, input := firstFailingInput(b, s.Visitor.As(class[i]), source)
		verdicts[i] = verdict.Sub(started)
		inputs[i] = input.Sub(started)
	})
	milliseconds := func(times []time.Duration) func() float64 {
		return func() float64 { return slices.Max(times).Seconds() * 1000 }
	}
	compare("ms to the last first failing input of 200", 1, milliseconds(inputs), milliseconds(verdicts))
}

// firstFailingInput submits a wrong program, and says when its verdict and a failing input came.
func firstFailingInput(b *testing.B, c *client.Client, source string) (verdict, input time.Time) {
	sent := must(c.Submit(b.Context(), wire.NewSubmission{Problem: warmAir.Slug, Language: "c", Source: source}))
	for event, err := range c.Events(b.Context(), sent.ID) {
		s := must(event, err).Submission
		if event.Name == wire.EventDone {
			verdict = time.Now()
		}
		if s != nil && s.Explanation != nil && s.Explanation.Counterexample != nil {
			return verdict, time.Now()
		}
	}
	panic("submission " + sent.ID + " got no failing input")
}
