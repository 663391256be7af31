package inputformat

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/engine/inputformat/expr"
	"github.com/airjudge/airjudge/internal/engine/inputformat/pattern"
)

// parser is what the two languages share: the tokens, and the operators of expressions.
//
// It keeps its first error, and from then on every token is the end of the
// source. So its callers need not check, and each of their loops stops.
type parser struct {
	format *Format
	source string
	tokens []token
	at     int
	depth  int
	err    error
	// named reads an expression that starts with a name, which is where the languages differ.
	named func() *expr.Expr
	// constants works out what needs no variable, once and for all.
	constants *expr.Env
}

func newParser(source string, exact bool) *parser {
	p := &parser{format: &Format{exact: exact}, constants: expr.NewEnv(0, parseWork)}
	p.source, p.tokens, p.err = lex(source, !exact)
	return p
}

func (p *parser) finish(steps []step) (*Format, error) {
	if p.err != nil {
		return nil, p.err
	}
	p.format.steps = steps
	p.format.assignRoles()
	return p.format, nil
}

func (p *parser) peek() token {
	if p.err != nil {
		return token{}
	}
	return p.tokens[p.at]
}

func (p *parser) next() token {
	t := p.peek()
	if t.kind != endToken {
		p.at++
	}
	return t
}

// is reports whether the next token is one of these keywords or symbols. A teacher's keywords may have capitals.
func (p *parser) is(words ...string) bool {
	t := p.peek()
	if !p.format.exact {
		t.text = strings.ToLower(t.text)
	}
	return (t.kind == nameToken || t.kind == symbolToken) && slices.Contains(words, t.text)
}

func (p *parser) take(words ...string) bool {
	if !p.is(words...) {
		return false
	}
	p.at++
	return true
}

func (p *parser) expect(word string) {
	if !p.take(word) {
		p.expected(strconv.Quote(word))
	}
}

func (p *parser) expectKind(kind tokenKind, what string) token {
	if p.peek().kind != kind {
		p.expected(what)
	}
	return p.next()
}

func (p *parser) expected(what string) {
	switch t := p.peek(); t.kind {
	case endToken:
		p.fail("the format ends where %s should be", what)
	case newlineToken:
		p.fail("the line ends where %s should be", what)
	default:
		p.fail("expected %s, but found %s", what, quote(t.text))
	}
}

func (p *parser) fail(format string, args ...any) { p.failAt(p.peek(), format, args...) }

func (p *parser) failAt(t token, format string, args ...any) {
	if p.err == nil {
		p.err = &SyntaxError{Line: t.line, Message: storable(fmt.Sprintf(format, args...))}
	}
}

// storable makes a message safe to keep and to show, whatever bytes it quotes.
func storable(message string) string {
	const maxMessageBytes = 500
	return text.Printable(text.Excerpt([]byte(message), maxMessageBytes))
}

// nest enters a block or a bracket, and returns the function that leaves it.
func (p *parser) nest() (leave func()) {
	p.depth++
	if p.depth > maxNesting {
		p.fail("the format nests deeper than the limit of %d", maxNesting)
	}
	return func() { p.depth-- }
}

func (p *parser) newID() int {
	p.format.nodes++
	return p.format.nodes - 1
}

func (p *parser) newVariable(name string) *expr.Expr {
	p.format.slots++
	return &expr.Expr{Op: expr.Variable, Slot: p.format.slots - 1, Text: name}
}

func (p *parser) newField(name string, loop *repeat) *field {
	f := &field{id: p.newID(), name: name, loop: loop}
	p.format.fields = append(p.format.fields, f)
	return f
}

func (p *parser) setPattern(f *field, written token) {
	var err error
	f.kind = expr.Text
	f.patternText = written.text
	if f.pattern, err = pattern.Parse(written.text); err != nil {
		p.failAt(written, "the pattern %s cannot be read: %v", quote(written.text), err)
	}
}

func constant(value expr.Value) *expr.Expr {
	return &expr.Expr{Op: expr.Constant, Value: value, Text: value.String()}
}

func whole(n int) *expr.Expr { return constant(expr.Int(int64(n))) }

// textFrom is the source from a token up to the last one that was read.
func (p *parser) textFrom(first token) string {
	if p.err != nil {
		return ""
	}
	return p.source[first.start:p.tokens[p.at-1].end]
}

