package expr

import (
	"errors"
	"fmt"
)

// ErrTooMuchWork means that an Env has done all the work, or holds all the elements, that it was allowed.
var ErrTooMuchWork = errors.New("too much work")

const (
	// storeWork is the price of setting an element.
	storeWork = 40
	// The arrays may hold baseElements at once, and one more for every workPerElement steps that are allowed.
	baseElements   = 1_000_000
	workPerElement = 200
)

// Lookahead is what an expression may ask about the text that is not yet read.
type Lookahead interface {
	AtEnd() bool
	NextIsOneOf(characters string) bool
}

// Env holds the variables of one pass over an input, by slot, and counts its work.
type Env struct {
	Lookahead Lookahead

	variables              []variable
	workLeft, elementsLeft int
}

// variable may be a scalar and an array at once, as in Checktestdata.
type variable struct {
	value   Value
	defined bool
	// list has the elements 0, 1, 2 and so on, for as long as they are set in order, and sparse has the rest.
	list   []Value
	sparse map[position]Value
	// members counts the elements by value. It is nil until someone asks.
	members map[Key]int
}

// position is where an element is in its array.
type position struct {
	dimensions int
	key        Key
}

func listPosition(i int) position { return position{dimensions: 1, key: Key{first: int64(i)}} }

// NewEnv makes an Env that may take so many steps. A step is about ten nanoseconds.
func NewEnv(slots, work int) *Env {
	return &Env{variables: make([]variable, slots), workLeft: work, elementsLeft: baseElements + work/workPerElement}
}

// Spend counts work, and returns ErrTooMuchWork once it is used up.
func (e *Env) Spend(steps int) error {
	e.workLeft -= steps
	if e.workLeft < 0 {
		return ErrTooMuchWork
	}
	return nil
}

// WorkLeft is negative once the work is used up.
func (e *Env) WorkLeft() int { return e.workLeft }

// Assign sets a Variable or an Element.
func (e *Env) Assign(target *Expr, value Value) error {
	v := &e.variables[target.Slot]
	if target.Op == Variable {
		v.value = value
		v.defined = true
		return nil
	}
	at, err := e.position(target)
	if err != nil {
		return err
	}
	return e.store(v, at, value)
}

// Append adds an element to the end of a list.
func (e *Env) Append(slot int, value Value) error {
	v := &e.variables[slot]
	return e.store(v, listPosition(len(v.list)), value)
}

// Unset forgets a variable with all of its elements.
func (e *Env) Unset(slot int) {
	e.elementsLeft += e.variables[slot].size()
	e.variables[slot] = variable{}
}

func (e *Env) store(v *variable, at position, value Value) error {
	old, existed := v.element(at)
	if !existed {
		e.elementsLeft--
	}
	if e.elementsLeft < 0 {
		return ErrTooMuchWork
	}
	if v.members != nil {
		if existed {
			v.forget(KeyOf(old))
		}
		v.members[KeyOf(value)]++
	}
	switch {
	case v.isListed(at):
		v.list[at.key.first] = value
	case !existed && at == listPosition(len(v.list)):
		v.list = append(v.list, value)
	case v.sparse == nil:
		v.sparse = map[position]Value{at: value}
	default:
		v.sparse[at] = value
	}
	return e.Spend(storeWork + value.words() + len(at.key.rest))
}

func (v *variable) forget(member Key) {
	v.members[member]--
	if v.members[member] == 0 {
		delete(v.members, member)
	}
}

func (v *variable) isListed(at position) bool {
	return at.dimensions == 1 && at.key.rest == "" && at.key.first >= 0 && at.key.first < int64(len(v.list))
}

func (v *variable) element(at position) (Value, bool) {
	if v.isListed(at) {
		return v.list[at.key.first], true
	}
	value, found := v.sparse[at]
	return value, found
}

func (v *variable) size() int { return len(v.list) + len(v.sparse) }

// elements yields every element, in no certain order.
func (v *variable) elements(yield func(position, Value) bool) {
	for i, value := range v.list {
		if !yield(listPosition(i), value) {
			return
		}
	}
	for at, value := range v.sparse {
		if !yield(at, value) {
			return
		}
	}
}

func (e *Env) position(element *Expr) (position, error) {
	indexes := make([]Value, 0, 2)
	for _, arg := range element.Args {
		index, err := e.Eval(arg)
		if err != nil {
			return position{}, err
		}
		if index.Kind() != Integer {
			return position{}, fmt.Errorf("the index %s is not a whole number", arg.Text)
		}
		if err := e.Spend(index.words() * index.words()); err != nil {
			return position{}, err
		}
		indexes = append(indexes, index)
	}
	return position{dimensions: len(indexes), key: KeyOf(indexes...)}, nil
}

// unique reports whether the tuples that some arrays have at each position all differ.
func (e *Env) unique(arrays []*Expr) (bool, error) {
	first := &e.variables[arrays[0].Slot]
	for _, array := range arrays {
		if e.variables[array.Slot].size() != first.size() {
			return false, nil
		}
	}
	seen := make(map[Key]bool, first.size())
	tuple := make([]Value, len(arrays))
	for at := range first.elements {
		for i, array := range arrays {
			value, found := e.variables[array.Slot].element(at)
			if !found {
				return false, nil
			}
			if err := e.Spend(storeWork/4 + value.words()); err != nil {
				return false, err
			}
			tuple[i] = value
		}
		key := KeyOf(tuple...)
		if seen[key] {
			return false, nil
		}
		seen[key] = true
	}
	return true, nil
}

// inArray keeps an index of the array, since a validator tends to ask once for each line.
func (e *Env) inArray(value Value, slot int) (bool, error) {
	v := &e.variables[slot]
	if v.members == nil {
		v.members = make(map[Key]int, v.size())
		for _, element := range v.elements {
			v.members[KeyOf(element)]++
		}
	}
	return v.members[KeyOf(value)] > 0, e.Spend(storeWork/4 + value.words())
}
