// Package submissions takes programs and answers to be graded, and shows what became of them.
package submissions

import (
	"context"
	"errors"
	"fmt"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/app/courses"
	"github.com/airjudge/airjudge/internal/app/languages"
	"github.com/airjudge/airjudge/internal/app/limits"
	"github.com/airjudge/airjudge/internal/app/paging"
	"github.com/airjudge/airjudge/internal/app/problems"
	"github.com/airjudge/airjudge/internal/app/redact"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/app/wait"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/account"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/judge/language"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/store"
)

const shownAnswerBytes = 4 << 10

// Service holds the use cases of submissions.
type Service struct {
	store     *store.Store
	queue     queue.Queue
	limits    *limits.Limiter
	waiter    *wait.Waiter
	languages *languages.Service
}

// New returns a Service.
func New(db *store.Store, q queue.Queue, limiter *limits.Limiter, waiter *wait.Waiter, offered *languages.Service) *Service {
	return &Service{store: db, queue: q, limits: limiter, waiter: waiter, languages: offered}
}

// find returns a submission that is in the caller's scope.
func (svc *Service) find(ctx context.Context, c caller.Caller, id int64) (store.Submission, error) {
	if err := c.Require(access.Users); err != nil {
		return store.Submission{}, err
	}
	s, err := svc.store.Submission(ctx, id)
	if err == nil {
		err = svc.checkInScope(ctx, c, s)
	}
	if errors.Is(err, store.ErrNotFound) {
		return store.Submission{}, refusal.New(refusal.NotFound, "not_found", "there is no such submission, or it is someone else's")
	}
	return s, err
}

// checkInScope returns ErrNotFound for a submission that the caller may not read.
func (svc *Service) checkInScope(ctx context.Context, c caller.Caller, s store.Submission) error {
	scope := c.Grant().Scope
	work := redact.WorkOf(s)
	if scope.Includes(work) {
		return nil
	}
	if scope.ServiceID == 0 || scope.ServiceID != s.ServiceID {
		return store.ErrNotFound
	}
	// A service follows what it sent for an exam for as long as the author could.
	author, err := svc.asPerson(ctx, account.User{ID: s.UserID, Role: account.RoleUser})
	if err == nil && !access.For(author, problem.Problem{}).Scope.Includes(work) {
		return store.ErrNotFound
	}
	return err
}

func (svc *Service) asPerson(ctx context.Context, user account.User) (access.Person, error) {
	enrolled, err := svc.store.Enrolled(ctx, user.ID)
	return access.Person{User: user, Memberships: enrolled.Memberships, Now: enrolled.Now}, err
}

func (svc *Service) awaitSubmission(ctx context.Context, c caller.Caller, id int64, waitFor wait.Options, jobs ...job.Ticket) (s store.Submission, err error) {
	err = svc.waiter.Until(ctx, c, queue.Submission.Of(id), waitFor, func() (bool, error) {
		if waitFor.Seconds > 0 {
			if c, err = c.Refreshed(ctx, svc.store); err != nil {
				return false, err
			}
		}
		if s, err = svc.find(ctx, c, id); err != nil {
			return false, err
		}
		grant := grantOn(c, s)
		waits := waitFor.Explained && redact.AwaitsExplanation(grant, s) || waitFor.Challenged && redact.AwaitsChallenge(grant, s)
		// The reply to a new submission does not count as opening it.
		if waits || len(jobs) == 0 {
			s = svc.askForFollowUp(ctx, c, s)
		}
		return s.Judgement.ID != 0 && !waits, nil
	}, jobs...)
	return s, err
}

// Get returns one in full.
func (svc *Service) Get(ctx context.Context, c caller.Caller, id string, waitFor wait.Options) (wire.Submission, error) {
	s, err := svc.awaitSubmission(ctx, c, convert.ParseID(id), waitFor)
	if err != nil {
		return wire.Submission{}, err
	}
	return svc.viewWithPlace(ctx, c, s), nil
}

// Managed is a submission with its problem, at the current revision.
type Managed struct {
	Submission store.Submission
	Problem    problem.Problem
	Revision   *problem.Revision
}

// Managed opens a submission for a caller who may both read it and manage its problem.
func (svc *Service) Managed(ctx context.Context, c caller.Caller, id string) (Managed, error) {
	if err := c.Require(access.ProblemManagers); err != nil {
		return Managed{}, err
	}
	s, err := svc.awaitSubmission(ctx, c, convert.ParseID(id), wait.Options{})
	if err != nil {
		return Managed{}, err
	}
	p, revision, err := problems.Managed(ctx, svc.store, c, s.Problem)
	return Managed{Submission: s, Problem: p, Revision: revision}, err
}

