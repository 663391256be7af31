package api

import (
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/domain/access"
)

func (r *routes) mistakes() {
	const tag = "Class"
	const groups = "/v1/problems/{slug}/mistake-groups"
	handle(r, tag, route{
		at: "GET /v1/problems/{slug}/mistakes", id: "list-mistakes", access: access.ProblemManagers, localized: true,
		summary: "List the mistakes that students make most",
	}, func(q *request, in *struct {
		BySlug
		wire.CourseScope
	}) (wire.Mistakes, error) {
		if err := r.app.Mistakes.ExplainClass(q, q.caller, in.Slug, in.Course); err != nil {
			return wire.Mistakes{}, err
		}
		return r.app.Mistakes.Counts(q, q.caller, in.Slug, in.Course)
	})
	handle(r, tag, route{
		at: "GET " + groups, id: "list-mistake-groups", access: access.Users, localized: true,
		summary: "Group students' wrong programs by how they behave, as staff",
	}, func(q *request, in *struct {
		BySlug
		wire.MistakeGroupFilter
		Waiting
	}) (wire.MistakeGroups, error) {
		return r.app.Mistakes.Groups(q, q.caller, in.Slug, in.MistakeGroupFilter, in.options())
	})
	handle(r, tag, route{
		at: "PUT " + groups + "/{id}/sentence", id: "set-group-sentence", access: access.ProblemManagers,
		summary: "Write the sentence that makes a group a known mistake",
	}, func(q *request, in *struct {
		BySlug
		ByID
		wire.CourseScope
		Body wire.GroupSentence
	}) (wire.Mistake, error) {
		return r.app.Mistakes.SetSentence(q, q.caller, in.Slug, in.Course, in.ID, in.Body)
	})
	handleRaw(r, tag, route{
		at: "DELETE " + groups + "/{id}/sentence", id: "remove-group-sentence", access: access.ProblemManagers,
		summary: "Remove a group's sentence",
	}, "", func(q *request, in *struct {
		BySlug
		ByID
		wire.CourseScope
	}) error {
		return r.app.Mistakes.RemoveSentence(q, q.caller, in.Slug, in.Course, in.ID)
	})
}
