package grades

import (
	"context"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/problems"
)

// Mistakes counts the known mistakes in students' submissions to a problem, of those that have been explained.
func (svc *Service) Mistakes(ctx context.Context, c caller.Caller, slug string) (wire.Mistakes, error) {
	shown := wire.Mistakes{Items: []wire.MistakeCount{}}
	p, revision, err := problems.Managed(ctx, svc.store, c, slug)
	if err != nil {
		return shown, err
	}
	// This comes first, so that with none left the counts are whole.
	if shown.Unexplained, err = svc.store.Unexplained(ctx, p.ID); err != nil {
		return shown, err
	}
	counts, err := svc.store.MistakeCounts(ctx, p.ID)
	for _, count := range counts {
		if mistake, known := problems.KnownMistake(p, revision, count.MistakeID, c.Lang); known {
			shown.Items = append(shown.Items, wire.MistakeCount{Mistake: mistake, Users: count.Users, Submissions: count.Submissions})
		}
	}
	return shown, err
}

// ExplainClass has the submissions that Mistakes cannot count yet explained, whatever the problem's feedback.
func (svc *Service) ExplainClass(ctx context.Context, c caller.Caller, slug string) error {
	p, _, err := problems.Managed(ctx, svc.store, c, slug)
	if err != nil {
		return err
	}
	return svc.store.AskForClass(ctx, p.ID)
}
