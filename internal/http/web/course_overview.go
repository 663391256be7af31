package web

import (
	"net/url"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/domain/refusal"
)

func showCourses(r *request) error {
	courses, err := r.app.Courses.List(r.ctx, r.caller, r.page(adminPageSize))
	if err != nil {
		return err
	}
	return r.render("courses", listed(r, courses))
}

func createCourse(r *request) error {
	made, err := r.app.Courses.Create(r.ctx, r.caller, wire.NewCourse{Slug: r.field("slug"), Title: r.field("title"), Enrolment: r.field("enrolment")})
	return r.finish(err, phrase("The course is made. Add its teachers and students next."), courseURL(made.Slug)+"/members")
}

func joinCourse(r *request) error {
	_, err := r.app.Courses.Join(r.ctx, r.caller, r.course())
	return r.finish(err, phrase("You have joined."), r.courseTab(""))
}

// agenda is empty for one who is in no course.
func (r *request) agenda() (wire.Agenda, error) {
	if len(r.caller.Memberships) == 0 {
		return wire.Agenda{}, nil
	}
	return r.app.Grades.Agenda(r.ctx, r.caller)
}

// latestAnnouncements are shown beside a course's assignments.
const latestAnnouncements = 3

func showCourse(r *request) error {
	assignments, err := r.app.Courses.Assignments(r.ctx, r.caller, r.course())
	if err != nil {
		return err
	}
	agenda, err := r.agenda()
	if err != nil {
		return err
	}
	standings := map[string]*wire.AssignmentTotal{}
	for _, item := range agenda.Items {
		if item.Course == r.course() {
			standings[item.Slug] = item.Standing
		}
	}
	var items []wire.AgendaItem
	for _, a := range assignments.Items {
		items = append(items, wire.AgendaItem{Assignment: a, Standing: standings[a.Slug]})
	}
	messages, err := r.latestMessages()
	if err != nil {
		return err
	}
	return r.renderInCourse("course", struct {
		Items    []wire.AgendaItem
		Messages []wire.Message
	}{items, messages})
}

// latestMessages are of the assignment that the address names, if any. One who is no member has none.
func (r *request) latestMessages() ([]wire.Message, error) {
	if !r.caller.SignedIn() {
		return nil, nil
	}
	messages, err := r.app.Courses.Messages(r.ctx, r.caller, r.course(), wire.MessageFilter{Assignment: r.assignment()}, wire.Page{Limit: latestAnnouncements})
	if refusal.Is(err, refusal.Forbidden) {
		return nil, nil
	}
	return messages.Items, err
}

func showCourseSettings(r *request) error {
	if err := r.requireTeacher(); err != nil {
		return err
	}
	return r.renderInCourse("course_settings", nil)
}

// requireTeacher guards a page that is only a form, and so calls no use case that would.
func (r *request) requireTeacher() error {
	grant, err := r.app.Courses.Grant(r.ctx, r.caller, r.course())
	if err == nil && !grant.MayManage {
		return refusal.Forbid("this is for the course's teachers")
	}
	return err
}

func saveCourse(r *request) error {
	_, err := r.app.Courses.Update(r.ctx, r.caller, r.course(), wire.CoursePatch{Title: new(r.field("title")), Enrolment: new(r.field("enrolment"))})
	return r.finish(err, phrase("The course is saved."), r.courseTab("/settings"))
}

func archiveCourse(r *request) error {
	_, err := r.app.Courses.Update(r.ctx, r.caller, r.course(), wire.CoursePatch{Archived: new(r.field("archived") != "")})
	return r.finish(err, phrase("The course is saved."), r.courseTab("/settings"))
}

func copyCourse(r *request) error {
	days, err := r.number("shift_days")
	if err != nil {
		return err
	}
	made, err := r.app.Courses.Copy(r.ctx, r.caller, r.course(), wire.CourseCopy{Slug: r.field("slug"), Title: r.field("title"), ShiftDays: days, TimeZone: r.field("zone")})
	return r.finish(err, phrase("The course is copied."), courseURL(made.Slug))
}

func showCourseSubmissions(r *request) error {
	filter := wire.SubmissionFilter{Course: r.course(), Problem: r.Query("problem"), Verdict: r.Query("verdict"), User: r.Query("user")}
	if r.assignment() != "" {
		filter.Assignment = r.course() + "/" + r.assignment()
	}
	submissions, err := r.app.Submissions.List(r.ctx, r.caller, filter, r.page(50))
	if err != nil {
		return err
	}
	return r.renderInCourse("course_submissions", historyPage{Items: submissions.Items, More: r.nextPage(submissions.Next), Filter: filter})
}

func ignoreSubmission(r *request) error {
	ignored := r.field("ignored") != ""
	_, err := r.app.Submissions.Update(r.ctx, r.caller, r.Param("id"), wire.SubmissionPatch{Ignored: ignored})
	news := phrase("The submission counts again.")
	if ignored {
		news = phrase("The submission is ignored.")
	}
	return r.finish(err, news, "/submissions/"+url.PathEscape(r.Param("id")))
}
