package web

import "github.com/airjudge/airjudge/client/wire"

func showMembers(r *request) error {
	filter := wire.MemberFilter{Role: r.Query("role"), Section: r.Query("section")}
	members, err := r.app.Courses.Members(r.ctx, r.caller, r.course(), filter, r.page(studentsPerPage))
	if err != nil {
		return err
	}
	sections, err := r.app.Courses.Sections(r.ctx, r.caller, r.course())
	if err != nil {
		return err
	}
	body := struct {
		listing[wire.Member]
		Filter   wire.MemberFilter
		Sections []wire.Section
		// Edited fills the form.
		Edited wire.Member
	}{listed(r, members), filter, sections.Items, wire.Member{Role: "student", TimeFactor: 1}}
	for _, member := range members.Items {
		if member.User == r.Query("edit") {
			body.Edited = member
		}
	}
	return r.renderInCourse("course_members", body)
}

func saveMember(r *request) error {
	factor, err := r.decimal("time_factor")
	if err != nil {
		return err
	}
	_, err = r.app.Courses.SetMember(r.ctx, r.caller, r.course(), r.field("user"), wire.Membership{Role: r.field("role"), Section: new(r.field("section")), TimeFactor: factor})
	return r.finish(err, phrase("The member is saved."), r.courseTab("/members"))
}

func removeMember(r *request) error {
	err := r.app.Courses.RemoveMember(r.ctx, r.caller, r.course(), r.field("user"))
	return r.finish(err, phrase("The member is removed."), r.courseTab("/members"))
}

func showCourseRoster(r *request) error {
	if err := r.requireTeacher(); err != nil {
		return err
	}
	return r.renderInCourse("course_roster", nil)
}
