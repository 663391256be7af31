package web

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/scoring"
)

// groupRow is a group that has points, or could have.
type groupRow struct {
	wire.Group
	Scored bool
	Tests  int
}

// PointsText is exact, so that saving an untouched row changes nothing.
func (g groupRow) PointsText() string {
	if !g.Scored {
		return ""
	}
	return strconv.FormatFloat(g.Points, 'f', -1, 64)
}

// groupRows has the scored groups in their order, and then every other that holds tests. The empty name holds them all.
func groupRows(scored []wire.Group, tests []wire.Test) (rows []groupRow) {
	counts := map[string]int{}
	for _, test := range tests {
		counts[""]++
		for name := test.Group; name != ""; name = name[:max(0, strings.LastIndex(name, "/"))] {
			counts[name]++
		}
	}
	for _, group := range scored {
		rows = append(rows, groupRow{group, true, counts[group.Name]})
		delete(counts, group.Name)
	}
	for _, name := range slices.SortedFunc(maps.Keys(counts), problem.CompareNatural) {
		if len(rows) < scoring.MaxGroups {
			rows = append(rows, groupRow{wire.Group{Name: name}, false, counts[name]})
		}
	}
	return rows
}

func showJudging(r *request) error {
	p, err := r.managedProblem()
	if err != nil {
		return err
	}
	tests, err := r.app.Tests.List(r.ctx, r.caller, p.Slug)
	if err != nil {
		return err
	}
	return r.render("admin_judging", struct {
		wire.Problem
		Rows []groupRow
	}{p, groupRows(p.Groups, tests.Items)})
}

// readGroups leaves out the rows that have no points.
func readGroups(form url.Values) ([]wire.Group, error) {
	groups := []wire.Group{}
	for row, name := range form["group"] {
		cell := func(column string) string { return strings.TrimSpace(form.Get(column + ":" + strconv.Itoa(row))) }
		group := wire.Group{Name: name, Aggregation: cell("aggregation"), Unbounded: cell("unbounded") != ""}
		if cell("points") == "" && !group.Unbounded {
			continue
		}
		var err error
		if group.Points, err = strconv.ParseFloat(cmp.Or(cell("points"), "0"), 64); err != nil {
			return nil, badField("the points of the group %.80q must be a number, not %.40q", name, cell("points"))
		}
		for required := range strings.SplitSeq(cell("needs"), ",") {
			required = strings.TrimSpace(required)
			if required != "" {
				group.RequirePass = append(group.RequirePass, required)
			}
		}
		groups = append(groups, group)
	}
	return groups, nil
}

func saveGroups(r *request) error {
	groups, err := readGroups(r.Request.PostForm)
	if err == nil {
		_, err = r.app.Problems.Update(r.ctx, r.caller, r.Param("slug"), wire.ProblemPatch{Groups: &groups})
	}
	return r.finish(err, phrase("The points are saved."), r.problemTab("/judging"))
}

func saveFlags(r *request) error {
	_, err := r.app.Problems.Update(r.ctx, r.caller, r.Param("slug"), wire.ProblemPatch{ValidatorFlags: new(r.field("validator_flags"))})
	return r.finish(err, phrase("The flags are saved."), r.problemTab("/judging"))
}

func setChecker(r *request) error {
	return r.withOptions(func(form url.Values, files transfer.Parts) error {
		options, err := judgeOptions(form)
		if err == nil {
			_, err = r.app.Problems.SetChecker(r.ctx, r.caller, r.Param("slug"), files, options)
		}
		return r.finish(err, phrase("The checker is built and saved. Submit a right answer to see that it works."), r.problemTab("/judging"))
	})
}

func removeChecker(r *request) error {
	_, err := r.app.Problems.RemoveChecker(r.ctx, r.caller, r.Param("slug"))
	return r.finish(err, phrase("The checker is removed."), r.problemTab("/judging"))
}
