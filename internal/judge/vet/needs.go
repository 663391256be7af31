package vet

import (
	"slices"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

// Needs lists the languages that it takes to check an input, answer it and judge an output: those of the
// revision's validators, its fastest solution and its checker.
func Needs(revision *problem.Revision) []string {
	needs := judge.Needs(revision)
	solutions := revision.InUse(problem.Solution)
	for _, program := range append(revision.InUse(problem.Validator), solutions[:min(len(solutions), 1)]...) {
		needs = append(needs, NeedsOf(program)...)
	}
	slices.Sort(needs)
	return slices.Compact(needs)
}

// NeedsOf lists the languages of one program. A Checktestdata script has none.
func NeedsOf(program problem.JuryProgram) []string {
	if program.Protocol == problem.Checktestdata {
		return nil
	}
	return runner.Needs(program.Program)
}
