package web

import (
	"cmp"
	"strconv"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/http/transport"
)

func showMessages(r *request) error {
	filter := wire.MessageFilter{Unanswered: r.Query("unanswered") != ""}
	messages, err := r.app.Courses.Messages(r.ctx, r.caller, r.course(), filter, r.page(50))
	if err != nil {
		return err
	}
	assignments, err := r.app.Courses.Assignments(r.ctx, r.caller, r.course())
	if err != nil {
		return err
	}
	return r.renderInCourse("course_messages", struct {
		listing[wire.Message]
		Unanswered  bool
		Assignments []wire.Assignment
		About       string
	}{listed(r, messages), filter.Unanswered, assignments.Items, r.Query("about")})
}

func sendMessage(r *request) error {
	message := wire.NewMessage{Text: r.textarea("text"), Assignment: r.field("assignment")}
	if r.field("kind") == "announcement" {
		_, err := r.app.Courses.Announce(r.ctx, r.caller, r.course(), message)
		return r.finish(err, phrase("The announcement is out."), r.courseTab("/messages"))
	}
	_, err := r.app.Courses.Ask(r.ctx, r.caller, r.course(), message)
	return r.finish(err, phrase("Your question is sent. The answer will appear here."), r.courseTab("/messages"))
}

func answerQuestion(r *request) error {
	_, err := r.app.Courses.Answer(r.ctx, r.caller, r.course(), r.Param("id"), wire.Answer{Text: r.textarea("text"), ToAll: r.field("to") == "all"})
	return r.finish(err, phrase("The answer is sent."), r.courseTab("/messages"))
}

// followCourse sends each message as HTML, and only that the assignments have changed: the page asks for them itself.
func followCourse(r *request) error {
	after, _ := strconv.Atoi(cmp.Or(r.GetHeader("Last-Event-ID"), r.Query("after"))) // Anything else is the start.
	send := transport.Events(r.Writer)
	return r.app.Courses.Follow(r.ctx, r.caller, r.course(), after, func(event transfer.Event) error {
		message, isMessage := event.Data.(wire.Message)
		event.Data = nil
		if isMessage {
			html, err := execute(r.lang, "course", "news", dict("Message", message, "Course", r.course()))
			if err != nil {
				return err
			}
			event.Data = string(html)
		}
		return send(event)
	})
}
