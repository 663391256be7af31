package api

import (
	"net/http"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/domain/access"
)

// ByCourse names a course.
type ByCourse struct {
	Course string `path:"course"`
}

// ByUser names a member of a course.
type ByUser struct {
	User string `path:"user"`
}

// Who may use a route within a course, for the OpenAPI document. An admin may use them all.
const (
	forMembers  = "For the course's members."
	forStaff    = "For the course's teachers and assistants."
	forTeachers = "For the course's teachers."
)

func (r *routes) courses() {
	const tag = "Courses"
	handle(r, tag, route{
		at: "GET /v1/courses", id: "list-courses",
		summary: "List your courses and the open ones",
	}, func(q *request, in *wire.Page) (wire.List[wire.Course], error) {
		return r.app.Courses.List(q, q.caller, *in)
	})
	handle(r, tag, route{
		at: "POST /v1/courses", id: "create-course", access: access.Admins, status: http.StatusCreated, idempotent: true,
		summary: "Create a course",
	}, func(q *request, in *struct{ Body wire.NewCourse }) (wire.Course, error) {
		return r.app.Courses.Create(q, q.caller, in.Body)
	})
	handle(r, tag, route{
		at: "GET /v1/courses/{course}", id: "get-course",
		summary: "Read a course",
	}, func(q *request, in *ByCourse) (wire.Course, error) {
		return r.app.Courses.Get(q, q.caller, in.Course)
	})
	handle(r, tag, route{
		at: "PATCH /v1/courses/{course}", id: "update-course", access: access.Users, audience: forTeachers,
		summary: "Rename, open or archive a course",
	}, func(q *request, in *struct {
		ByCourse
		Body wire.CoursePatch
	}) (wire.Course, error) {
		return r.app.Courses.Update(q, q.caller, in.Course, in.Body)
	})
	handle(r, tag, route{
		at: "POST /v1/courses/{course}/copy", id: "copy-course", access: access.Users, audience: forTeachers, status: http.StatusCreated, idempotent: true,
		summary: "Copy a course for next term, with its dates shifted",
	}, func(q *request, in *struct {
		ByCourse
		Body wire.CourseCopy
	}) (wire.Course, error) {
		return r.app.Courses.Copy(q, q.caller, in.Course, in.Body)
	})
	handle(r, tag, route{
		at: "POST /v1/courses/{course}/join", id: "join-course", access: access.Users,
		summary: "Join an open course",
	}, func(q *request, in *ByCourse) (wire.Course, error) {
		return r.app.Courses.Join(q, q.caller, in.Course)
	})
	r.members(tag)
}

func (r *routes) members(tag string) {
	const andServices = " A service may do this with the users that it made."
	handle(r, tag, route{
		at: "GET /v1/courses/{course}/members", id: "list-members", access: access.Users, audience: forStaff + andServices,
		summary: "List the members",
	}, func(q *request, in *struct {
		ByCourse
		wire.MemberFilter
		wire.Page
	}) (wire.List[wire.Member], error) {
		return r.app.Courses.Members(q, q.caller, in.Course, in.MemberFilter, in.Page)
	})
	handle(r, tag, route{
		at: "PUT /v1/courses/{course}/members/{user}", id: "set-member", access: access.Users, audience: forTeachers + andServices,
		summary: "Enrol a user, or change their role, section or time factor",
	}, func(q *request, in *struct {
		ByCourse
		ByUser
		Body wire.Membership
	}) (wire.Member, error) {
		return r.app.Courses.SetMember(q, q.caller, in.Course, in.User, in.Body)
	})
	handleRaw(r, tag, route{
		at: "DELETE /v1/courses/{course}/members/{user}", id: "remove-member", access: access.Users, audience: forTeachers + andServices,
		summary: "Take a user out of the course, and keep their work",
	}, "", func(q *request, in *struct {
		ByCourse
		ByUser
	}) error {
		return r.app.Courses.RemoveMember(q, q.caller, in.Course, in.User)
	})
	handle(r, tag, route{
		at: "GET /v1/courses/{course}/sections", id: "list-sections", access: access.Users, audience: forStaff,
		summary: "List the sections",
	}, func(q *request, in *ByCourse) (wire.List[wire.Section], error) {
		return r.app.Courses.Sections(q, q.caller, in.Course)
	})
	handle(r, tag, route{
		at: "POST /v1/courses/{course}/roster", id: "enrol-roster", access: access.Users, audience: forTeachers, takes: form(),
		summary: "Make accounts from a roster, and enrol them in their sections",
	}, func(q *request, in *struct {
		ByCourse
		wire.RosterOptions
	}) (wire.Roster, error) {
		return r.app.Courses.ImportRoster(q, q.caller, in.Course, q.parts(), in.RosterOptions)
	})
}
