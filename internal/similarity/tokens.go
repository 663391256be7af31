// Package similarity finds programs that share long runs of tokens, whatever their layout, comments and names.
// A score is a reason to read two programs, and never shows that one was copied.
package similarity

import (
	"cmp"
	"hash/fnv"
	"strings"
	"time"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/judge/language"
)

// lexingBudget bounds the reading of one source, since a lexer can take time in the square of an odd one.
const lexingBudget = 10 * time.Second

type token struct {
	// kind is the same for all names, for all numbers and for all strings.
	kind uint64
	line int32
}

// Program is a source as tokens.
type Program struct{ tokens []token }

var (
	nameKind   = kindOf("a name")
	numberKind = kindOf("a number")
	stringKind = kindOf("a string")
)

func kindOf(word string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(word))
	return hash.Sum64()
}

// Read leaves out comments, directives, imports and braces.
// It reports false for a source that takes too long to read.
func Read(languageID string, source []byte) (Program, bool) {
	l, _ := language.ByID(languageID) // One that is unknown goes by its id.
	lexer := lexers.Get(cmp.Or(l.Highlight, languageID))
	if lexer == nil {
		// An operator's own language may have no lexer. This one knows the commonest comments and strings.
		lexer = lexers.Get("c")
	}
	next, err := lexer.Tokenise(nil, text.Source(source))
	if err != nil {
		return Program{}, false
	}
	var program Program
	line := int32(1)
	var importLine int32
	var previous chroma.TokenType
	deadline := time.Now().Add(lexingBudget)
	for lexeme := next(); lexeme != chroma.EOF; lexeme = next() {
		if time.Now().After(deadline) {
			return Program{}, false
		}
		if lexeme.Type == chroma.KeywordNamespace {
			importLine = line
		}
		switch {
		case line == importLine && strings.Contains(lexeme.Value, ";"):
			importLine = 0
		case line == importLine:
		case previous.InCategory(chroma.Name) && lexeme.Type.InCategory(chroma.Name): // Some lexers give a name in pieces.
		default:
			program.add(lexeme, line)
		}
		previous = lexeme.Type
		line += int32(strings.Count(lexeme.Value, "\n"))
	}
	return program, true
}

func (p *Program) add(lexeme chroma.Token, line int32) {
	word := strings.TrimSpace(lexeme.Value)
	switch {
	case word == "" || lexeme.Type.InCategory(chroma.Comment) || lexeme.Type == chroma.LiteralStringDoc:
	case lexeme.Type.InSubCategory(chroma.LiteralString):
		// A lexer gives a string in pieces: its quotes, its escapes and the text between.
		if len(p.tokens) == 0 || p.tokens[len(p.tokens)-1].kind != stringKind {
			p.tokens = append(p.tokens, token{stringKind, line})
		}
	case lexeme.Type.InSubCategory(chroma.LiteralNumber):
		p.tokens = append(p.tokens, token{numberKind, line})
	case lexeme.Type.InCategory(chroma.Keyword) || lexeme.Type == chroma.OperatorWord:
		p.tokens = append(p.tokens, token{kindOf(word), line})
	case lexeme.Type.InCategory(chroma.Operator) || lexeme.Type.InCategory(chroma.Punctuation):
		for _, sign := range word {
			// Adding or dropping the braces around one statement is the commonest disguise.
			if sign != '{' && sign != '}' {
				p.tokens = append(p.tokens, token{uint64(sign), line})
			}
		}
	default:
		p.tokens = append(p.tokens, token{nameKind, line})
	}
}
