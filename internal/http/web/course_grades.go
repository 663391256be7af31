package web

import (
	"net/url"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/domain/refusal"
)

// gradebookRows keeps a page of 100 columns small.
const gradebookRows = 50

// gradebook is the body of a course's grades, or of an assignment's.
type gradebook[Grades any] struct {
	Grades   Grades
	Options  wire.GradebookOptions
	Sections []wire.Section
	More     string
	address  *url.URL
}

// SortURL sorts by a column, or the other way where it is sorted so already.
func (g gradebook[Grades]) SortURL(column string, descending bool) string {
	if descending {
		column = "-" + column
	}
	if g.Options.Sort == column {
		column = strings.TrimPrefix("-"+column, "--")
	}
	first, _ := url.Parse(withQuery(g.address, "cursor", "")) // withQuery writes what Parse reads.
	return withQuery(first, "sort", column)
}

// Sorted is a column's aria-sort, or "".
func (g gradebook[Grades]) Sorted(column string) string {
	return map[string]string{column: "ascending", "-" + column: "descending"}[g.Options.Sort]
}

func (r *request) gradebookOptions() wire.GradebookOptions {
	return wire.GradebookOptions{Section: r.Query("section"), Sort: r.Query("sort")}
}

func (r *request) gradebookPage() wire.GradebookPage {
	return wire.GradebookPage{Cursor: r.Query("cursor"), Limit: gradebookRows}
}

func renderGradebook[Grades any](r *request, page string, grades Grades, next *string) error {
	sections, err := r.app.Courses.Sections(r.ctx, r.caller, r.course())
	// A student has only their own row, and no sections to choose among.
	if err != nil && !refusal.Is(err, refusal.Forbidden) {
		return err
	}
	return r.renderInCourse(page, gradebook[Grades]{grades, r.gradebookOptions(), sections.Items, r.nextPage(next), r.Request.URL})
}

func showCourseGrades(r *request) error {
	grades, err := r.app.Grades.OfCourse(r.ctx, r.caller, r.course(), r.gradebookOptions(), r.gradebookPage())
	if err != nil {
		return err
	}
	return renderGradebook(r, "course_grades", grades, grades.Next)
}

func showAssignmentGrades(r *request) error {
	grades, err := r.app.Grades.OfAssignment(r.ctx, r.caller, r.course(), r.assignment(), r.gradebookOptions(), r.gradebookPage())
	if err != nil {
		return err
	}
	return renderGradebook(r, "assignment_grades", grades, grades.Next)
}

func (r *request) gradebookFile() wire.GradebookFile {
	return wire.GradebookFile{GradebookOptions: r.gradebookOptions(), Form: r.Query("form")}
}

func sendCourseGrades(r *request) error {
	return r.download(r.app.Grades.CourseCSV(r.ctx, r.caller, r.course(), r.gradebookFile()))
}

func sendAssignmentGrades(r *request) error {
	return r.download(r.app.Grades.AssignmentCSV(r.ctx, r.caller, r.course(), r.assignment(), r.gradebookFile()))
}

func sendSources(r *request) error {
	return r.download(r.app.Grades.Sources(r.ctx, r.caller, r.course(), r.assignment(), r.Query("section")))
}

// ownGrades is nil for one who has no row, or may not see it yet.
func (r *request) ownGrades(user string) (*wire.AssignmentGradeRow, error) {
	grades, err := r.app.Grades.OfAssignment(r.ctx, r.caller, r.course(), r.assignment(), wire.GradebookOptions{User: user}, wire.GradebookPage{})
	if refusal.Is(err, refusal.Forbidden) || err == nil && len(grades.Rows) == 0 {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return &grades.Rows[0], nil
}

func overrideGrade(r *request) error {
	points, err := r.decimal("points")
	if err != nil {
		return err
	}
	if points == nil {
		return badField("give the points")
	}
	grade := wire.NewGrade{Problem: r.field("problem"), Points: *points, Comment: r.field("comment")}
	_, err = r.app.Grades.Override(r.ctx, r.caller, r.course(), r.assignment(), r.Param("name"), grade)
	return r.finish(err, phrase("The grade is saved."), r.studentTab())
}

func removeGradeOverride(r *request) error {
	err := r.app.Grades.RemoveOverride(r.ctx, r.caller, r.course(), r.assignment(), r.Param("name"), r.field("problem"))
	return r.finish(err, phrase("The grade is what the submissions earn again."), r.studentTab())
}
