package api

import (
	"net/http"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/http/transport"
)

// maxMessageJSON has room for the longest message, with every character escaped.
const maxMessageJSON = 128 << 10

func (r *routes) messages() {
	const tag = "Announcements and questions"
	handle(r, tag, route{
		at: "GET /v1/courses/{course}/messages", id: "list-messages", access: access.Users, audience: forMembers,
		summary: "List the announcements and questions, newest first",
	}, func(q *request, in *struct {
		ByCourse
		wire.MessageFilter
		wire.Page
	}) (wire.List[wire.Message], error) {
		return r.app.Courses.Messages(q, q.caller, in.Course, in.MessageFilter, in.Page)
	})
	handle(r, tag, route{
		at: "POST /v1/courses/{course}/announcements", id: "announce", access: access.Users, audience: forStaff,
		status: http.StatusCreated, idempotent: true, maxJSON: maxMessageJSON,
		summary: "Tell all the students something",
	}, func(q *request, in *struct {
		ByCourse
		Body wire.NewMessage
	}) (wire.Message, error) {
		return r.app.Courses.Announce(q, q.caller, in.Course, in.Body)
	})
	handle(r, tag, route{
		at: "POST /v1/courses/{course}/questions", id: "ask", access: access.Users, audience: forMembers,
		status: http.StatusCreated, idempotent: true, maxJSON: maxMessageJSON,
		summary: "Ask the staff a private question",
	}, func(q *request, in *struct {
		ByCourse
		Body wire.NewMessage
	}) (wire.Message, error) {
		return r.app.Courses.Ask(q, q.caller, in.Course, in.Body)
	})
	handle(r, tag, route{
		at: "PUT /v1/courses/{course}/questions/{id}/answer", id: "answer", access: access.Users, audience: forStaff, maxJSON: maxMessageJSON,
		summary: "Answer a question, to its author or to all",
	}, func(q *request, in *struct {
		ByCourse
		ByID
		Body wire.Answer
	}) (wire.Message, error) {
		return r.app.Courses.Answer(q, q.caller, in.Course, in.ID, in.Body)
	})
	handleRaw(r, tag, route{
		at: "GET /v1/courses/{course}/events", id: "follow-course", access: access.Users, audience: forMembers, localized: true,
		summary: "Follow a course by the events assignments and message",
	}, "text/event-stream", func(q *request, in *struct {
		ByCourse
		After int `header:"Last-Event-ID" doc:"The id of the last event that was received. Without it, no earlier message is sent."`
	}) error {
		return r.app.Courses.Follow(q, q.caller, in.Course, in.After, transport.Events(q.gin.Writer))
	})
}
