package explain

import (
	"context"
	"errors"

	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine"
)

// OwnInput is an input that a solver brought to try a program on. The worker
// that judges the run and the API that shows its answer both read it by
// ReadOwnInput, so the verdict and the answer agree.
type OwnInput struct {
	// Text is what the program is given: the canonical form of a valid input, and any other as it came.
	Text []byte
	// Invalid is why the oracle refused the input, or nil.
	Invalid *engine.InputError

	oracle Oracle
	// valid is nil where there is no oracle, or it refused the input.
	valid Input
}

// ReadOwnInput has the problem's oracle, if there is one, validate an input. Its error is a fault of the judge.
func ReadOwnInput(ctx context.Context, engineID string, content []byte) (OwnInput, error) {
	oracle, hasOracle := OracleOf(engineID)
	if !hasOracle {
		return OwnInput{Text: content}, nil
	}
	return readOwnInput(ctx, oracle, content)
}

// ReadOwnInput has the format and the validators check an input.
func (p *Programs) ReadOwnInput(ctx context.Context, content []byte) (OwnInput, error) {
	return readOwnInput(ctx, p, content)
}

func readOwnInput(ctx context.Context, oracle Oracle, content []byte) (OwnInput, error) {
	valid, err := oracle.Validate(ctx, content)
	if invalid, isInvalid := errors.AsType[*engine.InputError](err); isInvalid {
		return OwnInput{Text: content, Invalid: invalid}, nil
	}
	if err != nil {
		return OwnInput{}, err
	}
	return OwnInput{Text: valid.Canonical(), oracle: oracle, valid: valid}, nil
}

// Answer is the oracle's, or "" for an input that has none, or on which accepted solutions disagree.
func (in OwnInput) Answer(ctx context.Context) (string, error) {
	if in.valid == nil {
		return "", nil
	}
	if programs, isPrograms := in.oracle.(*Programs); isPrograms {
		if agreed, err := programs.isAgreed(ctx, in.valid); err != nil || !agreed {
			return "", err
		}
	}
	answer, err := in.oracle.Answer(ctx, in.valid)
	if errors.Is(err, errNoAnswer) {
		return "", nil
	}
	return answer, err
}

// Judge gives the verdict on an output for an input that has an Answer. It is none where the checker cannot tell.
func (p *Programs) Judge(ctx context.Context, in OwnInput, output string) (submission.Verdict, error) {
	right, err := p.problem().accepts(ctx, in.valid, output)
	switch {
	case errors.Is(err, errNoAnswer):
		return "", nil
	case err != nil:
		return "", err
	case right:
		return submission.Accepted, nil
	}
	return submission.WrongAnswer, nil
}
