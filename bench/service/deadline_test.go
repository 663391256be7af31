//go:build linux

package service

import (
	"crypto/rand"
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

// wrongPrograms gives the wrong C programs in turn, each changed so that no cache has seen it.
func wrongPrograms(b *testing.B) func(i int) string {
	paths := must(filepath.Glob(filepath.Join(testenv.Root(b), "testdata", "solutions", warmAir.Slug, "wrong", "*.c")))
	return func(i int) string {
		return fmt.Sprintf("// %s\n%s", rand.Text(), must(os.ReadFile(paths[i%len(paths)])))
	}
}

// BenchmarkDeadline has 200 users send a wrong C program at once. The baseline is the last verdict of the same rush.
func BenchmarkDeadline(b *testing.B) {
	const users = 200
	wrong := wrongPrograms(b)
	c := newClass(b, users, stack.Languages("c"), slots(runtime.NumCPU()))
	solutions(b, "c")[0].judged(c, 1)()
	verdicts := make(samples, users)
	inputs := make(samples, users)
	rush := func() float64 {
		started := time.Now()
		together(users, func(i int) {
			verdict, input := firstFailingInput(b, c.next(), wrong(i))
			verdicts[i] = verdict.Sub(started).Seconds() * 1000
			inputs[i] = input.Sub(started).Seconds() * 1000
		})
		return slices.Max(inputs)
	}
	compare("ms to the last first failing input of 200", 3, c.settled(rush), func() float64 { return slices.Max(verdicts) })
}

// BenchmarkBacklog times right C programs, sent one at a time while explanations and challenges wait.
func BenchmarkBacklog(b *testing.B) {
	wrong := wrongPrograms(b)
	right := solutions(b, "c")[0]
	c := newClass(b, 200, stack.Languages("c"), slots(runtime.NumCPU()))
	verdict := typical(1, func() { right.submit(c.next()) })
	behindBacklog := func() float64 {
		together(20, func(i int) {
			must(c.next().Submit(b.Context(), wire.NewSubmission{Problem: warmAir.Slug, Language: "c", Source: wrong(i)}, client.Wait(client.MaxWait)))
			right.submit(c.next())
		})
		times := make(samples, 7)
		for i := range times {
			// A solver who comes by chance finds the background at work, not just yielding to the last one.
			time.Sleep(300 * time.Millisecond)
			times[i] = verdict()
		}
		if c.jobs() < 20 {
			panic("the backlog ran out")
		}
		return times.median()
	}
	compare("ms to a verdict behind a backlog, to idle", 5, c.settled(behindBacklog), c.settled(verdict))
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
