package client

import (
	"context"
	"net/http"

	"github.com/airjudge/airjudge/client/wire"
)

// InCourse keeps Mistakes, SetGroupSentence and RemoveGroupSentence to one course's work. An empty slug does nothing.
func InCourse(slug string) Option { return queryOf(wire.CourseScope{Course: slug}) }

// MistakeGroups has a problem's wrong programs grouped by how they behave. It takes Wait.
func (c *Client) MistakeGroups(ctx context.Context, slug string, filter wire.MistakeGroupFilter, options ...Option) (wire.MistakeGroups, error) {
	return get[wire.MistakeGroups](ctx, c, route("/v1/problems/%s/mistake-groups", slug), before(options, queryOf(filter)))
}

// SetGroupSentence makes a group a known mistake, or changes its sentence.
func (c *Client) SetGroupSentence(ctx context.Context, slug, groupID string, sentence wire.GroupSentence, options ...Option) (wire.Mistake, error) {
	return call[wire.Mistake](ctx, c, http.MethodPut, route("/v1/problems/%s/mistake-groups/%s/sentence", slug, groupID), sentence, options)
}

// RemoveGroupSentence takes a group's sentence from all who had it.
func (c *Client) RemoveGroupSentence(ctx context.Context, slug, groupID string, options ...Option) error {
	return c.Do(ctx, http.MethodDelete, route("/v1/problems/%s/mistake-groups/%s/sentence", slug, groupID), nil, nil, options...)
}
