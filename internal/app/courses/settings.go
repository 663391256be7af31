package courses

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/languages"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/base/ptr"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/store"
)

// The years that a date may be in. A mistyped one is usually outside them.
const (
	firstYear = 2000
	lastYear  = 2199
)

// applySettings gives an assignment what a request says of it, and checks the outcome.
func applySettings(ctx context.Context, tx *store.Store, c caller.Caller, a *course.Assignment, in wire.AssignmentSettings) error {
	set(&a.Title, in.Title)
	if err := checkTitle("an assignment", a.Title); err != nil {
		return err
	}
	if err := applyScoring(a, in); err != nil {
		return err
	}
	if err := applyTimer(ctx, tx, a, in.DurationMinutes); err != nil {
		return err
	}
	applyTimes(a, in)
	if err := checkTimes(a); err != nil {
		return err
	}
	if err := applyPolicy(a, in); err != nil {
		return err
	}
	if in.Problems != nil {
		if err := applyProblems(ctx, tx, c, a, *in.Problems); err != nil {
			return err
		}
	}
	if len(a.Problems) == 0 {
		return refusal.Invalidf("problems_required", "an assignment needs at least one problem")
	}
	if in.Problems == nil && in.Feedback == nil {
		return nil
	}
	return checkFeedback(ctx, tx, c, a)
}

func applyScoring(a *course.Assignment, in wire.AssignmentSettings) error {
	wasContest := a.Kind == course.Contest
	setText(&a.Kind, in.Kind)
	if err := check.OneOf("kind", a.Kind, course.Homework, course.Exam, course.Contest); err != nil {
		return err
	}
	if a.Kind == course.Contest && !wasContest && a.Scoring == course.Points {
		a.Scoring = course.ICPC
	}
	setText(&a.Scoring, in.Scoring)
	if err := check.OneOf("scoring", a.Scoring, course.Points, course.ICPC, course.IOI); err != nil {
		return err
	}
	set(&a.ShareOfTests, in.ShareOfTests)
	set(&a.CompileErrorPenalty, in.CompileErrorPenalty)
	set(&a.PenaltyMinutes, in.PenaltyMinutes)
	if err := check.Within("penalty_minutes", a.PenaltyMinutes, 0, course.MaxMinutes); err != nil {
		return err
	}
	switch {
	case in.Weight == nil:
	case *in.Weight == -1:
		a.Weight = nil
	default:
		a.Weight = in.Weight
		return check.Number("weight", *in.Weight, 0, course.MaxPoints)
	}
	return nil
}

// spanOf checks a number of minutes, and keeps whole seconds of it.
func spanOf(field string, minutes float64) (time.Duration, error) {
	if err := check.Number(field, minutes, 0, course.MaxMinutes); err != nil {
		return 0, err
	}
	span := time.Duration(minutes * float64(time.Minute)).Round(time.Second)
	if span == 0 && minutes > 0 {
		return 0, refusal.Invalidf("out_of_range", "%s must come to a second at least", field)
	}
	return span, nil
}

func applyTimer(ctx context.Context, tx *store.Store, a *course.Assignment, minutes *float64) error {
	if minutes == nil {
		return nil
	}
	duration, err := spanOf("duration_minutes", *minutes)
	if err != nil {
		return err
	}
	if a.ID != 0 && a.Duration == 0 && duration > 0 {
		hasWork, err := tx.HasStudentWork(ctx, a.ID)
		if err != nil {
			return err
		}
		if hasWork {
			return refusal.New(refusal.Conflict, "has_work", "students have worked on %s without a timer, and adding one would void that work", a.Name())
		}
	}
	a.Duration = duration
	return nil
}

// stored is a time as Postgres keeps it.
func stored(t time.Time) time.Time { return t.UTC().Truncate(time.Microsecond) }

func applyTimes(a *course.Assignment, in wire.AssignmentSettings) {
	if in.OpensAt != nil {
		a.OpensAt = stored(*in.OpensAt)
	}
	if in.DueAt != nil {
		moved := stored(*in.DueAt).Sub(a.DueAt)
		for i := range a.Late {
			a.Late[i].Until = a.Late[i].Until.Add(moved)
		}
		a.DueAt = stored(*in.DueAt)
	}
	if in.Late != nil {
		a.Late = list.Map(*in.Late, func(period wire.LatePeriod) course.LatePeriod {
			return course.LatePeriod{Until: stored(period.Until), Percent: period.Percent}
		})
	}
	if in.FreezeAt != nil {
		a.FreezeAt = ptr.OrNil(stored(*in.FreezeAt))
	}
}

