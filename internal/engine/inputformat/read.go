package inputformat

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/engine/inputformat/expr"
)

// reader follows a format over a text. Its fields are read in read_fields.go, and its loops' rules kept in read_rules.go.
type reader struct {
	machine
	cursor
	// record is nil where the text is only validated.
	record *record
	// loose means that only the layout is held to, and no bound, alphabet or rule.
	loose bool
}

func (f *Format) newReader(input []byte, work int) *reader {
	if !f.exact {
		input = asTyped(input)
	}
	r := &reader{machine: newMachine(f, work), cursor: cursor{text: input, line: 1, lastLine: 1}}
	r.env.Lookahead = &r.cursor
	return r
}

// asTyped undoes what an editor may do in saving a file. It copies nothing from a plain one, which may be large.
func asTyped(input []byte) []byte {
	if len(input) > 0 && input[0] >= 0xef {
		input = text.Decode(input)
	}
	if bytes.IndexByte(input, '\r') >= 0 {
		input = []byte(text.WithLF(string(input)))
	}
	return input
}

// read returns nil or an *engine.InputError.
func (r *reader) read() error {
	err := r.steps(r.format.steps)
	if err == nil {
		err = r.endOfFile()
	}
	_, isRefusal := errors.AsType[*engine.InputError](err)
	switch {
	case err == nil, isRefusal:
		return err
	case errors.Is(err, expr.ErrTooMuchWork):
		return refuse(r.line, CodeTooMuchWork, "the format takes more work than the limit allows for an input of this size")
	}
	return refuse(r.line, CodeBrokenFormat, "the format cannot be followed here: %v", err)
}

func refuse(line int, code, format string, args ...any) error {
	return engine.Refuse(line, code, "%s", storable(fmt.Sprintf(format, args...)))
}

func (r *reader) steps(steps []step) error {
	for _, s := range steps {
		if err := r.step(s); err != nil {
			return err
		}
	}
	return r.env.Spend(len(steps))
}

func (r *reader) step(s step) error {
	switch s := s.(type) {
	case *field:
		return r.field(s)
	case literal:
		return r.literal(s)
	case endOfLine:
		return r.endOfLine()
	case *repeat:
		return r.repeat(s)
	case *branch:
		return r.branch(s)
	case *oneOf:
		return r.oneOf(s)
	case assertion:
		return r.assertion(s)
	case assignment:
		r.record.assigned(s)
		return r.assign(s)
	case unset:
		r.env.Unset(s.slot)
		return nil
	}
	return r.endOfFile()
}

func (r *reader) literal(s literal) error {
	value, err := r.env.Eval(s.text)
	if err != nil {
		return err
	}
	if value.Kind() != expr.Text {
		return fmt.Errorf("%s is not a string", s.text.Text)
	}
	want := value.String()
	if !r.format.exact {
		return r.fixedWord(want)
	}
	if len(r.rest()) < len(want) || string(r.rest()[:len(want)]) != want {
		return refuse(r.line, CodeUnexpectedText, "expected %s, but found %s", describe([]byte(want)), r.found())
	}
	r.advance(len(want))
	return nil
}

func (r *reader) fixedWord(want string) error {
	word := r.word()
	if len(word) == 0 {
		return r.missing(quote(want))
	}
	if string(word) != want {
		return refuse(r.line, CodeUnexpectedText, "expected %s, but found %s", quote(want), quote(string(word)))
	}
	r.record.word(want)
	return nil
}

// found describes what comes next in the input.
func (r *reader) found() string {
	rest := r.rest()
	if end := bytes.IndexAny(rest[:min(len(rest), 100)], " \n"); end >= 0 {
		return describe(rest[:max(1, end)])
	}
	return describe(rest[:min(len(rest), 100)])
}

func describe(piece []byte) string {
	switch string(piece) {
	case "":
		return "the end of the input"
	case " ":
		return "a space"
	case "\n":
		return "the end of the line"
	case "\r":
		return "a carriage return"
	}
	return quote(string(piece))
}

func (r *reader) missing(what string) error {
	if r.inLine {
		return refuse(r.line, engine.CodeMissingNumber, "the line ends before %s", what)
	}
	if r.at == 0 {
		return refuse(1, engine.CodeMissingNumber, "the input is empty, but must start with %s", what)
	}
	return refuse(r.lastLine+1, engine.CodeMissingNumber, "the input ends before %s", what)
}

func (r *reader) endOfLine() error {
	if !r.endLine() {
		return refuse(r.line, engine.CodeSurplusNumber, "the line should end, but goes on with %s", r.found())
	}
	r.record.endLine()
	return nil
}

func (r *reader) endOfFile() error {
	if !r.format.exact {
		r.seekWord()
	}
	if !r.AtEnd() {
		return refuse(r.line, engine.CodeSurplusNumber, "the input should end, but goes on with %s", r.found())
	}
	return nil
}

func (r *reader) assertion(s assertion) error {
	if r.loose {
		return nil
	}
	holds, err := r.holds(s.condition)
	if err != nil || holds {
		return err
	}
	return refuse(r.lastLine, CodeBrokenRule, "%.200s does not hold%s", s.condition.Text, r.valuesIn(s.condition))
}

// valuesIn says what the first few variables of an expression are, as in " (u is 2, v is 2)".
func (r *reader) valuesIn(x *expr.Expr) string {
	const maxShown = 4
	var shown []string
	for part := range x.Parts() {
		if !slices.Contains([]expr.Op{expr.Variable, expr.Element, expr.Sum, expr.Smallest, expr.Largest, expr.Bytes, expr.Length, expr.Occurrences}, part.Op) {
			continue
		}
		value, err := r.env.Eval(part)
		if err != nil || len(shown) == maxShown {
			continue
		}
		if said := clip(part.Text) + " is " + show(value); !slices.Contains(shown, said) {
			shown = append(shown, said)
		}
	}
	if len(shown) == 0 {
		return ""
	}
	return " (" + strings.Join(shown, ", ") + ")"
}

