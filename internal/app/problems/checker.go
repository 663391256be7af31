package problems

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/inquiries"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/store"
)

// ProgramLimits bound the files of a checker, or of another of a problem's programs.
var ProgramLimits = archive.Limits{Entries: 1000, Bytes: 32 << 20, FileBytes: 16 << 20, Nesting: 1}

// SetChecker has the files of a form judge a problem's outputs, once a worker has built them.
func (svc *Service) SetChecker(ctx context.Context, c caller.Caller, slug string, parts transfer.Parts, options wire.CheckerOptions) (wire.Problem, error) {
	edit := store.Edit{Slug: slug, Action: "checker.set", Note: "set a checker"}
	return svc.setJudge(ctx, c, edit, parts, options, func(revision *problem.Revision) **problem.Checker { return &revision.Checker })
}

// setJudge builds a checker or an interactor, and then puts it in its place. Unless told otherwise, it keeps the passes of the one that it replaces.
func (svc *Service) setJudge(ctx context.Context, c caller.Caller, edit store.Edit, parts transfer.Parts, options wire.CheckerOptions,
	placeIn func(*problem.Revision) **problem.Checker,
) (wire.Problem, error) {
	if _, _, err := Managed(ctx, svc.store, c, edit.Slug); err != nil {
		return wire.Problem{}, err
	}
	err := svc.limits.WithSpool(c, func(spool *blob.Spool) error {
		files, err := transfer.Collect(parts, transfer.NewCollector(c, spool, ProgramLimits, options.Encoding), nil)
		if err != nil {
			return err
		}
		checker, err := newChecker(files, options)
		if err != nil {
			return err
		}
		if err := svc.buildChecker(ctx, c, checker, spool); err != nil {
			return err
		}
		edit.Blobs = spool
		edit.Apply = func(e *store.Editable) error {
			place := placeIn(e.Current)
			if old := *place; old != nil && options.Passes == 0 {
				checker.Passes = old.Passes
			}
			*place = checker
			return checkFlags(e.Current)
		}
		_, err = Edit(ctx, svc.store, c, edit)
		return err
	})
	if err != nil {
		return wire.Problem{}, err
	}
	return svc.Get(ctx, c, edit.Slug)
}

func newChecker(files []archive.File, options wire.CheckerOptions) (*problem.Checker, error) {
	program, err := NewProgram(files, options.Language)
	if err != nil {
		return nil, err
	}
	checker := &problem.Checker{Program: program}
	if err := check.Within("passes", cmp.Or(options.Passes, 1), 1, problem.MaxPasses); err != nil {
		return nil, err
	}
	if options.Passes > 1 {
		checker.Passes = options.Passes
	}
	checker.Protocol = problem.Protocol(options.Protocol)
	return checker, check.OneOf("protocol", checker.Protocol, problem.Kattis, problem.Testlib)
}

// RemoveChecker goes back to the default validator.
func (svc *Service) RemoveChecker(ctx context.Context, c caller.Caller, slug string) (wire.Problem, error) {
	_, err := Edit(ctx, svc.store, c, store.Edit{Slug: slug, Action: "checker.remove", Note: "removed the checker", Apply: func(e *store.Editable) error {
		e.Current.Checker = nil
		return checkFlags(e.Current)
	}})
	if err != nil {
		return wire.Problem{}, err
	}
	return svc.Get(ctx, c, slug)
}

// checkerBuildWait covers a wait for a slot, and the longest that a build may take.
const checkerBuildWait = 3 * time.Minute

// buildChecker has a worker build a checker, and refuses one that does not build. The worker
// changes no problem, so a request that ends early leaves nothing to take effect later.
// blobs may be nil where the files are stored already.
func (svc *Service) buildChecker(ctx context.Context, c caller.Caller, checker *problem.Checker, blobs blob.Source) error {
	needs := judge.Needs(checker)
	if err := svc.checkBuilder(ctx, needs); err != nil {
		return err
	}
	request := store.ImportRequest{Files: checker.Files, Language: checker.Language, Protocol: checker.Protocol}
	queued, err := svc.store.CreateImport(ctx, job.Build, c.ID, request, blobs, job.Route{Lane: job.Checks, Needs: needs})
	if err != nil {
		return err
	}
	defer svc.dropBuild(ctx, queued)
	report, err := svc.awaitBuild(ctx, queued)
	switch {
	case err != nil:
		return err
	case len(report.Errors) == 0:
		return nil
	case report.Errors[0].Code == string(wire.JudgeError):
		return errNotBuilt("the workers failed to build the program: " + report.Errors[0].Message)
	}
	return refusal.Invalidf(report.Errors[0].Code, "%s", report.Errors[0].Message)
}

func errNotBuilt(why string) error {
	return refusal.New(refusal.Unavailable, "checker_not_built", "nothing was changed, since %s", why)
}

// checkBuilder refuses at once if no live worker could build the checker, so that nobody waits for nothing.
func (svc *Service) checkBuilder(ctx context.Context, needs []string) error {
	workers, err := svc.store.Workers(ctx, store.KeepWorkers)
	if err != nil {
		return err
	}
	workers = slices.DeleteFunc(workers, func(w store.Worker) bool { return !w.Live })
	if len(workers) == 0 {
		return errNotBuilt("no worker is running to build the program: start one, and try again")
	}
	if !slices.ContainsFunc(workers, func(w store.Worker) bool { return inquiries.HasLanguages(w, needs) }) {
		return refusal.Invalidf("language_unavailable", "nothing was changed, since no live worker has %s to build the program with", strings.Join(needs, " and "))
	}
	return nil
}

func (svc *Service) awaitBuild(ctx context.Context, queued store.Queued) (*store.ImportReport, error) {
	watch := svc.queue.Watch(queue.Import.Of(queued.ID))
	defer watch.Close()
	svc.queue.Announce(queued.Job)
	deadline := time.After(checkerBuildWait)
	for {
		select {
		case <-watch.Next():
		case <-deadline:
			return nil, errNotBuilt("no worker built the program in time: see that one is running, and try again")
		case <-svc.waiter.Stopping():
			return nil, errNotBuilt("the server is restarting: try again shortly")
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		build, err := svc.store.Import(ctx, queued.ID)
		if err != nil || build.Report != nil {
			return build.Report, err
		}
	}
}

// dropBuild removes the job of a build, even if the request was cancelled. If it fails, the job expires as any import does.
func (svc *Service) dropBuild(ctx context.Context, queued store.Queued) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), store.StatementTimeout)
	defer cancel()
	if err := svc.store.DropImport(ctx, queued); err != nil {
		slog.WarnContext(ctx, "could not drop the build of a checker", "error", err)
	}
}
