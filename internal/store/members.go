package store

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/account"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/store/db"
)

// Enrolled is one user's courses, as they were at one moment on the database's clock.
type Enrolled struct {
	Memberships []course.Membership
	Now         time.Time
}

// Enrolled finds a user's courses.
func (s *Store) Enrolled(ctx context.Context, userID int64) (Enrolled, error) {
	return batched(ctx, s, s.enrolled, s.findEnrolled, userID)
}

func (s *Store) findEnrolled(ctx context.Context, userIDs []int64) (map[int64]Enrolled, error) {
	var rows []db.MembershipsRow
	if err := s.onQueue(ctx, query((*db.Queries).Memberships, userIDs, &rows)); err != nil {
		return nil, wrap("find memberships", err)
	}
	found := make(map[int64]Enrolled, len(userIDs))
	for _, row := range rows {
		enrolled := found[row.UserID]
		enrolled.Now = row.Now
		if row.CourseID != 0 {
			membership, err := s.membershipOf(ctx, row)
			if err != nil {
				return nil, err
			}
			enrolled.Memberships = append(enrolled.Memberships, membership)
		}
		found[row.UserID] = enrolled
	}
	return found, nil
}

func (s *Store) membershipOf(ctx context.Context, row db.MembershipsRow) (m course.Membership, err error) {
	m.Member = course.Member{UserID: row.UserID, Role: course.Role(*row.Role), Section: *row.Section, TimeFactor: *row.TimeFactor}
	m.MessageClock = row.MessageClock
	if err := decode(row.Participations, &m.Participations); err != nil {
		return m, wrap("read participations", err)
	}
	for id, participation := range m.Participations {
		participation.StartedAt = inUTC(participation.StartedAt)
		participation.ReopenedUntil = inUTC(participation.ReopenedUntil)
		m.Participations[id] = participation
	}
	m.Course, err = s.courseAt(ctx, courseKey{row.CourseID, row.Version})
	return m, err
}

// Participant is a member with their account and, where one assignment is meant, their part in it.
type Participant struct {
	account.User
	Member        course.Member
	Participation course.Participation
}

// MemberFilter matches on the fields that are set.
type MemberFilter struct {
	// ServiceID is the service that made the account.
	UserID, ServiceID int64
	Role              course.Role
	Section           string
}

// Members lists a course's members, the oldest account first.
func (s *Store) Members(ctx context.Context, courseID int64, filter MemberFilter, page Page) ([]Participant, error) {
	rows, err := s.sql.Members(ctx, db.MembersParams{
		CourseID: courseID, UserID: filter.UserID, ServiceID: filter.ServiceID, Role: string(filter.Role), Section: filter.Section,
		After: page.Cursor, MaxRows: page.Limit,
	})
	return list.Map(rows, func(row db.MembersRow) Participant {
		member := course.Member{UserID: row.User.ID, Role: course.Role(row.Role), Section: row.Section, TimeFactor: row.TimeFactor}
		return Participant{User: userOf(row.User), Member: member}
	}), wrap("list members", err)
}

// Member finds one member of a course.
func (s *Store) Member(ctx context.Context, courseID, userID int64) (Participant, error) {
	found, err := s.Members(ctx, courseID, MemberFilter{UserID: userID}, Page{Limit: 1})
	if err != nil {
		return Participant{}, err
	}
	if len(found) == 0 || userID == 0 {
		return Participant{}, wrap("find a member", ErrNotFound)
	}
	return found[0], nil
}

// Students lists, by name, the members whose work counts. One who has since been made an admin is not among them.
func (s *Store) Students(ctx context.Context, courseID int64, filter MemberFilter) ([]Participant, error) {
	filter.Role = course.Student
	students, err := s.Members(ctx, courseID, filter, Page{Limit: math.MaxInt32})
	students = slices.DeleteFunc(students, func(p Participant) bool { return p.Role != account.RoleUser })
	slices.SortFunc(students, func(a, b Participant) int { return strings.Compare(a.Name, b.Name) })
	return students, err
}

// Participants lists, by name, the students of an assignment's course, each with their part in it.
func (s *Store) Participants(ctx context.Context, a *course.Assignment) ([]Participant, error) {
	students, err := s.Students(ctx, a.Course.ID, MemberFilter{})
	if err != nil {
		return nil, err
	}
	participations, err := s.Participations(ctx, a.ID, nil)
	for i := range students {
		students[i].Participation = participations[students[i].ID]
	}
	return students, err
}

