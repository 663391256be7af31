package api

import (
	"net/http"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/domain/access"
)

func (r *routes) imports() {
	const tag = "Imports"
	handle(r, tag, route{
		at: "POST /v1/imports", id: "import-package", access: access.ProblemManagers, status: http.StatusCreated, idempotent: true, takes: form(),
		summary: "Import one or more ICPC or Polygon packages",
	}, func(q *request, in *struct {
		wire.ImportOptions
		Waiting
	}) (wire.Import, error) {
		return r.app.Imports.ImportPackage(q, q.caller, q.parts(), in.ImportOptions, in.options())
	})
	handle(r, tag, route{
		at: "POST /v1/problems/{slug}/tests/from-solution", id: "upload-with-solution", access: access.ProblemManagers, status: http.StatusCreated, idempotent: true, takes: form("solution", "language"),
		summary: "Upload inputs, with a reference program that answers them",
	}, func(q *request, in *struct {
		BySlug
		wire.UploadOptions
		Waiting
	}) (wire.Import, error) {
		return r.app.Imports.UploadWithSolution(q, q.caller, in.Slug, q.parts(), in.UploadOptions, in.options())
	})
	handle(r, tag, route{
		at: "GET /v1/imports/{id}", id: "get-import", access: access.ProblemManagers,
		summary: "Read an import's progress and report",
	}, func(q *request, in *struct {
		ByID
		Waiting
	}) (wire.Import, error) {
		return r.app.Imports.Get(q, q.caller, in.ID, in.options())
	})
	handleFile(r, tag, route{
		at: "GET /v1/problems/{slug}/export", id: "export-package", access: access.ProblemManagers,
		summary: "Download a problem as an ICPC package",
	}, "application/zip", func(q *request, in *struct {
		BySlug
		wire.ExportOptions
	}) (transfer.Download, error) {
		return r.app.Imports.Export(q, q.caller, in.Slug, in.ExportOptions)
	})
}
