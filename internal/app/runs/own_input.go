package runs

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/problems"
	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/engine/builtin"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/store"
)

// A worker judges a run on the author's own input against the oracle's answer,
// whoever the author is. That verdict tells as much as the answer does, so this
// file decides for the verdict, the answer and the trace together who may see them.

// runTraceRounds is how much of the trace comes with a run.
const runTraceRounds = 5

// ownInput is a run's own input, as one caller may see it.
type ownInput struct {
	explain.OwnInput
	engineID string
	// withheld says why the caller gets no answer, or is "".
	withheld string
}

func (svc *Service) readOwnInput(ctx context.Context, c caller.Caller, run store.Run) (ownInput, error) {
	p, revision, err := problems.Current(ctx, svc.store, c, run.Problem)
	if err != nil {
		return ownInput{}, err
	}
	if _, hasOracle := explain.OracleOf(p.Engine); !hasOracle {
		return ownInput{withheld: "no_engine"}, nil
	}
	content, err := blob.ReadAll(ctx, svc.store, *run.Input)
	if err != nil {
		return ownInput{}, err
	}
	read, err := explain.ReadOwnInput(ctx, p.Engine, content)
	if err != nil {
		return ownInput{}, err
	}
	input := ownInput{OwnInput: read, engineID: p.Engine}
	if input.Invalid != nil {
		input.withheld = "invalid_input"
		return input, nil
	}
	input.withheld, err = svc.whyWithheld(ctx, c, p, revision, input.Text)
	return input, err
}

// addOwnAnswer gives the case of a run's own input its answer and its trace, or takes its verdict away and says why.
func (svc *Service) addOwnAnswer(ctx context.Context, c caller.Caller, run store.Run, shown *wire.RunCase) error {
	if run.Result.Own != nil {
		return svc.addStoredAnswer(ctx, c, run, shown)
	}
	input, err := svc.readOwnInput(ctx, c, run)
	if err != nil {
		return err
	}
	if input.withheld != "" {
		withhold(shown, input.withheld)
		if input.Invalid != nil {
			shown.InputError = input.Invalid.Error()
		}
		return nil
	}
	answer, err := input.Answer(ctx)
	if err != nil {
		return err
	}
	shown.Answer = &answer
	trace, err := problems.Trace(ctx, input.engineID, input.Text, "", wire.TraceRange{ToRound: runTraceRounds})
	if errors.Is(err, problems.ErrNoTrace) {
		return nil
	}
	shown.Trace = &trace
	return err
}

// withhold says why a case has no answer, and takes away a verdict that would tell as much.
func withhold(shown *wire.RunCase, why string) {
	shown.Withheld = why
	if shown.Verdict == wire.Accepted || shown.Verdict == wire.WrongAnswer {
		shown.Verdict = ""
	}
}

// Trace traces a run's own input.
func (svc *Service) Trace(ctx context.Context, c caller.Caller, id string, rounds wire.TraceRange) (wire.Trace, error) {
	run, err := svc.find(ctx, c, id)
	if err != nil {
		return wire.Trace{}, err
	}
	if run.Input == nil {
		return wire.Trace{}, errUntraced(run, "it is on the samples, which have their own")
	}
	input, err := svc.readOwnInput(ctx, c, run)
	if err != nil {
		return wire.Trace{}, err
	}
	if input.withheld != "" {
		return wire.Trace{}, errUntraced(run, input.withheld)
	}
	return problems.Trace(ctx, input.engineID, input.Text, "", rounds)
}

func errUntraced(run store.Run, why string) error {
	return refusal.New(refusal.NotFound, "no_trace", "run %d has no trace: %s", run.ID, why)
}

// whyWithheld says why the caller may not have the answer to an input of their
// own, or returns "". Hidden tests play no part, so it never confirms a guess at one.
func (svc *Service) whyWithheld(ctx context.Context, c caller.Caller, p problem.Problem, revision *problem.Revision, canonical []byte) (string, error) {
	grant := c.GrantOn(p)
	switch {
	case grant.SeesAllAnswers:
		return "", nil
	case !grant.SeesExplanations():
		return "feedback", nil
	case builtin.GradesPrivateAnswers(p, revision):
		// Any harmless edit of an open test would get past a check of the input itself.
		return "graded_answers", nil
	}
	open, err := svc.isOpenTest(ctx, p.Engine, canonical)
	if err != nil || !open {
		return "", err
	}
	return "graded_input", nil
}

// isOpenTest looks at every published problem of an engine, since a run on one
// would give away the answers of its copies.
func (svc *Service) isOpenTest(ctx context.Context, engineID string, canonical []byte) (bool, error) {
	problems, err := svc.store.PublishedWithEngine(ctx, engineID)
	if err != nil {
		return false, err
	}
	for _, p := range problems {
		revision, err := svc.store.Revision(ctx, p.ID, p.Revision)
		if err != nil {
			return false, err
		}
		for _, test := range revision.Tests {
			if test.Visibility != problem.Open || test.Input.Size != int64(len(canonical)) {
				continue
			}
			input, err := blob.ReadAll(ctx, svc.store, test.Input)
			if err != nil {
				return false, err
			}
			if haveSameLines(input, canonical) {
				return true, nil
			}
		}
	}
	return false, nil
}

// haveSameLines ignores their order, since lists such as that of walls mean the same in any.
func haveSameLines(a, b []byte) bool {
	return slices.EqualFunc(slices.SortedFunc(bytes.Lines(a), bytes.Compare), slices.SortedFunc(bytes.Lines(b), bytes.Compare), bytes.Equal)
}
