package web

import (
	"slices"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/domain/refusal"
)

const testsPerPage = 500

func showTests(r *request) error {
	p, err := r.managedProblem()
	if err != nil {
		return err
	}
	tests, err := r.app.Tests.List(r.ctx, r.caller, p.Slug)
	if err != nil {
		return err
	}
	shown, more := window(r, tests.Items, testsPerPage)
	return r.render("admin_tests", struct {
		wire.Problem
		listing[wire.Test]
	}{p, listing[wire.Test]{shown, more}})
}

// editTests does to the selected tests what the pressed button says.
func editTests(r *request) (err error) {
	slug := r.Param("slug")
	names := r.PostFormArray("test")
	if len(names) == 0 {
		return refusal.Invalidf("nothing_selected", "no test is selected")
	}
	news := phrase("The tests are changed, in a new revision.")
	action := r.field("do")
	switch action {
	case "delete":
		news = phrase("The tests are deleted. The revision before still has them.")
		_, err = r.app.Tests.DeleteMany(r.ctx, r.caller, slug, names)
	case "group":
		_, err = r.app.Tests.UpdateMany(r.ctx, r.caller, slug, names, wire.TestPatch{Group: new(r.field("group"))})
	default:
		_, err = r.app.Tests.UpdateMany(r.ctx, r.caller, slug, names, wire.TestPatch{Visibility: &action})
	}
	// The address holds the page of the list.
	return r.finish(err, news, r.Request.URL.RequestURI())
}

// showStrength is asked for apart from its page, since it runs every known mistake on the tests.
func showStrength(r *request) error {
	strength, err := r.app.Tests.Strength(r.ctx, r.caller, r.Param("slug"))
	if err != nil {
		return err
	}
	return r.reply("admin_tests", "admin-strength", struct {
		wire.Strength
		Slug string
	}{strength, r.Param("slug")})
}

func strengthen(r *request) error {
	strength, err := r.app.Tests.Strengthen(r.ctx, r.caller, r.Param("slug"))
	news := phrase("Hidden tests are added for the mistakes that got through.")
	if len(strength.Added) == 0 {
		news = phrase("No input was found that catches the mistakes which get through.")
	} else if warnsOf(strength.Warnings, "no_group") {
		news = ungroupedNews
	}
	return r.finish(err, news, r.problemTab("/tests"))
}

func generateTests(r *request) error {
	count, err := r.number("count")
	if err != nil {
		return err
	}
	added, err := r.app.Tests.Generate(r.ctx, r.caller, r.Param("slug"), wire.Generate{Count: count, Visibility: r.field("visibility"), Seed: wire.Output(r.field("seed"))})
	news := phrase("The tests are generated.")
	switch {
	case warnsOf(added.Warnings, "no_group"):
		news = ungroupedNews
	case warnsOf(added.Warnings, "too_few"):
		news = phrase("Fewer valid inputs were found than you asked for.")
	case warnsOf(added.Warnings, "already_there"):
		news = phrase("The tests are generated, but for those that the problem already had.")
	}
	return r.finish(err, news, r.problemTab("/tests"))
}

var ungroupedNews = phrase("The new tests are in no group, so they earn no points. Give each the group whose rules it keeps.")

func warnsOf(warnings []wire.Finding, code string) bool {
	return slices.ContainsFunc(warnings, func(w wire.Finding) bool { return w.Code == code })
}
