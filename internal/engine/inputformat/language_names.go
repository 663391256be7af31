package inputformat

import (
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/engine/inputformat/expr"
)

// A name has one value while its block is open. Once a loop around it has closed it has
// many, and only a function such as sum, or an index, can use them. Each such use makes
// a list, which the field feeds and the loop empties when it starts.

// scope is a block, or the inside of an array.
type scope struct {
	outer *scope
	// loop is nil unless the block is a loop's body.
	loop *repeat
	open bool
}

func (s *scope) innermostLoop() *repeat {
	for ; s != nil; s = s.outer {
		if s.loop != nil {
			return s.loop
		}
	}
	return nil
}

// closedLoop is the outermost loop around the scope that has closed, or nil.
func (s *scope) closedLoop() *repeat {
	var loop *repeat
	for ; !s.open; s = s.outer {
		if s.loop != nil {
			loop = s.loop
		}
	}
	return loop
}

func (s *scope) isWithin(other *scope) bool {
	return s != nil && (s == other || s.outer.isWithin(other))
}

type declaration struct {
	field *field
	scope *scope
}

func (p *languageParser) enter(loop *repeat) (leave func()) {
	unnest := p.nest()
	p.scope = &scope{outer: p.scope, loop: loop, open: true}
	return func() {
		p.scope.open = false
		p.scope = p.scope.outer
		unnest()
	}
}

var reserved = []string{"and", "or", "not", "index", "until", "else"}

func (p *languageParser) declare(name token, f *field) {
	if slices.Contains(reserved, strings.ToLower(name.text)) {
		p.failAt(name, "%s is a word of the language, and cannot be a name", name.text)
	}
	if earlier := p.declared[name.text]; earlier != nil && earlier.scope.open {
		p.failAt(name, "%s is the name of an earlier field", name.text)
	}
	f.target = p.newVariable(name.text)
	p.declared[name.text] = &declaration{field: f, scope: p.scope}
}

func (p *languageParser) lookUp(name token) *declaration {
	d := p.declared[name.text]
	if d == nil {
		p.failAt(name, "%s is not the name of an earlier field", quote(name.text))
	}
	return d
}

// fieldsOf reads names in brackets, each of a field that every round of a loop has.
func (p *languageParser) fieldsOf(loop *repeat) []*field {
	var fields []*field
	p.expect("(")
	for more := true; more; more = p.take(",") {
		name := p.expectKind(nameToken, "a name")
		d := p.declared[name.text]
		if d == nil || d.scope.loop != loop {
			p.failAt(name, "%s is not a single value of each round of this repeat", quote(name.text))
			return nil
		}
		fields = append(fields, d.field)
	}
	p.expect(")")
	return fields
}

// name reads an expression that starts with a name.
func (p *languageParser) name() *expr.Expr { return p.nameWithin(nil) }

// nameWithin is name for the argument of a function over a list. It adds the fields with many values to repeated.
func (p *languageParser) nameWithin(repeated *[]*declaration) *expr.Expr {
	name := p.next()
	if p.take("(") {
		return p.call(name)
	}
	if loop := p.scope.innermostLoop(); loop != nil && strings.EqualFold(name.text, "index") {
		return loop.index
	}
	d := p.lookUp(name)
	switch {
	case d == nil:
		return whole(0)
	case d.scope.open:
		return d.field.target
	case d.scope.closedLoop() == nil:
		p.failAt(name, "%s is not read in every input, so only its own block can use it", name.text)
	case p.take("["):
		position := &expr.Expr{Op: "-", Args: []*expr.Expr{p.expression(), whole(1)}}
		p.expect("]")
		return &expr.Expr{Op: expr.Element, Slot: p.newList(d, d.field.target), Args: []*expr.Expr{position}, Text: p.textFrom(name)}
	case repeated == nil:
		p.failAt(name, "%s has many values here: use one, as in %[1]s[1], or all, as in sum(%[1]s)", name.text)
	default:
		*repeated = append(*repeated, d)
	}
	return d.field.target
}

func (p *languageParser) newList(d *declaration, value *expr.Expr) int {
	slot := p.newVariable("").Slot
	d.field.feeds = append(d.field.feeds, feed{slot: slot, value: value})
	loop := d.scope.closedLoop()
	loop.lists = append(loop.lists, slot)
	return slot
}

var aggregates = map[string]expr.Op{"sum": expr.Sum, "count": expr.Sum, "min": expr.Smallest, "max": expr.Largest}

func (p *languageParser) call(name token) *expr.Expr {
	function := strings.ToLower(name.text)
	if op, isAggregate := aggregates[function]; isAggregate && p.hasOneArgument() {
		return p.aggregate(name, op)
	}
	args := p.list(")")
	switch {
	case function == "abs" && len(args) == 1:
		return p.apply(name, expr.Abs, args...)
	case function == "len" && len(args) == 1:
		return p.apply(name, expr.Length, args...)
	case function == "count" && len(args) == 2:
		return p.apply(name, expr.Occurrences, args...)
	case function == "min", function == "max":
		x := args[0]
		for _, arg := range args[1:] {
			x = p.apply(name, expr.Op(function), x, arg)
		}
		return x
	}
	p.failAt(name, "%s is not one of the functions: abs(x), len(s), count(s, letter), min, max, sum and count", clip(p.textFrom(name)))
	return whole(0)
}

// hasOneArgument looks ahead to the bracket that closes a call.
func (p *languageParser) hasOneArgument() bool {
	depth := 0
	for _, t := range p.tokens[p.at:] {
		switch {
		case t.kind == newlineToken, t.kind == symbolToken && t.text == ")" && depth == 0:
			return true
		case t.kind != symbolToken:
		case t.text == "," && depth == 0:
			return false
		case t.text == "(":
			depth++
		case t.text == ")":
			depth--
		}
	}
	return true
}

// aggregate reads the likes of sum(r*c). The last of its fields feeds the list, since the others have their values by then.
func (p *languageParser) aggregate(name token, op expr.Op) *expr.Expr {
	var repeated []*declaration
	outer := p.named
	p.named = func() *expr.Expr { return p.nameWithin(&repeated) }
	value := p.expression()
	p.named = outer
	p.expect(")")
	if len(repeated) == 0 {
		p.failAt(name, "%s takes an array, or a field of a repeat that has ended", name.text)
		return whole(0)
	}
	last := slices.MaxFunc(repeated, func(a, b *declaration) int { return a.field.id - b.field.id })
	for _, d := range repeated {
		if !last.scope.isWithin(d.scope) {
			p.failAt(name, "%s and %s are not read together, so %s cannot take both", d.field.name, last.field.name, name.text)
		}
	}
	for part := range value.Parts() {
		if d := p.declared[part.Text]; d != nil && d.field.id > last.field.id {
			p.failAt(name, "%s is read after %s, so %s cannot take both", d.field.name, last.field.name, name.text)
		}
	}
	if strings.EqualFold(name.text, "count") {
		value = &expr.Expr{Op: "&&", Args: []*expr.Expr{value, whole(1)}}
	}
	return &expr.Expr{Op: op, Slot: p.newList(last, value), Text: p.textFrom(name)}
}
