package inputformat

import "fmt"

// vertices works out the first and the last vertex of a graph.
func (m *machine) vertices(g *graph) (first, last int64, err error) {
	low, high, err := m.bounds(&field{min: g.first, max: g.last})
	if err != nil {
		return 0, 0, err
	}
	first, firstFits := low.Int64()
	last, lastFits := high.Int64()
	if !firstFits || !lastFits || first < -maxMagnitude || last > maxMagnitude {
		return 0, 0, fmt.Errorf("%s..%s is too wide a range for the vertices of a graph", show(low), show(high))
	}
	return first, last, nil
}

// maxMagnitude is as far from 0 as numbers can be for their sums and differences to fit in 64 bits.
const maxMagnitude = 1 << 61

// graphCheck takes edges one by one. Its methods return a complaint, or "". Its memory
// follows the edges, since a graph may name a billion vertices and touch few.
type graphCheck struct {
	*graph
	firstVertex, lastVertex int64
	// lines has the line of each edge.
	lines map[[2]int64]int
	// parent is a forest with one tree for each connected part. A root has no entry.
	parent map[int64]int64
	// successors are kept only to look for a directed cycle.
	successors map[int64][]int64
}

func newGraphCheck(g *graph, first, last int64) *graphCheck {
	return &graphCheck{
		graph: g, firstVertex: first, lastVertex: last,
		lines: map[[2]int64]int{}, parent: map[int64]int64{}, successors: map[int64][]int64{},
	}
}

func (c *graphCheck) add(from, to int64, line int) string {
	if from == to && (c.simple || c.acyclic) {
		return fmt.Sprintf("the edge joins %d to itself, but the graph must have no loop", from)
	}
	if c.simple {
		edge := [2]int64{from, to}
		if !c.directed {
			edge = [2]int64{min(from, to), max(from, to)}
		}
		if earlier, repeated := c.lines[edge]; repeated {
			return fmt.Sprintf("the edge %d %d repeats that of line %d, but the graph must be simple", from, to, earlier)
		}
		c.lines[edge] = line
	}
	if c.acyclic && c.directed {
		c.successors[from] = append(c.successors[from], to)
	}
	if !c.connected && !c.acyclic {
		return ""
	}
	a := c.root(from)
	b := c.root(to)
	if a != b {
		c.parent[a] = b
	} else if c.acyclic && !c.directed {
		return fmt.Sprintf("the edge %d %d closes a cycle, but the graph must have none", from, to)
	}
	return ""
}

func (c *graphCheck) root(vertex int64) int64 {
	for {
		parent, hasParent := c.parent[vertex]
		if !hasParent {
			return vertex
		}
		if grandparent, has := c.parent[parent]; has {
			c.parent[vertex] = grandparent
			parent = grandparent
		}
		vertex = parent
	}
}

func (c *graphCheck) finish() string {
	// The search for a vertex apart ends soon, since the first one's part has at most one more vertex than edges.
	for vertex := c.firstVertex + 1; c.connected && vertex <= c.lastVertex; vertex++ {
		if c.root(vertex) != c.root(c.firstVertex) {
			return fmt.Sprintf("no path joins %d and %d, but the graph must be connected", c.firstVertex, vertex)
		}
	}
	if c.hasDirectedCycle() {
		return "the edges make a cycle, but the graph must have none"
	}
	return ""
}

// hasDirectedCycle takes away vertices that no edge enters, and sees whether any are left.
func (c *graphCheck) hasDirectedCycle() bool {
	entering := map[int64]int{}
	for _, successors := range c.successors {
		for _, to := range successors {
			entering[to]++
		}
	}
	var free []int64
	for vertex := range c.successors {
		if entering[vertex] == 0 {
			free = append(free, vertex)
		}
	}
	for i := 0; i < len(free); i++ {
		for _, to := range c.successors[free[i]] {
			entering[to]--
			if entering[to] == 0 {
				delete(entering, to)
				free = append(free, to)
			}
		}
	}
	return len(entering) > 0
}
