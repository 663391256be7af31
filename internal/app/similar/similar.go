// Package similar shows a course's staff which of an assignment's programs are alike.
package similar

import (
	"context"
	"slices"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/app/courses"
	"github.com/airjudge/airjudge/internal/app/grades"
	"github.com/airjudge/airjudge/internal/app/wait"
	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/similarity"
	"github.com/airjudge/airjudge/internal/store"
)

// Service holds the use cases of similar programs.
type Service struct {
	store  *store.Store
	queue  queue.Queue
	waiter *wait.Waiter
	grades *grades.Service
}

// New returns a Service.
func New(db *store.Store, q queue.Queue, waiter *wait.Waiter, gradebook *grades.Service) *Service {
	return &Service{store: db, queue: q, waiter: waiter, grades: gradebook}
}

// counted returns, to staff, the submission that counts for each student and problem.
func (svc *Service) counted(ctx context.Context, c caller.Caller, courseSlug, slug string) (*course.Assignment, []grades.Counted, error) {
	found, err := courses.FindAssignment(ctx, svc.store, c, courseSlug, slug)
	if err != nil {
		return nil, nil, err
	}
	if err := found.RequireStaff(); err != nil {
		return nil, nil, err
	}
	counted, err := svc.grades.Counted(ctx, found.Assignment)
	return found.Assignment, counted, err
}

// List has a worker compare the programs that count, unless it has compared these very ones before.
func (svc *Service) List(ctx context.Context, c caller.Caller, courseSlug, slug string, waitFor wait.Options) (view wire.Similarity, err error) {
	a, counted, err := svc.counted(ctx, c, courseSlug, slug)
	if err != nil {
		return view, err
	}
	request, err := svc.requestFor(ctx, a, counted)
	if err != nil {
		return view, err
	}
	err = svc.waiter.Until(ctx, c, queue.Comparison.Of(a.ID), waitFor, func() (bool, error) {
		comparison, err := svc.store.Compare(ctx, a.ID, request)
		if err == nil && comparison.Job.ID != 0 {
			svc.queue.Announce(comparison.Job)
		}
		view = viewComparison(comparison)
		return view.State.Ended(), err
	})
	return view, err
}

func (svc *Service) requestFor(ctx context.Context, a *course.Assignment, counted []grades.Counted) (store.ComparisonRequest, error) {
	programs := map[int64][]store.ComparedProgram{}
	for _, one := range counted {
		programs[one.Problem.ID] = append(programs[one.Problem.ID], store.ComparedProgram{User: one.Student.Name, SubmissionID: one.SubmissionID})
	}
	request := store.ComparisonRequest{}
	for _, p := range a.Problems {
		whole, err := svc.store.Problem(ctx, p.Slug, 0)
		if err != nil {
			return nil, err
		}
		request = append(request, store.ComparedProblem{Slug: p.Slug, Starter: whole.Attachments, Programs: programs[p.ID]})
	}
	return request, nil
}

func viewComparison(comparison store.Comparison) wire.Similarity {
	report := comparison.Report
	view := wire.Similarity{
		State:    convert.State(comparison.Done, comparison.Running),
		Compared: report.Compared,
		Items:    list.Map(report.Pairs, func(p store.SimilarPair) wire.SimilarPair { return wire.SimilarPair(p) }),
		Clusters: list.Map(report.Clusters, func(c store.SimilarCluster) wire.SimilarCluster { return wire.SimilarCluster(c) }),
		Skipped:  list.Map(report.Skipped, func(s store.SkippedProgram) wire.SkippedProgram { return wire.SkippedProgram(s) }),
	}
	if comparison.Failed {
		view.State = wire.Failed
	}
	return view
}

// Compare returns two students' programs that count for a problem, with the passages that they share.
func (svc *Service) Compare(ctx context.Context, c caller.Caller, courseSlug, slug, problemSlug, user, other string) (wire.Comparison, error) {
	view := wire.Comparison{Problem: problemSlug}
	_, counted, err := svc.counted(ctx, c, courseSlug, slug)
	if err != nil {
		return view, err
	}
	var programs []similarity.Program
	for _, name := range []string{user, other} {
		i := slices.IndexFunc(counted, func(one grades.Counted) bool { return one.Problem.Slug == problemSlug && one.Student.Name == name })
		if i < 0 {
			return view, noProgram(name, problemSlug)
		}
		side, err := svc.side(ctx, counted[i])
		if err != nil {
			return view, err
		}
		program, _ := similarity.Read(side.Language, []byte(side.Source)) // One that is unreadable is shown with no passages.
		programs = append(programs, program)
		view.Programs = append(view.Programs, side)
	}
	p, err := svc.store.Problem(ctx, problemSlug, 0)
	if err != nil {
		return view, err
	}
	starter, err := similarity.ReadStarter(ctx, svc.store, p.Attachments)
	view.Passages = list.Map(similarity.Passages(programs[0], programs[1], starter), func(p similarity.Passage) wire.Passage {
		return wire.Passage{Tokens: p.Tokens, Lines: []wire.LineRange{wire.LineRange(p.A), wire.LineRange(p.B)}}
	})
	return view, err
}

func (svc *Service) side(ctx context.Context, one grades.Counted) (wire.ComparedProgram, error) {
	sources, err := svc.store.Sources(ctx, []int64{one.SubmissionID})
	if err != nil {
		return wire.ComparedProgram{}, err
	}
	source, isProgram := sources[one.SubmissionID]
	if !isProgram {
		return wire.ComparedProgram{}, noProgram(one.Student.Name, one.Problem.Slug)
	}
	content, err := blob.ReadAll(ctx, svc.store, source.Content)
	return wire.ComparedProgram{
		User: one.Student.Name, DisplayName: one.Student.DisplayName,
		Submission: convert.FormatID(one.SubmissionID), Language: source.Language, Source: text.Source(content),
	}, err
}

func noProgram(user, problemSlug string) error {
	return refusal.New(refusal.NotFound, "not_found", "%.64q has no program that counts for %.64q", user, problemSlug)
}
