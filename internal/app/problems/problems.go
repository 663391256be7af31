// Package problems reads and changes problems: their text, policy, limits, checker and revisions.
// Its functions find a problem for a caller, and the other use cases start from them.
package problems

import (
	"context"
	"maps"
	"slices"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/app/inquiries"
	"github.com/airjudge/airjudge/internal/app/limits"
	"github.com/airjudge/airjudge/internal/app/paging"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/base/ptr"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/scoring"
	"github.com/airjudge/airjudge/internal/judge/language"
	"github.com/airjudge/airjudge/internal/store"
)

const (
	shownSamples = 20
	// ShownSampleBytes is how much of a sample's input or answer a reply holds.
	ShownSampleBytes = 16 << 10
)

// Service holds the use cases of problems.
type Service struct {
	store  *store.Store
	limits *limits.Limiter
	asker  *inquiries.Asker
}

// New returns a Service.
func New(db *store.Store, limiter *limits.Limiter, asker *inquiries.Asker) *Service {
	return &Service{store: db, limits: limiter, asker: asker}
}

func summarize(c caller.Caller, p store.Overview) wire.ProblemSummary {
	grant := c.GrantOn(p.Problem)
	p.Policy = grant.Policy
	summary := wire.ProblemSummary{
		Slug: p.Slug, Title: p.Title.In(c.Lang), Engine: ptr.OrNil(p.Engine), Revision: p.Revision, Draft: p.Draft,
		Course: ptr.OrNil(p.Course), MayManage: grant.MayManageProblem,
		Accepts: string(p.Accepts), Languages: convert.OrEmpty(p.Languages), Feedback: string(p.Feedback), AttemptLimit: ptr.OrNil(p.AttemptLimit),
		CreatedAt: p.CreatedAt, TestCounts: wire.TestCounts(p.TestCounts),
		TimeLimitMS: p.Limits.TimeMS, MemoryLimitMiB: p.Limits.MemoryMiB, OutputLimitMiB: p.Limits.OutputMiB,
	}
	if p.Solved {
		summary.Status = new("solved")
		summary.Outdated = p.Outdated
	} else if p.Tried {
		summary.Status = new("tried")
	}
	return summary
}

// List returns the problems that the caller may see, oldest first.
func (svc *Service) List(ctx context.Context, c caller.Caller, page wire.Page) (wire.List[wire.ProblemSummary], error) {
	return svc.Search(ctx, c, wire.ProblemFilter{}, page)
}

// Search is List, for those that match a filter.
func (svc *Service) Search(ctx context.Context, c caller.Caller, wanted wire.ProblemFilter, page wire.Page) (wire.List[wire.ProblemSummary], error) {
	person := c.Person()
	matches := text.Search(wanted.Search)
	filter := store.ProblemFilter{Everything: c.Grant().MayAdminister, CourseIDs: person.CourseIDs(), IDs: person.AssignedProblems()}
	filter.Keep = func(p store.Overview) bool {
		grant := c.GrantOn(p.Problem)
		switch {
		case !grant.SeesProblem, wanted.Managed && !grant.MayManageProblem, wanted.Course != "" && wanted.Course != p.Course:
			return false
		}
		return matches(p.Slug) || slices.ContainsFunc(slices.Collect(maps.Values(p.Title)), matches)
	}
	return paging.List(page, func(page store.Page) ([]store.Overview, error) { return svc.store.Problems(ctx, c.ID, filter, page) },
		func(p store.Overview) (wire.ProblemSummary, string) { return summarize(c, p), convert.FormatID(p.ID) })
}

// attemptsWithin is the assignment in which the caller's attempts at a problem are counted, or 0 for all of them.
func attemptsWithin(c caller.Caller, problemID int64) int64 {
	for _, a := range c.Person().Holding(problemID) {
		if a.View.AsStudent && a.View.SeesProblems && a.View.Phase.TakesWork() {
			return a.ID
		}
	}
	return 0
}

// Get returns one in full.
func (svc *Service) Get(ctx context.Context, c caller.Caller, slug string) (wire.Problem, error) {
	p, revision, err := WithText(ctx, svc.store, c, slug)
	if err != nil {
		return wire.Problem{}, err
	}
	view := wire.Problem{
		ProblemSummary: summarize(c, p), Statement: p.Statement.In(c.Lang), Attachments: fileNames(p.Attachments),
		TimeLimitsMS: map[string]int{}, MemoryLimitsMiB: map[string]int{}, AllowancesMS: map[string]int{},
		ValidatorFlags: revision.ValidatorFlags, Groups: []wire.Group{}, Credit: wire.Credit(revision.Origin.Credit),
	}
	maps.Copy(view.AllowancesMS, revision.Limits.AllowancesMS)
	for _, l := range language.All() {
		view.TimeLimitsMS[l.ID] = l.TimeLimitMS(revision.Limits)
		view.MemoryLimitsMiB[l.ID] = l.MemoryLimitMiB(revision.Limits)
	}
	addJudges(&view, revision)
	if revision.Scoring != nil {
		view.MaxScore = revision.MaxScore()
		view.Groups = list.Map(revision.Scoring.Groups, func(g scoring.Group) wire.Group {
			return wire.Group{Name: g.Name, Points: g.Points, Aggregation: string(g.Aggregation), RequirePass: g.RequirePass, Unbounded: g.Unbounded}
		})
	}
	if p.AttemptLimit > 0 && c.SignedIn() {
		used, err := svc.store.AttemptsUsed(ctx, c.ID, p.ID, attemptsWithin(c, p.ID))
		if err != nil {
			return view, err
		}
		view.AttemptsUsed = &used
	}
	if view.Explains, err = Explains(ctx, svc.store, p.Problem, revision, c.Lang); err != nil {
		return view, err
	}
	view.Samples, err = svc.samples(ctx, revision)
	return view, err
}

func fileNames(files []problem.File) []string {
	return list.Map(files, func(f problem.File) string { return f.Name })
}

func (svc *Service) samples(ctx context.Context, revision *problem.Revision) ([]wire.Sample, error) {
	samples := []wire.Sample{}
	for _, test := range revision.Tests {
		if test.Visibility != problem.Sample || !showsFiles(revision, test) || len(samples) == shownSamples {
			continue
		}
		input, err := transfer.Excerpt(ctx, svc.store, test.Input, ShownSampleBytes)
		if err != nil {
			return nil, err
		}
		answer, err := transfer.Excerpt(ctx, svc.store, test.Answer, ShownSampleBytes)
		if err != nil {
			return nil, err
		}
		samples = append(samples, wire.Sample{Name: test.Name, Input: input, Answer: answer, Truncated: max(test.Input.Size, test.Answer.Size) > ShownSampleBytes})
	}
	return samples, nil
}
