package web

import (
	"html/template"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/formats/statement"
)

// statementCaller is the caller in the language that is being written, which need not be the page's.
func (r *request) statementCaller() caller.Caller {
	author := r.caller
	if lang := locale(r.Query("text")); lang == english || lang == korean {
		author.Lang = string(lang)
	}
	return author
}

func statementOf(p wire.Problem, markdown string) template.HTML {
	return statement.HTML(markdown, func(name string) string { return attachmentURL(p, name) })
}

func showStatement(r *request) error {
	p, err := r.managedProblemAs(r.statementCaller())
	if err != nil {
		return err
	}
	return r.render("admin_statement", struct {
		wire.Problem
		Text    string
		Preview template.HTML
	}{p, r.statementCaller().Lang, statementOf(p, p.Statement)})
}

func previewStatement(r *request) error {
	p, err := r.managedProblem()
	if err != nil {
		return err
	}
	markdown := r.textarea("statement")
	if err := check.Size("a statement", int64(len(markdown)), statement.MaxBytes); err != nil {
		return err
	}
	if err := statement.Check(markdown); err != nil {
		return refusal.New(refusal.TooLarge, "too_large", "%v", err)
	}
	return r.reply("admin_statement", "preview", statementOf(p, markdown))
}

func saveStatement(r *request) error {
	_, err := r.app.Problems.Update(r.ctx, r.statementCaller(), r.Param("slug"), wire.ProblemPatch{Title: new(r.field("title")), Statement: new(r.textarea("statement"))})
	return r.finish(err, phrase("The statement is saved."), r.problemTab("/statement?text="+r.statementCaller().Lang))
}