// Participations returns those of an assignment by user. With nil userIDs, it has everyone's.
func (s *Store) Participations(ctx context.Context, assignmentID int64, userIDs []int64) (map[int64]course.Participation, error) {
	rows, err := s.sql.Participations(ctx, db.ParticipationsParams{AssignmentID: assignmentID, UserIDs: userIDs})
	byUser := make(map[int64]course.Participation, len(rows))
	for _, row := range rows {
		byUser[row.UserID] = course.Participation{
			StartedAt: row.StartedAt, ReopenedUntil: row.ReopenedUntil, Addresses: row.Addresses, PenaltyMinutes: row.PenaltyMinutes,
		}
	}
	return byUser, wrap("read participations", err)
}

// SetMember enrols a user, or replaces their place.
func (s *Store) SetMember(ctx context.Context, courseID int64, m course.Member) error {
	err := s.sql.SetMember(ctx, db.SetMemberParams{CourseID: courseID, UserID: m.UserID, Role: string(m.Role), Section: m.Section, TimeFactor: m.TimeFactor})
	return wrap("set a member", err)
}

// EnrolStudent changes nothing of a member but their section, and that only if one is given.
func (s *Store) EnrolStudent(ctx context.Context, courseID, userID int64, section string) error {
	return wrap("enrol a student", s.sql.EnrolStudent(ctx, db.EnrolStudentParams{CourseID: courseID, UserID: userID, Section: section}))
}

// RemoveMember keeps their work, which counts again if they come back.
func (s *Store) RemoveMember(ctx context.Context, courseID, userID int64) error {
	removed, err := s.sql.RemoveMember(ctx, db.RemoveMemberParams{CourseID: courseID, UserID: userID})
	return wrapChange("remove a member", removed, err)
}

// Section is a part of a course's students.
type Section struct {
	Name     string
	Students int
}

// Sections lists those that have students, by name.
func (s *Store) Sections(ctx context.Context, courseID int64) ([]Section, error) {
	rows, err := s.sql.Sections(ctx, courseID)
	return list.Map(rows, func(row db.SectionsRow) Section { return Section(row) }), wrap("list sections", err)
}

// OtherTeachers lists those who teach another course, and are not yet students of this one. Only an
// admin may make them so, since an exam here would shut them out of their own course.
func (s *Store) OtherTeachers(ctx context.Context, courseID int64) ([]int64, error) {
	ids, err := s.sql.OtherTeachers(ctx, courseID)
	return ids, wrap("list other courses' teachers", err)
}

// StartAssignment starts a member's timer, unless it runs already or the database's clock is outside the window.
func (s *Store) StartAssignment(ctx context.Context, assignmentID, userID int64, w course.Window) error {
	err := s.sql.StartAssignment(ctx, db.StartAssignmentParams{AssignmentID: assignmentID, UserID: userID, OpensAt: w.OpensAt, ClosesAt: w.ClosesAt()})
	return wrap("start a timer", err)
}

// AddAddress notes where a student sits an exam from, and that they have come.
func (s *Store) AddAddress(ctx context.Context, assignmentID, userID int64, address string) error {
	return wrap("note an address", s.sql.AddAddress(ctx, db.AddAddressParams{AssignmentID: assignmentID, UserID: userID, Address: address}))
}

// Reopen lets a member work for a span from now.
func (s *Store) Reopen(ctx context.Context, assignmentID, userID int64, span time.Duration) error {
	return wrap("reopen an attempt", s.sql.Reopen(ctx, db.ReopenParams{AssignmentID: assignmentID, UserID: userID, Span: span}))
}

// SetPenalty replaces the minutes that are added to a member's penalty.
func (s *Store) SetPenalty(ctx context.Context, assignmentID, userID int64, minutes int) error {
	return wrap("set a penalty", s.sql.SetPenalty(ctx, db.SetPenaltyParams{AssignmentID: assignmentID, UserID: userID, Minutes: minutes}))
}

// UserNames returns the names of users, by id.
func (s *Store) UserNames(ctx context.Context, ids []int64) (map[int64]string, error) {
	rows, err := s.sql.UserNames(ctx, ids)
	names := make(map[int64]string, len(rows))
	for _, row := range rows {
		names[row.ID] = row.Name
	}
	return names, wrap("read names", err)
}
