package client

import (
	"context"
	"net/http"

	"github.com/airjudge/airjudge/client/wire"
)

// Programs returns the solutions, validators and generators that a problem keeps.
func (c *Client) Programs(ctx context.Context, slug string, options ...Option) (wire.Programs, error) {
	return get[wire.Programs](ctx, c, route("/v1/problems/%s/programs", slug), options)
}

// ProgramSource returns one file of a problem's program or, if file is empty, its first.
func (c *Client) ProgramSource(ctx context.Context, slug, name, file string, options ...Option) (*Download, error) {
	return c.download(ctx, route("/v1/problems/%s/programs/%s", slug, name), before(options, queryOf(wire.ProgramFile{File: file})))
}

// SetProgram adds a program, or replaces the one of that name. It returns once a worker has run it on the tests.
func (c *Client) SetProgram(ctx context.Context, slug, name string, files []File, how wire.ProgramOptions, options ...Option) (wire.Programs, error) {
	return call[wire.Programs](ctx, c, http.MethodPut, route("/v1/problems/%s/programs/%s", slug, name), Form{Files: files}, before(options, queryOf(how)))
}

// UpdateProgram changes a wrong solution's label or sentence.
func (c *Client) UpdateProgram(ctx context.Context, slug, name string, patch wire.ProgramPatch, options ...Option) (wire.Programs, error) {
	return call[wire.Programs](ctx, c, http.MethodPatch, route("/v1/problems/%s/programs/%s", slug, name), patch, options)
}

// RemoveProgram makes a revision without the program.
func (c *Client) RemoveProgram(ctx context.Context, slug, name string, options ...Option) (wire.Programs, error) {
	return call[wire.Programs](ctx, c, http.MethodDelete, route("/v1/problems/%s/programs/%s", slug, name), nil, options)
}

// InputFormat returns a problem's confirmed format or, if it has none, a draft that is inferred from its tests.
func (c *Client) InputFormat(ctx context.Context, slug string, options ...Option) (wire.InputFormat, error) {
	return get[wire.InputFormat](ctx, c, route("/v1/problems/%s/input-format", slug), options)
}

// SetInputFormat confirms a format, which must accept every test.
func (c *Client) SetInputFormat(ctx context.Context, slug string, format wire.NewInputFormat, options ...Option) (wire.InputFormat, error) {
	return call[wire.InputFormat](ctx, c, http.MethodPut, route("/v1/problems/%s/input-format", slug), format, options)
}

// RemoveInputFormat makes a revision with no format.
func (c *Client) RemoveInputFormat(ctx context.Context, slug string, options ...Option) (wire.Problem, error) {
	return call[wire.Problem](ctx, c, http.MethodDelete, route("/v1/problems/%s/input-format", slug), nil, options)
}

// ShrinkHiddenTest shrinks a hidden test that a program fails. It is for staff, and its author is shown nothing.
func (c *Client) ShrinkHiddenTest(ctx context.Context, submissionID string, options ...Option) (wire.Explanation, error) {
	return post[wire.Explanation](ctx, c, route("/v1/submissions/%s/shrink", submissionID), nil, options)
}
