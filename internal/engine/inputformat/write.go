package inputformat

import (
	"errors"
	"strings"

	"github.com/airjudge/airjudge/internal/engine/inputformat/expr"
)

// chooser makes the decisions that a format leaves open. It need not keep to the rules, since the text is read back.
type chooser interface {
	integer(f *field, low, high expr.Value) string
	real(f *field, low, high expr.Value, fewestDecimals, mostDecimals int) string
	string(f *field, fewest, most int) string
	// option picks one of so many ways for a step to go on.
	option(node, count int) int
	// rounds says how long a loop with no count is.
	rounds(loop *repeat, fewest, most int) int
	// prepare is told of a loop before its first round.
	prepare(loop *repeat, rounds int) error
	// retry reports whether to write a round again, which has broken a rule so many times.
	retry(failures int) bool
}

var (
	// errRuleBroken is what another try of the same round may mend.
	errRuleBroken = errors.New("a rule is broken")
	errGaveUp     = errors.New("a round keeps breaking a rule")
	errTooLong    = errors.New("the text is too long")
)

// writer follows a format to make a text.
type writer struct {
	*machine
	chooser  chooser
	out      output
	maxBytes int
}

// write returns a valid text of at most maxBytes. The work that is left in m pays for reading it back too.
func write(m *machine, c chooser, maxBytes int) ([]byte, error) {
	w := &writer{machine: m, chooser: c, out: output{exact: m.format.exact}, maxBytes: maxBytes}
	if err := w.steps(m.format.steps); err != nil {
		return nil, err
	}
	r := m.format.newReader(w.out.bytes, m.env.WorkLeft())
	refusal := r.read()
	if err := m.env.Spend(m.env.WorkLeft() - r.env.WorkLeft()); err != nil {
		return nil, err
	}
	if refusal != nil {
		return nil, refusal
	}
	return w.out.bytes, nil
}

func (w *writer) steps(steps []step) error {
	for _, s := range steps {
		if err := w.step(s); err != nil {
			return err
		}
		if len(w.out.bytes) > w.maxBytes {
			return errTooLong
		}
	}
	return w.env.Spend(len(steps))
}

func (w *writer) step(s step) error {
	switch s := s.(type) {
	case *field:
		return w.field(s)
	case literal:
		value, err := w.env.Eval(s.text)
		w.out.word(value.String())
		return err
	case endOfLine:
		w.out.endLine()
	case *repeat:
		return w.repeat(s)
	case *branch:
		return w.branch(s)
	case *oneOf:
		return w.steps(s.options[w.chooser.option(s.id, len(s.options))])
	case assertion:
		return w.assertion(s)
	case assignment:
		return w.assign(s)
	case unset:
		w.env.Unset(s.slot)
	}
	return nil
}

func (w *writer) assertion(s assertion) error {
	if s.condition.LooksAhead() {
		return nil
	}
	holds, err := w.holds(s.condition)
	if err == nil && !holds {
		return errRuleBroken
	}
	return err
}

func (w *writer) field(f *field) error {
	// Choosing takes some ten times as long as a plain step.
	const workToChoose = 10
	text, err := chooseFor(w.machine, w.chooser, f, w.maxBytes)
	if err != nil {
		return err
	}
	if err := w.env.Spend(workToChoose + len(text)); err != nil {
		return err
	}
	w.out.word(text)
	value, err := w.valueOf(f, text)
	if err != nil {
		return err
	}
	return w.keep(f, value)
}

func (m *machine) valueOf(f *field, text string) (expr.Value, error) {
	if f.kind == expr.Text {
		return expr.String(text), nil
	}
	value, err := m.env.Number(text)
	if f.kind == expr.Real {
		value = value.AsReal()
	}
	return value, err
}

