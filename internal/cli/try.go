package cli

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

type tryCommand struct {
	remote.Flags
	Problem  string `arg:"" help:"The problem."`
	File     string `arg:"" help:"The source file; - for standard input."`
	Input    string `short:"i" placeholder:"FILE" help:"Run it on this input instead of the samples; - for standard input."`
	Language string `short:"l" help:"The program's language, if its extension does not say."`
}

func (tryCommand) Help() string {
	return `The program runs in the judge's sandbox under the problem's limits, and uses up no attempt. It exits as submit does.

Examples:

	airjudge try warm-air solution.cpp
	airjudge try warm-air solution.py --input my-room.txt`
}

func (t *tryCommand) Validate() error {
	if t.File == "-" && t.Input == "-" {
		return errors.New("standard input can be the source or the input, but not both")
	}
	return nil
}

func (t *tryCommand) Run(ctx context.Context, s *remote.Session) error {
	id, err := remote.LanguageOf(t.Language, t.File)
	if err != nil {
		return err
	}
	source, err := remote.ReadPath(ctx, s.Out, t.File)
	if err != nil {
		return err
	}
	request := wire.NewRun{Problem: t.Problem, Language: id, Source: string(source)}
	if t.Input != "" {
		input, err := remote.ReadPath(ctx, s.Out, t.Input)
		if err != nil {
			return err
		}
		request.Input = new(string(input))
	}
	s.Progress.Busy("Running")
	run, err := s.CreateRunFromBytes(ctx, request)
	if err != nil {
		return err
	}
	if run, err = s.AwaitRun(ctx, run.ID, remote.OutlastRestart); err != nil {
		return err
	}
	if err := s.Out.Result(run, func() { printRun(s.Out, run, t.Input != "") }); err != nil {
		return err
	}
	return console.VerdictStatus(run.Verdict)
}

func printRun(out *console.Console, run wire.Run, ownInput bool) {
	var headline any = console.Headline(run.Verdict)
	switch {
	case run.Verdict == wire.Accepted && ownInput:
		headline = console.Paint(console.Green, "Right on this input")
	case run.Verdict == wire.Accepted:
		headline = console.Paint(console.Green, "Samples passed")
	}
	out.Printf("%s  %s\n", headline, console.Paint(console.Dim, "(a try, not a submission)"))
	console.PrintBlock(out, "Compiler", run.CompileOutput)
	results := make([]wire.TestResult, len(run.Cases))
	for i, each := range run.Cases {
		results[i] = each.TestResult
	}
	console.PrintTests(out, results, true)
	for _, each := range run.Cases {
		if !ownInput && !console.Failed(each.TestResult) {
			console.PrintTranscript(out, each.TestResult)
			continue
		}
		each.Output = cmp.Or(strings.TrimRight(each.Output, " \r\n"), "(nothing)")
		console.PrintEvidence(out, each.TestResult)
		if each.Comparison == nil {
			console.PrintBlock(out, "Right answer", console.Shown("%s", each.Answer))
		} else if !console.FitsSide(each.Comparison.Output) {
			console.PrintBlock(out, "Your output, from its start", each.Output) // A try is for reading debug prints.
		}
		console.PrintBlock(out, "The input is not valid", each.InputError)
		if why := withheld[each.Withheld]; why != "" {
			out.Printf("\nThe output was not checked: %s.\n", why)
		}
	}
}

var withheld = map[string]string{
	"no_engine":      "no engine or solution could answer that input",
	"graded_input":   "that input is one of the graded tests",
	"graded_answers": "this problem grades answers, so it gives none away",
	"feedback":       "this problem does not show answers",
}
