package infer

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// maxWords is the most that a column may have to be a choice among words.
	maxWords = 8
	// maxRelations bounds how many earlier integers a column is compared with.
	maxRelations = 12
	longestHint  = 20
)

// column is a field of a layout, with what the tests have there.
type column struct {
	values int
	// notInteger and notNumber are true once one value is so.
	notInteger, notNumber bool
	low, high             float64
	decimals              int
	shortest, longest     int
	// letters has those that words are made of. One that a sample has is true.
	letters map[rune]bool
	// words has the first few different values. One that a sample has is true.
	words     map[string]bool
	relations []*relation
	// collisions is how many equal pairs the column's lists would have by chance, and steps how many neighbours they have.
	collisions        float64
	steps             int
	listLow, listHigh float64
	hints             []string
	// The next four are for an array. Lines that are all letters and spaces may be prose, of which phrases are the samples'.
	mostWords, longestLine int
	notProse               bool
	phrases                []string

	// The draft sets these.
	name, rules string
	// least, unless empty, is the lower bound as a rule has it.
	least string
}

// relation is how a column's values stand to an earlier integer.
type relation struct {
	other *column
	// Each counts values: those below the other, one below it, equal to it, above it, and those that it is the length of.
	below, justBelow, equal, above, lengths int
}

var realNumber = regexp.MustCompile(`^-?(0|[1-9][0-9]{0,17})\.([0-9]+)$`)

// observe notes a value, which has so many before it in its list.
func (c *column) observe(word string, p place, position int) {
	if c.values == 0 {
		c.start(p)
	}
	c.values++
	length := utf8.RuneCountInString(word)
	c.shortest = min(c.shortest, length)
	c.longest = max(c.longest, length)
	if _, seen := c.words[word]; seen && p.Sample || !seen && len(c.words) <= maxWords {
		c.words[word] = p.Sample
	}
	integer, err := strconv.ParseInt(word, 10, 64)
	isInteger := err == nil && word[0] != '+' && (word == "0" || strings.TrimPrefix(word, "-")[0] != '0')
	c.notInteger = c.notInteger || !isInteger
	for _, letter := range word {
		if isPublic, seen := c.letters[letter]; !seen || p.Sample && !isPublic {
			c.letters[letter] = p.Sample
		}
	}
	c.observeNumber(word, float64(integer), isInteger, position)
	for _, r := range c.relations {
		if other, known := p.valueOf(r.other); known {
			r.observe(integer, other, length)
		}
	}
	if p.Sample && !isInteger && length > 2 && length <= longestHint && len(c.hints) < maxWords && !slices.Contains(c.hints, word) {
		c.hints = append(c.hints, word)
	}
}

func (c *column) start(p place) {
	c.low = math.Inf(1)
	c.high = math.Inf(-1)
	c.shortest = math.MaxInt
	c.letters = map[rune]bool{}
	c.words = map[string]bool{}
	for b := p.known; b != nil && len(c.relations) < maxRelations; b = b.earlier {
		c.relations = append(c.relations, &relation{other: b.column})
	}
}

func (c *column) observeNumber(word string, number float64, isInteger bool, position int) {
	if !isInteger && !c.notNumber {
		parts := realNumber.FindStringSubmatch(word)
		c.notNumber = parts == nil
		if parts != nil {
			c.decimals = max(c.decimals, len(parts[2]))
			number, _ = strconv.ParseFloat(word, 64) // The pattern has vouched for it.
		}
	}
	c.low = min(c.low, number)
	c.high = max(c.high, number)
	if position == 0 {
		c.listLow = number
		c.listHigh = number
		return
	}
	c.listLow = min(c.listLow, number)
	c.listHigh = max(c.listHigh, number)
	c.steps++
	const likelyWords = 30
	if c.notNumber {
		c.collisions += float64(position) / likelyWords
	} else {
		c.collisions += float64(position) / (c.listHigh - c.listLow + 1)
	}
}

func (r *relation) observe(value, other int64, length int) {
	switch {
	case value > other:
		r.above++
	case value == other:
		r.equal++
	default:
		r.below++
	}
	if value == other-1 {
		r.justBelow++
	}
	if int64(length) == other {
		r.lengths++
	}
}

func (c *column) observeAll(words []string, p place) {
	line := p.lines[p.at]
	c.notProse = c.notProse || strings.ContainsFunc(line, func(r rune) bool { return r != ' ' && !unicode.IsLetter(r) })
	if p.Sample && len(line) <= longestHint && len(c.phrases) < maxWords && !slices.Contains(c.phrases, line) {
		c.phrases = append(c.phrases, line)
	}
	c.mostWords = max(c.mostWords, len(words))
	c.longestLine = max(c.longestLine, len(line))
	for i, word := range words {
		c.observe(word, p, i)
	}
}

// lengthColumn returns the integer that every value has as many letters as, or nil.
func (c *column) lengthColumn() *column {
	for _, r := range c.relations {
		if r.lengths == c.values && c.longest > 1 && !r.other.notInteger {
			return r.other
		}
	}
	return nil
}

// isText is also true of digits whose length is given, such as a row of a binary grid.
func (c *column) isText() bool {
	return c.notNumber || c.low >= 0 && c.shortest != c.longest && c.longest > 3 && !c.notInteger && c.lengthColumn() != nil
}

func (c *column) isInteger() bool { return c.values > 0 && !c.notInteger && !c.isText() }

// ceiling returns the earlier integer that bounds the column, and which its values reach. They stay below it if strictly.
func (c *column) ceiling() (bound *column, strictly bool) {
	var best *relation
	reach := func(r *relation) int { return 2*r.equal + r.justBelow }
	for _, r := range c.relations {
		// A list is bounded by what heads it, and not by its neighbour in the line.
		isNeighbour := r.other.steps > 0 && r.other.values == c.values
		reaches := r.equal > 0 || c.low == 0 && r.justBelow > 0 || c.steps > 0 && r.justBelow > 1
		if r.above == 0 && reaches && !isNeighbour && r.other.isInteger() && (best == nil || reach(r) >= reach(best)) {
			best = r
		}
	}
	if best == nil || !c.isInteger() {
		return nil, false
	}
	return best.other, best.equal == 0 && c.low == 0
}

// floor returns the neighbour in the line that the column is never below, as r is to l.
func (c *column) floor() (bound *column, strictly bool) {
	const enoughValues = 25
	if len(c.relations) == 0 || !c.isInteger() || c.values < enoughValues {
		return nil, false
	}
	r := c.relations[0]
	if r.below > 0 || r.other.steps == 0 || r.other.values != c.values || !r.other.isInteger() || r.other.high < c.low {
		return nil, false
	}
	return r.other, r.equal == 0
}