func chooseFor(m *machine, c chooser, f *field, maxBytes int) (string, error) {
	if f.kind == expr.Text {
		fewest, most, err := m.counts(f.min, f.max, 1)
		switch {
		case err != nil, fewest > most:
			return "", errRuleBroken
		case fewest > maxBytes:
			return "", errTooLong
		}
		return c.string(f, fewest, min(most, maxBytes)), nil
	}
	low, high, err := m.bounds(f)
	if err != nil {
		return "", err
	}
	if order, err := m.env.Compare(low, high); err != nil || order > 0 {
		return "", errRuleBroken
	}
	if f.kind == expr.Integer {
		return c.integer(f, low, high), nil
	}
	const maxDecimals = 100
	fewest, most, err := m.counts(f.minDecimals, f.maxDecimals, 0)
	if err != nil || fewest > min(most, maxDecimals) {
		return "", errRuleBroken
	}
	text := c.real(f, low, high, fewest, most)
	if f.notation == scientific && !strings.ContainsAny(text, "eE") {
		text += "e0"
	}
	return text, nil
}

// branch takes a condition on what is not yet written for a free choice.
func (w *writer) branch(b *branch) error {
	holds, err := w.holds(b.condition)
	if b.condition.LooksAhead() {
		holds = w.chooser.option(b.id, 2) == 0
	} else if err != nil {
		return err
	}
	if holds {
		return w.steps(b.then)
	}
	return w.steps(b.otherwise)
}

// untilFalse stands for the count of a loop that its condition ends.
const untilFalse = -1

func (w *writer) roundsOf(loop *repeat) (int, error) {
	switch {
	case loop.ending == afterCount:
		return w.count(loop.count)
	case loop.ending == whileTrue && !loop.condition.LooksAhead():
		return untilFalse, nil
	}
	fewest, most, err := w.counts(loop.fewest, loop.most, 0)
	if err != nil || fewest > most {
		return 0, errRuleBroken
	}
	return w.chooser.rounds(loop, fewest, most), nil
}

func (w *writer) repeat(loop *repeat) error {
	rounds, err := w.roundsOf(loop)
	if err != nil {
		return err
	}
	if rounds > w.maxBytes {
		return errTooLong
	}
	if err := w.startLoop(loop); err != nil {
		return err
	}
	if err := w.chooser.prepare(loop, max(0, rounds)); err != nil {
		return err
	}
	seen := make([]map[expr.Key]bool, len(loop.distinct))
	for i := range seen {
		seen[i] = map[expr.Key]bool{}
	}
	for round := 0; ; round++ {
		if err := w.startRound(loop, round); err != nil {
			return err
		}
		more := round < rounds
		if rounds == untilFalse {
			if more, err = w.holds(loop.condition); err != nil {
				return err
			}
		}
		if !more {
			break
		}
		if err := w.writeRound(loop, round, seen); err != nil {
			return err
		}
	}
	if loop.ending == atSentinel {
		w.out.word(strings.Join(loop.sentinel, " "))
		w.out.endLine()
	}
	return nil
}

// writeRound tries again where a round breaks a rule, since starting the whole input again would seldom end.
func (w *writer) writeRound(loop *repeat, round int, seen []map[expr.Key]bool) error {
	if round > 0 {
		if err := w.steps(loop.separator); err != nil {
			return err
		}
	}
	start := len(w.out.bytes)
	for failures := 1; ; failures++ {
		err := w.steps(loop.body)
		if err == nil {
			err = w.noteDistinct(loop, seen)
		}
		if !errors.Is(err, errRuleBroken) {
			return err
		}
		if !w.chooser.retry(failures) {
			return errGaveUp
		}
		w.out.bytes = w.out.bytes[:start]
	}
}

func (w *writer) noteDistinct(loop *repeat, seen []map[expr.Key]bool) error {
	keys := make([]expr.Key, len(seen))
	for i, tuple := range loop.distinct {
		var err error
		if keys[i], err = w.keyOf(tuple); err != nil {
			return err
		}
		if seen[i][keys[i]] {
			return errRuleBroken
		}
	}
	for i, key := range keys {
		seen[i][key] = true
	}
	return nil
}
