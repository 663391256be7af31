package inputformat

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/engine/inputformat/expr"
)

func (r *reader) field(f *field) error {
	read := r.number
	if f.kind == expr.Text {
		read = r.string
	}
	c, err := read(f)
	if err != nil {
		return err
	}
	c.line = r.lastLine
	r.record.read(f, c)
	return r.keep(f, c.value)
}

// nameOf is what a refusal calls a field.
func (r *reader) nameOf(f *field) string {
	switch {
	case f.loop != nil && f.loop.array != "":
		return fmt.Sprintf("%s[%d]", f.name, r.round[f.loop.id]+1)
	case f.name != "":
		return f.name
	case f.kind == expr.Text:
		return "a string"
	}
	return "a number"
}

// numberLength measures the number at the start of a text, which has a fraction or an exponent only if isReal.
func numberLength(text []byte, isReal bool) int {
	// after returns the end of a mark, if digits follow it, and of those digits.
	after := func(at int, marks, signs string) int {
		start := at
		if marks != "" {
			if at == len(text) || strings.IndexByte(marks, text[at]) < 0 {
				return at
			}
			start++
		}
		if start < len(text) && strings.IndexByte(signs, text[start]) >= 0 {
			start++
		}
		end := start
		for end < len(text) && '0' <= text[end] && text[end] <= '9' {
			end++
		}
		if end == start {
			return at
		}
		return end
	}
	end := after(0, "", "-")
	if end == 0 || !isReal {
		return end
	}
	return after(after(end, ".", ""), "eE", "+-")
}

func (r *reader) number(f *field) (choice, error) {
	low, high, err := r.bounds(f)
	if err != nil {
		return choice{}, err
	}
	written, err := r.digits(f)
	if err != nil {
		return choice{}, err
	}
	value, err := r.env.Number(written)
	if err != nil && r.env.WorkLeft() < 0 {
		return choice{}, err
	}
	below, lowErr := r.env.Compare(value, low)
	above, highErr := r.env.Compare(value, high)
	if lowErr != nil || highErr != nil {
		return choice{}, expr.ErrTooMuchWork // Numbers fail to compare for no other reason.
	}
	if err != nil || (below < 0 || above > 0) && !r.loose {
		return choice{}, refuse(r.line, engine.CodeOutOfRange, "%s is %s, but must be in %s", r.nameOf(f), clip(written), showRange(f.min, f.max, low, high))
	}
	if f.kind == expr.Real {
		value = value.AsReal()
		err = r.checkNotation(f, written)
	}
	return choice{value: value, text: written, min: low, max: high}, err
}

// digits reads a number as text. It refuses 007 and -0, since programs would not all read them alike.
func (r *reader) digits(f *field) (string, error) {
	isReal := f.kind == expr.Real
	what := "a whole number"
	if isReal {
		what = "a number"
	}
	var word []byte
	if r.format.exact {
		word = r.advance(numberLength(r.rest(), isReal))
		if len(word) == 0 {
			return "", refuse(r.line, engine.CodeNotANumber, "expected %s, but found %s", strings.TrimSuffix(what+" for "+f.name, " for "), r.found())
		}
	} else {
		word = r.word()
	}
	switch {
	case len(word) == 0:
		return "", r.missing(r.nameOf(f))
	case numberLength(word, isReal) < len(word):
		return "", refuse(r.line, engine.CodeNotANumber, "%s is %s, but must be %s", r.nameOf(f), quote(string(word)), what)
	case hasLeadingZero(word), !isReal && string(word) == "-0", r.format.exact && isReal && paddedExponent.Match(word):
		return "", refuse(r.line, engine.CodeNotANumber, "%s is %s, but must be written with no needless zero or sign", r.nameOf(f), quote(string(word)))
	}
	return string(word), nil
}

func hasLeadingZero(number []byte) bool {
	number = bytes.TrimPrefix(number, []byte{'-'})
	return len(number) > 1 && number[0] == '0' && '0' <= number[1] && number[1] <= '9'
}

