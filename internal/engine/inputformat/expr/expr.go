package expr

import (
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"
)

// Op says what an expression does. Besides those named here, there are the operators
// + - * / % ^ < <= > >= == != && || and !, each spelled as itself.
type Op string

// The operations that are not operators.
const (
	Constant Op = "constant"
	Variable Op = "variable"
	// Element is the element of the array in Slot at the indexes in Args.
	Element Op = "element"

	Abs Op = "abs"
	Min Op = "min"
	Max Op = "max"
	// Bytes and Length measure a string, and Occurrences counts one string in another.
	Bytes       Op = "bytes"
	Length      Op = "length"
	Occurrences Op = "occurrences"

	// These take the list in Slot.
	Sum      Op = "sum"
	Smallest Op = "smallest"
	Largest  Op = "largest"
	// InArray looks for Args[0] in the array in Slot, and Unique takes a Variable for each array.
	InArray Op = "inarray"
	Unique  Op = "unique"

	// These ask the Lookahead.
	AtEnd       Op = "atend"
	NextIsOneOf Op = "next"
)

// Expr is a tree that never changes once it is parsed.
type Expr struct {
	Op    Op
	Args  []*Expr
	Value Value
	Slot  int
	// Text is the expression as its author wrote it.
	Text string
}

// Parts yields the expression and all that is within it. A nil one has no parts.
func (x *Expr) Parts() iter.Seq[*Expr] {
	return func(yield func(*Expr) bool) {
		for stack := []*Expr{x}; x != nil && len(stack) > 0; {
			part := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if !yield(part) {
				return
			}
			for i := len(part.Args) - 1; i >= 0; i-- {
				stack = append(stack, part.Args[i])
			}
		}
	}
}

// Slots lists the variables and arrays that the expression reads.
func (x *Expr) Slots() []int {
	var slots []int
	for part := range x.Parts() {
		if part.Op == Variable || part.Op == Element {
			slots = append(slots, part.Slot)
		}
	}
	return slots
}

// LooksAhead reports whether the expression depends on text that is not yet read.
func (x *Expr) LooksAhead() bool {
	for part := range x.Parts() {
		if part.Op == AtEnd || part.Op == NextIsOneOf {
			return true
		}
	}
	return false
}

// Conjuncts splits an expression at && into what must all hold.
func (x *Expr) Conjuncts() []*Expr {
	if x.Op != "&&" {
		return []*Expr{x}
	}
	return append(x.Args[0].Conjuncts(), x.Args[1].Conjuncts()...)
}

// Eval works an expression out.
func (e *Env) Eval(x *Expr) (Value, error) {
	if err := e.Spend(1); err != nil {
		return Value{}, err
	}
	switch x.Op {
	case Constant:
		return x.Value, nil
	case Variable, Element:
		return e.lookUp(x)
	case Sum, Smallest, Largest:
		return e.aggregate(x)
	case Unique:
		unique, err := e.unique(x.Args)
		return Bool(unique), err
	case AtEnd:
		return Bool(e.Lookahead != nil && e.Lookahead.AtEnd()), nil
	}
	first, err := e.Eval(x.Args[0])
	if err != nil {
		return Value{}, err
	}
	if len(x.Args) == 1 {
		return e.unary(x, first)
	}
	if x.Op == "&&" && !first.IsTrue() || x.Op == "||" && first.IsTrue() {
		return Bool(first.IsTrue()), nil
	}
	second, err := e.Eval(x.Args[1])
	if err != nil {
		return Value{}, err
	}
	return e.binary(x.Op, first, second)
}

func (e *Env) lookUp(x *Expr) (Value, error) {
	v := &e.variables[x.Slot]
	value := v.value
	defined := v.defined
	if x.Op == Element {
		at, err := e.position(x)
		if err != nil {
			return Value{}, err
		}
		value, defined = v.element(at)
	}
	if !defined {
		return Value{}, fmt.Errorf("%s has no value", x.Text)
	}
	return value, nil
}

func (e *Env) unary(x *Expr, arg Value) (Value, error) {
	switch x.Op {
	case "!":
		return Bool(!arg.IsTrue()), nil
	case "-":
		return e.calculate("-", Int(0), arg)
	case Abs:
		if arg.Kind() != Text && Compare(arg, Int(0)) >= 0 {
			return arg, nil
		}
		return e.calculate("-", Int(0), arg)
	case InArray:
		found, err := e.inArray(arg, x.Slot)
		return Bool(found), err
	}
	if arg.Kind() != Text {
		return Value{}, fmt.Errorf("%s takes a string", x.Text)
	}
	switch x.Op {
	case Bytes:
		return Int(int64(len(arg.String()))), nil
	case Length:
		return Int(int64(utf8.RuneCountInString(arg.String()))), e.Spend(arg.words())
	}
	return Bool(e.Lookahead != nil && e.Lookahead.NextIsOneOf(arg.String())), e.Spend(arg.words())
}

func (e *Env) binary(op Op, a, b Value) (Value, error) {
	switch op {
	case "&&", "||":
		return Bool(b.IsTrue()), nil
	case "+", "-", "*", "/", "%", "^":
		return e.calculate(op, a, b)
	case Occurrences:
		return Int(int64(strings.Count(a.String(), b.String()))), e.spendOn(a.words(), b.words())
	}
	order, err := e.Compare(a, b)
	if err != nil {
		return Value{}, err
	}
	switch {
	case op == Min && order <= 0, op == Max && order >= 0:
		return a, nil
	case op == Min, op == Max:
		return b, nil
	case order < 0:
		return Bool(op == "<" || op == "<=" || op == "!="), nil
	case order > 0:
		return Bool(op == ">" || op == ">=" || op == "!="), nil
	}
	return Bool(op == "==" || op == "<=" || op == ">="), nil
}

func (e *Env) aggregate(x *Expr) (Value, error) {
	list := e.variables[x.Slot].list
	if len(list) == 0 && x.Op == Sum {
		return Int(0), nil
	}
	if len(list) == 0 {
		return Value{}, fmt.Errorf("%s is taken of nothing", x.Text)
	}
	op := Op("+")
	switch x.Op {
	case Smallest:
		op = Min
	case Largest:
		op = Max
	}
	result := list[0]
	for _, value := range list[1:] {
		var err error
		if result, err = e.binary(op, result, value); err != nil {
			return Value{}, err
		}
	}
	return result, e.Spend(len(list))
}
