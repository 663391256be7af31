package statement_test

import (
	"testing"

	"github.com/airjudge/airjudge/internal/formats/statement"
)

func TestTeX(t *testing.T) {
	for markdown, want := range map[string]string{
		"## In\n\n**50%** of `a_b` \\* $x_1$ &amp; *more*": "\\section*{In}\n\n\\textbf{50\\%} of \\texttt{a\\_b} * $x_1$ \\& \\emph{more}\n",
		`\input{/etc/passwd}`:                              "\\textbackslash{}input\\{/etc/passwd\\}\n",
		"1. [a]\n2. b":                                     "\\begin{enumerate}\n\\item {[}a]\n\n\\item b\n\\end{enumerate}\n",
		"    1 2\n":                                        "\\begin{verbatim}\n1 2\n\\end{verbatim}\n",
		"a | b\n-|-\n1 | $|s|$":                            "\\begin{tabular}{ll}\na & b \\\\ \\hline\n1 & $|s|$ \\\\\n\\end{tabular}\n",
		"![x](a.png) ![y](b.svg)":                          "\\includegraphics[width=0.6\\textwidth]{a.png} y (\\texttt{b.svg})\n",
		"$$\na^2\n$$":                                      "$$a^2\n$$\n",
	} {
		if got := statement.TeX(markdown, func(name string) bool { return name == "a.png" }); got != want {
			t.Errorf("%q: got %q, want %q", markdown, got, want)
		}
	}
}
