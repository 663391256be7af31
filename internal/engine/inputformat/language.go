package inputformat

import (
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/engine/inputformat/expr"
)

// Parse reads a format in the teacher's language. Its error is a *SyntaxError.
func Parse(source string) (*Format, error) {
	p := &languageParser{parser: newParser(source, false), declared: map[string]*declaration{}, scope: &scope{open: true}}
	p.named = p.name
	if p.peek().kind == endToken {
		p.failAt(token{}, "the format is empty: describe the first line of an input, as in n in 1..100")
	}
	steps := p.block()
	if p.peek().kind != endToken {
		p.fail("this line is indented less than the first")
	}
	return p.finish(steps)
}

// languageParser reads the teacher's language: its lines and blocks here, its
// fields in language_fields.go, and its names in language_names.go.
type languageParser struct {
	*parser
	declared map[string]*declaration
	scope    *scope
}

// block reads the lines that are indented as the next one is.
func (p *languageParser) block() []step {
	var steps []step
	column := p.peek().column
	for p.continuesBlock(column) {
		steps = append(steps, p.statement()...)
	}
	return steps
}

func (p *languageParser) continuesBlock(column int) bool {
	if p.peek().kind != endToken && p.peek().column > column {
		p.fail("this line is indented, but the one above does not end with a colon")
	}
	return p.peek().kind != endToken && p.peek().column == column
}

// openBlock reads the colon that ends the heading of a block, and checks that an indented line follows.
func (p *languageParser) openBlock(heading token) {
	p.expect(":")
	p.endLine()
	if p.peek().kind == endToken || p.peek().column <= heading.column {
		p.failAt(heading, "the lines that belong to %s must follow it, indented", heading.text)
	}
}

func (p *languageParser) endLine() { p.expectKind(newlineToken, "the end of the line") }

func (p *languageParser) statement() []step {
	heading := p.peek()
	switch {
	case p.take("repeat"):
		return p.repeat(heading)
	case p.take("require"):
		return []step{p.requirement()}
	case p.take("if"):
		return []step{p.branch(heading)}
	case p.is("one") && strings.EqualFold(p.tokens[p.at+1].text, "of") && p.tokens[p.at+2].text == ":":
		p.at += 2
		return []step{p.oneOf(heading)}
	}
	return p.line()
}

func (p *languageParser) requirement() assertion {
	defer p.endLine()
	return assertion{p.expression()}
}

func (p *languageParser) branch(heading token) *branch {
	b := &branch{id: p.newID(), condition: p.expression()}
	b.then = p.scoped(heading, nil)
	if heading.column == p.peek().column && p.take("else") {
		b.otherwise = p.scoped(heading, nil)
	}
	return b
}

// scoped reads the colon and the block of a heading. The block is the body of loop, unless that is nil.
func (p *languageParser) scoped(heading token, loop *repeat) []step {
	defer p.enter(loop)()
	p.openBlock(heading)
	return p.block()
}

// oneOf reads kinds of line. Each may be followed by what it requires.
func (p *languageParser) oneOf(heading token) *oneOf {
	choice := &oneOf{id: p.newID()}
	p.openBlock(heading)
	for column := p.peek().column; p.continuesBlock(column); {
		leave := p.enter(nil)
		option := p.line()
		for p.peek().column >= column && p.take("require") {
			option = append(option, p.requirement())
		}
		leave()
		choice.options = append(choice.options, option)
	}
	return choice
}

func (p *languageParser) repeat(heading token) []step {
	loop := &repeat{id: p.newID(), index: p.newVariable("index"), firstIndex: 1}
	if !p.is("until") {
		loop.fewest, loop.most = p.countOrRange()
	}
	switch {
	case p.take("until"):
		p.until(loop)
	case loop.fewest != loop.most:
		p.fail(`a repeat with no fixed count needs an ending: until eof, or until "0"`)
	default:
		loop.count = loop.most
	}

	// The clauses name fields of the body, so they are read after it.
	clauses := p.at
	for !p.is(":") && p.peek().kind != newlineToken && p.peek().kind != endToken {
		p.next()
	}
	if !p.is(":") {
		p.fail("a repeat ends with a colon")
	}
	loop.body = p.scoped(heading, loop)
	after := p.at
	p.at = clauses
	steps := append([]step{loop}, p.clauses(loop)...)
	p.at = after
	return steps
}

// countOrRange reads n or 1..n. For the first, it returns the same expression twice.
func (p *languageParser) countOrRange() (fewest, most *expr.Expr) {
	fewest = p.sum()
	if p.take("..") {
		return fewest, p.sum()
	}
	return fewest, fewest
}

