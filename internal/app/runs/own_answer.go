package runs

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/problems"
	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/judge/inputcheck"
	"github.com/airjudge/airjudge/internal/store"
)

// addStoredAnswer is addOwnAnswer for a run whose input the problem's own programs have read.
func (svc *Service) addStoredAnswer(ctx context.Context, c caller.Caller, run store.Run, shown *wire.RunCase) error {
	p, _, err := problems.Current(ctx, svc.store, c, run.Problem)
	if err != nil {
		return err
	}
	grant := c.GrantOn(p)
	own := run.Result.Own
	why := ""
	switch {
	case own.Invalid != nil:
		why = "invalid_input"
		shown.InputError = own.Invalid.Message
		if own.Invalid.Code == inputcheck.CodeRejected && !grant.SeesJuryMessages {
			shown.InputError = rejectedAt(own.Invalid.Line)
		}
	case own.Answer == nil:
		why = "no_engine"
	case grant.SeesAllAnswers:
	case !grant.SeesExplanations():
		why = "feedback"
	case p.Accepts != problem.AcceptsPrograms:
		why = "graded_answers"
	default:
		if why, err = svc.whyGraded(ctx, run); err != nil {
			return err
		}
	}
	if why == "" {
		shown.Answer = own.Answer
	} else {
		withhold(shown, why)
	}
	return nil
}

// rejectedAt leaves out a validator's own words, which may quote its source.
func rejectedAt(line int) string {
	if line == 0 {
		return "the problem's validator rejects it"
	}
	return fmt.Sprintf("line %d: the problem's validator rejects it", line)
}

// whyGraded looks at every published problem with the solution that answered the run, since a run on one would
// give away the answers to the open tests of its copies.
func (svc *Service) whyGraded(ctx context.Context, run store.Run) (string, error) {
	revision, err := svc.store.Revision(ctx, run.ProblemID, run.Revision)
	if err != nil {
		return "", err
	}
	solution, _ := revision.Answerer()
	sharing, err := svc.store.PublishedRevisionsWith(ctx, solution.Files[0].Content)
	if err != nil {
		return "", err
	}
	input, err := blob.ReadAll(ctx, svc.store, *run.Input)
	if err != nil {
		return "", err
	}
	words := hashOfWords(text.Decode(input))
	for _, other := range sharing {
		for _, test := range problem.TestsThatAre(other.Tests, problem.Open) {
			if test.Input.Size > 2*maxInputBytes {
				continue
			}
			open, err := svc.wordsOf(ctx, test.Input)
			if err != nil {
				return "", err
			}
			if open == words {
				return "graded_input", nil
			}
		}
	}
	return "", nil
}

// wordsOf is hashOfWords for a stored input. A page asks again with every look at a run.
func (svc *Service) wordsOf(ctx context.Context, input blob.Ref) (blob.Hash, error) {
	if words, known := svc.words.Get(input.Hash); known {
		return words, nil
	}
	content, err := blob.ReadAll(ctx, svc.store, input)
	if err != nil {
		return blob.Hash{}, err
	}
	words := hashOfWords(content)
	svc.words.Add(input.Hash, words)
	return words, nil
}

// hashOfWords ignores their order, since a list of edges or of values often means the same in any.
func hashOfWords(content []byte) blob.Hash {
	return blob.RefOf(bytes.Join(slices.SortedFunc(bytes.FieldsSeq(content), bytes.Compare), []byte{' '})).Hash
}
