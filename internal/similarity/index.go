package similarity

import (
	"cmp"
	"math"
	"slices"
)

const (
	// MinTokens is the least that a program must have, beyond the starter code, to be compared.
	MinTokens = 50
	// ShortTokens is the length below which honest programs often look alike.
	ShortTokens = 150
	// ClusterScore is the score from which a pair joins a cluster.
	ClusterScore = 0.7
)

// Index holds the fingerprints of one problem's programs, one to an author. Programs are known by the order of adding.
type Index struct {
	starter  Starter
	programs []indexed
	// holders lists the programs that have each fingerprint.
	holders map[uint64][]int32
}

type indexed struct {
	fingerprints []uint64
	tokens       int
}

// NewIndex takes the starter code, which may be nil.
func NewIndex(starter Starter) *Index {
	return &Index{starter: starter, holders: map[uint64][]int32{}}
}

// Add reports false for a program that is too short to compare. That keeps its number, and is in no pair.
func (x *Index) Add(p Program) bool {
	runs := p.ownRuns(x.starter)
	added := indexed{tokens: len(runs) + runLength - 1}
	if added.tokens >= MinTokens {
		added.fingerprints = winnow(runs)
	}
	for _, fingerprint := range added.fingerprints {
		x.holders[fingerprint] = append(x.holders[fingerprint], int32(len(x.programs)))
	}
	x.programs = append(x.programs, added)
	return added.fingerprints != nil
}

// weight is the less, the more programs have the fingerprint.
func (x *Index) weight(fingerprint uint64) float64 {
	return math.Log(float64(len(x.programs)+1) / float64(len(x.holders[fingerprint])))
}

// Pair is two programs, with A before B.
type Pair struct {
	A, B int
	// Score is the weight of their shared fingerprints as a share of the lighter program's, from 0 to 1.
	// So padding a copy, or putting it in one's own template, does not lower it.
	Score float64
	// Short says that one of them has under ShortTokens.
	Short bool
}

// Pairs returns up to limit of the pairs that share anything, most alike first.
func (x *Index) Pairs(limit int) []Pair {
	totals := make([]float64, len(x.programs))
	for i, p := range x.programs {
		for _, fingerprint := range p.fingerprints {
			totals[i] += x.weight(fingerprint)
		}
	}
	var pairs []Pair
	shared := make([]float64, len(x.programs))
	for b, p := range x.programs {
		clear(shared)
		for _, fingerprint := range p.fingerprints {
			weight := x.weight(fingerprint)
			for _, a := range x.holders[fingerprint] {
				if int(a) >= b {
					break
				}
				shared[a] += weight
			}
		}
		for a, weight := range shared[:b] {
			if weight > 0 {
				short := min(p.tokens, x.programs[a].tokens) < ShortTokens
				pairs = append(pairs, Pair{A: a, B: b, Score: weight / min(totals[a], totals[b]), Short: short})
			}
		}
		if len(pairs)/2 > limit {
			pairs = mostAlike(pairs, limit)
		}
	}
	return mostAlike(pairs, limit)
}

func mostAlike(pairs []Pair, limit int) []Pair {
	slices.SortFunc(pairs, func(p, q Pair) int { return cmp.Or(cmp.Compare(q.Score, p.Score), p.A-q.A, p.B-q.B) })
	return pairs[:min(len(pairs), limit)]
}

// Clusters returns the groups of three or more programs that pairs of at least ClusterScore link, largest first.
func Clusters(pairs []Pair) [][]int {
	neighbours := map[int][]int{}
	for _, p := range pairs {
		if p.Score >= ClusterScore {
			neighbours[p.A] = append(neighbours[p.A], p.B)
			neighbours[p.B] = append(neighbours[p.B], p.A)
		}
	}
	var clusters [][]int
	seen := map[int]bool{}
	for _, p := range pairs {
		if p.Score < ClusterScore || seen[p.A] {
			continue
		}
		seen[p.A] = true
		cluster := []int{p.A}
		for i := 0; i < len(cluster); i++ {
			for _, other := range neighbours[cluster[i]] {
				if !seen[other] {
					seen[other] = true
					cluster = append(cluster, other)
				}
			}
		}
		if len(cluster) > 2 {
			slices.Sort(cluster)
			clusters = append(clusters, cluster)
		}
	}
	slices.SortStableFunc(clusters, func(a, b []int) int { return len(b) - len(a) })
	return clusters
}
