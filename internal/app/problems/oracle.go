package problems

import (
	"context"
	"errors"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/explain"
)

// ErrNoTrace says that a problem's oracle cannot show its steps. Whatever else it gives stands without them.
var ErrNoTrace = refusal.New(refusal.NotFound, "no_trace", "this problem has no traces")

// OracleOf refuses a problem that has none.
func OracleOf(slug, engineID string) (explain.Oracle, error) {
	oracle, ok := explain.OracleOf(engineID)
	if !ok {
		return nil, refusal.Invalidf("no_engine", "the problem %s has no engine", slug)
	}
	return oracle, nil
}

// KnownMistake finds one of an engine's mistakes, or a wrong solution that has a sentence.
func KnownMistake(p problem.Problem, revision *problem.Revision, id, lang string) (wire.Mistake, bool) {
	if oracle, hasEngine := explain.OracleOf(p.Engine); hasEngine {
		mistake, known := explain.MistakeByID(oracle, id)
		return explain.Summary(mistake, lang), known
	}
	program, _ := revision.ProgramNamed(id)
	return wire.Mistake{ID: id, Summary: program.Summary.In(lang)}, len(program.Summary) > 0
}

// Trace traces an input that is known to be valid, or returns ErrNoTrace. mistakeID may be empty.
func Trace(ctx context.Context, engineID string, content []byte, mistakeID string, rounds wire.TraceRange) (wire.Trace, error) {
	oracle, hasOracle := explain.OracleOf(engineID)
	if !hasOracle {
		return wire.Trace{}, ErrNoTrace
	}
	traced, err := explain.Trace(ctx, oracle, content, explain.TraceOptions{FromRound: rounds.FromRound, ToRound: rounds.ToRound, MistakeID: mistakeID})
	switch {
	case errors.Is(err, explain.ErrNoTrace):
		return wire.Trace{}, ErrNoTrace
	case errors.Is(err, explain.ErrNoSuchRound), errors.Is(err, explain.ErrUnknownMistake):
		return wire.Trace{}, refusal.Invalidf("invalid_range", "%v", err)
	}
	return traced, err
}
