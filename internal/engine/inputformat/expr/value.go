// Package expr evaluates the expressions of input formats: exact arithmetic on
// numbers of any size, strings, variables and arrays, within a bound on work.
package expr

import (
	"cmp"
	"math/big"
	"strconv"
)

// Kind is the type of a value.
type Kind int

// The kinds. A truth is the integer 0 or 1.
const (
	Integer Kind = iota
	Real
	Text
)

// Value is a number or a string. The zero Value is the integer 0.
type Value struct {
	small int64
	// boxed is nil for an integer that fits in small, as nearly all do.
	boxed *boxed
}

type boxed struct {
	kind   Kind
	number *big.Rat
	text   string
}

// Int makes an integer.
func Int(n int64) Value { return Value{small: n} }

// String makes a string.
func String(text string) Value { return Value{boxed: &boxed{kind: Text, text: text}} }

// Fraction makes a real, of a number that never changes afterwards.
func Fraction(n *big.Rat) Value { return number(Real, n) }

// Bool makes 1 of true and 0 of false.
func Bool(truth bool) Value {
	if truth {
		return Int(1)
	}
	return Int(0)
}

func number(kind Kind, n *big.Rat) Value {
	if kind == Integer && n.Num().IsInt64() {
		return Int(n.Num().Int64())
	}
	return Value{boxed: &boxed{kind: kind, number: n}}
}

// Kind says what the value is.
func (v Value) Kind() Kind {
	if v.boxed == nil {
		return Integer
	}
	return v.boxed.kind
}

// Int64 returns an integer that fits in 64 bits, and false for any other value.
func (v Value) Int64() (int64, bool) { return v.small, v.boxed == nil }

// Rat returns a number, which the caller must not change. A string counts as 0.
func (v Value) Rat() *big.Rat {
	if v.boxed == nil || v.boxed.kind == Text {
		return new(big.Rat).SetInt64(v.small)
	}
	return v.boxed.number
}

// Whole makes an integer of a real with no fraction, and leaves any other value as it is.
func (v Value) Whole() Value {
	if v.Kind() == Real && v.boxed.number.IsInt() {
		return number(Integer, v.boxed.number)
	}
	return v
}

// AsReal makes a real of an integer, so that dividing by it keeps the fraction.
func (v Value) AsReal() Value {
	if v.Kind() == Integer {
		return number(Real, v.Rat())
	}
	return v
}

// IsTrue is true of every value but the integer 0.
func (v Value) IsTrue() bool { return v != Value{} }

// String is a string itself, and a number in decimal. A real may be rounded.
func (v Value) String() string {
	switch {
	case v.boxed == nil:
		return strconv.FormatInt(v.small, 10)
	case v.boxed.kind == Text:
		return v.boxed.text
	case v.boxed.number.IsInt():
		return v.boxed.number.Num().String()
	}
	rounded, _ := v.boxed.number.Float64()
	return strconv.FormatFloat(rounded, 'g', -1, 64)
}

// Key is the same for equal values and tuples, so that they can be looked up.
type Key struct {
	first, second int64
	rest          string
}

// Size is how many bytes the key holds beyond its own.
func (k Key) Size() int { return len(k.rest) }

// KeyOf makes a key. Only keys of equally many values may be compared.
func KeyOf(values ...Value) Key {
	var key Key
	var rest []byte
	for i, v := range values {
		v = v.Whole()
		switch {
		case v.boxed == nil && i == 0:
			key.first = v.small
		case v.boxed == nil && i == 1:
			key.second = v.small
		case v.Kind() == Text:
			rest = strconv.AppendQuote(strconv.AppendInt(rest, int64(i), 10), v.boxed.text)
		default:
			rest = append(rest, strconv.Itoa(i)+"="+v.Rat().RatString()+";"...)
		}
	}
	key.rest = string(rest)
	return key
}

// Compare orders two numbers or two strings. Every number comes before every string.
func Compare(a, b Value) int {
	switch {
	case a.boxed == nil && b.boxed == nil:
		return cmp.Compare(a.small, b.small)
	case a.Kind() == Text && b.Kind() == Text:
		return cmp.Compare(a.boxed.text, b.boxed.text)
	case a.Kind() == Text || b.Kind() == Text:
		return cmp.Compare(a.Kind(), b.Kind())
	}
	return a.Rat().Cmp(b.Rat())
}

// words measures a value in machine words, for the work that it takes.
func (v Value) words() int {
	switch {
	case v.boxed == nil:
		return 1
	case v.boxed.kind == Text:
		return 1 + len(v.boxed.text)/8
	}
	return 1 + len(v.boxed.number.Num().Bits()) + len(v.boxed.number.Denom().Bits())
}
