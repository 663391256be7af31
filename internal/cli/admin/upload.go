package admin

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

type uploadCommand struct {
	Problem    string   `arg:"" help:"The problem."`
	Paths      []string `arg:"" name:"path" help:"Inputs and answers: files, folders, zips or tar.gz archives."`
	Visibility string   `enum:",sample,open,hidden" default:"" placeholder:"WHO" help:"sample, open or hidden. Unless given, a new test is hidden and a replaced one stays as it was."`
	Mode       string   `enum:"add,replace" default:"add" help:"add, or replace to drop every test that is not in the upload."`
	DryRun     bool     `short:"n" xor:"dry" help:"Check only, and change nothing."`
	Raw        bool     `help:"Keep line ends, a byte-order mark and UTF-16 as they are."`
	Encoding   string   `help:"That of the names in an archive, where they are not UTF-8: euc-kr for a zip from Korean Windows."`
	Solution   string   `placeholder:"FILE" xor:"dry" help:"Work out the answers with this program, which the problem keeps."`
	Language   string   `short:"l" help:"The solution's language, if its extension does not say."`
}

func (uploadCommand) Help() string {
	return `It is all or nothing: with any bad test, every error is listed and nothing is saved. A problem with an engine or a solution needs only inputs.

Examples:

	airjudge admin upload sum tests/ --dry-run
	airjudge admin upload sum tests.zip --mode replace
	airjudge admin upload sum 1.in 1.out --visibility sample
	airjudge admin upload sum inputs/ --solution sum.cpp`
}

func (u *uploadCommand) Validate() error {
	if u.Language != "" && u.Solution == "" {
		return errors.New("--language goes with --solution")
	}
	return nil
}

func (u *uploadCommand) Run(ctx context.Context, s *remote.Session) error {
	files, err := remote.Gather(ctx, s.Out, u.Paths)
	if err != nil {
		return err
	}
	how := wire.UploadOptions{Visibility: u.Visibility, Mode: u.Mode, DryRun: u.DryRun, Raw: u.Raw, Encoding: u.Encoding}
	if u.Solution != "" {
		return u.withSolution(ctx, s, files, how)
	}
	upload, err := s.UploadFiles(ctx, u.Problem, files, how, s.Uploading("Checking the tests"))
	if err != nil {
		return err
	}
	return uploadResult(s.Out, u.Problem, upload, u.DryRun)
}

func (u *uploadCommand) withSolution(ctx context.Context, s *remote.Session, inputs []client.File, how wire.UploadOptions) error {
	id, err := remote.LanguageOf(u.Language, u.Solution)
	if err != nil {
		return err
	}
	solution, err := remote.OneFile(ctx, s.Out, u.Solution)
	if err != nil {
		return err
	}
	// The program often lies among its inputs.
	inputs = slices.DeleteFunc(inputs, func(file client.File) bool { return filepath.Base(file.Name) == solution.Name })
	job, err := s.UploadWithSolution(ctx, u.Problem, inputs, solution, id, how, s.Uploading("Checking the inputs"))
	if err != nil {
		return err
	}
	return followImport(ctx, s, &job)
}

func uploadResult(out *console.Console, slug string, upload wire.Upload, dryRun bool) error {
	return out.Result(upload, func() {
		console.PrintFindings(out, console.Yellow, "warning", upload.Warnings)
		if dryRun {
			out.Printf("%s would go into %s. Nothing was saved; leave out --dry-run to save.\n", console.Paint(console.Bold, console.Plural(len(upload.Tests), "test")), slug)
		} else {
			out.Printf("Saved %s in %s, which is at revision %d.\n", console.Paint(console.Bold, console.Plural(len(upload.Tests), "test")), slug, upload.Revision)
		}
		for _, visibility := range []string{"sample", "open", "hidden"} {
			var names []string
			for _, test := range upload.Tests {
				if test.Visibility == visibility {
					names = append(names, test.Name)
				}
			}
			console.PrintNames(out, visibility, names)
		}
		console.PrintNames(out, "ignored", upload.Ignored)
	})
}
