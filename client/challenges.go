package client

import (
	"context"
	"iter"

	"github.com/airjudge/airjudge/client/wire"
)

// UntilChallenged makes Wait, AwaitSubmission and Events wait for an accepted program's challenge too.
func UntilChallenged() Option { return Query("until", "challenged") }

// FailedChallenges lists a problem's accepted programs that fail on a fresh input, newest first.
func (c *Client) FailedChallenges(ctx context.Context, slug string, options ...Option) iter.Seq2[wire.FailedChallenge, error] {
	return list[wire.FailedChallenge](ctx, c, route("/v1/problems/%s/challenges", slug), options)
}

// InGroup names the group of tests that AddChallengeTest adds to.
func InGroup(group string) Option { return Query("group", group) }

// AddChallengeTest adds a hidden test that an accepted program fails, and starts a preview of the rejudge.
// The test is not the input that the program's author was shown.
func (c *Client) AddChallengeTest(ctx context.Context, submissionID string, options ...Option) (wire.AddedChallengeTest, error) {
	return post[wire.AddedChallengeTest](ctx, c, route("/v1/submissions/%s/challenge/test", submissionID), nil, options)
}
