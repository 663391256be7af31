package submissions

import (
	"context"
	"errors"
	"log/slog"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/accounts"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/app/redact"
	"github.com/airjudge/airjudge/internal/app/wait"
	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/ptr"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/account"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/store"
)

const maxReference = 200

// accepted is a durable submission. A repeat of an earlier one has only an ID.
type accepted struct {
	store.Submission
	job job.Ticket
}

// Submit stores answers or a program, and has them graded.
func (svc *Service) Submit(ctx context.Context, c caller.Caller, in wire.NewSubmission, waitFor wait.Options) (wire.Submission, error) {
	stored, err := svc.accept(ctx, c, in, nil)
	if err != nil {
		return wire.Submission{}, err
	}
	return svc.acknowledge(ctx, c, stored, waitFor)
}

// acknowledge returns the reply to a submission that is stored. If waiting for its verdict
// fails, the reply has it as it was accepted, or its author would send it again.
func (svc *Service) acknowledge(ctx context.Context, c caller.Caller, stored accepted, waitFor wait.Options) (wire.Submission, error) {
	if stored.job.ID == 0 {
		return svc.acknowledgeRepeat(ctx, c, stored.ID, waitFor)
	}
	slog.InfoContext(ctx, "accepted a submission", "submission", stored.ID, "user", stored.User, "problem", stored.Problem)
	if waitFor.Seconds <= 0 {
		svc.queue.Announce(stored.job)
	} else if latest, err := svc.awaitSubmission(ctx, c, stored.ID, waitFor, stored.job); err == nil {
		stored.Submission = latest
	}
	return svc.viewWithPlace(ctx, c, stored.Submission), nil
}

// acknowledgeRepeat shows the first submission as it stands. If that is out of its sender's sight by now, as when
// an exam has just ended, they must still learn that it is in. They get it as it was accepted, with no result.
func (svc *Service) acknowledgeRepeat(ctx context.Context, c caller.Caller, id int64, waitFor wait.Options) (wire.Submission, error) {
	view, refused := svc.Get(ctx, c, convert.FormatID(id), waitFor)
	if !refusal.Is(refused, refusal.NotFound) {
		return view, refused
	}
	s, err := svc.store.Submission(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return view, refused
	}
	if err != nil {
		return view, err
	}
	asAccepted := store.Submission{
		ID: s.ID, Problem: s.Problem, User: s.User, Revision: s.Revision, Language: s.Language,
		Reference: s.Reference, CreatedAt: s.CreatedAt, CourseID: s.CourseID, Assignment: s.Assignment,
	}
	return redact.Submission(grantOn(c, asAccepted), asAccepted, c.Lang), nil
}

// accept takes answers from files where there are any, and else from in.
func (svc *Service) accept(ctx context.Context, c caller.Caller, in wire.NewSubmission, files *outputFiles) (accepted, error) {
	if err := c.Require(access.Users); err != nil {
		return accepted{}, err
	}
	if err := check.Text("reference", in.Reference, maxReference); err != nil {
		return accepted{}, err
	}
	// JSON turns every byte that is not UTF-8 into the same character, so the source goes in as bytes too.
	once := c.Once("submission", in, []byte(in.Source), files)
	stored, err := svc.acceptNew(ctx, c, in, files, once)
	if err != nil {
		// A repeat gets its submission, even one that would now be refused.
		if id, keyErr := svc.store.Made(ctx, once); id != 0 || keyErr != nil {
			return accepted{Submission: store.Submission{ID: id}}, keyErr
		}
	}
	return stored, err
}

