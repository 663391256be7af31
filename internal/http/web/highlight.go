package web

import (
	"cmp"
	"html/template"
	"strings"
	"time"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"github.com/airjudge/airjudge/internal/judge/language"
)

// highlightBudget bounds the colouring of one source, since a lexer can take
// time in the square of an odd one. What is left by then is shown plain.
const highlightBudget = 500 * time.Millisecond

// A source of one-letter tokens or of empty lines grows thirtyfold. So only the
// first maxColouredBytes of its page are coloured, and only its first lines are numbered.
const (
	maxColouredBytes = 1 << 20
	maxNumberedLines = 20_000
)

// highlighting bounds the sources that are coloured at once. One more is shown plain.
var highlighting = make(chan struct{}, 8)

// highlight wraps each line of a readable source in a span, and colours it by classes.
func highlight(languageID, source string) template.HTML {
	var html strings.Builder
	lines := 0
	write := func(class, piece string) {
		for line := range strings.Lines(piece) {
			words, ends := strings.CutSuffix(line, "\n")
			if class == "" || words == "" {
				html.WriteString(template.HTMLEscapeString(words))
			} else {
				html.WriteString(`<span class="` + class + `">` + template.HTMLEscapeString(words) + `</span>`)
			}
			if ends {
				lines++
				html.WriteString("\n")
			}
			if ends && lines < maxNumberedLines {
				html.WriteString(`</span><span class="line">`)
			}
		}
	}
	rest := source
	l, _ := language.ByID(languageID)
	lexer := lexers.Get(cmp.Or(l.Highlight, languageID))
	select {
	case highlighting <- struct{}{}:
		defer func() { <-highlighting }()
	default:
		lexer = nil
	}
	if lexer != nil {
		next, err := lexer.Tokenise(nil, source)
		deadline := time.Now().Add(highlightBudget)
		for err == nil && html.Len() < maxColouredBytes && time.Now().Before(deadline) {
			token := next()
			after, matches := strings.CutPrefix(rest, token.Value)
			if token == chroma.EOF || !matches {
				break
			}
			write(classOf(token.Type), token.Value)
			rest = after
		}
	}
	write("", rest)
	return template.HTML(`<span class="line">` + html.String() + `</span>`) //nolint:gosec // Every piece was escaped.
}

// markLine marks one line, from 1, of what highlight gave. It leaves a source that has no such line as it is.
func markLine(source template.HTML, number int) template.HTML {
	const start = `<span class="line">`
	pieces := strings.SplitN(string(source), start, number+1)
	if number < 1 || len(pieces) <= number {
		return source
	}
	marked := strings.Join(pieces[:number], start) + `<span class="line" id="faulty-line">` + pieces[number]
	return template.HTML(marked) //nolint:gosec // Only a tag has changed.
}

func classOf(token chroma.TokenType) string {
	switch {
	case token == chroma.KeywordType || token == chroma.NameClass || token.InSubCategory(chroma.NameBuiltin):
		return "type"
	case token.InCategory(chroma.Keyword) || token == chroma.CommentPreproc || token == chroma.OperatorWord:
		return "keyword"
	case token.InSubCategory(chroma.LiteralString) || token == chroma.CommentPreprocFile:
		return "string"
	case token.InSubCategory(chroma.LiteralNumber):
		return "literal"
	case token.InCategory(chroma.Comment):
		return "comment"
	case token.InSubCategory(chroma.NameFunction):
		return "function"
	}
	return ""
}
