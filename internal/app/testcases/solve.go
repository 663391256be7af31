package testcases

import (
	"context"
	"io"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/formats/upload"
)

// Solve returns the answer to an input, by the engine or the problem's solution.
func (svc *Service) Solve(ctx context.Context, c caller.Caller, slug string, body io.Reader) (wire.Solution, error) {
	found, err := svc.withOracle(ctx, c, slug)
	if err != nil {
		return wire.Solution{}, err
	}
	content, err := transfer.ReadAtMost(c.Counted(body), "an input", engine.MaxInputBytes)
	if err != nil {
		return wire.Solution{}, err
	}
	if found.Engine == "" {
		return svc.solveByPrograms(ctx, c, found, []byte(text.WithLF(string(text.Decode(content)))))
	}
	p, err := found.engine()
	if err != nil {
		return wire.Solution{}, err
	}
	input, err := p.Oracle.Validate(ctx, content)
	if finding, isInvalid := upload.InputFinding("", err); isInvalid {
		refused := refusal.New(refusal.Invalid, "invalid_input", "%v", err)
		refused.Errors = []problem.Finding{finding}
		return wire.Solution{}, refused
	}
	if err != nil {
		return wire.Solution{}, err
	}
	answer, err := p.Oracle.Answer(ctx, input)
	return wire.Solution{Answer: answer}, err
}
