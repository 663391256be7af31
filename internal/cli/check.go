package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/config"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/language"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/worker/slots"
)

type checkCommand struct {
	Problem     string `arg:"" help:"A built-in problem, an ICPC or Polygon package, or a folder of tests with a solution."`
	Source      string `arg:"" help:"The source file; - for standard input."`
	Language    string `short:"l" help:"The program's language, if its extension does not say."`
	Lang        string `env:"AIRJUDGE_LANG" placeholder:"en|ko" help:"The language of the explanation."`
	All         bool   `help:"List every test, and what the compiler said."`
	Trace       bool   `help:"Print the trace of the failing input however long it is."`
	NoChallenge bool   `help:"Do not try an accepted program on fresh inputs."`
	DataDir     string `env:"AIRJUDGE_DATA_DIR" help:"Where caches are kept. The default is airjudge in the user's data folder."`

	Solution    string        `placeholder:"FILE" help:"A right program for a folder, if it has none named solution."`
	Format      string        `placeholder:"FILE" help:"The input format of a folder, if it has none in format.txt."`
	AcceptDraft bool          `help:"Where a folder has no format or validator, search with the format drafted from its tests."`
	TimeLimit   time.Duration `placeholder:"2s" help:"The time limit of a folder."`
}

func (checkCommand) Help() string {
	return `The program runs in this machine's sandbox on all the tests. If it fails, a small failing input is looked for. If it passes, it is tried on fresh inputs for about 2 s, which never changes the verdict. It exits with 0 for accepted, 1 for any other verdict, and 2 for an error.

A folder of tests has inputs such as 1.in, perhaps answers such as 1.out, and a solution such as solution.cpp. What inputs are legal comes from its format.txt, a .ctd file or a program named validator.

Examples:

	airjudge check warm-air solution.cpp
	airjudge check fine-dust solution.py --lang ko
	airjudge check packages/hello main.cpp
	airjudge check tests main.cpp --solution brute.py`
}

func (c *checkCommand) Validate() error {
	c.Lang = strings.ToLower(cmp.Or(c.Lang, "en"))
	if c.Lang != "en" && c.Lang != "ko" {
		return fmt.Errorf("--lang is en or ko, not %q; for a program's language, use --language", c.Lang)
	}
	return nil
}

func (c *checkCommand) Run(ctx context.Context, out *console.Console) error {
	progress := console.NewProgress(out)
	defer progress.Clear()
	subject, err := c.open(ctx, out, progress)
	if err != nil {
		return err
	}
	defer subject.close()
	var program submission.Program
	if program.Language, err = remote.LanguageOf(c.Language, c.Source); err != nil {
		return err
	}
	if _, known := language.ByID(program.Language); !known {
		return fmt.Errorf("%q is not a language that airjudge knows; see `airjudge doctor`", c.Language)
	}
	if program.Source, err = remote.ReadPath(ctx, out, c.Source); err != nil {
		return err
	}
	languages := append(subject.languages(), program.Language)
	slices.Sort(languages)
	spareCores := slots.New(runtime.GOMAXPROCS(0) - 1)
	host, err := runner.Start(runner.Config{CacheDir: config.WorkerOptions{DataDir: c.DataDir}.CacheDir(), Languages: slices.Compact(languages), Lender: spareCores})
	if err != nil {
		return err
	}
	defer host.Close()
	progress.Busy("Preparing the sandbox")
	slot, err := readySlot(ctx, host, program.Language)
	if err != nil {
		return err
	}
	defer slot.Release()
	return c.grade(ctx, out, progress, slot, subject, program)
}

// checkSubject is what a program is checked against: a built-in problem (check_builtin.go), or a folder (check_folder.go).
type checkSubject interface {
	name() string
	// languages are those of the problem's own programs.
	languages() []string
	prepare(ctx context.Context, slot *runner.Slot) (*problem.Revision, blob.Source, error)
	// explain fills in the report's explanation, and its trace if there is one.
	explain(ctx context.Context, slot *runner.Slot, request explain.Request, report *checked) error
	// challenge returns nil where no fresh inputs can be made.
	challenge(ctx context.Context, slot *runner.Slot, request explain.Request) (*wire.Challenge, error)
	close()
}

// open takes a built-in problem's name for that problem, even beside a folder of the name, where its tests may have been downloaded.
func (c *checkCommand) open(ctx context.Context, out *console.Console, progress *console.Progress) (checkSubject, error) {
	p, err := builtinProblem(c.Problem)
	if err == nil && (c.Solution != "" || c.Format != "" || c.AcceptDraft || c.TimeLimit != 0) {
		return nil, fmt.Errorf("%s is built in, with its own solution, format and time limit; for a folder of that name, write ./%[1]s", c.Problem)
	}
	if err == nil {
		return builtinSubject{p, c.Lang}, nil
	}
	if _, statErr := os.Stat(c.Problem); statErr != nil {
		return nil, fmt.Errorf("there is no folder %s, and %w", c.Problem, err)
	}
	return c.openFolder(ctx, out, progress)
}

// readySlot waits for the languages' warm-up too, which later checks then find done.
func readySlot(ctx context.Context, host *runner.Host, languageID string) (*runner.Slot, error) {
	status, err := host.Wait(ctx)
	if err != nil {
		return nil, err
	}
	for _, l := range status.Languages {
		if l.ID == languageID && l.State == runner.Failed {
			return nil, console.WithNextStep(fmt.Errorf("this machine cannot run %s programs: %w", l.Name, l.Err), "`airjudge doctor` says more. `airjudge submit` has a server run them.")
		}
	}
	return host.Acquire()
}

func (c *checkCommand) grade(ctx context.Context, out *console.Console, progress *console.Progress, slot *runner.Slot, subject checkSubject, program submission.Program) error {
	started := time.Now()
	revision, blobs, err := subject.prepare(ctx, slot)
	if err != nil {
		return err
	}
	progress.Busy("Compiling")
	result, err := judge.Grade(ctx, slot, blobs, revision, program, func(index int, _ submission.TestResult) {
		progress.Count("Testing", index+1, len(revision.Tests))
	})
	if err != nil {
		return err
	}
	isInstalled := func(l language.Language) (bool, error) { return len(l.Install.Find(ctx)) > 0, nil }
	if err := judge.SuggestFaster(result.Tests, program.Language, revision.Limits, isInstalled); err != nil {
		return err
	}
	report := checked{Submission: asSubmission(subject.name(), program, result, started)}
	progress.Clear()
	console.PrintVerdict(out, report.Submission, c.All)

	request := explain.Request{Revision: revision, Blobs: blobs, Program: program, Tests: result.Tests}
	if explain.Explains(result.Verdict) {
		progress.Busy("Looking for the smallest failing input")
		if err := subject.explain(ctx, slot, request, &report); err != nil {
			return err
		}
		progress.Clear()
	}
	if explain.Challenges(result) && !c.NoChallenge {
		progress.Busy("Trying it on fresh inputs")
		if report.Challenge, err = subject.challenge(ctx, slot, request); err != nil {
			return err
		}
		progress.Clear()
	}
	if err := out.Result(report, func() { c.printWhy(out, report) }); err != nil {
		return err
	}
	return console.VerdictStatus(report.Verdict)
}
