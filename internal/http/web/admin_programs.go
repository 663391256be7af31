package web

import (
	"bytes"
	"html/template"
	"net/url"
	"slices"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/refusal"
)

// maxShownProgramBytes keeps a header such as testlib.h, or a data file, to a download.
const maxShownProgramBytes = 128 << 10

// mountPrograms adds the pages of what a problem's explanations come from.
func mountPrograms(s *site) {
	const base = "/admin/problems/:slug"
	s.get(base+"/programs", access.ProblemManagers, showPrograms)
	s.upload(base+"/programs", access.ProblemManagers, setProgram)
	s.get(base+"/programs/:name", access.ProblemManagers, showProgram)
	s.get(base+"/programs/:name/source", access.ProblemManagers, sendProgramSource)
	s.upload(base+"/programs/:name", access.ProblemManagers, setProgram)
	s.post(base+"/programs/:name/summary", access.ProblemManagers, saveSummary)
	s.post(base+"/programs/:name/remove", access.ProblemManagers, removeProgram)
	s.get(base+"/format", access.ProblemManagers, showFormat)
	s.post(base+"/format", access.ProblemManagers, saveFormat)
	s.post(base+"/format/remove", access.ProblemManagers, removeFormat)
	s.post("/submissions/:id/shrink", access.ProblemManagers, shrinkHiddenTest)
}

type programsPage struct {
	wire.Problem
	Programs wire.Programs
	// Role is the one that the form offers first.
	Role string
}

// HasSolution reports whether the problem can answer an input by itself.
func (p programsPage) HasSolution() bool {
	inUse := func(program wire.Program) bool { return program.Role == "solution" && program.Unused == "" }
	return p.Explains.Code != "dialogue" && slices.ContainsFunc(p.Programs.Items, inUse)
}

func (r *request) programsPage() (page programsPage, err error) {
	if page.Programs, err = r.app.Jury.Programs(r.ctx, r.caller, r.Param("slug")); err != nil {
		return page, err
	}
	page.Problem, err = r.managedProblem()
	return page, err
}

func showPrograms(r *request) error {
	page, err := r.programsPage()
	if err != nil {
		return err
	}
	page.Role = r.DefaultQuery("role", "solution")
	return r.render("admin_programs", page)
}

// setProgram stays on its page where there are warnings to read.
func setProgram(r *request) error {
	return r.withOptions(func(form url.Values, files transfer.Parts) error {
		options := wire.ProgramOptions{Role: form.Get("role"), Language: form.Get("language"), Encoding: form.Get("encoding")}
		if options.Role == "wrong_solution" {
			options.Summary = form.Get("summary")
		}
		programs, err := r.app.Jury.SetProgram(r.ctx, r.caller, r.Param("slug"), r.Param("name"), files, options)
		if err == nil && len(programs.Warnings) > 0 {
			return r.reply("admin_programs", "program-saved", struct {
				Slug     string
				Warnings []wire.Finding
			}{r.Param("slug"), programs.Warnings})
		}
		return r.finish(err, phrase("The program was run on the tests, and is saved."), r.problemTab("/programs"))
	})
}

func showProgram(r *request) error {
	page, err := r.programsPage()
	if err != nil {
		return err
	}
	i := slices.IndexFunc(page.Programs.Items, func(p wire.Program) bool { return p.Name == r.Param("name") })
	if i < 0 {
		return refusal.NoSuch("program", r.Param("name"))
	}
	program := page.Programs.Items[i]
	file, err := r.app.Jury.Source(r.ctx, r.caller, page.Slug, program.Name, r.Query("file"))
	if err != nil {
		return err
	}
	var source template.HTML
	if file.Size <= maxShownProgramBytes {
		var content bytes.Buffer
		if err := file.Write(&content); err != nil {
			return err
		}
		source = highlight(program.Language, text.Source(content.Bytes()))
	}
	return r.render("admin_program", struct {
		wire.Problem
		Program wire.Program
		File    string
		Source  template.HTML
	}{page.Problem, program, r.DefaultQuery("file", program.Files[0]), source})
}

func sendProgramSource(r *request) error {
	return r.download(r.app.Jury.Source(r.ctx, r.caller, r.Param("slug"), r.Param("name"), r.Query("file")))
}

func saveSummary(r *request) error {
	_, err := r.app.Jury.UpdateProgram(r.ctx, r.caller, r.Param("slug"), r.Param("name"), wire.ProgramPatch{Summary: new(r.field("summary"))})
	return r.finish(err, phrase("The sentence is saved."), r.problemTab("/programs"))
}

func removeProgram(r *request) error {
	_, err := r.app.Jury.RemoveProgram(r.ctx, r.caller, r.Param("slug"), r.Param("name"))
	return r.finish(err, phrase("The program is removed. The revision before still has it."), r.problemTab("/programs"))
}

func showFormat(r *request) error {
	format, err := r.app.Jury.InputFormat(r.ctx, r.caller, r.Param("slug"))
	if err != nil {
		return err
	}
	p, err := r.managedProblem()
	if err != nil {
		return err
	}
	return r.render("admin_format", struct {
		wire.Problem
		Format wire.InputFormat
	}{p, format})
}

// saveFormat is a dry run unless the address says to confirm.
func saveFormat(r *request) error {
	wanted := wire.NewInputFormat{Text: r.PostForm("text"), DryRun: r.Query("confirm") == ""}
	format, err := r.app.Jury.SetInputFormat(r.ctx, r.caller, r.Param("slug"), wanted)
	switch {
	case hasFindings(err):
		return r.reply("admin_format", "format-refused", r.refuse(err))
	case err != nil || !wanted.DryRun:
		return r.finish(err, phrase("The input format is confirmed."), r.problemTab("/programs"))
	}
	return r.reply("admin_format", "format-checked", format)
}

func removeFormat(r *request) error {
	err := r.app.Jury.RemoveInputFormat(r.ctx, r.caller, r.Param("slug"))
	return r.finish(err, phrase("The input format is removed."), r.problemTab("/programs"))
}

// shrinkHiddenTest shows the submission with the shrunk test in place of its explanation.
func shrinkHiddenTest(r *request) error {
	shrunk, err := r.app.Jury.ShrinkHidden(r.ctx, r.caller, r.Param("id"))
	if err != nil {
		return err
	}
	page, err := r.wholeSubmission()
	if err != nil {
		return err
	}
	page.Explanation = &shrunk
	page.Player = nil
	page.Shrunk = true
	return r.render("submission", page)
}
