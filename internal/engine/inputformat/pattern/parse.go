// Package pattern reads, matches and draws from POSIX extended regular expressions, over bytes.
//
// Go's own package will not do: it refuses a count above 1000, and validators often have one, as in [0-2]{1,5000}.
package pattern

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// Unbounded is the most times that * and + allow.
const Unbounded = math.MaxInt32

const maxNesting = 32

type operation int

const (
	oneByte operation = iota
	sequence
	alternatives
	repetition
	endOfText
)

// Pattern is a regular expression, or a part of one.
type Pattern struct {
	operation operation
	class     class
	parts     []*Pattern
	// fewest and most bound a repetition.
	fewest, most int
}

// class is a set of bytes.
type class [4]uint64

func (c *class) add(from, to byte) {
	for b := int(from); b <= int(to); b++ {
		c[b/64] |= 1 << (b % 64)
	}
}

func (c *class) has(b byte) bool { return c[b/64]&(1<<(b%64)) != 0 }

type parser struct {
	rest  string
	depth int
}

// Parse reads an expression.
func Parse(source string) (*Pattern, error) {
	p := &parser{rest: source}
	parsed, err := p.alternatives()
	if err == nil && p.rest != "" {
		return nil, errors.New("a ) has no (")
	}
	return parsed, err
}

func (p *parser) take(prefix string) bool {
	var found bool
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

func (p *parser) next() byte {
	b := p.rest[0]
	p.rest = p.rest[1:]
	return b
}

func joined(operation operation, parts []*Pattern) *Pattern {
	if len(parts) == 1 {
		return parts[0]
	}
	return &Pattern{operation: operation, parts: parts}
}

func (p *parser) alternatives() (*Pattern, error) {
	var options []*Pattern
	for more := true; more; more = p.take("|") {
		var parts []*Pattern
		for p.rest != "" && p.rest[0] != '|' && p.rest[0] != ')' {
			part, err := p.repetition()
			if err != nil {
				return nil, err
			}
			parts = append(parts, part)
		}
		options = append(options, joined(sequence, parts))
	}
	return joined(alternatives, options), nil
}

var counts = regexp.MustCompile(`^(?:[*+?]|\{([0-9]{1,9})(,([0-9]{0,9}))?\})`)

func (p *parser) repetition() (*Pattern, error) {
	part, err := p.atom()
	for nesting := p.depth; err == nil && p.rest != "" && strings.IndexByte("*+?{", p.rest[0]) >= 0; nesting++ {
		count := counts.FindStringSubmatch(p.rest)
		if count == nil || nesting > maxNesting {
			return nil, fmt.Errorf("%.12s is not a count such as {2,5}", p.rest)
		}
		p.take(count[0])
		part = &Pattern{operation: repetition, parts: []*Pattern{part}, most: Unbounded}
		switch count[0] {
		case "*":
		case "+":
			part.fewest = 1
		case "?":
			part.most = 1
		default:
			part.fewest, _ = strconv.Atoi(count[1]) // Nine digits always fit.
			if count[2] == "" {
				part.most = part.fewest
			} else if count[3] != "" {
				part.most, _ = strconv.Atoi(count[3])
			}
		}
		if part.fewest > part.most {
			return nil, fmt.Errorf("the count %s runs backwards", count[0])
		}
	}
	return part, err
}

func (p *parser) atom() (*Pattern, error) {
	atom := &Pattern{}
	switch b := p.next(); b {
	case '(':
		return p.group()
	case '[':
		return atom, p.bracket(&atom.class)
	case '*', '+', '?', '{':
		return nil, fmt.Errorf("%c has nothing to repeat", b)
	case '^':
		atom.operation = sequence // A match starts where the text does in any case.
	case '$':
		atom.operation = endOfText
	case '.':
		atom.class.add(0, 255)
	case '\\':
		if p.rest == "" {
			return nil, errors.New("it ends with a backslash")
		}
		escaped := p.next()
		atom.class.add(escaped, escaped)
	default:
		atom.class.add(b, b)
	}
	return atom, nil
}

func (p *parser) group() (*Pattern, error) {
	p.depth++
	if p.depth > maxNesting {
		return nil, fmt.Errorf("it nests deeper than the limit of %d", maxNesting)
	}
	inner, err := p.alternatives()
	if err == nil && !p.take(")") {
		return nil, errors.New("a ( is not closed")
	}
	p.depth--
	return inner, err
}

// namedClasses have the first and last byte of each range.
var namedClasses = map[string]string{
	"alnum": "09AZaz", "alpha": "AZaz", "blank": "  \t\t", "cntrl": "\x00\x1f\x7f\x7f", "digit": "09", "graph": "!~",
	"lower": "az", "print": " ~", "punct": "!/:@[`{~", "space": "  \t\r", "upper": "AZ", "xdigit": "09AFaf",
}

// bracket reads what follows a [. A backslash stands for itself there, and so does a ] that comes first.
func (p *parser) bracket(c *class) error {
	negated := p.take("^")
	for first := true; first || !p.take("]"); first = false {
		if p.rest == "" {
			return errors.New("a [ is not closed")
		}
		if p.take("[:") {
			name, rest, _ := strings.Cut(p.rest, ":]")
			ranges, known := namedClasses[name]
			if !known {
				return fmt.Errorf("[:%.12s:] is not a class", name)
			}
			for i := 0; i < len(ranges); i += 2 {
				c.add(ranges[i], ranges[i+1])
			}
			p.rest = rest
			continue
		}
		from := p.next()
		to := from
		if len(p.rest) > 1 && p.rest[1] != ']' && p.take("-") {
			to = p.next()
		}
		if from > to {
			return fmt.Errorf("the range %c-%c runs backwards", from, to)
		}
		c.add(from, to)
	}
	if negated {
		for i := range c {
			c[i] = ^c[i]
		}
	}
	return nil
}
