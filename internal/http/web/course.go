package web

import (
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/domain/access"
)

// mountCourses adds the pages of courses and their assignments. The use cases decide who may do what.
func mountCourses(s *site) {
	s.get("/courses", access.Anyone, showCourses)
	s.post("/courses", access.Users, createCourse)

	const course = "/courses/:course"
	s.get(course, access.Anyone, showCourse)
	s.post(course+"/join", access.Users, joinCourse)
	s.get(course+"/events", access.Users, followCourse)
	s.get(course+"/messages", access.Users, showMessages)
	s.post(course+"/messages", access.Users, sendMessage)
	s.post(course+"/messages/:id", access.Users, answerQuestion)
	s.get(course+"/members", access.Users, showMembers)
	s.post(course+"/members", access.Users, saveMember)
	s.post(course+"/members/remove", access.Users, removeMember)
	s.get(course+"/roster", access.Users, showCourseRoster)
	s.upload(course+"/roster", access.Users, importRoster)
	s.get(course+"/submissions", access.Users, showCourseSubmissions)
	s.get(course+"/grades", access.Users, showCourseGrades)
	s.get(course+"/grades.csv", access.Users, sendCourseGrades)
	s.get(course+"/sources.zip", access.Users, sendSources)
	s.get(course+"/settings", access.Users, showCourseSettings)
	s.post(course+"/settings", access.Users, saveCourse)
	s.post(course+"/archive", access.Users, archiveCourse)
	s.post(course+"/copy", access.Users, copyCourse)
	s.get(course+"/new", access.Users, showAssignmentForm)
	s.post(course+"/new", access.Users, createAssignment)

	const assignment = course + "/assignments/:assignment"
	s.get(assignment, access.Anyone, showAssignment)
	s.post(assignment+"/start", access.Users, startAssignment)
	s.post(assignment+"/release", access.Users, releaseExam)
	s.get(assignment+"/settings", access.Users, showAssignmentForm)
	s.post(assignment+"/settings", access.Users, saveAssignment)
	s.post(assignment+"/delete", access.Users, deleteAssignment)
	s.get(assignment+"/students", access.Users, showParticipants)
	s.post(assignment+"/overrides", access.Users, saveOverride)
	s.post(assignment+"/overrides/remove", access.Users, removeOverride)
	s.get(assignment+"/students/:name", access.Users, showStudent)
	s.post(assignment+"/students/:name/reopen", access.Users, reopenAttempt)
	s.post(assignment+"/students/:name/penalty", access.Users, savePenalty)
	s.post(assignment+"/students/:name/grade", access.Users, overrideGrade)
	s.post(assignment+"/students/:name/grade/remove", access.Users, removeGradeOverride)
	s.get(assignment+"/submissions", access.Users, showCourseSubmissions)
	s.get(assignment+"/grades", access.Users, showAssignmentGrades)
	s.get(assignment+"/grades.csv", access.Users, sendAssignmentGrades)
	s.get(assignment+"/sources.zip", access.Users, sendSources)
	boards := newDrawings()
	s.get(assignment+"/scoreboard", access.Anyone, boards.showScoreboard)
	s.get(assignment+"/scoreboard/events", access.Anyone, boards.followScoreboard)
	s.post(assignment+"/thaw", access.Users, thaw)
	s.get(assignment+"/reveal", access.Users, showReveal)
	s.get(assignment+"/event-feed", access.Users, sendEventFeed)
	s.get(assignment+"/similarity", access.Users, showSimilarity)
	s.get(assignment+"/similarity/:problem/:user/:other", access.Users, showComparison)

	s.get("/problems/:slug/assignments", access.Users, showProblemAssignments)
	s.post("/submissions/:id/ignore", access.Users, ignoreSubmission)
}

// coursePage is the data of every page within a course.
type coursePage struct {
	Course wire.Course
	May    access.CourseGrant
	// Assignment is nil on the course's own pages.
	Assignment *wire.Assignment
	// Body is what the page itself adds.
	Body any
}

// Base is the address of the assignment or, with none, of the course.
func (p coursePage) Base() string {
	if p.Assignment == nil {
		return courseURL(p.Course.Slug)
	}
	return assignmentURL(*p.Assignment)
}

func courseURL(slug string) string { return "/courses/" + slug }

func assignmentURL(a wire.Assignment) string { return courseURL(a.Course) + "/assignments/" + a.Slug }

func (r *request) course() string     { return r.Param("course") }
func (r *request) assignment() string { return r.Param("assignment") }

// courseTab is the address of a page of the assignment, or else of the course, that this address names.
// It is for after a use case has found them.
func (r *request) courseTab(name string) string {
	if r.assignment() == "" {
		return courseURL(r.course()) + name
	}
	return assignmentURL(wire.Assignment{Course: r.course(), Slug: r.assignment()}) + name
}

func (r *request) coursePage() (page coursePage, err error) {
	if page.Course, err = r.app.Courses.Get(r.ctx, r.caller, r.course()); err != nil {
		return page, err
	}
	if page.May, err = r.app.Courses.Grant(r.ctx, r.caller, r.course()); err != nil || r.assignment() == "" {
		return page, err
	}
	a, err := r.app.Courses.Assignment(r.ctx, r.caller, r.course(), r.assignment())
	page.Assignment = &a
	return page, err
}

// renderInCourse sends a page with that body or, to a script, its template "live".
func (r *request) renderInCourse(name string, body any) error {
	page, err := r.coursePage()
	if err != nil {
		return err
	}
	page.Body = body
	if r.wantsFragment() {
		return r.fragment(name, "live", page)
	}
	return r.render(name, page)
}
