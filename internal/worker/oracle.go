package worker

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/judge/vet"
	"github.com/airjudge/airjudge/internal/store"
)

// errPoolNotReady has a job wait, without using a try, for the one that prepares its revision's pool.
var errPoolNotReady = errors.New("the problem's pool is being prepared")

// shownDisagreementBytes bounds each text that is kept of a disagreement.
const shownDisagreementBytes = 4 << 10

// programsOracle is the oracle over one revision's own programs, for one job.
type programsOracle struct {
	*explain.Programs
	w         *worker
	problemID int64
	revision  *problem.Revision
}

// openOracle passes the job on if this worker lacks a language that the oracle cannot do without.
func (w *worker) openOracle(ctx context.Context, slot *runner.Slot, problemID int64, revision *problem.Revision, options explain.ProgramOptions) (*programsOracle, error) {
	ready := w.host.Status().IDs(runner.Ready)
	if err := w.requireLanguages(ctx, ready, vet.Needs(revision)); err != nil {
		return nil, err
	}
	revision = withProgramsIn(revision, ready)
	programs, err := explain.OpenPrograms(ctx, slot, w.blobs, revision, options)
	if err != nil {
		return nil, err
	}
	return &programsOracle{Programs: programs, w: w, problemID: problemID, revision: revision}, nil
}

// withProgramsIn leaves out the programs in other languages. Validators stay, since an input must pass them all.
func withProgramsIn(revision *problem.Revision, ready []string) *problem.Revision {
	runnable := *revision
	runnable.Programs = slices.DeleteFunc(slices.Clone(revision.Programs), func(p problem.JuryProgram) bool {
		return p.Role != problem.Validator && !hasAll(ready, runner.Needs(p.Program))
	})
	return &runnable
}

// close also keeps, for staff, the inputs on which the accepted solutions were seen to disagree.
func (o *programsOracle) close(ctx context.Context) {
	defer o.Close()
	excerpt := func(s string) string { return text.Excerpt([]byte(s), shownDisagreementBytes) }
	found := list.Map(o.Disagreements(), func(d explain.Disagreement) store.Disagreement {
		return store.Disagreement{Input: excerpt(d.Input), Solutions: d.Solutions, Outputs: [2]string{excerpt(d.Outputs[0]), excerpt(d.Outputs[1])}}
	})
	if err := o.w.store.AddDisagreements(ctx, o.problemID, o.revision.Number, found); err != nil {
		slog.WarnContext(ctx, "could not note where a problem's solutions disagree", "error", err)
	}
}

// preparedPool returns errPoolNotReady, or the content of a revision's pool. An oracle can do without any.
func (w *worker) preparedPool(ctx context.Context, problemID int64, revision int) ([]byte, error) {
	pool, err := w.store.Pool(ctx, problemID, revision)
	if err != nil {
		return nil, err
	}
	if !pool.Prepared {
		return nil, errPoolNotReady
	}
	return w.store.PoolContent(ctx, pool.ID)
}
