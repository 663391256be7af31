// Package rejudges grades submissions again, and retries jobs that failed.
package rejudges

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/accounts"
	"github.com/airjudge/airjudge/internal/app/audit"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/app/languages"
	"github.com/airjudge/airjudge/internal/app/paging"
	"github.com/airjudge/airjudge/internal/app/problems"
	"github.com/airjudge/airjudge/internal/app/wait"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/store"
)

// Service holds the use cases of rejudges.
type Service struct {
	store  *store.Store
	queue  queue.Queue
	waiter *wait.Waiter
}

// New returns a Service.
func New(db *store.Store, q queue.Queue, waiter *wait.Waiter) *Service {
	return &Service{store: db, queue: q, waiter: waiter}
}

// Create grades submissions again, against their problem's current revision.
func (svc *Service) Create(ctx context.Context, c caller.Caller, in wire.NewRejudge, waitFor wait.Options) (wire.Rejudge, error) {
	n, err := svc.planRejudge(ctx, c, in)
	if err != nil {
		return wire.Rejudge{}, err
	}
	var jobs []job.Ticket
	id, err := svc.store.MakeOnce(ctx, c.Once("rejudge", in), func(tx *store.Store) (id int64, err error) {
		if id, jobs, err = tx.CreateRejudge(ctx, n); err != nil {
			return 0, err
		}
		return id, tx.Audit(ctx, c.ID, "rejudge.create", in.Problem, fmt.Sprintf("rejudge %d, against revision %d, preview %t", id, n.Revision, n.Preview))
	})
	if err != nil {
		return wire.Rejudge{}, err
	}
	return svc.awaitRejudge(ctx, c, convert.FormatID(id), waitFor, jobs...)
}

// PreviewOutdated is Create for a preview of all that the problem's current revision has made outdated.
// Asked again, it returns the same preview, until that is applied or cancelled.
func (svc *Service) PreviewOutdated(ctx context.Context, c caller.Caller, slug string, waitFor wait.Options) (wire.Rejudge, error) {
	const lookedAt = 20
	p, _, err := problems.Managed(ctx, svc.store, c, slug)
	if err != nil {
		return wire.Rejudge{}, err
	}
	latest, err := svc.store.Rejudges(ctx, slug, nil, store.Page{Limit: lookedAt})
	if err != nil {
		return wire.Rejudge{}, err
	}
	var lastDecided int64
	if i := slices.IndexFunc(latest, func(r store.Rejudge) bool { return r.Results != "staged" }); i >= 0 {
		lastDecided = latest[i].ID
	}
	// A key, unlike a search for the earlier preview, also holds for two requests that arrive at once.
	c.IdempotencyKey = fmt.Sprintf("preview of problem %d at revision %d after rejudge %d", p.ID, p.Revision, lastDecided)
	return svc.Create(ctx, c, wire.NewRejudge{Problem: slug, Preview: true, Outdated: true}, waitFor)
}

func (svc *Service) planRejudge(ctx context.Context, c caller.Caller, in wire.NewRejudge) (store.NewRejudge, error) {
	p, revision, err := problems.Managed(ctx, svc.store, c, in.Problem)
	if err != nil {
		return store.NewRejudge{}, err
	}
	if err := problems.CheckNotArchived(c, p); err != nil {
		return store.NewRejudge{}, err
	}
	n := store.NewRejudge{
		ProblemID: p.ID, AuthorID: c.ID, Revision: p.Revision, Preview: in.Preview, Answers: job.Route{Lane: job.Light},
		Verdict: in.Verdict, Language: in.Language, Since: in.Since, Until: in.Until, Outdated: in.Outdated,
	}
	if err := check.EmptyOrOneOf("verdict", wire.Verdict(in.Verdict), wire.Verdicts()...); err != nil {
		return n, err
	}
	if len(revision.Tests) == 0 {
		return n, refusal.Invalidf("nothing_to_grade", "%s has no tests", p.Slug)
	}
	if len(revision.Judges()) > 0 {
		n.Answers = job.Route{Lane: job.Background, Needs: judge.Needs(revision)}
	}
	if in.Submissions != nil {
		n.Submissions = list.Map(in.Submissions, convert.ParseID)
	}
	if in.User != "" {
		login, err := accounts.Find(ctx, svc.store, in.User)
		if err != nil {
			return n, err
		}
		n.UserID = login.ID
		if n.UserID == 0 {
			return n, refusal.Invalidf("unknown_user", "there is no user %.80q", in.User)
		}
	}
	if in.Language != "" {
		return n, languages.CheckIDs("language", []string{in.Language})
	}
	return n, nil
}

