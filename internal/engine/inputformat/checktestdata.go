package inputformat

import (
	"regexp"
	"slices"

	"github.com/airjudge/airjudge/internal/engine/inputformat/expr"
)

// ParseChecktestdata reads a validator in the Checktestdata language. Its error is a *SyntaxError.
//
// A REGEX takes a string, or a variable that is set to one once. The language would take any variable.
func ParseChecktestdata(source string) (*Format, error) {
	p := &ctdParser{
		parser:    newParser(source, true),
		variables: map[string]*expr.Expr{}, readers: map[int]*field{}, settings: map[int][]*expr.Expr{},
	}
	p.named = p.value
	steps := p.commands()
	if p.peek().kind != endToken {
		p.fail("%s closes nothing", p.peek().text)
	}
	for _, name := range p.patternNames {
		if slot := p.variables[name.text].Slot; len(p.settings[slot]) > 1 || p.readers[slot] != nil {
			p.failAt(name, "%s is a pattern, so it may be set only once", name.text)
		}
	}
	return p.finish(steps)
}

type ctdParser struct {
	*parser
	variables map[string]*expr.Expr
	// readers has the latest field that reads into each slot.
	readers map[int]*field
	// settings has what SET gives each slot, and patternNames the variables that a REGEX takes.
	settings     map[int][]*expr.Expr
	patternNames []token
	loop         *repeat
}

func (p *ctdParser) commands() []step {
	defer p.nest()()
	var steps []step
	for p.peek().kind != endToken && !p.is("END", "ELSE") {
		steps = append(steps, p.command()...)
	}
	return steps
}

func (p *ctdParser) command() []step {
	t := p.expectKind(nameToken, "a command")
	switch t.text {
	case "SPACE":
		return []step{literal{constant(expr.String(" "))}}
	case "NEWLINE":
		return []step{literal{constant(expr.String("\n"))}}
	case "EOF":
		return []step{endOfFile{}}
	case "REP", "REPI", "WHILE", "WHILEI":
		return []step{p.repeat(t.text)}
	case "IF":
		return []step{p.branch()}
	case "INT", "FLOAT", "FLOATP", "REGEX", "STRING", "ASSERT", "SET", "UNSET":
		p.expect("(")
		defer p.expect(")")
		return p.arguments(t.text)
	}
	p.failAt(t, "%s is not a command", quote(t.text))
	return nil
}

// arguments reads what is between the brackets of a command that has no body.
func (p *ctdParser) arguments(command string) []step {
	var steps []step
	switch command {
	case "STRING":
		return []step{literal{p.expression()}}
	case "ASSERT":
		condition := p.expression()
		p.learnFrom(condition)
		return []step{assertion{condition}}
	case "SET":
		for more := true; more; more = p.take(",") {
			target := p.variable()
			p.expect("=")
			value := p.expression()
			p.settings[target.Slot] = append(p.settings[target.Slot], value)
			steps = append(steps, assignment{target, value})
		}
	case "UNSET":
		for _, variable := range p.names() {
			steps = append(steps, unset{variable.Slot})
		}
	default:
		steps = append(steps, p.field(command))
	}
	return steps
}

func (p *ctdParser) field(command string) *field {
	f := p.newField("", p.loop)
	if command == "REGEX" {
		p.regex(f)
	} else {
		f.min = p.expression()
		p.expect(",")
		f.max = p.expression()
	}
	if command == "FLOATP" {
		p.expect(",")
		f.minDecimals = p.expression()
		p.expect(",")
		f.maxDecimals = p.expression()
	}
	if command == "FLOAT" || command == "FLOATP" {
		f.kind = expr.Real
	}
	if !p.take(",") {
		return f
	}
	name := p.peek().text
	f.target = p.variable()
	f.name = name
	p.readers[f.target.Slot] = f
	if f.kind == expr.Real && p.take(",") {
		f.notation = scientific
		if p.take("FIXED") {
			f.notation = fixed
		} else {
			p.expect("SCIENTIFIC")
		}
	}
	return f
}

func (p *ctdParser) regex(f *field) {
	written := p.peek()
	x := p.expression()
	if x.Op == expr.Variable && len(p.settings[x.Slot]) > 0 && written.kind == nameToken {
		p.patternNames = append(p.patternNames, written)
		x = p.settings[x.Slot][0]
	}
	if x.Value.Kind() != expr.Text {
		p.failAt(written, "a REGEX takes a pattern in quotes, or a variable that is set to one")
	}
	written.text = x.Value.String()
	p.setPattern(f, written)
	if p.err != nil {
		return
	}
	letters, fewest, most := f.pattern.Run()
	for _, letter := range letters {
		f.alphabet = append(f.alphabet, [2]rune{rune(letter), rune(letter)})
	}
	if len(letters) > 0 {
		f.min = whole(fewest)
		f.max = whole(most)
	}
}

