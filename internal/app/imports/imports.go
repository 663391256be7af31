// Package imports takes in problem packages and inputs that come with a reference solution,
// both of which a worker has to process, and writes packages out.
package imports

import (
	"bytes"
	"cmp"
	"context"
	"path"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/app/languages"
	"github.com/airjudge/airjudge/internal/app/limits"
	"github.com/airjudge/airjudge/internal/app/problems"
	"github.com/airjudge/airjudge/internal/app/testcases"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/app/wait"
	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/base/ptr"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/vet"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/store"
)

// Service holds the use cases of imports.
type Service struct {
	store     *store.Store
	limits    *limits.Limiter
	waiter    *wait.Waiter
	languages *languages.Service
}

// New returns a Service.
func New(db *store.Store, limiter *limits.Limiter, waiter *wait.Waiter, offered *languages.Service) *Service {
	return &Service{store: db, limits: limiter, waiter: waiter, languages: offered}
}

// ImportPackage has a worker take in the packages in a form.
func (svc *Service) ImportPackage(ctx context.Context, c caller.Caller, parts transfer.Parts, options wire.ImportOptions, waitFor wait.Options) (wire.Import, error) {
	if err := c.Require(access.ProblemManagers); err != nil {
		return wire.Import{}, err
	}
	if err := check.Slug(options.Slug); err != nil && options.Slug != "" {
		return wire.Import{}, err
	}
	courseID, err := svc.courseOf(ctx, c, options)
	if err != nil {
		return wire.Import{}, err
	}
	return svc.createImport(ctx, c, waitFor, func(spool *blob.Spool) (request store.ImportRequest, err error) {
		request = store.ImportRequest{Slug: options.Slug, CourseID: courseID, Draft: options.Draft, Encoding: options.Encoding}
		request.Files, err = spoolPacked(c, parts, spool, options.Encoding, nil)
		return request, err
	})
}

// courseOf is the course that an import keeps within: the one given, or else that of the problem which it renews.
func (svc *Service) courseOf(ctx context.Context, c caller.Caller, options wire.ImportOptions) (int64, error) {
	if options.Course == "" && options.Slug != "" {
		p, _, err := problems.Managed(ctx, svc.store, c, options.Slug)
		if err == nil {
			return p.CourseID, problems.CheckNotArchived(c, p)
		}
		if !refusal.Is(err, refusal.NotFound) {
			return 0, err
		}
	}
	return problems.CourseFor(ctx, svc.store, c, options.Course)
}

// UploadWithSolution has a worker answer the inputs in a form with its part named solution.
func (svc *Service) UploadWithSolution(ctx context.Context, c caller.Caller, slug string, parts transfer.Parts, options wire.UploadOptions, waitFor wait.Options) (wire.Import, error) {
	p, revision, err := problems.Managed(ctx, svc.store, c, slug)
	if err != nil {
		return wire.Import{}, err
	}
	if err := problems.CheckNotArchived(c, p); err != nil {
		return wire.Import{}, err
	}
	if err := testcases.CheckUploadOptions(options); err != nil {
		return wire.Import{}, err
	}
	switch {
	case p.Engine != "":
		return wire.Import{}, refusal.Invalidf("has_engine", "the engine computes the answers of %s: upload the inputs alone", slug)
	case revision.HasDialogue():
		return wire.Import{}, refusal.Invalidf("interactive", "%s is interactive or multi-pass, so no one output of a program is a test's answer: upload the tests alone", slug)
	case options.DryRun:
		return wire.Import{}, refusal.Invalidf("no_dry_run", "an upload with a reference solution has no dry run; if anything fails, it changes nothing")
	}
	return svc.createImport(ctx, c, waitFor, func(spool *blob.Spool) (request store.ImportRequest, err error) {
		request = store.ImportRequest{Slug: slug, Visibility: options.Visibility, Mode: options.Mode, Raw: options.Raw, Encoding: options.Encoding}
		var source []byte
		var sourceName string
		request.Files, err = spoolPacked(c, parts, spool, options.Encoding, func(part transfer.Part) (err error) {
			switch part.Field {
			case "solution":
				sourceName = part.FileName
				source, err = transfer.ReadAtMost(part.Content, "a source", languages.MaxSourceBytes)
			case "language":
				request.Language, err = transfer.ReadField(part)
			default:
				err = transfer.UnknownField(part, "file, solution and language")
			}
			return err
		})
		if err != nil {
			return request, err
		}
		if len(source) == 0 {
			return request, refusal.Invalidf("solution_required", "send the reference program as a part named solution")
		}
		request.Language = cmp.Or(request.Language, languages.OfFile(sourceName))
		ref, err := spool.Add(bytes.NewReader(source))
		if err != nil {
			return request, err
		}
		request.Solution = &ref
		request.SolutionName = problem.FlattenTestName(path.Base(cmp.Or(sourceName, "solution")))
		return request, svc.languages.CheckOffered(ctx, request.Language)
	})
}

