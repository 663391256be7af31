package web

import (
	"html/template"
	"net/url"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/languages"
	"github.com/airjudge/airjudge/internal/formats/statement"
	"github.com/airjudge/airjudge/internal/judge/language"
)

const (
	recentSubmissions = 3
	// maxAnswerFields is more than anybody types. The rest can come as files.
	maxAnswerFields = 200
)

type problemPage struct {
	wire.Problem
	// Rules and Formats are the statement before and after the diagrams.
	Rules, Formats template.HTML
	Diagrams       []diagram
	Choices        []wire.Language
	// Unjudged says that no worker has any of the choices.
	Unjudged  bool
	OpenTests []wire.Test
	Recent    []wire.SubmissionSummary
	CountsFor problemAssignments
	Entry     entry
	Refusal   *notice
}

func (p problemPage) TakesPrograms() bool { return p.Accepts != "answers" }
func (p problemPage) TakesAnswers() bool  { return len(p.OpenTests) > 0 }
func (p problemPage) AttemptsLeft() int   { return max(0, *p.AttemptLimit-*p.AttemptsUsed) }
func (problemPage) MaxSourceBytes() int   { return languages.MaxSourceBytes }
func (problemPage) MaxSourceKiB() int     { return languages.MaxSourceBytes >> 10 }

func (p problemPage) AttachmentURL(name string) string { return attachmentURL(p.Problem, name) }

// SourceLink is "" unless the package gave the address of a web page.
func (p problemPage) SourceLink() string {
	link, err := url.Parse(p.Credit.SourceURL)
	if err != nil || link.Scheme != "https" && link.Scheme != "http" {
		return ""
	}
	return p.Credit.SourceURL
}

// attachmentURL is "" for a name that the problem does not have.
func attachmentURL(p wire.Problem, name string) string {
	if !slices.Contains(p.Attachments, name) {
		return ""
	}
	return (&url.URL{Path: "/problems/" + p.Slug + "/attachments/" + name}).EscapedPath()
}

func showProblem(r *request) error {
	earlier, err := r.earlierEntry()
	if err != nil {
		return err
	}
	return r.renderProblem(earlier, nil)
}

func (r *request) renderProblem(typed entry, refused *notice) (err error) {
	page := problemPage{Entry: typed, Refusal: refused}
	if page.Problem, err = r.app.Problems.Get(r.ctx, r.caller, r.Param("slug")); err != nil {
		return err
	}
	if err := page.addStatement(r); err != nil {
		return err
	}
	if err := page.addLanguages(r); err != nil {
		return err
	}
	if err := page.addOpenTests(r); err != nil {
		return err
	}
	if err := page.addRecent(r); err != nil {
		return err
	}
	if page.CountsFor, err = r.problemAssignments(); err != nil {
		return err
	}
	return r.render("problem", page)
}

// addStatement puts an engine's diagrams after the first section, which has the rules.
func (p *problemPage) addStatement(r *request) (err error) {
	p.Rules = statement.HTML(p.Statement, p.AttachmentURL)
	if p.Engine == nil {
		return nil
	}
	const heading = "\n<h2>"
	if sections := strings.SplitN(string(p.Rules), heading, 3); len(sections) == 3 {
		end := len(p.Rules) - len(sections[2]) - len(heading)
		p.Formats = p.Rules[end:]
		p.Rules = p.Rules[:end]
	}
	p.Diagrams, err = drawDiagrams(r.lang, *p.Engine)
	return err
}

func (p *problemPage) addLanguages(r *request) error {
	live, err := r.app.Languages.List(r.ctx)
	barred := func(l wire.Language) bool { return len(p.Languages) > 0 && !slices.Contains(p.Languages, l.ID) }
	p.Choices = slices.DeleteFunc(live.Items, barred)
	p.Unjudged = len(p.Choices) == 0
	if p.Unjudged {
		for _, l := range language.All() {
			p.Choices = append(p.Choices, wire.Language{ID: l.ID, Name: l.Name, Extensions: l.Extensions})
		}
		p.Choices = slices.DeleteFunc(p.Choices, barred)
	}
	return err
}

func (p *problemPage) addOpenTests(r *request) error {
	if p.Accepts == "programs" {
		return nil
	}
	tests, err := r.app.Tests.List(r.ctx, r.caller, p.Slug)
	open := slices.DeleteFunc(tests.Items, func(test wire.Test) bool { return test.Visibility != "open" })
	p.OpenTests = open[:min(len(open), maxAnswerFields)]
	return err
}

// addRecent also picks the language that the caller used last, in any problem.
func (p *problemPage) addRecent(r *request) error {
	if !r.caller.SignedIn() {
		return nil
	}
	recent, err := r.app.Submissions.List(r.ctx, r.caller, wire.SubmissionFilter{User: r.caller.Name, Problem: p.Slug}, wire.Page{Limit: recentSubmissions})
	p.Recent = recent.Items
	if err == nil && len(recent.Items) == 0 {
		recent, err = r.app.Submissions.List(r.ctx, r.caller, wire.SubmissionFilter{User: r.caller.Name}, wire.Page{Limit: recentSubmissions})
	}
	for _, s := range recent.Items {
		if p.Entry.Language == "" && s.Language != nil {
			p.Entry.Language = *s.Language
		}
	}
	return err
}
