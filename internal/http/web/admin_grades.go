package web

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/grades"
	"github.com/airjudge/airjudge/internal/app/standing"
)

const (
	studentsPerPage = 500
	// gradesPerPage keeps a page of many problems small.
	gradesPerPage = 2500
)

type gradesPage struct {
	historyPage
	Options     wire.GradeOptions
	Until, Zone string
	// Columns are the slugs that Rows have grades for.
	Columns  []string
	Students int
	// Standings are over every student. They are nil until they have been counted, which CountURL does.
	Standings []standing.Counts
	CountURL  string
	// CountsAtOnce has the page's script ask for them.
	CountsAtOnce bool
	Rows         []wire.GradeRow
	Refusal      *notice
}

func (p gradesPage) Picks(slug string) bool { return slices.Contains(p.Options.Problems, slug) }

func (r *request) gradeOptions() (wire.GradeOptions, error) {
	options := wire.GradeOptions{Problems: r.QueryArray("problem"), Pick: r.Query("pick")}
	until, err := timeOf(r.Request.URL.Query(), "until")
	if until != nil {
		options.Until = *until
	}
	return options, err
}

// showGrades reads only its own rows. The counts above the columns take every student's, so they come after the first screen.
func showGrades(r *request) (err error) {
	page := gradesPage{Until: r.Query("until"), Zone: r.Query("zone")}
	if page.Problems, err = r.everyProblem(); err != nil {
		return err
	}
	if err := r.fillGrades(&page); err != nil {
		if r.wantsFragment() {
			return err
		}
		// The form is shown with the refusal, so that the reader can choose again.
		page.Refusal = r.refuse(err)
	}
	if r.wantsFragment() {
		return r.fragment("admin_grades", "live", page)
	}
	return r.render("admin_grades", page)
}

func (r *request) fillGrades(page *gradesPage) (err error) {
	if page.Options, err = r.gradeOptions(); err != nil {
		return err
	}
	// Drafts make this more than the columns, which errs towards a smaller page.
	columns := min(cmp.Or(len(page.Options.Problems), len(page.Problems), 1), grades.MaxProblems)
	some := wire.GradePage{Cursor: r.Query("cursor"), Limit: min(gradesPerPage/columns, studentsPerPage)}
	shown, err := r.app.Grades.Get(r.ctx, r.caller, page.Options, some)
	if err != nil {
		return err
	}
	if len(shown.Rows) == 0 && some.Cursor != "" {
		return badField("the grades have no such page")
	}
	page.Columns = shown.Problems
	page.Students = shown.Students
	page.Rows = shown.Rows
	if shown.Next != nil {
		uncounted, _ := url.Parse(withQuery(r.Request.URL, "counted", "")) // withQuery writes what Parse reads.
		page.More = withQuery(uncounted, "cursor", *shown.Next)
	}
	switch {
	case len(shown.Rows) == shown.Students:
		page.Standings = standing.Of(shown)
	case r.Query("counted") != "":
		// The same columns are named, in case a problem was published meanwhile.
		options := page.Options
		options.Problems = shown.Problems
		all, err := r.app.Grades.Get(r.ctx, r.caller, options, wire.GradePage{})
		if err != nil {
			return err
		}
		page.Standings = standing.Of(all)
	default:
		page.CountURL = withQuery(r.Request.URL, "counted", "1")
		page.CountsAtOnce = some.Cursor == ""
	}
	return nil
}

func sendGrades(r *request) error {
	options, err := r.gradeOptions()
	if err != nil {
		return err
	}
	return r.download(r.app.Grades.CSV(r.ctx, r.caller, options))
}

func showAllSubmissions(r *request) error {
	filter := wire.SubmissionFilter{
		Problem: r.Query("problem"), Verdict: r.Query("verdict"),
		User: strings.TrimSpace(r.Query("user")), Reference: strings.TrimSpace(r.Query("reference")),
	}
	submissions, err := r.app.Submissions.List(r.ctx, r.caller, filter, r.page(50))
	if err != nil {
		return err
	}
	problems, err := r.everyProblem()
	if err != nil {
		return err
	}
	return r.render("admin_submissions", historyPage{Items: submissions.Items, More: r.nextPage(submissions.Next), Filter: filter, Problems: problems})
}
