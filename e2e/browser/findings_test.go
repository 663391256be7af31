//go:build linux

package browser

import (
	"testing"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
)

func TestFindingsMarkTheLineAndTheFirstDifference(t *testing.T) {
	t.Parallel()
	s := stack.Start(t, stack.Languages("c"))
	newProblem(t, s, "squares", wire.ProblemPatch{}, test("example", "sample", "4\n", "<b>\n1\n4\n9\n16\n"), test("more", "hidden", "1\n", "<b>\n1\n"))
	b, _ := solver(t, s)
	b.open("/problems/squares")
	b.drop("[name=source]", b.file("main.c", `#include <stdio.h>
int squares[2][4] = {{0, 1, 4, 9}}, n;
int main(void) {
    scanf("%d", &n);
    puts("<b>");
    for (volatile int i = 1; i <= n; i++) printf("%d\n", squares[0][i]);
}
`))
	b.see("[name=source]", "int main")
	b.follow("#program [data-submit]")
	// The finding comes after the page, and then with it.
	for range 2 {
		b.see(".observations", "line 6 uses squares[0][4], and squares[0] has 4 elements.")
		b.see("#faulty-line", "squares[0][i]")
		b.see(".remarks .good pre", "<b>")
		b.see(".remarks .good mark", "16")
		b.see(".remarks .bad figcaption", "first difference in line 5")
		b.reload()
	}
	b.inspect("findings")
}
