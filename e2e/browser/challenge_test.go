//go:build linux

package browser

import (
	"strings"
	"testing"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
)

func TestAFailedChallengeReachesTheSolverAndStaff(t *testing.T) {
	t.Parallel()
	const right = `#include <stdio.h>
int main(void) { int n; scanf("%d", &n); printf("%d\n", n * n); }`
	s := stack.Start(t, stack.Languages("c"))
	newProblem(t, s, "square", wire.ProblemPatch{}, test("example", "sample", "2\n", "4\n"), test("more", "hidden", "9\n", "81\n"))
	must(s.Admin.SetProgram(t.Context(), "square", "right.c", []client.File{client.FileOf("right.c", []byte(right))}, wire.ProgramOptions{Role: "solution"}))(t)
	must(s.Admin.SetInputFormat(t.Context(), "square", wire.NewInputFormat{Text: "n in 1..40"}))(t)
	b, user := solver(t, s)
	lucky := strings.Replace(right, "n * n", "n > 20 ? 400 : n * n", 1)
	b.open("/submissions/" + must(user.Submit(t.Context(), wire.NewSubmission{Problem: "square", Language: "c", Source: lucky}))(t).ID)
	b.see("#challenge h2", "It passes every test, but fails on this input")
	b.see("#challenge .good pre", "441")
	b.see("h1", "Accepted")
	same(t, "what is still asked for", b.count("[data-awaited]"), 0)
	same(t, "a solver's forms", b.count("#challenge form"), 0)
	b.inspect("challenge")

	b = adminTab(t, s)
	b.open("/admin/problems/square")
	b.follow(`.checklist a[href$="/challenges"]`)
	b.see(".counterexample .bad pre", "400")
	b.inspect("admin-challenges")
	b.follow(".card-foot button")
	b.see("main", "Wrong answer")
}
