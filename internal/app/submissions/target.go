package submissions

import (
	"context"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/courses"
	"github.com/airjudge/airjudge/internal/app/problems"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/account"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/store"
)

// target is what a submission is sent to.
type target struct {
	// problem has the policy that holds for this submission.
	problem problem.Problem
	// Held has no Assignment where the submission is for none.
	access.Held
	heldToAttemptLimit bool
}

// findTarget goes by the author's rights and times, whoever sends for them. Only an admin may send to a draft that the author cannot see.
func (svc *Service) findTarget(ctx context.Context, c caller.Caller, user account.User, in wire.NewSubmission) (to target, err error) {
	author := c.Person()
	if user.ID != c.ID {
		if author, err = svc.asPerson(ctx, user); err != nil {
			return to, err
		}
	}
	if problem.CheckSlug(in.Problem) != nil {
		return to, refusal.NoSuch("problem", in.Problem)
	}
	to.problem, err = svc.store.Policy(ctx, in.Problem)
	if err != nil {
		return to, check.Found(err, "problem", in.Problem)
	}
	grant := access.For(author, to.problem)
	// A course's staff are plain users to the server, and a service must not borrow their rights.
	if user.ID != c.ID && !c.Grant().MaySubmitForStaff && grant.SeesHiddenTests {
		return to, refusal.NoSuch("problem", in.Problem)
	}
	if in.Assignment == "" {
		to.Held, err = chooseAssignment(author, to.problem)
	} else {
		to.Held, err = svc.namedAssignment(ctx, author, to.problem, in.Assignment)
	}
	if err != nil {
		return to, err
	}
	if err := problems.CheckSees(grant, to.problem); err != nil && !c.Grant().MayAdminister {
		return to, err
	}
	if to.Assignment != nil {
		to.problem.Policy = to.Policy(to.problem.Policy, to.View.Phase)
	}
	to.heldToAttemptLimit = grant.HeldToAttemptLimit && !to.View.AsStaff
	return to, nil
}

// chooseAssignment returns the one assignment that is open to the author and holds the problem. With none open,
// it returns the last that closed, so that practice would count if its date were moved.
func chooseAssignment(author access.Person, p problem.Problem) (access.Held, error) {
	held := author.Holding(p.ID)
	usable := slices.DeleteFunc(slices.Clone(held), func(a access.Held) bool { return !a.View.SeesProblems || a.Course.Archived })
	open := slices.DeleteFunc(slices.Clone(usable), func(a access.Held) bool { return !a.View.AsStudent || !a.View.Phase.TakesWork() })
	switch {
	case len(open) > 1:
		names := list.Map(open, func(a access.Held) string { return a.Name() })
		return access.Held{}, refusal.Invalidf("assignment_required", "%s is in several assignments that are open: give one of %s as assignment (--assignment)",
			p.Slug, strings.Join(names, ", "))
	case len(open) == 1:
		return open[0], nil
	case len(usable) > 0:
		return usable[0], nil
	case !p.Draft && p.CourseID == 0:
		return access.Held{}, nil
	}
	// The author may have reason to think that the problem is open to them, so they are told why it is not.
	for _, a := range held {
		if a.View.AsStudent && (a.View.SeesProblems || hasSat(a)) {
			return a, checkTakesWork(a)
		}
	}
	return access.Held{}, nil
}

// hasSat reports whether a student came to an exam that is now over, and so knows of it and its problems.
func hasSat(a access.Held) bool {
	return a.IsUnreleasedExam() && a.View.Phase == course.Closed && a.View.Window.StartedAt != nil
}

func (svc *Service) namedAssignment(ctx context.Context, author access.Person, p problem.Problem, name string) (access.Held, error) {
	courseSlug, slug, isFullName := strings.Cut(name, "/")
	if !isFullName || problem.CheckSlug(courseSlug) != nil {
		return access.Held{}, refusal.Invalidf("invalid_assignment", "assignment must be a course's slug and an assignment's, as in cs101/week-1, not %.140q", name)
	}
	in, err := svc.courseNamed(ctx, author, courseSlug)
	if err != nil {
		return access.Held{}, check.Found(err, "assignment", name)
	}
	a := access.Held{Assignment: in.Assignment(slug)}
	if a.Assignment != nil {
		a.View = access.ViewOf(author, a.Assignment)
	}
	if a.Assignment == nil || !a.View.Sees && !hasSat(a) {
		return a, refusal.NoSuch("assignment", name)
	}
	if err := checkTakesWork(a); err != nil {
		return a, err
	}
	if !a.Holds(p.ID) {
		// Were it named as missing, the refusal would tell a draft from a slug that no one has.
		if err := problems.CheckSees(access.For(author, p), p); err != nil {
			return a, err
		}
		return a, refusal.Invalidf("not_in_assignment", "%s is not a problem of %s", p.Slug, name)
	}
	// Practice has more feedback, and neither a penalty nor a limit on attempts.
	for _, other := range author.Holding(p.ID) {
		if !a.View.Phase.TakesWork() && other.View.AsStudent && other.View.Phase.TakesWork() {
			return a, refusal.New(refusal.Conflict, "assignment_open", "%s is in %s, which is open: submit it there", p.Slug, other.Name())
		}
	}
	return a, nil
}

// courseNamed spares a member the statement, since their courses came with their token.
func (svc *Service) courseNamed(ctx context.Context, author access.Person, slug string) (*course.Course, error) {
	for _, m := range author.Memberships {
		if m.Course.Slug == slug {
			return m.Course, nil
		}
	}
	in, _, err := svc.store.Course(ctx, slug)
	return in, err
}

// checkTakesWork refuses where not even practice is taken.
func checkTakesWork(a access.Held) error {
	switch {
	case a.Course.Archived:
		return courses.ErrArchived(a.Course)
	case a.View.SeesProblems:
		return nil
	case !a.View.AsStudent:
		return refusal.New(refusal.Forbidden, "not_enrolled", "only the members of %s may submit to it", a.Course.Slug)
	case a.View.Phase == course.Ready:
		return refusal.New(refusal.Conflict, "not_started", "start the timer of %s first", a.Name())
	case a.View.Phase == course.Upcoming:
		return refusal.New(refusal.Conflict, "not_open", "%s has not opened yet", a.Name())
	}
	return errClosed(a.Assignment)
}

func errClosed(a *course.Assignment) error {
	return refusal.New(refusal.Forbidden, "assignment_closed", "%s has ended, and takes nothing more", a.Name())
}

// addTerms gives n what the write checks again, on the database's clock and under the author's lock.
func (to target) addTerms(n *store.NewSubmission) {
	n.CourseID = to.problem.CourseID
	if to.heldToAttemptLimit {
		n.AttemptLimit = to.problem.AttemptLimit
	}
	if to.Assignment == nil {
		return
	}
	n.CourseID = to.Course.ID
	n.AssignmentID = to.ID
	if !to.View.AsStudent || !to.View.Phase.TakesWork() {
		return
	}
	n.AttemptsWithin = to.ID
	// Elsewhere, what comes too late is kept as practice.
	if to.IsUnreleasedExam() {
		n.Deadline = to.View.Window.ClosesAt()
	}
}
