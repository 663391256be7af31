package admin

import (
	"cmp"
	"context"
	"net/http"
	"path/filepath"
	"strings"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
	"github.com/airjudge/airjudge/internal/domain/problem"
)

type programsCommands struct {
	List     programsList     `cmd:"" group:"Commands:" default:"withargs" help:"List a problem's programs, and say whether it explains. The word list may be left out."`
	Add      programsAdd      `cmd:"" group:"Commands:" help:"Add a program, or replace the one of its name."`
	Get      programsGet      `cmd:"" group:"Commands:" help:"Print or save a program's source."`
	Describe programsDescribe `cmd:"" group:"Commands:" help:"Give a wrong solution the sentence that makes it a known mistake."`
	Remove   programsRemove   `cmd:"" group:"Commands:" help:"Remove a program. Earlier revisions keep it."`
}

const programsExamples = `Examples:

	airjudge admin programs paths
	airjudge admin programs add paths dijkstra.cpp --role solution
	airjudge admin programs add paths validator.cpp testlib.h --role validator
	airjudge admin programs add paths bfs.py --role wrong_solution --summary "The roads differ in length."
	airjudge admin programs get paths dijkstra.cpp`

func (programsCommands) Help() string { return programsExamples }

type programsList struct {
	Problem string `arg:"" help:"The problem."`
}

func (programsList) Help() string { return programsExamples }

func (c *programsList) Run(ctx context.Context, s *remote.Session) error {
	programs, err := s.Programs(ctx, c.Problem)
	return programsResult(s.Out, c.Problem, programs, err)
}

type programsAdd struct {
	Problem  string   `arg:"" help:"The problem."`
	Files    []string `arg:"" name:"file" help:"The source with its headers, or their folder."`
	Role     string   `enum:",solution,wrong_solution,validator,generator" default:"" placeholder:"ROLE" help:"solution, wrong_solution, validator or generator. Needed unless it replaces a program."`
	Name     string   `help:"That of the first file, unless given."`
	Language string   `short:"l" help:"Its language, if the extensions do not say."`
	Protocol string   `enum:",kattis,testlib,checktestdata" default:"" placeholder:"NAME" help:"A validator's, if its extension and exit statuses do not say: kattis, testlib or checktestdata."`
	Label    string   `help:"A wrong solution's, such as wrong_answer: that of its verdict, unless given."`
	Summary  string   `help:"What to tell a solver whose program behaves like this wrong solution, in the language of --lang."`
	Encoding string   `help:"That of the names in an archive, where they are not UTF-8: euc-kr for a zip from Korean Windows."`
}

func (programsAdd) Help() string {
	return "A worker builds it and runs it on the tests first. If it is unfit, nothing changes.\n\n" + programsExamples
}

func (c *programsAdd) Run(ctx context.Context, s *remote.Session) error {
	files, err := remote.Gather(ctx, s.Out, c.Files)
	if err != nil {
		return err
	}
	options := wire.ProgramOptions{Role: c.Role, Protocol: c.Protocol, Label: c.Label, Summary: c.Summary, Encoding: c.Encoding}
	options.Language = remote.LanguageID(c.Language)
	name := cmp.Or(c.Name, problem.FlattenTestName(filepath.Base(c.Files[0])))
	programs, err := s.SetProgram(ctx, c.Problem, name, files, options, s.Uploading("Running it on the tests"))
	return programsResult(s.Out, c.Problem, programs, err)
}

type programName struct {
	Problem string `arg:"" help:"The problem."`
	Name    string `arg:"" help:"The program's name."`
}

type programsGet struct {
	programName `embed:""`
	File        string `help:"Which of its files: the first, unless given."`
	Output      string `short:"o" default:"-" placeholder:"FILE" help:"Where to save it, or - for standard output."`
}

func (programsGet) Help() string { return programsExamples }

