package testcases

// Where a problem has points, a test that is added counts only in a group that earns some. Which group an
// input belongs to is a matter of its constraints, which only staff know, so they are asked unless there is no choice.

import (
	"context"
	"slices"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/problems"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
)

// GroupsToChoose lists the groups of which AddHidden must be given one. It is empty where AddHidden needs none.
func (svc *Service) GroupsToChoose(ctx context.Context, c caller.Caller, slug string) ([]string, error) {
	_, revision, err := problems.Managed(ctx, svc.store, c, slug)
	if err != nil {
		return nil, err
	}
	models, mustChoose := groupModels(revision)
	if !mustChoose {
		return nil, nil
	}
	return groupsOf(models), nil
}

// modelIn returns a test whose group and arguments a new test of a group takes. With no name, it picks one if that is safe.
func modelIn(revision *problem.Revision, group string) (problem.Test, error) {
	models, mustChoose := groupModels(revision)
	names := groupsOf(models)
	switch i := slices.Index(names, group); {
	case group == "" && mustChoose:
		return problem.Test{}, refusal.Invalidf("group_required", "the problem has points, so give the test's group as group (--group): one of %s", problem.SomeOf(names))
	case group == "" && (revision.Scoring == nil || len(models) == 0):
		model := revision.ModelTest()
		model.Group = ""
		return model, nil
	case group == "":
		return models[0], nil
	case i < 0:
		return problem.Test{}, refusal.Invalidf("invalid_value", "the problem has no group %.80q in which a hidden test would count", group)
	default:
		return models[i], nil
	}
}

// onlyGroup is modelIn for generated tests, which span the whole range of inputs and so fit no one of several groups.
func onlyGroup(revision *problem.Revision) (model *problem.Test, warnings []wire.Finding) {
	models, mustChoose := groupModels(revision)
	switch {
	case mustChoose:
		return nil, []wire.Finding{{Code: "no_group", Message: "the new tests are in no group, so they decide the verdict but earn no points: give each the group whose rules it keeps"}}
	case revision.Scoring == nil || len(models) == 0:
		return nil, []wire.Finding{}
	}
	return &models[0], []wire.Finding{}
}

// groupModels has a test of each group in which one more would count. Staff must
// choose among several, and must name even the only one if the total would change.
func groupModels(revision *problem.Revision) (models []problem.Test, mustChoose bool) {
	testGroups := groupsOf(revision.Tests)
	seen := map[string]bool{}
	changesTotal := false
	for _, test := range problem.TestsThatAre(revision.Tests, problem.Open, problem.Hidden) {
		if seen[test.Group] {
			continue
		}
		seen[test.Group] = true
		counts := true
		keepsTotal := true
		if revision.Scoring != nil {
			counts, keepsTotal = revision.Scoring.WithOneMore(testGroups, test.Group)
		}
		if counts {
			models = append(models, test)
			changesTotal = changesTotal || !keepsTotal
		}
	}
	// Tests that are in no group cannot be named.
	named := slices.DeleteFunc(slices.Clone(models), func(test problem.Test) bool { return test.Group == "" })
	if revision.Scoring != nil && len(named) > 0 && (len(models) > 1 || changesTotal) {
		return named, true
	}
	return models, false
}

func groupsOf(tests []problem.Test) []string {
	return list.Map(tests, func(test problem.Test) string { return test.Group })
}
