package worker

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/airjudge/airjudge/internal/base/wait"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/judge"
)

const selfTestPoll = 250 * time.Millisecond

// misroutedError sends a job on to the workers that its route names.
type misroutedError struct{ route job.Route }

func (e misroutedError) Error() string {
	return "the job needs a worker with " + cmp.Or(strings.Join(e.route.Needs, ", "), "a sandbox")
}

// requireChecker is for background work that was queued without its checker's languages, as a package
// must be before it is read. If they are on offer but not among ready, it returns a misroutedError.
func (w *worker) requireChecker(ctx context.Context, ready []string, revision *problem.Revision) error {
	return w.requireLanguages(ctx, ready, judge.Needs(revision))
}

// requireLanguages is requireChecker for any languages.
func (w *worker) requireLanguages(ctx context.Context, ready, needs []string) error {
	if hasAll(ready, needs) {
		return nil
	}
	for {
		offered, err := w.store.Languages(ctx)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(needs, func(id string) bool { return offered[id].ID == "" }) {
			return nil // There is nobody to wait for, so the job fails here and says what it lacks.
		}
		if !slices.ContainsFunc(needs, func(id string) bool { return !offered[id].Tested }) {
			return misroutedError{job.Route{Lane: job.Background, Needs: needs}}
		}
		// A first self-test is under way, and may yet fail.
		if !wait.Sleep(ctx, selfTestPoll) {
			return ctx.Err()
		}
	}
}

func hasAll(ready, needs []string) bool {
	return !slices.ContainsFunc(needs, func(id string) bool { return !slices.Contains(ready, id) })
}