// Get says how far one has come.
func (svc *Service) Get(ctx context.Context, c caller.Caller, id string, waitFor wait.Options) (wire.Rejudge, error) {
	if _, err := svc.problemOf(ctx, c, id); err != nil {
		return wire.Rejudge{}, err
	}
	return svc.awaitRejudge(ctx, c, id, waitFor)
}

// problemOf refuses a rejudge as if it did not exist, unless the caller manages its problem.
func (svc *Service) problemOf(ctx context.Context, c caller.Caller, id string) (problem.Problem, error) {
	if err := c.Require(access.ProblemManagers); err != nil {
		return problem.Problem{}, err
	}
	rejudge, err := svc.store.Rejudge(ctx, convert.ParseID(id))
	if err != nil {
		return problem.Problem{}, check.Found(err, "rejudge", id)
	}
	p, err := svc.store.Policy(ctx, rejudge.Problem)
	if err != nil {
		return problem.Problem{}, err
	}
	if !c.GrantOn(p).MayManageProblem {
		return problem.Problem{}, refusal.NoSuch("rejudge", id)
	}
	return p, nil
}

func (svc *Service) awaitRejudge(ctx context.Context, c caller.Caller, id string, waitFor wait.Options, jobs ...job.Ticket) (wire.Rejudge, error) {
	err := svc.waiter.Until(ctx, c, queue.Rejudge.Of(convert.ParseID(id)), waitFor, func() (bool, error) { return svc.store.RejudgeEnded(ctx, convert.ParseID(id)) }, jobs...)
	if err != nil {
		return wire.Rejudge{}, err
	}
	rejudge, err := svc.store.Rejudge(ctx, convert.ParseID(id))
	return viewRejudge(rejudge), check.Found(err, "rejudge", id)
}

// List returns those of one problem, or with no slug of all, newest first.
func (svc *Service) List(ctx context.Context, c caller.Caller, slug string, page wire.Page) (wire.List[wire.Rejudge], error) {
	var courseIDs []int64
	if !c.Grant().MayAdminister {
		courseIDs = c.Person().TaughtCourseIDs()
	}
	return paging.ListFor(c, access.ProblemManagers, page, func(p store.Page) ([]store.Rejudge, error) { return svc.store.Rejudges(ctx, slug, courseIDs, p) },
		func(r store.Rejudge) (wire.Rejudge, string) { return viewRejudge(r), convert.FormatID(r.ID) })
}

// Changes lists the verdicts and scores that a rejudge changed, or would.
func (svc *Service) Changes(ctx context.Context, c caller.Caller, id string, page wire.Page) (wire.List[wire.Change], error) {
	if _, err := svc.Get(ctx, c, id, wait.Options{}); err != nil {
		return wire.List[wire.Change]{}, err
	}
	return paging.List(page, func(p store.Page) ([]store.RejudgeChange, error) {
		return svc.store.RejudgeChanges(ctx, convert.ParseID(id), p)
	},
		func(change store.RejudgeChange) (wire.Change, string) {
			return viewChange(change), convert.FormatID(change.SubmissionID)
		})
}

// Apply makes a finished preview's results count.
func (svc *Service) Apply(ctx context.Context, c caller.Caller, id string) (wire.Rejudge, error) {
	p, err := svc.problemOf(ctx, c, id)
	if err != nil {
		return wire.Rejudge{}, err
	}
	if err := problems.CheckNotArchived(c, p); err != nil {
		return wire.Rejudge{}, err
	}
	var followUps []job.Ticket
	rejudge, err := svc.decideRejudge(ctx, c, id, "apply", func(tx *store.Store) (err error) {
		followUps, err = tx.ApplyRejudge(ctx, convert.ParseID(id))
		return err
	})
	svc.queue.Announce(followUps...)
	return rejudge, err
}

