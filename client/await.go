package client

import (
	"context"
	"time"

	"github.com/airjudge/airjudge/client/wire"
)

// AwaitSubmission waits for a submission's verdict and, with UntilExplained or UntilChallenged, for what follows that.
func (c *Client) AwaitSubmission(ctx context.Context, id string, options ...Option) (wire.Submission, error) {
	until := c.newRequest("", "", nil, options).query.Get("until")
	return await(ctx, c, route("/v1/submissions/%s", id), options, func(s wire.Submission) bool {
		switch until {
		case "explained":
			return s.Explained()
		case "challenged":
			return s.Challenged()
		}
		return s.State.Ended()
	})
}

// AwaitRun waits for a run to end.
func (c *Client) AwaitRun(ctx context.Context, id string, options ...Option) (wire.Run, error) {
	return await(ctx, c, route("/v1/runs/%s", id), options, func(r wire.Run) bool { return r.State.Ended() })
}

// AwaitRejudge waits for a rejudge to end.
func (c *Client) AwaitRejudge(ctx context.Context, id string, options ...Option) (wire.Rejudge, error) {
	return await(ctx, c, route("/v1/rejudges/%s", id), options, func(r wire.Rejudge) bool { return r.State.Ended() })
}

// AwaitImport waits for an import to end. One that fails is a result, not an error.
func (c *Client) AwaitImport(ctx context.Context, id string, options ...Option) (wire.Import, error) {
	return await(ctx, c, route("/v1/imports/%s", id), options, func(i wire.Import) bool { return i.State.Ended() })
}

func await[T any](ctx context.Context, c *Client, path string, options []Option, ended func(T) bool) (T, error) {
	// Many proxies cut a request off after 30 or 60 seconds.
	options = before(options, Wait(25*time.Second))
	for {
		asked := time.Now()
		result, err := get[T](ctx, c, path, options)
		if err != nil || ended(result) {
			return result, err
		}
		// A server that is shutting down answers at once.
		if err := sleep(ctx, firstPause-time.Since(asked)); err != nil {
			return result, err
		}
	}
}
