package infer

import (
	"maps"
	"slices"
)

// A rule that chance would seldom keep is likely meant. These say how much evidence each takes.
const (
	stepsForOrder         = 12
	collisionsForDistinct = 6
	roundsForPairs        = 5
	edgesForAcyclic       = 30
)

// addRules tries rules one by one, and keeps those with which the draft still holds.
func (d *draft) addRules(layout []*item, holds func() bool) {
	// adopt gives a text the first of some values with which the draft holds.
	adopt := func(text *string, options ...string) bool {
		before := *text
		for _, option := range options {
			*text = before + option
			if holds() {
				return true
			}
		}
		*text = before
		return false
	}
	for it := range itemsOf(layout) {
		if from, _ := edgeOf(it); from != nil {
			addGraph(it, adopt)
			continue
		}
		for _, s := range it.shapes {
			addOrder(s.array, adopt)
		}
		if len(it.body) != 1 || len(it.body[0].shapes) != 1 {
			continue
		}
		scalars := it.body[0].shapes[0].scalars
		isDistinct := false
		for _, c := range scalars {
			isDistinct = addOrder(c, adopt) || isDistinct
		}
		if len(scalars) == 1 && scalars[0].isText() && scalars[0].lengthColumn() != nil {
			addGrid(it, scalars[0], adopt)
		}
		if len(scalars) > 1 && !isDistinct && scalars[0].isInteger() && scalars[1].isInteger() && scalars[0].steps >= roundsForPairs {
			adopt(&it.clauses, " with distinct("+scalars[0].name+", "+scalars[1].name+")")
		}
	}
}

type adoptFunc func(text *string, options ...string) bool

// addOrder reports whether the column's values are distinct. The column may be nil.
func addOrder(c *column, adopt adoptFunc) bool {
	if c == nil {
		return false
	}
	if c.steps >= stepsForOrder && len(c.words) > 2 {
		if adopt(&c.rules, " increasing", " decreasing") {
			return true
		}
		adopt(&c.rules, " sorted", " sorted descending")
	}
	return c.collisions >= collisionsForDistinct && adopt(&c.rules, " distinct")
}

// edgeOf returns the two columns that start each line of a loop, if one earlier integer bounds both.
func edgeOf(loop *item) (from, to *column) {
	if loop.count == nil || len(loop.body) != 1 || len(loop.body[0].shapes) != 1 || len(loop.body[0].shapes[0].scalars) < 2 {
		return nil, nil
	}
	scalars := loop.body[0].shapes[0].scalars
	vertices, _ := scalars[0].ceiling()
	if other, _ := scalars[1].ceiling(); vertices == nil || other != vertices || scalars[0].low < 0 {
		return nil, nil
	}
	return scalars[0], scalars[1]
}

func addGraph(loop *item, adopt adoptFunc) {
	from, to := edgeOf(loop)
	vertices, _ := from.ceiling()
	ends := "(" + from.name + ", " + to.name + ")"
	if loop.count.column == vertices && adopt(&loop.clauses, " as tree"+ends) {
		return
	}
	loop.clauses = " as graph" + ends
	isSimple := adopt(&loop.clauses, " simple", " directed simple")
	isConnected := adopt(&loop.clauses, " connected")
	floor, isAbove := to.floor()
	if floor == nil && from.values >= edgesForAcyclic {
		adopt(&loop.clauses, " acyclic", " directed acyclic")
	}
	if loop.clauses == " as graph"+ends {
		loop.clauses = ""
	}
	if !isSimple && !isAbove && from.values >= roundsForPairs {
		adopt(&loop.requirement, from.name+" != "+to.name)
	}
	if edges := loop.count.column; isConnected && edges != nil && edges != vertices {
		adopt(&edges.least, vertices.name+"-1")
	}
}

func addGrid(loop *item, row *column, adopt adoptFunc) {
	const maxLetters = 8
	if len(row.letters) > maxLetters {
		return
	}
	loop.clauses = " as grid"
	for _, letter := range slices.Sorted(maps.Keys(row.letters)) {
		adopt(&loop.clauses, " once "+quote(string(letter)))
	}
	if loop.clauses == " as grid" {
		loop.clauses = ""
	}
}
