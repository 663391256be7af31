package inputformat

import (
	"math/big"
	"strings"

	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/engine/inputformat/expr"
)

// replay writes an input from choices, and returns nil if the format refuses it.
func (f *Format) replay(choices []choice) []byte {
	const workPerChoice = 500
	r := replayer{}
	for _, c := range choices {
		r[c.node] = append(r[c.node], c)
	}
	m := newMachine(f, drawWork+workPerChoice*len(choices))
	text, _ := write(&m, r, engine.MaxInputBytes) // Most edits break some rule, and why does not matter.
	return text
}

// replayer has the choices that are left for each step, by its id. It bends each to the
// bounds that now hold, and makes the simplest where none is left. So counts always agree
// with what they count, whatever was edited.
type replayer map[int][]choice

func (r replayer) next(node int) choice {
	if len(r[node]) == 0 {
		return choice{}
	}
	c := r[node][0]
	r[node] = r[node][1:]
	return c
}

func clamp(value, low, high expr.Value) expr.Value {
	switch {
	case expr.Compare(value, low) < 0:
		return low
	case expr.Compare(value, high) > 0:
		return high
	}
	return value
}

func (r replayer) integer(f *field, low, high expr.Value) string {
	return clamp(r.next(f.id).value, low, high).String()
}

// real writes a value with as few decimals as it needs.
func (r replayer) real(f *field, low, high expr.Value, fewestDecimals, mostDecimals int) string {
	const maxDecimals = 18
	c := r.next(f.id)
	value := clamp(c.value, low, high)
	if c.text != "" && value == c.value {
		return c.text
	}
	needed, isExact := value.Rat().FloatPrec()
	if !isExact {
		needed = maxDecimals
	}
	return value.Rat().FloatString(max(fewestDecimals, min(needed, mostDecimals, maxDecimals)))
}

func (r replayer) string(f *field, fewest, most int) string {
	letters := []rune(r.next(f.id).text)
	switch {
	case f.words != nil && len(letters) == 0:
		return f.words[0]
	case f.alphabet == nil:
		return string(letters)
	case len(letters) < fewest:
		return string(letters) + strings.Repeat(string(f.alphabet[0][0]), fewest-len(letters))
	}
	return string(letters[:min(len(letters), most)])
}

func (r replayer) option(node, count int) int { return min(r.next(node).number(), count-1) }

func (r replayer) rounds(loop *repeat, fewest, most int) int {
	return min(max(r.next(loop.id).number(), fewest), most)
}

func (replayer) prepare(*repeat, int) error { return nil }

func (replayer) retry(int) bool { return false }

// number is the value of a choice that is known to be a small integer.
func (c choice) number() int {
	n, _ := c.value.Int64()
	return int(n)
}

// withInteger returns the choice with another value.
func (c choice) withInteger(n int64) choice {
	c.value = expr.Int(n)
	c.text = ""
	return c
}

// rounded returns a real's choice with so many decimals at most.
func (c choice) rounded(decimals int) choice {
	rounded, _ := new(big.Rat).SetString(c.value.Rat().FloatString(decimals)) // What one writes, the other reads.
	c.value = expr.Fraction(rounded)
	c.text = ""
	return c
}
