package api

import (
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/domain/access"
)

func (r *routes) class() {
	const tag = "Class"
	handle(r, tag, route{
		at: "POST /v1/roster", id: "import-roster", access: access.Admins, takes: form(),
		summary: "Make accounts from a roster in .xlsx or CSV",
	}, func(q *request, in *wire.RosterOptions) (wire.Roster, error) {
		return r.app.Accounts.ImportRoster(q, q.caller, q.parts(), *in)
	})
	handle(r, tag, route{
		at: "GET /v1/grades", id: "get-grades", access: access.Admins,
		summary: "Give each student's best or last result",
	}, func(q *request, in *struct {
		wire.GradeOptions
		wire.GradePage
	}) (wire.Grades, error) {
		return r.app.Grades.Get(q, q.caller, in.GradeOptions, in.GradePage)
	})
	handleFile(r, tag, route{
		at: "GET /v1/grades.csv", id: "download-grades", access: access.Admins,
		summary: "Download the grades for a spreadsheet",
	}, "text/csv", func(q *request, in *wire.GradeOptions) (transfer.Download, error) {
		return r.app.Grades.CSV(q, q.caller, *in)
	})
}
