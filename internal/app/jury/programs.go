package jury

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/app/inquiries"
	"github.com/airjudge/airjudge/internal/app/problems"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/language"
	"github.com/airjudge/airjudge/internal/judge/vet"
	"github.com/airjudge/airjudge/internal/store"
)

// Programs lists a problem's programs by role.
func (svc *Service) Programs(ctx context.Context, c caller.Caller, slug string) (wire.Programs, error) {
	p, revision, err := problems.Managed(ctx, svc.store, c, slug)
	if err != nil {
		return wire.Programs{}, err
	}
	view := wire.Programs{Revision: revision.Number, HasInputFormat: revision.InputFormat != "", Items: []wire.Program{}, Warnings: []wire.Finding{}}
	for _, role := range problem.Roles {
		for _, program := range revision.Programs {
			if program.Role == role {
				view.Items = append(view.Items, viewProgram(program, c.Lang))
			}
		}
	}
	if view.Explains, err = problems.Explains(ctx, svc.store, p, revision, c.Lang); err != nil {
		return wire.Programs{}, err
	}
	pool, err := svc.store.Pool(ctx, p.ID, revision.Number)
	view.Disagreements = list.Map(pool.Disagreements, viewDisagreement)
	if pool.Fault != "" {
		view.Warnings = append(view.Warnings, wire.Finding{Code: "not_prepared", Message: "explanations are slower, since preparing them failed: " + pool.Fault})
	}
	return view, err
}

func viewProgram(p problem.JuryProgram, lang string) wire.Program {
	return wire.Program{
		Name: p.Name, Role: string(p.Role), Language: p.Language, Files: list.Map(p.Files, func(f problem.File) string { return f.Name }),
		Label: p.Label, Summary: p.Summary.In(lang), Protocol: string(p.Protocol), Unused: p.Unused,
	}
}

func viewDisagreement(d store.Disagreement) wire.Disagreement {
	view := wire.Disagreement{Input: d.Input}
	for i, solution := range d.Solutions {
		view.Outputs = append(view.Outputs, wire.SolutionOutput{Solution: solution, Output: d.Outputs[i]})
	}
	return view
}

// Source returns one file of a program or, if fileName is empty, its first.
func (svc *Service) Source(ctx context.Context, c caller.Caller, slug, name, fileName string) (transfer.Download, error) {
	_, revision, err := problems.Managed(ctx, svc.store, c, slug)
	if err != nil {
		return transfer.Download{}, err
	}
	program, found := revision.ProgramNamed(name)
	if !found {
		return transfer.Download{}, refusal.NoSuch("program", name)
	}
	i := slices.IndexFunc(program.Files, func(f problem.File) bool { return fileName == "" || f.Name == fileName })
	if i < 0 {
		return transfer.Download{}, refusal.NoSuch("file", fileName)
	}
	return transfer.Blob(ctx, svc.store, path.Base(program.Files[i].Name), transfer.PlainText, program.Files[i].Content), nil
}

// SetProgram adds the files of a form as a program, or replaces the one of that name, once a worker has built
// it and run it on the tests. With no name, it has that of its source.
func (svc *Service) SetProgram(ctx context.Context, c caller.Caller, slug, name string, parts transfer.Parts, options wire.ProgramOptions) (wire.Programs, error) {
	p, revision, err := svc.withoutEngine(ctx, c, slug)
	if err != nil {
		return wire.Programs{}, err
	}
	var warnings []problem.Finding
	err = svc.limits.WithSpool(c, func(spool *blob.Spool) error {
		files, err := transfer.Collect(parts, transfer.NewCollector(c, spool, problems.ProgramLimits, options.Encoding), nil)
		if err != nil {
			return err
		}
		program, err := newProgram(revision, name, files, options, cmp.Or(c.Lang, "en"))
		if err != nil {
			return err
		}
		report, err := svc.asker.Reply(ctx, c, inquiries.Request{
			Inquiry: store.Inquiry{Question: store.VetProgram, ProblemID: p.ID, Revision: revision.Number, Program: &program},
			Needs:   needsToVet(revision, program), Blobs: spool,
		})
		if err != nil {
			return err
		}
		warnings = report.Warnings
		return svc.install(ctx, c, slug, revision, report, spool)
	})
	if err != nil {
		return wire.Programs{}, err
	}
	view, err := svc.Programs(ctx, c, slug)
	view.Warnings = append(convert.Findings(warnings), view.Warnings...)
	return view, err
}

