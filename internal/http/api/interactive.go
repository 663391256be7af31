package api

import (
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/domain/access"
)

func (r *routes) interactive() {
	const tag = "Problems"
	handle(r, tag, route{
		at: "PUT /v1/problems/{slug}/interactor", id: "set-interactor", access: access.ProblemManagers, takes: form(),
		summary: "Have a program talk with each submission",
	}, func(q *request, in *struct {
		BySlug
		wire.CheckerOptions
	}) (wire.Problem, error) {
		return r.app.Problems.SetInteractor(q, q.caller, in.Slug, q.parts(), in.CheckerOptions)
	})
	handle(r, tag, route{
		at: "DELETE /v1/problems/{slug}/interactor", id: "remove-interactor", access: access.ProblemManagers,
		summary: "Have submissions read the tests' inputs again",
	}, func(q *request, in *BySlug) (wire.Problem, error) {
		return r.app.Problems.RemoveInteractor(q, q.caller, in.Slug)
	})
	handle(r, tag, route{
		at: "PUT /v1/problems/{slug}/dialogues", id: "set-dialogues", access: access.ProblemManagers, maxJSON: 8 << 20,
		summary: "Replace the sample dialogues",
	}, func(q *request, in *struct {
		BySlug
		Body wire.Dialogues
	}) (wire.Problem, error) {
		return r.app.Problems.SetDialogues(q, q.caller, in.Slug, in.Body)
	})
}
