package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/store/db"
)

// storedOverride is an override as the statement Assignments gives it.
type storedOverride struct {
	UserID  int64         `json:"user_id"`
	Section string        `json:"section"`
	OpensAt *time.Time    `json:"opens_at"`
	DueAt   *time.Time    `json:"due_at"`
	Extra   time.Duration `json:"extra"`
}

func assignmentOf(in *course.Course, full db.AssignmentsRow) (*course.Assignment, error) {
	row := full.Assignment
	a := &course.Assignment{
		ID:                  row.ID,
		Course:              in,
		Slug:                row.Slug,
		Title:               row.Title,
		Kind:                course.Kind(row.Kind),
		OpensAt:             row.OpensAt,
		DueAt:               row.DueAt,
		Duration:            row.Duration,
		ReleasedAt:          row.ReleasedAt,
		Scoring:             course.Scoring(row.Scoring),
		ShareOfTests:        row.ShareOfTests,
		Weight:              row.Weight,
		FreezeAt:            row.FreezeAt,
		ThawedAt:            row.ThawedAt,
		PenaltyMinutes:      row.PenaltyMinutes,
		CompileErrorPenalty: row.CompileErrorPenalty,
		Accepts:             problem.Accepts(row.Accepts),
		Feedback:            problem.Feedback(row.Feedback),
		Languages:           row.Languages,
		AttemptLimit:        row.AttemptLimit,
		UserOverrides:       map[int64]course.Override{},
		SectionOverrides:    map[string]course.Override{},
		CreatedAt:           row.CreatedAt,
	}
	var overrides []storedOverride
	err := errors.Join(decode(row.Late, &a.Late), decode(full.Problems, &a.Problems), decode(full.Overrides, &overrides))
	for _, stored := range overrides {
		override := course.Override{OpensAt: inUTC(stored.OpensAt), DueAt: inUTC(stored.DueAt), Extra: stored.Extra}
		if stored.UserID != 0 {
			a.UserOverrides[stored.UserID] = override
		} else {
			a.SectionOverrides[stored.Section] = override
		}
	}
	return a, err
}

// inUTC is for a time that came in JSON, where Postgres writes it in the server's zone.
func inUTC(t *time.Time) *time.Time {
	if t == nil {
		return nil
	}
	return new(t.UTC())
}

// SaveAssignment makes an assignment that has no ID yet, or returns ErrTaken. It belongs in EditCourse.
// The tickets are those of the webhooks' deliveries that the change has ceased to hold back.
func (s *Store) SaveAssignment(ctx context.Context, a *course.Assignment) (deliveries []job.Ticket, err error) {
	if a.ID == 0 {
		a.ID, err = s.sql.CreateAssignment(ctx, db.CreateAssignmentParams{CourseID: a.Course.ID, Slug: a.Slug})
		if errors.Is(err, pgx.ErrNoRows) {
			return nil, ErrTaken
		}
		if err != nil {
			return nil, wrap("create assignment "+a.Name(), err)
		}
	}
	problems := db.AddAssignmentProblemsParams{
		AssignmentID: a.ID,
		ProblemIDs:   list.Map(a.Problems, func(p course.Problem) int64 { return p.ID }),
		Points:       list.Map(a.Problems, func(p course.Problem) float64 { return p.Points }),
	}
	var queued []db.QueueDeliveriesRow
	err = s.onQueue(ctx,
		exec((*db.Queries).SaveAssignment, assignmentColumns(a)),
		exec((*db.Queries).ClearAssignmentProblems, a.ID),
		exec((*db.Queries).AddAssignmentProblems, problems),
		exec((*db.Queries).FreeHeldJudgements, a.ID),
		query((*db.Queries).QueueDeliveries, db.QueueDeliveriesParams{Kind: string(job.Webhook), Lane: string(job.Webhooks), MaxRows: 1}, &queued))
	deliveries = list.Map(queued, func(row db.QueueDeliveriesRow) job.Ticket { return job.Ticket{ID: row.ID, Lane: job.Lane(row.Lane)} })
	return deliveries, wrap("save assignment "+a.Name(), err)
}

func assignmentColumns(a *course.Assignment) db.SaveAssignmentParams {
	return db.SaveAssignmentParams{
		ID:                  a.ID,
		Title:               a.Title,
		Kind:                string(a.Kind),
		OpensAt:             a.OpensAt,
		DueAt:               a.DueAt,
		Late:                encode(a.Late),
		Duration:            a.Duration,
		ReleasedAt:          a.ReleasedAt,
		Scoring:             string(a.Scoring),
		ShareOfTests:        a.ShareOfTests,
		Weight:              a.Weight,
		FreezeAt:            a.FreezeAt,
		ThawedAt:            a.ThawedAt,
		PenaltyMinutes:      a.PenaltyMinutes,
		CompileErrorPenalty: a.CompileErrorPenalty,
		Accepts:             string(a.Accepts),
		Feedback:            string(a.Feedback),
		Languages:           a.Languages,
		AttemptLimit:        a.AttemptLimit,
	}
}

// HasStudentWork reports whether any student has a submission or a given grade in an assignment.
func (s *Store) HasStudentWork(ctx context.Context, assignmentID int64) (bool, error) {
	has, err := s.sql.HasStudentWork(ctx, assignmentID)
	return has, wrap("look for students' work", err)
}

// DeleteAssignment keeps its submissions. It belongs in EditCourse.
func (s *Store) DeleteAssignment(ctx context.Context, id int64) error {
	return wrap("delete an assignment", s.sql.DeleteAssignment(ctx, id))
}

// OverrideKey names the override of one user or, where UserID is 0, of one section.
type OverrideKey struct {
	AssignmentID, UserID int64
	Section              string
}

// SetOverride replaces any earlier one. It belongs in EditCourse.
func (s *Store) SetOverride(ctx context.Context, key OverrideKey, o course.Override) error {
	if _, err := s.sql.DeleteOverride(ctx, db.DeleteOverrideParams(key)); err != nil {
		return wrap("replace an override", err)
	}
	err := s.sql.AddOverride(ctx, db.AddOverrideParams{
		AssignmentID: key.AssignmentID, UserID: key.UserID, Section: key.Section, OpensAt: o.OpensAt, DueAt: o.DueAt, Extra: o.Extra,
	})
	return wrap("add an override", err)
}

// DeleteOverride belongs in EditCourse.
func (s *Store) DeleteOverride(ctx context.Context, key OverrideKey) error {
	deleted, err := s.sql.DeleteOverride(ctx, db.DeleteOverrideParams(key))
	return wrapChange("delete an override", deleted, err)
}

// ProblemTitle is what an assignment shows of a problem.
type ProblemTitle struct {
	Title problem.Text
	// Public means that it is published, and in no course.
	Public bool
}

// ProblemTitles returns those of all the assignments' problems, by id.
func (s *Store) ProblemTitles(ctx context.Context, assignments ...*course.Assignment) (map[int64]ProblemTitle, error) {
	var ids []int64
	for _, a := range assignments {
		ids = append(ids, list.Map(a.Problems, func(p course.Problem) int64 { return p.ID })...)
	}
	titles := map[int64]ProblemTitle{}
	if len(ids) == 0 {
		return titles, nil
	}
	rows, err := s.sql.ProblemTitles(ctx, ids)
	if err != nil {
		return nil, wrap("read titles", err)
	}
	for _, row := range rows {
		title := ProblemTitle{Public: row.Public}
		if err := decode(row.Title, &title.Title); err != nil {
			return nil, wrap("read a title", err)
		}
		titles[row.ID] = title
	}
	return titles, nil
}