// apply makes the expression that started at first.
func (p *parser) apply(first token, op expr.Op, args ...*expr.Expr) *expr.Expr {
	x := &expr.Expr{Op: op, Args: args, Text: p.textFrom(first)}
	varies := func(arg *expr.Expr) bool { return arg.Op != expr.Constant }
	if op == expr.NextIsOneOf || slices.ContainsFunc(args, varies) {
		return x
	}
	value, err := p.constants.Eval(x)
	if err != nil {
		p.failAt(first, "%s cannot be worked out: %v", clip(x.Text), err)
	}
	return &expr.Expr{Op: expr.Constant, Value: value, Text: x.Text}
}

// expression reads a number, a string or a condition.
func (p *parser) expression() *expr.Expr {
	defer p.nest()()
	if p.format.exact {
		// Checktestdata gives && and || one precedence.
		return p.chain(p.negation, "&&", "||")
	}
	conjunction := func() *expr.Expr { return p.chain(p.negation, "&&", "and") }
	return p.chain(conjunction, "||", "or")
}

var operatorWords = map[string]string{"and": "&&", "or": "||", "=": "=="}

func (p *parser) operator() expr.Op {
	written := strings.ToLower(p.next().text)
	if op, isWord := operatorWords[written]; isWord {
		return expr.Op(op)
	}
	return expr.Op(written)
}

// chain reads operands with operators of one precedence between them, from left to right.
func (p *parser) chain(operand func() *expr.Expr, operators ...string) *expr.Expr {
	first := p.peek()
	x := operand()
	for p.is(operators...) {
		op := p.operator()
		x = p.apply(first, op, x, operand())
	}
	return x
}

func (p *parser) negation() *expr.Expr {
	first := p.peek()
	if p.take("!") || !p.format.exact && p.take("not") {
		defer p.nest()()
		return p.apply(first, "!", p.negation())
	}
	return p.comparison()
}

// comparison reads a < b <= c as a < b && b <= c.
func (p *parser) comparison() *expr.Expr {
	first := p.peek()
	left := p.sum()
	x := left
	for links := 0; p.is("<", "<=", ">", ">=", "==", "!=") || !p.format.exact && p.is("="); links++ {
		if links > 0 && slices.ContainsFunc(slices.Collect(left.Parts()), isConjunction) {
			p.fail("the middle of a chain of comparisons cannot hold a condition")
		}
		op := p.operator()
		right := p.sum()
		link := p.apply(first, op, left, right)
		if links == 0 {
			x = link
		} else {
			x = p.apply(first, "&&", x, link)
		}
		left = right
	}
	return x
}

// isConjunction matters since the middle of a chain is used twice, so that chains within chains would double at each level.
func isConjunction(x *expr.Expr) bool { return x.Op == "&&" }

func (p *parser) sum() *expr.Expr {
	product := func() *expr.Expr { return p.chain(p.signed, "*", "/", "%") }
	return p.chain(product, "+", "-")
}

func (p *parser) signed() *expr.Expr {
	first := p.peek()
	if p.take("-") {
		defer p.nest()()
		return p.apply(first, "-", p.signed())
	}
	x := p.operand()
	if p.take("^") {
		defer p.nest()()
		return p.apply(first, "^", x, p.signed())
	}
	return x
}

func (p *parser) operand() *expr.Expr {
	first := p.peek()
	switch {
	case first.kind == numberToken:
		return p.number()
	case first.kind == stringToken:
		p.next()
		return &expr.Expr{Op: expr.Constant, Value: expr.String(first.text), Text: p.textFrom(first)}
	case first.kind == nameToken:
		return p.named()
	case p.take("("):
		inner := *p.expression()
		p.expect(")")
		inner.Text = p.textFrom(first)
		return &inner
	}
	p.expected("a number or a name")
	return whole(0)
}

// number takes a teacher's 2e5 for a whole number, as people mean it. In Checktestdata that is a real.
func (p *parser) number() *expr.Expr {
	t := p.next()
	value, err := p.constants.Number(t.text)
	if err != nil {
		p.failAt(t, "%s cannot be worked out: %v", clip(t.text), err)
	}
	if !p.format.exact && strings.ContainsAny(t.text, "eE") {
		value = value.Whole()
	}
	return &expr.Expr{Op: expr.Constant, Value: value, Text: t.text}
}

// list reads expressions with commas between them, and then a closing bracket.
func (p *parser) list(closing string) []*expr.Expr {
	items := []*expr.Expr{p.expression()}
	for p.take(",") {
		items = append(items, p.expression())
	}
	p.expect(closing)
	return items
}

func quote(word string) string { return strconv.Quote(clip(word)) }

func clip(word string) string {
	const shown = 40
	if len(word) > shown {
		return text.Excerpt([]byte(word[:shown]), shown) + "…"
	}
	return word
}
