// Package runs tries a program on the samples or on its author's own input. A run counts for nothing.
package runs

import (
	"cmp"
	"context"
	"slices"
	"unicode/utf8"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/app/languages"
	"github.com/airjudge/airjudge/internal/app/limits"
	"github.com/airjudge/airjudge/internal/app/problems"
	"github.com/airjudge/airjudge/internal/app/redact"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/app/wait"
	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/queue"
	"github.com/airjudge/airjudge/internal/store"
)

// maxInputBytes bounds one's own input.
const maxInputBytes = 1 << 20

// Service holds the use cases of runs.
type Service struct {
	store     *store.Store
	limits    *limits.Limiter
	waiter    *wait.Waiter
	languages *languages.Service
	// words has the hashOfWords of open tests, by the hashes of their inputs.
	words *lru.Cache[blob.Hash, blob.Hash]
}

// New returns a Service.
func New(db *store.Store, limiter *limits.Limiter, waiter *wait.Waiter, offered *languages.Service) *Service {
	const cachedTests = 50_000
	words, _ := lru.New[blob.Hash, blob.Hash](cachedTests) // Only a size below 1 is an error.
	return &Service{store: db, limits: limiter, waiter: waiter, languages: offered, words: words}
}

// Create tries a program on the samples or on the caller's own input.
func (svc *Service) Create(ctx context.Context, c caller.Caller, in wire.NewRun, waitFor wait.Options) (wire.Run, error) {
	if err := c.Require(access.Users); err != nil {
		return wire.Run{}, err
	}
	once := c.Once("run", in)
	if !utf8.ValidString(in.Source) || in.Input != nil && !utf8.ValidString(*in.Input) {
		// JSON turns every byte that is not UTF-8 into the same character, so two such requests would look alike.
		once = c.Once("run", in, []byte(in.Source), []byte(*cmp.Or(in.Input, new(""))))
	}
	repeated, err := svc.store.Made(ctx, once)
	if err != nil {
		return wire.Run{}, err
	}
	if repeated != 0 {
		return svc.Get(ctx, c, convert.FormatID(repeated), waitFor)
	}
	queued, err := svc.acceptRun(ctx, c, in, once)
	if err != nil {
		return wire.Run{}, err
	}
	return svc.awaitRun(ctx, c, convert.FormatID(queued.ID), waitFor, queued.Job)
}

func (svc *Service) acceptRun(ctx context.Context, c caller.Caller, in wire.NewRun, once store.Once) (queued store.Queued, err error) {
	if in.Problem == "" {
		return queued, refusal.Invalidf("problem_required", "give the problem's slug as problem")
	}
	p, revision, err := problems.Current(ctx, svc.store, c, in.Problem)
	if err != nil {
		return queued, err
	}
	if err := svc.languages.CheckProgram(ctx, p, in.Language, in.Source); err != nil {
		return queued, err
	}
	blobs := blob.Memory{}
	run := store.Run{ProblemID: p.ID, UserID: c.ID, Revision: p.Revision, Language: in.Language, Source: blobs.Add([]byte(in.Source))}
	var needs []string
	switch {
	case revision.Interactor != nil && in.Input != nil:
		err = refusal.Invalidf("interactive", "%s is interactive, so a program talks with the judge and reads no input of yours", p.Slug)
	case revision.Interactor != nil && len(problem.TestsThatAre(revision.Tests, problem.Sample)) == 0:
		err = refusal.Invalidf("no_samples", "%s has no sample that can be run: submit the program", p.Slug)
	case in.Input != nil:
		run.Input = new(blobs.Add([]byte(*in.Input)))
		err = check.Size("an input", int64(len(*in.Input)), maxInputBytes)
	case len(problem.TestsThatAre(revision.Tests, problem.Sample)) == 0:
		err = refusal.Invalidf("no_samples", "%s has no samples: give an input of your own", p.Slug)
	default:
		needs, err = svc.languages.CheckerNeeds(ctx, revision)
	}
	if err != nil {
		return queued, err
	}
	if err := svc.limits.SpendPerUser(ctx, c.ID, "runs"); err != nil {
		return queued, err
	}
	queued.ID, err = svc.store.MakeOnce(ctx, once, func(tx *store.Store) (int64, error) {
		queued, err = tx.CreateRun(ctx, run, blobs, job.Route{Lane: job.Programs, Needs: append(needs, in.Language)}, svc.limits.MaxWaiting())
		return queued.ID, err
	})
	return queued, svc.limits.OrTooManyWaiting(err, "runs")
}

// Get returns a try of a program.
func (svc *Service) Get(ctx context.Context, c caller.Caller, id string, waitFor wait.Options) (wire.Run, error) {
	return svc.awaitRun(ctx, c, id, waitFor)
}

