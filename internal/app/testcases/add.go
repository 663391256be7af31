package testcases

import (
	"context"
	"fmt"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/inquiries"
	"github.com/airjudge/airjudge/internal/app/problems"
	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/store"
)

// addition says how tests that the judge has made are added.
type addition struct {
	// prefix starts their names.
	prefix     string
	visibility problem.Visibility
	// once keeps a repeat of the request from adding a second set.
	once store.Once
	// model, unless nil, gives them its group and its arguments.
	model *problem.Test
}

func (how addition) arranged(test problem.Test) problem.Test {
	test.Visibility = how.visibility
	if how.model != nil {
		test.Group = how.model.Group
		test.ValidatorArgs = how.model.ValidatorArgs
		test.InputArgs = how.model.InputArgs
	}
	return test
}

// addInputs is addTests for an engine's inputs.
func (svc *Service) addInputs(ctx context.Context, c caller.Caller, p managed, how addition, oracle explain.Oracle, inputs []explain.Input) (wire.Upload, error) {
	blobs := blob.Memory{}
	var tests []problem.Test
	for _, input := range inputs {
		answer, err := oracle.Answer(ctx, input)
		if err != nil {
			return wire.Upload{}, err
		}
		tests = append(tests, problem.Test{Input: blobs.Add(input.Canonical()), Answer: blobs.Add([]byte(answer + "\n"))})
	}
	return svc.addTests(ctx, c, p, how, tests, blobs)
}

// addTests names tests by prefix and the first free numbers. It skips an input that the problem already has:
// added as an open test, it could reveal a hidden one. blobs may be nil where the files are stored already.
func (svc *Service) addTests(ctx context.Context, c caller.Caller, p managed, how addition, tests []problem.Test, blobs blob.Source) (wire.Upload, error) {
	result := wire.Upload{Tests: []wire.Test{}, Warnings: []wire.Finding{}, Ignored: []string{}}
	if how.model == nil && how.visibility != problem.Sample {
		// Generated tests span the whole range of inputs, and so fit no one of several groups.
		if model, safe := defaultModel(p.revision); safe {
			how.model = &model
		} else {
			result.Warnings = append(result.Warnings, wire.Finding{
				Code: "no_group", Message: "the new tests are in no group, so they decide the verdict but earn no points: give each the group whose rules it keeps",
			})
		}
	}
	edit := store.Edit{Slug: p.Slug, Action: "tests.generate", Note: "added " + how.prefix + " tests", Blobs: blobs, Apply: func(e *store.Editable) error {
		if !e.Current.AnswersInputsAs(p.revision) {
			return inquiries.ErrChanged
		}
		taken := map[string]bool{}
		nameOf := map[blob.Ref]string{}
		number := 0
		for _, test := range e.Current.Tests {
			taken[test.Name] = true
			nameOf[test.Input] = test.Name
		}
		for _, test := range tests {
			if twin, exists := nameOf[test.Input]; exists {
				result.Warnings = append(result.Warnings, wire.Finding{Test: twin, Code: "already_there", Message: "a generated input is that of " + twin + ", so it was not added again"})
				continue
			}
			for test.Name == "" || taken[test.Name] {
				number++
				test.Name = fmt.Sprintf("%s-%02d", how.prefix, number)
			}
			test = how.arranged(test)
			e.Current.Tests = append(e.Current.Tests, test)
			result.Tests = append(result.Tests, viewTest(test))
		}
		return nil
	}}
	isRepeat := true
	revision, err := svc.store.MakeOnce(ctx, how.once, func(tx *store.Store) (int64, error) {
		isRepeat = false
		edited, err := problems.Edit(ctx, tx, c, edit)
		if err != nil {
			return 0, err
		}
		return int64(edited.Revision), nil
	})
	if err != nil {
		return wire.Upload{}, err
	}
	if isRepeat {
		result.Warnings = append(result.Warnings, wire.Finding{Code: "already_there", Message: "an earlier request with this key has added the tests, so none was added again"})
	}
	result.Revision = int(revision)
	return result, nil
}
