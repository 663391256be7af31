package grades

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/app/courses"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/store"
)

const (
	defaultRows = 500
	maxRows     = 1000
)

// book is the part of a course's grades that one caller has asked for, and may see.
type book struct {
	courses.Found
	students []store.Participant
	// hideFrozen is for a service. A student sees only their own verdicts, which a freeze does not hide.
	hideFrozen bool
}

// openBook has every student for the staff, a service's own users for that service, and a student alone.
func (svc *Service) openBook(ctx context.Context, c caller.Caller, slug string, options wire.GradebookOptions) (b book, err error) {
	if err := c.Require(access.Users); err != nil {
		return b, err
	}
	if b.Found, err = courses.Find(ctx, svc.store, c, slug); err != nil {
		return b, err
	}
	var filter store.MemberFilter
	switch {
	case b.Grant.ReadsWork:
	case b.Grant.ServiceID != 0:
		filter.ServiceID = b.Grant.ServiceID
		b.hideFrozen = true
	case b.Grant.Membership != nil:
		filter.UserID = c.ID
	default:
		return b, refusal.Forbid("only the course's members have grades in it")
	}
	if filter.Section, err = courses.CleanSection(options.Section); err != nil {
		return b, err
	}
	b.students, err = svc.store.Students(ctx, b.Course.ID, filter)
	if options.User != "" {
		b.students = slices.DeleteFunc(b.students, func(p store.Participant) bool { return !strings.EqualFold(p.Name, options.User) })
	}
	return b, err
}

// graded lists the assignments whose grades the caller may see.
func graded(in courses.Found) (assignments []*course.Assignment) {
	for _, a := range in.Visible() {
		if a.View.SeesGrade {
			assignments = append(assignments, a.Assignment)
		}
	}
	return assignments
}

func (b book) assignment(slug string) (*course.Assignment, error) {
	found, err := b.Assignment(slug)
	if err != nil {
		return nil, err
	}
	if !found.View.SeesGrade {
		return nil, refusal.New(refusal.Forbidden, "grades_withheld", "the grades of %s are not open to you yet", found.Assignment.Name())
	}
	return found.Assignment, nil
}

// OfCourse gives each student's total in each assignment, and their weighted total for the term.
func (svc *Service) OfCourse(ctx context.Context, c caller.Caller, slug string, options wire.GradebookOptions, page wire.GradebookPage) (wire.CourseGrades, error) {
	b, err := svc.openBook(ctx, c, slug, options)
	if err != nil {
		return wire.CourseGrades{}, err
	}
	cut, err := cutOf(page, len(b.students))
	if err != nil {
		return wire.CourseGrades{}, err
	}
	return svc.ofCourse(ctx, b, options.Sort, cut)
}

func (svc *Service) ofCourse(ctx context.Context, b book, sortBy string, cut cut) (wire.CourseGrades, error) {
	assignments := graded(b.Found)
	grades := wire.CourseGrades{Students: len(b.students), Next: cut.next, Assignments: list.Map(assignments, viewColumn)}
	for _, a := range assignments {
		grades.MaxTotal = course.Round(grades.MaxTotal + a.Worth())
	}
	order, err := orderOf(sortBy, list.Map(assignments, func(a *course.Assignment) string { return a.Slug }))
	if err != nil {
		return grades, err
	}
	if order.column >= 0 {
		students, err := svc.sortedByPoints(ctx, b, assignments[order.column], order.sign)
		if err != nil {
			return grades, err
		}
		grades.Rows, err = svc.courseRows(ctx, assignments, students[cut.from:cut.to], b.hideFrozen)
		return grades, err
	}
	grades.Rows, err = sortedRows(b.students, order, cut, func(students []store.Participant) ([]wire.CourseGradeRow, error) {
		return svc.courseRows(ctx, assignments, students, b.hideFrozen)
	}, func(row wire.CourseGradeRow) float64 { return row.Total })
	return grades, err
}

// sortedByPoints orders the students by one assignment, and reads no other.
func (svc *Service) sortedByPoints(ctx context.Context, b book, a *course.Assignment, sign int) ([]store.Participant, error) {
	results, err := svc.results(ctx, a, b.students, b.hideFrozen)
	if err != nil {
		return nil, err
	}
	points := make(map[int64]float64, len(results))
	for i, result := range results {
		points[b.students[i].ID] = result.total(a).Points
	}
	return slices.SortedStableFunc(slices.Values(b.students), func(x, y store.Participant) int {
		return sign * cmp.Compare(points[x.ID], points[y.ID])
	}), nil
}

func viewColumn(a *course.Assignment) wire.GradeColumn {
	return wire.GradeColumn{Slug: a.Slug, Title: a.Title, Kind: string(a.Kind), MaxPoints: a.MaxPoints(), Weight: a.Worth()}
}

