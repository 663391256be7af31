package infer

import (
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// draft is a layout with names, which can be worded as a format.
type draft struct {
	layout []*item
	tests  int
	taken  map[string]bool
}

func newDraft(layout []*item, tests int) *draft {
	d := &draft{layout: layout, tests: tests, taken: map[string]bool{}}
	// Names go first to the columns that have a customary one.
	for it := range itemsOf(layout) {
		if it.count != nil && len(it.body) > 1 {
			d.name(it.count.column, "t", "k")
		}
		if from, to := edgeOf(it); from != nil {
			vertices, _ := from.ceiling()
			d.name(vertices, "n")
			d.name(it.count.column, "m", "q")
			d.name(from, "u")
			d.name(to, "v")
			for _, weight := range it.body[0].shapes[0].scalars {
				d.name(weight, "w", "c")
			}
		}
	}
	for it := range itemsOf(layout) {
		for _, s := range it.shapes {
			for _, c := range s.scalars {
				switch {
				case c.isText():
					d.name(c, "s", "word")
				case c.steps == 0 || slices.Contains(layout, it) || s.array != nil || len(s.scalars) == 1 && d.taken["t"]:
					d.name(c, "n", "m", "k", "p", "q", "r")
				default:
					d.name(c, "x", "y", "z", "d", "e", "f")
				}
			}
			d.name(s.array, "a", "b", "c")
		}
	}
	return d
}

// itemsOf yields each item, before those within it.
func itemsOf(layout []*item) iter.Seq[*item] {
	return func(yield func(*item) bool) {
		for _, it := range layout {
			if !yield(it) {
				return
			}
			for inner := range itemsOf(it.body) {
				if !yield(inner) {
					return
				}
			}
		}
	}
}

// name gives a column, unless it is nil or has one, the first of some names that is free.
func (d *draft) name(c *column, names ...string) {
	for i := 0; c != nil && c.name == ""; i++ {
		name := names[i%len(names)]
		if i >= len(names) {
			name += strconv.Itoa(1 + i/len(names))
		}
		if !d.taken[name] {
			c.name = name
			d.taken[name] = true
		}
	}
}

func (d *draft) String() string { return strings.Join(d.lines(d.layout), "\n") + "\n" }

func indented(lines []string) []string {
	for i := range lines {
		lines[i] = "  " + lines[i]
	}
	return lines
}

func (d *draft) lines(layout []*item) []string {
	var lines []string
	for _, it := range layout {
		var shapes []string
		for _, s := range it.shapes {
			shapes = append(shapes, d.line(s))
		}
		switch len(shapes) {
		case 0:
			body := d.lines(it.body)
			if it.requirement != "" {
				body = append(body, "require "+it.requirement)
			}
			lines = slices.Concat(lines, []string{"repeat " + it.ending() + it.clauses + ":"}, indented(body))
		case 1:
			lines = append(lines, shapes...)
		default:
			lines = slices.Concat(lines, []string{"one of:"}, indented(shapes))
		}
	}
	return lines
}

func (it *item) ending() string {
	switch {
	case it.count != nil:
		return it.count.String()
	case it.sentinel != "":
		return "until " + quote(it.sentinel)
	}
	return "until eof"
}

func (c count) String() string {
	if c.column == nil {
		return strconv.Itoa(c.offset)
	}
	written := c.column.name
	if c.factor != 1 {
		written = strconv.Itoa(c.factor) + "*" + written
	}
	if c.offset != 0 {
		written += fmt.Sprintf("%+d", c.offset)
	}
	return written
}

func (d *draft) line(s *shape) string {
	var fields []string
	if s.kind != "" {
		fields = append(fields, quote(s.kind))
	}
	for _, c := range s.scalars {
		fields = append(fields, c.name+d.field(c))
	}
	switch a := s.array; {
	case a == nil:
	case s.length != nil:
		fields = append(fields, a.name+"["+s.length.String()+"]"+d.field(a))
	case s.scalars == nil && a.values > 0 && !a.notProse:
		fields = append(fields, a.name+"[1.."+roundUp(float64(a.longestLine))+"] of "+quote(a.alphabet()+" ")+hintsOf(a.phrases))
	default:
		fields = append(fields, a.name+"[1.."+roundUp(float64(a.mostWords))+"]"+d.field(a))
	}
	return strings.Join(fields, ", ")
}

// field words what follows a column's name.
func (d *draft) field(c *column) string {
	switch {
	case c.values == 0:
		return " in 0..1"
	case c.isText():
		return c.text() + c.rules
	case c.notInteger:
		return fmt.Sprintf(" in %s..%s decimals %d%s", d.lowerBound(c), roundUp(c.high), c.decimals, c.rules)
	}
	low := d.lowerBound(c)
	if floor, strictly := c.floor(); strictly {
		low = floor.name + "+1"
	} else if floor != nil {
		low = floor.name
	}
	high := roundUp(c.high)
	if ceiling, strictly := c.ceiling(); strictly {
		high = ceiling.name + "-1"
	} else if ceiling != nil {
		high = ceiling.name
	}
	return " in " + low + ".." + high + c.rules
}

// lowerBound goes down to 1, unless the tests make a higher bound plain.
func (d *draft) lowerBound(c *column) string {
	const manyTests = 10
	switch {
	case c.least != "":
		return c.least
	case c.low < 0:
		return "-" + roundUp(-c.low)
	case c.low < 1:
		return "0"
	case c.low >= 2 && c.low < 5 && d.tests >= manyTests && c.steps == 0:
		return "2"
	case c.low >= 1000 && c.high <= 10*c.low && d.tests >= manyTests:
		return written(1, int(math.Log10(c.low)))
	}
	return "1"
}

// roundUp gives the next of 0, 1, 2, 5, 10, 20 and so on, so that a bound tells next to nothing of any one test.
func roundUp(x float64) string {
	if x <= 0 {
		return "0"
	}
	for exponent := 0; ; exponent++ {
		for _, digit := range []int{1, 2, 5} {
			if float64(digit)*math.Pow10(exponent) >= x {
				return written(digit, exponent)
			}
		}
	}
}

func written(digit, exponent int) string {
	if exponent > 3 {
		return fmt.Sprintf("%de%d", digit, exponent)
	}
	return strconv.Itoa(digit) + strings.Repeat("0", exponent)
}

// text words a column of strings: as a choice among the samples' words, or by its letters.
func (c *column) text() string {
	isChoice := len(c.words) <= maxWords && c.values >= 3*len(c.words) && c.lengthColumn() == nil
	var words []string
	for _, word := range slices.Sorted(maps.Keys(c.words)) {
		isChoice = isChoice && (c.words[word] || len(word) == 1)
		words = append(words, quote(word))
	}
	if isChoice {
		return " in " + strings.Join(words, " | ")
	}
	length := "1.." + roundUp(float64(c.longest))
	if given := c.lengthColumn(); given != nil {
		length = given.name
	} else if c.shortest == c.longest && c.values > 3 && c.longest <= 10 {
		length = strconv.Itoa(c.longest)
	}
	alphabet := c.alphabet()
	described := "[" + length + "] of " + quote(alphabet)
	if c.lengthColumn() == nil && strings.Contains(alphabet, "-") {
		described += hintsOf(c.hints)
	}
	return described
}

func hintsOf(words []string) string {
	if len(words) == 0 {
		return ""
	}
	hints := " hint"
	for _, word := range words {
		hints += " " + quote(word)
	}
	return hints
}

// alphabet lists a few letters as they are. Where there are many, it takes the whole of each range that they are from.
func (c *column) alphabet() string {
	const fewLetters = 6
	left := slices.Sorted(maps.Keys(c.letters))
	var ranges string
	for _, r := range [][2]rune{{'a', 'z'}, {'A', 'Z'}, {'0', '9'}, {'가', '힣'}, {'¡', '\U0010FFFF'}} {
		var within, others []rune
		isPublic := true
		for _, letter := range left {
			if letter < r[0] || letter > r[1] {
				others = append(others, letter)
				continue
			}
			within = append(within, letter)
			isPublic = isPublic && c.letters[letter]
		}
		// A few letters that only hidden tests have could spell a word, unless each comes many times over.
		if len(within) > fewLetters || !isPublic && c.values*c.longest < 50*len(within) {
			ranges += string(r[0]) + "-" + string(r[1])
			left = others
		}
	}
	// A dash goes last, where it cannot make a range.
	if i := slices.Index(left, '-'); i >= 0 {
		left = append(slices.Delete(left, i, i+1), '-')
	}
	return ranges + string(left)
}

func quote(s string) string {
	var quoted strings.Builder
	for _, letter := range s {
		switch {
		case letter == '"' || letter == '\\':
			quoted.WriteString(`\` + string(letter))
		case letter < ' ':
			fmt.Fprintf(&quoted, `\%03o`, letter)
		default:
			quoted.WriteRune(letter)
		}
	}
	return `"` + quoted.String() + `"`
}
