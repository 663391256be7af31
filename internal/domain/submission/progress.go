package submission

import "time"

// Progress is what has been found towards an explanation or a challenge that is not finished, so that the
// work can go on from there on any worker. Its JSON form is the stored format.
type Progress struct {
	// Shown is the simplest failure that has passed every check that a finished explanation's does.
	Shown *Counterexample `json:"shown,omitempty"`
	// Lead is the simplest input on which the program was seen to fail. Nothing has confirmed it, so nobody sees it.
	Lead string `json:"lead,omitempty"`
	// Tried counts the inputs that the search has left behind, and Effort is the CPU time that those took.
	Tried  int           `json:"tried,omitempty"`
	Effort time.Duration `json:"effort,omitempty"`
	// Rounds counts the short searches for a first failing input that have ended.
	Rounds int `json:"rounds,omitempty"`
}

// Complete gives an explanation that found nothing the failing input that has been shown already.
func (p Progress) Complete(x Explanation) Explanation {
	if p.Shown == nil || x.Counterexample != nil {
		return x
	}
	x.Counterexample = p.Shown
	if x.Outcome != OutcomeNondeterministic {
		x.Outcome = OutcomeCounterexample
	}
	return x
}
