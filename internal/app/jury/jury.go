// Package jury reads and changes what a problem keeps for its staff alone: its solutions, validators and
// generators (programs.go), and its input format (format.go). These are what its explanations come from.
package jury

import (
	"context"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/inquiries"
	"github.com/airjudge/airjudge/internal/app/limits"
	"github.com/airjudge/airjudge/internal/app/submissions"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/judge/vet"
	"github.com/airjudge/airjudge/internal/store"
)

// Service holds the use cases of a problem's programs and input format.
type Service struct {
	store       *store.Store
	limits      *limits.Limiter
	asker       *inquiries.Asker
	submissions *submissions.Service
}

// New returns a Service.
func New(db *store.Store, limiter *limits.Limiter, asker *inquiries.Asker, submitted *submissions.Service) *Service {
	return &Service{store: db, limits: limiter, asker: asker, submissions: submitted}
}

// ShrinkHidden shrinks a hidden test that a program fails. The result may be that test or close to it, so it is
// only for those who manage the problem, and is never stored.
func (svc *Service) ShrinkHidden(ctx context.Context, c caller.Caller, id string) (wire.Explanation, error) {
	found, err := svc.submissions.Managed(ctx, c, id)
	if err != nil {
		return wire.Explanation{}, err
	}
	s := found.Submission
	p := found.Problem
	if s.Language == "" || !explain.Explains(s.Judgement.Verdict) {
		return wire.Explanation{}, refusal.New(refusal.Conflict, "wrong_state", "submission %d is no program that has failed a test", s.ID)
	}
	revision, err := svc.store.Revision(ctx, p.ID, s.Judgement.Revision)
	if err != nil {
		return wire.Explanation{}, err
	}
	if p.Engine == "" && !revision.Explainable() {
		return wire.Explanation{}, refusal.Invalidf("no_engine",
			"submission %d was judged at revision %d, which cannot be explained: see that %s explains, and rejudge it", s.ID, revision.Number, p.Slug)
	}
	report, err := svc.asker.Reply(ctx, c, inquiries.Request{
		Inquiry: store.Inquiry{Question: store.ShrinkHidden, ProblemID: p.ID, Revision: revision.Number, JudgementID: s.Judgement.ID},
		Needs:   append(vet.Needs(revision), s.Language),
	})
	if err != nil {
		return wire.Explanation{}, err
	}
	oracle, _ := explain.OracleOf(p.Engine)
	return *explain.Describe(oracle, *report.Reply.Explanation, c.Lang), nil
}
