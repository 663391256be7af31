package submission

// Challenge is what came of running an accepted program on fresh inputs. Its JSON form is the stored format.
type Challenge struct {
	// Inputs is how many it was run on, up to its first failure.
	Inputs int `json:"inputs"`
	// Counterexample is nil unless it failed.
	Counterexample *Counterexample `json:"counterexample,omitempty"`
	// Spares are other inputs on which it fails, the least like the counterexample first. One may
	// become a hidden test, so nobody is shown them.
	Spares []string `json:"spares,omitempty"`
}

// Failed reports whether the program failed on a fresh input. It may be called on nil.
func (c *Challenge) Failed() bool { return c != nil && c.Counterexample != nil }
