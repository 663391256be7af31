package web

import (
	"net/url"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/app/wait"
	"github.com/airjudge/airjudge/internal/domain/refusal"
)

func showPackageForm(r *request) error {
	choice, err := r.courseChoice()
	if err != nil {
		return err
	}
	return r.render("admin_package", struct {
		Slug   string
		Course courseChoice
	}{r.Query("slug"), choice})
}

func importPackage(r *request) error {
	return r.withOptions(func(form url.Values, files transfer.Parts) error {
		options := wire.ImportOptions{Slug: form.Get("slug"), Course: form.Get("course"), Draft: form.Has("draft"), Encoding: form.Get("encoding")}
		return r.followImport(r.app.Imports.ImportPackage(r.ctx, r.caller, files, options, wait.Options{}))
	})
}

func (r *request) followImport(job wire.Import, err error) error {
	if err != nil {
		return err
	}
	return r.redirect("/admin/imports/" + job.ID)
}

type importPage struct {
	wire.Import
	// Drafts are the slugs of the saved problems that are drafts now.
	Drafts map[string]bool
	// Course is for a contest, once an import has brought several problems.
	Course courseChoice
}

func showImport(r *request) error {
	job, err := r.app.Imports.Get(r.ctx, r.caller, r.Param("id"), wait.Options{})
	if err != nil {
		return err
	}
	page := importPage{Import: job}
	if page.Drafts, err = r.draftsAmong(job.Slugs()); err != nil {
		return err
	}
	if len(job.Problems) > 0 {
		if page.Course, err = r.courseChoice(); err != nil {
			return err
		}
	}
	return r.renderLive("admin_import", page, job.State.Ended())
}

func (r *request) draftsAmong(slugs []string) (map[string]bool, error) {
	drafts := map[string]bool{}
	for _, slug := range slugs {
		p, err := r.app.Problems.Get(r.ctx, r.caller, slug)
		// The reader may have left the problem's course since.
		if err != nil && !refusal.Is(err, refusal.NotFound) {
			return nil, err
		}
		if p.Draft {
			drafts[slug] = true
		}
	}
	return drafts, nil
}

func sendPackage(r *request) error {
	return r.download(r.app.Imports.Export(r.ctx, r.caller, r.Param("slug"), wire.ExportOptions{Legacy: r.Query("legacy") == "true"}))
}
