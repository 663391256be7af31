package grades

import (
	"context"
	"slices"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/courses"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/store"
)

// Agenda gives what is due next in the courses that the caller studies in, and how they stand. It leaves out archived ones.
func (svc *Service) Agenda(ctx context.Context, c caller.Caller) (wire.Agenda, error) {
	agenda := wire.Agenda{Items: []wire.AgendaItem{}, Courses: []wire.CourseStanding{}}
	if err := c.Require(access.Users); err != nil {
		return agenda, err
	}
	var held []access.Held
	totals := map[int64]*wire.AssignmentTotal{}
	for _, m := range c.Memberships {
		in := courses.Of(c, m.Course)
		if m.IsStaff() || in.Grant.ReadsWork || m.Course.Archived {
			continue
		}
		assignments := graded(in)
		rows, err := svc.courseRows(ctx, assignments, []store.Participant{{User: c.User, Member: m.Member}}, false)
		if err != nil {
			return agenda, err
		}
		standing := wire.CourseStanding{Course: in.Describe(), Total: rows[0].Total}
		for i, a := range assignments {
			totals[a.ID] = &rows[0].Assignments[i]
			standing.MaxTotal = course.Round(standing.MaxTotal + a.Worth())
		}
		agenda.Courses = append(agenda.Courses, standing)
		held = append(held, in.Visible()...)
	}
	slices.SortStableFunc(held, func(a, b access.Held) int { return access.CompareUrgency(a.View, b.View) })
	described, err := courses.DescribeAll(ctx, svc.store, held, c.Now, c.Lang)
	for i, a := range held {
		agenda.Items = append(agenda.Items, wire.AgendaItem{Assignment: described[i], CourseTitle: a.Course.Title, Standing: totals[a.ID]})
	}
	return agenda, err
}
