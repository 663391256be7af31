package inputformat

import (
	"slices"
	"strconv"

	"github.com/airjudge/airjudge/internal/engine/inputformat/expr"
)

// prepare builds what a loop's rules ask for before its first round. Drawing rounds one by one
// and rejecting the misfits would hardly ever give a tree, a permutation or a sorted list.
func (d *drawer) prepare(loop *repeat, rounds int) error {
	d.loose = false
	d.lengths[loop.id] = rounds
	for _, tuple := range loop.distinct {
		delete(d.planned, tuple[0].id)
	}
	for _, o := range loop.orders {
		delete(d.planned, o.field.id)
	}
	if rounds == 0 {
		return nil
	}
	for _, tuple := range loop.distinct {
		if len(tuple) > 1 {
			continue
		}
		if err := d.planDistinct(tuple[0], rounds); err != nil {
			return err
		}
	}
	for _, o := range loop.orders {
		if err := d.planOrder(o, rounds); err != nil {
			return err
		}
	}
	if g := loop.grid; g != nil {
		d.marks[g.row.id] = map[int][]rune{}
		for _, letter := range g.once {
			row := d.random.IntN(rounds)
			d.marks[g.row.id][row] = append(d.marks[g.row.id][row], letter)
		}
	}
	if loop.graph != nil {
		return d.planGraph(loop.graph, rounds)
	}
	return nil
}

// workToPlan is for each value that is planned.
const workToPlan = 20

// planDistinct leaves what is not a steady integer to the writer's retries.
func (d *drawer) planDistinct(f *field, count int) error {
	if !f.steady || f.kind != expr.Integer {
		return nil
	}
	low, high, err := d.bounds(f)
	if err != nil {
		return err
	}
	if err := d.env.Spend(workToPlan * count); err != nil {
		return err
	}
	first, last, found := narrow(low, high, 0)
	if !found || last-first+1 < int64(count) {
		return errRuleBroken
	}
	// A value that is taken gives way to one from a window, which is wide enough never to run out.
	width := min(last-first+1, 2*int64(count))
	windowStart := min(max(first, -width/2), last-width+1)
	spare := d.random.Perm(int(width))
	taken := make(map[int64]bool, count)
	values := make([]int64, count)
	for i := range values {
		values[i] = d.number(f, first, last)
		for taken[values[i]] {
			values[i] = windowStart + int64(spare[0])
			spare = spare[1:]
		}
		taken[values[i]] = true
	}
	d.random.Shuffle(count, func(i, j int) { values[i], values[j] = values[j], values[i] })
	if d.oneIn(5) {
		slices.Sort(values)
	}
	if d.oneIn(2) {
		slices.Reverse(values)
	}
	d.plan(f, values)
	return nil
}

func (d *drawer) plan(f *field, values []int64) {
	d.planned[f.id] = make([]string, len(values))
	for i, value := range values {
		d.planned[f.id][i] = strconv.FormatInt(value, 10)
	}
}

func (d *drawer) planOrder(o order, count int) error {
	f := o.field
	if !f.steady {
		return nil
	}
	if o.strict {
		if err := d.planDistinct(f, count); err != nil {
			return err
		}
	}
	type drawn struct {
		text  string
		value expr.Value
	}
	all := make([]drawn, count)
	for i := range all {
		d.round[f.loop.id] = i
		text, err := chooseFor(d.machine, d, f, d.maxBytes/count)
		if err != nil {
			return err
		}
		if err := d.env.Spend(workToPlan + len(text)); err != nil {
			return err
		}
		all[i].text = text
		if all[i].value, err = d.valueOf(f, text); err != nil {
			return err
		}
	}
	slices.SortFunc(all, func(a, b drawn) int { return expr.Compare(a.value, b.value) })
	if o.descending {
		slices.Reverse(all)
	}
	d.planned[f.id] = make([]string, count)
	for i, one := range all {
		d.planned[f.id][i] = one.text
	}
	return nil
}

// planGraph builds the edges on vertices numbered from 0, and then gives those their names.
func (d *drawer) planGraph(g *graph, count int) error {
	first, last, err := d.vertices(g)
	if err != nil {
		return err
	}
	if err := d.env.Spend(2 * workToPlan * count); err != nil {
		return err
	}
	// No more vertices than this can have an edge.
	vertices := int(min(last-first+1, 2*int64(count)+2))
	if vertices < 1 || !g.allows(vertices, count) {
		return errRuleBroken
	}
	names := d.random.Perm(vertices)
	if g.rising || g.falling || d.oneIn(4) {
		slices.Sort(names)
	}
	var from, to []int64
	for _, edge := range d.edges(g, vertices, count) {
		turnsFreely := !g.directed || !g.acyclic && !g.simple
		if g.rising && edge[0] > edge[1] || g.falling && edge[0] < edge[1] || !g.rising && !g.falling && turnsFreely && d.oneIn(2) {
			edge[0], edge[1] = edge[1], edge[0]
		}
		from = append(from, first+int64(names[edge[0]]))
		to = append(to, first+int64(names[edge[1]]))
	}
	d.plan(g.from, from)
	d.plan(g.to, to)
	return nil
}

// bothWays reports whether a b and b a are different edges, either of which may be drawn.
func (g *graph) bothWays() bool { return g.directed && !g.acyclic && !g.rising && !g.falling }

func (g *graph) pairs(vertices int) int {
	if g.bothWays() {
		return vertices * (vertices - 1)
	}
	return vertices * (vertices - 1) / 2
}

func (g *graph) allows(vertices, edges int) bool {
	switch {
	case g.connected && edges < vertices-1:
		return false
	case g.acyclic && !g.directed:
		return edges < vertices
	case g.simple:
		return edges <= g.pairs(vertices)
	}
	return vertices > 1 || !g.acyclic
}

// edges run from the lower vertex to the higher unless the graph goes both ways, so they make no directed cycle.
func (d *drawer) edges(g *graph, vertices, count int) [][2]int {
	var edges [][2]int
	taken := map[[2]int]bool{}
	add := func(a, b int) {
		if !g.bothWays() && a > b {
			a, b = b, a
		}
		isForbiddenLoop := a == b && (g.simple || g.acyclic)
		if edge := [2]int{a, b}; !isForbiddenLoop && !taken[edge] {
			taken[edge] = g.simple
			edges = append(edges, edge)
		}
	}
	if g.connected || g.acyclic && !g.directed || d.oneIn(3) {
		parentOf := d.treeShape()
		for vertex := 1; vertex < vertices; vertex++ {
			add(parentOf(vertex), vertex)
		}
	}
	if g.simple && len(edges) < count && 2*count > g.pairs(vertices) {
		// In a dense graph, most pairs drawn at random would be taken.
		for _, pair := range d.random.Perm(vertices * vertices) {
			if len(edges) < count {
				add(pair/vertices, pair%vertices)
			}
		}
	}
	for len(edges) < count {
		add(d.random.IntN(vertices), d.random.IntN(vertices))
	}
	if !d.oneIn(4) {
		d.random.Shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
	}
	return edges[:count]
}

// treeShape returns what gives each vertex an earlier one as its parent.
func (d *drawer) treeShape() func(vertex int) int {
	path := func(vertex int) int { return vertex - 1 }
	star := func(int) int { return 0 }
	binary := func(vertex int) int { return (vertex - 1) / 2 }
	deep := func(vertex int) int { return max(0, vertex-1-d.random.IntN(3)) }
	return pick(d, d.random.IntN, d.random.IntN, path, star, binary, deep)
}
