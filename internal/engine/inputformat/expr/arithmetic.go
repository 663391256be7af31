package expr

import (
	"errors"
	"math/big"
	"strconv"
	"strings"
)

const (
	// maxDigits bounds a number's digits and its exponent, and maxWords the result of arithmetic.
	maxDigits = 100_000
	maxWords  = 1 << 14
	// boxedWork is what it costs to leave 64 bits at all, in the steps that Spend counts.
	boxedWork = 20
)

var (
	errTooLarge   = errors.New("a number has more than 100000 digits")
	errNotANumber = errors.New("a string is used as a number")
	errByZero     = errors.New("a number is divided by zero")
)

// Number reads digits with an optional sign, fraction and exponent. With either of the last two it is a real.
func (e *Env) Number(text string) (Value, error) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return Int(n), nil
	}
	digits := len(text)
	if at := strings.IndexAny(text, "eE"); at >= 0 {
		exponent, err := strconv.ParseInt(text[at+1:], 10, 32)
		if err != nil {
			return Value{}, errTooLarge
		}
		digits = max(digits, int(max(exponent, -exponent)))
	}
	if digits > maxDigits {
		return Value{}, errTooLarge
	}
	if err := e.spendOn(digits/19, digits/19); err != nil {
		return Value{}, err
	}
	n, ok := new(big.Rat).SetString(text)
	if !ok {
		return Value{}, errNotANumber
	}
	if strings.ContainsAny(text, ".eE") {
		return number(Real, n), nil
	}
	return number(Integer, n), nil
}

// spendOn pays for an operation on numbers of these many words, which may take their product.
func (e *Env) spendOn(a, b int) error { return e.Spend(boxedWork + a + b + a*b/16) }

// Compare is the function of that name, paid for. It refuses a number beside a string.
func (e *Env) Compare(a, b Value) (int, error) {
	var err error
	switch {
	case a.boxed == nil && b.boxed == nil:
	case (a.Kind() == Text) != (b.Kind() == Text):
		err = errNotANumber
	case a.Kind() == Text:
		err = e.Spend(min(a.words(), b.words()))
	default:
		err = e.spendOn(a.words(), b.words())
	}
	if err != nil {
		return 0, err
	}
	return Compare(a, b), nil
}

func (e *Env) calculate(op Op, a, b Value) (Value, error) {
	if result, fits := calculateSmall(op, a, b); fits {
		return Int(result), nil
	}
	if a.Kind() == Text || b.Kind() == Text {
		return Value{}, errNotANumber
	}
	if op == "^" {
		return e.power(a, b)
	}
	words := a.words() + b.words()
	if words > maxWords {
		return Value{}, errTooLarge
	}
	if err := e.spendOn(words, words); err != nil {
		return Value{}, err
	}
	kind := max(a.Kind(), b.Kind())
	result := new(big.Rat)
	switch {
	case op == "+":
		result.Add(a.Rat(), b.Rat())
	case op == "-":
		result.Sub(a.Rat(), b.Rat())
	case op == "*":
		result.Mul(a.Rat(), b.Rat())
	case b.Rat().Sign() == 0:
		return Value{}, errByZero
	case op == "/" && kind == Real:
		result.Quo(a.Rat(), b.Rat())
	case kind == Real:
		return Value{}, errors.New("% takes whole numbers only")
	case op == "/":
		result.SetInt(new(big.Int).Quo(a.Rat().Num(), b.Rat().Num()))
	default:
		result.SetInt(new(big.Int).Rem(a.Rat().Num(), b.Rat().Num()))
	}
	return number(kind, result), nil
}

// calculateSmall handles what certainly cannot overflow.
func calculateSmall(op Op, a, b Value) (result int64, fits bool) {
	within := func(bound int64) bool {
		return a.boxed == nil && b.boxed == nil && max(a.small, b.small) < bound && min(a.small, b.small) > -bound
	}
	switch {
	case !within(1 << 62):
		return 0, false
	case op == "+":
		return a.small + b.small, true
	case op == "-":
		return a.small - b.small, true
	case op == "*" && within(1<<31):
		return a.small * b.small, true
	case op == "/" && b.small != 0:
		return a.small / b.small, true
	case op == "%" && b.small != 0:
		return a.small % b.small, true
	}
	return 0, false
}

func (e *Env) power(base, exponent Value) (Value, error) {
	n, fits := exponent.Int64()
	if !fits || n < 0 {
		return Value{}, errors.New("an exponent must be a whole number that is not negative")
	}
	b := base.Rat()
	// The powers of 0, 1 and -1 do not grow.
	bits := int64(max(b.Num().BitLen(), b.Denom().BitLen()))
	if bits > 1 && n > 64*maxWords/bits {
		return Value{}, errTooLarge
	}
	words := int((bits - 1) * n / 32)
	if err := e.spendOn(words, words); err != nil {
		return Value{}, err
	}
	raise := func(x *big.Int) *big.Int { return new(big.Int).Exp(x, big.NewInt(n), nil) }
	return number(base.Kind(), new(big.Rat).SetFrac(raise(b.Num()), raise(b.Denom()))), nil
}
