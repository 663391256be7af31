package inputformat

import (
	"strings"
	"unicode"

	"github.com/airjudge/airjudge/internal/engine/inputformat/expr"
)

// line reads the description of one line of the input.
func (p *languageParser) line() []step {
	var steps []step
	for more := true; more; more = p.take(",") {
		if t := p.peek(); t.kind == stringToken || t.kind == numberToken {
			for word := range strings.FieldsSeq(p.next().text) {
				steps = append(steps, literal{constant(expr.String(word))})
			}
			continue
		}
		steps = append(steps, p.item())
	}
	p.expectKind(newlineToken, "a comma or the end of the line")
	return append(steps, endOfLine{})
}

// size is what stands in square brackets after a name.
type size struct{ fewest, most *expr.Expr }

// item reads a field, or an array of them.
func (p *languageParser) item() step {
	name := p.expectKind(nameToken, "a name, as in n in 1..100")
	var sizes []size
	for len(sizes) < 2 && p.take("[") {
		fewest, most := p.countOrRange()
		sizes = append(sizes, size{fewest, most})
		p.expect("]")
	}
	var length size
	if p.is("of") && len(sizes) > 0 {
		length = sizes[len(sizes)-1]
		sizes = sizes[:len(sizes)-1]
	}
	if len(sizes) == 0 {
		return p.field(name, length)
	}
	if len(sizes) > 1 {
		p.failAt(name, "a line holds one row: for a table, put %s[columns] in a repeat", name.text)
	}
	loop := &repeat{id: p.newID(), array: name.text, index: p.newVariable("index"), firstIndex: 1}
	loop.fewest = sizes[0].fewest
	loop.most = sizes[0].most
	if loop.fewest == loop.most {
		loop.count = loop.most
	} else {
		loop.ending = atLineEnd
	}
	leave := p.enter(loop)
	loop.body = []step{p.field(name, length)}
	leave()
	if loop.ending == atLineEnd && p.is(",") {
		p.fail("%s has no fixed count, so it must come last in its line", name.text)
	}
	return loop
}

func (p *languageParser) field(name token, length size) *field {
	f := p.newField(name.text, p.scope.innermostLoop())
	switch {
	case p.take("of"):
		p.letters(f, length)
	case p.take("matches"):
		p.setPattern(f, p.expectKind(stringToken, "a pattern in quotes"))
	case p.is("permutation"):
	case !p.take("in"):
		p.expected(`in or of, as in n in 1..100 and s[n] of "a-z"`)
	case p.peek().kind == stringToken:
		p.words(f)
	default:
		p.bounds(f)
	}
	p.declare(name, f)
	for p.peek().kind == nameToken {
		p.modifier(f)
	}
	return f
}

func (p *languageParser) letters(f *field, length size) {
	f.kind = expr.Text
	f.min = length.fewest
	f.max = length.most
	f.patternText = p.expectKind(stringToken, `letters in quotes, such as "a-z"`).text
	f.alphabet = parseAlphabet(f.patternText)
	if len(f.alphabet) == 0 || len(f.alphabet) > maxAlphabetRanges || f.alphabet.has('\n') || f.alphabet.has('\r') {
		p.fail("%s needs from 1 to %d letters or ranges of letters, and no line break", f.name, maxAlphabetRanges)
	}
}

func (p *languageParser) words(f *field) {
	f.kind = expr.Text
	for more := true; more; more = p.take("|") {
		word := p.expectKind(stringToken, "a word in quotes").text
		if word == "" || strings.ContainsFunc(word, unicode.IsSpace) {
			p.fail("%s is not one word: for lines that differ, use one of", quote(word))
		}
		f.words = append(f.words, word)
	}
}

func (p *languageParser) bounds(f *field) {
	f.min = p.sum()
	p.expect("..")
	f.max = p.sum()
	if f.min.Value.Kind() == expr.Real || f.max.Value.Kind() == expr.Real {
		f.kind = expr.Real
	}
	if f.min.Op == expr.Constant && f.max.Op == expr.Constant && expr.Compare(f.min.Value, f.max.Value) > 0 {
		p.fail("no number is in %s..%s", f.min.Text, f.max.Text)
	}
}

func (p *languageParser) modifier(f *field) {
	isNumber := f.kind != expr.Text
	switch {
	case isNumber && p.take("real"):
		f.kind = expr.Real
	case isNumber && p.take("decimals"):
		f.kind = expr.Real
		f.minDecimals, f.maxDecimals = p.countOrRange()
		if f.minDecimals == f.maxDecimals {
			f.minDecimals = whole(0)
		}
	case !isNumber && p.take("hint"):
		f.hints = append(f.hints, p.expectKind(stringToken, "a word in quotes").text)
		for p.peek().kind == stringToken {
			f.hints = append(f.hints, p.next().text)
		}
	case p.is("distinct", "sorted", "increasing", "decreasing") || isNumber && p.is("permutation"):
		p.rule(f)
	default:
		p.expected("a comma, the end of the line, or a word such as distinct or sorted")
	}
}

// rule reads a modifier that compares a field from round to round.
func (p *languageParser) rule(f *field) {
	loop := p.scope.loop
	word := strings.ToLower(p.peek().text)
	if loop == nil {
		p.fail("%s is for an array, or a field of every round of a repeat", word)
		return
	}
	p.next()
	switch word {
	case "distinct":
		loop.distinct = append(loop.distinct, []*field{f})
	case "sorted":
		loop.orders = append(loop.orders, order{field: f, descending: p.take("descending")})
	case "increasing", "decreasing":
		loop.orders = append(loop.orders, order{field: f, strict: true, descending: word == "decreasing"})
	default:
		p.permutation(f, loop)
	}
}

// permutation holds a field to as many values as there are rounds, from its lower bound or else from 1.
func (p *languageParser) permutation(f *field, loop *repeat) {
	if loop.count == nil {
		p.fail("a permutation needs a count, as in p[n] permutation")
		return
	}
	loop.distinct = append(loop.distinct, []*field{f})
	if f.min == nil {
		f.min = whole(1)
		f.max = loop.count
		return
	}
	beyond := &expr.Expr{Op: "+", Args: []*expr.Expr{f.min, loop.count}}
	last := &expr.Expr{Op: "-", Args: []*expr.Expr{beyond, whole(1)}}
	f.max = &expr.Expr{Op: expr.Min, Args: []*expr.Expr{f.max, last}, Text: f.max.Text}
}
