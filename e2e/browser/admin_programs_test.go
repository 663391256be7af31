//go:build linux

package browser

import (
	"net/http"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/e2e/stack"
)

// shortestPath is in C. It takes the roads as two-way ones, unless the mistake says otherwise.
func shortestPath(twoWay string) string {
	return `#include <stdio.h>
long long d[101][101];
int main(void) {
	int n, m;
	scanf("%d %d", &n, &m);
	for (int i = 1; i <= n; i++) for (int j = 1; j <= n; j++) d[i][j] = i == j ? 0 : 1e15;
	while (m--) {
		int u, v, w;
		scanf("%d %d %d", &u, &v, &w);
		d[u][v] = w;
		` + twoWay + `
	}
	for (int k = 1; k <= n; k++) for (int i = 1; i <= n; i++) for (int j = 1; j <= n; j++)
		if (d[i][k] + d[k][j] < d[i][j]) d[i][j] = d[i][k] + d[k][j];
	printf("%lld\n", d[1][n] < 1e15 ? d[1][n] : -1);
}
`
}

func TestATeacherGoesFromASolutionAndFiveTestsToAStudentsExplanation(t *testing.T) {
	const (
		oneWay = "The roads can be driven both ways."
		format = "n in 2..100, m in n-1..1000\nrepeat m as graph(u, v) simple connected:\n  u in 1..n, v in 1..n, w in 1..100"
	)
	s := stack.Start(t, stack.Languages("c"))
	b := adminTab(t, s)
	b.open("/admin/new")
	b.fill("#blank [name=title]", "The way home")
	b.fill("#blank [name=slug]", "home")
	b.save("#blank .primary", "The problem is made")
	b.follow(".checklist [href$='/upload']")
	b.drop("#upload .dropzone", folder(t, "tests", map[string]string{
		"1.in": "3 3\n1 2 4\n2 3 5\n1 3 10\n", "1.out": "9\n",
		"2.in": "2 1\n1 2 7\n", "2.out": "7\n",
		"3.in": "5 6\n1 2 3\n3 2 4\n3 5 2\n1 4 20\n4 5 1\n2 4 30\n", "3.out": "9\n",
		"4.in": "4 3\n2 1 50\n2 3 60\n4 3 70\n", "4.out": "180\n",
		"5.in": "6 7\n1 2 1\n2 3 1\n3 4 1\n4 5 1\n5 6 1\n1 6 99\n2 5 2\n", "5.out": "4\n",
	}))
	b.save("[data-save]", "The tests are saved.")

	b.follow(".tabs a")
	b.see("#explains", "It needs an accepted solution")
	b.inspect("admin-explains-off")
	b.follow("#explains .primary")
	b.drop("#add .dropzone", b.file("home.c", shortestPath("")))
	b.see("#add [data-chosen]", "home.c")
	b.refused("#add .primary", http.StatusUnprocessableEntity, "wrong_answer on 3")
	b.drop("#add .dropzone", b.file("home.c", shortestPath("d[v][u] = w;")))
	b.until(`!document.querySelector("#add .notice")`)
	b.save("#add .primary", "is saved")
	b.click("#add [value=wrong_solution]")
	b.fill("#add [name=summary]", oneWay)
	b.drop("#add .dropzone", b.file("one-way.c", shortestPath("")))
	b.see("#add [data-chosen]", "one-way.c")
	b.save("#add .primary", "is saved")
	b.see("#programs", "Known mistake")
	b.inspect("admin-programs")

	b.follow("#explains .primary")
	b.see("#format textarea", "graph(")
	same(t, "the draft's examples", b.count("#format .examples pre"), 5)
	b.inspect("admin-format")
	b.fill("#format textarea", strings.Replace(format, "w in 1..100", "w in 1..60", 1))
	b.refused("#format [data-check]", http.StatusUnprocessableEntity, "2 errors.")
	b.see("#format .errors", "w is 70, but must be in 1..60")
	b.inspect("admin-format-errors")
	b.fill("#format textarea", format)
	b.click("#format [data-check]")
	b.see("#format [data-reply]", "It accepts every test.")
	b.save("#format .primary", "The input format is confirmed.")
	b.follow("#programs [href$='/one-way.c']")
	b.see(".source", "d[u][v] = w;")
	b.inspect("admin-program")
	b.save(".page-head .primary", "The problem is published.")

	student, _ := solver(t, s)
	student.open("/problems/home")
	student.choose("#program [name=language]", "c")
	student.fill("#program [name=source]", shortestPath("/* Mina's own. */"))
	student.follow("#program [data-submit]")
	student.see(".explanation h2", oneWay)
	input := strings.Fields(student.text(".counterexample pre"))
	if len(input) != 5 || strings.Join(input[:4], " ") != "2 1 2 1" {
		t.Errorf("the failing input is %q, and not one road from 2 to 1", input)
	}
	student.see(".outputs .bad", "-1")
	student.inspect("explanation-without-trace")

	b.reload()
	b.see("#explains", "It explains wrong programs.")
	b.see("#mistakes", oneWay)
	b.see("#strength", "1 / 1")
	b.inspect("admin-explains-on")
}