func needsToVet(revision *problem.Revision, program problem.JuryProgram) []string {
	switch program.Role {
	case problem.Validator:
		return vet.NeedsOf(program)
	case problem.Generator:
		return append(vet.Needs(revision), vet.NeedsOf(program)...)
	}
	return append(judge.Needs(revision), vet.NeedsOf(program)...)
}

// install refuses a program that the report finds unfit, or that was tried on other tests than the problem has by now.
func (svc *Service) install(ctx context.Context, c caller.Caller, slug string, vettedOn *problem.Revision, report store.ImportReport, blobs blob.Source) error {
	program := *report.Reply.Program
	if program.Unused != "" {
		return refusal.Invalidf("unfit_program", "%s was not saved, since %s", program.Name, program.Unused)
	}
	if len(report.Errors) > 0 {
		return refusal.WithFindings(refusal.Invalid, "validator_rejects_tests", report.Errors, report.Warnings)
	}
	_, err := problems.Edit(ctx, svc.store, c, store.Edit{
		Slug: slug, Action: "program.set", Note: "set the program " + program.Name, Blobs: blobs,
		Apply: func(e *store.Editable) error {
			old, replaces := e.Current.ProgramNamed(program.Name)
			if replaces && old.Role != program.Role || !bytes.Equal(e.Current.Digests().Program, vettedOn.Digests().Program) {
				return inquiries.ErrChanged
			}
			e.Current.SetProgram(program)
			return nil
		},
	})
	return err
}

// newProgram takes from the program that it replaces whatever the options do not say.
func newProgram(revision *problem.Revision, name string, files []archive.File, options wire.ProgramOptions, lang string) (program problem.JuryProgram, err error) {
	program.Protocol = problem.Protocol(options.Protocol)
	if len(files) == 1 && strings.EqualFold(path.Ext(files[0].Name), ".ctd") {
		program.Protocol = cmp.Or(program.Protocol, problem.Checktestdata)
	}
	if program.Protocol == problem.Checktestdata {
		program.Files, err = problems.ProgramFiles(files)
	} else {
		program.Program, err = problems.NewProgram(files, options.Language)
	}
	if err != nil {
		return program, err
	}
	putSourceFirst(program.Files)
	program.Name = cmp.Or(name, problem.FlattenTestName(path.Base(program.Files[0].Name)))
	if problem.CheckTestName(program.Name) != nil {
		return program, refusal.Invalidf("invalid_program_name", "the name %.80q must be up to %d bytes of letters, digits, '-', '_' and '.', and start with no '-' or '.'",
			program.Name, problem.MaxTestNameBytes)
	}
	old, replaces := revision.ProgramNamed(program.Name)
	program.Role = cmp.Or(problem.Role(options.Role), old.Role)
	// Two files of one name are easily picked, and the solution would be lost.
	if replaces && old.Role != program.Role {
		return program, refusal.New(refusal.Conflict, "program_exists", "%s is the problem's %s: give this one another name, or remove that first",
			old.Name, strings.ReplaceAll(string(old.Role), "_", " "))
	}
	if err := checkRole(program); err != nil {
		return program, err
	}
	program.Label = old.Label
	program.Summary = old.Summary
	var patch wire.ProgramPatch
	if options.Label != "" {
		patch.Label = &options.Label
	}
	if options.Summary != "" {
		patch.Summary = &options.Summary
	}
	return program, describe(&program, patch, lang)
}

