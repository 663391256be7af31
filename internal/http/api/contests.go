package api

import (
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/contests"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/domain/access"
)

func (r *routes) contests() {
	const tag = "Contests"
	handle(r, tag, route{
		at: "GET " + assignmentPath + "/scoreboard", id: "get-scoreboard",
		summary: "Read the scoreboard: for staff and, in a contest, for all who can see it",
	}, func(q *request, in *struct {
		ByAssignment
		wire.ScoreboardOptions
	}) (wire.Scoreboard, error) {
		return r.app.Contests.Scoreboard(q, q.caller, in.Course, in.Assignment, in.ScoreboardOptions)
	})
	handle(r, tag, route{
		at: "POST " + assignmentPath + "/thaw", id: "thaw", access: access.Users,
		summary: "End the freeze, as a teacher",
	}, func(q *request, in *ByAssignment) (wire.Scoreboard, error) {
		return r.app.Contests.Thaw(q, q.caller, in.Course, in.Assignment)
	})
	handle(r, tag, route{
		at: "GET " + assignmentPath + "/reveal", id: "get-reveal", access: access.Users,
		summary: "Read the steps from the frozen board to the final one, as staff",
	}, func(q *request, in *ByAssignment) (wire.Reveal, error) {
		return r.app.Contests.Reveal(q, q.caller, in.Course, in.Assignment)
	})
	handleFile(r, tag, route{
		at: "GET " + assignmentPath + "/event-feed", id: "get-event-feed", access: access.Users, localized: true,
		summary: "Download the CLICS event feed as it stands, as staff",
	}, contests.FeedType, func(q *request, in *ByAssignment) (transfer.Download, error) {
		return r.app.Contests.EventFeed(q, q.caller, in.Course, in.Assignment)
	})
}
