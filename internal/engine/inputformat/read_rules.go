package inputformat

import (
	"fmt"
	"strings"

	"github.com/airjudge/airjudge/internal/engine/inputformat/expr"
)

// rules holds one run of a loop to what the teacher has said of its rounds: distinct, sorted, a graph or a grid.
type rules struct {
	reader *reader
	loop   *repeat
	// seen has, for each distinct tuple, the line on which each value came.
	seen     []map[expr.Key]int
	previous []expr.Value
	graph    *graphCheck
	// found has the line of each letter that a grid has once.
	found map[rune]int
}

// startRules returns nil for a loop that has none.
func (r *reader) startRules(loop *repeat) (*rules, error) {
	err := r.startLoop(loop)
	if err != nil || r.format.exact || r.loose || loop.distinct == nil && loop.orders == nil && loop.graph == nil && loop.grid == nil {
		return nil, err
	}
	c := &rules{reader: r, loop: loop, previous: make([]expr.Value, len(loop.orders)), found: map[rune]int{}}
	for range loop.distinct {
		c.seen = append(c.seen, map[expr.Key]int{})
	}
	if loop.graph != nil {
		first, last, err := r.vertices(loop.graph)
		if err != nil {
			return nil, err
		}
		c.graph = newGraphCheck(loop.graph, first, last)
	}
	const workToStart = 20
	return c, r.env.Spend(workToStart * (1 + len(loop.distinct) + len(loop.orders)))
}

func (c *rules) checkRound(round int) error {
	if c == nil {
		return nil
	}
	if err := c.checkDistinct(); err != nil {
		return err
	}
	if err := c.checkOrders(round); err != nil {
		return err
	}
	if err := c.checkRow(); err != nil {
		return err
	}
	if c.graph == nil {
		return nil
	}
	r := c.reader
	from, _ := r.latest[c.loop.graph.from.id].Int64()
	to, _ := r.latest[c.loop.graph.to.id].Int64()
	return c.broken(c.graph.add(from, to, r.lastLine))
}

// broken makes a refusal of a complaint, unless that is empty.
func (c *rules) broken(complaint string) error {
	if complaint == "" {
		return nil
	}
	return refuse(c.reader.lastLine, CodeBrokenRule, "%s", complaint)
}

func (c *rules) checkDistinct() error {
	r := c.reader
	for i, tuple := range c.loop.distinct {
		key, err := r.keyOf(tuple)
		if err != nil {
			return err
		}
		line, repeated := c.seen[i][key]
		if !repeated {
			c.seen[i][key] = r.lastLine
			continue
		}
		var names, values []string
		for _, f := range tuple {
			names = append(names, r.nameOf(f))
			values = append(values, show(r.latest[f.id]))
		}
		where := fmt.Sprintf("on line %d", line)
		if line == r.lastLine {
			where = "earlier in the line"
		}
		return c.broken(fmt.Sprintf("%s is %s, as %s, but must be distinct", strings.Join(names, ", "), strings.Join(values, ", "), where))
	}
	return nil
}

func (c *rules) checkOrders(round int) error {
	r := c.reader
	for i, o := range c.loop.orders {
		value := r.latest[o.field.id]
		previous := c.previous[i]
		c.previous[i] = value
		if round == 0 {
			continue
		}
		rise, err := r.env.Compare(value, previous)
		if err != nil {
			return err
		}
		if o.descending {
			rise = -rise
		}
		if rise < 0 || rise == 0 && o.strict {
			return c.broken(fmt.Sprintf("%s is %s after %s, but must be %s", r.nameOf(o.field), show(value), show(previous), o))
		}
	}
	return r.env.Spend(len(c.loop.orders))
}

func (o order) String() string {
	switch {
	case o.strict && o.descending:
		return "decreasing"
	case o.strict:
		return "increasing"
	case o.descending:
		return "sorted descending"
	}
	return "sorted"
}

func (c *rules) checkRow() error {
	if c.loop.grid == nil {
		return nil
	}
	r := c.reader
	row := r.latest[c.loop.grid.row.id].String()
	for _, letter := range c.loop.grid.once {
		times := strings.Count(row, string(letter))
		if times > 1 || times == 1 && c.found[letter] > 0 {
			return c.broken(fmt.Sprintf("the grid has a second %q, but must have just one", string(letter)))
		}
		if times == 1 {
			c.found[letter] = r.lastLine
		}
	}
	return r.env.Spend(len(c.loop.grid.once))
}

func (c *rules) finish() error {
	if c == nil {
		return nil
	}
	if c.loop.grid != nil {
		for _, letter := range c.loop.grid.once {
			if c.found[letter] == 0 {
				return c.broken(fmt.Sprintf("the grid has no %q, but must have one", string(letter)))
			}
		}
	}
	if c.graph == nil {
		return nil
	}
	return c.broken(c.graph.finish())
}
