// Package mistakes shows staff what a class gets wrong on a problem: the known mistakes that it makes, and
// its programs in groups that behave alike. A sentence for a group makes that a known mistake too.
package mistakes

import (
	"context"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/problems"
	"github.com/airjudge/airjudge/internal/app/wait"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/store"
)

// Service holds the use cases of a class's mistakes.
type Service struct {
	store  *store.Store
	waiter *wait.Waiter
}

// New returns a Service.
func New(db *store.Store, waiter *wait.Waiter) *Service {
	return &Service{store: db, waiter: waiter}
}

// Counts lists the known mistakes in the submissions that have been explained, the commonest first. courseSlug may be empty.
func (svc *Service) Counts(ctx context.Context, c caller.Caller, slug, courseSlug string) (wire.Mistakes, error) {
	shown := wire.Mistakes{Items: []wire.MistakeCount{}}
	in, err := svc.countedScope(ctx, c, slug, courseSlug)
	if err != nil {
		return shown, err
	}
	// This comes first, so that with none left the counts are whole.
	if shown.Unexplained, err = svc.store.Unexplained(ctx, in.problem.ID, in.class.CourseIDs); err != nil {
		return shown, err
	}
	counts, err := svc.store.MistakeCounts(ctx, in.problem.ID, in.class.CourseIDs)
	for _, count := range counts {
		mistake, known := problems.KnownMistake(in.problem, in.revision, count.MistakeID, c.Lang)
		if count.Taught != nil {
			mistake = count.Taught.Wire()
		}
		if known || count.Taught != nil {
			shown.Items = append(shown.Items, wire.MistakeCount{Mistake: mistake, Users: count.Users, Submissions: count.Submissions})
		}
	}
	return shown, err
}

// ExplainClass has the submissions that Counts cannot count yet explained, whatever their feedback.
func (svc *Service) ExplainClass(ctx context.Context, c caller.Caller, slug, courseSlug string) error {
	in, err := svc.countedScope(ctx, c, slug, courseSlug)
	if err != nil {
		return err
	}
	return svc.store.AskForClass(ctx, in.class)
}

func (svc *Service) countedScope(ctx context.Context, c caller.Caller, slug, courseSlug string) (scope, error) {
	in, err := svc.findScope(ctx, c, slug, wire.MistakeGroupFilter{Course: courseSlug})
	if err == nil && !in.seesExplanations(0) {
		return in, refusal.Forbid("this problem's explanations are for those who manage it")
	}
	return in, err
}
