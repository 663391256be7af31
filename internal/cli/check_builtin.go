package cli

import (
	"context"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/engine/builtin"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

type builtinSubject struct {
	builtin.Problem
	lang string
}

func (b builtinSubject) name() string { return b.Slug }

func (builtinSubject) languages() []string { return nil }

func (b builtinSubject) prepare(context.Context, *runner.Slot) (*problem.Revision, blob.Source, error) {
	revision, blobs := b.Revision()
	return revision, blobs, nil
}

func (b builtinSubject) explain(ctx context.Context, slot *runner.Slot, request explain.Request, report *checked) error {
	request.Oracle = explain.FromEngine(b.Engine)
	why, err := explain.Program(ctx, slot, request)
	if err != nil {
		return err
	}
	report.Explanation = explain.Describe(request.Oracle, why, b.lang)
	report.Trace, err = traceOf(ctx, request.Oracle, why)
	return err
}

func (builtinSubject) close() {}
