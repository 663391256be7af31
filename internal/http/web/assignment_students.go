package web

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/courses"
	"github.com/airjudge/airjudge/internal/domain/refusal"
)

func (r *request) studentTab() string {
	return r.courseTab("/students/" + url.PathEscape(r.Param("name")))
}

func showParticipants(r *request) error {
	participants, err := r.app.Courses.Participants(r.ctx, r.caller, r.course(), r.assignment())
	if err != nil {
		return err
	}
	overrides, err := r.app.Courses.Overrides(r.ctx, r.caller, r.course(), r.assignment())
	if err != nil {
		return err
	}
	sections, err := r.app.Courses.Sections(r.ctx, r.caller, r.course())
	if err != nil {
		return err
	}
	body := struct {
		listing[wire.Participant]
		Students, Started int
		Overrides         []wire.Override
		Sections          []wire.Section
	}{Students: len(participants.Items), Overrides: overrides.Items, Sections: sections.Items}
	for _, p := range participants.Items {
		if p.StartedAt != nil {
			body.Started++
		}
	}
	body.Items, body.More = window(r, participants.Items, studentsPerPage)
	return r.renderInCourse("assignment_students", body)
}

func showStudent(r *request) error {
	name := r.Param("name")
	participants, err := r.app.Courses.Participants(r.ctx, r.caller, r.course(), r.assignment())
	if err != nil {
		return err
	}
	i := slices.IndexFunc(participants.Items, func(p wire.Participant) bool { return p.User == name })
	if i < 0 {
		return refusal.NoSuch("student", name)
	}
	overrides, err := r.app.Courses.Overrides(r.ctx, r.caller, r.course(), r.assignment())
	if err != nil {
		return err
	}
	body := struct {
		wire.Participant
		Grades   *wire.AssignmentGradeRow
		Override wire.Override
	}{Participant: participants.Items[i]}
	for _, override := range overrides.Items {
		if override.User != nil && *override.User == name {
			body.Override = override
		}
	}
	if body.Grades, err = r.ownGrades(name); err != nil {
		return err
	}
	return r.renderInCourse("assignment_student", body)
}

// subject is whom a form's override is for.
func (r *request) subject() courses.Subject {
	return courses.Subject{User: r.field("user"), Section: r.field("section")}
}

func saveOverride(r *request) (err error) {
	var times wire.OverrideTimes
	if times.OpensAt, err = timeOf(r.Request.PostForm, "opens_at"); err != nil {
		return err
	}
	if times.DueAt, err = timeOf(r.Request.PostForm, "due_at"); err != nil {
		return err
	}
	extra, err := r.decimal("extra_minutes")
	if err != nil {
		return err
	}
	times.ExtraMinutes = *cmp.Or(extra, new(0.0))
	_, err = r.app.Courses.SetOverride(r.ctx, r.caller, r.course(), r.assignment(), r.subject(), times)
	return r.finish(err, phrase("The times are saved."), r.courseTab("/students"))
}

func removeOverride(r *request) error {
	err := r.app.Courses.RemoveOverride(r.ctx, r.caller, r.course(), r.assignment(), r.subject())
	return r.finish(err, phrase("The usual times hold again."), r.courseTab("/students"))
}

func reopenAttempt(r *request) error {
	minutes, err := r.number("minutes")
	if err == nil {
		_, err = r.app.Courses.Reopen(r.ctx, r.caller, r.course(), r.assignment(), r.Param("name"), wire.Reopening{Minutes: float64(minutes)})
	}
	return r.finish(err, phrase("The attempt is open again."), r.studentTab())
}

func savePenalty(r *request) error {
	minutes, err := r.number("minutes")
	if err == nil {
		_, err = r.app.Courses.SetPenalty(r.ctx, r.caller, r.course(), r.assignment(), r.Param("name"), wire.Penalty{Minutes: minutes})
	}
	return r.finish(err, phrase("The penalty is saved."), r.studentTab())
}
