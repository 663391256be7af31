package api

import (
	"encoding/json"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/domain/access"
)

func (r *routes) problems() {
	const tag = "Problems"
	handle(r, tag, route{
		at: "GET /v1/problems", id: "list-problems", localized: true,
		summary: "List the problems",
	}, func(q *request, in *struct {
		wire.ProblemFilter
		wire.Page
	}) (wire.List[wire.ProblemSummary], error) {
		return r.app.Problems.Search(q, q.caller, in.ProblemFilter, in.Page)
	})
	handle(r, tag, route{
		at: "POST /v1/problems", id: "create-problem", access: access.ProblemManagers, status: http.StatusCreated, localized: true, idempotent: true,
		summary: "Create or copy a problem",
	}, func(q *request, in *struct{ Body wire.NewProblem }) (wire.Problem, error) {
		return r.app.Problems.Create(q, q.caller, in.Body)
	})
	handle(r, tag, route{
		at: "GET /v1/problems/{slug}", id: "get-problem", localized: true,
		summary: "Read a problem",
	}, func(q *request, in *BySlug) (wire.Problem, error) {
		return r.app.Problems.Get(q, q.caller, in.Slug)
	})
	handle(r, tag, route{
		at: "PATCH /v1/problems/{slug}", id: "update-problem", access: access.ProblemManagers, localized: true, maxJSON: 2 << 20,
		summary: "Change a problem's text, limits or policy",
	}, func(q *request, in *struct {
		BySlug
		Body wire.ProblemPatch
	}) (wire.Problem, error) {
		return r.app.Problems.Update(q, q.caller, in.Slug, withNulls(in.Body, q.json))
	})
	handleFile(r, tag, route{
		at: "GET /v1/problems/{slug}/attachments/{name}", id: "get-attachment",
		summary: "Download a file of the statement",
	}, "application/octet-stream", func(q *request, in *struct {
		BySlug
		ByName
	}) (transfer.Download, error) {
		return r.app.Problems.Attachment(q, q.caller, in.Slug, in.Name)
	})
	handle(r, tag, route{
		at: "POST /v1/problems/{slug}/attachments", id: "add-attachments", access: access.ProblemManagers, takes: form(),
		summary: "Add images or starter code to the statement",
	}, func(q *request, in *BySlug) (wire.Problem, error) {
		return r.app.Problems.AddAttachments(q, q.caller, in.Slug, q.parts())
	})
	handle(r, tag, route{
		at: "DELETE /v1/problems/{slug}/attachments/{name}", id: "remove-attachment", access: access.ProblemManagers,
		summary: "Remove a file of the statement",
	}, func(q *request, in *struct {
		BySlug
		ByName
	}) (wire.Problem, error) {
		return r.app.Problems.RemoveAttachment(q, q.caller, in.Slug, in.Name)
	})
	handle(r, tag, route{
		at: "PUT /v1/problems/{slug}/checker", id: "set-checker", access: access.ProblemManagers, takes: form(),
		summary: "Have a program judge the outputs",
	}, func(q *request, in *struct {
		BySlug
		wire.CheckerOptions
	}) (wire.Problem, error) {
		return r.app.Problems.SetChecker(q, q.caller, in.Slug, q.parts(), in.CheckerOptions)
	})
	handle(r, tag, route{
		at: "DELETE /v1/problems/{slug}/checker", id: "remove-checker", access: access.ProblemManagers,
		summary: "Go back to the default validator",
	}, func(q *request, in *BySlug) (wire.Problem, error) {
		return r.app.Problems.RemoveChecker(q, q.caller, in.Slug)
	})
	handle(r, tag, route{
		at: "GET /v1/problems/{slug}/revisions", id: "list-revisions", access: access.ProblemManagers,
		summary: "List the revisions, and what each changed",
	}, func(q *request, in *struct {
		BySlug
		wire.Page
	}) (wire.List[wire.Revision], error) {
		return r.app.Problems.Revisions(q, q.caller, in.Slug, in.Page)
	})
	handle(r, tag, route{
		at: "POST /v1/problems/{slug}/revisions", id: "restore-revision", access: access.ProblemManagers, status: http.StatusCreated,
		summary: "Go back to an earlier revision",
	}, func(q *request, in *struct {
		BySlug
		Body wire.Restore
	}) (wire.Revision, error) {
		return r.app.Problems.RestoreRevision(q, q.caller, in.Slug, in.Body)
	})
	handle(r, tag, route{
		at: "POST /v1/problems/{slug}/solve", id: "solve", access: access.ProblemManagers, takes: map[string]*huma.MediaType{"text/plain": {Schema: binary()}},
		summary: "Give the engine's or the stored solution's answer to an input",
	}, func(q *request, in *BySlug) (wire.Solution, error) {
		return r.app.Tests.Solve(q, q.caller, in.Slug, q.gin.Request.Body)
	})
}

// withNulls has null lift a limit, where it would otherwise mean "leave it".
func withNulls(patch wire.ProblemPatch, body []byte) wire.ProblemPatch {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(body, &fields) // It has been read once already.
	if string(fields["attempt_limit"]) == "null" {
		patch.AttemptLimit = new(0)
	}
	if string(fields["languages"]) == "null" {
		patch.Languages = new([]string{})
	}
	return patch
}
