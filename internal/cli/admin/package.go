package admin

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

// refresh is how often the progress of a job is asked for.
const refresh = time.Second

type importCommand struct {
	Packages []string `arg:"" name:"package" help:"A zip, .kpp, tar.gz or folder with an ICPC or Polygon package, or with a contest's."`
	Slug     string   `help:"The problem to make, or to give a new revision: the package's name, unless given."`
	Course   string   `help:"The course whose teachers manage it. A teacher must give one."`
	Draft    bool     `help:"Make a new problem as a draft."`
	Encoding string   `help:"That of the names in an archive, where they are not UTF-8: euc-kr for a zip from Korean Windows."`
	contestFlags
}

func (importCommand) Help() string {
	return `A worker runs the package's input validators and example submissions. A failed import changes nothing.

Examples:

	airjudge admin import hello.zip
	airjudge admin import contest/paths/ --slug week-3 --draft
	airjudge admin import spring-cup/ --course club --contest spring --due "2027-03-14 15:00"`
}

func (c *importCommand) Validate() error { return c.validate(c.Course) }

func (c *importCommand) Run(ctx context.Context, s *remote.Session) error {
	files, err := remote.GatherPackages(ctx, s.Out, c.Packages)
	if err != nil {
		return err
	}
	how := wire.ImportOptions{Slug: c.Slug, Course: c.Course, Draft: c.Draft || c.Contest != "", Encoding: c.Encoding}
	job, err := s.CreateImport(ctx, files, how, s.Uploading("Unpacking"))
	if err != nil {
		return err
	}
	if err := followImport(ctx, s, &job); err != nil {
		return err
	}
	if c.Contest != "" {
		return c.create(ctx, s, c.Course, job)
	}
	printDrafts(ctx, s, job.Slugs())
	return nil
}

// printDrafts asks for each problem, since a package may make a draft by itself, and one that existed stays as it was.
func printDrafts(ctx context.Context, s *remote.Session, slugs []string) {
	if s.Out.JSON {
		return
	}
	for _, slug := range slugs {
		// The import is saved, so a fault here must not fail the command.
		if problem, err := s.Problem(ctx, slug, client.Retries(0)); err == nil && problem.Draft {
			s.Out.Printf("%s is %s. Next: airjudge admin publish %s\n", slug, console.Paint(console.Yellow, "a draft"), slug)
		}
	}
}

// followImport keeps job up to date until it ends, and prints how it did.
func followImport(ctx context.Context, s *remote.Session, job *wire.Import) error {
	for !job.State.Ended() {
		if step := job.Progress; step != nil {
			s.Progress.Count(strings.TrimSpace(step.Problem+" "+step.Stage), step.Done, step.Total)
		} else {
			s.Progress.Busy("Waiting for a worker")
		}
		var err error
		if *job, err = s.Import(ctx, job.ID, client.Wait(refresh), remote.OutlastRestart); err != nil {
			s.Out.Notef("The server carries on with it. `airjudge problems` will show the result.\n")
			return err
		}
	}
	err := s.Out.Result(job, func() {
		printExamples(s.Out, job.Examples)
		console.PrintFindings(s.Out, console.Yellow, "warning", job.Warnings)
		console.PrintFindings(s.Out, console.Red, "error", job.Errors)
		for _, saved := range job.Problems {
			s.Out.Printf("Saved %s, which is at revision %d.\n", console.Paint(console.Bold, saved.Problem), saved.Revision)
		}
		if job.State == wire.Done && len(job.Problems) == 0 {
			s.Out.Printf("Saved %s, which is at revision %s.\n", console.Paint(console.Bold, console.Shown("%s", job.Problem)), console.Shown("%d", job.Revision))
		}
	})
	if err == nil && job.State == wire.Failed {
		return console.AlreadyShown(errors.New("nothing was saved; correct those errors, and run the command again"))
	}
	return err
}

func printExamples(out *console.Console, examples []wire.Example) {
	if len(examples) == 0 {
		return
	}
	rows := console.NewTable("EXAMPLE", "GOT", "AS LABELLED", "NOTE")
	for _, example := range examples {
		agrees := console.Paint(console.Red, "no")
		switch {
		case example.Verdict == "":
			agrees = console.Paint(console.Dim, "not run")
		case example.Unlabelled:
			agrees = console.Paint(console.Dim, "unknown label")
		case example.OK:
			agrees = console.Paint(console.Green, "yes")
		}
		rows.Add(example.Path, console.VerdictWords(wire.Verdict(example.Verdict)), agrees, example.Note)
	}
	rows.Print(out)
}

type exportCommand struct {
	Problem string `arg:"" help:"The problem."`
	Output  string `short:"o" placeholder:"FILE" help:"Where to save it: PROBLEM.zip unless given, or - for standard output."`
	Legacy  bool   `help:"Write the legacy format, for tools that do not know 2025-09."`
}

func (exportCommand) Help() string {
	return `The package holds the hidden tests too. Importing it gives the same tests and verdicts.

Examples:

	airjudge admin export warm-air
	airjudge admin export warm-air --legacy
	airjudge admin export homework-1 --output backups/homework-1.zip`
}

func (e *exportCommand) Run(ctx context.Context, s *remote.Session) error {
	if e.Output == "-" && (s.Out.JSON || console.IsTerminal(s.Out.Stdout)) {
		return errors.New("a zip cannot be shown as text; give --output a file's name")
	}
	export := s.Export
	if e.Legacy {
		export = s.ExportLegacy
	}
	download, err := export(ctx, e.Problem)
	if err != nil {
		return err
	}
	return s.SaveResult(cmp.Or(e.Output, e.Problem+".zip"), download)
}
