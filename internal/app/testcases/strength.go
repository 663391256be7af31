package testcases

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/explain"
)

// maxTestsWarnedOf keeps the check for weakness from slowing a huge upload.
const maxTestsWarnedOf = 1000

func viewStrength(lang string, report explain.Report, revision int) wire.Strength {
	missed := list.Map(report.Missed, func(m explain.Mistake) wire.Mistake { return explain.Summary(m, lang) })
	return wire.Strength{Caught: report.Caught, Total: report.Total, Missed: missed, Revision: revision}
}

func strengthOf(ctx context.Context, p explain.Problem, blobs blob.Source, tests []problem.Test) (explain.Report, error) {
	inputs, err := explain.Inputs(ctx, p.Oracle, blobs, tests)
	if err != nil {
		return explain.Report{}, err
	}
	return p.Strength(ctx, inputs)
}

// warnIfWeak warns of a set that lets known mistakes pass. It never fails an upload.
func (svc *Service) warnIfWeak(ctx context.Context, p explain.Problem, spool *blob.Spool, tests []problem.Test) []problem.Finding {
	if len(tests) > maxTestsWarnedOf {
		return nil
	}
	strength, err := strengthOf(ctx, p, spool.Over(svc.store), tests)
	if err != nil {
		slog.WarnContext(ctx, "could not measure an upload's strength", "error", err)
		return nil
	}
	if len(strength.Missed) == 0 {
		return nil
	}
	return []problem.Finding{{Code: "weak_tests", Message: fmt.Sprintf("the tests are weak: they catch %d of %d known mistakes, and strengthen would add tests for %s",
		strength.Caught, strength.Total, problem.SomeOf(list.Map(strength.Missed, func(m explain.Mistake) string { return m.ID })))}}
}

// Strength says which known mistakes a problem's tests catch.
func (svc *Service) Strength(ctx context.Context, c caller.Caller, slug string) (wire.Strength, error) {
	found, err := svc.withOracle(ctx, c, slug)
	if err != nil {
		return wire.Strength{}, err
	}
	if found.Engine == "" {
		return svc.strengthByPrograms(ctx, c, found)
	}
	p, err := found.engine()
	if err != nil {
		return wire.Strength{}, err
	}
	report, err := strengthOf(ctx, p, svc.store, p.Revision.Tests)
	if err != nil {
		return wire.Strength{}, err
	}
	return viewStrength(c.Lang, report, p.Revision.Number), nil
}

// Strengthen adds hidden tests that catch the known mistakes which the others miss.
func (svc *Service) Strengthen(ctx context.Context, c caller.Caller, slug string) (wire.Strength, error) {
	found, err := svc.withOracle(ctx, c, slug)
	if err != nil {
		return wire.Strength{}, err
	}
	if found.Engine == "" {
		return svc.strengthenByPrograms(ctx, c, found)
	}
	p, err := found.engine()
	if err != nil {
		return wire.Strength{}, err
	}
	inputs, err := explain.Inputs(ctx, p.Oracle, svc.store, p.Revision.Tests)
	if err != nil {
		return wire.Strength{}, err
	}
	fresh, err := p.Strengthen(ctx, inputs, []byte(rand.Text()))
	if err != nil {
		return wire.Strength{}, err
	}
	added, err := svc.addInputs(ctx, c, found, strongTests, p.Oracle, fresh)
	if err != nil {
		return wire.Strength{}, err
	}
	report, err := p.Strength(ctx, append(inputs, fresh...))
	if err != nil {
		return wire.Strength{}, err
	}
	strength := viewStrength(c.Lang, report, added.Revision)
	strength.Added = added.Tests
	strength.Warnings = added.Warnings
	return strength, nil
}

var strongTests = addition{prefix: "strong", visibility: problem.Hidden}