// putSourceFirst keeps a header from being the file that staff see first, or from giving the program its name.
func putSourceFirst(files []problem.File) {
	i := slices.IndexFunc(files, func(f problem.File) bool {
		_, isSource := language.ByExtension(f.Name)
		return isSource
	})
	if i > 0 {
		files[0], files[i] = files[i], files[0]
	}
}

func checkRole(program problem.JuryProgram) error {
	if err := check.OneOf("role", program.Role, problem.Roles...); err != nil {
		return err
	}
	switch {
	case program.Role != problem.Validator && program.Protocol != "":
		return refusal.Invalidf("invalid_value", "only a validator has a protocol, or is written in Checktestdata")
	case program.Protocol == problem.Checktestdata && len(program.Files) > 1:
		return refusal.Invalidf("too_many_files", "send a Checktestdata validator as one file")
	}
	return check.EmptyOrOneOf("protocol", program.Protocol, problem.Kattis, problem.Testlib, problem.Checktestdata)
}

// isLabel takes what can be a folder of a package.
var isLabel = regexp.MustCompile(`^[a-z0-9_]{1,64}$`).MatchString

// describe gives a wrong solution a label or a sentence.
func describe(program *problem.JuryProgram, patch wire.ProgramPatch, lang string) error {
	if program.Role != problem.WrongSolution && patch != (wire.ProgramPatch{}) {
		return refusal.Invalidf("invalid_value", "only a wrong solution has a label or a summary")
	}
	if patch.Label != nil {
		if !isLabel(*patch.Label) || *patch.Label == "accepted" {
			return refusal.Invalidf("invalid_value", "the label %.80q must be up to 64 of a-z, 0-9 and '_', such as wrong_answer, and not accepted", *patch.Label)
		}
		program.Label = *patch.Label
	}
	if patch.Summary == nil {
		return nil
	}
	sentence := strings.TrimSpace(*patch.Summary)
	if err := problem.CheckSummary(sentence); err != nil {
		return refusal.Invalidf("invalid_value", "%v", err)
	}
	if sentence == "" {
		program.Summary = nil
		return nil
	}
	// The revision that the text came from is shared.
	summary := problem.Text{}
	maps.Copy(summary, program.Summary)
	summary[lang] = sentence
	program.Summary = summary
	return nil
}

// UpdateProgram changes a wrong solution's label, or its sentence in the caller's language.
func (svc *Service) UpdateProgram(ctx context.Context, c caller.Caller, slug, name string, patch wire.ProgramPatch) (wire.Programs, error) {
	return svc.editProgram(ctx, c, slug, name, "program.update", "described", func(revision *problem.Revision, program problem.JuryProgram) error {
		if err := describe(&program, patch, cmp.Or(c.Lang, "en")); err != nil {
			return err
		}
		revision.SetProgram(program)
		return nil
	})
}

// RemoveProgram makes a revision without a program.
func (svc *Service) RemoveProgram(ctx context.Context, c caller.Caller, slug, name string) (wire.Programs, error) {
	return svc.editProgram(ctx, c, slug, name, "program.remove", "removed", func(revision *problem.Revision, _ problem.JuryProgram) error {
		revision.Programs = slices.DeleteFunc(slices.Clone(revision.Programs), func(p problem.JuryProgram) bool { return p.Name == name })
		return nil
	})
}

func (svc *Service) editProgram(ctx context.Context, c caller.Caller, slug, name, action, did string, change func(*problem.Revision, problem.JuryProgram) error) (wire.Programs, error) {
	_, err := problems.Edit(ctx, svc.store, c, store.Edit{Slug: slug, Action: action, Note: did + " the program " + name, Apply: func(e *store.Editable) error {
		program, found := e.Current.ProgramNamed(name)
		if !found {
			return refusal.NoSuch("program", name)
		}
		return change(e.Current, program)
	}})
	if err != nil {
		return wire.Programs{}, err
	}
	return svc.Programs(ctx, c, slug)
}
