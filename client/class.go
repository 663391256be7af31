package client

import (
	"context"
	"iter"

	"github.com/airjudge/airjudge/client/wire"
)

// ImportRoster makes an account for each new student of a CSV or .xlsx file.
func (c *Client) ImportRoster(ctx context.Context, file File, how wire.RosterOptions, options ...Option) (wire.Roster, error) {
	return post[wire.Roster](ctx, c, "/v1/roster", Form{Files: []File{file}}, before(options, queryOf(how)))
}

// Grades returns every student's results.
func (c *Client) Grades(ctx context.Context, which wire.GradeOptions, options ...Option) (wire.Grades, error) {
	return get[wire.Grades](ctx, c, "/v1/grades", before(options, queryOf(which)))
}

// GradesPage is Grades for some of the students.
func (c *Client) GradesPage(ctx context.Context, which wire.GradeOptions, page wire.GradePage, options ...Option) (wire.Grades, error) {
	return c.Grades(ctx, which, before(options, queryOf(page))...)
}

// GradesCSV is Grades as a file for a spreadsheet.
func (c *Client) GradesCSV(ctx context.Context, which wire.GradeOptions, options ...Option) (*Download, error) {
	return c.download(ctx, "/v1/grades.csv", before(options, queryOf(which)))
}

// Mistakes lists the known mistakes that were made on a problem, the most common first. It takes InCourse.
func (c *Client) Mistakes(ctx context.Context, slug string, options ...Option) iter.Seq2[wire.MistakeCount, error] {
	return list[wire.MistakeCount](ctx, c, route("/v1/problems/%s/mistakes", slug), options)
}

// MistakeReport is Mistakes, with how many submissions are still to be explained and counted.
func (c *Client) MistakeReport(ctx context.Context, slug string, options ...Option) (wire.Mistakes, error) {
	return get[wire.Mistakes](ctx, c, route("/v1/problems/%s/mistakes", slug), options)
}
