package problem_test

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"slices"
	"testing"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/scoring"
)

func scoredRevision() *problem.Revision {
	blobs := blob.Memory{}
	return &problem.Revision{
		Limits: problem.DefaultLimits(),
		Tests: []problem.Test{
			{Name: "open", Visibility: problem.Open, Group: "a", Input: blobs.Add([]byte("1")), Answer: blobs.Add([]byte("2"))},
			{Name: "hidden", Visibility: problem.Hidden, Group: "b", Input: blobs.Add([]byte("3")), Answer: blobs.Add([]byte("4"))},
		},
		Scoring: &scoring.Scheme{Groups: []scoring.Group{{Name: "a", Points: 30}, {Name: "b", Points: 70}}},
	}
}

func TestDigestsChangeOnlyWithWhatDecidesAVerdict(t *testing.T) {
	before := scoredRevision().Digests()
	for name, c := range map[string]struct {
		change           func(*problem.Revision)
		program, answers bool
	}{
		"a solution":              {change: func(r *problem.Revision) { r.SetProgram(problem.JuryProgram{Name: "a.py", Role: problem.Solution}) }},
		"the input format":        {change: func(r *problem.Revision) { r.InputFormat = "n in 1..9" }},
		"the credit":              {change: func(r *problem.Revision) { r.Origin.Credit.Author = "Ann" }},
		"a validator's arguments": {change: func(r *problem.Revision) { r.Tests[0].InputArgs = map[string][]string{"": {"9"}} }},
		"a name":                  {change: func(r *problem.Revision) { r.Tests[0].Name = "other" }},
		"the order of tests":      {change: func(r *problem.Revision) { slices.Reverse(r.Tests) }},
		"the order of groups":     {change: func(r *problem.Revision) { slices.Reverse(r.Scoring.Groups) }},
		"a default spelled out":   {change: func(r *problem.Revision) { r.Scoring.Groups[0].Aggregation = scoring.PassFail }},
		"hidden made a sample":    {change: func(r *problem.Revision) { r.Tests[1].Visibility = problem.Sample }},
		"hidden made open":        {change: func(r *problem.Revision) { r.Tests[1].Visibility = problem.Open }, answers: true},
		"a hidden answer":         {change: func(r *problem.Revision) { r.Tests[1].Answer = r.Tests[0].Answer }, program: true},
		"the time limit":          {change: func(r *problem.Revision) { r.Limits.TimeMS++ }, program: true},
		"an open input":           {func(r *problem.Revision) { r.Tests[0].Input = r.Tests[1].Input }, true, true},
		"a test's group":          {func(r *problem.Revision) { r.Tests[0].Group = "b" }, true, true},
		"points":                  {func(r *problem.Revision) { r.Scoring.Groups[0].Points++ }, true, true},
		"flags":                   {func(r *problem.Revision) { r.ValidatorFlags = "case_sensitive" }, true, true},
		"a checker":               {func(r *problem.Revision) { r.Checker = &problem.Checker{} }, true, true},
	} {
		revision := scoredRevision()
		c.change(revision)
		after := revision.Digests()
		if changed := !bytes.Equal(before.Program, after.Program); changed != c.program {
			t.Errorf("%s: the digest for programs changed: %t", name, changed)
		}
		if changed := !bytes.Equal(before.Answers, after.Answers); changed != c.answers {
			t.Errorf("%s: the digest for answers changed: %t", name, changed)
		}
	}
}

// Were this to change, the next edit of each problem would mark all of its grades as outdated.
func TestDigestsAreAsStored(t *testing.T) {
	const stored = "3aa5c81d8e2dee4ce487f5e36e5adf713b73d246868d6a614b6bd1072ec49c2d"
	if got := hex.EncodeToString(scoredRevision().Digests().Program); got != stored {
		t.Errorf("got %s: stored digests need a migration", got)
	}
}

// A digest is made of this JSON, so even the order of its keys is stored.
func TestCheckerIsAsStored(t *testing.T) {
	checker := problem.Checker{Protocol: problem.Testlib, Program: problem.Program{Language: "cpp", Files: []problem.File{}}}
	got, err := json.Marshal(checker)
	if want := `{"protocol":"testlib","language":"cpp","files":[]}`; err != nil || string(got) != want {
		t.Errorf("got %s and %v, want %s", got, err, want)
	}
}
