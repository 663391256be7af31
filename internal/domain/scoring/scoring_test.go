package scoring_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/domain/scoring"
)

// outcomes reads words such as "a:AC", "a:WA", "a:AC=2.5" with a checker's score, and "a:AC*0.5" with its multiplier.
func outcomes(words string) (all []scoring.Outcome) {
	for word := range strings.FieldsSeq(words) {
		group, rest, _ := strings.Cut(word, ":")
		o := scoring.Outcome{Group: group, Verdict: map[string]wire.Verdict{"AC": "accepted", "WA": "wrong_answer", "TL": "time_limit", "JE": "judge_error"}[rest[:2]]}
		if len(rest) > 2 {
			number, _ := strconv.ParseFloat(rest[3:], 64)
			o.Score = &number
			if rest[2] == '*' {
				o.Score = nil
				o.Multiplier = &number
			}
		}
		all = append(all, o)
	}
	return all
}

func groups(all ...scoring.Group) scoring.Scheme { return scoring.Scheme{Groups: all} }

func TestGroupScores(t *testing.T) {
	two := groups(scoring.Group{Name: "a", Points: 30}, scoring.Group{Name: "b", Points: 70, RequirePass: []string{"a"}})
	sum := groups(scoring.Group{Name: "a", Points: 100, Aggregation: scoring.Sum})
	for _, c := range []struct {
		scheme   scoring.Scheme
		outcomes string
		want     float64
	}{
		{two, "sample:WA a:AC a/deep:AC b:AC", 100},
		{two, "a:AC b:AC b:TL", 30},
		{two, "a:AC a/deep:WA b:AC", 0},
		{two, "a:AC ab:WA", 30},
		{sum, "a:AC a:AC a:AC", 100},
		{sum, "a:AC a:WA a:AC*0.5 a:AC=5", 42.5},
		{sum, "a:AC=999 a:AC=-1", 50},
		{groups(scoring.Group{Name: "a", Points: 10, Aggregation: scoring.Min}), "a:AC a:AC*0.3", 3},
		{groups(scoring.Group{Unbounded: true}), "a:AC=2 a:AC=3", 5},
		{groups(scoring.Group{Unbounded: true, Aggregation: scoring.Sum}), "a:AC=1000 b:AC=0.5 b:WA", 1000.5},
	} {
		if got := c.scheme.Score(outcomes(c.outcomes)).Total; got != c.want {
			t.Errorf("%s under %v: got %v, want %v", c.outcomes, c.scheme.Groups, got, c.want)
		}
	}
	var got string
	for _, g := range two.Score(outcomes("a:WA b:AC")).Groups {
		got += fmt.Sprintf("%s %s %v/%v; ", g.Name, g.Verdict, g.Score, *g.Max)
	}
	if want := "a wrong_answer 0/30; b skipped 0/70; "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLegacyGrader(t *testing.T) {
	for _, c := range []struct {
		grader         scoring.Grader
		outcomes, want string
	}{
		{scoring.Grader{}, ":AC :WA :AC", "wrong_answer 0"},
		{scoring.Grader{Continue: true}, ":AC :WA :TL :AC", "time_limit 0"},
		{scoring.Grader{Continue: true, Verdict: scoring.FirstError, RejectScore: -1}, ":WA :TL", "wrong_answer 0"},
		{scoring.Grader{Continue: true, Verdict: scoring.AlwaysAccept, Aggregation: scoring.Avg}, ":WA :AC", "accepted 1"},
		{scoring.Grader{Continue: true, AcceptIfAnyAccepted: true, Aggregation: scoring.Max}, ":WA :AC=1.5 :AC=1", "accepted 1.5"},
		{scoring.Grader{Continue: true, AcceptIfAnyAccepted: true, Aggregation: scoring.Min}, ":AC :JE", "judge_error 0"},
		{scoring.Grader{Highest: new(1.0)}, ":AC", "accepted 2"},
		{scoring.Grader{}, "", "accepted 0"},
	} {
		c.grader.AcceptScore = 2
		scheme := scoring.Scheme{Graders: []scoring.Grader{c.grader}}
		if score := scheme.Score(outcomes(c.outcomes)); fmt.Sprint(score.Verdict, " ", score.Total) != c.want {
			t.Errorf("%s under %+v: got %+v, want %s", c.outcomes, c.grader, score, c.want)
		}
	}
}

func TestPassingMoreNeverScoresLess(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SampledFrom([]string{"", "a", "a/x", "a/y", "b"})
		var scheme scoring.Scheme
		for _, name := range rapid.SliceOfDistinct(names, rapid.ID).Draw(t, "groups") {
			scheme.Groups = append(scheme.Groups, scoring.Group{
				Name: name, Points: float64(rapid.IntRange(0, 100).Draw(t, "points")), RequirePass: rapid.SliceOfN(names, 0, 1).Draw(t, "requires"),
				Aggregation: rapid.SampledFrom([]scoring.Aggregation{scoring.PassFail, scoring.Sum, scoring.Min}).Draw(t, "how"),
			})
		}
		var tests []string
		var results []scoring.Outcome
		for _, group := range rapid.SliceOfN(names, 1, 10).Draw(t, "tests") {
			tests = append(tests, group)
			results = append(results, scoring.Outcome{Group: group, Verdict: "wrong_answer"})
		}
		score := 0.0
		for i := range results {
			results[i].Verdict = "accepted"
			next := scheme.Score(results).Total
			if next < score {
				t.Fatalf("passing test %d takes %v to %v", i, score, next)
			}
			score = next
		}
		if best := *scheme.MaxScore(tests); score != best {
			t.Fatalf("passing all gives %v of %v", score, best)
		}
	})
}

