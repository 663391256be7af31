//go:build linux

// Package service measures the running service, each figure beside its baseline.
// API and worker are the built commands with their default settings, on a durable Postgres.
package service

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/internal/engine/builtin"
	"github.com/airjudge/airjudge/internal/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

var warmAir = builtin.Problems()[0]

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func start(b *testing.B, options ...stack.Option) *stack.Stack {
	return stack.Start(b, append([]stack.Option{stack.Processes(), stack.PrivatePostgres()}, options...)...)
}

// tokens makes so many users.
func tokens(b *testing.B, s *stack.Stack, count int) []string {
	made := make([]string, count)
	for i := range made {
		made[i] = must(s.Admin.CreateUser(b.Context(), wire.NewUser{Name: fmt.Sprint("solver", i)})).Token
	}
	return made
}

type samples []float64

func (s samples) median() float64 { return slices.Sorted(slices.Values(s))[len(s)/2] }

func (s samples) String() string {
	digits := 0
	if s.median() < 100 {
		digits = 2
	}
	return fmt.Sprintf("%.*f (%.*f–%.*f)", digits, s.median(), digits, slices.Min(s), digits, slices.Max(s))
}

// compare has the two sides take turns, and prints each one's median and range.
func compare(what string, rounds int, ours, baseline func() float64) {
	var a, b samples
	for range rounds {
		a = append(a, ours())
		b = append(b, baseline())
	}
	fmt.Printf("%-44s %-24s baseline %-24s %.2f×\n", what, a, b, a.median()/b.median())
}

func milliseconds(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds() * 1000
}

// typical is the median time of so many calls, in milliseconds.
func typical(calls int, work func()) func() float64 {
	return func() float64 {
		times := make(samples, calls)
		for i := range times {
			times[i] = milliseconds(work)
		}
		return times.median()
	}
}

func together(count int, work func(i int)) {
	var group sync.WaitGroup
	for i := range count {
		group.Go(func() { work(i) })
	}
	group.Wait()
}
