package inputformat

import (
	"fmt"
	"math"

	"github.com/airjudge/airjudge/internal/engine/inputformat/expr"
)

// machine is the state that the reader and the writer both keep as they follow a format.
type machine struct {
	format *Format
	env    *expr.Env
	// latest has each field's last value, and round each loop's present round from 0, by id.
	latest []expr.Value
	round  []int
}

func newMachine(f *Format, work int) machine {
	// Setting out takes time too, which counts where many inputs share one allowance.
	env := expr.NewEnv(f.slots, work-f.slots-f.nodes)
	return machine{format: f, env: env, latest: make([]expr.Value, f.nodes), round: make([]int, f.nodes)}
}

// keep gives a field its value.
func (m *machine) keep(f *field, value expr.Value) error {
	m.latest[f.id] = value
	if f.target != nil {
		if err := m.env.Assign(f.target, value); err != nil {
			return err
		}
	}
	for _, fed := range f.feeds {
		element, err := m.env.Eval(fed.value)
		if err != nil {
			return err
		}
		if err := m.env.Append(fed.slot, element); err != nil {
			return err
		}
	}
	return nil
}

func (m *machine) assign(s assignment) error {
	value, err := m.env.Eval(s.value)
	if err != nil {
		return err
	}
	return m.env.Assign(s.target, value)
}

func (m *machine) holds(condition *expr.Expr) (bool, error) {
	value, err := m.env.Eval(condition)
	return value.IsTrue(), err
}

// bounds works out the range of a number.
func (m *machine) bounds(f *field) (low, high expr.Value, err error) {
	if low, err = m.env.Eval(f.min); err != nil {
		return low, high, err
	}
	if high, err = m.env.Eval(f.max); err != nil {
		return low, high, err
	}
	if low.Kind() == expr.Text || high.Kind() == expr.Text {
		return low, high, fmt.Errorf("%s..%s is not a range of numbers", f.min.Text, f.max.Text)
	}
	return low, high, nil
}

// count works out a number of rounds, letters or digits.
func (m *machine) count(x *expr.Expr) (int, error) {
	value, err := m.env.Eval(x)
	if err != nil {
		return 0, err
	}
	n, isWhole := value.Int64()
	if !isWhole || n < 0 {
		return 0, fmt.Errorf("%s is %s, which is not a count", x.Text, clip(value.String()))
	}
	return int(min(n, math.MaxInt32)), nil
}

// counts works out a range of counts. Where that is left out, it is from fallback upwards.
func (m *machine) counts(low, high *expr.Expr, fallback int) (fewest, most int, err error) {
	if low == nil {
		return fallback, math.MaxInt32, nil
	}
	if fewest, err = m.count(low); err != nil {
		return 0, 0, err
	}
	most, err = m.count(high)
	return fewest, most, err
}

func (m *machine) startLoop(loop *repeat) error {
	for _, slot := range loop.lists {
		m.env.Unset(slot)
	}
	return m.env.Spend(len(loop.lists) + len(loop.distinct))
}

func (m *machine) startRound(loop *repeat, round int) error {
	m.round[loop.id] = round
	if loop.index != nil {
		if err := m.env.Assign(loop.index, expr.Int(int64(loop.firstIndex+round))); err != nil {
			return err
		}
	}
	return m.env.Spend(1)
}

// keyOf is the key of some fields' latest values.
func (m *machine) keyOf(tuple []*field) (expr.Key, error) {
	const workForAKey = 10
	values := make([]expr.Value, len(tuple))
	for i, f := range tuple {
		values[i] = m.latest[f.id]
	}
	key := expr.KeyOf(values...)
	return key, m.env.Spend(workForAKey*len(tuple) + key.Size())
}

// output is a text in the making. Unless it is exact, it puts a space between the words of a line.
type output struct {
	bytes []byte
	exact bool
}

func (o *output) word(text string) {
	if !o.exact && text != "" && len(o.bytes) > 0 && o.bytes[len(o.bytes)-1] != '\n' {
		o.bytes = append(o.bytes, ' ')
	}
	o.bytes = append(o.bytes, text...)
}

func (o *output) endLine() { o.bytes = append(o.bytes, '\n') }
