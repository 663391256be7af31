package web

import (
	"slices"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/domain/course"
)

const problemsPerPage = 200

type problemsPage struct {
	Items  []wire.ProblemSummary
	More   string
	Paged  bool
	Solved int
	Search string
	home
	// Picture greets a visitor.
	Picture    *board
	SignupOpen bool
}

// greeting is a room with two heaters and a wall.
const greeting = "5 8 9\n0 0 0 0 0 0 0 0\n0 0 0 0 0 0 0 0\n1 0 0 0 0 5 0 0\n0 0 0 0 0 0 0 0\n0 0 0 0 0 0 3 0\n3\n2 3 1\n3 3 1\n2 7 0\n"

// home is what comes above the problems, where the server has courses.
type home struct {
	Due, Closed []wire.AgendaItem
	Standings   []wire.CourseStanding
	// Others are the courses that the reader teaches, or may join.
	Others []wire.Course
}

// closedOnHome is how many finished assignments the home page has. The course's page has all.
const closedOnHome = 3

func (r *request) home() (h home, err error) {
	agenda, err := r.agenda()
	if err != nil {
		return h, err
	}
	h.Standings = agenda.Courses
	for _, item := range agenda.Items {
		if item.Phase != string(course.Closed) {
			h.Due = append(h.Due, item)
		} else if len(h.Closed) < closedOnHome {
			h.Closed = append(h.Closed, item)
		}
	}
	courses, err := r.app.Courses.List(r.ctx, r.caller, wire.Page{Limit: adminPageSize})
	h.Others = slices.DeleteFunc(courses.Items, func(c wire.Course) bool {
		return c.Archived || slices.ContainsFunc(h.Standings, func(s wire.CourseStanding) bool { return s.Slug == c.Slug })
	})
	return h, err
}

func showProblems(r *request) error {
	top, err := r.home()
	if err != nil {
		return err
	}
	if r.wantsFragment() {
		return r.fragment("problems", "home", top)
	}
	search := strings.TrimSpace(r.Query("q"))
	problems, err := r.app.Problems.Search(r.ctx, r.caller, wire.ProblemFilter{Search: search}, r.page(problemsPerPage))
	if err != nil {
		return err
	}
	page := problemsPage{home: top, Search: search, Items: problems.Items, More: r.nextPage(problems.Next), SignupOpen: r.app.Accounts.SignupOpen()}
	page.Paged = page.More != "" || r.Query("cursor") != "" || search != ""
	for _, p := range problems.Items {
		if p.Status != nil && *p.Status == "solved" {
			page.Solved++
		}
	}
	if !r.caller.SignedIn() && r.Query("cursor") == "" && search == "" {
		trace, err := traceRound("warm-air", []byte(greeting), 2)
		if err != nil {
			return err
		}
		page.Picture = drawBoard(r.t("A room as a heat map"), &trace, trace.Frames[len(trace.Frames)-1].Grid, nil, hottestOf(trace.Frames))
	}
	return r.render("problems", page)
}
