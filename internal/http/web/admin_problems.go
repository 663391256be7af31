package web

import (
	"slices"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/standing"
	"github.com/airjudge/airjudge/internal/engine/builtin"
)

const adminPageSize = 100

// listing is one page of a list, with the address of the next.
type listing[T any] struct {
	Items []T
	More  string
}

func listed[T any](r *request, list wire.List[T]) listing[T] {
	return listing[T]{list.Items, r.nextPage(list.Next)}
}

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
	return r.app.Problems.Get(r.ctx, r.caller, r.Param("slug"))
}

// problemTab is the address of one of that problem's pages.
func (r *request) problemTab(name string) string { return "/admin/problems/" + r.Param("slug") + name }

func showAdminProblems(r *request) error {
	problems, err := r.app.Problems.List(r.ctx, r.caller, r.page(problemsPerPage))
	if err != nil {
		return err
	}
	workers, err := r.app.Operations.Workers(r.ctx, r.caller)
	if err != nil {
		return err
	}
	failed, err := r.app.Operations.FailedJobs(r.ctx, r.caller, wire.Page{Limit: 1})
	if err != nil {
		return err
	}
	return r.render("admin_problems", struct {
		listing[wire.ProblemSummary]
		NoWorker, JobsFailed bool
	}{listed(r, problems), !slices.ContainsFunc(workers.Items, func(w wire.Worker) bool { return w.Live }), len(failed.Items) > 0})
}

func showNewProblem(r *request) error {
	problems, err := r.everyProblem()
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
	}{problems, engines, r.Query("copy_of")})
}

func createProblem(r *request) error {
	p, err := r.app.Problems.Create(r.ctx, r.caller, wire.NewProblem{
		Slug: r.field("slug"), Title: r.field("title"), Engine: r.field("engine"), CopyOf: r.field("copy_of"), Draft: true,
		Accepts: r.field("accepts"), WithTests: r.field("with_tests") != "",
	})
	return r.finish(err, phrase("The problem is made, as a draft that only admins see."), "/admin/problems/"+p.Slug)
}

type overviewPage struct {
	wire.Problem
	Class    standing.Counts
	Mistakes []wire.MistakeCount
	// Disagree means that the accepted solutions do.
	Disagree bool
}

func showOverview(r *request) error {
	p, err := r.managedProblem()
	if err != nil {
		return err
	}
	grades, err := r.app.Grades.Get(r.ctx, r.caller, wire.GradeOptions{Problems: []string{p.Slug}})
	if err != nil {
		return err
	}
	mistakes, err := r.app.Grades.Mistakes(r.ctx, r.caller, p.Slug)
	if err != nil {
		return err
	}
	programs, err := r.app.Jury.Programs(r.ctx, r.caller, p.Slug)
	if err != nil {
		return err
	}
	return r.render("admin_overview", overviewPage{p, standing.Of(grades)[0], mistakes.Items, len(programs.Disagreements) > 0})
}

func setDraft(draft bool, news string) handler {
	return func(r *request) error {
		_, err := r.app.Problems.Update(r.ctx, r.caller, r.Param("slug"), wire.ProblemPatch{Draft: &draft})
		return r.finish(err, news, r.problemTab(""))
	}
}

func sendPackage(r *request) error {
	return r.download(r.app.Imports.Export(r.ctx, r.caller, r.Param("slug")))
}