// Update has a submission ignored, or counted again.
func (svc *Service) Update(ctx context.Context, c caller.Caller, id string, patch wire.SubmissionPatch) (wire.Submission, error) {
	s, err := svc.find(ctx, c, convert.ParseID(id))
	if err != nil {
		return wire.Submission{}, err
	}
	if s.Assignment == nil {
		if err := c.Require(access.Admins); err != nil {
			return wire.Submission{}, err
		}
		return wire.Submission{}, refusal.New(refusal.Conflict, "no_assignment", "submission %d was sent for no assignment, so there is nothing to leave it out of", s.ID)
	}
	in := courses.Of(c, s.Assignment.Course)
	if err := in.RequireAssistant(); err != nil {
		return wire.Submission{}, err
	}
	err = svc.store.Transact(ctx, func(tx *store.Store) error {
		if err := tx.IgnoreSubmission(ctx, s.ID, patch.Ignored); err != nil {
			return err
		}
		return tx.Audit(ctx, c.ID, "submission.update", s.Assignment.Name(), fmt.Sprintf("submission %d of %s, ignored %t", s.ID, s.User, patch.Ignored))
	})
	if err != nil {
		return wire.Submission{}, err
	}
	svc.queue.Hint(queue.Course.Of(s.CourseID))
	return svc.Get(ctx, c, id, wait.Options{})
}

// Judgements lists every grading of a submission that was ever shown, newest first.
func (svc *Service) Judgements(ctx context.Context, c caller.Caller, id string, page wire.Page) (wire.List[wire.Judgement], error) {
	s, err := svc.find(ctx, c, convert.ParseID(id))
	if err != nil {
		return wire.List[wire.Judgement]{}, err
	}
	return paging.List(page, func(page store.Page) ([]store.Submission, error) { return svc.store.Judgements(ctx, s.ID, page) },
		func(s store.Submission) (wire.Judgement, string) {
			view := redact.Judgement(grantOn(c, s), s, c.Lang)
			return view, view.ID
		})
}

// Source returns a program as its author saved it.
func (svc *Service) Source(ctx context.Context, c caller.Caller, id string) (transfer.Download, error) {
	s, err := svc.find(ctx, c, convert.ParseID(id))
	if err != nil {
		return transfer.Download{}, err
	}
	l, isProgram := language.ByID(s.Language)
	if !isProgram {
		return transfer.Download{}, refusal.New(refusal.NotFound, "not_a_program", "submission %d holds answers, not a program", s.ID)
	}
	return transfer.Blob(ctx, svc.store, s.Problem+"-"+convert.FormatID(s.ID)+l.Extensions[0], transfer.PlainText, s.Source), nil
}

// Answers lists what a submission answered, which for a program is nothing.
func (svc *Service) Answers(ctx context.Context, c caller.Caller, id string) (shown wire.List[wire.SubmittedAnswer], err error) {
	s, err := svc.find(ctx, c, convert.ParseID(id))
	if err != nil {
		return shown, err
	}
	answers, err := svc.store.Answers(ctx, s.ID)
	if err != nil {
		return shown, err
	}
	shown.Items = make([]wire.SubmittedAnswer, len(answers))
	for i, answer := range answers {
		item := wire.SubmittedAnswer{Test: answer.Test, Output: answer.Text}
		if answer.Blob != nil {
			item.Truncated = answer.Blob.Size > shownAnswerBytes
			if item.Output, err = transfer.Excerpt(ctx, svc.store, *answer.Blob, shownAnswerBytes); err != nil {
				return shown, err
			}
		}
		shown.Items[i] = item
	}
	return shown, nil
}

// Trace traces a submission's counterexample, and marks where its mistake departs.
func (svc *Service) Trace(ctx context.Context, c caller.Caller, id string, rounds wire.TraceRange) (wire.Trace, error) {
	s, err := svc.find(ctx, c, convert.ParseID(id))
	if err != nil {
		return wire.Trace{}, err
	}
	shown := redact.Explanation(grantOn(c, s), s, c.Lang)
	if shown == nil || shown.Counterexample == nil {
		return wire.Trace{}, refusal.New(refusal.NotFound, "no_counterexample", "submission %d has no counterexample to trace", s.ID)
	}
	// A group's sentence may be shown in its place, but only the engine's own mistake can be played.
	mistakeID := ""
	if x := s.Judgement.Explanation; x != nil {
		mistakeID = x.MistakeID
	}
	return problems.Trace(ctx, s.Engine, []byte(shown.Counterexample.Input), mistakeID, rounds)
}

// viewWithPlace is the caller's view with the place in the queue, which it leaves out if the database is slow to tell.
func (svc *Service) viewWithPlace(ctx context.Context, c caller.Caller, s store.Submission) wire.Submission {
	view := redact.Submission(grantOn(c, s), s, c.Lang)
	ctx, cancel := context.WithTimeout(ctx, store.StatementTimeout/5)
	defer cancel()
	switch {
	case view.State == wire.Queued:
		if ahead, err := svc.store.Ahead(ctx, s.JobID); err == nil {
			view.Ahead = &ahead
		}
	case !view.Explained() && s.Judgement.FollowUp.JobID != 0:
		if ahead, err := svc.store.AheadOfFollowUp(ctx, s.Judgement.FollowUp.JobID); err == nil {
			view.Explanation.Ahead = &ahead
		}
	}
	return view
}

// grantOn is what the caller may see of one submission.
func grantOn(c caller.Caller, s store.Submission) access.Grant {
	return redact.GrantOn(c.Person(), s)
}
