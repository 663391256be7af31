package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/store/db"
)

// Submission is a submission with one of its judgements, usually the one that counts.
type Submission struct {
	ID, ProblemID, UserID, ServiceID int64
	Problem, Engine, User            string
	Feedback                         problem.Feedback
	Revision                         int
	// CourseID is the course whose work it is, and ProblemCourseID the one that manages its problem. Either may be 0.
	CourseID, ProblemCourseID int64
	// Assignment is nil where it was sent for none.
	Assignment *course.Assignment
	Ignored    bool
	// Language is empty for answers.
	Language  string
	Source    blob.Ref
	Reference *string
	CreatedAt time.Time
	JobID     int64
	// Lease is set while a worker grades it for the first time.
	Lease string
	// Judgement has no ID until then.
	Judgement Judgement
}

// Judgement is one grading of a submission.
type Judgement struct {
	submission.Result
	ID        int64
	RejudgeID *int64
	Revision  int
	// First means that the submission had no verdict before.
	Counts, First bool
	// Outdated means that the problem has since changed in a way that could change the result.
	Outdated      bool
	Explainable   bool
	Explanation   *submission.Explanation
	Challengeable bool
	Challenge     *submission.Challenge
	FollowUp      FollowUp
	CreatedAt     time.Time
}

// Submission finds one by its id.
func (s *Store) Submission(ctx context.Context, id int64) (Submission, error) {
	return batched(ctx, s, s.submissions, s.findSubmissions, id)
}

func (s *Store) findSubmissions(ctx context.Context, ids []int64) (map[int64]Submission, error) {
	found, err := s.readSubmissions(ctx, db.ReadSubmissionsParams{IDs: ids, WithTests: true})
	return indexBy(found, func(s Submission) int64 { return s.ID }), err
}

// AsJudged returns a submission with the judgement of that id.
func (s *Store) AsJudged(ctx context.Context, judgementID int64) (Submission, error) {
	id, err := s.sql.SubmissionOfJudgement(ctx, judgementID)
	if err != nil {
		return Submission{}, wrap("find a judgement", err)
	}
	found, err := s.readSubmissions(ctx, db.ReadSubmissionsParams{IDs: []int64{id}, JudgementIDs: []int64{judgementID}, WithTests: true})
	if err != nil {
		return Submission{}, err
	}
	if len(found) == 0 || found[0].Judgement.ID == 0 {
		return Submission{}, wrap("find a judgement", ErrNotFound) // It has just expired.
	}
	return found[0], nil
}

// Judgements returns a submission once for each judgement that is neither staged nor cancelled, newest first.
func (s *Store) Judgements(ctx context.Context, submissionID int64, page Page) ([]Submission, error) {
	ids, err := s.sql.JudgementIDs(ctx, db.JudgementIDsParams{SubmissionID: submissionID, Before: page.before(), MaxRows: page.Limit})
	if err != nil || len(ids) == 0 {
		return nil, wrap("list judgements", err)
	}
	return s.readSubmissions(ctx, db.ReadSubmissionsParams{IDs: []int64{submissionID}, JudgementIDs: ids, WithTests: true})
}

// Answers returns what a submission of answers holds.
func (s *Store) Answers(ctx context.Context, id int64) (answers []submission.Answer, err error) {
	document, err := s.sql.Answers(ctx, id)
	if err != nil {
		return nil, wrap("read answers", err)
	}
	err = decode(document, &answers)
	return answers, wrap("read answers", err)
}

// SubmissionFilter matches on the fields that are set.
type SubmissionFilter struct {
	ServiceID, UserID, ProblemID int64
	CourseID, AssignmentID       int64
	Verdict, Reference           string
	// ExamIDs are the only assignments that match.
	ExamIDs []int64
	// ReleasedOnly leaves out the exams that are not released.
	ReleasedOnly bool
}

// Submissions lists, without their tests and newest first, the submissions that match any of the filters.
func (s *Store) Submissions(ctx context.Context, page Page, filters ...SubmissionFilter) ([]Submission, error) {
	found := make([][]int64, len(filters))
	var steps []step
	for i, filter := range filters {
		steps = append(steps, query((*db.Queries).SubmissionIDs, filter.params(page), &found[i]))
	}
	err := s.onQueue(ctx, steps...)
	ids := slices.Compact(slices.Sorted(slices.Values(slices.Concat(found...))))
	if err != nil || len(ids) == 0 {
		return nil, wrap("list submissions", err)
	}
	return s.readSubmissions(ctx, db.ReadSubmissionsParams{IDs: ids[max(len(ids)-page.Limit, 0):]})
}

