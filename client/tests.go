package client

import (
	"context"
	"net/http"

	"github.com/airjudge/airjudge/client/wire"
)

// Tests returns the tests that the caller may see, in order.
func (c *Client) Tests(ctx context.Context, slug string, options ...Option) (wire.Tests, error) {
	return get[wire.Tests](ctx, c, route("/v1/problems/%s/tests", slug), options)
}

// TestInput returns a test's input.
func (c *Client) TestInput(ctx context.Context, slug, name string, options ...Option) (*Download, error) {
	return c.download(ctx, route("/v1/problems/%s/tests/%s/input", slug, name), options)
}

// TestAnswer returns a test's answer.
func (c *Client) TestAnswer(ctx context.Context, slug, name string, options ...Option) (*Download, error) {
	return c.download(ctx, route("/v1/problems/%s/tests/%s/answer", slug, name), options)
}

// TestTrace returns the engine's steps on a test.
func (c *Client) TestTrace(ctx context.Context, slug, name string, rounds wire.TraceRange, options ...Option) (wire.Trace, error) {
	return get[wire.Trace](ctx, c, route("/v1/problems/%s/tests/%s/trace", slug, name), before(options, queryOf(rounds)))
}

// TestsZip returns each NAME.in and NAME.ans that the caller may see, with their revision.
func (c *Client) TestsZip(ctx context.Context, slug string, options ...Option) (*Download, error) {
	return c.download(ctx, route("/v1/problems/%s/tests.zip", slug), options)
}

// UpdateTest changes a test's visibility or group.
func (c *Client) UpdateTest(ctx context.Context, slug, name string, patch wire.TestPatch, options ...Option) (wire.Tests, error) {
	return call[wire.Tests](ctx, c, http.MethodPatch, route("/v1/problems/%s/tests/%s", slug, name), patch, options)
}

// DeleteTest makes a revision without the test.
func (c *Client) DeleteTest(ctx context.Context, slug, name string, options ...Option) (wire.Tests, error) {
	return call[wire.Tests](ctx, c, http.MethodDelete, route("/v1/problems/%s/tests/%s", slug, name), nil, options)
}

// UploadTests adds tests that are given as text, all or nothing.
func (c *Client) UploadTests(ctx context.Context, slug string, tests []wire.NewTest, how wire.UploadOptions, options ...Option) (wire.Upload, error) {
	return post[wire.Upload](ctx, c, route("/v1/problems/%s/tests", slug), wire.NewTests{Tests: tests}, before(options, queryOf(how)))
}

// UploadFiles adds the tests in loose files or archives, all or nothing.
func (c *Client) UploadFiles(ctx context.Context, slug string, files []File, how wire.UploadOptions, options ...Option) (wire.Upload, error) {
	return post[wire.Upload](ctx, c, route("/v1/problems/%s/tests", slug), Form{Files: files}, before(options, queryOf(how)))
}

// UploadWithSolution starts a job that computes the inputs' answers with a
// reference program. An empty language is taken from the program's extension.
func (c *Client) UploadWithSolution(ctx context.Context, slug string, inputs []File, solution File, language string, how wire.UploadOptions, options ...Option) (wire.Import, error) {
	solution.Field = "solution"
	form := Form{Fields: map[string]string{"language": language}, Files: append([]File{solution}, inputs...)}
	return post[wire.Import](ctx, c, route("/v1/problems/%s/tests/from-solution", slug), form, before(options, queryOf(how), freshKey()))
}

// Generate adds fresh strong tests from the problem's engine, or from its own programs.
func (c *Client) Generate(ctx context.Context, slug string, what wire.Generate, options ...Option) (wire.Upload, error) {
	return post[wire.Upload](ctx, c, route("/v1/problems/%s/generate", slug), what, options)
}

// Solve returns the engine's or the stored solution's answer to an input.
func (c *Client) Solve(ctx context.Context, slug string, input []byte, options ...Option) (wire.Solution, error) {
	return post[wire.Solution](ctx, c, route("/v1/problems/%s/solve", slug), Raw{ContentType: "text/plain", Content: input}, options)
}

// Strength says which known mistakes a problem's tests catch.
func (c *Client) Strength(ctx context.Context, slug string, options ...Option) (wire.Strength, error) {
	return get[wire.Strength](ctx, c, route("/v1/problems/%s/strength", slug), options)
}

// Strengthen adds tests for the known mistakes that are missed.
func (c *Client) Strengthen(ctx context.Context, slug string, options ...Option) (wire.Strength, error) {
	return post[wire.Strength](ctx, c, route("/v1/problems/%s/strengthen", slug), nil, options)
}
