// Package scoring turns the verdicts of tests into points, by the groups of the
// 2025-09 package format or by the graders of the legacy one.
//
// All that it knows of a test is the group that the test is in, so a parameter
// called testGroups has one group name for each test, in the order of the tests.
package scoring

import (
	"math"
	"slices"
	"strings"

	"cmp"
	"fmt"

	"github.com/airjudge/airjudge/client/wire"
)

// Aggregation says how a group's score comes from those of its tests and subgroups.
type Aggregation string

// The aggregations. Avg and Max are for a Grader only.
const (
	PassFail Aggregation = "pass-fail"
	Sum      Aggregation = "sum"
	Min      Aggregation = "min"
	Avg      Aggregation = "avg"
	Max      Aggregation = "max"
)

// Scheme turns the results of tests into points, by Groups or by Graders. A
// test counts in the nearest listed group at or above its own.
type Scheme struct {
	// Groups is the scheme of the 2025-09 package format. The outermost groups
	// add up, and a test outside them all is worth nothing.
	Groups []Group `json:"groups,omitempty"`
	// Graders is the scheme of the legacy package format.
	Graders []Grader `json:"graders,omitempty"`
	// CheckerScores makes a legacy checker give every accepted test its score.
	CheckerScores bool `json:"checker_scores,omitempty"`
	// Minimize means that the lower score is the better one.
	Minimize bool `json:"minimize,omitempty"`
}

// Group gives points to a group of tests. With only a name and points, they go
// to a submission that passes all of its tests.
type Group struct {
	// Name is a test's group, or a prefix of one. The empty name holds every test.
	Name   string  `json:"name"`
	Points float64 `json:"points"`
	// Unbounded leaves the score of each test to the checker.
	Unbounded bool `json:"unbounded,omitempty"`
	// Aggregation may be empty: see AggregatesBy.
	Aggregation Aggregation `json:"aggregation,omitempty"`
	// RequirePass names groups that must be wholly accepted for this one to score.
	RequirePass []string `json:"require_pass,omitempty"`
}

// AggregatesBy is PassFail unless the group says otherwise. An unbounded group has
// no points to give for passing, so it adds up its checker's scores instead.
func (g Group) AggregatesBy() Aggregation {
	switch {
	case g.Aggregation != "" && g.Aggregation != PassFail:
		return g.Aggregation
	case g.Unbounded:
		return Sum
	}
	return PassFail
}

// barred reports whether a group that this one requires has failed.
func (g Group) barred(failed map[string]bool) bool {
	return slices.ContainsFunc(g.RequirePass, func(name string) bool { return failed[name] })
}

// Outcome is what scoring needs to know about one test.
type Outcome struct {
	Group   string
	Verdict wire.Verdict
	// Score and Multiplier are the checker's, where it gave one.
	Score, Multiplier *float64
}

// GroupScore is what a submission earned in one group.
type GroupScore struct {
	Name    string
	Verdict wire.Verdict
	Score   float64
	// Max is nil where the score has no known bound.
	Max *float64
}

// Score is what a submission earned.
type Score struct {
	// Total is 0 where a legacy grader rejects the submission.
	Total float64
	// Verdict is the package format's overall verdict. A legacy grader may
	// accept a submission that fails some tests.
	Verdict wire.Verdict
	// Groups are those that hold tests themselves, in the order of the scheme's Groups, or else of their tests.
	Groups []GroupScore
}

// Score adds up outcomes, which are in the order of their tests.
func (s *Scheme) Score(outcomes []Outcome) Score {
	root := s.judge(outcomes)
	score := Score{Total: round(root.score), Verdict: root.verdict}
	if len(s.Graders) > 0 && rejected(root) {
		score.Total = 0
	}
	root.walk(func(n *node) {
		if n.listed && slices.ContainsFunc(n.children, (*node).isTest) {
			score.Groups = append(score.Groups, GroupScore{Name: n.name, Verdict: n.verdict, Score: round(n.score), Max: bound(n.best)})
		}
	})
	places := map[string]int{}
	for i, group := range s.Groups {
		places[group.Name] = i
	}
	slices.SortStableFunc(score.Groups, func(a, b GroupScore) int { return places[a.Name] - places[b.Name] })
	return score
}

// MaxScore is the most that these tests can earn, or nil where that has no known bound.
func (s *Scheme) MaxScore(testGroups []string) *float64 {
	return bound(s.judge(allAccepted(testGroups)).best)
}

func allAccepted(testGroups []string) []Outcome {
	outcomes := make([]Outcome, len(testGroups))
	for i, group := range testGroups {
		outcomes[i] = Outcome{Group: group, Verdict: wire.Accepted}
	}
	return outcomes
}

func (s *Scheme) judge(outcomes []Outcome) *node {
	if len(s.Graders) > 0 {
		return s.grade(outcomes)
	}
	return s.award(outcomes)
}

func within(group, outer string) bool {
	return outer == "" || group == outer || strings.HasPrefix(group, outer+"/")
}

func parentGroup(name string) string { return name[:max(0, strings.LastIndexByte(name, '/'))] }

func finite(x float64) bool { return !math.IsInf(x, 0) && !math.IsNaN(x) }

// round makes thirds of 100 add up to 100, and keeps a sum of huge scores fit for JSON.
func round(score float64) float64 {
	const precision, limit = 1e9, 1e6
	if math.Abs(score) < limit {
		return math.Round(score*precision) / precision
	}
	if math.IsNaN(score) {
		return 0
	}
	return max(-math.MaxFloat64, min(score, math.MaxFloat64))
}

func bound(best float64) *float64 {
	if !finite(best) {
		return nil
	}
	return new(round(best))
}

