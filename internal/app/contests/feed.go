package contests

import (
	"context"
	"io"

	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/formats/clics"
)

// FeedType is the media type of an event feed.
const FeedType = "application/x-ndjson"

// EventFeed gives staff the contest as it stands, with the frozen hour's verdicts, for a resolver to read.
func (svc *Service) EventFeed(ctx context.Context, c caller.Caller, courseSlug, slug string) (transfer.Download, error) {
	found, err := svc.findForStaff(ctx, c, courseSlug, slug)
	if err != nil {
		return transfer.Download{}, err
	}
	a := found.Assignment
	teams, entries, err := svc.load(ctx, a)
	if err != nil {
		return transfer.Download{}, err
	}
	details, err := svc.store.FeedDetails(ctx, a.ID)
	if err != nil {
		return transfer.Download{}, err
	}
	contest := clics.Contest{Assignment: a, Now: found.Now, Teams: teams}
	for _, e := range entries {
		contest.Submissions = append(contest.Submissions, clics.Submission{Entry: e, Language: details[e.ID].Language, JudgedAt: details[e.ID].JudgedAt})
	}
	for _, p := range a.Problems {
		whole, err := svc.store.Problem(ctx, p.Slug, 0)
		if err != nil {
			return transfer.Download{}, err
		}
		counts := whole.TestCounts
		contest.Details = append(contest.Details, clics.Problem{Title: whole.Title.In(c.Lang), Tests: counts.Sample + counts.Open + counts.Hidden})
	}
	write := func(w io.Writer) error { return clics.WriteFeed(w, contest) }
	return transfer.Download{Name: "event-feed.ndjson", ContentType: FeedType, Size: -1, Write: write}, nil
}
