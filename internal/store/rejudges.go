package store

import (
	"context"
	"math"
	"time"

	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/store/db"
)

// ticketsToWake is how many of a rejudge's jobs are announced. Workers that are awake find the rest.
const ticketsToWake = 100

// Rejudge is how far one has come.
type Rejudge struct {
	ID             int64
	Problem        string
	Revision       int
	Author         string
	Ended, Preview bool
	// Results is "staged", "applied" or "cancelled".
	Results                      string
	Total, Done, Changed, Errors int
	CreatedAt                    time.Time
}

// NewRejudge picks submissions by the filters that are set.
type NewRejudge struct {
	ProblemID, AuthorID int64
	Revision            int
	Preview             bool
	// Answers is the route of rejudged answers. A program needs its own language besides.
	Answers job.Route

	UserID            int64
	Verdict, Language string
	Since, Until      *time.Time
	Submissions       []int64
	Outdated          bool
}

// CreateRejudge queues a job for each submission, and returns some of them to wake workers with.
func (s *Store) CreateRejudge(ctx context.Context, n NewRejudge) (id int64, tickets []job.Ticket, err error) {
	err = s.Transact(ctx, func(tx *Store) error {
		id, err = tx.sql.CreateRejudge(ctx, db.CreateRejudgeParams{ProblemID: n.ProblemID, Revision: n.Revision, AuthorID: n.AuthorID, Preview: n.Preview})
		if err != nil {
			return err
		}
		rows, err := tx.sql.QueueRejudge(ctx, db.QueueRejudgeParams{
			RejudgeID:     id,
			ProblemID:     n.ProblemID,
			Revision:      n.Revision,
			AuthorID:      n.AuthorID,
			UserID:        n.UserID,
			Verdict:       n.Verdict,
			Language:      n.Language,
			Since:         n.Since,
			Until:         n.Until,
			SubmissionIDs: n.Submissions,
			Outdated:      n.Outdated,
			Kind:          string(job.Rejudge),
			AnswersLane:   string(n.Answers.Lane),
			ProgramsLane:  string(job.Background),
			Needs:         n.Answers.Needs,
			MaxRows:       ticketsToWake,
		})
		tickets = list.Map(rows, func(row db.QueueRejudgeRow) job.Ticket { return job.Ticket{ID: row.ID, Lane: job.Lane(row.Lane)} })
		return err
	})
	return id, tickets, wrap("create a rejudge", err)
}

// Rejudge finds one by its id.
func (s *Store) Rejudge(ctx context.Context, id int64) (Rejudge, error) {
	rows, err := s.sql.Rejudges(ctx, db.RejudgesParams{ID: &id, Before: math.MaxInt64, MaxRows: 1})
	if err == nil && len(rows) == 0 {
		err = ErrNotFound
	}
	if err != nil {
		return Rejudge{}, wrap("find a rejudge", err)
	}
	return rejudgeOf(rows[0]), nil
}

// Rejudges lists those of one problem, or with no slug of all, newest first.
// Unless courseIDs is nil, only the problems of those courses are meant.
func (s *Store) Rejudges(ctx context.Context, slug string, courseIDs []int64, page Page) ([]Rejudge, error) {
	rows, err := s.sql.Rejudges(ctx, db.RejudgesParams{Slug: slug, CourseIDs: courseIDs, Before: page.before(), MaxRows: page.Limit})
	return list.Map(rows, rejudgeOf), wrap("list rejudges", err)
}

func rejudgeOf(row db.RejudgesRow) Rejudge {
	return Rejudge{
		ID:        row.ID,
		Problem:   row.Slug,
		Revision:  row.Revision,
		Author:    row.Author,
		Ended:     row.Remaining == 0,
		Preview:   row.Preview,
		Results:   row.Results,
		Total:     row.Total,
		Done:      row.Total - row.Remaining,
		Changed:   row.Changed,
		Errors:    row.Errors,
		CreatedAt: row.CreatedAt,
	}
}

// RejudgeEnded is cheap enough to ask after every result.
func (s *Store) RejudgeEnded(ctx context.Context, id int64) (bool, error) {
	var hasJobs bool
	if err := s.onQueue(ctx, query((*db.Queries).RejudgeHasJobs, id, &hasJobs)); err != nil {
		return false, wrap("find a rejudge's jobs", err)
	}
	return !hasJobs, nil
}

// RejudgeChange is a verdict or a score that a rejudge changed, or would.
type RejudgeChange struct {
	SubmissionID            int64
	User                    string
	Before, After           submission.Verdict
	ScoreBefore, ScoreAfter *float64
}

// RejudgeChanges lists the verdicts and scores that differ, by submission.
func (s *Store) RejudgeChanges(ctx context.Context, id int64, page Page) ([]RejudgeChange, error) {
	rows, err := s.sql.RejudgeChanges(ctx, db.RejudgeChangesParams{ID: id, After: page.Cursor, MaxRows: page.Limit})
	return list.Map(rows, changeOf), wrap("list a rejudge's changes", err)
}

func changeOf(row db.RejudgeChangesRow) RejudgeChange {
	return RejudgeChange{
		SubmissionID: row.SubmissionID,
		User:         row.Name,
		Before:       submission.Verdict(orZero(row.PreviousVerdict)),
		After:        submission.Verdict(row.Verdict),
		ScoreBefore:  row.PreviousScore,
		ScoreAfter:   row.Score,
	}
}

// ApplyRejudge makes staged results count. It returns ErrNotFound unless they are staged and all in.
func (s *Store) ApplyRejudge(ctx context.Context, id int64) (followUps []job.Ticket, err error) {
	err = s.Transact(ctx, func(tx *Store) error {
		marked, err := tx.sql.MarkRejudgeApplied(ctx, id)
		if err != nil {
			return err
		}
		if marked == 0 {
			return ErrNotFound
		}
		followUps, err = tx.countJudgements(ctx, ticketsToWake, exec((*db.Queries).NominateRejudge, id))
		return err
	})
	return followUps, wrap("apply a rejudge", err)
}

// CancelRejudge drops staged results and whatever is still to be graded. With neither, it returns ErrNotFound.
func (s *Store) CancelRejudge(ctx context.Context, id int64) error {
	cancelled, err := s.sql.CancelRejudge(ctx, id)
	return wrapChange("cancel a rejudge", cancelled, err)
}
