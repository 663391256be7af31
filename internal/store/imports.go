package store

import (
	"context"
	"errors"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/store/db"
)

// Import is a package, or inputs with a reference program, for a worker to take in.
// A checker that waits to be built is stored as one too, and so is an Inquiry.
type Import struct {
	ID, AuthorID int64
	Request      ImportRequest
	Progress     *ImportProgress
	// Report is nil until the job has ended.
	Report    *ImportReport
	Running   bool
	CreatedAt time.Time
}

// ImportRequest is what an admin sent. Its JSON form is the stored format.
type ImportRequest struct {
	// Files are as they were uploaded, archives still packed.
	Files []problem.File `json:"files"`
	Slug  string         `json:"slug,omitempty"`
	Draft bool           `json:"draft,omitempty"`
	// CourseID is the course of a new problem. Where it is set, no problem of any other is changed.
	CourseID int64 `json:"course_id,omitempty"`
	// Encoding is that of the names in the archives.
	Encoding string `json:"encoding,omitempty"`

	// Solution is set where it is to answer the inputs in Files.
	Solution     *blob.Ref `json:"solution,omitempty"`
	SolutionName string    `json:"solution_name,omitempty"`
	Language     string    `json:"language,omitempty"`
	Visibility   string    `json:"visibility,omitempty"`
	Mode         string    `json:"mode,omitempty"`
	Raw          bool      `json:"raw,omitempty"`

	// Protocol is set where Files are a checker in Language, which is only to be built.
	Protocol problem.Protocol `json:"protocol,omitempty"`

	Inquiry *Inquiry `json:"inquiry,omitempty"`
}

// ImportProgress is how far an import has come. Its JSON form is the stored format.
type ImportProgress struct {
	Stage string `json:"stage"`
	Done  int    `json:"done"`
	Total int    `json:"total"`
	// Problem is set where the import has several.
	Problem string `json:"problem,omitempty"`
}

// ImportReport is how an import ended: with Errors, or with a Revision. Its JSON form is the stored format.
type ImportReport struct {
	Slug     string `json:"slug,omitempty"`
	Revision int    `json:"revision,omitempty"`
	// Others are the problems after the first, of an upload with several packages.
	Others   []ImportedProblem `json:"others,omitempty"`
	Errors   []problem.Finding `json:"errors,omitempty"`
	Warnings []problem.Finding `json:"warnings,omitempty"`
	Examples []ImportExample   `json:"examples,omitempty"`
	Reply    Reply             `json:"reply,omitzero"`
}

// ImportedProblem is a revision that an import made. Its JSON form is the stored format.
type ImportedProblem struct {
	Slug     string `json:"slug"`
	Revision int    `json:"revision"`
}

// Add notes a revision that the import made.
func (r *ImportReport) Add(slug string, revision int) {
	if r.Slug != "" {
		r.Others = append(r.Others, ImportedProblem{Slug: slug, Revision: revision})
		return
	}
	r.Slug = slug
	r.Revision = revision
}

// ImportExample is how one of a package's example submissions fared. Its JSON form is the stored format.
type ImportExample struct {
	Path       string `json:"path"`
	Language   string `json:"language"`
	Label      string `json:"label"`
	Verdict    string `json:"verdict"`
	OK         bool   `json:"ok"`
	Note       string `json:"note"`
	Unlabelled bool   `json:"unlabelled,omitempty"`
}

// CreateImport stores an upload, with a job of the given kind.
func (s *Store) CreateImport(ctx context.Context, kind job.Kind, authorID int64, request ImportRequest, blobs blob.Source, route job.Route) (queued Queued, err error) {
	var refs []blob.Ref
	for _, file := range request.Files {
		refs = append(refs, file.Content)
	}
	if request.Solution != nil {
		refs = append(refs, *request.Solution)
	}
	if request.Inquiry != nil {
		refs = append(refs, request.Inquiry.blobs()...)
	}
	err = s.Transact(ctx, func(tx *Store) error {
		id, err := tx.sql.CreateImport(ctx, db.CreateImportParams{AuthorID: authorID, Request: encode(request)})
		if err != nil {
			return err
		}
		if err := tx.holdBlobs(ctx, holder{importID: &id}, refs, blobs); err != nil {
			return err
		}
		// With no owner it goes next, and not behind its author's long rejudge.
		ticket, err := tx.Enqueue(ctx, kind, id, 0, route)
		if err != nil {
			return err
		}
		queued = Queued{ID: id, Job: ticket}
		return tx.sql.SetImportJob(ctx, db.SetImportJobParams{ID: id, JobID: ticket.ID})
	})
	return queued, wrap("store an import", err)
}

// DropImport deletes an import with its job, whatever has become of that.
func (s *Store) DropImport(ctx context.Context, queued Queued) error {
	// The job goes first, as in RecordImport, so that the two cannot deadlock.
	err := s.onQueue(ctx,
		exec((*db.Queries).DeleteJob, queued.Job.ID),
		exec((*db.Queries).DeleteImport, db.DeleteImportParams{ID: queued.ID, JobID: queued.Job.ID}))
	return wrap("drop an import", err)
}

// Import finds one by its id.
func (s *Store) Import(ctx context.Context, id int64) (Import, error) {
	row, err := s.sql.FindImport(ctx, id)
	if err != nil {
		return Import{}, wrap("find an import", err)
	}
	found := Import{ID: row.ID, AuthorID: row.AuthorID, Running: row.Running, CreatedAt: row.CreatedAt}
	err = errors.Join(decode(row.Request, &found.Request), decode(row.Progress, &found.Progress), decode(row.Report, &found.Report))
	return found, wrap("read an import", err)
}

// SetImportProgress tells those who watch how far an import has come.
func (s *Store) SetImportProgress(ctx context.Context, id int64, progress ImportProgress) error {
	err := s.sql.SetImportProgress(ctx, db.SetImportProgressParams{ID: id, Progress: encode(progress)})
	return wrap("note an import's progress", err)
}

// RecordImport stores an import's report, and lets go of the upload unless its job failed and may be retried.
func (s *Store) RecordImport(ctx context.Context, lease job.Lease, id int64, report ImportReport) error {
	params := db.RecordImportParams{ID: id, JobID: lease.JobID, Report: encode(report)}
	return wrap("record an import", s.finishWith(ctx, lease, exec((*db.Queries).RecordImport, params)))
}