// courseRows reads by assignment, so that memory does not grow with the term's submissions.
func (svc *Service) courseRows(ctx context.Context, assignments []*course.Assignment, students []store.Participant, hideFrozen bool) ([]wire.CourseGradeRow, error) {
	rows := list.Map(students, func(p store.Participant) wire.CourseGradeRow {
		return wire.CourseGradeRow{Student: viewStudent(p), Assignments: make([]wire.AssignmentTotal, len(assignments))}
	})
	err := readEach(ctx, assignments, func(ctx context.Context, column int, a *course.Assignment) error {
		results, err := svc.results(ctx, a, students, hideFrozen)
		for i, result := range results {
			rows[i].Assignments[column] = result.total(a)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	for i, row := range rows {
		sum := 0.0
		for column, a := range assignments {
			sum += a.Weighted(row.Assignments[column].Points)
		}
		rows[i].Total = course.Round(sum)
	}
	return rows, nil
}

// OfAssignment gives each student's points on each problem, and their total.
func (svc *Service) OfAssignment(ctx context.Context, c caller.Caller, courseSlug, slug string, options wire.GradebookOptions, page wire.GradebookPage) (wire.AssignmentGrades, error) {
	b, err := svc.openBook(ctx, c, courseSlug, options)
	if err != nil {
		return wire.AssignmentGrades{}, err
	}
	a, err := b.assignment(slug)
	if err != nil {
		return wire.AssignmentGrades{}, err
	}
	cut, err := cutOf(page, len(b.students))
	if err != nil {
		return wire.AssignmentGrades{}, err
	}
	grades := wire.AssignmentGrades{Students: len(b.students), Next: cut.next, MaxTotal: a.MaxPoints()}
	titles, err := svc.store.ProblemTitles(ctx, a)
	if err != nil {
		return grades, err
	}
	grades.Problems = courses.DescribeProblems(a, titles, c.Lang)
	grades.Rows, err = svc.assignmentRows(ctx, b, a, options.Sort, cut)
	return grades, err
}

func (svc *Service) assignmentRows(ctx context.Context, b book, a *course.Assignment, sortBy string, cut cut) ([]wire.AssignmentGradeRow, error) {
	order, err := orderOf(sortBy, list.Map(a.Problems, func(p course.Problem) string { return p.Slug }))
	if err != nil {
		return nil, err
	}
	return sortedRows(b.students, order, cut, func(students []store.Participant) ([]wire.AssignmentGradeRow, error) {
		results, err := svc.results(ctx, a, students, b.hideFrozen)
		rows := make([]wire.AssignmentGradeRow, len(results))
		for i, result := range results {
			rows[i] = result.row(a, students[i])
		}
		return rows, err
	}, func(row wire.AssignmentGradeRow) float64 {
		if order.column < 0 {
			return row.Total
		}
		return row.Problems[order.column].Points
	})
}

// cut is the rows of one page. Its cursor is a count of rows, since they may be in any order.
type cut struct {
	from, to int
	next     *string
}

func cutOf(page wire.GradebookPage, rows int) (cut, error) {
	limit := defaultRows
	if page.Limit > 0 {
		limit = min(page.Limit, maxRows)
	}
	return cutAt(page.Cursor, limit, rows)
}

func cutAt(cursor string, limit, rows int) (cut, error) {
	from := convert.ParseID(cursor)
	if from == 0 && cursor != "" {
		return cut{}, refusal.Invalidf("invalid_cursor", "the cursor must be the next of an earlier page")
	}
	c := cut{from: int(min(from, int64(rows)))}
	c.to = min(c.from+limit, rows)
	if c.to < rows {
		c.next = new(strconv.Itoa(c.to))
	}
	return c, nil
}

func (b book) everyRow() cut { return cut{to: len(b.students)} }

// order is how rows are sorted. Rows that are level stay in the order of their user names.
type order struct {
	// text is nil where they go by points: those of a column or, where column is below 0, the total.
	text   func(store.Participant) string
	column int
	sign   int
}

var textOrders = map[string]func(store.Participant) string{
	"user":    func(p store.Participant) string { return p.Name },
	"name":    func(p store.Participant) string { return strings.ToLower(cmp.Or(p.DisplayName, p.Name)) },
	"number":  func(p store.Participant) string { return p.StudentNumber },
	"section": func(p store.Participant) string { return p.Member.Section },
}

func orderOf(sortBy string, columns []string) (order, error) {
	name, reversed := strings.CutPrefix(cmp.Or(sortBy, "user"), "-")
	o := order{text: textOrders[name], column: -1, sign: 1}
	if reversed {
		o.sign = -1
	}
	if o.text != nil || name == "total" {
		return o, nil
	}
	o.column = slices.Index(columns, name)
	if o.column < 0 {
		return o, refusal.Invalidf("invalid_value", "sort must be user, name, number, section, total or a column's slug, not %.80q", name)
	}
	return o, nil
}

// sortedRows returns the rows of one page. It works out no others, unless their points decide the order.
func sortedRows[Row any](students []store.Participant, o order, cut cut, rowsOf func([]store.Participant) ([]Row, error), points func(Row) float64) ([]Row, error) {
	if o.text != nil {
		students = slices.Clone(students)
		slices.SortStableFunc(students, func(a, b store.Participant) int { return o.sign * strings.Compare(o.text(a), o.text(b)) })
		return rowsOf(students[cut.from:cut.to])
	}
	rows, err := rowsOf(students)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return o.sign * cmp.Compare(points(a), points(b)) })
	return rows[cut.from:cut.to], nil
}