func (c *programsGet) Run(ctx context.Context, s *remote.Session) error {
	download, err := s.ProgramSource(ctx, c.Problem, c.Name, c.File)
	if err != nil {
		return adviseOnPrograms(err)
	}
	if c.Output != "-" || !s.Out.JSON && !console.IsTerminal(s.Out.Stdout) {
		return s.SaveResult(c.Output, download)
	}
	// A package's source is a stranger's text, and must not steer the terminal.
	source, err := client.ReadAll(download, nil)
	if err != nil {
		return err
	}
	return s.Out.Result(map[string]string{"source": string(source)}, func() { s.Out.Printf("%s", string(source)) })
}

type programsDescribe struct {
	programName `embed:""`
	Summary     *string `arg:"" optional:"" help:"One sentence, in the language of --lang. An empty one removes it."`
	Label       *string `help:"Change its label too."`
}

func (programsDescribe) Help() string {
	return `Example:

	airjudge admin programs describe paths bfs.py "The roads differ in length."`
}

func (c *programsDescribe) Run(ctx context.Context, s *remote.Session) error {
	programs, err := s.UpdateProgram(ctx, c.Problem, c.Name, wire.ProgramPatch{Summary: c.Summary, Label: c.Label})
	return programsResult(s.Out, c.Problem, programs, err)
}

type programsRemove struct {
	programName `embed:""`
}

func (programsRemove) Help() string {
	return `Example:

	airjudge admin programs remove paths bfs.py`
}

func (c *programsRemove) Run(ctx context.Context, s *remote.Session) error {
	programs, err := s.RemoveProgram(ctx, c.Problem, c.Name)
	return programsResult(s.Out, c.Problem, programs, err)
}

func adviseOnPrograms(err error) error {
	return console.Advise(err, http.StatusNotFound, "`airjudge problems` lists the problems, and `airjudge admin programs PROBLEM` the programs of one.")
}

func programsResult(out *console.Console, slug string, programs wire.Programs, err error) error {
	if err != nil {
		return adviseOnPrograms(err)
	}
	return out.Result(programs, func() {
		rows := console.NewTable("PROGRAM", "ROLE", "KIND", "NOTE")
		for _, p := range programs.Items {
			note := console.Paint("", p.Summary)
			if p.Unused != "" {
				firstLine, _, _ := strings.Cut(p.Unused, "\n")
				note = console.Paint(console.Dim, "not used: "+strings.TrimSuffix(firstLine, ":"))
			}
			rows.Add(p.Name, p.Role, cmp.Or(p.Label, p.Protocol), note)
		}
		if len(programs.Items) > 0 {
			rows.Print(out)
		}
		console.PrintFindings(out, console.Yellow, "warning", programs.Warnings)
		for _, d := range programs.Disagreements {
			console.PrintBlock(out, "Accepted solutions disagree on this input", d.Input)
			for _, each := range d.Outputs {
				console.PrintBlock(out, console.OneLine(each.Solution), cmp.Or(each.Output, "(nothing)"))
			}
			out.Printf("\n")
		}
		out.Printf("%s is at revision %d. Explanations: %s\n", slug, programs.Revision, explainsText(programs.Explains))
		switch programs.Explains.Code {
		case "no_solution":
			out.Printf("Next: airjudge admin programs add %s FILE --role solution\n", slug)
		case "no_input_check", "validator_unused":
			out.Printf("Next: airjudge admin format %s\n", slug)
		case "import_again":
			out.Printf("Next: airjudge admin import PACKAGE --slug %s\n", slug)
		}
	})
}

func explainsText(explains wire.Explains) string {
	if explains.State != wire.ExplainsOff {
		return explains.State
	}
	return "off, since " + explains.Reason
}

type shrinkCommand struct {
	Submission string `arg:"" help:"The id of a program that fails a hidden test."`
}

func (shrinkCommand) Help() string {
	return `For a program whose explanation found nothing. The result may be close to the hidden test, so its author is not shown it.

Example:

	airjudge admin shrink 412`
}

func (c *shrinkCommand) Run(ctx context.Context, s *remote.Session) error {
	s.Progress.Busy("Shrinking the hidden test")
	explanation, err := s.ShrinkHiddenTest(ctx, c.Submission)
	if err != nil {
		return err
	}
	return s.Out.Result(explanation, func() { console.PrintExplanation(s.Out, &explanation) })
}
