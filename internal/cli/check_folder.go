package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/folder"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine/inputformat"
	"github.com/airjudge/airjudge/internal/engine/inputformat/infer"
	"github.com/airjudge/airjudge/internal/explain"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

// folderSubject is a package, or a folder of tests. Whoever has the folder can read all of it, so nothing is kept from them.
type folderSubject struct {
	*folder.Problem
	command  *checkCommand
	out      *console.Console
	progress *console.Progress
}

func (c *checkCommand) openFolder(ctx context.Context, out *console.Console, progress *console.Progress) (checkSubject, error) {
	if c.TimeLimit != 0 && (c.TimeLimit < time.Millisecond || c.TimeLimit.Milliseconds() > problem.MaxTimeMS) {
		return nil, fmt.Errorf("--time-limit is from 1ms to %v", problem.MaxTimeMS*time.Millisecond)
	}
	progress.Busy("Reading the folder")
	p, err := folder.Read(ctx, out, c.Problem, folder.Options{Solution: c.Solution, Format: c.Format, TimeLimitMS: int(c.TimeLimit.Milliseconds())})
	if err != nil {
		return nil, err
	}
	return &folderSubject{Problem: p, command: c, out: out, progress: progress}, nil
}

func (f *folderSubject) name() string { return filepath.Base(f.command.Problem) }

func (f *folderSubject) languages() []string { return f.Languages() }

func (f *folderSubject) close() { _ = f.Close() } // It is only a temporary file.

func (f *folderSubject) prepare(ctx context.Context, slot *runner.Slot) (*problem.Revision, blob.Source, error) {
	f.progress.Busy("Building the problem's programs")
	warnings, err := f.Prepare(ctx, slot)
	for _, warning := range warnings {
		f.out.Warnf("%s", console.OneLine(warning))
	}
	return &f.Revision, f.Blobs, err
}

func (f *folderSubject) explain(ctx context.Context, slot *runner.Slot, request explain.Request, report *checked) error {
	if f.Revision.HasDialogue() {
		return f.showCrash(ctx, slot, request, report) // Its inputs are the interactor's, and mean nothing without the dialogue.
	}
	hasSolution := len(f.Revision.InUse(problem.Solution)) > 0
	if hasSolution && !f.Revision.KnowsLegalInputs() {
		if err := f.offerDraft(ctx); err != nil {
			return err
		}
	}
	if !hasSolution {
		f.out.Notef("\nLooking for a smaller failing input takes a right program: name one with --solution.\n")
	}
	if !f.Revision.Explainable() {
		return f.showFailedTest(ctx, slot, request, report)
	}
	f.progress.Busy("Looking for the smallest failing input")
	oracle, err := explain.OpenPrograms(ctx, slot, f.Blobs, &f.Revision, explain.ProgramOptions{})
	if err != nil {
		return err
	}
	defer oracle.Close()
	request.Oracle = oracle
	why, err := explain.Program(ctx, slot, request)
	if err == nil && why.Outcome == submission.OutcomeNotFound {
		why, err = explain.ShrinkHidden(ctx, slot, request)
	}
	if err != nil {
		return err
	}
	f.warnOfDisagreements(oracle)
	report.Explanation = explain.Describe(oracle, why, f.command.Lang)
	if why.Outcome == submission.OutcomeNotFound {
		return f.showFailedTest(ctx, slot, request, report)
	}
	return nil
}

func (f *folderSubject) warnOfDisagreements(oracle *explain.Programs) {
	for _, d := range oracle.Disagreements() {
		f.out.Warnf("on the input %.200q, %s gives %.80q but %s gives %.80q", d.Input, d.Solutions[0], d.Outputs[0], d.Solutions[1], d.Outputs[1])
	}
}

// offerDraft gives the revision a format drafted from its tests, if the user confirms it. Tests cannot
// show every rule, and an input that breaks one would blame a program for nothing.
func (f *folderSubject) offerDraft(ctx context.Context) error {
	draft, err := f.Draft(ctx)
	if errors.Is(err, infer.ErrNoFormat) {
		f.out.Notef("\nLooking for a smaller failing input takes an input format: give one with --format.\n")
		return nil
	}
	if err != nil {
		return err
	}
	f.out.Notef("\nNothing here says which inputs are legal. This format is drafted from the tests:\n\n  %s\n\n", strings.ReplaceAll(strings.TrimSpace(draft), "\n", "\n  "))
	confirmed := f.command.AcceptDraft
	if !confirmed && console.IsTerminal(f.out.Stdin) && f.command.Source != "-" {
		reply, err := f.out.Ask(ctx, "Is every such input legal? [y/N]", false)
		if err != nil {
			return err
		}
		confirmed = strings.HasPrefix(strings.ToLower(strings.TrimSpace(reply)), "y")
	}
	if confirmed {
		f.Revision.InputFormat = draft
		return nil
	}
	where := "save it as " + filepath.Join(f.command.Problem, folder.FormatFile)
	if f.IsPackage {
		where = "name its file with --format"
	}
	f.out.Notef("To look for a smaller failing input, add --accept-draft, or correct it and %s.\n", where)
	return nil
}

// showFailedTest takes the smallest test that the program got wrong for the failing input, if that is short enough to show.
func (f *folderSubject) showFailedTest(ctx context.Context, slot *runner.Slot, request explain.Request, report *checked) error {
	byName := map[string]submission.TestResult{}
	for _, result := range request.Tests {
		byName[result.Name] = result
	}
	for _, test := range problem.SmallestFirst(f.Revision.Tests) {
		result := byName[test.Name]
		if !explain.Explains(result.Verdict) || result.Verdict == submission.TimeLimit || max(test.Input.Size, test.Answer.Size) > inputformat.MaxDrawnBytes {
			continue
		}
		input, err := blob.ReadAll(ctx, f.Blobs, test.Input)
		if err != nil {
			return err
		}
		answer, err := blob.ReadAll(ctx, f.Blobs, test.Answer)
		if err != nil {
			return err
		}
		why := submission.Explanation{Outcome: submission.OutcomeCounterexample, Counterexample: &submission.Counterexample{
			Input: string(input), Answer: strings.TrimSuffix(string(answer), "\n"), Output: strings.TrimRight(result.Output, "\r\n"),
			Verdict: result.Verdict, Exit: result.Exit, Stderr: result.Stderr,
		}}
		if why.Findings, err = explain.TestFindings(ctx, slot, request); err != nil {
			return err
		}
		report.Explanation = explain.Describe(nil, why, f.command.Lang)
		return nil
	}
	return nil
}

// showCrash gives the line at which a program crashed in a dialogue, where its trace has one.
func (f *folderSubject) showCrash(ctx context.Context, slot *runner.Slot, request explain.Request, report *checked) error {
	findings, err := explain.TestFindings(ctx, slot, request)
	if len(findings) > 0 {
		report.Explanation = explain.Describe(nil, submission.Explanation{Outcome: submission.OutcomeNotSearched, Findings: findings}, f.command.Lang)
	}
	return err
}
