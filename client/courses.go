package client

import (
	"context"
	"iter"
	"net/http"

	"github.com/airjudge/airjudge/client/wire"
)

func coursePath(course string) string { return route("/v1/courses/%s", course) }

// Courses lists the caller's courses and the open ones.
func (c *Client) Courses(ctx context.Context, options ...Option) iter.Seq2[wire.Course, error] {
	return list[wire.Course](ctx, c, "/v1/courses", options)
}

// Course returns a course, with the caller's role in it.
func (c *Client) Course(ctx context.Context, course string, options ...Option) (wire.Course, error) {
	return get[wire.Course](ctx, c, coursePath(course), options)
}

// CreateCourse makes a course with no members.
func (c *Client) CreateCourse(ctx context.Context, course wire.NewCourse, options ...Option) (wire.Course, error) {
	return post[wire.Course](ctx, c, "/v1/courses", course, before(options, freshKey()))
}

// UpdateCourse changes the fields that patch gives.
func (c *Client) UpdateCourse(ctx context.Context, course string, patch wire.CoursePatch, options ...Option) (wire.Course, error) {
	return call[wire.Course](ctx, c, http.MethodPatch, coursePath(course), patch, options)
}

// CopyCourse makes next term's course.
func (c *Client) CopyCourse(ctx context.Context, course string, how wire.CourseCopy, options ...Option) (wire.Course, error) {
	return post[wire.Course](ctx, c, coursePath(course)+"/copy", how, before(options, freshKey()))
}

// JoinCourse makes the caller a student of an open course.
func (c *Client) JoinCourse(ctx context.Context, course string, options ...Option) (wire.Course, error) {
	return post[wire.Course](ctx, c, coursePath(course)+"/join", nil, options)
}

// Members lists a course's members.
func (c *Client) Members(ctx context.Context, course string, filter wire.MemberFilter, options ...Option) iter.Seq2[wire.Member, error] {
	return list[wire.Member](ctx, c, coursePath(course)+"/members", before(options, queryOf(filter)))
}

// SetMember enrols a user, or changes their place.
func (c *Client) SetMember(ctx context.Context, course, user string, place wire.Membership, options ...Option) (wire.Member, error) {
	return call[wire.Member](ctx, c, http.MethodPut, coursePath(course)+route("/members/%s", user), place, options)
}

// RemoveMember takes a user out of a course, and keeps their work.
func (c *Client) RemoveMember(ctx context.Context, course, user string, options ...Option) error {
	return c.Do(ctx, http.MethodDelete, coursePath(course)+route("/members/%s", user), nil, nil, options...)
}

// Sections lists those of a course.
func (c *Client) Sections(ctx context.Context, course string, options ...Option) iter.Seq2[wire.Section, error] {
	return list[wire.Section](ctx, c, coursePath(course)+"/sections", options)
}

// EnrolRoster is ImportRoster, and enrols the students in their sections.
func (c *Client) EnrolRoster(ctx context.Context, course string, file File, how wire.RosterOptions, options ...Option) (wire.Roster, error) {
	return post[wire.Roster](ctx, c, coursePath(course)+"/roster", Form{Files: []File{file}}, before(options, queryOf(how)))
}

// Messages lists the announcements and questions that the caller may read, the newest first.
func (c *Client) Messages(ctx context.Context, course string, filter wire.MessageFilter, options ...Option) iter.Seq2[wire.Message, error] {
	return list[wire.Message](ctx, c, coursePath(course)+"/messages", before(options, queryOf(filter)))
}

// Announce tells all of a course's students something.
func (c *Client) Announce(ctx context.Context, course string, message wire.NewMessage, options ...Option) (wire.Message, error) {
	return post[wire.Message](ctx, c, coursePath(course)+"/announcements", message, before(options, freshKey()))
}

// Ask puts a private question to a course's staff.
func (c *Client) Ask(ctx context.Context, course string, question wire.NewMessage, options ...Option) (wire.Message, error) {
	return post[wire.Message](ctx, c, coursePath(course)+"/questions", question, before(options, freshKey()))
}

// AnswerQuestion answers a question, to its author or to all.
func (c *Client) AnswerQuestion(ctx context.Context, course, id string, answer wire.Answer, options ...Option) (wire.Message, error) {
	return call[wire.Message](ctx, c, http.MethodPut, coursePath(course)+route("/questions/%s/answer", id), answer, options)
}
