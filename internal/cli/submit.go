package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
	"github.com/airjudge/airjudge/internal/judge/language"
)

type submitCommand struct {
	remote.Flags
	following
	Problem string   `arg:"" help:"The problem."`
	Files   []string `arg:"" optional:"" name:"file" help:"A source file (- for standard input), or outputs named after their tests: loose, zipped or in a folder."`

	Language   string        `short:"l" xor:"kind" help:"The program's language, if its extension does not say."`
	Command    string        `name:"run" xor:"kind" placeholder:"COMMAND" help:"Run this command here on each open input, and send what it prints."`
	Timeout    time.Duration `default:"60s" help:"How long --run may take on one input."`
	KeepGoing  bool          `help:"Where --run fails on an input, leave that unanswered and send the rest."`
	Answers    []string      `name:"answer" xor:"kind" sep:"none" placeholder:"TEST=ANSWER" help:"Send this answer. Repeat it for several."`
	Revision   int           `help:"The revision that the inputs came from: that of your download, unless given."`
	Assignment string        `placeholder:"COURSE/SLUG" help:"What it counts towards, if several open assignments hold the problem."`
	Reference  string        `help:"A label of your own, to find the submission by."`
	User       string        `help:"For an admin or a service: whose submission it is."`
	Encoding   string        `help:"That of the names in an archive, where they are not UTF-8: euc-kr for a zip from Korean Windows."`
}

func (submitCommand) Help() string {
	return `It exits with 0 for accepted, 1 for any other verdict, and 2 for an error.

Examples:

	airjudge submit warm-air solution.cpp
	airjudge submit warm-air --run "lua solution.lua"
	airjudge submit warm-air outputs/
	airjudge submit warm-air --answer open-01=53 --answer open-02=101`
}

func (c *submitCommand) Validate() error {
	if (len(c.Files) > 0) == (c.Command != "" || len(c.Answers) > 0) {
		return errors.New("give one of a file, a folder, --run or --answer")
	}
	if c.Timeout <= 0 {
		return errors.New("--timeout must be above 0")
	}
	return nil
}

func (c *submitCommand) Run(ctx context.Context, s *remote.Session) error {
	submission := wire.NewSubmission{Problem: c.Problem, Revision: c.Revision, Reference: c.Reference, User: c.User, Assignment: c.Assignment}
	var files []client.File
	var err error
	switch {
	case c.Command != "":
		var scratch string
		if scratch, err = os.MkdirTemp("", "airjudge-run-"); err != nil {
			return err
		}
		defer os.RemoveAll(scratch)
		files, submission.Revision, err = c.runOnOpenInputs(ctx, s, scratch)
	case len(c.Answers) > 0:
		files, err = typedAnswers(c.Answers)
	case c.Language != "" || len(c.Files) == 1 && (c.Files[0] == "-" || isSource(c.Files[0])):
		files, submission.Language, err = c.program(ctx, s)
	default:
		files, err = c.outputs(ctx, s)
	}
	if err != nil {
		return err
	}
	if submission.Language == "" && submission.Revision == 0 {
		submission.Revision = c.downloaded(s).Revision
	}
	options := []client.Option{s.Uploading("Submitting")}
	if c.Encoding != "" {
		options = append(options, client.Encoding(c.Encoding))
	}
	sent, err := s.SubmitFiles(ctx, submission, files, options...)
	if err != nil {
		return c.explainRefusal(err)
	}
	return c.follow(ctx, s, sent)
}

func (c *submitCommand) explainRefusal(err error) error {
	switch {
	case client.Code(err) == "inputs_changed" && c.Command != "":
		return console.WithNextStep(err, "The tests changed meanwhile. Run the command again.")
	case client.Code(err) == "inputs_changed":
		return console.WithNextStep(err, fmt.Sprintf("Run `airjudge download %s` again, and answer the new inputs.", c.Problem))
	case client.Code(err) == "name_not_unicode":
		return console.WithNextStep(err, "Add --encoding with the encoding of the names, such as --encoding euc-kr.")
	case client.Code(err) == "unknown_test" && len(c.Files) > 0:
		return console.WithNextStep(err, "Name each output after its test, as in open-01.out. For a program, add --language, or use --run \"COMMAND\" to run it here.")
	case strings.Contains(client.Code(err), "language"):
		return console.WithNextStep(err, "`airjudge languages` lists the server's languages. --run \"COMMAND\" runs a program here, and sends its answers.")
	}
	return console.Advise(err, http.StatusUnprocessableEntity, fmt.Sprintf("Nothing was submitted. `airjudge problems %s` says what the problem takes.", c.Problem))
}

func isSource(name string) bool {
	_, known := language.ByExtension(name)
	info, err := os.Stat(name)
	return known && (err != nil || !info.IsDir())
}

func (c *submitCommand) program(ctx context.Context, s *remote.Session) ([]client.File, string, error) {
	if len(c.Files) > 1 {
		return nil, "", errors.New("a program is one source file; put it all in one")
	}
	id, err := remote.LanguageOf(c.Language, c.Files[0])
	if err != nil {
		return nil, "", err
	}
	file, err := remote.OneFile(ctx, s.Out, c.Files[0])
	return []client.File{file}, id, err
}

// outputs leaves out what else a working folder holds: the download, sources and their builds.
func (c *submitCommand) outputs(ctx context.Context, s *remote.Session) ([]client.File, error) {
	if len(c.Files) > 1 && slices.ContainsFunc(c.Files, isSource) {
		return nil, errors.New("a program is one source file, sent by itself; name only that, or only outputs")
	}
	files, err := remote.Gather(ctx, s.Out, c.Files)
	if err != nil {
		return nil, err
	}
	downloaded := c.downloaded(s).Files
	files = slices.DeleteFunc(files, func(file client.File) bool {
		folder, name := path.Split(file.Name)
		if folder == "" {
			return false // the user named it
		}
		if written, ok := downloaded[name]; ok {
			present, _ := digest(file.Open())
			return present == written
		}
		return isSource(name) || name == "a.out" || name[0] == '.' || slices.Contains([]string{".exe", ".class", ".o"}, path.Ext(name))
	})
	if len(files) == 0 {
		return nil, fmt.Errorf("%s holds no outputs; save them as open-01.out and so on, or name a source file", strings.Join(c.Files, ", "))
	}
	return files, nil
}

// downloaded finds the record of this problem's download near the outputs, or near the working folder.
func (c *submitCommand) downloaded(s *remote.Session) downloadRecord {
	var folders []string
	if len(c.Files) > 0 {
		folders = []string{c.Files[0], filepath.Join(c.Files[0], ".."), filepath.Join(c.Files[0], "..", "..")}
	}
	for _, folder := range append(folders, ".", c.Problem) {
		if record := readRecord(folder); record.Problem == c.Problem && record.URL == s.URL() {
			return record
		}
	}
	return downloadRecord{}
}

func typedAnswers(pairs []string) ([]client.File, error) {
	files := make([]client.File, len(pairs))
	for i, pair := range pairs {
		test, answer, ok := strings.Cut(pair, "=")
		test = strings.TrimSpace(test)
		if !ok || test == "" {
			return nil, fmt.Errorf("--answer %s names no test; write it as in --answer open-01=%s", pair, cmp.Or(answer, test))
		}
		files[i] = client.FileOf(test+".out", []byte(answer+"\n"))
	}
	return files, nil
}
