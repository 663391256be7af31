package client

import (
	"context"
	"iter"
	"net/http"

	"github.com/airjudge/airjudge/client/wire"
)

func assignmentPath(course, slug string) string {
	return coursePath(course) + route("/assignments/%s", slug)
}

// Assignments lists those of a course that the caller may see, in the order in which they are due.
func (c *Client) Assignments(ctx context.Context, course string, options ...Option) iter.Seq2[wire.Assignment, error] {
	return list[wire.Assignment](ctx, c, coursePath(course)+"/assignments", options)
}

// Assignment returns an assignment, with the caller's own times.
func (c *Client) Assignment(ctx context.Context, course, slug string, options ...Option) (wire.Assignment, error) {
	return get[wire.Assignment](ctx, c, assignmentPath(course, slug), options)
}

// CreateAssignment sets homework, an exam or a contest.
func (c *Client) CreateAssignment(ctx context.Context, course string, assignment wire.NewAssignment, options ...Option) (wire.Assignment, error) {
	return post[wire.Assignment](ctx, c, coursePath(course)+"/assignments", assignment, before(options, freshKey()))
}

// UpdateAssignment changes the fields that patch gives.
func (c *Client) UpdateAssignment(ctx context.Context, course, slug string, patch wire.AssignmentPatch, options ...Option) (wire.Assignment, error) {
	return call[wire.Assignment](ctx, c, http.MethodPatch, assignmentPath(course, slug), patch, options)
}

// DeleteAssignment removes one that no student has worked on.
func (c *Client) DeleteAssignment(ctx context.Context, course, slug string, options ...Option) error {
	return c.Do(ctx, http.MethodDelete, assignmentPath(course, slug), nil, nil, options...)
}

// StartAssignment starts the caller's own timer, unless it runs already.
func (c *Client) StartAssignment(ctx context.Context, course, slug string, options ...Option) (wire.Assignment, error) {
	return post[wire.Assignment](ctx, c, assignmentPath(course, slug)+"/start", nil, options)
}

// Overrides lists the sections and students that have times of their own.
func (c *Client) Overrides(ctx context.Context, course, slug string, options ...Option) iter.Seq2[wire.Override, error] {
	return list[wire.Override](ctx, c, assignmentPath(course, slug)+"/overrides", options)
}

// SetUserOverride gives a student an extension, or other times.
func (c *Client) SetUserOverride(ctx context.Context, course, slug, user string, times wire.OverrideTimes, options ...Option) (wire.Override, error) {
	return call[wire.Override](ctx, c, http.MethodPut, assignmentPath(course, slug)+route("/overrides/users/%s", user), times, options)
}

// RemoveUserOverride takes a student's own times away.
func (c *Client) RemoveUserOverride(ctx context.Context, course, slug, user string, options ...Option) error {
	return c.Do(ctx, http.MethodDelete, assignmentPath(course, slug)+route("/overrides/users/%s", user), nil, nil, options...)
}

// SetSectionOverride gives a section times of its own.
func (c *Client) SetSectionOverride(ctx context.Context, course, slug, section string, times wire.OverrideTimes, options ...Option) (wire.Override, error) {
	return call[wire.Override](ctx, c, http.MethodPut, assignmentPath(course, slug)+route("/overrides/sections/%s", section), times, options)
}

// RemoveSectionOverride takes a section's own times away.
func (c *Client) RemoveSectionOverride(ctx context.Context, course, slug, section string, options ...Option) error {
	return c.Do(ctx, http.MethodDelete, assignmentPath(course, slug)+route("/overrides/sections/%s", section), nil, nil, options...)
}

// Participants lists each student's times, whether they have started, and from which addresses.
func (c *Client) Participants(ctx context.Context, course, slug string, options ...Option) iter.Seq2[wire.Participant, error] {
	return list[wire.Participant](ctx, c, assignmentPath(course, slug)+"/participants", options)
}

// Reopen lets a student work on for some minutes from now.
func (c *Client) Reopen(ctx context.Context, course, slug, user string, how wire.Reopening, options ...Option) (wire.Participant, error) {
	return post[wire.Participant](ctx, c, assignmentPath(course, slug)+route("/participants/%s/reopen", user), how, options)
}

// SetPenalty adds minutes to a contestant's penalty, or takes some off.
func (c *Client) SetPenalty(ctx context.Context, course, slug, user string, penalty wire.Penalty, options ...Option) (wire.Participant, error) {
	return call[wire.Participant](ctx, c, http.MethodPut, assignmentPath(course, slug)+route("/participants/%s/penalty", user), penalty, options)
}