func checkTimes(a *course.Assignment) error {
	if err := checkSpan(a.OpensAt, a.DueAt); err != nil {
		return err
	}
	if a.FreezeAt != nil && (a.FreezeAt.Before(a.OpensAt) || a.FreezeAt.After(a.DueAt)) {
		return refusal.Invalidf("invalid_times", "freeze_at must be between opens_at and due_at")
	}
	if len(a.Late) > course.MaxLatePeriods {
		return refusal.Invalidf("invalid_times", "an assignment may have at most %d late periods", course.MaxLatePeriods)
	}
	before := course.LatePeriod{Until: a.DueAt, Percent: 100}
	for _, period := range a.Late {
		if err := check.Number("a late period's percent", period.Percent, 0, 100); err != nil {
			return err
		}
		if err := checkYear("a late period's until", period.Until); err != nil {
			return err
		}
		if !period.Until.After(before.Until) || period.Percent > before.Percent {
			return refusal.Invalidf("invalid_times", "each late period must end after due_at and after the one before, for a percentage that is no higher")
		}
		before = period
	}
	return nil
}

func checkSpan(opensAt, dueAt time.Time) error {
	if err := checkYear("opens_at", opensAt); err != nil {
		return err
	}
	if err := checkYear("due_at", dueAt); err != nil {
		return err
	}
	if !opensAt.Before(dueAt) {
		return refusal.Invalidf("invalid_times", "due_at (%s) must be after opens_at (%s)", dueAt.Format(time.RFC3339), opensAt.Format(time.RFC3339))
	}
	return nil
}

func checkYear(field string, t time.Time) error {
	return check.Within("the year of "+field, t.Year(), firstYear, lastYear)
}

func applyPolicy(a *course.Assignment, in wire.AssignmentSettings) error {
	setText(&a.Accepts, in.Accepts)
	if err := check.EmptyOrOneOf("accepts", a.Accepts, problem.AcceptsAnswers, problem.AcceptsPrograms, problem.AcceptsBoth); err != nil {
		return err
	}
	setText(&a.Feedback, in.Feedback)
	if err := check.EmptyOrOneOf("feedback", a.Feedback, problem.FeedbackVerdict, problem.FeedbackTests, problem.FeedbackFull); err != nil {
		return err
	}
	if in.Languages != nil {
		a.Languages = slices.Compact(slices.Sorted(slices.Values(*in.Languages)))
	}
	if err := languages.CheckIDs("languages", a.Languages); err != nil {
		return err
	}
	switch {
	case in.AttemptLimit == nil:
	case *in.AttemptLimit == -1:
		a.AttemptLimit = nil
	default:
		a.AttemptLimit = in.AttemptLimit
		return check.Within("attempt_limit", *in.AttemptLimit, 0, problem.MaxAttemptLimit)
	}
	return nil
}

// applyProblems takes those that are published, those that the caller manages, and those that the course has already.
func applyProblems(ctx context.Context, tx *store.Store, c caller.Caller, a *course.Assignment, wanted []wire.ProblemPoints) error {
	if len(wanted) > course.MaxProblems {
		return refusal.Invalidf("too_many_problems", "an assignment may have at most %d problems", course.MaxProblems)
	}
	var problems []course.Problem
	for _, given := range wanted {
		var p problem.Problem
		err := store.ErrNotFound
		if problem.CheckSlug(given.Problem) == nil {
			p, err = tx.Policy(ctx, given.Problem)
		}
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
		inCourse := slices.ContainsFunc(a.Course.Assignments, func(other *course.Assignment) bool { return other.Holds(p.ID) })
		mayAssign := !p.Draft && p.CourseID == 0 || inCourse || c.GrantOn(p).MayManageProblem
		if err != nil || !mayAssign {
			return refusal.Invalidf("unknown_problem", "there is no problem %.80q that is published, or yours to manage", given.Problem)
		}
		if slices.ContainsFunc(problems, func(other course.Problem) bool { return other.ID == p.ID }) {
			return refusal.Invalidf("repeated_problem", "%s is listed twice", p.Slug)
		}
		held := course.Problem{ID: p.ID, Slug: p.Slug, Points: course.DefaultPoints}
		set(&held.Points, given.Points)
		if err := check.Number("the points of "+p.Slug, held.Points, 0, course.MaxPoints); err != nil {
			return err
		}
		problems = append(problems, held)
	}
	a.Problems = problems
	return nil
}

// checkFeedback keeps a teacher from showing more of someone else's problem than its managers do.
func checkFeedback(ctx context.Context, tx *store.Store, c caller.Caller, a *course.Assignment) error {
	if a.Feedback == "" {
		return nil
	}
	for _, held := range a.Problems {
		p, err := tx.Policy(ctx, held.Slug)
		if err != nil {
			return err
		}
		if problem.LessFeedback(a.Feedback, p.Feedback) != a.Feedback && !c.GrantOn(p).MayManageProblem {
			return refusal.Invalidf("too_much_feedback", "%s gives the feedback %s, and only those who manage it may give more", p.Slug, p.Feedback)
		}
	}
	return nil
}
