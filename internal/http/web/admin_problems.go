package web

import (
	"slices"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/standing"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/engine/builtin"
)

// everyProblem reads all pages of the list, for a form that offers a choice among them.
func (r *request) everyProblem() ([]wire.ProblemSummary, error) {
	var all []wire.ProblemSummary
	page := wire.Page{Limit: 1000}
	for {
		list, err := r.app.Problems.List(r.ctx, r.caller, page)
		if err != nil {
			return nil, err
		}
		all = append(all, list.Items...)
		if list.Next == nil {
			return all, nil
		}
		page.Cursor = *list.Next
	}
}

// managedProblem is the problem that the address names.
func (r *request) managedProblem() (wire.Problem, error) {
	return r.managedProblemAs(r.caller)
}

func (r *request) managedProblemAs(c caller.Caller) (wire.Problem, error) {
	p, err := r.app.Problems.Get(r.ctx, c, r.Param("slug"))
	if err == nil && !p.MayManage {
		return p, refusal.Forbid("this problem is managed by others")
	}
	return p, err
}

// problemTab is the address of one of that problem's pages.
func (r *request) problemTab(name string) string { return "/admin/problems/" + r.Param("slug") + name }

func showAdminProblems(r *request) error {
	filter := wire.ProblemFilter{Managed: true, Course: r.Query("course")}
	problems, err := r.app.Problems.Search(r.ctx, r.caller, filter, r.page(problemsPerPage))
	if err != nil {
		return err
	}
	page := struct {
		listing[wire.ProblemSummary]
		Course               string
		NoWorker, JobsFailed bool
	}{listing: listed(r, problems), Course: filter.Course}
	if !r.caller.Grant().MayAdminister {
		return r.render("admin_problems", page)
	}
	workers, err := r.app.Operations.Workers(r.ctx, r.caller)
	if err != nil {
		return err
	}
	failed, err := r.app.Operations.FailedJobs(r.ctx, r.caller, wire.Page{Limit: 1})
	if err != nil {
		return err
	}
	page.NoWorker = !slices.ContainsFunc(workers.Items, func(w wire.Worker) bool { return w.Live })
	page.JobsFailed = len(failed.Items) > 0
	return r.render("admin_problems", page)
}

// courseChoice offers the courses that a new problem may belong to.
type courseChoice struct {
	Courses   []wire.Course
	Chosen    string
	MayBeNone bool
}

func (r *request) courseChoice() (courseChoice, error) {
	choice := courseChoice{Chosen: r.Query("course"), MayBeNone: r.caller.Grant().MayAdminister}
	courses, err := r.app.Courses.List(r.ctx, r.caller, wire.Page{Limit: 1000})
	for _, c := range courses.Items {
		teaches := c.Role != nil && *c.Role == string(course.Teacher)
		if !c.Archived && (teaches || choice.MayBeNone) {
			choice.Courses = append(choice.Courses, c)
		}
	}
	return choice, err
}

func showNewProblem(r *request) error {
	problems, err := r.everyProblem()
	if err != nil {
		return err
	}
	choice, err := r.courseChoice()
	if err != nil {
		return err
	}
	engines := map[string]string{}
	for _, shipped := range builtin.Problems() {
		engines[shipped.Engine.ID()] = shipped.Title.In(string(r.lang))
	}
	return r.render("admin_new", struct {
		Problems []wire.ProblemSummary
		Engines  map[string]string
		CopyOf   string
		Course   courseChoice
	}{problems, engines, r.Query("copy_of"), choice})
}

func createProblem(r *request) error {
	p, err := r.app.Problems.Create(r.ctx, r.caller, wire.NewProblem{
		Slug: r.field("slug"), Title: r.field("title"), Engine: r.field("engine"), CopyOf: r.field("copy_of"), Draft: true,
		Course: r.field("course"), Accepts: r.field("accepts"), WithTests: r.field("with_tests") != "",
	})
	return r.finish(err, phrase("The problem is made, as a draft that only staff see."), "/admin/problems/"+p.Slug)
}

type overviewPage struct {
	wire.Problem
	Class    *standing.Counts
	Mistakes []wire.MistakeCount
	// Unexplained counts the wrong submissions that Mistakes leaves out.
	Unexplained int
	// Challenged means that an accepted program fails on a fresh input.
	Challenged bool
	// Disagree means that the accepted solutions do.
	Disagree bool
}

func showOverview(r *request) error {
	p, err := r.managedProblem()
	if err != nil {
		return err
	}
	// A teacher's class is in their course's gradebook.
	var class *standing.Counts
	if r.caller.Grant().MayAdminister {
		grades, err := r.app.Grades.Get(r.ctx, r.caller, wire.GradeOptions{Problems: []string{p.Slug}}, wire.GradePage{})
		if err != nil {
			return err
		}
		class = &standing.Of(grades)[0]
	}
	mistakes, err := r.app.Mistakes.Counts(r.ctx, r.caller, p.Slug, "")
	if err != nil {
		return err
	}
	programs, err := r.app.Jury.Programs(r.ctx, r.caller, p.Slug)
	if err != nil {
		return err
	}
	failed, err := r.app.Challenges.Failed(r.ctx, r.caller, p.Slug, wire.Page{Limit: 1})
	if err != nil {
		return err
	}
	return r.render("admin_overview", overviewPage{p, class, mistakes.Items, mistakes.Unexplained, len(failed.Items) > 0, len(programs.Disagreements) > 0})
}

func setDraft(draft bool, news string) handler {
	return func(r *request) error {
		_, err := r.app.Problems.Update(r.ctx, r.caller, r.Param("slug"), wire.ProblemPatch{Draft: &draft})
		return r.finish(err, news, r.problemTab(""))
	}
}
