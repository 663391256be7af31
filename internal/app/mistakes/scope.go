package mistakes

import (
	"context"
	"slices"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/courses"
	"github.com/airjudge/airjudge/internal/app/problems"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/store"
)

// scope is the work on a problem that a request is about, all of which the caller may read.
type scope struct {
	caller   caller.Caller
	problem  problem.Problem
	revision *problem.Revision
	// course is nil where one who manages the problem asks about all its work.
	course *courses.Found
	class  store.Class
}

func (svc *Service) findScope(ctx context.Context, c caller.Caller, slug string, filter wire.MistakeGroupFilter) (scope, error) {
	if err := c.Require(access.Users); err != nil {
		return scope{}, err
	}
	if grant := c.Grant(); !grant.Scope.All && len(grant.Scope.CourseIDs) == 0 {
		return scope{}, refusal.Forbid("only staff may see the mistakes of a class")
	}
	p, revision, err := problems.Current(ctx, svc.store, c, slug)
	if err != nil {
		return scope{}, err
	}
	in := scope{caller: c, problem: p, revision: revision, class: store.Class{ProblemID: p.ID}}
	grant := c.GrantOn(p)
	if filter.Course == "" && filter.Assignment == "" && grant.MayManageProblem {
		in.class.CourseIDs = grant.Scope.CourseIDs // An admin's are nil, which takes in all.
		return in, nil
	}
	if filter.Course == "" {
		if filter.Course, err = onlyCourseWith(c, p); err != nil {
			return scope{}, err
		}
	}
	found, err := courses.Find(ctx, svc.store, c, filter.Course)
	if err != nil {
		return scope{}, err
	}
	if err := found.RequireStaff(); err != nil {
		return scope{}, err
	}
	in.course = &found
	in.class.CourseIDs = []int64{found.Course.ID}
	if filter.Assignment != "" {
		a, err := found.Assignment(filter.Assignment)
		if err != nil {
			return scope{}, err
		}
		in.class.AssignmentID = a.Assignment.ID
	}
	return in, nil
}

// onlyCourseWith names the one course whose work the caller reads, and that owns or assigns a problem.
func onlyCourseWith(c caller.Caller, p problem.Problem) (string, error) {
	var slugs []string
	for _, m := range c.Memberships {
		isAssigned := slices.ContainsFunc(m.Course.Assignments, func(a *course.Assignment) bool { return a.Holds(p.ID) })
		if c.GrantIn(m.Course).ReadsWork && (isAssigned || m.Course.ID == p.CourseID) {
			slugs = append(slugs, m.Course.Slug)
		}
	}
	switch {
	case len(slugs) == 1:
		return slugs[0], nil
	case len(slugs) == 0 && !c.GrantOn(p).MayManageProblem:
		return "", refusal.Forbid("no course of yours has this problem")
	}
	return "", refusal.Invalidf("course_required", "say which course is meant: give its slug as course (--course)")
}

// seesExplanations reports whether the caller is shown those of the work for an assignment or, with 0, for none.
// A shared problem may keep them even from a course's staff, and its groups would tell as much.
func (in scope) seesExplanations(assignmentID int64) bool {
	var work access.Work
	if in.course != nil {
		work.Assignment = in.course.Course.AssignmentByID(assignmentID)
	}
	return access.ForWork(in.caller.Person(), in.problem, work).SeesExplanations()
}

// audience is the course that a sentence written here is for, or 0 for everyone. On a course's own problem the two are one.
func (in scope) audience() int64 {
	if in.course == nil || in.course.Course.ID == in.problem.CourseID {
		return 0
	}
	return in.course.Course.ID
}

// requireWriter refuses an assistant, and any change in a course that is archived.
func (in scope) requireWriter() error {
	if in.course != nil {
		return in.course.RequireTeacher()
	}
	return problems.CheckNotArchived(in.caller, in.problem)
}
