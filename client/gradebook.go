package client

import (
	"context"
	"net/http"

	"github.com/airjudge/airjudge/client/wire"
)

// Agenda returns what the caller has due next, and how they stand.
func (c *Client) Agenda(ctx context.Context, options ...Option) (wire.Agenda, error) {
	return get[wire.Agenda](ctx, c, "/v1/me/agenda", options)
}

// CourseGrades returns each student's total in each assignment, and for the term. It fetches every page.
func (c *Client) CourseGrades(ctx context.Context, course string, which wire.GradebookOptions, options ...Option) (wire.CourseGrades, error) {
	var all wire.CourseGrades
	err := eachPage(which, options, func(options []Option) (*string, error) {
		page, err := get[wire.CourseGrades](ctx, c, coursePath(course)+"/grades", options)
		page.Rows = append(all.Rows, page.Rows...)
		all = page
		return page.Next, err
	})
	return all, err
}

// AssignmentGrades returns each student's points on each problem. It fetches every page.
func (c *Client) AssignmentGrades(ctx context.Context, course, slug string, which wire.GradebookOptions, options ...Option) (wire.AssignmentGrades, error) {
	var all wire.AssignmentGrades
	err := eachPage(which, options, func(options []Option) (*string, error) {
		page, err := get[wire.AssignmentGrades](ctx, c, assignmentPath(course, slug)+"/grades", options)
		page.Rows = append(all.Rows, page.Rows...)
		all = page
		return page.Next, err
	})
	return all, err
}

// eachPage calls read with the options for each page of a gradebook, until it returns no next.
func eachPage(which wire.GradebookOptions, options []Option, read func([]Option) (next *string, err error)) error {
	var page wire.GradebookPage
	for {
		next, err := read(before(options, queryOf(which), PageSize(1000), queryOf(page)))
		if err != nil || next == nil {
			return err
		}
		page.Cursor = *next
	}
}

// CourseGradesCSV is CourseGrades as a file for a spreadsheet.
func (c *Client) CourseGradesCSV(ctx context.Context, course string, which wire.GradebookFile, options ...Option) (*Download, error) {
	return c.download(ctx, coursePath(course)+"/grades.csv", before(options, queryOf(which), queryOf(which.GradebookOptions)))
}

// AssignmentGradesCSV is AssignmentGrades as a file for a spreadsheet.
func (c *Client) AssignmentGradesCSV(ctx context.Context, course, slug string, which wire.GradebookFile, options ...Option) (*Download, error) {
	return c.download(ctx, assignmentPath(course, slug)+"/grades.csv", before(options, queryOf(which), queryOf(which.GradebookOptions)))
}

// OverrideGrade replaces what a student's submissions earned, on one problem or in total.
func (c *Client) OverrideGrade(ctx context.Context, course, slug, user string, grade wire.NewGrade, options ...Option) (wire.AssignmentGradeRow, error) {
	return call[wire.AssignmentGradeRow](ctx, c, http.MethodPut, assignmentPath(course, slug)+route("/grades/%s", user), grade, options)
}

// RestoreGrade undoes OverrideGrade. An empty problem means the total.
func (c *Client) RestoreGrade(ctx context.Context, course, slug, user, problem string, options ...Option) error {
	return c.Do(ctx, http.MethodDelete, assignmentPath(course, slug)+route("/grades/%s", user), nil, nil, before(options, Query("problem", problem))...)
}

// CountedSources zips the programs that count in an assignment or, with no slug, in the whole course. section may be empty.
func (c *Client) CountedSources(ctx context.Context, course, slug, section string, options ...Option) (*Download, error) {
	path := coursePath(course)
	if slug != "" {
		path = assignmentPath(course, slug)
	}
	return c.download(ctx, path+"/sources.zip", before(options, Query("section", section)))
}