func TestCheckerBreaksScoringRules(t *testing.T) {
	modern := groups(
		scoring.Group{Name: "open", Unbounded: true},
		scoring.Group{Name: "sum", Points: 100, Aggregation: scoring.Sum},
		scoring.Group{Name: "pointless"},
		scoring.Group{Name: "whole", Points: 10},
		scoring.Group{Name: "whole/part", Points: 10, Aggregation: scoring.Sum})
	legacy := scoring.Scheme{Graders: []scoring.Grader{{AcceptScore: 5}}}
	ranged := scoring.Scheme{Graders: []scoring.Grader{{Highest: new(50.0)}}, CheckerScores: true}
	tests := strings.Fields("sample pointless open sum sum sum whole whole/part")
	for _, c := range []struct {
		scheme        *scoring.Scheme
		outcome, says string
	}{
		{&modern, "sum:AC", ""},
		{&modern, "sum:AC*0", ""},
		{&modern, "sum:AC=33.333334", ""},
		{&modern, "sum:AC=34", "is worth 33.3"},
		{&modern, "sum:AC=-1", "below 0"},
		{&modern, "sum:AC=NaN", "NaN"},
		{&modern, "sum:AC*1.5", "not from 0 to 1"},
		{&modern, "sum:WA=1", "rejected"},
		{&modern, "sample:AC=7", ""},
		{&modern, "pointless:AC=7", ""},
		{&modern, "open:AC=3000", ""},
		{&modern, "open:WA", ""},
		{&modern, "open:AC", "no score"},
		{&modern, "open:AC*1", "no bound"},
		{&modern, "whole:AC", ""},
		{&modern, "whole:AC*0", `"whole" is pass-fail`},
		{&modern, "whole/part:AC=0", `"whole" is pass-fail`},
		{nil, "sum:AC", ""},
		{nil, "sum:AC*0", "no scoring"},
		{&legacy, "sum:AC=6", "is worth 5"},
		{&ranged, "sum:AC=-3", ""},
		{&ranged, "sum:AC=51", "is worth 50"},
	} {
		err := scoring.NewRubric(c.scheme, tests).Check(outcomes(c.outcome)[0])
		if (err == nil) != (c.says == "") || err != nil && !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: got %v, want %q", c.outcome, err, c.says)
		}
	}
}

func TestCheckScoring(t *testing.T) {
	tests := []string{"a/x"}
	if sound := groups(scoring.Group{Name: "a", Points: 1, RequirePass: []string{"a/x"}}); sound.Check(tests) != nil {
		t.Error(sound.Check(tests))
	}
	for says, scheme := range map[string]scoring.Scheme{
		`group "b"`:    groups(scoring.Group{Name: "b"}),
		"twice":        groups(scoring.Group{Name: "a"}, scoring.Group{Name: "a"}),
		"not -1":       groups(scoring.Group{Points: -1}),
		`not "avg"`:    groups(scoring.Group{Aggregation: scoring.Avg}),
		"requires":     groups(scoring.Group{RequirePass: []string{"c"}}),
		"be finite":    {Graders: []scoring.Grader{{AcceptScore: math.Inf(1)}}},
		`not "median"`: {Graders: []scoring.Grader{{Aggregation: "median"}}},
	} {
		if err := scheme.Check(tests); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want it to say %s", err, says)
		}
	}
}

func TestWhatOneMoreTestWouldDo(t *testing.T) {
	byGroups := groups(scoring.Group{Name: "a", Points: 30}, scoring.Group{Name: "b", Points: 70, Aggregation: scoring.Sum})
	aPointEach := scoring.Scheme{Graders: []scoring.Grader{{AcceptScore: 1}}}
	for _, c := range []struct {
		scheme             scoring.Scheme
		group              string
		counts, keepsTotal bool
	}{
		{byGroups, "a", true, true}, {byGroups, "b", true, true}, {byGroups, "", false, true}, {aPointEach, "a", true, false},
	} {
		if counts, keepsTotal := c.scheme.WithOneMore([]string{"a", "b"}, c.group); counts != c.counts || keepsTotal != c.keepsTotal {
			t.Errorf("%+v: got %t and %t", c, counts, keepsTotal)
		}
	}
}
