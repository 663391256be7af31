package api

import (
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/domain/access"
)

// InSection narrows a download to one section.
type InSection struct {
	Section string `query:"section" maxLength:"64"`
}

func (r *routes) gradebook() {
	const tag = "Gradebook"
	const forReaders = "The course's staff get every student, a service the users that it made, and a student their own row."
	handle(r, tag, route{
		at: "GET /v1/me/agenda", id: "get-agenda", access: access.Users, localized: true,
		summary: "List what is due next, with your standing",
	}, func(q *request, _ *nothing) (wire.Agenda, error) {
		return r.app.Grades.Agenda(q, q.caller)
	})
	handle(r, tag, route{
		at: "GET /v1/courses/{course}/grades", id: "get-course-grades", access: access.Users, audience: forReaders,
		summary: "Give each student's total in each assignment, and for the term",
	}, func(q *request, in *struct {
		ByCourse
		wire.GradebookOptions
		wire.GradebookPage
	}) (wire.CourseGrades, error) {
		return r.app.Grades.OfCourse(q, q.caller, in.Course, in.GradebookOptions, in.GradebookPage)
	})
	handleFile(r, tag, route{
		at: "GET /v1/courses/{course}/grades.csv", id: "download-course-grades", access: access.Users, audience: forReaders,
		summary: "Download a course's grades for a spreadsheet",
	}, "text/csv", func(q *request, in *struct {
		ByCourse
		wire.GradebookFile
	}) (transfer.Download, error) {
		return r.app.Grades.CourseCSV(q, q.caller, in.Course, in.GradebookFile)
	})
	handle(r, tag, route{
		at: "GET " + assignmentPath + "/grades", id: "get-assignment-grades", access: access.Users, audience: forReaders, localized: true,
		summary: "Give each student's points on each problem",
	}, func(q *request, in *struct {
		ByAssignment
		wire.GradebookOptions
		wire.GradebookPage
	}) (wire.AssignmentGrades, error) {
		return r.app.Grades.OfAssignment(q, q.caller, in.Course, in.Assignment, in.GradebookOptions, in.GradebookPage)
	})
	handleFile(r, tag, route{
		at: "GET " + assignmentPath + "/grades.csv", id: "download-assignment-grades", access: access.Users, audience: forReaders,
		summary: "Download an assignment's grades for a spreadsheet",
	}, "text/csv", func(q *request, in *struct {
		ByAssignment
		wire.GradebookFile
	}) (transfer.Download, error) {
		return r.app.Grades.AssignmentCSV(q, q.caller, in.Course, in.Assignment, in.GradebookFile)
	})
	r.gradeOverrides(tag)
	r.countedSources(tag)
}

func (r *routes) gradeOverrides(tag string) {
	handle(r, tag, route{
		at: "PUT " + assignmentPath + "/grades/{user}", id: "override-grade", access: access.Users, audience: forStaff,
		summary: "Override a grade, with a comment",
	}, func(q *request, in *struct {
		ByAssignment
		ByUser
		Body wire.NewGrade
	}) (wire.AssignmentGradeRow, error) {
		return r.app.Grades.Override(q, q.caller, in.Course, in.Assignment, in.User, in.Body)
	})
	handleRaw(r, tag, route{
		at: "DELETE " + assignmentPath + "/grades/{user}", id: "restore-grade", access: access.Users, audience: forStaff,
		summary: "Go back to what the submissions earned",
	}, "", func(q *request, in *struct {
		ByAssignment
		ByUser
		Problem string `query:"problem" maxLength:"64" doc:"Without it, the override of the total is meant."`
	}) error {
		return r.app.Grades.RemoveOverride(q, q.caller, in.Course, in.Assignment, in.User, in.Problem)
	})
}

func (r *routes) countedSources(tag string) {
	handleFile(r, tag, route{
		at: "GET /v1/courses/{course}/sources.zip", id: "download-course-sources", access: access.Users, audience: forStaff,
		summary: "Download every program that counts in a course",
	}, "application/zip", func(q *request, in *struct {
		ByCourse
		InSection
	}) (transfer.Download, error) {
		return r.app.Grades.Sources(q, q.caller, in.Course, "", in.Section)
	})
	handleFile(r, tag, route{
		at: "GET " + assignmentPath + "/sources.zip", id: "download-assignment-sources", access: access.Users, audience: forStaff,
		summary: "Download every program that counts in an assignment",
	}, "application/zip", func(q *request, in *struct {
		ByAssignment
		InSection
	}) (transfer.Download, error) {
		return r.app.Grades.Sources(q, q.caller, in.Course, in.Assignment, in.Section)
	})
}
