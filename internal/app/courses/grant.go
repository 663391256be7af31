package courses

import (
	"context"

	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/domain/access"
)

// Grant says what the caller may do in a course, so that a page offers that and no more.
func (svc *Service) Grant(ctx context.Context, c caller.Caller, slug string) (access.CourseGrant, error) {
	found, err := Find(ctx, svc.store, c, slug)
	return found.Grant, err
}