// Cancel drops a preview's results, or stops a rejudge where it is.
func (svc *Service) Cancel(ctx context.Context, c caller.Caller, id string) (wire.Rejudge, error) {
	return svc.decideRejudge(ctx, c, id, "cancel", func(tx *store.Store) error { return tx.CancelRejudge(ctx, convert.ParseID(id)) })
}

func (svc *Service) decideRejudge(ctx context.Context, c caller.Caller, id, verb string, decide func(tx *store.Store) error) (wire.Rejudge, error) {
	rejudge, err := svc.Get(ctx, c, id, wait.Options{})
	if err != nil {
		return rejudge, err
	}
	err = svc.store.Transact(ctx, func(tx *store.Store) error {
		if err := decide(tx); err != nil {
			return err
		}
		return tx.Audit(ctx, c.ID, "rejudge."+verb, rejudge.Problem, fmt.Sprintf("rejudge %s, with %d changes", rejudge.ID, rejudge.Changed))
	})
	if errors.Is(err, store.ErrNotFound) {
		return rejudge, refusal.New(refusal.Conflict, "wrong_state", "cannot %s rejudge %s: it is %s, and its results are %s", verb, rejudge.ID, rejudge.State, rejudge.Results)
	}
	if err != nil {
		return rejudge, err
	}
	svc.queue.Hint(queue.Rejudge.Of(convert.ParseID(id)))
	return svc.Get(ctx, c, id, wait.Options{})
}

// RetryJob queues a failed job again. A submission whose problem has changed since is
// rejudged instead, or the checker that failed it would fail it again.
func (svc *Service) RetryJob(ctx context.Context, c caller.Caller, id string) error {
	if err := c.Require(access.Admins); err != nil {
		return err
	}
	rejudge, err := svc.rejudgeForRetry(ctx, c, convert.ParseID(id))
	if err != nil {
		return err
	}
	var tickets []job.Ticket
	err = audit.Change(ctx, svc.store, c, "job.retry", id, func(tx *store.Store) error {
		if rejudge == nil {
			ticket, err := tx.RetryJob(ctx, convert.ParseID(id))
			tickets = []job.Ticket{ticket}
			return err
		}
		if err := tx.DropFailedJob(ctx, convert.ParseID(id)); err != nil {
			return err
		}
		_, tickets, err = tx.CreateRejudge(ctx, *rejudge)
		return err
	})
	if err != nil {
		return check.Found(err, "failed job", id)
	}
	svc.queue.Announce(tickets...)
	return nil
}

// rejudgeForRetry returns nil where the job can run again as it was.
func (svc *Service) rejudgeForRetry(ctx context.Context, c caller.Caller, jobID int64) (*store.NewRejudge, error) {
	failed, err := svc.store.FailedOnOldRevision(ctx, jobID)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	rejudge, err := svc.planRejudge(ctx, c, wire.NewRejudge{Problem: failed.Problem, Preview: failed.Preview, Submissions: []string{convert.FormatID(failed.SubmissionID)}})
	return &rejudge, err
}

func viewRejudge(r store.Rejudge) wire.Rejudge {
	return wire.Rejudge{
		ID: convert.FormatID(r.ID), Problem: r.Problem, Revision: r.Revision, Author: r.Author, State: convert.State(r.Ended, true), Preview: r.Preview,
		Results: r.Results, Total: r.Total, Done: r.Done, Changed: r.Changed, Errors: r.Errors, CreatedAt: r.CreatedAt,
	}
}

func viewChange(c store.RejudgeChange) wire.Change {
	return wire.Change{
		Submission: convert.FormatID(c.SubmissionID), User: c.User, Before: c.Before, After: c.After,
		ScoreBefore: c.ScoreBefore, ScoreAfter: c.ScoreAfter,
	}
}
