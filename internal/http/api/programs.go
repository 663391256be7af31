package api

import (
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/domain/access"
)

func (r *routes) programs() {
	const tag = "Programs and input format"
	handle(r, tag, route{
		at: "GET /v1/problems/{slug}/programs", id: "list-programs", access: access.ProblemManagers, localized: true,
		summary: "List the problem's solutions, validators and generators",
	}, func(q *request, in *BySlug) (wire.Programs, error) {
		return r.app.Jury.Programs(q, q.caller, in.Slug)
	})
	handleFile(r, tag, route{
		at: "GET /v1/problems/{slug}/programs/{name}", id: "get-program", access: access.ProblemManagers,
		summary: "Read a file of a program",
	}, "text/plain", func(q *request, in *struct {
		BySlug
		ByName
		wire.ProgramFile
	}) (transfer.Download, error) {
		return r.app.Jury.Source(q, q.caller, in.Slug, in.Name, in.File)
	})
	handle(r, tag, route{
		at: "PUT /v1/problems/{slug}/programs/{name}", id: "set-program", access: access.ProblemManagers, localized: true, takes: form(),
		summary: "Add or replace a program, once it has been run on the tests",
	}, func(q *request, in *struct {
		BySlug
		ByName
		wire.ProgramOptions
	}) (wire.Programs, error) {
		return r.app.Jury.SetProgram(q, q.caller, in.Slug, in.Name, q.parts(), in.ProgramOptions)
	})
	handle(r, tag, route{
		at: "PATCH /v1/problems/{slug}/programs/{name}", id: "update-program", access: access.ProblemManagers, localized: true,
		summary: "Change a wrong solution's label or sentence",
	}, func(q *request, in *struct {
		BySlug
		ByName
		Body wire.ProgramPatch
	}) (wire.Programs, error) {
		return r.app.Jury.UpdateProgram(q, q.caller, in.Slug, in.Name, in.Body)
	})
	handle(r, tag, route{
		at: "DELETE /v1/problems/{slug}/programs/{name}", id: "remove-program", access: access.ProblemManagers, localized: true,
		summary: "Remove a program",
	}, func(q *request, in *struct {
		BySlug
		ByName
	}) (wire.Programs, error) {
		return r.app.Jury.RemoveProgram(q, q.caller, in.Slug, in.Name)
	})
	handle(r, tag, route{
		at: "GET /v1/problems/{slug}/input-format", id: "get-input-format", access: access.ProblemManagers,
		summary: "Read the input format, or a draft that is inferred from the tests",
	}, func(q *request, in *BySlug) (wire.InputFormat, error) {
		return r.app.Jury.InputFormat(q, q.caller, in.Slug)
	})
	handle(r, tag, route{
		at: "PUT /v1/problems/{slug}/input-format", id: "set-input-format", access: access.ProblemManagers, maxJSON: 1 << 20,
		summary: "Confirm an input format, which must accept every test",
	}, func(q *request, in *struct {
		BySlug
		Body wire.NewInputFormat
	}) (wire.InputFormat, error) {
		return r.app.Jury.SetInputFormat(q, q.caller, in.Slug, in.Body)
	})
	handle(r, tag, route{
		at: "DELETE /v1/problems/{slug}/input-format", id: "remove-input-format", access: access.ProblemManagers, localized: true,
		summary: "Remove the input format",
	}, func(q *request, in *BySlug) (wire.Problem, error) {
		if err := r.app.Jury.RemoveInputFormat(q, q.caller, in.Slug); err != nil {
			return wire.Problem{}, err
		}
		return r.app.Problems.Get(q, q.caller, in.Slug)
	})
	handle(r, tag, route{
		at: "POST /v1/submissions/{id}/shrink", id: "shrink-hidden-test", access: access.ProblemManagers, localized: true,
		summary: "Shrink a hidden test that a program fails, for staff alone",
	}, func(q *request, in *ByID) (wire.Explanation, error) {
		return r.app.Jury.ShrinkHidden(q, q.caller, in.ID)
	})
}
