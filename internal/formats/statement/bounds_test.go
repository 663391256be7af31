//go:build unix

package statement_test

import (
	"strings"
	"testing"

	"github.com/airjudge/airjudge/internal/formats/statement"
	"github.com/airjudge/airjudge/internal/formats/statement/tex"
	"github.com/airjudge/airjudge/internal/testenv"
)

func TestStatementsThatGrowAreRefusedAndShownAsTyped(t *testing.T) {
	wide := strings.Repeat("|a", 3000) + "\n" + strings.Repeat("|-", 3000) + "\n" + strings.Repeat("b\n", 3000)
	small := strings.Repeat("|a", 100) + "\n" + strings.Repeat("|-", 100) + "\n" + strings.Repeat("b\n", 100) + "\n"
	long := strings.Repeat("x", 100_000)
	for what, c := range map[string]struct{ markdown, says string }{
		"a wide table":           {wide, "cells"},
		"a wide table in a list": {"- " + strings.ReplaceAll(wide, "\n", "\n  "), "cells"},
		"many tables":            {strings.Repeat(small, 400), "cells"},
		"escaped bars":           {"|a|\n|-|\n|`" + strings.Repeat(`\|`, 100_000) + "`|", "cells"},
		"a repeated address":     {"[a]: https://x.test/" + long + "\n\n" + strings.Repeat("[a] ", 30_000), "links"},
		"a repeated title":       {"[a]: /a '" + long + "'\n\n" + strings.Repeat("![a] ", 30_000), "links"},
		"a long formula":         {"$x" + strings.Repeat("'", 200_000) + "$", "2 MiB"},
	} {
		if err := statement.Check(c.markdown); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: got %v, want a refusal that mentions %q", what, err, c.says)
		}
		testenv.Bounded(t, 128, what, func() {
			if page := render("<b>\n\n" + c.markdown); !strings.HasPrefix(page, "<pre>&lt;b&gt;") {
				t.Errorf("%s is shown as %.80q", what, page)
			}
		})
	}
}

func TestLargeOrdinaryStatementsPass(t *testing.T) {
	const sentence = "Print $a_i$, *then* see [the rules][r].\n\n"
	grid := strings.Repeat("|1", 100) + "\n" + strings.Repeat("|-", 100) + "\n" + strings.Repeat(strings.Repeat("|1", 100)+"\n", 100)
	for _, markdown := range []string{grid, "[r]: https://x.test/rules\n\n" + strings.Repeat(sentence, statement.MaxBytes/len(sentence)-1)} {
		if err := statement.Check(markdown); err != nil {
			t.Errorf("%.40q: %v", markdown, err)
		}
	}
}

type largeFiles struct{ noFiles }

func (largeFiles) Include(string) string { return "%" + strings.Repeat("x", statement.MaxBytes) }

func TestTeXThatGrowsIsCutWithAWarning(t *testing.T) {
	for what, source := range map[string]string{
		"a macro that doubles": `\def\a#1{\a{#1#1}}\a x`,
		"a macro that forks":   `\def\a{\a\a}\a`,
		"a file put in often":  strings.Repeat(`\input{a}`, 20_000),
	} {
		testenv.Bounded(t, 128, what, func() {
			if unknown := tex.Markdown(source, largeFiles{}).Unknown; len(unknown) != 1 || !strings.Contains(unknown[0], "1 MiB") {
				t.Errorf("%s: the warnings are %q", what, unknown)
			}
		})
	}
}

func TestBarsInFormulasAndCodeEndNoCell(t *testing.T) {
	formula := func(source string) string { return tex.MathML(source, false) }
	for row, want := range map[string][2]string{
		`| 1 | $|s| \le 9$ |`:      {"1", formula(`|s| \le 9`)},
		`$|a|$ | $P(a | b)$`:       {formula(`|a|`), formula(`P(a | b)`)},
		`| $$$|a|$$$ | $\|b\|$ |`:  {formula(`|a|`), formula(`\|b\|`)},
		"| `a || b` | `c \\| d` |": {"<code>a || b</code>", "<code>c | d</code>"},
		`| $5 | $6 |`:              {"$5", "$6"},
		`|5$|6$|`:                  {"5$", "6$"},
		`| \$1 \| \$2 | $a|b$ |`:   {"$1 | $2", formula(`a|b`)},
	} {
		page := render(row + "\n|---|---|\n" + row + "\n")
		for _, tag := range []string{"th", "td"} {
			cells := "<tr>\n<" + tag + ">" + want[0] + "</" + tag + ">\n<" + tag + ">" + want[1] + "</" + tag + ">\n</tr>"
			if !strings.Contains(page, cells) {
				t.Errorf("%s: got %q, want %q in it", row, page, cells)
			}
		}
	}
}

func TestLineEndsMakeNoDifference(t *testing.T) {
	const markdown = "# Sum\n\nAdd\nthem.\n\n| a |\n|---|\n| 1 |\n\n$$\nx\n$$\n"
	const source = "% a comment\n\\section*{Sum}\nAdd\nthem.\n\nPrint it.\n"
	for _, end := range []string{"\r\n", "\r\r\n", "\r"} {
		if got := render(strings.ReplaceAll(markdown, "\n", end)); got != render(markdown) {
			t.Errorf("Markdown with %q: %q", end, got)
		}
		if got := tex.Markdown(strings.ReplaceAll(source, "\n", end), noFiles{}).Markdown; got != tex.Markdown(source, noFiles{}).Markdown {
			t.Errorf("TeX with %q: %q", end, got)
		}
	}
}
