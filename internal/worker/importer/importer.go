// Package importer turns an upload into revisions of problems. The upload is one or more problem packages
// (package.go), or inputs with a reference program that answers them (solution.go).
package importer

import (
	"context"
	"errors"
	"time"

	"golang.org/x/time/rate"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/formats/archive"
	"github.com/airjudge/airjudge/internal/formats/upload"
	"github.com/airjudge/airjudge/internal/judge/runner"
	"github.com/airjudge/airjudge/internal/store"
)

// Host is what the worker offers an import.
type Host struct {
	// Slot is nil on a worker with no sandbox. A package is then installed without running its programs,
	// and inputs that need a reference program are an error.
	Slot *runner.Slot
	// LanguagesFor lists the languages in which a package's programs can be run here. It returns an error
	// if the package, whose checker may be nil, should wait or go to another worker.
	LanguagesFor func(context.Context, *problem.Revision) ([]string, error)
}

// importer is one try at an import.
type importer struct {
	store.Import
	store  *store.Store
	host   Host
	spool  *blob.Spool
	report store.ImportReport
	// current is the slug of the package that is being run, where there are several.
	current string
	// progressRate spaces out the writes of progress within a stage.
	progressRate rate.Sometimes
}

// Install changes the problems and ends the job, in one commit. If the upload is at fault it changes nothing,
// and returns the report for the caller to store. An error is a fault of the worker.
func Install(ctx context.Context, s *store.Store, lease job.Lease, stored store.Import, host Host) (refused *store.ImportReport, err error) {
	spool, err := blob.NewSpool()
	if err != nil {
		return nil, err
	}
	defer spool.Close()
	im := &importer{Import: stored, store: s, host: host, spool: spool, progressRate: rate.Sometimes{Interval: 300 * time.Millisecond}}
	err = im.install(ctx, lease)
	if flaws, isRefusal := errors.AsType[*archive.Error](err); isRefusal {
		im.report.Errors = flaws.Findings
		return &im.report, nil
	}
	return nil, err
}

// refusal is what is wrong with the upload, as opposed to the worker. With no findings it is nil.
func refusal(findings ...problem.Finding) error {
	if len(findings) == 0 {
		return nil
	}
	return &archive.Error{Findings: findings}
}

func checkRevision(revision *problem.Revision) error {
	if err := upload.CheckRevision(revision); err != nil {
		return refusal(archive.Finding("", "invalid_revision", "%v", err))
	}
	return nil
}

func (im *importer) install(ctx context.Context, lease job.Lease) error {
	files, err := im.unpack(ctx)
	if err != nil {
		return err
	}
	edits, err := im.prepare(ctx, files)
	if err != nil {
		return err
	}
	im.setProgress(ctx, "storing", 0, 1)
	return im.store.Transact(ctx, func(tx *store.Store) error {
		report := im.report
		for _, edit := range edits {
			edit.AuthorID = im.AuthorID
			edit.Blobs = im.spool
			edited, err := tx.EditProblem(ctx, edit)
			if err != nil {
				return err
			}
			report.Add(edited.Slug, edited.Revision)
		}
		return tx.RecordImport(ctx, lease, im.ID, report)
	})
}

func (im *importer) prepare(ctx context.Context, files []archive.File) ([]store.Edit, error) {
	if im.Request.Solution == nil {
		return im.preparePackages(ctx, files)
	}
	edit, err := im.prepareInputs(ctx, files)
	return []store.Edit{edit}, err
}

func (im *importer) unpack(ctx context.Context) ([]archive.File, error) {
	collector := archive.NewCollector(im.spool)
	collector.Encoding = im.Request.Encoding
	for i, file := range im.Request.Files {
		im.setProgress(ctx, "unpacking", i, len(im.Request.Files))
		content, err := im.store.Open(ctx, file.Content)
		if err != nil {
			return nil, err
		}
		if err := errors.Join(collector.Add(file.Name, content), content.Close()); err != nil {
			return nil, err
		}
	}
	return collector.Files(), nil
}

// setProgress stores the start of each stage, and a few steps a second.
func (im *importer) setProgress(ctx context.Context, stage string, done, total int) {
	save := func() {
		im.Progress = &store.ImportProgress{Stage: stage, Done: done, Total: total, Problem: im.current}
		_ = im.store.SetImportProgress(ctx, im.ID, *im.Progress) // The import can do without.
	}
	if im.Progress == nil || im.Progress.Stage != stage {
		save()
	} else {
		im.progressRate.Do(save)
	}
}
