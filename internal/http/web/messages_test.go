package web

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/internal/base/must"
	"github.com/airjudge/airjudge/internal/judge/language"
)

func TestMessagesFollowThePagesLanguage(t *testing.T) {
	for english, want := range map[string]string{
		`there is no problem "user"`:                   `문제 &#34;user&#34;을(를) 찾을 수 없습니다`,
		`test has no tests`:                            `test에는 테스트가 없습니다`,
		`line 3: v is 9, but must be in 1..n (5)`:      `3번째 줄: v이(가) 9인데, 1..n (5) 범위여야 합니다`,
		`<b>{1}</b> has ended, and takes nothing more`: `&lt;b&gt;{1}&lt;/b&gt;은(는) 끝나서 더 받지 않습니다`,
		`what <no> table has`:                          `<span lang="en">what &lt;no&gt; table has</span>`,
	} {
		if got := string(korean.message(english)); got != want {
			t.Errorf("%s became %s", english, got)
		}
	}
}

// On a hidden test the hint joins the detail, and not every language has a way to flush.
func TestAStalledDialogueHasItsKorean(t *testing.T) {
	const detail = "was stopped after 3 s, while it and the interactor were both waiting"
	for _, english := range []string{
		detail,
		detail + ". Flush the output after each line, and read only what has been sent.",
		detail + ". Flush the output after each line, with fflush(stdout), and read only what has been sent.",
	} {
		if got, known := inKorean(english, 0); !known || strings.Contains(got, "waiting") {
			t.Errorf("%q became %q", english, got)
		}
	}
}

func TestEveryMessageKeepsItsValues(t *testing.T) {
	for _, format := range messageFormats() {
		var values []string
		english := formatVerb.ReplaceAllStringFunc(format.english, func(verb string) string {
			if verb == "%%" {
				return "%"
			}
			values = append(values, fmt.Sprint(7001+len(values)))
			if strings.HasSuffix(verb, "q") {
				return strconv.Quote(values[len(values)-1])
			}
			return values[len(values)-1]
		})
		got, known := inKorean(english, 0)
		for _, value := range values {
			known = known && strings.Contains(got, value)
		}
		if !known {
			t.Errorf("%q became %q", english, got)
		}
	}
}

// formatArgument says which argument of each way to refuse is its format.
var formatArgument = map[string]int{"refusal.New": 2, "refusal.Invalidf": 1, "refusal.Forbid": 0, "badField": 0}

// literal is the value of a string, or of a sum of strings.
func literal(expression ast.Expr) (string, bool) {
	switch e := expression.(type) {
	case *ast.BasicLit:
		value, err := strconv.Unquote(e.Value)
		return value, err == nil
	case *ast.BinaryExpr:
		left, isLeft := literal(e.X)
		right, isRight := literal(e.Y)
		return left + right, isLeft && isRight
	}
	return "", false
}

func TestEveryRefusalAndHintHasItsKorean(t *testing.T) {
	inTable := map[string]bool{}
	for _, format := range messageFormats() {
		inTable[format.english] = true
	}
	var sources strings.Builder
	for _, l := range language.All() {
		for _, hint := range l.Hints {
			sources.WriteString(hint.Text)
			if !inTable[hint.Text] {
				t.Errorf("%s: no Korean for %q", l.ID, hint.Text)
			}
		}
	}
	hasWords := regexp.MustCompile(`[a-z]{2,} `)
	err := filepath.WalkDir(filepath.Join("..", ".."), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		// What only the API says never reaches a page.
		reachesPages := !slices.Contains([]string{"api", "server"}, filepath.Base(filepath.Dir(path)))
		ast.Inspect(must.Get(parser.ParseFile(token.NewFileSet(), path, nil, 0)), func(node ast.Node) bool {
			if expression, isExpression := node.(ast.Expr); isExpression {
				value, _ := literal(expression)
				sources.WriteString(value)
			}
			if call, isCall := node.(*ast.CallExpr); isCall && reachesPages {
				i, refuses := formatArgument[types.ExprString(call.Fun)]
				if !refuses {
					return true
				}
				if format, _ := literal(call.Args[i]); hasWords.MatchString(format) && !inTable[format] {
					t.Errorf("%s: no Korean for %q", path, format)
				}
			}
			return true
		})
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, format := range messageFormats() {
		if !strings.Contains(sources.String(), strings.TrimPrefix(format.words, ". ")) {
			t.Errorf("nothing says %q", format.english)
		}
	}
}