func (f SubmissionFilter) params(page Page) db.SubmissionIDsParams {
	return db.SubmissionIDsParams{
		ServiceID:    f.ServiceID,
		UserID:       f.UserID,
		ProblemID:    f.ProblemID,
		CourseID:     f.CourseID,
		AssignmentID: f.AssignmentID,
		Verdict:      f.Verdict,
		Reference:    f.Reference,
		ExamIDs:      f.ExamIDs,
		ReleasedOnly: f.ReleasedOnly,
		ByIndex:      f.index(),
		Before:       page.before(),
		MaxRows:      page.Limit,
	}
}

// index names the branch of SubmissionIDs that suits the filter best.
func (f SubmissionFilter) index() string {
	switch {
	case f.Reference != "":
		return "reference"
	case f.UserID != 0 && f.ProblemID != 0:
		return "user and problem"
	case f.UserID != 0:
		return "user"
	case f.AssignmentID != 0:
		return "assignment"
	case f.CourseID != 0:
		return "course"
	case f.ProblemID != 0 && f.Verdict != "":
		return "problem and verdict"
	case f.Verdict != "":
		return "verdict"
	case f.ProblemID != 0:
		return "problem"
	case f.ServiceID != 0:
		return "service"
	}
	return "id"
}

func (s *Store) readSubmissions(ctx context.Context, params db.ReadSubmissionsParams) ([]Submission, error) {
	var rows []db.ReadSubmissionsRow
	if err := s.onQueue(ctx, query((*db.Queries).ReadSubmissions, params, &rows)); err != nil {
		return nil, wrap("read submissions", err)
	}
	found, err := decodeAll(rows, submissionOf)
	if err != nil {
		return nil, err
	}
	for i, row := range rows {
		if row.AssignmentID == nil {
			continue
		}
		in, err := s.courseAt(ctx, courseKey{found[i].CourseID, row.CourseVersion})
		if err != nil {
			return nil, err
		}
		found[i].Assignment = in.AssignmentByID(*row.AssignmentID)
	}
	return found, nil
}

func submissionOf(row db.ReadSubmissionsRow) (Submission, error) {
	judgement := Judgement{
		Result: submission.Result{
			Verdict:       submission.Verdict(row.Verdict),
			Passed:        row.Passed,
			Total:         row.Total,
			Score:         row.Score,
			CompileOutput: row.CompileOutput,
			Fault:         row.Fault,
		},
		ID:            row.JudgementID,
		RejudgeID:     row.RejudgeID,
		Revision:      row.JudgedRevision,
		Counts:        row.Counts,
		First:         row.First,
		Outdated:      row.Outdated,
		Explainable:   row.Explainable,
		Challengeable: row.Challengeable,
		FollowUp:      FollowUp{JobID: row.FollowUpJobID, AskedBy: Asker(row.AskedBy), Superseded: row.Superseded},
		CreatedAt:     row.JudgedAt,
	}
	err := errors.Join(decode(row.Groups, &judgement.Groups), decode(row.Tests, &judgement.Tests), decode(row.Explanation, &judgement.Explanation),
		decode(row.Challenge, &judgement.Challenge), decode(row.Progress, &judgement.FollowUp.Progress))
	if judgement.Explanation != nil {
		judgement.Explanation.Taught = taughtOf(row.TaughtID, row.TaughtSummary)
	}
	return Submission{
		ID:        row.ID,
		ProblemID: row.ProblemID,
		UserID:    row.UserID,
		ServiceID: orZero(row.ServiceID),
		Problem:   row.Slug,
		Engine:    row.Engine,
		User:      row.UserName,
		Feedback:  problem.Feedback(row.Feedback),
		Revision:  row.Revision,
		Language:  orZero(row.Language),
		Source:    refOf(row.SourceHash, orZero(row.SourceSize)),
		Reference: row.Reference,
		CreatedAt: row.CreatedAt,
		JobID:     row.JobID,
		Lease:     row.Lease,
		Judgement: judgement,

		CourseID:        orZero(row.CourseID),
		ProblemCourseID: orZero(row.ProblemCourseID),
		Ignored:         row.Ignored,
	}, err
}
