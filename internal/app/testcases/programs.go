package testcases

// On a problem with no engine, what the other files ask of one is asked of a worker, which runs the problem's own programs.

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/inquiries"
	"github.com/airjudge/airjudge/internal/app/problems"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/formats/upload"
	"github.com/airjudge/airjudge/internal/judge/vet"
	"github.com/airjudge/airjudge/internal/store"
)

// managed is a problem that the caller may manage, at its current revision.
type managed struct {
	problem.Problem
	revision *problem.Revision
}

// withOracle refuses a problem that has no engine, and not the programs that stand in for one.
func (svc *Service) withOracle(ctx context.Context, c caller.Caller, slug string) (managed, error) {
	p, revision, err := problems.Managed(ctx, svc.store, c, slug)
	if err != nil || p.Engine != "" || revision.Explainable() {
		return managed{p, revision}, err
	}
	explains, err := problems.Explains(ctx, svc.store, p, revision, "en")
	if err != nil {
		return managed{}, err
	}
	return managed{}, refusal.Invalidf("no_engine", "the problem %s has no engine, and %s", slug, explains.Reason)
}

// engine is for a problem that has one.
func (p managed) engine() (explain.Problem, error) {
	oracle, err := problems.OracleOf(p.Slug, p.Engine)
	return explain.Problem{Oracle: oracle, Revision: p.revision}, err
}

func (p managed) request(inquiry store.Inquiry) inquiries.Request {
	inquiry.ProblemID = p.ID
	inquiry.Revision = p.revision.Number
	needs := vet.Needs(p.revision)
	// A wrong solution that could not be run would count as neither caught nor missed.
	if inquiry.Question == store.MeasureStrength || inquiry.Question == store.Strengthen {
		for _, program := range p.revision.InUse(problem.WrongSolution) {
			needs = append(needs, vet.NeedsOf(program)...)
		}
	}
	return inquiries.Request{Inquiry: inquiry, Needs: needs}
}

// checkByPrograms has the set's inputs validated and answered. The answers are stored until done is called.
func (svc *Service) checkByPrograms(ctx context.Context, c caller.Caller, p managed, set *upload.Set, blobs blob.Source) (done func(), err error) {
	if _, canAnswer := p.revision.Answerer(); len(set.Errors) > 0 || !canAnswer && !p.revision.ChecksInputs() {
		return func() {}, nil
	}
	request := p.request(store.Inquiry{Question: store.CheckTests, Tests: set.Tests})
	request.Blobs = blobs
	report, done, err := svc.asker.Ask(ctx, c, request)
	if err != nil {
		return nil, err
	}
	set.Tests = report.Reply.Tests
	set.SetAside = report.Reply.SetAside
	set.Errors = report.Errors
	set.Warnings = append(set.Warnings, report.Warnings...)
	return done, nil
}

func (svc *Service) strengthByPrograms(ctx context.Context, c caller.Caller, p managed) (wire.Strength, error) {
	pool, err := svc.store.Pool(ctx, p.ID, p.revision.Number)
	if err != nil {
		return wire.Strength{}, err
	}
	strength := pool.Strength
	switch {
	case len(p.revision.InUse(problem.WrongSolution)) == 0:
		strength = &store.Strength{}
	case strength == nil:
		report, err := svc.asker.Reply(ctx, c, p.request(store.Inquiry{Question: store.MeasureStrength}))
		if err != nil {
			return wire.Strength{}, err
		}
		strength = report.Reply.Strength
	}
	missed := list.Map(strength.Missed, func(name string) wire.Mistake {
		mistake, known := problems.KnownMistake(p.Problem, p.revision, name, c.Lang)
		if !known {
			mistake.Summary = fmt.Sprintf(undescribed.In(c.Lang), name)
		}
		return mistake
	})
	return wire.Strength{Caught: strength.Total - len(missed), Total: strength.Total, Missed: missed, Revision: p.revision.Number}, nil
}

var undescribed = problem.Text{"en": "The wrong solution %s passes every test.", "ko": "틀린 풀이 %s이(가) 모든 테스트를 통과합니다."}

func (svc *Service) strengthenByPrograms(ctx context.Context, c caller.Caller, p managed) (wire.Strength, error) {
	added, err := svc.addByPrograms(ctx, c, p, store.Inquiry{Question: store.Strengthen, Text: rand.Text()}, strongTests)
	if err != nil {
		return wire.Strength{}, err
	}
	if p.revision, err = svc.store.Revision(ctx, p.ID, added.Revision); err != nil {
		return wire.Strength{}, err
	}
	strength, err := svc.strengthByPrograms(ctx, c, p)
	strength.Added = added.Tests
	strength.Warnings = added.Warnings
	return strength, err
}

// addByPrograms adds the tests that an inquiry makes.
func (svc *Service) addByPrograms(ctx context.Context, c caller.Caller, p managed, inquiry store.Inquiry, how addition) (wire.Upload, error) {
	report, done, err := svc.asker.Ask(ctx, c, p.request(inquiry))
	if err != nil {
		return wire.Upload{}, err
	}
	defer done()
	added, err := svc.addTests(ctx, c, p, how, report.Reply.Tests, nil)
	if made := len(report.Reply.Tests); made < inquiry.Count {
		added.Warnings = append(added.Warnings, wire.Finding{Code: "too_few", Message: fmt.Sprintf("only %d valid inputs were found, and not %d", made, inquiry.Count)})
	}
	return added, err
}

// solveByPrograms returns the stored solution's answer to a valid input.
func (svc *Service) solveByPrograms(ctx context.Context, c caller.Caller, p managed, input []byte) (wire.Solution, error) {
	blobs := blob.Memory{}
	set := upload.Set{Tests: []problem.Test{{Input: blobs.Add(input)}}}
	done, err := svc.checkByPrograms(ctx, c, p, &set, blobs)
	if err != nil {
		return wire.Solution{}, err
	}
	defer done()
	if len(set.Errors) > 0 {
		return wire.Solution{}, refusal.WithFindings(refusal.Invalid, "invalid_input", set.Errors, nil)
	}
	if err := check.Size("the answer", set.Tests[0].Answer.Size, engine.MaxInputBytes); err != nil {
		return wire.Solution{}, err
	}
	answer, err := transfer.Excerpt(ctx, svc.store, set.Tests[0].Answer, engine.MaxInputBytes)
	return wire.Solution{Answer: strings.TrimSuffix(answer, "\n")}, err
}
