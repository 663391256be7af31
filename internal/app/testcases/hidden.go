package testcases

import (
	"context"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/inquiries"
	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/formats/upload"
)

// AddHidden adds a hidden test, named by prefix and a number, with the answer of the problem's engine or
// solution. If the problem has a test with that input, it returns that instead. group may be empty: see modelIn.
func (svc *Service) AddHidden(ctx context.Context, c caller.Caller, slug, prefix, group string, input []byte) (wire.Test, error) {
	p, err := svc.withOracle(ctx, c, slug)
	if err != nil {
		return wire.Test{}, err
	}
	ref := blob.RefOf(input)
	for _, test := range p.revision.Tests {
		if test.Input == ref {
			return viewTest(test), nil
		}
	}
	model, err := modelIn(p.revision, group)
	if err != nil {
		return wire.Test{}, err
	}
	add := svc.addHiddenByEngine
	if p.Engine == "" {
		add = svc.addHiddenByPrograms
	}
	added, err := add(ctx, c, p, addition{prefix: prefix, visibility: problem.Hidden, model: &model}, input)
	if err != nil {
		return wire.Test{}, err
	}
	if len(added.Tests) == 0 {
		return wire.Test{}, inquiries.ErrChanged // Somebody else has just added it.
	}
	return added.Tests[0], nil
}

func (svc *Service) addHiddenByEngine(ctx context.Context, c caller.Caller, p managed, how addition, input []byte) (wire.Upload, error) {
	engine, err := p.engine()
	if err != nil {
		return wire.Upload{}, err
	}
	in, err := engine.Oracle.Validate(ctx, input)
	if err != nil {
		return wire.Upload{}, err
	}
	return svc.addInputs(ctx, c, p, how, engine.Oracle, []explain.Input{in})
}

func (svc *Service) addHiddenByPrograms(ctx context.Context, c caller.Caller, p managed, how addition, input []byte) (wire.Upload, error) {
	blobs := blob.Memory{}
	set := upload.Set{Tests: []problem.Test{how.arranged(problem.Test{Input: blobs.Add(input)})}}
	done, err := svc.checkByPrograms(ctx, c, p, &set, blobs)
	if err != nil {
		return wire.Upload{}, err
	}
	defer done()
	if len(set.Errors) > 0 {
		return wire.Upload{}, refusal.WithFindings(refusal.Invalid, "invalid_input", set.Errors, nil)
	}
	return svc.addTests(ctx, c, p, how, set.Tests, nil)
}
