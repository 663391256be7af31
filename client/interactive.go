package client

import (
	"context"
	"net/http"

	"github.com/airjudge/airjudge/client/wire"
)

// SetInteractor makes a problem interactive. It returns once a worker has built the interactor.
func (c *Client) SetInteractor(ctx context.Context, slug string, files []File, how wire.CheckerOptions, options ...Option) (wire.Problem, error) {
	return call[wire.Problem](ctx, c, http.MethodPut, route("/v1/problems/%s/interactor", slug), Form{Files: files}, before(options, queryOf(how)))
}

// RemoveInteractor has programs read the tests' inputs again. Solvers can then read those of samples and open tests.
func (c *Client) RemoveInteractor(ctx context.Context, slug string, options ...Option) (wire.Problem, error) {
	return call[wire.Problem](ctx, c, http.MethodDelete, route("/v1/problems/%s/interactor", slug), nil, options)
}

// SetDialogues replaces the sample dialogues of an interactive or multi-pass problem.
func (c *Client) SetDialogues(ctx context.Context, slug string, dialogues []wire.Dialogue, options ...Option) (wire.Problem, error) {
	body := wire.Dialogues{Items: append([]wire.Dialogue{}, dialogues...)}
	return call[wire.Problem](ctx, c, http.MethodPut, route("/v1/problems/%s/dialogues", slug), body, options)
}
