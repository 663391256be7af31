package grades

import (
	"context"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/store"
)

// mostNamedStudents is how many are looked up one by one. For more, reading the whole assignment is quicker.
const mostNamedStudents = 500

// result is one student's work in one assignment.
type result struct {
	// grades has one for each of the assignment's problems.
	grades []course.Grade
	// overrides are by the id of the problem. That of the total is at 0.
	overrides map[int64]store.GradeOverride
}

// results works out each student's, in their order. With hideFrozen, what came in a freeze is left pending.
func (svc *Service) results(ctx context.Context, a *course.Assignment, students []store.Participant, hideFrozen bool) ([]result, error) {
	var named []int64
	if len(students) <= mostNamedStudents {
		named = list.Map(students, func(p store.Participant) int64 { return p.ID })
	}
	participations, err := svc.store.Participations(ctx, a.ID, named)
	if err != nil {
		return nil, err
	}
	entries, err := svc.store.Entries(ctx, a, named)
	if err != nil {
		return nil, err
	}
	overrides, err := svc.store.GradeOverrides(ctx, a.ID, named)
	if err != nil {
		return nil, err
	}

	rows := make(map[int64]int, len(students))
	windows := make([]course.Window, len(students))
	for row, student := range students {
		rows[student.ID] = row
		windows[row] = a.WindowFor(student.Member, participations[student.ID])
	}
	if hideFrozen {
		for i := range entries {
			if a.FrozenAt(entries[i].At) {
				entries[i].Verdict = ""
			}
		}
	}
	results := grade(a, rows, windows, entries)
	for _, override := range overrides {
		if row, isStudent := rows[override.UserID]; isStudent {
			results[row].addOverride(override)
		}
	}
	return results, nil
}

// grade returns a result for each window. rows has the place of each student's among them.
func grade(a *course.Assignment, rows map[int64]int, windows []course.Window, entries []course.Entry) []result {
	columns := make(map[int64]int, len(a.Problems))
	for column, p := range a.Problems {
		columns[p.ID] = column
	}
	width := len(a.Problems)
	graders := make([]course.Grader, len(windows)*width)
	for _, entry := range entries {
		row, isStudent := rows[entry.UserID]
		column, isHeld := columns[entry.ProblemID]
		if isStudent && isHeld {
			graders[row*width+column].Add(a, windows[row], entry)
		}
	}
	results := make([]result, len(windows))
	for row := range results {
		results[row].grades = make([]course.Grade, width)
		for column, p := range a.Problems {
			results[row].grades[column] = graders[row*width+column].Grade(p.Points)
		}
	}
	return results
}

func (r *result) addOverride(override store.GradeOverride) {
	if r.overrides == nil {
		r.overrides = map[int64]store.GradeOverride{}
	}
	r.overrides[override.ProblemID] = override
}

// overridden returns the points for a problem, or for the total, that was earned so many.
func (r result) overridden(problemID int64, earned float64) (float64, *wire.GradeOverride) {
	override, given := r.overrides[problemID]
	if !given {
		return earned, nil
	}
	return override.Points, &wire.GradeOverride{Earned: earned, Comment: override.Comment, Author: override.Author}
}

func (r result) row(a *course.Assignment, student store.Participant) wire.AssignmentGradeRow {
	row := wire.AssignmentGradeRow{Student: viewStudent(student), Problems: make([]wire.ProblemGrade, len(a.Problems))}
	sum := 0.0
	for i, p := range a.Problems {
		grade := r.grades[i]
		cell := wire.ProblemGrade{Problem: p.Slug, Attempts: grade.Attempts, Pending: grade.Pending, Solved: grade.Solved, Outdated: grade.Outdated}
		cell.Points, cell.Override = r.overridden(p.ID, grade.Points)
		if grade.SubmissionID != 0 {
			cell.Submission = new(convert.FormatID(grade.SubmissionID))
			cell.Percent = new(grade.Percent)
		}
		row.Problems[i] = cell
		sum += cell.Points
	}
	row.Total, row.Override = r.overridden(0, course.Round(sum))
	return row
}

func (r result) total(a *course.Assignment) wire.AssignmentTotal {
	total := wire.AssignmentTotal{Assignment: a.Slug}
	sum := 0.0
	for i, p := range a.Problems {
		grade := r.grades[i]
		points, override := r.overridden(p.ID, grade.Points)
		sum += points
		total.Attempts += grade.Attempts
		total.Pending += grade.Pending
		if grade.Solved {
			total.Solved++
		}
		total.Outdated = total.Outdated || grade.Outdated
		total.Late = total.Late || grade.Points > 0 && grade.Percent < 100
		total.Overridden = total.Overridden || override != nil
	}
	points, override := r.overridden(0, course.Round(sum))
	total.Points = points
	total.Overridden = total.Overridden || override != nil
	return total
}

func viewStudent(p store.Participant) wire.Student {
	return wire.Student{User: p.Name, DisplayName: p.DisplayName, StudentNumber: p.StudentNumber, Section: p.Member.Section}
}

// Counted is the submission that stands for one student's work on one problem.
type Counted struct {
	Student      store.Participant
	Problem      course.Problem
	SubmissionID int64
}

// Counted lists those of an assignment, by student and then by problem. It checks no one's rights.
func (svc *Service) Counted(ctx context.Context, a *course.Assignment) ([]Counted, error) {
	students, err := svc.store.Students(ctx, a.Course.ID, store.MemberFilter{})
	if err != nil {
		return nil, err
	}
	return svc.counted(ctx, a, students)
}

func (svc *Service) counted(ctx context.Context, a *course.Assignment, students []store.Participant) (counted []Counted, err error) {
	results, err := svc.results(ctx, a, students, false)
	for row, result := range results {
		for column, grade := range result.grades {
			if grade.SubmissionID != 0 {
				counted = append(counted, Counted{Student: students[row], Problem: a.Problems[column], SubmissionID: grade.SubmissionID})
			}
		}
	}
	return counted, err
}