// spoolPacked keeps a form's files as they came.
func spoolPacked(c caller.Caller, parts transfer.Parts, spool *blob.Spool, encoding string, other func(transfer.Part) error) (files []problem.File, err error) {
	if err := archive.CheckEncoding(encoding); err != nil {
		return nil, err
	}
	err = transfer.EachPart(parts, func(part transfer.Part) error {
		if limit := archive.AdminLimits().Entries; len(files) == limit {
			return refusal.New(refusal.TooLarge, "too_large", "an upload may hold at most %d files", limit)
		}
		name, err := archive.PartName(part.FileName, encoding)
		if err != nil {
			return err
		}
		if err := c.Reserve(archive.EntryBytes + len(name)); err != nil {
			return err
		}
		ref, err := spool.Add(part.Content)
		if err != nil {
			return err
		}
		file := problem.File{Name: archive.Display(name), Content: ref}
		files = append(files, file)
		return check.Text("a file's name", file.Name, archive.MaxPathBytes)
	}, other)
	if err == nil && len(files) == 0 {
		return nil, transfer.ErrNoFile
	}
	return files, err
}

func (svc *Service) createImport(ctx context.Context, c caller.Caller, waitFor wait.Options, read func(*blob.Spool) (store.ImportRequest, error)) (wire.Import, error) {
	var queued store.Queued
	err := svc.limits.WithSpool(c, func(spool *blob.Spool) error {
		request, err := read(spool)
		if err != nil {
			return err
		}
		route, err := svc.importRoute(ctx, request)
		if err != nil {
			return err
		}
		queued.ID, err = svc.store.MakeOnce(ctx, c.Once("import", request), func(tx *store.Store) (int64, error) {
			queued, err = tx.CreateImport(ctx, job.Import, c.ID, request, spool, route)
			return queued.ID, err
		})
		return err
	})
	if err != nil {
		return wire.Import{}, err
	}
	return svc.awaitImport(ctx, c, queued.ID, waitFor, queued.Job)
}

// importRoute asks for a sandbox wherever a worker has one, so that a package's programs are run.
func (svc *Service) importRoute(ctx context.Context, request store.ImportRequest) (job.Route, error) {
	if request.Solution != nil {
		return svc.solutionRoute(ctx, request)
	}
	offered, err := svc.languages.Offered(ctx, 0)
	if len(offered) == 0 {
		return job.Route{Lane: job.Light}, err
	}
	return job.Route{Lane: job.Background}, err
}

// solutionRoute asks also for the languages of the validators and the checker, which the inputs and outputs meet.
func (svc *Service) solutionRoute(ctx context.Context, request store.ImportRequest) (job.Route, error) {
	_, revision, err := svc.store.CurrentRevision(ctx, request.Slug)
	if err != nil {
		return job.Route{}, err
	}
	needs := append(judge.Needs(revision), request.Language)
	for _, validator := range revision.InUse(problem.Validator) {
		needs = append(needs, vet.NeedsOf(validator)...)
	}
	return job.Route{Lane: job.Background, Needs: needs}, nil
}

// Get says how an import is getting on.
func (svc *Service) Get(ctx context.Context, c caller.Caller, id string, waitFor wait.Options) (wire.Import, error) {
	if err := c.Require(access.ProblemManagers); err != nil {
		return wire.Import{}, err
	}
	view, err := svc.awaitImport(ctx, c, convert.ParseID(id), waitFor)
	return view, check.Found(err, "import", id)
}

func (svc *Service) awaitImport(ctx context.Context, c caller.Caller, id int64, waitFor wait.Options, jobs ...job.Ticket) (view wire.Import, err error) {
	err = svc.waiter.Until(ctx, c, queue.Import.Of(id), waitFor, func() (bool, error) {
		stored, err := svc.store.Import(ctx, id)
		if err == nil && stored.AuthorID != c.ID && !c.Grant().MayAdminister {
			return false, store.ErrNotFound
		}
		view = viewImport(stored)
		return view.State.Ended(), err
	}, jobs...)
	return view, err
}

func viewImport(stored store.Import) wire.Import {
	report := cmp.Or(stored.Report, &store.ImportReport{})
	view := wire.Import{
		ID: convert.FormatID(stored.ID), Kind: "package", State: convert.State(stored.Report != nil, stored.Running), CreatedAt: stored.CreatedAt,
		Problem: ptr.OrNil(report.Slug), Revision: ptr.OrNil(report.Revision), Progress: (*wire.Progress)(stored.Progress),
		Errors: convert.Findings(report.Errors), Warnings: convert.Findings(report.Warnings), Examples: list.Map(report.Examples, viewExample),
	}
	if len(report.Others) > 0 {
		view.Problems = []wire.ImportedProblem{{Problem: report.Slug, Revision: report.Revision}}
	}
	for _, other := range report.Others {
		view.Problems = append(view.Problems, wire.ImportedProblem{Problem: other.Slug, Revision: other.Revision})
	}
	if stored.Request.Solution != nil {
		view.Kind = "solution"
		view.Problem = &stored.Request.Slug
	}
	if len(report.Errors) > 0 {
		view.State = wire.Failed
	}
	return view
}

func viewExample(example store.ImportExample) wire.Example { return wire.Example(example) }
