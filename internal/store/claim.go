package store

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/store/db"
)

// sandboxLanes hold the jobs that need a worker with a sandbox.
var sandboxLanes = texts(job.Checks, job.Programs, job.Searches, job.Background, job.Challenges)

// Claimed is a job that a worker holds.
type Claimed struct {
	job.Lease
	Kind    job.Kind
	Lane    job.Lane
	Subject int64
	// OwnerID is whose turn it takes: a user's id, a webhook's id negated, or 0.
	OwnerID int64
	// RejudgeID is 0 but for a rejudge.
	RejudgeID int64
	// Tries includes this one, and Cause says why the one before failed.
	Tries int
	Cause string
	// Grading is set for a grade or a rejudge whose submission still exists.
	Grading *Grading
}

// Grading is all that is needed to grade a submission.
type Grading struct {
	ProblemID                   int64
	Engine                      string
	SubmittedRevision, Revision int
	// Language is empty for answers.
	Language    string
	Source      blob.Ref
	Answers     []submission.Answer
	SubmittedAt time.Time
}

// Claimant is a worker that asks for jobs.
type Claimant struct {
	Worker string
	Term   time.Duration
}

// Wanted says which of a lane's jobs a worker will take.
type Wanted struct {
	Lane      job.Lane
	Limit     int
	Languages []string
	// MaxFailures leaves out jobs that have failed more often.
	MaxFailures int
	// SkipKinds leaves out jobs of these kinds.
	SkipKinds []job.Kind
	// MinAge leaves out newer jobs.
	MinAge time.Duration
}

// Claim takes the jobs whose turn has come.
func (s *Store) Claim(ctx context.Context, by Claimant, wanted Wanted) ([]Claimed, error) {
	return s.claim(ctx, by, exec((*db.Queries).PickInTurn, db.PickInTurnParams{
		Lane:        wanted.Lane,
		Languages:   wanted.Languages,
		SkipKinds:   texts(wanted.SkipKinds...),
		MaxFailures: wanted.MaxFailures,
		MinAge:      wanted.MinAge,
		MaxRows:     wanted.Limit,
	}))
}

// ClaimByID takes those of the jobs that nobody has tried.
func (s *Store) ClaimByID(ctx context.Context, by Claimant, ids []int64) ([]Claimed, error) {
	return s.claim(ctx, by, exec((*db.Queries).PickByID, ids))
}

// ClaimDeliveries takes one delivery for each receiver, except those whose OwnerID is in busy.
func (s *Store) ClaimDeliveries(ctx context.Context, by Claimant, busy []int64) ([]Claimed, error) {
	return s.claim(ctx, by, exec((*db.Queries).PickDeliveries, busy))
}

// ClaimStranded takes jobs that have waited so long for a language that no worker has ever had, and that
// none is testing. A job whose workers are only away is never stranded.
func (s *Store) ClaimStranded(ctx context.Context, by Claimant, patience time.Duration) ([]Claimed, error) {
	return s.claim(ctx, by, exec((*db.Queries).PickStranded, db.PickStrandedParams{Lanes: sandboxLanes, Patience: patience}))
}

// ClaimWithdrawn takes jobs that need a withdrawn language, unless a worker is bringing it back.
func (s *Store) ClaimWithdrawn(ctx context.Context, by Claimant) ([]Claimed, error) {
	return s.claim(ctx, by, exec((*db.Queries).PickWithdrawn, sandboxLanes))
}

// claim leases the jobs that pick locks.
func (s *Store) claim(ctx context.Context, by Claimant, pick step) ([]Claimed, error) {
	token := rand.Text()
	var gradingRows []db.PickedGradingsRow
	var leased []db.LeaseJobsRow
	err := s.onQueue(ctx,
		pick,
		query((*db.Queries).PickedGradings, gradingKinds, &gradingRows),
		query((*db.Queries).LeaseJobs, db.LeaseJobsParams{Token: token, Worker: by.Worker, Term: by.Term}, &leased))
	if err != nil {
		return nil, wrap("claim jobs", err)
	}
	gradings := make(map[int64]*Grading, len(gradingRows))
	for _, row := range gradingRows {
		gradings[row.JobID], err = gradingOf(row)
		if err != nil {
			return nil, wrap("claim jobs", err)
		}
	}
	return list.Map(leased, func(row db.LeaseJobsRow) Claimed {
		return Claimed{
			Lease:     job.Lease{JobID: row.ID, Token: token},
			Kind:      job.Kind(row.Kind),
			Lane:      job.Lane(row.Lane),
			Subject:   row.Subject,
			OwnerID:   row.OwnerID,
			RejudgeID: row.RejudgeID,
			Tries:     row.Tries,
			Cause:     row.Cause,
			Grading:   gradings[row.ID],
		}
	}), nil
}

func gradingOf(row db.PickedGradingsRow) (*Grading, error) {
	grading := &Grading{
		ProblemID:         row.ProblemID,
		Engine:            row.Engine,
		SubmittedRevision: row.SubmittedRevision,
		Revision:          row.Revision,
		Language:          orZero(row.Language),
		Source:            refOf(row.SourceHash, orZero(row.SourceSize)),
		SubmittedAt:       row.CreatedAt,
	}
	return grading, decode(row.Answers, &grading.Answers)
}
