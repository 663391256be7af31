package client

import (
	"context"
	"iter"
	"net/http"

	"github.com/airjudge/airjudge/client/wire"
)

// Languages lists the languages that live workers have.
func (c *Client) Languages(ctx context.Context, options ...Option) iter.Seq2[wire.Language, error] {
	return list[wire.Language](ctx, c, "/v1/languages", options)
}

// Problems lists the problems that the caller may see.
func (c *Client) Problems(ctx context.Context, options ...Option) iter.Seq2[wire.ProblemSummary, error] {
	return list[wire.ProblemSummary](ctx, c, "/v1/problems", options)
}

// SearchProblems is Problems, for those that match a filter.
func (c *Client) SearchProblems(ctx context.Context, filter wire.ProblemFilter, options ...Option) iter.Seq2[wire.ProblemSummary, error] {
	return c.Problems(ctx, before(options, queryOf(filter))...)
}

// Problem returns a problem with its statement and samples.
func (c *Client) Problem(ctx context.Context, slug string, options ...Option) (wire.Problem, error) {
	return get[wire.Problem](ctx, c, route("/v1/problems/%s", slug), options)
}

// CreateProblem makes a problem, or copies one.
func (c *Client) CreateProblem(ctx context.Context, problem wire.NewProblem, options ...Option) (wire.Problem, error) {
	return post[wire.Problem](ctx, c, "/v1/problems", problem, before(options, freshKey()))
}

// UpdateProblem changes the fields that patch gives.
func (c *Client) UpdateProblem(ctx context.Context, slug string, patch wire.ProblemPatch, options ...Option) (wire.Problem, error) {
	return call[wire.Problem](ctx, c, http.MethodPatch, route("/v1/problems/%s", slug), patch, options)
}

// Attachment returns a file that a statement links to.
func (c *Client) Attachment(ctx context.Context, slug, name string, options ...Option) (*Download, error) {
	return c.download(ctx, route("/v1/problems/%s/attachments/%s", slug, name), options)
}

// AddAttachments adds images or starter code to a statement. Each replaces one of its name.
func (c *Client) AddAttachments(ctx context.Context, slug string, files []File, options ...Option) (wire.Problem, error) {
	return post[wire.Problem](ctx, c, route("/v1/problems/%s/attachments", slug), Form{Files: files}, options)
}

// RemoveAttachment takes one file away from a statement.
func (c *Client) RemoveAttachment(ctx context.Context, slug, name string, options ...Option) (wire.Problem, error) {
	return call[wire.Problem](ctx, c, http.MethodDelete, route("/v1/problems/%s/attachments/%s", slug, name), nil, options)
}

// SetChecker has a program judge the outputs of a problem. It returns once a worker has built it.
func (c *Client) SetChecker(ctx context.Context, slug string, files []File, how wire.CheckerOptions, options ...Option) (wire.Problem, error) {
	return call[wire.Problem](ctx, c, http.MethodPut, route("/v1/problems/%s/checker", slug), Form{Files: files}, before(options, queryOf(how)))
}

// RemoveChecker goes back to the default validator.
func (c *Client) RemoveChecker(ctx context.Context, slug string, options ...Option) (wire.Problem, error) {
	return call[wire.Problem](ctx, c, http.MethodDelete, route("/v1/problems/%s/checker", slug), nil, options)
}

// Revisions lists a problem's revisions.
func (c *Client) Revisions(ctx context.Context, slug string, options ...Option) iter.Seq2[wire.Revision, error] {
	return list[wire.Revision](ctx, c, route("/v1/problems/%s/revisions", slug), options)
}

// RestoreRevision goes back to an earlier revision, under a new number.
func (c *Client) RestoreRevision(ctx context.Context, slug string, number int, options ...Option) (wire.Revision, error) {
	return post[wire.Revision](ctx, c, route("/v1/problems/%s/revisions", slug), wire.Restore{Restore: number}, options)
}

// Export returns a problem as a zipped ICPC package.
func (c *Client) Export(ctx context.Context, slug string, options ...Option) (*Download, error) {
	return c.download(ctx, route("/v1/problems/%s/export", slug), options)
}

// ExportLegacy is Export in the legacy format.
func (c *Client) ExportLegacy(ctx context.Context, slug string, options ...Option) (*Download, error) {
	return c.Export(ctx, slug, before(options, queryOf(wire.ExportOptions{Legacy: true}))...)
}

// CreateImport starts the import of one or more ICPC or Polygon packages: archives, or their files.
func (c *Client) CreateImport(ctx context.Context, files []File, how wire.ImportOptions, options ...Option) (wire.Import, error) {
	return post[wire.Import](ctx, c, "/v1/imports", Form{Files: files}, before(options, queryOf(how), freshKey()))
}

// Import returns the progress or outcome of CreateImport or UploadWithSolution.
func (c *Client) Import(ctx context.Context, id string, options ...Option) (wire.Import, error) {
	return get[wire.Import](ctx, c, route("/v1/imports/%s", id), options)
}
