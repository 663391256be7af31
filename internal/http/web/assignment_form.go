package web

import (
	"cmp"
	"slices"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/wait"
	"github.com/airjudge/airjudge/internal/domain/course"
)

// spareRows are the blank rows that a form has for more problems. With a script, a button adds further ones.
const spareRows = 3

type assignmentForm struct {
	wire.Assignment
	Choices []wire.ProblemSummary
}

func (f assignmentForm) ProblemRows() []wire.AssignmentProblem {
	return slices.Concat(f.Problems, slices.Repeat([]wire.AssignmentProblem{{Points: course.DefaultPoints}}, spareRows))
}

func (f assignmentForm) LateRows() []wire.LatePeriod {
	return slices.Concat(f.Late, []wire.LatePeriod{{}})
}

func (f assignmentForm) Allows(language string) bool { return slices.Contains(f.Languages, language) }

func showAssignmentForm(r *request) (err error) {
	if err := r.requireTeacher(); err != nil {
		return err
	}
	form := assignmentForm{Assignment: wire.Assignment{Kind: string(course.Homework), PenaltyMinutes: course.DefaultPenaltyMinutes}}
	if r.assignment() != "" {
		if form.Assignment, err = r.app.Courses.Assignment(r.ctx, r.caller, r.course(), r.assignment()); err != nil {
			return err
		}
	}
	if id := r.Query("import"); id != "" && r.assignment() == "" {
		if err := form.fillFromImport(r, id); err != nil {
			return err
		}
	}
	if form.Choices, err = r.everyProblem(); err != nil {
		return err
	}
	return r.renderInCourse("assignment_settings", form)
}

// fillFromImport makes the form that of a contest of an import's problems.
func (f *assignmentForm) fillFromImport(r *request, id string) error {
	job, err := r.app.Imports.Get(r.ctx, r.caller, id, wait.Options{})
	if err != nil {
		return err
	}
	f.Kind = string(course.Contest)
	for _, slug := range job.Slugs() {
		f.Problems = append(f.Problems, wire.AssignmentProblem{Problem: slug, Points: course.DefaultPoints})
	}
	return nil
}

func createAssignment(r *request) error {
	settings, err := r.assignmentSettings()
	if err != nil {
		return err
	}
	made, err := r.app.Courses.CreateAssignment(r.ctx, r.caller, r.course(), wire.NewAssignment{Slug: r.field("slug"), AssignmentSettings: settings})
	return r.finish(err, phrase("The assignment is made."), assignmentURL(made))
}

func saveAssignment(r *request) error {
	stored, err := r.app.Courses.Assignment(r.ctx, r.caller, r.course(), r.assignment())
	if err != nil {
		return err
	}
	settings, err := r.assignmentSettings()
	if err != nil {
		return err
	}
	// Late periods that were left alone move with the due date.
	if slices.EqualFunc(*settings.Late, stored.Late, func(a, b wire.LatePeriod) bool { return a.Percent == b.Percent && sameSecond(a.Until, b.Until) }) {
		settings.Late = nil
	}
	settings.OpensAt = ifMoved(settings.OpensAt, stored.OpensAt)
	settings.DueAt = ifMoved(settings.DueAt, stored.DueAt)
	if stored.FreezeAt != nil {
		settings.FreezeAt = ifMoved(cmp.Or(settings.FreezeAt, &time.Time{}), *stored.FreezeAt)
	}
	settings.DurationMinutes = cmp.Or(settings.DurationMinutes, new(0.0))
	settings.Weight = cmp.Or(settings.Weight, new(-1.0))
	settings.AttemptLimit = cmp.Or(settings.AttemptLimit, new(-1))
	_, err = r.app.Courses.UpdateAssignment(r.ctx, r.caller, r.course(), r.assignment(), wire.AssignmentPatch{AssignmentSettings: settings})
	return r.finish(err, phrase("The assignment is saved, and its grades follow."), r.courseTab(""))
}

func sameSecond(a, b time.Time) bool { return a.Unix() == b.Unix() }

// ifMoved is nil for a time that the form, which has no fractions of a second, only repeats.
func ifMoved(given *time.Time, stored time.Time) *time.Time {
	if given == nil || sameSecond(*given, stored) {
		return nil
	}
	return given
}

// assignmentSettings leaves nil whatever is blank.
func (r *request) assignmentSettings() (s wire.AssignmentSettings, err error) {
	s = wire.AssignmentSettings{
		Title: new(r.field("title")), Kind: new(r.field("kind")), Scoring: ifChanged(r.field("scoring"), ""),
		ShareOfTests: new(r.field("share_of_tests") != ""), CompileErrorPenalty: new(r.field("compile_error_penalty") != ""),
		Accepts: new(r.field("accepts")), Feedback: new(r.field("feedback")), Languages: new(append([]string{}, r.PostFormArray("language")...)),
	}
	for name, into := range map[string]**time.Time{"opens_at": &s.OpensAt, "due_at": &s.DueAt, "freeze_at": &s.FreezeAt} {
		if *into, err = timeOf(r.Request.PostForm, name); err != nil {
			return s, err
		}
	}
	for name, into := range map[string]**float64{"duration_minutes": &s.DurationMinutes, "weight": &s.Weight} {
		if *into, err = r.decimal(name); err != nil {
			return s, err
		}
	}
	for name, into := range map[string]**int{"penalty_minutes": &s.PenaltyMinutes, "attempt_limit": &s.AttemptLimit} {
		number, err := r.number(name)
		if err != nil {
			return s, err
		}
		if r.field(name) != "" {
			*into = &number
		}
	}
	if s.Problems, err = r.problemRows(); err != nil {
		return s, err
	}
	s.Late, err = r.lateRows()
	return s, err
}

// rows pairs the values of two repeated fields, and leaves out the rows whose first is blank.
func (r *request) rows(first, second string) (pairs [][2]string) {
	seconds := r.PostFormArray(second)
	for i, value := range r.PostFormArray(first) {
		if value != "" && i < len(seconds) {
			pairs = append(pairs, [2]string{value, seconds[i]})
		}
	}
	return pairs
}

func (r *request) problemRows() (*[]wire.ProblemPoints, error) {
	problems := []wire.ProblemPoints{}
	for _, row := range r.rows("problem", "points") {
		points, err := parseDecimal("points", row[1])
		if err != nil {
			return nil, err
		}
		problems = append(problems, wire.ProblemPoints{Problem: row[0], Points: points})
	}
	return &problems, nil
}

func (r *request) lateRows() (*[]wire.LatePeriod, error) {
	periods := []wire.LatePeriod{}
	for _, row := range r.rows("late_until", "late_percent") {
		until, err := parseTime("late_until", row[0], r.field("zone"))
		if err != nil {
			return nil, err
		}
		percent, err := parseDecimal("late_percent", row[1])
		if err != nil {
			return nil, err
		}
		if percent == nil {
			return nil, badField("give each late period its percentage")
		}
		periods = append(periods, wire.LatePeriod{Until: *until, Percent: *percent})
	}
	return &periods, nil
}

func deleteAssignment(r *request) error {
	err := r.app.Courses.DeleteAssignment(r.ctx, r.caller, r.course(), r.assignment())
	return r.finish(err, phrase("The assignment is deleted."), courseURL(r.course()))
}
