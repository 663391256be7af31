package cli

import (
	"context"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

func (b builtinSubject) challenge(ctx context.Context, slot *runner.Slot, request explain.Request) (*wire.Challenge, error) {
	request.Oracle = explain.FromEngine(b.Engine)
	return runChallenge(ctx, slot, request, b.lang)
}

// challenge does not stop to ask about a draft, since the program has passed.
func (f *folderSubject) challenge(ctx context.Context, slot *runner.Slot, request explain.Request) (*wire.Challenge, error) {
	lacksFormat := len(f.Revision.InUse(problem.Solution)) > 0 && !f.Revision.KnowsLegalInputs() && !f.Revision.HasDialogue()
	if lacksFormat && !f.command.AcceptDraft {
		f.out.Notef("\nTrying it on fresh inputs takes an input format: give one with --format, or add --accept-draft.\n")
	}
	if lacksFormat && f.command.AcceptDraft {
		if err := f.offerDraft(ctx); err != nil {
			return nil, err
		}
	}
	if !f.Revision.Explainable() {
		return nil, nil
	}
	oracle, err := explain.OpenPrograms(ctx, slot, f.Blobs, &f.Revision, explain.ProgramOptions{})
	if err != nil {
		return nil, err
	}
	defer oracle.Close()
	defer f.warnOfDisagreements(oracle)
	request.Oracle = oracle
	return runChallenge(ctx, slot, request, f.command.Lang)
}

// runChallenge takes its seed from the source, so that a check can be repeated.
func runChallenge(ctx context.Context, slot *runner.Slot, request explain.Request, lang string) (*wire.Challenge, error) {
	challenge, err := explain.Challenge(ctx, slot, request, request.Program.Source)
	if err != nil {
		return nil, err
	}
	return explain.DescribeChallenge(challenge, lang), nil
}
