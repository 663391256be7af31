package worker

import (
	"context"
	"errors"

	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/store"
)

func init() {
	register(kind{
		name:      job.Build,
		subject:   "build",
		runInSlot: (*worker).buildChecker,
		retry:     usualRetry,
		giveUp:    (*worker).giveUpImport,
		yields:    true,
	})
}

// buildChecker tells the request that waits to set a checker whether it builds.
func (w *worker) buildChecker(t *task, slot *runner.Slot) error {
	build, err := w.store.Import(t.ctx, t.Subject)
	if errors.Is(err, store.ErrNotFound) {
		return w.finish(t)
	}
	if err != nil {
		return err
	}
	checker := &problem.Checker{Protocol: build.Request.Protocol, Program: problem.Program{Language: build.Request.Language, Files: build.Request.Files}}
	built, output, err := judge.BuildChecker(t.ctx, slot, w.store, checker)
	if err != nil {
		return err
	}
	var report store.ImportReport
	if !built {
		report.Errors = []problem.Finding{{Code: "checker_compile_error", Message: "the program does not build:\n" + output}}
	}
	defer w.queue.Hint(queue.Import.Of(build.ID))
	return persist(t.ctx, func(ctx context.Context) error { return w.store.RecordImport(ctx, t.Lease, build.ID, report) })
}
