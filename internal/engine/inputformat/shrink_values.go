package inputformat

import (
	"slices"
	"strings"

	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/engine/inputformat/expr"
)

// isPlainInteger is true of an integer that counts nothing, and is small enough to work with.
func (c choice) isPlainInteger() bool {
	n, fits := c.value.Int64()
	return c.field != nil && c.field.kind == expr.Integer && c.field.role < countsRounds && fits && -maxMagnitude <= n && n <= maxMagnitude
}

// fieldChanges lowers many values together, which keeps their order or their ratios: first all, and then each field's.
func (in *Input) fieldChanges() []change {
	var all []int
	byField := map[*field][]int{}
	for i, c := range in.choices {
		if c.isPlainInteger() {
			all = append(all, i)
			byField[c.field] = append(byField[c.field], i)
		}
	}
	groups := [][]int{all}
	for _, f := range in.format.fields {
		if len(byField[f]) > 1 && len(byField[f]) < len(all) && len(groups) < maxEdited {
			groups = append(groups, byField[f])
		}
	}
	var changes []change
	for _, group := range groups {
		if len(group) > 1 {
			changes = append(changes, in.groupChanges(group)...)
		}
	}
	return changes
}

func (in *Input) groupChanges(group []int) []change {
	var values []int64
	for _, i := range group {
		values = append(values, int64(in.choices[i].number()))
	}
	slices.Sort(values)
	values = slices.Compact(values)
	zeroAt, hasZero := slices.BinarySearch(values, 0)
	rank := func(n int64) int64 {
		at, _ := slices.BinarySearch(values, n)
		if n > 0 && !hasZero {
			at++
		}
		return int64(at - zeroAt)
	}
	lowerings := []func(int64) int64{
		func(int64) int64 { return 0 },
		rank,
		func(n int64) int64 { return n - max(0, values[0]-1) },
		func(n int64) int64 { return n / 1000 },
		func(n int64) int64 { return n / 10 },
		func(n int64) int64 { return n / 2 },
	}
	// Values that are equal may have to stay so.
	for _, value := range values[max(0, len(values)-8):] {
		lowerings = append(lowerings, func(n int64) int64 {
			if n == value {
				return rank(n)
			}
			return n
		})
	}
	var changes []change
	for _, lower := range lowerings {
		changes = append(changes, func(choices []choice) []choice {
			for _, i := range group {
				choices[i] = choices[i].withInteger(lower(int64(choices[i].number())))
			}
			return choices
		})
	}
	return changes
}

// valueChanges makes one value simpler at a time.
func (in *Input) valueChanges() []change {
	var changes []change
	for i, c := range in.choices[:min(len(in.choices), maxEdited)] {
		for _, simpler := range c.simpler() {
			changes = append(changes, func(choices []choice) []choice {
				choices[i] = simpler
				return choices
			})
		}
	}
	return changes
}

func (c choice) simpler() []choice {
	var simpler []choice
	switch {
	case c.isPlainInteger():
		for _, n := range engine.Lowered(int64(c.number())) {
			simpler = append(simpler, c.withInteger(n))
		}
	case c.field == nil, c.field.role >= countsRounds:
	case c.field.kind == expr.Integer:
		simpler = append(simpler, c.withInteger(0), c.withInteger(maxMagnitude))
	case c.field.kind == expr.Real:
		simpler = append(simpler, c.withInteger(0), c.withInteger(1), c.rounded(0), c.rounded(1), c.rounded(2))
	case c.field.alphabet != nil:
		c.text = strings.Repeat(string(c.field.alphabet[0][0]), len([]rune(c.text)))
		simpler = append(simpler, c)
	}
	return simpler
}
