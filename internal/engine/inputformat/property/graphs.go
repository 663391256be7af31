package property

import (
	"slices"

	"github.com/airjudge/airjudge/internal/engine/inputformat"
	"github.com/airjudge/airjudge/internal/engine/inputformat/expr"
)

// graph is the shape of one graph of an input. Directions count only for isRepeated and hasCycle.
type graph struct {
	hasLoop, isRepeated, hasCycle, hasOddCycle bool
	// isSplit means that it is not connected, and hasLoner that some vertex has no edge.
	isSplit, hasLoner bool
	isEdgeless        bool
	highestDegree     int
}

func newGraph(g inputformat.Graph) graph {
	if len(g.Edges) == 0 {
		return graph{isEdgeless: true}
	}
	var shape graph
	vertices := map[expr.Key]int{}
	var neighbours, successors [][]int
	vertex := func(r reading) int {
		key := expr.KeyOf(r.Value)
		if _, known := vertices[key]; !known {
			vertices[key] = len(vertices)
			neighbours = append(neighbours, nil)
			successors = append(successors, nil)
		}
		return vertices[key]
	}
	edges := map[[2]int]bool{}
	span := 0.0
	for _, edge := range g.Edges {
		from := vertex(edge[0])
		to := vertex(edge[1])
		neighbours[from] = append(neighbours[from], to)
		neighbours[to] = append(neighbours[to], from)
		successors[from] = append(successors[from], to)
		shape.hasLoop = shape.hasLoop || from == to
		shape.isRepeated = shape.isRepeated || edges[[2]int{from, to}] || !g.Directed && edges[[2]int{to, from}]
		shape.highestDegree = max(shape.highestDegree, len(neighbours[from]), len(neighbours[to]))
		edges[[2]int{from, to}] = true
		highest := max(number(reading{Value: edge[0].Max}), number(reading{Value: edge[1].Max}))
		lowest := min(number(reading{Value: edge[0].Min}), number(reading{Value: edge[1].Min}))
		span = max(span, highest-lowest+1)
	}
	parts, hasOddCycle := colour(neighbours)
	shape.hasOddCycle = hasOddCycle
	shape.hasLoner = float64(len(vertices)) < span
	shape.isSplit = parts > 1 || shape.hasLoner
	shape.hasCycle = len(g.Edges) > len(vertices)-parts
	if g.Directed {
		shape.hasCycle = hasDirectedCycle(successors)
	}
	return shape
}

// colour counts the connected parts, by trying to give neighbours opposite colours.
func colour(neighbours [][]int) (parts int, hasOddCycle bool) {
	colours := make([]int, len(neighbours))
	for start := range neighbours {
		if colours[start] != 0 {
			continue
		}
		parts++
		colours[start] = 1
		for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
			for _, next := range neighbours[queue[0]] {
				if colours[next] == 0 {
					colours[next] = -colours[queue[0]]
					queue = append(queue, next)
				}
				hasOddCycle = hasOddCycle || colours[next] == colours[queue[0]]
			}
		}
	}
	return parts, hasOddCycle
}

// hasDirectedCycle takes away vertices that nothing leads to, and sees whether any are left.
func hasDirectedCycle(successors [][]int) bool {
	incoming := make([]int, len(successors))
	for _, to := range slices.Concat(successors...) {
		incoming[to]++
	}
	var removed []int
	for vertex, count := range incoming {
		if count == 0 {
			removed = append(removed, vertex)
		}
	}
	for i := 0; i < len(removed); i++ {
		for _, to := range successors[removed[i]] {
			incoming[to]--
			if incoming[to] == 0 {
				removed = append(removed, to)
			}
		}
	}
	return len(removed) < len(successors)
}

func (s *Set) addGraphs() {
	most := 0
	for _, in := range slices.Concat([]*inputformat.Input{s.source.Shown}, s.source.Examples) {
		most = max(most, len(in.Graphs()))
	}
	if most == 0 {
		return
	}
	name := phrase{"the graph ", "그래프"}
	if most > 1 {
		name = phrase{"one of the graphs ", "어떤 그래프"}
	}
	fact := func(english, korean string, holds func(graph) bool) {
		s.Fact(name.english+english, name.korean+korean, func(in *subject) bool { return slices.ContainsFunc(in.graphs, holds) })
	}
	fact("has no edge", "에 간선이 없", func(g graph) bool { return g.isEdgeless })
	fact("has an edge from a vertex to itself", "에 자기 자신으로 가는 간선이 있", func(g graph) bool { return g.hasLoop })
	fact("has the same edge twice", "에 중복된 간선이 있", func(g graph) bool { return g.isRepeated })
	// With no edge, nothing says how many vertices there are.
	fact("is not connected, or has no edge", "가 연결되어 있지 않거나 간선이 없", func(g graph) bool { return g.isSplit || g.isEdgeless })
	fact("has a vertex with no edge", "에 간선이 없는 정점이 있", func(g graph) bool { return g.hasLoner || g.isEdgeless })
	fact("has a cycle", "에 사이클이 있", func(g graph) bool { return g.hasCycle })
	fact("has no cycle", "에 사이클이 없", func(g graph) bool { return !g.hasCycle })
	fact("is not bipartite", "가 이분 그래프가 아니", func(g graph) bool { return g.hasOddCycle })
	fact("has a vertex with two edges or more", "에 차수가 2 이상인 정점이 있", func(g graph) bool { return g.highestDegree >= 2 })
	fact("has a vertex with three edges or more", "에 차수가 3 이상인 정점이 있", func(g graph) bool { return g.highestDegree >= 3 })
}
