// Package challenges shows staff the accepted programs that fail on a fresh input, and makes tests of those failures.
package challenges

import (
	"context"
	"slices"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/app/paging"
	"github.com/airjudge/airjudge/internal/app/problems"
	"github.com/airjudge/airjudge/internal/app/redact"
	"github.com/airjudge/airjudge/internal/app/rejudges"
	"github.com/airjudge/airjudge/internal/app/submissions"
	"github.com/airjudge/airjudge/internal/app/testcases"
	"github.com/airjudge/airjudge/internal/app/wait"
	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/store"
)

// Service holds the use cases of challenges.
type Service struct {
	store       *store.Store
	submissions *submissions.Service
	tests       *testcases.Service
	rejudges    *rejudges.Service
}

// New returns a Service.
func New(db *store.Store, submitted *submissions.Service, tests *testcases.Service, rejudging *rejudges.Service) *Service {
	return &Service{store: db, submissions: submitted, tests: tests, rejudges: rejudging}
}

// Failed lists a problem's accepted programs that fail on a fresh input, newest first.
func (svc *Service) Failed(ctx context.Context, c caller.Caller, slug string, page wire.Page) (wire.List[wire.FailedChallenge], error) {
	p, _, err := problems.Managed(ctx, svc.store, c, slug)
	if err != nil {
		return wire.List[wire.FailedChallenge]{}, err
	}
	read := func(page store.Page) ([]store.Submission, error) { return svc.store.FailedChallenges(ctx, p.ID, page) }
	found, err := paging.List(page, read, func(s store.Submission) (store.Submission, string) { return s, convert.FormatID(s.ID) })
	shown := wire.List[wire.FailedChallenge]{Items: []wire.FailedChallenge{}, Next: found.Next}
	for _, s := range found.Items {
		challenge := redact.Challenge(redact.GrantOn(c.Person(), s), s, c.Lang)
		if challenge == nil || !c.Grant().Scope.Includes(redact.WorkOf(s)) {
			continue
		}
		shown.Items = append(shown.Items, wire.FailedChallenge{
			Submission: convert.FormatID(s.ID), User: s.User, Language: s.Language, CreatedAt: s.CreatedAt,
			Outdated: s.Judgement.Outdated, Counterexample: *challenge.Counterexample,
		})
	}
	return shown, err
}

// AddTest adds an input on which an accepted program fails as a hidden test, and previews the rejudge.
// Asked again, it adds no second test or preview. group may be empty, unless the problem's points leave a choice.
func (svc *Service) AddTest(ctx context.Context, c caller.Caller, id, group string, waitFor wait.Options) (wire.AddedChallengeTest, error) {
	var added wire.AddedChallengeTest
	found, err := svc.submissions.Managed(ctx, c, id)
	if err != nil {
		return added, err
	}
	slug := found.Problem.Slug
	input, err := svc.spareInput(ctx, found.Submission, found.Revision)
	if err != nil {
		return added, err
	}
	if added.Test, err = svc.tests.AddHidden(ctx, c, slug, "challenge", group, []byte(input)); err != nil {
		return added, err
	}
	added.Rejudge, err = svc.rejudges.PreviewOutdated(ctx, c, slug, waitFor)
	return added, err
}

// spareInput is one that is a test already or, failing that, one that no solver has been shown:
// a solver who knew the test could pass it without mending the program.
func (svc *Service) spareInput(ctx context.Context, s store.Submission, revision *problem.Revision) (string, error) {
	challenge := s.Judgement.Challenge
	if !challenge.Failed() {
		return "", refusal.New(refusal.Conflict, "wrong_state", "submission %d is no accepted program that has failed on a fresh input", s.ID)
	}
	for _, spare := range challenge.Spares {
		ref := blob.RefOf([]byte(spare))
		if slices.ContainsFunc(revision.Tests, func(test problem.Test) bool { return test.Input == ref }) {
			return spare, nil
		}
	}
	unshown, err := svc.store.Unshown(ctx, s.ProblemID, challenge.Spares)
	if err != nil {
		return "", err
	}
	if len(unshown) == 0 {
		return "", refusal.New(refusal.Conflict, "no_other_input",
			"submission %d was seen to fail only on inputs that solvers are shown: upload a test of your own", s.ID)
	}
	return unshown[0], nil
}
