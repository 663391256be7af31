package similarity

import "slices"

// Fingerprints come by winnowing (Schleimer, Wilkerson and Aiken, 2003): hash every run of runLength tokens, and keep
// the least hash of each window. Any shared passage of runLength + window - 1 tokens then leaves a shared fingerprint.
const (
	runLength = 12
	window    = 4
)

// runs has, for each token, the hash of the run that starts there.
func (p Program) runs() []uint64 {
	hashes := make([]uint64, max(0, len(p.tokens)-runLength+1))
	for start := range hashes {
		var hash uint64
		for _, t := range p.tokens[start : start+runLength] {
			hash = (hash ^ t.kind) * 0x9e3779b97f4a7c15
			hash ^= hash >> 29
		}
		hashes[start] = hash
	}
	return hashes
}

// ownRuns leaves out the starter's.
func (p Program) ownRuns(starter Starter) []uint64 {
	return slices.DeleteFunc(p.runs(), func(hash uint64) bool { return starter[hash] })
}

// winnow returns each fingerprint once, in order.
func winnow(runs []uint64) []uint64 {
	var kept []uint64
	for end := window; end <= len(runs); end++ {
		kept = append(kept, slices.Min(runs[end-window:end]))
	}
	slices.Sort(kept)
	return slices.Clone(slices.Compact(kept))
}
