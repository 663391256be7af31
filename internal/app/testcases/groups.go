package testcases

// Where a problem has points, a test that is added counts only in a group that earns some. Which group an
// input belongs to is a matter of its constraints, which only staff know, so they are asked unless there is no choice.

import (
	"context"
	"slices"

	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/problems"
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
	return problem.GroupsOf(models), nil
}

// modelIn returns a test whose group and arguments a new test of a group takes. With no name, it picks one if that is safe.
func modelIn(revision *problem.Revision, group string) (problem.Test, error) {
	if model, safe := defaultModel(revision); group == "" && safe {
		return model, nil
	}
	models, _ := groupModels(revision)
	names := problem.GroupsOf(models)
	if group == "" {
		return problem.Test{}, refusal.Invalidf("group_required", "the problem has points, so give the test's group as group (--group): one of %s", problem.SomeOf(names))
	}
	i := slices.Index(names, group)
	if i < 0 {
		return problem.Test{}, refusal.Invalidf("invalid_value", "the problem has no group %.80q in which a hidden test would count", group)
	}
	return models[i], nil
}

// defaultModel is modelIn for a test that is given no group. It is not safe where staff must choose.
func defaultModel(revision *problem.Revision) (model problem.Test, safe bool) {
	models, mustChoose := groupModels(revision)
	switch {
	case mustChoose:
		return problem.Test{}, false
	case revision.Scoring != nil && len(models) > 0:
		return models[0], true
	}
	model = revision.ModelTest()
	model.Group = ""
	return model, true
}

// groupModels has a test of each group in which one more would count. Staff must
// choose among several, and must name even the only one if the total would change.
func groupModels(revision *problem.Revision) (models []problem.Test, mustChoose bool) {
	testGroups := problem.GroupsOf(revision.Tests)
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
