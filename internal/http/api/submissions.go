package api

import (
	"bytes"
	"encoding/json"
	"net/http"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/submissions"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/http/transport"
)

func (r *routes) submissions() {
	const tag = "Submissions"
	handle(r, tag, route{
		at: "POST /v1/submissions", id: "submit", access: access.Users, status: http.StatusCreated, localized: true, idempotent: true,
		takes: jsonOrForm[wire.NewSubmission](r, "problem", "assignment", "language", "reference", "revision", "user"), maxJSON: 16 << 20,
		summary: "Submit answers or a program",
	}, func(q *request, in *struct {
		WaitingUntil
		Encoding string `query:"encoding" maxLength:"40" doc:"That of the names in an archive, where they are not UTF-8: euc-kr for a zip from Korean Windows."`
	}) (wire.Submission, error) {
		if transport.IsForm(q.gin.Request) {
			return r.app.Submissions.SubmitFiles(q, q.caller, transfer.WithField("encoding", in.Encoding, q.parts()), in.options())
		}
		body, err := decodeSubmission(q)
		if err != nil {
			return wire.Submission{}, err
		}
		return r.app.Submissions.Submit(q, q.caller, body, in.options())
	})
	handle(r, tag, route{
		at: "GET /v1/submissions", id: "list-submissions", access: access.Users, localized: true,
		summary: "List submissions, newest first",
	}, func(q *request, in *struct {
		wire.SubmissionFilter
		wire.Page
	}) (wire.List[wire.SubmissionSummary], error) {
		return r.app.Submissions.List(q, q.caller, in.SubmissionFilter, in.Page)
	})
	handle(r, tag, route{
		at: "GET /v1/submissions/{id}", id: "get-submission", access: access.Users, localized: true,
		summary: "Read a submission",
	}, func(q *request, in *struct {
		ByID
		WaitingUntil
	}) (wire.Submission, error) {
		return r.app.Submissions.Get(q, q.caller, in.ID, in.options())
	})
	handle(r, tag, route{
		at: "PATCH /v1/submissions/{id}", id: "update-submission", access: access.Users, localized: true,
		summary: "As a course's staff, have a submission ignored or counted again",
	}, func(q *request, in *struct {
		ByID
		Body wire.SubmissionPatch
	}) (wire.Submission, error) {
		return r.app.Submissions.Update(q, q.caller, in.ID, in.Body)
	})
	handleRaw(r, tag, route{
		at: "GET /v1/submissions/{id}/events", id: "follow-submission", access: access.Users, localized: true,
		summary: "Follow a submission by the events state, test, done, progress, explanation and challenge",
	}, "text/event-stream", func(q *request, in *struct {
		ByID
		After int    `header:"Last-Event-ID" doc:"The index of the last test that was received."`
		Until string `query:"until" enum:"done,explained,challenged" doc:"With challenged, the stream also stays open for the challenge."`
	}) error {
		options := submissions.Following{After: in.After, Challenged: in.Until == "challenged"}
		return r.app.Submissions.Follow(q, q.caller, in.ID, options, transport.Events(q.gin.Writer))
	})
	handleFile(r, tag, route{
		at: "GET /v1/submissions/{id}/source", id: "get-source", access: access.Users,
		summary: "Download a program as it was sent",
	}, "text/plain", func(q *request, in *ByID) (transfer.Download, error) {
		return r.app.Submissions.Source(q, q.caller, in.ID)
	})
	handle(r, tag, route{
		at: "GET /v1/submissions/{id}/answers", id: "list-answers", access: access.Users,
		summary: "List the answers that were sent",
	}, func(q *request, in *ByID) (wire.List[wire.SubmittedAnswer], error) {
		return r.app.Submissions.Answers(q, q.caller, in.ID)
	})
	handle(r, tag, route{
		at: "GET /v1/submissions/{id}/judgements", id: "list-judgements", access: access.Users, localized: true,
		summary: "List the gradings of a submission, newest first",
	}, func(q *request, in *struct {
		ByID
		wire.Page
	}) (wire.List[wire.Judgement], error) {
		return r.app.Submissions.Judgements(q, q.caller, in.ID, in.Page)
	})
	handle(r, tag, route{
		at: "GET /v1/submissions/{id}/trace", id: "trace-submission", access: access.Users,
		summary: "Trace the counterexample, and mark where the mistake departs",
	}, func(q *request, in *struct {
		ByID
		wire.TraceRange
	}) (wire.Trace, error) {
		return r.app.Submissions.Trace(q, q.caller, in.ID, in.TraceRange)
	})
}

// decodeSubmission reads answers a key at a time, since a map would keep only the last of two for one test.
func decodeSubmission(q *request) (wire.NewSubmission, error) {
	var body struct {
		wire.NewSubmission
		Answers json.RawMessage `json:"answers"`
	}
	if err := q.decode(&body); err != nil || body.Answers == nil || string(body.Answers) == "null" {
		return body.NewSubmission, err
	}
	submission := body.NewSubmission
	decoder := json.NewDecoder(bytes.NewReader(body.Answers))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return submission, refusal.Invalidf("invalid_request", `answers must be an object such as {"open-01": "53"}`)
	}
	submission.Answers = map[string]wire.Output{}
	for decoder.More() {
		key, _ := decoder.Token() // The JSON is known to be well formed.
		name := key.(string)
		if _, twice := submission.Answers[name]; twice {
			return submission, refusal.Invalidf("answered_twice", "the test %.200q is answered twice", name)
		}
		if len(submission.Answers) == submissions.MaxAnswers {
			return submission, refusal.Invalidf("too_many_answers", "no problem has more than %d tests", submissions.MaxAnswers)
		}
		var output wire.Output
		if err := decoder.Decode(&output); err != nil {
			return submission, refusal.Invalidf("invalid_request", "the answer to %.200q: %v", name, err)
		}
		submission.Answers[name] = output
	}
	return submission, nil
}
