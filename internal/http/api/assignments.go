package api

import (
	"encoding/json"
	"net/http"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/courses"
	"github.com/airjudge/airjudge/internal/domain/access"
)

// ByAssignment names an assignment.
type ByAssignment struct {
	ByCourse
	Assignment string `path:"assignment"`
}

// BySection names a section of a course.
type BySection struct {
	Section string `path:"section"`
}

const assignmentPath = "/v1/courses/{course}/assignments/{assignment}"

func (r *routes) assignments() {
	const tag = "Assignments"
	handle(r, tag, route{
		at: "GET /v1/courses/{course}/assignments", id: "list-assignments", localized: true,
		summary: "List the assignments, in the order in which they are due",
	}, func(q *request, in *ByCourse) (wire.List[wire.Assignment], error) {
		return r.app.Courses.Assignments(q, q.caller, in.Course)
	})
	handle(r, tag, route{
		at: "POST /v1/courses/{course}/assignments", id: "create-assignment", access: access.Users, audience: forTeachers,
		status: http.StatusCreated, localized: true, idempotent: true,
		summary: "Set homework, an exam or a contest",
	}, func(q *request, in *struct {
		ByCourse
		Body wire.NewAssignment
	}) (wire.Assignment, error) {
		return r.app.Courses.CreateAssignment(q, q.caller, in.Course, in.Body)
	})
	handle(r, tag, route{
		at: "GET " + assignmentPath, id: "get-assignment", localized: true,
		summary: "Read an assignment, with your own times",
	}, func(q *request, in *ByAssignment) (wire.Assignment, error) {
		return r.app.Courses.Assignment(q, q.caller, in.Course, in.Assignment)
	})
	handle(r, tag, route{
		at: "PATCH " + assignmentPath, id: "update-assignment", access: access.Users, audience: forTeachers, localized: true,
		summary: "Change an assignment, or release an exam",
	}, func(q *request, in *struct {
		ByAssignment
		Body wire.AssignmentPatch
	}) (wire.Assignment, error) {
		clearNulls(&in.Body.AssignmentSettings, q.json)
		return r.app.Courses.UpdateAssignment(q, q.caller, in.Course, in.Assignment, in.Body)
	})
	handleRaw(r, tag, route{
		at: "DELETE " + assignmentPath, id: "delete-assignment", access: access.Users, audience: forTeachers,
		summary: "Delete an assignment that no student has worked on",
	}, "", func(q *request, in *ByAssignment) error {
		return r.app.Courses.DeleteAssignment(q, q.caller, in.Course, in.Assignment)
	})
	handle(r, tag, route{
		at: "POST " + assignmentPath + "/start", id: "start-assignment", access: access.Users, audience: forMembers, localized: true,
		summary: "Start your own timer",
	}, func(q *request, in *ByAssignment) (wire.Assignment, error) {
		return r.app.Courses.Start(q, q.caller, in.Course, in.Assignment)
	})
	r.overrides(tag)
	r.participants(tag)
}

// clearNulls has null remove a setting, where it would otherwise mean "leave it".
func clearNulls(settings *wire.AssignmentSettings, body []byte) {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(body, &fields) // It has been read once already.
	for name, remove := range map[string]func(){
		"late":             func() { settings.Late = new([]wire.LatePeriod{}) },
		"duration_minutes": func() { settings.DurationMinutes = new(0.0) },
		"weight":           func() { settings.Weight = new(-1.0) },
		"freeze_at":        func() { settings.FreezeAt = new(time.Time{}) },
		"accepts":          func() { settings.Accepts = new("") },
		"feedback":         func() { settings.Feedback = new("") },
		"languages":        func() { settings.Languages = new([]string{}) },
		"attempt_limit":    func() { settings.AttemptLimit = new(-1) },
	} {
		if string(fields[name]) == "null" {
			remove()
		}
	}
}

func (r *routes) overrides(tag string) {
	handle(r, tag, route{
		at: "GET " + assignmentPath + "/overrides", id: "list-overrides", access: access.Users, audience: forStaff,
		summary: "List the sections and students that have times of their own",
	}, func(q *request, in *ByAssignment) (wire.List[wire.Override], error) {
		return r.app.Courses.Overrides(q, q.caller, in.Course, in.Assignment)
	})
	handle(r, tag, route{
		at: "PUT " + assignmentPath + "/overrides/users/{user}", id: "set-user-override", access: access.Users, audience: forStaff,
		summary: "Give a student an extension, or other times",
	}, func(q *request, in *struct {
		ByAssignment
		ByUser
		Body wire.OverrideTimes
	}) (wire.Override, error) {
		return r.app.Courses.SetOverride(q, q.caller, in.Course, in.Assignment, courses.Subject{User: in.User}, in.Body)
	})
	handleRaw(r, tag, route{
		at: "DELETE " + assignmentPath + "/overrides/users/{user}", id: "remove-user-override", access: access.Users, audience: forStaff,
		summary: "Take a student's own times away",
	}, "", func(q *request, in *struct {
		ByAssignment
		ByUser
	}) error {
		return r.app.Courses.RemoveOverride(q, q.caller, in.Course, in.Assignment, courses.Subject{User: in.User})
	})
	handle(r, tag, route{
		at: "PUT " + assignmentPath + "/overrides/sections/{section}", id: "set-section-override", access: access.Users, audience: forStaff,
		summary: "Give a section times of its own",
	}, func(q *request, in *struct {
		ByAssignment
		BySection
		Body wire.OverrideTimes
	}) (wire.Override, error) {
		return r.app.Courses.SetOverride(q, q.caller, in.Course, in.Assignment, courses.Subject{Section: in.Section}, in.Body)
	})
	handleRaw(r, tag, route{
		at: "DELETE " + assignmentPath + "/overrides/sections/{section}", id: "remove-section-override", access: access.Users, audience: forStaff,
		summary: "Take a section's own times away",
	}, "", func(q *request, in *struct {
		ByAssignment
		BySection
	}) error {
		return r.app.Courses.RemoveOverride(q, q.caller, in.Course, in.Assignment, courses.Subject{Section: in.Section})
	})
}

func (r *routes) participants(tag string) {
	handle(r, tag, route{
		at: "GET " + assignmentPath + "/participants", id: "list-participants", access: access.Users, audience: forStaff,
		summary: "List each student's times, who has started, and from which addresses",
	}, func(q *request, in *ByAssignment) (wire.List[wire.Participant], error) {
		return r.app.Courses.Participants(q, q.caller, in.Course, in.Assignment)
	})
	handle(r, tag, route{
		at: "POST " + assignmentPath + "/participants/{user}/reopen", id: "reopen-attempt", access: access.Users, audience: forStaff,
		summary: "Let a student work on for some minutes from now",
	}, func(q *request, in *struct {
		ByAssignment
		ByUser
		Body wire.Reopening
	}) (wire.Participant, error) {
		return r.app.Courses.Reopen(q, q.caller, in.Course, in.Assignment, in.User, in.Body)
	})
	handle(r, tag, route{
		at: "PUT " + assignmentPath + "/participants/{user}/penalty", id: "set-penalty", access: access.Users, audience: forStaff,
		summary: "Add minutes to a contestant's penalty, or take some off",
	}, func(q *request, in *struct {
		ByAssignment
		ByUser
		Body wire.Penalty
	}) (wire.Participant, error) {
		return r.app.Courses.SetPenalty(q, q.caller, in.Course, in.Assignment, in.User, in.Body)
	})
}