// Normalized writes the same scheme in the same way, however it was given.
func (s *Scheme) Normalized() *Scheme {
	if s == nil {
		return nil
	}
	normal := *s
	normal.Groups = slices.Clone(s.Groups)
	for i, group := range normal.Groups {
		normal.Groups[i].Aggregation = group.AggregatesBy()
		normal.Groups[i].RequirePass = slices.Sorted(slices.Values(group.RequirePass))
	}
	slices.SortFunc(normal.Groups, func(a, b Group) int { return strings.Compare(a.Name, b.Name) })
	return &normal
}

// MaxPoints bounds a group's points, and MaxGroups their number.
const (
	MaxPoints = 1e9
	MaxGroups = 1000
)

// Check says what is wrong with s as the scoring of tests, or returns nil.
func (s *Scheme) Check(testGroups []string) error {
	if err := s.CheckRules(); err != nil {
		return err
	}
	exists := map[string]bool{"": true}
	for _, group := range testGroups {
		for name := group; !exists[name]; name = parentGroup(name) {
			exists[name] = true
		}
	}
	for _, g := range s.Groups {
		if !exists[g.Name] {
			return fmt.Errorf("no test is in the group %.80q", g.Name)
		}
		if i := slices.IndexFunc(g.RequirePass, func(name string) bool { return !exists[name] }); i >= 0 {
			return fmt.Errorf("the group %q requires the group %.80q, which has no test", g.Name, g.RequirePass[i])
		}
	}
	return nil
}

// CheckRules is the part of Check that does not depend on the tests.
func (s *Scheme) CheckRules() error {
	if n := len(s.Groups) + len(s.Graders); n > MaxGroups {
		return fmt.Errorf("%d groups have points, and at most %d may", n, MaxGroups)
	}
	listed := map[string]bool{}
	for _, g := range s.Groups {
		switch {
		case listed[g.Name]:
			return fmt.Errorf("the group %.80q is listed twice", g.Name)
		case !finite(g.Points) || g.Points < 0 || g.Points > MaxPoints:
			return fmt.Errorf("the group %.80q must have from 0 to %.0f points, not %v", g.Name, float64(MaxPoints), g.Points)
		case !slices.Contains([]Aggregation{PassFail, Sum, Min}, cmp.Or(g.Aggregation, PassFail)):
			return fmt.Errorf("the aggregation of group %.80q must be pass-fail, sum or min, not %.40q", g.Name, g.Aggregation)
		}
		listed[g.Name] = true
	}
	for _, g := range s.Graders {
		unfit := func(score *float64) bool { return score != nil && !finite(*score) }
		switch {
		case !slices.Contains([]Aggregation{Sum, Avg, Min, Max}, cmp.Or(g.Aggregation, Sum)):
			return fmt.Errorf("the aggregation of grader %.80q must be sum, avg, min or max, not %.40q", g.Group, g.Aggregation)
		case !slices.Contains([]VerdictRule{WorstError, FirstError, AlwaysAccept}, cmp.Or(g.Verdict, WorstError)):
			return fmt.Errorf("the verdict of grader %.80q must be worst_error, first_error or always_accept, not %.40q", g.Group, g.Verdict)
		case slices.ContainsFunc([]*float64{&g.AcceptScore, &g.RejectScore, g.Lowest, g.Highest}, unfit):
			return fmt.Errorf("the scores of grader %.80q must be finite", g.Group)
		}
	}
	return nil
}

// Lost reports whether the rest of a group's own tests can no longer change the
// score. outcomes are those so far, and among them one of the group's has failed.
func (s *Scheme) Lost(group string, outcomes []Outcome) bool {
	if len(s.Graders) > 0 {
		return s.lostByGraders(group)
	}
	around := s.groupsAround(group)
	if len(around) == 0 {
		return true
	}
	nearest := around[0]
	if nearest.AggregatesBy() == Min || nearest.Points == 0 && !nearest.Unbounded {
		return true
	}
	failed := failedGroups(outcomes)
	return slices.ContainsFunc(around, func(g Group) bool { return g.AggregatesBy() == PassFail || g.barred(failed) })
}

func (s *Scheme) lostByGraders(group string) bool {
	graders := s.gradersByGroup()
	root := graders[""]
	if _, listed := graders[sampleGroup]; listed && root.IgnoreSample && within(group, sampleGroup) {
		return true
	}
	var around []Grader
	for name := group; name != ""; name = parentGroup(name) {
		if grader, listed := graders[name]; listed {
			around = append(around, grader)
		}
	}
	around = append(around, root)

	nearest := around[0]
	switch {
	case !nearest.Continue:
		return true
	case nearest.Aggregation == Min && !nearest.AcceptIfAnyAccepted && !s.CheckerScores && nearest.RejectScore <= min(0, nearest.AcceptScore):
		return true
	}
	// Unless some grader forgives the failure, the submission is rejected and has no score.
	return !slices.ContainsFunc(around, func(g Grader) bool { return g.AcceptIfAnyAccepted || g.Verdict == AlwaysAccept || g.IgnoreSample })
}

// WithOneMore says what one more test in a group would do: whether failing it would
// cost anything, and whether the score for passing every test would stay as it is.
func (s *Scheme) WithOneMore(testGroups []string, group string) (counts, keepsTotal bool) {
	before := s.MaxScore(testGroups)
	outcomes := allAccepted(append(slices.Clip(testGroups), group))
	after := bound(s.judge(outcomes).best)
	passing := s.Score(outcomes).Total
	outcomes[len(testGroups)].Verdict = wire.WrongAnswer
	// With no bound, the checker gives each test its score.
	counts = after == nil || s.Score(outcomes).Total != passing
	return counts, before != nil && after != nil && *before == *after
}