func (svc *Service) acceptNew(ctx context.Context, c caller.Caller, in wire.NewSubmission, files *outputFiles, once store.Once) (accepted, error) {
	if in.Problem == "" {
		return accepted{}, refusal.Invalidf("problem_required", "give the problem's slug as problem")
	}
	author, err := svc.author(ctx, c, in.User)
	if err != nil {
		return accepted{}, err
	}
	to, err := svc.findTarget(ctx, c, author, in)
	if err != nil {
		return accepted{}, err
	}
	p := to.problem
	revision, err := svc.store.Revision(ctx, p.ID, p.Revision)
	if err != nil {
		return accepted{}, err
	}
	n := &store.NewSubmission{
		ProblemID:  p.ID,
		UserID:     author.ID,
		ServiceID:  c.Grant().Scope.ServiceID,
		Revision:   p.Revision,
		Reference:  in.Reference,
		Once:       once,
		MaxWaiting: svc.limits.MaxWaiting(),
	}
	to.addTerms(n)
	if err := svc.addContent(ctx, n, p, revision, in, files); err != nil {
		return accepted{}, err
	}
	if err := svc.limits.SpendPerUser(ctx, author.ID, "submissions"); err != nil {
		return accepted{}, err
	}
	queued, err := svc.store.Submit(ctx, n)
	if queued.Repeat || errors.Is(err, store.ErrKeyReused) {
		// A repeat uses none of the rate. Repeats are rare, so it is cheaper to give back than to look first.
		svc.limits.RefundPerUser(ctx, author.ID, "submissions")
		return accepted{Submission: store.Submission{ID: queued.ID}}, err
	}
	if errors.Is(err, store.ErrClosed) {
		err = errClosed(to.Assignment)
	}
	if errors.Is(err, store.ErrNoAttemptsLeft) {
		err = refusal.New(refusal.Conflict, "attempt_limit", "%s has used all %d attempts at %s", author.Name, p.AttemptLimit, p.Slug)
	}
	return accepted{job: queued.Job, Submission: store.Submission{
		ID: queued.ID, Problem: p.Slug, User: author.Name, Revision: p.Revision, Language: n.Language,
		Reference: ptr.OrNil(in.Reference), CreatedAt: queued.At, JobID: queued.Job.ID,
		CourseID: n.CourseID, Assignment: to.Assignment,
	}}, svc.limits.OrTooManyWaiting(err, "submissions")
}

// author is whose submission it is.
func (svc *Service) author(ctx context.Context, c caller.Caller, name string) (account.User, error) {
	if clean, _ := account.CleanName(name); name == "" || clean == c.Name {
		return c.User, nil
	}
	grant := c.Grant()
	if !grant.MaySubmitForUsers {
		return account.User{}, refusal.Forbid("only an admin or a service may submit for someone else")
	}
	login, err := accounts.Find(ctx, svc.store, name)
	switch {
	case err != nil:
	case login.ID == 0:
		err = refusal.Invalidf("unknown_user", "there is no user %.80q", name)
	case login.Disabled:
		err = refusal.Invalidf("user_disabled", "the account of %s is disabled", login.Name)
	case !grant.MaySubmitFor(login.User):
		err = refusal.Forbid("a service may submit only for plain users")
	}
	return login.User, err
}

// addContent gives n its program or its answers, and the route to a worker that can grade them.
func (svc *Service) addContent(ctx context.Context, n *store.NewSubmission, p problem.Problem, revision *problem.Revision, in wire.NewSubmission, files *outputFiles) (err error) {
	isProgram := in.Source != "" || in.Language != ""
	hasAnswers := len(in.Answers) > 0 || files != nil
	switch {
	case isProgram && hasAnswers:
		return refusal.Invalidf("answers_and_program", "send either answers, or a language and a source, but not both")
	case isProgram && len(revision.Tests) == 0:
		return refusal.Invalidf("nothing_to_grade", "%s has no tests yet", p.Slug)
	case isProgram:
		blobs := blob.Memory{}
		n.Language = in.Language
		n.Source = blobs.Add([]byte(in.Source))
		n.Blobs = blobs
		n.Route = job.Route{Lane: job.Programs, Needs: []string{in.Language}}
		err = svc.languages.CheckProgram(ctx, p, in.Language, in.Source)
	default:
		n.Route.Lane = job.Answers
		if revision.Checker != nil {
			n.Route.Lane = job.Checks
		}
		err = svc.addAnswers(ctx, n, p, revision, in, files)
	}
	if err != nil {
		return err
	}
	needs, err := svc.languages.CheckerNeeds(ctx, revision)
	n.Route.Needs = append(n.Route.Needs, needs...)
	return err
}
