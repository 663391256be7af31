package problem

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"slices"

	"github.com/airjudge/airjudge/internal/base/must"
)

// Digests sum up what decides a verdict, for each kind of submission. Two
// revisions with equal digests grade alike, so a verdict under one holds under
// the other. They are stored: changing how they are made takes a migration.
type Digests struct {
	Program, Answers []byte
}

// Digests leave out what decides nothing, such as the names of tests.
func (r *Revision) Digests() Digests {
	return Digests{
		Program: r.digest(r.Tests, r.Limits),
		// Answers are to the open tests alone, and run under no limit.
		Answers: r.digest(TestsThatAre(r.Tests, Open), Limits{}),
	}
}

func (r *Revision) digest(tests []Test, limits Limits) []byte {
	digests := make([][]byte, len(tests))
	for i, test := range tests {
		essence := Test{Input: test.Input, Answer: test.Answer, ValidatorArgs: test.ValidatorArgs}
		if r.Scoring != nil {
			essence.Group = test.Group
		}
		digests[i] = digestOf(essence)
	}
	// Only legacy graders score by the order of tests.
	if r.Scoring == nil || len(r.Scoring.Graders) == 0 {
		slices.SortFunc(digests, bytes.Compare)
	}
	rules := Revision{Limits: limits, ValidatorFlags: r.ValidatorFlags, Checker: r.Checker, Interactor: r.Interactor, Scoring: r.Scoring.Normalized()}
	return digestOf([]any{rules, digests})
}

// digestOf is for the parts of a revision, which always have a JSON form.
func digestOf(value any) []byte {
	sum := sha256.Sum256(must.Get(json.Marshal(value)))
	return sum[:]
}