func (p *ctdParser) repeat(command string) *repeat {
	defer p.nest()()
	loop := &repeat{id: p.newID()}
	p.expect("(")
	if command == "REPI" || command == "WHILEI" {
		loop.index = p.variable()
		p.expect(",")
	}
	if command == "REP" || command == "REPI" {
		loop.count = p.expression()
	} else {
		loop.ending = whileTrue
		loop.condition = p.expression()
	}
	outer := p.loop
	p.loop = loop
	if p.take(",") {
		loop.separator = p.command()
	}
	p.expect(")")
	loop.body = p.commands()
	p.expect("END")
	p.loop = outer
	return loop
}

func (p *ctdParser) branch() *branch {
	b := &branch{id: p.newID()}
	p.expect("(")
	b.condition = p.expression()
	p.expect(")")
	b.then = p.commands()
	if p.take("ELSE") {
		b.otherwise = p.commands()
	}
	p.expect("END")
	return b
}

func (p *ctdParser) value() *expr.Expr {
	first := p.peek()
	if p.take("ISEOF") {
		return &expr.Expr{Op: expr.AtEnd, Text: first.text}
	}
	if !p.take("STRLEN", "MATCH", "UNIQUE", "INARRAY") {
		return p.variable()
	}
	p.expect("(")
	x := &expr.Expr{}
	switch first.text {
	case "STRLEN":
		x.Op = expr.Bytes
		x.Args = []*expr.Expr{p.expression()}
	case "MATCH":
		x.Op = expr.NextIsOneOf
		x.Args = []*expr.Expr{p.expression()}
	case "UNIQUE":
		x.Op = expr.Unique
		x.Args = p.names()
	default:
		x.Op = expr.InArray
		x.Args = []*expr.Expr{p.expression()}
		p.expect(",")
		x.Slot = p.name().Slot
	}
	p.expect(")")
	x.Text = p.textFrom(first)
	return x
}

var variableName = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

func (p *ctdParser) name() *expr.Expr {
	if !variableName.MatchString(p.peek().text) {
		p.expected("a variable in lower case")
	}
	name := p.expectKind(nameToken, "a variable").text
	if p.variables[name] == nil {
		p.variables[name] = p.newVariable(name)
	}
	return p.variables[name]
}

func (p *ctdParser) names() []*expr.Expr {
	names := []*expr.Expr{p.name()}
	for p.take(",") {
		names = append(names, p.name())
	}
	return names
}

func (p *ctdParser) variable() *expr.Expr {
	first := p.peek()
	variable := p.name()
	if !p.take("[") {
		return variable
	}
	indexes := p.list("]")
	return &expr.Expr{Op: expr.Element, Slot: variable.Slot, Args: indexes, Text: p.textFrom(first)}
}

// learnFrom guides the writer by what is asserted afterwards, since chance would seldom meet it.
func (p *ctdParser) learnFrom(condition *expr.Expr) {
	for _, x := range condition.Conjuncts() {
		switch x.Op {
		case expr.Unique:
			p.learnDistinct(x.Args)
		case "==", "<=":
			p.learnLength(x.Op, x.Args[0], x.Args[1])
			if x.Op == "==" {
				p.learnLength(x.Op, x.Args[1], x.Args[0])
			}
		}
	}
}

func (p *ctdParser) learnDistinct(arrays []*expr.Expr) {
	var tuple []*field
	for _, array := range arrays {
		f := p.readers[array.Slot]
		if f == nil || f.loop == nil || len(tuple) > 0 && f.loop != tuple[0].loop {
			return
		}
		tuple = append(tuple, f)
	}
	tuple[0].loop.distinct = append(tuple[0].loop.distinct, tuple)
}

// learnLength takes STRLEN(s) == length or STRLEN(s) <= length, where the length is known before s is read.
func (p *ctdParser) learnLength(op expr.Op, measured, length *expr.Expr) {
	if measured.Op != expr.Bytes || measured.Args[0].Op != expr.Variable && measured.Args[0].Op != expr.Element {
		return
	}
	f := p.readers[measured.Args[0].Slot]
	if f == nil || f.alphabet == nil {
		return
	}
	isLater := func(slot int) bool { return p.readers[slot] != nil && p.readers[slot].id >= f.id }
	if slices.ContainsFunc(length.Slots(), isLater) {
		return
	}
	f.max = length
	if op == "==" {
		f.min = length
	}
}
