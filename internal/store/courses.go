package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/store/db"
)

// cachedCourses bounds the versions that are kept.
const cachedCourses = 1024

type courseKey struct{ id, version int64 }

func courseOf(row db.Course) *course.Course {
	return &course.Course{
		ID:        row.ID,
		Slug:      row.Slug,
		Title:     row.Title,
		Enrolment: course.Enrolment(row.Enrolment),
		Archived:  row.Archived,
		Version:   row.Version,
		CreatedAt: row.CreatedAt,
	}
}

// Course returns the current version of a course, and the database's clock.
func (s *Store) Course(ctx context.Context, slug string) (*course.Course, time.Time, error) {
	row, err := s.sql.CourseVersion(ctx, slug)
	if err != nil {
		return nil, time.Time{}, wrap("find course "+slug, err)
	}
	found, err := s.courseAt(ctx, courseKey{row.ID, row.Version})
	return found, row.Now, err
}

// courseAt returns that version of a course, or a later one.
func (s *Store) courseAt(ctx context.Context, key courseKey) (*course.Course, error) {
	// A transaction may be reading its own changes, which no one else must see.
	if s.inTransaction() {
		return s.loadCourse(ctx, key.id)
	}
	if cached, found := s.courses.Get(key); found {
		return cached, nil
	}
	loaded, err := s.loadCourse(ctx, key.id)
	if err == nil {
		s.courses.Remove(courseKey{key.id, key.version - 1})
		s.courses.Add(key, loaded)
	}
	return loaded, err
}

func (s *Store) loadCourse(ctx context.Context, id int64) (*course.Course, error) {
	row, err := s.sql.CourseByID(ctx, id)
	if err != nil {
		return nil, wrap("read a course", err)
	}
	loaded := courseOf(row)
	rows, err := s.sql.Assignments(ctx, id)
	if err != nil {
		return nil, wrap("read assignments", err)
	}
	loaded.Assignments, err = decodeAll(rows, func(row db.AssignmentsRow) (*course.Assignment, error) { return assignmentOf(loaded, row) })
	return loaded, err
}

// Courses lists, oldest first and without their assignments, the open courses and those of ids, or else every one.
func (s *Store) Courses(ctx context.Context, everything bool, ids []int64, page Page) ([]*course.Course, error) {
	rows, err := s.sql.Courses(ctx, db.CoursesParams{Everything: everything, IDs: ids, After: page.Cursor, MaxRows: page.Limit})
	return list.Map(rows, courseOf), wrap("list courses", err)
}

// CreateCourse returns the new course's id, or ErrTaken where its slug is.
func (s *Store) CreateCourse(ctx context.Context, c course.Course) (int64, error) {
	id, err := s.sql.CreateCourse(ctx, db.CreateCourseParams{Slug: c.Slug, Title: c.Title, Enrolment: string(c.Enrolment)})
	if errors.Is(err, pgx.ErrNoRows) {
		return 0, ErrTaken
	}
	return id, wrap("create course "+c.Slug, err)
}

// EditCourse locks a course, and gives it a new version. Every change to a course, its assignments or their
// overrides is made within edit, which gets the database's clock and a copy of the course that is its own.
func (s *Store) EditCourse(ctx context.Context, id int64, edit func(tx *Store, locked *course.Course, now time.Time) error) error {
	return s.Transact(ctx, func(tx *Store) error {
		now, err := tx.sql.ReviseCourse(ctx, id)
		if err != nil {
			return wrap("lock a course", err)
		}
		locked, err := tx.loadCourse(ctx, id)
		if err != nil {
			return err
		}
		return edit(tx, locked, now)
	})
}

// SaveCourse stores a course's own fields.
func (s *Store) SaveCourse(ctx context.Context, c *course.Course) error {
	err := s.sql.SaveCourse(ctx, db.SaveCourseParams{ID: c.ID, Title: c.Title, Enrolment: string(c.Enrolment), Archived: c.Archived})
	return wrap("save course "+c.Slug, err)
}

// CourseProblems lists the slugs of the problems that a course's teachers manage.
func (s *Store) CourseProblems(ctx context.Context, courseID int64) ([]string, error) {
	slugs, err := s.sql.CourseProblems(ctx, courseID)
	return slugs, wrap("list a course's problems", err)
}
