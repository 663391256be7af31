package store

import (
	"bytes"
	"context"
	"crypto/sha256"

	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/store/db"
)

// ComparisonRequest has the programs to compare, a problem at a time. Its JSON form is the stored format.
type ComparisonRequest []ComparedProblem

// ComparedProblem has one program from each student.
type ComparedProblem struct {
	Slug     string            `json:"slug"`
	Starter  []problem.File    `json:"starter"`
	Programs []ComparedProgram `json:"programs"`
}

// ComparedProgram is one student's. One that turns out to be answers is passed over.
type ComparedProgram struct {
	User         string `json:"user"`
	SubmissionID int64  `json:"submission"`
}

// ComparisonReport is what a comparison found. Its JSON form is the stored format.
type ComparisonReport struct {
	Compared int              `json:"compared"`
	Pairs    []SimilarPair    `json:"pairs"`
	Clusters []SimilarCluster `json:"clusters"`
	Skipped  []SkippedProgram `json:"skipped"`
}

// SimilarPair is two students' programs for one problem.
type SimilarPair struct {
	Problem string   `json:"problem"`
	Users   []string `json:"users"`
	Score   float64  `json:"score"`
	Short   bool     `json:"short"`
}

// SimilarCluster is a group of students whose programs are alike.
type SimilarCluster struct {
	Problem string   `json:"problem"`
	Users   []string `json:"users"`
}

// SkippedProgram is one that was not compared.
type SkippedProgram struct {
	Problem string `json:"problem"`
	User    string `json:"user"`
	Reason  string `json:"reason"`
}

// The states of a comparison.
const (
	comparisonDone   = "done"
	comparisonFailed = "failed"
)

// Comparison is how a request stands.
type Comparison struct {
	Done, Failed, Running bool
	// Report is an earlier request's, or empty, unless it is Done.
	Report ComparisonReport
	// Job is set if this call queued it.
	Job job.Ticket
}

// Compare has an assignment's programs compared, unless the same ones have been, or another comparison is under way.
func (s *Store) Compare(ctx context.Context, assignmentID int64, request ComparisonRequest) (found Comparison, err error) {
	document := encode(request)
	digest := sha256.Sum256(document)
	err = s.Transact(ctx, func(tx *Store) error {
		requested, err := tx.sql.RequestComparison(ctx, db.RequestComparisonParams{AssignmentID: assignmentID, Request: document, Digest: digest[:]})
		if err != nil {
			return err
		}
		if requested > 0 {
			if found.Job, err = tx.Enqueue(ctx, job.Compare, assignmentID, 0, job.Route{Lane: job.Light}); err != nil {
				return err
			}
			if err := tx.sql.SetComparisonJob(ctx, db.SetComparisonJobParams{AssignmentID: assignmentID, JobID: found.Job.ID}); err != nil {
				return err
			}
		}
		row, err := tx.sql.FindComparison(ctx, assignmentID)
		if err != nil {
			return err
		}
		isThis := bytes.Equal(row.Digest, digest[:])
		found.Done = isThis && row.State == comparisonDone
		found.Failed = isThis && row.State == comparisonFailed
		found.Running = row.Running
		return decode(row.Report, &found.Report)
	})
	return found, wrap("ask for a comparison", err)
}

// ComparisonRequest returns what an assignment's comparison is to compare.
func (s *Store) ComparisonRequest(ctx context.Context, assignmentID int64) (request ComparisonRequest, err error) {
	document, err := s.sql.ComparisonRequest(ctx, assignmentID)
	if err == nil {
		err = decode(document, &request)
	}
	return request, wrap("read a comparison", err)
}

// RecordComparison ends the job with its report or, with nil, as failed.
func (s *Store) RecordComparison(ctx context.Context, lease job.Lease, assignmentID int64, report *ComparisonReport) error {
	params := db.RecordComparisonParams{AssignmentID: assignmentID, JobID: lease.JobID, State: comparisonFailed}
	if report != nil {
		params.State = comparisonDone
		params.Report = encode(report)
	}
	return wrap("record a comparison", s.finishWith(ctx, lease, exec((*db.Queries).RecordComparison, params)))
}
