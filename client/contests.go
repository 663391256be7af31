package client

import (
	"context"

	"github.com/airjudge/airjudge/client/wire"
)

// Scoreboard ranks the students of an assignment.
func (c *Client) Scoreboard(ctx context.Context, course, assignment string, view wire.ScoreboardOptions, options ...Option) (wire.Scoreboard, error) {
	return get[wire.Scoreboard](ctx, c, assignmentPath(course, assignment)+"/scoreboard", before(options, queryOf(view)))
}

// Thaw ends a contest's freeze, and returns the board that everyone then sees.
func (c *Client) Thaw(ctx context.Context, course, assignment string, options ...Option) (wire.Scoreboard, error) {
	return post[wire.Scoreboard](ctx, c, assignmentPath(course, assignment)+"/thaw", nil, options)
}

// Reveal returns the steps from the frozen board to the final one. It thaws nothing.
func (c *Client) Reveal(ctx context.Context, course, assignment string, options ...Option) (wire.Reveal, error) {
	return get[wire.Reveal](ctx, c, assignmentPath(course, assignment)+"/reveal", options)
}

// EventFeed returns a contest as a CLICS event feed.
func (c *Client) EventFeed(ctx context.Context, course, assignment string, options ...Option) (*Download, error) {
	return c.download(ctx, assignmentPath(course, assignment)+"/event-feed", options)
}

// Similarity has the programs that count in an assignment compared. It takes Wait.
func (c *Client) Similarity(ctx context.Context, course, assignment string, options ...Option) (wire.Similarity, error) {
	return get[wire.Similarity](ctx, c, assignmentPath(course, assignment)+"/similarity", options)
}

// ComparePrograms returns two students' programs for a problem, with the passages that they share.
func (c *Client) ComparePrograms(ctx context.Context, course, assignment, problem, user, other string, options ...Option) (wire.Comparison, error) {
	return get[wire.Comparison](ctx, c, assignmentPath(course, assignment)+route("/similarity/%s/%s/%s", problem, user, other), options)
}
