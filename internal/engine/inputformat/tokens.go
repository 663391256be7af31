package inputformat

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/airjudge/airjudge/internal/base/text"
)

type tokenKind int

const (
	endToken tokenKind = iota
	nameToken
	numberToken
	stringToken
	symbolToken
	// newlineToken ends a line of the teacher's language.
	newlineToken
)

// token is a word of a format's source.
type token struct {
	kind tokenKind
	// text is as written, but a string's has no quotes or escapes.
	text       string
	start, end int
	line       int
	// column is where the token is in its line, with a tab as four.
	column int
}

var (
	namePattern   = regexp.MustCompile(`^[\pL_][\pL\pN_]*`)
	numberPattern = regexp.MustCompile(`^[0-9]+(\.[0-9]*)?([eE][+-]?[0-9]+)?`)
	symbolPattern = regexp.MustCompile(`^(\.\.|[<>=!]=|&&|\|\||[-+*/%^<>=!()\[\],:|])`)
	octalPattern  = regexp.MustCompile(`^[0-7]{1,3}`)
)

// lexer splits the source of either language. Only the teacher's has newline tokens.
type lexer struct {
	source       string
	keepNewlines bool
	at           int
	line, column int
	tokens       []token
}

// lex returns the source as it was read, which the tokens' places refer to.
func lex(source string, keepNewlines bool) (string, []token, error) {
	if len(source) > MaxSourceBytes {
		return "", nil, &SyntaxError{Message: fmt.Sprintf("the format is larger than the limit of %d bytes", MaxSourceBytes)}
	}
	l := &lexer{source: text.WithLF(string(text.Decode([]byte(source)))) + "\n", keepNewlines: keepNewlines, line: 1}
	for l.at < len(l.source) {
		if err := l.next(); err != nil {
			return "", nil, err
		}
	}
	l.line--
	l.add(endToken, "", 0)
	return l.source, l.tokens, nil
}

func (l *lexer) add(kind tokenKind, content string, length int) {
	l.tokens = append(l.tokens, token{kind: kind, text: content, start: l.at, end: l.at + length, line: l.line, column: l.column})
	l.at += length
	l.column += length
}

func (l *lexer) next() error {
	const noBreakSpace = "\u00a0"
	rest := l.source[l.at:]
	// No name or number is longer, and the patterns are quicker on a short text.
	start := rest[:min(len(rest), 2048)]
	switch {
	case rest[0] == '\n':
		if l.keepNewlines && len(l.tokens) > 0 && l.tokens[len(l.tokens)-1].kind != newlineToken {
			l.add(newlineToken, "", 0)
		}
		l.at++
		l.line++
		l.column = 0
	case rest[0] == ' ':
		l.at++
		l.column++
	case strings.HasPrefix(rest, noBreakSpace):
		l.at += len(noBreakSpace)
		l.column++
	case rest[0] == '\t':
		l.at++
		l.column += 4
	case rest[0] == '#':
		l.at += strings.IndexByte(rest, '\n')
	case rest[0] == '"':
		return l.quoted(rest)
	case namePattern.MatchString(start):
		name := namePattern.FindString(start)
		l.add(nameToken, name, len(name))
	case numberPattern.MatchString(start):
		number := numberPattern.FindString(start)
		if strings.HasPrefix(rest[len(number)-1:], "..") {
			number = number[:len(number)-1]
		}
		l.add(numberToken, number, len(number))
	case symbolPattern.MatchString(start):
		symbol := symbolPattern.FindString(start)
		l.add(symbolToken, symbol, len(symbol))
	case strings.HasPrefix(rest, "“"), rest[0] == '\'':
		return &SyntaxError{Line: l.line, Message: `put a string between plain double quotes, as in "abc"`}
	default:
		return &SyntaxError{Line: l.line, Message: fmt.Sprintf("%.1q has no meaning here", rest)}
	}
	return nil
}

var escapes = map[byte]string{'n': "\n", 't': "\t", 'r': "\r", 'b': "\b", '"': `"`, '\\': `\`, '\n': ""}

// quoted reads a string. A backslash before any character but those of an escape stands for itself.
func (l *lexer) quoted(rest string) error {
	var content []byte
	for i := 1; i < len(rest)-1 && (rest[i] != '\n' || !l.keepNewlines); i++ {
		if rest[i] == '"' {
			l.add(stringToken, string(content), i+1)
			l.line += strings.Count(rest[:i], "\n")
			return nil
		}
		escaped, isEscape := escapes[rest[i+1]]
		switch {
		case rest[i] == '\\' && isEscape:
			content = append(content, escaped...)
			i++
		case rest[i] == '\\' && '0' <= rest[i+1] && rest[i+1] <= '7':
			digits := octalPattern.FindString(rest[i+1:])
			code, err := strconv.ParseUint(digits, 8, 8)
			if err != nil {
				return &SyntaxError{Line: l.line, Message: fmt.Sprintf(`\%s is more than a byte holds`, digits)}
			}
			content = append(content, byte(code))
			i += len(digits)
		default:
			content = append(content, rest[i])
		}
	}
	return &SyntaxError{Line: l.line, Message: "a string has no closing quote"}
}
