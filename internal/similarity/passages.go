package similarity

// maxCandidates bounds the places that are tried for one run, which a repetitive program has thousands of.
const maxCandidates = 64

// Lines are counted from 1, and include Last.
type Lines struct{ First, Last int }

// Passage is a run of tokens that two programs share.
type Passage struct {
	A, B   Lines
	Tokens int
}

// Passages lists what two programs share beyond the starter code, in a's order. No token of b is matched twice.
func Passages(a, b Program, starter Starter) []Passage {
	runsA := a.runs()
	runsB := b.runs()
	places := map[uint64][]int{}
	for j, hash := range runsB {
		if !starter[hash] && len(places[hash]) < maxCandidates {
			places[hash] = append(places[hash], j)
		}
	}
	used := make([]bool, len(b.tokens))
	// sharedRuns counts the runs in a row, from i and j, that are the same and still free.
	sharedRuns := func(i, j int) (count int) {
		for i < len(runsA) && j < len(runsB) && runsA[i] == runsB[j] && !starter[runsA[i]] && !used[j] && !used[j+runLength-1] {
			i++
			j++
			count++
		}
		return count
	}

	var passages []Passage
	for i := 0; i < len(runsA); {
		var start, longest int
		for _, j := range places[runsA[i]] {
			if count := sharedRuns(i, j); count > longest {
				start = j
				longest = count
			}
		}
		// A shorter one may have left no fingerprint, and is mostly an idiom.
		if longest < window {
			i++
			continue
		}
		length := longest + runLength - 1
		passages = append(passages, Passage{A: a.lines(i, length), B: b.lines(start, length), Tokens: length})
		for j := range length {
			used[start+j] = true
		}
		i += length
	}
	return passages
}

func (p Program) lines(start, length int) Lines {
	return Lines{int(p.tokens[start].line), int(p.tokens[start+length-1].line)}
}