func (svc *Service) find(ctx context.Context, c caller.Caller, id string) (store.Run, error) {
	if err := c.Require(access.Users); err != nil {
		return store.Run{}, err
	}
	run, err := svc.store.Run(ctx, convert.ParseID(id))
	if err != nil {
		return store.Run{}, check.Found(err, "run", id)
	}
	p, err := svc.store.Policy(ctx, run.Problem)
	if err != nil {
		return store.Run{}, err
	}
	if !access.SeesRun(c.Person(), p, run.UserID, run.CreatedAt) {
		return store.Run{}, refusal.NoSuch("run", id)
	}
	return run, nil
}

func (svc *Service) awaitRun(ctx context.Context, c caller.Caller, id string, waitFor wait.Options, jobs ...job.Ticket) (wire.Run, error) {
	var run store.Run
	err := svc.waiter.Until(ctx, c, queue.Run.Of(convert.ParseID(id)), waitFor, func() (ended bool, err error) {
		if c, err = c.Refreshed(ctx, svc.store); err != nil {
			return false, err
		}
		run, err = svc.find(ctx, c, id)
		return run.Result != nil, err
	}, jobs...)
	view := wire.Run{ID: convert.FormatID(run.ID), Problem: run.Problem, Language: run.Language, State: convert.State(run.Result != nil, run.Running), CreatedAt: run.CreatedAt}
	view.OwnInput = run.Input != nil
	if err != nil || run.Result == nil {
		return view, err
	}
	view.Verdict = run.Result.Verdict
	view.CompileOutput = run.Result.CompileOutput
	view.Cases = []wire.RunCase{}
	for _, result := range run.Result.Cases {
		shown, err := svc.viewCase(ctx, c, run, result)
		if err != nil {
			return view, err
		}
		view.Cases = append(view.Cases, shown)
		if view.Verdict == "" || view.Verdict == wire.Accepted {
			view.Verdict = shown.Verdict
		}
	}
	return view, nil
}

func (svc *Service) viewCase(ctx context.Context, c caller.Caller, run store.Run, result submission.TestResult) (wire.RunCase, error) {
	shown := wire.RunCase{TestResult: redact.TestResult(c.Grant(), result)}
	if run.Input != nil {
		err := svc.addOwnAnswer(ctx, c, run, &shown)
		return shown, err
	}
	revision, err := svc.store.Revision(ctx, run.ProblemID, run.Revision)
	// The answer file of an interactive or multi-pass problem is no output, and may be the judge's secret.
	if err != nil || revision.HasDialogue() {
		return shown, err
	}
	i := slices.IndexFunc(revision.Tests, func(test problem.Test) bool { return test.Name == result.Name && test.Visibility == problem.Sample })
	if i < 0 {
		return shown, refusal.NoSuch("test", result.Name)
	}
	answer, err := transfer.Excerpt(ctx, svc.store, revision.Tests[i].Answer, problems.ShownSampleBytes)
	shown.Answer = &answer
	return shown, err
}

// CreateFromFiles is Create for a form with one source file.
func (svc *Service) CreateFromFiles(ctx context.Context, c caller.Caller, parts transfer.Parts, waitFor wait.Options) (wire.Run, error) {
	if err := c.Require(access.Users); err != nil {
		return wire.Run{}, err
	}
	var form runForm
	// This file is kept in memory, where others go to the disk.
	readFile := func(part transfer.Part) error {
		part.Content = c.Counted(part.Content)
		return form.readSource(part)
	}
	if err := transfer.EachPart(parts, readFile, form.readField); err != nil {
		return wire.Run{}, err
	}
	form.Language = cmp.Or(form.Language, languages.OfFile(form.sourceName))
	return svc.Create(ctx, c, form.NewRun, waitFor)
}

type runForm struct {
	wire.NewRun
	sourceName string
}

func (f *runForm) readSource(part transfer.Part) error {
	if f.Source != "" {
		return refusal.Invalidf("too_many_files", "a run takes one source file; send an input as a part named input")
	}
	source, err := transfer.ReadAtMost(part.Content, "a source", languages.MaxSourceBytes)
	f.Source = string(source)
	f.sourceName = part.FileName
	return err
}

func (f *runForm) readField(part transfer.Part) (err error) {
	switch part.Field {
	case "problem":
		f.Problem, err = transfer.ReadField(part)
	case "language":
		f.Language, err = transfer.ReadField(part)
	case "source":
		err = f.readSource(part)
	case "input":
		var input []byte
		input, err = transfer.ReadAtMost(part.Content, "an input", maxInputBytes)
		f.Input = new(string(text.Decode(input)))
	default:
		err = transfer.UnknownField(part, "problem, file, language, source and input")
	}
	return err
}
