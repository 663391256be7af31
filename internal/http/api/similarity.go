package api

import (
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/domain/access"
)

func (r *routes) similarity() {
	const tag = "Similar programs"
	const similarity = assignmentPath + "/similarity"
	handle(r, tag, route{
		at: "GET " + similarity, id: "get-similarity", access: access.Users,
		summary: "List the most alike of the programs that count, as staff",
	}, func(q *request, in *struct {
		ByAssignment
		Waiting
	}) (wire.Similarity, error) {
		return r.app.Similar.List(q, q.caller, in.Course, in.Assignment, in.options())
	})
	handle(r, tag, route{
		at: "GET " + similarity + "/{problem}/{user}/{other}", id: "compare-programs", access: access.Users,
		summary: "Read two students' programs with the passages that they share, as staff",
	}, func(q *request, in *struct {
		ByAssignment
		Problem string `path:"problem"`
		User    string `path:"user"`
		Other   string `path:"other"`
	}) (wire.Comparison, error) {
		return r.app.Similar.Compare(q, q.caller, in.Course, in.Assignment, in.Problem, in.User, in.Other)
	})
}
