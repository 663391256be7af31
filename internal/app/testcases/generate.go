package testcases

import (
	"cmp"
	"context"
	"crypto/rand"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/store"
)

const (
	maxGenerated = 200
	maxSeed      = 200
)

// Generate adds fresh strong tests.
func (svc *Service) Generate(ctx context.Context, c caller.Caller, slug string, in wire.Generate) (wire.Upload, error) {
	found, err := svc.withOracle(ctx, c, slug)
	if err != nil {
		return wire.Upload{}, err
	}
	if err := checkGenerate(in); err != nil {
		return wire.Upload{}, err
	}
	seed := cmp.Or(string(in.Seed), rand.Text())
	how := addition{prefix: "generated", visibility: cmp.Or(problem.Visibility(in.Visibility), problem.Hidden), once: c.Once("generate", slug, in)}
	if found.Engine == "" {
		return svc.addByPrograms(ctx, c, found, store.Inquiry{Question: store.GenerateTests, Count: in.Count, Text: seed}, how)
	}
	p, err := found.engine()
	if err != nil {
		return wire.Upload{}, err
	}
	fresh, err := p.Generate(ctx, in.Count, []byte(seed))
	if err != nil {
		return wire.Upload{}, err
	}
	return svc.addInputs(ctx, c, found, how, p.Oracle, fresh)
}

func checkGenerate(in wire.Generate) error {
	if err := check.Within("count", in.Count, 1, maxGenerated); err != nil {
		return err
	}
	if err := checkVisibility(in.Visibility); err != nil {
		return err
	}
	return check.Text("seed", string(in.Seed), maxSeed)
}
