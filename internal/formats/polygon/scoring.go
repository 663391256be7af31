package polygon

import (
	"maps"
	"path"
	"slices"
	"strconv"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/scoring"
	"github.com/airjudge/airjudge/internal/formats/archive"
)

// testGroup is a group of Polygon's with its tests. The tests that are in none make one with no name.
type testGroup struct {
	group
	// ours is its name in the revision.
	ours string
	// places has the indexes of its tests, by what each is worth.
	places map[float64][]int
	total  float64
}

// readScoring gives the tests their groups, and the revision its scoring if anything has points.
func (r *reader) readScoring(set testset) {
	if len(r.Errors) > 0 {
		return
	}
	groups, byName := groupTests(set)
	if len(groups) > scoring.MaxGroups {
		r.fail(Descriptor, "too_many_groups", "the package has %d groups, and may have at most %d", len(groups), scoring.MaxGroups)
		return
	}
	for i, listed := range set.Tests {
		r.Revision.Tests[i].Group = byName[listed.Group].ours
	}
	checkerScores := r.judgesUse(givesPoints)
	if !slices.ContainsFunc(groups, func(g *testGroup) bool { return g.total != 0 || g.Points != 0 }) {
		if checkerScores {
			r.warn(Descriptor, "no_points", "the checker may give points, but no test has any, so a score will be a judge_error: give the groups points")
		}
		return
	}
	if checkerScores && r.Judging.Percent {
		r.refuse("a checker whose points are percentages")
		return
	}
	scheme := &scoring.Scheme{}
	for _, g := range groups {
		required := requiredBy(g, byName)
		if g.Policy != "complete-group" {
			scheme.Groups = append(scheme.Groups, r.scoreEachTest(g, required)...)
			continue
		}
		whole := scoring.Group{Name: g.ours, Points: max(g.Points, g.total), Aggregation: scoring.PassFail, RequirePass: required}
		if checkerScores {
			whole.Aggregation = scoring.Min
		}
		scheme.Groups = append(scheme.Groups, whole)
	}
	if err := scheme.Check(problem.GroupsOf(r.Revision.Tests)); err != nil {
		r.fail(Descriptor, "bad_scoring", "in problem.xml, %v", err)
		return
	}
	r.Revision.Scoring = scheme
}

// groupTests lists the groups that have tests, in the order of those.
func groupTests(set testset) (groups []*testGroup, byName map[string]*testGroup) {
	declared := map[string]group{}
	for _, g := range set.Groups {
		if g.Name != "" {
			declared[g.Name] = g
		}
	}
	byName = map[string]*testGroup{}
	names := archive.Names{}
	for i, listed := range set.Tests {
		g := byName[listed.Group]
		if g == nil {
			g = &testGroup{group: declared[listed.Group], places: map[float64][]int{}}
			if listed.Group != "" {
				g.ours = names.Take(listed.Group)
			}
			byName[listed.Group] = g
			groups = append(groups, g)
		}
		g.places[listed.Points] = append(g.places[listed.Points], i)
		g.total += listed.Points
	}
	return groups, byName
}

// requiredBy follows dependencies all the way: a group that is not run, for want of another, is not passed.
func requiredBy(g *testGroup, byName map[string]*testGroup) []string {
	var required []string
	seen := map[*testGroup]bool{g: true}
	for queue := []*testGroup{g}; len(queue) > 0; queue = queue[1:] {
		for _, dependency := range queue[0].Dependencies {
			other := byName[dependency.Group]
			if other != nil && other.ours != "" && !seen[other] {
				seen[other] = true
				queue = append(queue, other)
				required = append(required, other.ours)
			}
		}
	}
	return required
}

// scoreEachTest makes a subgroup for each worth that tests have, since ours share their group's points equally.
func (r *reader) scoreEachTest(g *testGroup, required []string) []scoring.Group {
	if len(g.places) == 1 && g.ours != "" {
		points := g.total
		if points == 0 {
			points = g.Points
		}
		return []scoring.Group{{Name: g.ours, Points: points, Aggregation: scoring.Sum, RequirePass: required}}
	}
	var groups []scoring.Group
	for _, worth := range slices.Sorted(maps.Keys(g.places)) {
		name := path.Join(g.ours, "worth-"+strconv.FormatFloat(worth, 'g', -1, 64))
		for _, i := range g.places[worth] {
			r.Revision.Tests[i].Group = name
		}
		groups = append(groups, scoring.Group{Name: name, Points: worth * float64(len(g.places[worth])), Aggregation: scoring.Sum, RequirePass: required})
	}
	return groups
}
