package cli

import (
	"archive/zip"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

type downloadCommand struct {
	remote.Flags
	Problem string `arg:"" help:"The problem."`
	Folder  string `arg:"" optional:"" help:"Where to put the files: a folder named after the problem, unless given."`
	Force   bool   `help:"Overwrite files that you made or changed."`
}

func (downloadCommand) Help() string {
	return `It writes statement.md, each public input as NAME.in and each sample's answer as NAME.ans. An admin gets the hidden tests too. Run it again to catch up with changed tests.

Examples:

	airjudge download warm-air
	airjudge download warm-air . --lang ko`
}

func (d *downloadCommand) Run(ctx context.Context, s *remote.Session) error {
	problem, err := s.Problem(ctx, d.Problem)
	if err != nil {
		return err
	}
	files := []client.File{client.FileOf("statement.md", []byte(statementText(problem)))}
	for _, name := range problem.Attachments {
		content, err := client.ReadAll(s.Attachment(ctx, d.Problem, name))
		if err != nil {
			return err
		}
		files = append(files, client.FileOf(name, content))
	}
	spool, err := os.CreateTemp("", "airjudge-tests-*.zip")
	if err != nil {
		return err
	}
	defer os.Remove(spool.Name())
	defer spool.Close()
	tests, revision, err := fetchTests(ctx, s, d.Problem, spool)
	if err != nil {
		return err
	}

	folder := cmp.Or(d.Folder, d.Problem)
	record := downloadRecord{URL: s.URL(), Problem: problem.Slug, Revision: revision, Files: map[string]string{}}
	if err := record.write(s.Out, folder, append(files, tests...), d.Force); err != nil {
		return err
	}
	result := struct {
		downloadRecord
		Folder string `json:"folder"`
	}{record, folder}
	return s.Out.Result(result, func() {
		counts := problem.TestCounts
		if problem.Interactor != nil {
			counts = wire.TestCounts{} // Its samples are the dialogues in the statement.
		}
		s.Out.Printf("Saved %s in %s: the statement, %s and %s.\n", console.OneLine(problem.Title), console.Paint(console.Bold, folder),
			console.Plural(counts.Sample, "sample"), console.Plural(counts.Open, "open input"))
		if len(tests) > 2*counts.Sample+counts.Open {
			s.Out.Printf("%s\n", console.Paint(console.Yellow, "As an admin, you got every test with its answer: do not hand this folder out."))
		}
		if problem.Accepts == "answers" {
			s.Out.Printf("Next: airjudge submit %s --run \"COMMAND\"\n", d.Problem)
		} else {
			s.Out.Printf("Next: airjudge submit %s FILE\n", d.Problem)
		}
	})
}

func fetchTests(ctx context.Context, s *remote.Session, slug string, spool *os.File) (files []client.File, revision int, err error) {
	download, err := s.TestsZip(ctx, slug)
	if err != nil {
		return nil, 0, err
	}
	defer download.Close()
	if err := s.Receive(spool, download); err != nil {
		return nil, 0, err
	}
	size, err := spool.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil, 0, err
	}
	tests, err := zip.NewReader(spool, size)
	if err != nil {
		return nil, 0, fmt.Errorf("the tests arrived damaged (%w); run the command again", err)
	}
	for _, entry := range tests.File {
		files = append(files, client.File{Name: entry.Name, Open: entry.Open})
	}
	return files, download.Revision, nil
}
