package api

import (
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/domain/access"
)

func (r *routes) challenges() {
	const tag = "Challenges"
	handle(r, tag, route{
		at: "GET /v1/problems/{slug}/challenges", id: "list-failed-challenges", access: access.ProblemManagers,
		summary: "List the accepted programs that fail on a fresh input, newest first",
	}, func(q *request, in *struct {
		BySlug
		wire.Page
	}) (wire.List[wire.FailedChallenge], error) {
		return r.app.Challenges.Failed(q, q.caller, in.Slug, in.Page)
	})
	handle(r, tag, route{
		at: "POST /v1/submissions/{id}/challenge/test", id: "add-challenge-test", access: access.ProblemManagers,
		summary: "Add another input that an accepted program fails on as a hidden test, and preview the rejudge",
	}, func(q *request, in *struct {
		ByID
		Waiting
		Group string `query:"group" doc:"The group that the test joins. A problem with points needs it, unless there is only one safe choice."`
	}) (wire.AddedChallengeTest, error) {
		return r.app.Challenges.AddTest(q, q.caller, in.ID, in.Group, in.options())
	})
}
