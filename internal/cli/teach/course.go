// Package teach holds the commands of a term: `airjudge course`, `airjudge assignment` and `airjudge due`.
package teach

import (
	"context"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/admin"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

// CourseCommands lists those beneath `airjudge course`, for kong.
type CourseCommands struct {
	remote.Flags

	List     courseList      `cmd:"" group:"For everyone" default:"withargs" help:"List your courses and the open ones."`
	Show     courseShow      `cmd:"" group:"For everyone" help:"List a course's assignments."`
	Join     courseJoin      `cmd:"" group:"For everyone" help:"Join an open course."`
	Grades   courseGrades    `cmd:"" group:"For everyone" help:"See the totals for the term, or save them as CSV."`
	Messages messagesCommand `cmd:"" group:"For everyone" help:"Read or follow the announcements and questions."`
	Ask      askCommand      `cmd:"" group:"For everyone" help:"Ask the staff a private question."`

	Announce announceCommand `cmd:"" group:"For staff" help:"Tell all the students something."`
	Answer   answerCommand   `cmd:"" group:"For staff" help:"Answer a question."`
	Members  courseMembers   `cmd:"" group:"For staff" help:"List the members."`
	Sections courseSections  `cmd:"" group:"For staff" help:"List the sections."`
	Sources  sourcesCommand  `cmd:"" group:"For staff" help:"Save the programs that count as a zip."`

	Create courseCreate `cmd:"" group:"For teachers" help:"Make a course. This needs an admin."`
	Roster courseRoster `cmd:"" group:"For teachers" help:"Make accounts from a roster, and enrol them in their sections."`
	Enrol  courseEnrol  `cmd:"" group:"For teachers" help:"Add a member, or change their role, section or time factor."`
	Remove courseRemove `cmd:"" group:"For teachers" help:"Take a member out. Their work is kept."`
	Edit   courseEdit   `cmd:"" group:"For teachers" help:"Rename, open or archive a course."`
	Copy   courseCopy   `cmd:"" group:"For teachers" help:"Copy a course for next term."`
}

// Help is for kong.
func (CourseCommands) Help() string {
	return `Examples:

	airjudge course create cs101 --title "Programming 1"
	airjudge course enrol cs101 kim --role teacher
	airjudge course roster cs101 roster.xlsx --output passwords.csv
	airjudge course grades cs101 --section A --output grades.csv
	airjudge course copy cs101 cs101-fall --shift-days 182`
}

type inCourse struct {
	Course string `arg:"" help:"The course."`
}

func courseResult(s *remote.Session, c wire.Course, err error, next string) error {
	if err != nil {
		return err
	}
	return s.Out.Result(c, func() {
		s.Out.Printf("%s: %s (%s)\n", console.Paint(console.Bold, c.Slug), console.OneLine(c.Title), stateOf(c))
		if next != "" {
			s.Out.Printf("Next: %s\n", next)
		}
	})
}

func stateOf(c wire.Course) string {
	switch {
	case c.Archived:
		return "archived"
	case c.Enrolment == "open":
		return "open to anyone"
	}
	return "by roster"
}

type courseList struct{}

func (courseList) Run(ctx context.Context, s *remote.Session) error {
	courses, err := client.Collect(s.Courses(ctx))
	rows := console.NewTable("COURSE", "TITLE", "YOUR ROLE", "STATE")
	for _, c := range courses {
		rows.Add(console.Paint(console.Bold, c.Slug), c.Title, console.Shown("%s", c.Role), stateOf(c))
	}
	return console.ListResult(s.Out, courses, err, rows, "You are in no course, and none is open.")
}

type courseShow struct{ inCourse }

func (c *courseShow) Run(ctx context.Context, s *remote.Session) error {
	assignments, err := client.Collect(s.Assignments(ctx, c.Course))
	rows := console.NewTable("ASSIGNMENT", "TITLE", "KIND", "OPENS", "DUE", "NOW")
	for _, a := range assignments {
		rows.Add(console.Paint(console.Bold, nameOf(a)), a.Title, a.Kind, console.LocalTime(a.OpensAt), console.LocalTime(a.DueAt), phaseOf(a))
	}
	return console.ListResult(s.Out, assignments, err, rows, "There are no assignments yet.")
}

type courseJoin struct{ inCourse }

func (c *courseJoin) Run(ctx context.Context, s *remote.Session) error {
	joined, err := s.JoinCourse(ctx, c.Course)
	return courseResult(s, joined, err, "airjudge due")
}

type courseCreate struct {
	Slug  string `arg:"" help:"The name in addresses and commands. It never changes."`
	Title string `required:"" help:"The name that people see."`
	Open  bool   `help:"Let anyone join, as for a public contest."`
}

func (c *courseCreate) Run(ctx context.Context, s *remote.Session) error {
	fresh := wire.NewCourse{Slug: c.Slug, Title: c.Title}
	if c.Open {
		fresh.Enrolment = "open"
	}
	made, err := s.CreateCourse(ctx, fresh)
	return courseResult(s, made, err, "airjudge course enrol "+c.Slug+" NAME --role teacher")
}

type courseEdit struct {
	inCourse
	Title     *string `help:"The name that people see."`
	Enrolment *string `enum:"roster,open" help:"roster, or open to let anyone join."`
	Archived  *bool   `negatable:"" help:"Keep it readable, and take no more work or changes."`
}

func (c *courseEdit) Run(ctx context.Context, s *remote.Session) error {
	changed, err := s.UpdateCourse(ctx, c.Course, wire.CoursePatch{Title: c.Title, Enrolment: c.Enrolment, Archived: c.Archived})
	return courseResult(s, changed, err, "")
}

type courseCopy struct {
	inCourse
	Slug      string `arg:"" help:"The name of the new course."`
	ShiftDays int    `required:"" help:"How far every date moves. A multiple of 7 keeps the weekdays."`
	Title     string `help:"The old one's, unless given."`
	TimeZone  string `placeholder:"ZONE" help:"Where dates keep their time of day across a change of the clocks, such as Europe/Berlin."`
}

func (c *courseCopy) Run(ctx context.Context, s *remote.Session) error {
	made, err := s.CopyCourse(ctx, c.Course, wire.CourseCopy{Slug: c.Slug, Title: c.Title, ShiftDays: c.ShiftDays, TimeZone: c.TimeZone})
	return courseResult(s, made, err, "airjudge course show "+c.Slug)
}

type courseRoster struct {
	inCourse
	admin.RosterCommand
}

func (courseRoster) Help() string {
	return `A column headed section or 분반 gives the sections. Importing again adds the new students and moves those whose section has changed; it removes no one.

Examples:

	airjudge course roster cs101 roster.xlsx --output passwords.csv`
}

func (c *courseRoster) Run(ctx context.Context, s *remote.Session) error {
	return c.ImportInto(ctx, s, c.Course)
}

type courseMembers struct {
	inCourse
	Role    string `enum:",student,assistant,teacher" default:"" placeholder:"ROLE" help:"Only the students, the assistants or the teachers."`
	Section string `help:"Only this section."`
}

func memberTable(members ...wire.Member) *console.Table {
	rows := console.NewTable("USER", "NAME", "NUMBER", "ROLE", "SECTION", "TIME FACTOR")
	for _, m := range members {
		rows.Add(m.User, m.DisplayName, m.StudentNumber, m.Role, m.Section, m.TimeFactor)
	}
	return rows
}

func (c *courseMembers) Run(ctx context.Context, s *remote.Session) error {
	members, err := client.Collect(s.Members(ctx, c.Course, wire.MemberFilter{Role: c.Role, Section: c.Section}))
	return console.ListResult(s.Out, members, err, memberTable(members...), "No member matches.")
}

type courseSections struct{ inCourse }

func (c *courseSections) Run(ctx context.Context, s *remote.Session) error {
	sections, err := client.Collect(s.Sections(ctx, c.Course))
	rows := console.NewTable("SECTION", "STUDENTS")
	for _, section := range sections {
		rows.Add(section.Name, section.Students)
	}
	return console.ListResult(s.Out, sections, err, rows, "No student is in a section.")
}

type courseEnrol struct {
	inCourse
	User       string   `arg:"" help:"The user name."`
	Role       string   `enum:",student,assistant,teacher" default:"" placeholder:"ROLE" help:"student, assistant or teacher. A new member is a student unless it is given."`
	Section    *string  `help:"Their section."`
	TimeFactor *float64 `placeholder:"1.5" help:"Stretches their time for every assignment."`
}

func (c *courseEnrol) Run(ctx context.Context, s *remote.Session) error {
	member, err := s.SetMember(ctx, c.Course, c.User, wire.Membership{Role: c.Role, Section: c.Section, TimeFactor: c.TimeFactor})
	if err != nil {
		return err
	}
	return s.Out.Result(member, func() { memberTable(member).Print(s.Out) })
}

type courseRemove struct {
	inCourse
	User string `arg:"" help:"The user name."`
}

func (c *courseRemove) Run(ctx context.Context, s *remote.Session) error {
	return removed(s, c.User, s.RemoveMember(ctx, c.Course, c.User))
}

// removed reports a command whose reply is empty.
func removed(s *remote.Session, what string, err error) error {
	if err != nil {
		return err
	}
	return s.Out.Result(map[string]string{"removed": what}, func() { s.Out.Printf("Removed %s.\n", what) })
}