var (
	paddedExponent = regexp.MustCompile(`[eE][+-]?0[0-9]`)
	normalMantissa = regexp.MustCompile(`^-?[1-9](\.|$)`)
)

func (r *reader) checkNotation(f *field, written string) error {
	mantissa, _, hasExponent := strings.Cut(strings.ToLower(written), "e")
	_, fraction, _ := strings.Cut(mantissa, ".")
	fewest, most, err := r.counts(f.minDecimals, f.maxDecimals, 0)
	var rule string
	switch {
	case err != nil:
		return err
	case hasExponent && (f.notation == fixed || !r.format.exact && f.maxDecimals != nil):
		rule = "no exponent"
	case !hasExponent && f.notation == scientific:
		rule = "an exponent"
	case hasExponent && f.maxDecimals != nil && !normalMantissa.MatchString(mantissa):
		rule = "one digit before its point, which is not 0"
	case len(fraction) < fewest || len(fraction) > most:
		rule = showRange(f.minDecimals, f.maxDecimals, fewest, most) + " decimals"
	default:
		return nil
	}
	return refuse(r.line, engine.CodeNotANumber, "%s is %s, but must have %s", r.nameOf(f), clip(written), rule)
}

func (r *reader) string(f *field) (choice, error) {
	read := r.wordOf
	if r.format.exact {
		read = r.match
	}
	word, err := read(f)
	if err != nil {
		return choice{}, err
	}
	text := string(word)
	return choice{value: expr.String(text), text: text}, nil
}

func (r *reader) match(f *field) ([]byte, error) {
	length, steps := f.pattern.Match(r.rest(), r.env.WorkLeft())
	if err := r.env.Spend(steps); err != nil {
		return nil, err
	}
	if length < 0 {
		return nil, refuse(r.line, CodeUnexpectedText, "%s must match %s, but found %s", r.nameOf(f), quote(f.patternText), r.found())
	}
	return r.advance(length), nil
}

// wordOf reads a string of the teacher's language. One that may have spaces takes the rest of the line.
func (r *reader) wordOf(f *field) ([]byte, error) {
	fewest, most, err := r.counts(f.min, f.max, 1)
	if err != nil || most == 0 {
		return nil, err
	}
	if fewest == 0 {
		r.claimLine()
	}
	var word []byte
	if f.alphabet.has(' ') {
		word = r.phrase()
	} else {
		word = r.word()
	}
	if len(word) == 0 && fewest > 0 {
		return nil, r.missing(r.nameOf(f))
	}
	if r.loose {
		return word, nil
	}
	if length := utf8.RuneCount(word); length < fewest || length > most {
		return nil, refuse(r.line, engine.CodeOutOfRange, "%s has %d letters, but must have %s", r.nameOf(f), length, showRange(f.min, f.max, fewest, most))
	}
	return word, r.checkLetters(f, word)
}

func (r *reader) checkLetters(f *field, word []byte) error {
	switch {
	case f.words != nil:
		if !slices.Contains(f.words, string(word)) {
			return refuse(r.line, CodeUnexpectedText, `%s is %s, but must be "%.200s"`, r.nameOf(f), quote(string(word)), strings.Join(f.words, `" or "`))
		}
		return r.env.Spend(len(f.words))
	case f.pattern != nil:
		length, steps := f.pattern.Match(word, r.env.WorkLeft())
		if err := r.env.Spend(steps); err != nil || length == len(word) {
			return err
		}
		return refuse(r.line, CodeUnexpectedText, "%s is %s, but must match %s", r.nameOf(f), quote(string(word)), quote(f.patternText))
	}
	for i, letter := range string(word) {
		if !f.alphabet.has(letter) {
			return refuse(r.line, CodeUnexpectedText, "letter %d of %s is %s, but must be one of %s",
				utf8.RuneCount(word[:i])+1, r.nameOf(f), quote(string(letter)), quote(f.patternText))
		}
	}
	return nil
}
