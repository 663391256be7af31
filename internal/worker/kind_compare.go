package worker

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/similarity"
	"github.com/airjudge/airjudge/internal/store"
)

func init() {
	register(kind{
		name:    job.Compare,
		subject: "assignment",
		run:     (*worker).compare,
		retry:   usualRetry,
		giveUp:  (*worker).giveUpComparison,
	})
}

const (
	// listedPairs is how many pairs a report keeps of each problem.
	listedPairs = 100
	// clusteredPairs has room for 300 students who all sent one program.
	clusteredPairs = 50_000
)

func (w *worker) compare(t *task) error {
	request, err := w.store.ComparisonRequest(t.ctx, t.Subject)
	if errors.Is(err, store.ErrNotFound) {
		return w.finish(t)
	}
	if err != nil {
		return err
	}
	var report store.ComparisonReport
	for _, p := range request {
		if err := w.compareProblem(t.ctx, p, &report); err != nil {
			return err
		}
	}
	slices.SortStableFunc(report.Pairs, func(a, b store.SimilarPair) int { return cmp.Compare(b.Score, a.Score) })
	defer w.queue.Hint(queue.Comparison.Of(t.Subject))
	return persist(t.ctx, func(ctx context.Context) error { return w.store.RecordComparison(ctx, t.Lease, t.Subject, &report) })
}

func (w *worker) compareProblem(ctx context.Context, p store.ComparedProblem, report *store.ComparisonReport) error {
	starter, err := similarity.ReadStarter(ctx, w.store, p.Starter)
	if err != nil {
		return err
	}
	sources, err := w.store.Sources(ctx, list.Map(p.Programs, func(c store.ComparedProgram) int64 { return c.SubmissionID }))
	if err != nil {
		return err
	}
	index := similarity.NewIndex(starter)
	var authors []string
	for _, sent := range p.Programs {
		source, isProgram := sources[sent.SubmissionID]
		if !isProgram {
			continue
		}
		content, err := blob.ReadAll(ctx, w.store, source.Content)
		if err != nil {
			return err
		}
		program, readable := similarity.Read(source.Language, content)
		authors = append(authors, sent.User)
		longEnough := index.Add(program)
		switch {
		case !readable:
			report.Skipped = append(report.Skipped, store.SkippedProgram{Problem: p.Slug, User: sent.User, Reason: "unreadable"})
		case !longEnough:
			report.Skipped = append(report.Skipped, store.SkippedProgram{Problem: p.Slug, User: sent.User, Reason: "too_short"})
		default:
			report.Compared++
		}
	}

	pairs := index.Pairs(clusteredPairs)
	for _, pair := range pairs[:min(len(pairs), listedPairs)] {
		report.Pairs = append(report.Pairs, store.SimilarPair{
			Problem: p.Slug, Users: []string{authors[pair.A], authors[pair.B]}, Score: math.Round(pair.Score*1000) / 1000, Short: pair.Short,
		})
	}
	for _, cluster := range similarity.Clusters(pairs) {
		report.Clusters = append(report.Clusters, store.SimilarCluster{Problem: p.Slug, Users: list.Map(cluster, func(i int) string { return authors[i] })})
	}
	return nil
}

func (w *worker) giveUpComparison(ctx context.Context, t *task, cause string) error {
	defer w.queue.Hint(queue.Comparison.Of(t.Subject))
	return w.store.GiveUp(ctx, t.Lease, cause, func(tx *store.Store) error { return tx.RecordComparison(ctx, t.Lease, t.Subject, nil) })
}
