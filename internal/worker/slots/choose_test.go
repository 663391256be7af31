package slots

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/internal/domain/job"
)

func describe(wants []Want) string {
	var all []string
	for _, want := range wants {
		words := string(want.Lane)
		if want.MinAge > 0 {
			words += fmt.Sprint(" after ", want.MinAge)
		}
		for _, kind := range want.SkipKinds {
			words += " but no " + string(kind)
		}
		if want.SkipSuspects {
			words += " but no suspect"
		}
		all = append(all, words)
	}
	return strings.Join(all, ", ")
}

func TestChoose(t *testing.T) {
	live := assignment{lane: job.Programs, Job: Job{Yields: true}}
	suspect := assignment{lane: job.Programs, Job: Job{Suspect: true}}
	rejudge := assignment{lane: job.Background, Job: Job{Yields: true}}
	protected := assignment{lane: job.Background, Job: Job{Yields: true}, protected: true}
	yielding := assignment{lane: job.Background, Job: Job{Yields: true}, yielding: true}
	yieldingSuspect := assignment{lane: job.Background, Job: Job{Yields: true, Suspect: true}, yielding: true}
	importing := assignment{lane: job.Background, Job: Job{Kind: "import", OneAtATime: true}}
	search := assignment{lane: job.Searches, Job: Job{Yields: true}}
	challenge := assignment{lane: job.Challenges, Job: Job{Yields: true}}
	const nobody = -1
	const all = "programs, searches, background"
	type jobs = []assignment

	for name, c := range map[string]struct {
		jobs       jobs
		shareIsDue bool
		wants      string
		displaces  int
	}{
		"live work goes first":             {nil, false, all + ", challenges", nobody},
		"but for the background's share":   {nil, true, "searches after 20s, background after 20s, " + all + ", challenges", nobody},
		"one job at a time uses the share": {jobs{protected}, true, all, nobody},
		"a free slot displaces nothing":    {jobs{rejudge}, false, all, nobody},
		"live work never yields":           {jobs{live, live}, true, "", nobody},
		"background work yields":           {jobs{rejudge, live}, false, "programs", 0},
		"so does a search":                 {jobs{search, live}, false, "programs", 0},
		"a challenge's slot is free":       {jobs{challenge, live}, false, all, nobody},
		"challenges fill half the slots":   {jobs{challenge}, false, all, nobody},
		"only to live work":                {jobs{rejudge, live}, true, "programs", 0},
		"the newest yields":                {jobs{rejudge, rejudge}, false, "programs", 1},
		"the share never yields":           {jobs{protected, live}, false, "", nobody},
		"nor does a kind that says so":     {jobs{importing, live}, false, "", nobody},
		"a job yields only once":           {jobs{rejudge, yielding, live}, false, "programs", 0},
		"a promised slot is not free":      {jobs{live, yielding, live}, false, "", nobody},
		"nor is it counted twice":          {jobs{yielding, live}, false, all, nobody},
		"one import at a time":             {jobs{importing}, false, "programs but no import, searches but no import, background but no import", nobody},
		"one suspect at a time": {jobs{suspect}, true,
			"searches after 20s but no suspect, background after 20s but no suspect, " +
				"programs but no suspect, searches but no suspect, background but no suspect", nobody},
		"even while it yields": {jobs{rejudge, yieldingSuspect, live}, false, "programs but no suspect", 0},
	} {
		var assigned []*assignment
		for _, a := range c.jobs {
			assigned = append(assigned, &a)
		}
		var sharing []job.Lane
		if c.shareIsDue {
			sharing = []job.Lane{job.Searches, job.Background}
		}
		got := choose(2, assigned, sharing)
		displaces := slices.Index(assigned, got.displaces)
		if describe(got.wants) != c.wants || displaces != c.displaces {
			t.Errorf("%s: wants %q and displaces job %d; expected %q and %d", name, describe(got.wants), displaces, c.wants, c.displaces)
		}
	}
}
