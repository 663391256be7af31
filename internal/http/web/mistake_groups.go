package web

import (
	"cmp"
	"html/template"
	"net/url"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/wait"
	"github.com/airjudge/airjudge/internal/domain/access"
)

// maxHighlightedBytes is of all the programs on a page. Those beyond it are left to their own pages.
const maxHighlightedBytes = 512 << 10

// mountMistakeGroups adds the groups' two pages: a tab of a problem, and one of an assignment.
func mountMistakeGroups(s *site) {
	const ofProblem = "/admin/problems/:slug/mistakes"
	s.get(ofProblem, access.ProblemManagers, showProblemGroups)
	s.post(ofProblem+"/:id", access.ProblemManagers, saveGroupSentence)
	s.post(ofProblem+"/:id/remove", access.ProblemManagers, removeGroupSentence)

	const ofAssignment = "/courses/:course/assignments/:assignment/mistakes"
	s.get(ofAssignment, access.Users, showAssignmentGroups)
	s.get(ofAssignment+"/:slug", access.Users, showAssignmentGroups)
	s.post(ofAssignment+"/:slug/:id", access.ProblemManagers, saveGroupSentence)
	s.post(ofAssignment+"/:slug/:id/remove", access.ProblemManagers, removeGroupSentence)
}

type groupsView struct {
	wire.MistakeGroups
	// Slug is the problem's, and Address the page's.
	Slug, Address string
	// Sources has the examples, by their group.
	Sources map[string]template.HTML
}

// groupsAddress is that of the page that the request's address belongs to.
func (r *request) groupsAddress(slug string) string {
	if r.course() == "" {
		return r.problemTab("/mistakes")
	}
	return r.courseTab("/mistakes/" + url.PathEscape(slug))
}

func (r *request) groupsView(slug string) (groupsView, error) {
	filter := wire.MistakeGroupFilter{Course: r.course(), Assignment: r.assignment()}
	groups, err := r.app.Mistakes.Groups(r.ctx, r.caller, slug, filter, wait.Options{})
	view := groupsView{MistakeGroups: groups, Slug: slug, Address: r.groupsAddress(slug), Sources: map[string]template.HTML{}}
	if r.wantsFragment() {
		return view, err // A script asks only how many are pending, so that nothing that staff have typed is replaced.
	}
	room := maxHighlightedBytes
	for _, group := range groups.Items {
		if example := group.Example; example != nil && len(example.Source) <= room {
			room -= len(example.Source)
			view.Sources[group.ID] = highlight(example.Language, example.Source)
		}
	}
	return view, err
}

func showProblemGroups(r *request) error {
	p, err := r.managedProblem()
	if err != nil {
		return err
	}
	view, err := r.groupsView(p.Slug)
	if err != nil {
		return err
	}
	if r.wantsFragment() {
		return r.fragment("admin_mistakes", "groups-progress", view)
	}
	return r.render("admin_mistakes", struct {
		wire.Problem
		Found groupsView
	}{p, view})
}

func showAssignmentGroups(r *request) error {
	page, err := r.coursePage()
	if err != nil {
		return err
	}
	slug := r.Param("slug")
	if problems := page.Assignment.Problems; len(problems) > 0 {
		slug = cmp.Or(slug, problems[0].Problem)
	}
	if slug == "" {
		return r.redirect(r.courseTab(""))
	}
	view, err := r.groupsView(slug)
	if err != nil {
		return err
	}
	if r.wantsFragment() {
		return r.fragment("assignment_mistakes", "groups-progress", view)
	}
	page.Body = view
	return r.render("assignment_mistakes", page)
}

func saveGroupSentence(r *request) error {
	slug := r.Param("slug")
	_, err := r.app.Mistakes.SetSentence(r.ctx, r.caller, slug, r.course(), r.Param("id"), wire.GroupSentence{Summary: r.field("summary")})
	return r.finish(err, phrase("The group's students now get the sentence, as will every later program that behaves so."), r.groupsAddress(slug))
}

func removeGroupSentence(r *request) error {
	slug := r.Param("slug")
	err := r.app.Mistakes.RemoveSentence(r.ctx, r.caller, slug, r.course(), r.Param("id"))
	return r.finish(err, phrase("The sentence is removed."), r.groupsAddress(slug))
}

func explainClass(r *request) error {
	err := r.app.Mistakes.ExplainClass(r.ctx, r.caller, r.Param("slug"), "")
	return r.finish(err, phrase("They are being explained, and are counted as each is done."), r.problemTab(""))
}