func (p *languageParser) until(loop *repeat) {
	if p.take("eof") {
		loop.ending = atFileEnd
		return
	}
	loop.ending = atSentinel
	loop.sentinel = strings.Fields(p.expectKind(stringToken, `eof, or the last line in quotes, such as "0 0"`).text)
	if len(loop.sentinel) == 0 {
		p.fail("the line that ends a repeat cannot be blank")
	}
}

// clauses gives a loop its rules, and returns the assertions that follow it.
func (p *languageParser) clauses(loop *repeat) []step {
	var assertions []step
	for p.peek().kind != endToken && !p.is(":") {
		switch {
		case p.take("as"):
			p.shape(loop)
		case !p.take("with", ","):
			p.expected("as, with or a colon")
		case p.take("distinct"):
			loop.distinct = append(loop.distinct, p.fieldsOf(loop))
		default:
			assertions = append(assertions, assertion{p.loopCondition(loop)})
		}
	}
	return assertions
}

// loopCondition also tells the writer of a bound such as sum(n) <= 2e5, which chance would not keep to in a large input.
func (p *languageParser) loopCondition(loop *repeat) *expr.Expr {
	condition := p.expression()
	for _, x := range condition.Conjuncts() {
		if x.Op != "<=" || x.Args[0].Op != expr.Sum {
			continue
		}
		for _, s := range loop.body {
			f, isField := s.(*field)
			isSummed := func(fed feed) bool { return fed.slot == x.Args[0].Slot && fed.value.Op == expr.Variable }
			if isField && slices.ContainsFunc(f.feeds, isSummed) {
				f.total = x.Args[1]
			}
		}
	}
	return condition
}

func (p *languageParser) shape(loop *repeat) {
	switch {
	case p.take("graph"):
		p.graph(loop, &graph{})
	case p.take("tree"):
		p.graph(loop, &graph{simple: true, connected: true, acyclic: true})
	case p.take("grid"):
		p.grid(loop)
	default:
		p.expected("graph, tree or grid")
	}
}

func (p *languageParser) graph(loop *repeat, g *graph) {
	ends := p.fieldsOf(loop)
	if len(ends) != 2 || ends[0] == ends[1] || ends[0].kind != expr.Integer || ends[1].kind != expr.Integer {
		p.fail("a graph takes the two whole numbers that make an edge, as in graph(u, v)")
		return
	}
	g.from = ends[0]
	g.to = ends[1]
	g.first = p.outerBound(loop, expr.Min, g.from.min, g.to.min)
	g.last = p.outerBound(loop, expr.Max, g.from.max, g.to.max)
	g.rising = loop.changes(g.to.min) || loop.changes(g.from.max)
	g.falling = loop.changes(g.to.max) || loop.changes(g.from.min)
	isTree := g.acyclic
	for p.peek().kind == nameToken && !p.is("with", "as") {
		switch {
		case p.take("simple"):
			g.simple = true
		case p.take("connected"):
			g.connected = true
		case p.take("acyclic"):
			g.acyclic = true
		case !isTree && p.take("directed"):
			g.directed = true
		default:
			p.expected("simple, connected, acyclic or, for a graph, directed")
		}
	}
	loop.graph = g
}

// outerBound is the wider of the bounds of an edge's ends, leaving out one that changes from round to round, as u+1 does.
func (p *languageParser) outerBound(loop *repeat, wider expr.Op, bounds ...*expr.Expr) *expr.Expr {
	bounds = slices.DeleteFunc(bounds, loop.changes)
	switch len(bounds) {
	case 0:
		p.fail("the vertices of a graph need bounds that are the same for every edge, such as 1..n")
		return whole(0)
	case 1:
		return bounds[0]
	}
	return &expr.Expr{Op: wider, Args: bounds}
}

func (p *languageParser) grid(loop *repeat) {
	loop.grid = &grid{}
	for _, s := range loop.body {
		if f, isField := s.(*field); isField && f.alphabet != nil {
			loop.grid.row = f
		}
	}
	if loop.grid.row == nil {
		p.fail(`a grid needs a row of letters, such as row[c] of ".#"`)
	}
	for p.take("once") {
		letters := []rune(p.expectKind(stringToken, "a letter in quotes").text)
		if len(letters) != 1 || !loop.grid.row.alphabet.has(letters[0]) || slices.Contains(loop.grid.once, letters[0]) {
			p.fail("each once takes another of the row's letters")
			return
		}
		if len(loop.grid.once) == maxAlphabetRanges {
			p.fail("a grid may have once for at most %d letters", maxAlphabetRanges)
		}
		loop.grid.once = append(loop.grid.once, letters[0])
	}
}