func show(value expr.Value) string {
	if value.Kind() == expr.Text {
		return quote(value.String())
	}
	return clip(value.String())
}

func (r *reader) branch(b *branch) error {
	holds, err := r.holds(b.condition)
	if err != nil {
		return err
	}
	if holds {
		r.record.decided(b.id, 0)
		return r.steps(b.then)
	}
	r.record.decided(b.id, 1)
	return r.steps(b.otherwise)
}

// oneOf takes the first kind whose fixed words and count of words fit the line. Failing that
// it takes one that starts as the line does, so that the refusal can say what is amiss.
func (r *reader) oneOf(choice *oneOf) error {
	r.seekWord()
	best := -1
	bestFit := 0
	for i, option := range choice.options {
		fitting, whole, err := r.fit(option)
		if err != nil {
			return err
		}
		if whole || fitting > bestFit {
			best = i
			bestFit = fitting
		}
		if whole {
			break
		}
	}
	if best < 0 && r.AtEnd() {
		return r.missing("its next line")
	}
	if best < 0 {
		return refuse(r.line, CodeUnexpectedText, "the line starts with %s, as none of its kinds does", r.found())
	}
	r.record.decided(choice.id, best)
	return r.steps(choice.options[best])
}

// fit counts the words of the next line that suit a kind of line, as far as can be told without reading them.
func (r *reader) fit(option []step) (fitting int, whole bool, err error) {
	ahead := r.cursor
	for _, s := range option {
		suits := false
		switch s := s.(type) {
		case literal:
			suits = string(ahead.word()) == s.text.Value.String()
		case *field:
			word := ahead.word()
			suits = len(word) > 0 && (s.kind == expr.Text || numberLength(word, true) == len(word))
			whole = suits && s.alphabet.has(' ')
		case endOfLine:
			whole = ahead.atLineEnd()
		default:
			whole = true
		}
		if whole || !suits {
			break
		}
		fitting++
	}
	return fitting, whole, r.env.Spend(1 + ahead.at - r.at)
}

func (r *reader) repeat(loop *repeat) error {
	fewest, most, err := r.counts(loop.fewest, loop.most, 0)
	if err == nil && loop.ending == afterCount {
		most, err = r.count(loop.count)
	}
	if err != nil {
		return err
	}
	if loop.ending == atLineEnd && fewest == 0 {
		r.claimLine()
	}
	rules, err := r.startRules(loop)
	if err != nil {
		return err
	}
	run := r.record.startRun(loop)
	round := 0
	for ; ; round++ {
		more, err := r.hasRound(loop, round, most)
		if err != nil {
			return err
		}
		if !more {
			break
		}
		r.record.startRound(run)
		if err := r.readRound(loop, round, rules); err != nil {
			return err
		}
	}
	r.record.endRun(run)
	if round < fewest || round > most {
		return refuse(r.lastLine, CodeBrokenRule, "%s %d times, but must come %s times", loop.subject(), round, showRange(loop.fewest, loop.most, fewest, most))
	}
	if err := rules.finish(); err != nil {
		return err
	}
	return r.readSentinel(loop)
}

func (loop *repeat) subject() string {
	if loop.array != "" {
		return loop.array + " comes"
	}
	return "the repeated lines come"
}

func (r *reader) hasRound(loop *repeat, round, count int) (bool, error) {
	if err := r.startRound(loop, round); err != nil {
		return false, err
	}
	switch loop.ending {
	case afterCount:
		return round < count, nil
	case whileTrue:
		return r.holds(loop.condition)
	}
	r.seekWord()
	if loop.ending != atSentinel || r.AtEnd() {
		return !r.atLineEnd(), nil
	}
	ahead := r.cursor
	for _, word := range loop.sentinel {
		if string(ahead.word()) != word {
			return true, r.env.Spend(ahead.at - r.at)
		}
	}
	return !ahead.atLineEnd(), r.env.Spend(ahead.at - r.at)
}

func (r *reader) readRound(loop *repeat, round int, rules *rules) error {
	if round > 0 {
		if err := r.steps(loop.separator); err != nil {
			return err
		}
	}
	if err := r.steps(loop.body); err != nil {
		return err
	}
	return rules.checkRound(round)
}

func (r *reader) readSentinel(loop *repeat) error {
	if loop.ending != atSentinel {
		return nil
	}
	if r.AtEnd() {
		return r.missing("the line " + quote(strings.Join(loop.sentinel, " ")))
	}
	for _, word := range loop.sentinel {
		if err := r.fixedWord(word); err != nil {
			return err
		}
	}
	return r.endOfLine()
}

// showRange writes a range as its author did, and adds the values of the bounds that vary: "1..n (5)".
func showRange(low, high *expr.Expr, lowValue, highValue any) string {
	written := clip(low.Text) + ".." + clip(high.Text)
	values := clip(fmt.Sprint(lowValue)) + ".." + clip(fmt.Sprint(highValue))
	if low == high {
		written = clip(high.Text)
	}
	if low == high || low.Op == expr.Constant {
		values = clip(fmt.Sprint(highValue))
	}
	if low.Op == expr.Constant && high.Op == expr.Constant {
		return written
	}
	return written + " (" + values + ")"
}
