package web

import (
	"net/url"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/app/wait"
)

// dryRun is what an upload would do, or why it cannot.
type dryRun struct {
	wire.Upload
	Slug    string
	Refusal *notice
	// Existing has the names of the problem's tests now, and Dropped those that the upload would remove.
	Existing map[string]bool
	Dropped  []string
}

func showUpload(r *request) error {
	page, err := r.programsPage()
	if err != nil {
		return err
	}
	return r.render("admin_upload", page)
}

func uploadOptions(form url.Values) wire.UploadOptions {
	return wire.UploadOptions{Visibility: form.Get("visibility"), Mode: form.Get("mode"), Raw: form.Has("raw"), Encoding: form.Get("encoding")}
}

// uploadTests is a dry run unless the address says to save.
func uploadTests(r *request) error {
	return r.withOptions(func(form url.Values, files transfer.Parts) error {
		options := uploadOptions(form)
		options.DryRun = r.Query("save") == ""
		upload, err := r.app.Tests.UploadFiles(r.ctx, r.caller, r.Param("slug"), files, options)
		switch {
		case hasFindings(err):
			return r.reply("admin_upload", "dry-run", dryRun{Refusal: r.refuse(err)})
		case err != nil || !options.DryRun:
			return r.finish(err, phrase("The tests are saved."), r.problemTab("/tests"))
		}
		return r.showDryRun(upload, options.Mode == "replace")
	})
}

func (r *request) showDryRun(upload wire.Upload, replacing bool) error {
	run := dryRun{Upload: upload, Slug: r.Param("slug"), Existing: map[string]bool{}}
	current, err := r.app.Tests.List(r.ctx, r.caller, run.Slug)
	if err != nil {
		return err
	}
	uploaded := map[string]bool{}
	for _, test := range upload.Tests {
		uploaded[test.Name] = true
	}
	for _, test := range current.Items {
		run.Existing[test.Name] = true
		if replacing && !uploaded[test.Name] {
			run.Dropped = append(run.Dropped, test.Name)
		}
	}
	return r.reply("admin_upload", "dry-run", run)
}

func uploadInputs(r *request) error {
	return r.withOptions(func(form url.Values, files transfer.Parts) error {
		parts := transfer.WithField("language", form.Get("language"), files)
		return r.followImport(r.app.Imports.UploadWithSolution(r.ctx, r.caller, r.Param("slug"), parts, uploadOptions(form), wait.Options{}))
	})
}
