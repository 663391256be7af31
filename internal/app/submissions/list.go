package submissions

import (
	"context"
	"errors"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/accounts"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/app/paging"
	"github.com/airjudge/airjudge/internal/app/redact"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/store"
)

// List returns those that the caller may see, newest first.
func (svc *Service) List(ctx context.Context, c caller.Caller, given wire.SubmissionFilter, page wire.Page) (wire.List[wire.SubmissionSummary], error) {
	return paging.ListFor(c, access.Users, page, func(page store.Page) ([]store.Submission, error) {
		wanted, err := svc.storeFilter(ctx, given)
		if errors.Is(err, store.ErrNotFound) {
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		return svc.store.Submissions(ctx, page, withinScope(wanted, c.Grant().Scope)...)
	}, func(s store.Submission) (wire.SubmissionSummary, string) {
		return redact.Summary(grantOn(c, s), s, c.Lang), convert.FormatID(s.ID)
	})
}

// storeFilter turns the names in a filter into ids. It returns ErrNotFound where nothing can match.
func (svc *Service) storeFilter(ctx context.Context, given wire.SubmissionFilter) (store.SubmissionFilter, error) {
	filter := store.SubmissionFilter{Verdict: given.Verdict, Reference: given.Reference}
	if given.User != "" {
		login, err := accounts.Find(ctx, svc.store, given.User)
		if err != nil {
			return filter, err
		}
		if login.ID == 0 {
			return filter, store.ErrNotFound
		}
		filter.UserID = login.ID
	}
	if given.Problem != "" {
		if problem.CheckSlug(given.Problem) != nil {
			return filter, store.ErrNotFound
		}
		p, err := svc.store.Policy(ctx, given.Problem)
		if err != nil {
			return filter, err
		}
		filter.ProblemID = p.ID
	}
	err := svc.addCourse(ctx, &filter, given)
	return filter, err
}

func (svc *Service) addCourse(ctx context.Context, filter *store.SubmissionFilter, given wire.SubmissionFilter) error {
	if given.Course == "" && given.Assignment == "" {
		return nil
	}
	courseSlug, slug, isFullName := strings.Cut(given.Assignment, "/")
	if !isFullName {
		courseSlug = given.Course
		slug = given.Assignment
	}
	if problem.CheckSlug(courseSlug) != nil || given.Course != "" && given.Course != courseSlug {
		return store.ErrNotFound
	}
	in, _, err := svc.store.Course(ctx, courseSlug)
	if err != nil {
		return err
	}
	filter.CourseID = in.ID
	if given.Assignment == "" {
		return nil
	}
	a := in.Assignment(slug)
	if a == nil {
		return store.ErrNotFound
	}
	filter.AssignmentID = a.ID
	return nil
}

// withinScope returns filters that together match what is both wanted and in the scope.
func withinScope(wanted store.SubmissionFilter, scope access.Scope) (filters []store.SubmissionFilter) {
	if scope.All {
		return []store.SubmissionFilter{wanted}
	}
	own := wanted
	own.ExamIDs = scope.ExamIDs
	own.ReleasedOnly = len(scope.ExamIDs) == 0
	switch {
	case scope.ServiceID != 0:
		// A service sends its own submissions as a service too, so this has them all.
		own.ServiceID = scope.ServiceID
		filters = append(filters, own)
	case wanted.UserID == 0 || wanted.UserID == scope.AuthorID:
		own.UserID = scope.AuthorID
		filters = append(filters, own)
	}
	for _, id := range scope.CourseIDs {
		if wanted.CourseID == 0 || wanted.CourseID == id {
			ofCourse := wanted
			ofCourse.CourseID = id
			filters = append(filters, ofCourse)
		}
	}
	return filters
}
