package inquiries

import (
	"context"
	"time"

	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/store"
)

var buildJob = jobType{
	kind:       job.Build,
	patience:   3 * time.Minute, // A wait for a slot, and the longest that a build may take.
	code:       "checker_not_built",
	noWorker:   "no worker is running to build the program: start one, and try again",
	tooSlow:    "no worker built the program in time: see that one is running, and try again",
	failed:     "the workers failed to build the program: ",
	noLanguage: "nothing was changed, since no live worker has %s to build the program with",
}

// Build refuses a checker or an interactor that does not build. blobs may be nil where its files are stored already.
func (a *Asker) Build(ctx context.Context, c caller.Caller, checker *problem.Checker, blobs blob.Source) error {
	request := store.ImportRequest{Files: checker.Files, Language: checker.Language, Protocol: checker.Protocol}
	report, done, err := a.send(ctx, c, buildJob, request, blobs, job.Route{Lane: job.Checks, Needs: judge.NeedsOf(checker)})
	if err != nil {
		return err
	}
	done()
	if len(report.Errors) > 0 {
		return refusal.Invalidf(report.Errors[0].Code, "%s", report.Errors[0].Message)
	}
	return nil
}
