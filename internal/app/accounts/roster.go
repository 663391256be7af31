package accounts

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/check"
	"github.com/airjudge/airjudge/internal/app/convert"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/base/ptr"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/account"
	"github.com/airjudge/airjudge/internal/domain/course"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/formats/roster"
	"github.com/airjudge/airjudge/internal/store"
)

// ImportRoster makes an account for each new student in the one file of parts.
// Those that exist keep their passwords. A student whose name is held by an
// account that may be someone else's is left out, with a warning.
func (svc *Service) ImportRoster(ctx context.Context, c caller.Caller, parts transfer.Parts, options wire.RosterOptions) (wire.Roster, error) {
	if err := c.Require(access.Admins); err != nil {
		return wire.Roster{}, err
	}
	return svc.ImportRosterInto(ctx, c, nil, parts, options)
}

// ImportRosterInto is ImportRoster, and enrols the students in a course unless that is nil. It checks no one's rights.
func (svc *Service) ImportRosterInto(ctx context.Context, c caller.Caller, into *course.Course, parts transfer.Parts, options wire.RosterOptions) (wire.Roster, error) {
	content, err := transfer.OnlyFile(c, parts, "the roster", roster.MaxBytes)
	if err != nil {
		return wire.Roster{}, err
	}
	class, err := svc.readRoster(ctx, content, options.Encoding)
	if err != nil {
		return wire.Roster{}, err
	}
	if len(class.Errors) > 0 {
		return wire.Roster{}, refusal.WithFindings(refusal.Invalid, "invalid_roster", class.Errors, class.Warnings)
	}
	existing, err := svc.store.UsersNamed(ctx, list.Map(class.Students, func(s roster.Student) string { return s.Name }))
	if err != nil {
		return wire.Roster{}, err
	}
	var teachers []int64
	if into != nil && !c.Grant().MayAdminister {
		if teachers, err = svc.store.OtherTeachers(ctx, into.ID); err != nil {
			return wire.Roster{}, err
		}
	}
	var students []enrolment
	for _, s := range class.Students {
		student := enrolment{Student: s, isNew: true}
		if user, exists := existing[s.Name]; exists {
			student.matchAccount(user)
			if slices.Contains(teachers, user.ID) {
				student.leaveOut("teaches_elsewhere", "teaches another course, so only an admin may enrol them as a student")
			}
		}
		students = append(students, student)
	}
	if !options.DryRun {
		if err := svc.enrol(ctx, c, into, students); err != nil {
			return wire.Roster{}, err
		}
	}
	result := wire.Roster{Students: []wire.RosterStudent{}, Warnings: convert.Findings(class.Warnings)}
	for _, s := range students {
		if s.clash != nil {
			result.Warnings = append(result.Warnings, *s.clash)
			continue
		}
		result.Students = append(result.Students, wire.RosterStudent{
			Name: s.Name, DisplayName: s.DisplayName, StudentNumber: s.StudentNumber, Email: s.Email, Section: s.Section,
			Created: s.isNew, Password: ptr.OrNil(s.password),
		})
	}
	return result, nil
}

func (svc *Service) readRoster(ctx context.Context, content []byte, encoding string) (roster.Roster, error) {
	if err := svc.readingRoster.Acquire(ctx, 1); err != nil {
		return roster.Roster{}, err
	}
	defer svc.readingRoster.Release(1)
	return roster.Read(content, encoding), nil
}

// enrolment is what becomes of one student of a roster.
type enrolment struct {
	roster.Student
	userID         int64
	isNew          bool
	password, hash string
	// clash says why the student is left out, if they are.
	clash *wire.Finding
}

func (e *enrolment) leaveOut(code, why string) {
	e.clash = &wire.Finding{Test: e.Name, Line: e.Line, Code: code, Message: fmt.Sprintf("line %d was left out: %s %s", e.Line, e.Name, why)}
}

// matchAccount is for a student whose name an account has already. It leaves them out unless that account is surely theirs.
func (e *enrolment) matchAccount(user account.User) {
	e.isNew = false
	e.password = ""
	otherNumber := e.StudentNumber != "" && user.StudentNumber != "" && e.StudentNumber != user.StudentNumber
	switch {
	case user.Role != account.RoleUser || otherNumber:
		e.leaveOut("name_taken", "is someone else's account, with another role or student number")
	case !user.Confirmed:
		e.leaveOut("unconfirmed_account", "is an account that no admin or roster made, so it may be anyone's. "+
			"Confirm it if it is this student's, or else rename it, and import the roster again")
	}
}

// enrol gives the new students passwords, and stores all but those that clash.
func (svc *Service) enrol(ctx context.Context, c caller.Caller, into *course.Course, students []enrolment) error {
	var hashing errgroup.Group
	hashing.SetLimit(maxHashing)
	for i := range students {
		student := &students[i]
		if student.isNew {
			student.password = account.NewPassword()
			hashing.Go(func() (err error) {
				student.hash, err = svc.hashPassword(ctx, student.password)
				return err
			})
		}
	}
	if err := hashing.Wait(); err != nil {
		return err
	}
	return svc.store.Transact(ctx, func(tx *store.Store) error {
		enrolled := 0
		created := 0
		for i := range students {
			student := &students[i]
			if err := student.save(ctx, tx, c.Grant().MayAdminister); err != nil {
				return err
			}
			if student.clash != nil {
				continue
			}
			if into != nil {
				if err := tx.EnrolStudent(ctx, into.ID, student.userID, student.Section); err != nil {
					return err
				}
			}
			enrolled++
			if student.isNew {
				created++
			}
		}
		subject := ""
		if into != nil {
			subject = into.Slug
		}
		return tx.Audit(ctx, c.ID, "roster.import", subject, fmt.Sprintf("%d students, %d of them new", enrolled, created))
	})
}

// save looks at the account again, since anyone may have signed up while the passwords were hashed.
// An account that exists is the whole server's, so its details change only with mayUpdate.
func (e *enrolment) save(ctx context.Context, tx *store.Store, mayUpdate bool) error {
	if e.clash != nil {
		return nil
	}
	if e.isNew {
		user := account.User{Name: e.Name, DisplayName: e.DisplayName, StudentNumber: e.StudentNumber, Email: e.Email, Role: account.RoleUser, Confirmed: true}
		made, err := tx.CreateUser(ctx, store.Login{User: user, PasswordHash: e.hash})
		e.userID = made.ID
		if !errors.Is(err, store.ErrTaken) {
			return err
		}
	}
	// Changing nothing locks the account, so it stays as it is seen here.
	user, err := tx.UpdateUser(ctx, e.Name, store.UserChange{})
	if err != nil {
		return check.Found(err, "user", e.Name)
	}
	e.userID = user.ID
	e.matchAccount(user)
	if e.clash != nil || !mayUpdate {
		return nil
	}
	_, err = tx.UpdateUser(ctx, e.Name, store.UserChange{DisplayName: ptr.OrNil(e.DisplayName), StudentNumber: ptr.OrNil(e.StudentNumber), Email: ptr.OrNil(e.Email)})
	return err
}
