package web

import (
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/refusal"
)

func showAssignment(r *request) (err error) {
	var body struct {
		Grades   *wire.AssignmentGradeRow
		Messages []wire.Message
		// Unfinished counts, for staff, the students whose time in an exam is not over.
		Unfinished int
	}
	a, err := r.app.Courses.Assignment(r.ctx, r.caller, r.course(), r.assignment())
	// An exam vanishes when it ends, from under whoever has its page open.
	if refusal.Is(err, refusal.NotFound) && r.wantsFragment() {
		return r.redirect(courseURL(r.course()))
	}
	if err != nil {
		return err
	}
	if r.caller.SignedIn() {
		if body.Grades, err = r.ownGrades(r.caller.Name); err != nil {
			return err
		}
	}
	if body.Messages, err = r.latestMessages(); err != nil {
		return err
	}
	if a.Kind == string(course.Exam) {
		if body.Unfinished, err = r.unfinished(); err != nil {
			return err
		}
	}
	return r.renderInCourse("assignment", body)
}

// unfinished is 0 for all but staff.
func (r *request) unfinished() (count int, err error) {
	participants, err := r.app.Courses.Participants(r.ctx, r.caller, r.course(), r.assignment())
	if refusal.Is(err, refusal.Forbidden) {
		return 0, nil
	}
	for _, p := range participants.Items {
		if p.Phase != string(course.Closed) {
			count++
		}
	}
	return count, err
}

func startAssignment(r *request) error {
	_, err := r.app.Courses.Start(r.ctx, r.caller, r.course(), r.assignment())
	return r.finish(err, phrase("Your time is running."), r.courseTab(""))
}

func releaseExam(r *request) error {
	released := r.field("released") != ""
	_, err := r.app.Courses.UpdateAssignment(r.ctx, r.caller, r.course(), r.assignment(), wire.AssignmentPatch{Released: &released})
	news := phrase("The exam is hidden again.")
	if released {
		news = phrase("The exam is released.")
	}
	return r.finish(err, news, r.courseTab(""))
}

// problemAssignments tells a solver, before they submit, what a submission would count for.
type problemAssignments struct {
	// Counting take work now. Where there are none, Other is the first of the rest, if any.
	Counting []wire.Assignment
	Other    *wire.Assignment
	// Asked is the one that the address names. Chosen is that, if it is of Counting, or else the first of those.
	Asked, Chosen string
	// Over means that the page was opened in an assignment that the reader can no longer see.
	Over bool
}

func (r *request) problemAssignments() (problemAssignments, error) {
	found := problemAssignments{Asked: r.Query("assignment")}
	if len(r.caller.Memberships) == 0 {
		return found, nil
	}
	holding, err := r.app.Courses.Holding(r.ctx, r.caller, r.Param("slug"))
	for _, a := range holding.Items {
		name := a.Course + "/" + a.Slug
		if a.Percent == nil {
			if found.Other == nil || name == found.Asked {
				found.Other = &a
			}
			continue
		}
		found.Counting = append(found.Counting, a)
		if found.Chosen == "" || name == found.Asked {
			found.Chosen = name
		}
	}
	return found, err
}

// Course is the one whose news the page follows, or "".
func (p problemAssignments) Course() string {
	switch {
	case len(p.Counting) > 0:
		return p.Counting[0].Course
	case p.Other != nil:
		return p.Other.Course
	}
	return ""
}

func showProblemAssignments(r *request) error {
	if !r.wantsFragment() {
		return r.redirect("/")
	}
	found, err := r.problemAssignments()
	if err != nil && !refusal.Is(err, refusal.NotFound) && !refusal.Is(err, refusal.Forbidden) {
		return err
	}
	found.Over = found.Course() == ""
	return r.fragment("problem", "counts-for", found)
}
