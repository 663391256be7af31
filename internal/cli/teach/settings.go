package teach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/cli/remote"
)

// settings are the flags that make an assignment, or change one.
type settings struct {
	Title    *string  `help:"The name that people see."`
	Kind     *string  `enum:"homework,exam,contest" help:"homework, exam or contest."`
	Problems []string `placeholder:"SLUG[=POINTS]" help:"The problems, in order. Each is worth 100 points unless given."`

	Opens    *console.Moment `group:"Times" placeholder:"TIME" help:"When students first see it: at once, unless given."`
	Due      *console.Moment `group:"Times" placeholder:"TIME" help:"When it is due. A date means the end of that day."`
	Late     []string        `group:"Times" placeholder:"TIME=PERCENT" help:"Take late work until then, for that much. Give several, or none to remove them."`
	Duration *float64        `group:"Times" placeholder:"MINUTES" help:"Give each student a timer to start; 0 removes it."`
	Freeze   *console.Moment `group:"Times" xor:"freeze" placeholder:"TIME" help:"When the scoreboard freezes."`
	NoFreeze bool            `group:"Times" xor:"freeze" help:"Remove the freeze."`

	Scoring             *string  `group:"Grades" enum:"points,icpc,ioi" help:"points, icpc or ioi."`
	Weight              *float64 `group:"Grades" help:"What it is worth in the term's total: the sum of its points unless given, or with -1."`
	ShareOfTests        *bool    `group:"Grades" negatable:"" help:"Have a problem without groups earn the share of its tests that passed."`
	PenaltyMinutes      *int     `group:"Grades" help:"For each rejection before a solve: 20 unless given."`
	CompileErrorPenalty *bool    `group:"Grades" negatable:"" help:"Have compile errors cost that too."`

	Accepts      *string  `group:"In place of the problems' own" enum:"answers,programs,both,default" help:"answers, programs, both or default."`
	Feedback     *string  `group:"In place of the problems' own" enum:"verdict,tests,full,default" help:"verdict, tests, full or default."`
	Languages    []string `group:"In place of the problems' own" help:"The only languages that it takes, or default."`
	AttemptLimit *int     `group:"In place of the problems' own" help:"Attempts at each problem, in this assignment alone. 0 is no limit, and -1 the default."`
}

func (f settings) wire() (wire.AssignmentSettings, error) {
	given := wire.AssignmentSettings{
		Title: f.Title, Kind: f.Kind, OpensAt: startOf(f.Opens), DueAt: endOf(f.Due), DurationMinutes: f.Duration, FreezeAt: startOf(f.Freeze),
		Scoring: f.Scoring, Weight: f.Weight, ShareOfTests: f.ShareOfTests, PenaltyMinutes: f.PenaltyMinutes, CompileErrorPenalty: f.CompileErrorPenalty,
		Accepts: orDefault(f.Accepts), Feedback: orDefault(f.Feedback), AttemptLimit: f.AttemptLimit,
	}
	if f.NoFreeze {
		given.FreezeAt = &time.Time{}
	}
	var err error
	if given.Languages, err = parseAll(f.Languages, "default", func(id string) (string, error) { return id, nil }); err != nil {
		return given, err
	}
	if given.Late, err = parseAll(f.Late, "none", parseLatePeriod); err != nil {
		return given, err
	}
	given.Problems, err = parseAll(f.Problems, "", parseProblem)
	return given, err
}

func startOf(m *console.Moment) *time.Time {
	if m == nil {
		return nil
	}
	return new(m.Start())
}

func endOf(m *console.Moment) *time.Time {
	if m == nil {
		return nil
	}
	return new(m.End())
}

// orDefault turns the word default into the empty value that the API takes for it.
func orDefault(typed *string) *string {
	if typed != nil && *typed == "default" {
		return new("")
	}
	return typed
}

// parseAll returns nil where the flag was not given, and an empty list for the word that stands for one.
func parseAll[T any](typed []string, empty string, parse func(string) (T, error)) (*[]T, error) {
	if typed == nil {
		return nil, nil
	}
	parsed := []T{}
	for _, each := range typed {
		if each = strings.TrimSpace(each); each == empty {
			continue
		}
		value, err := parse(each)
		if err != nil {
			return nil, err
		}
		parsed = append(parsed, value)
	}
	return &parsed, nil
}

func parseProblem(typed string) (wire.ProblemPoints, error) {
	slug, number, hasPoints := strings.Cut(typed, "=")
	if !hasPoints {
		return wire.ProblemPoints{Problem: slug}, nil
	}
	points, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if err != nil {
		return wire.ProblemPoints{}, fmt.Errorf("write --problems as sum=40,paths=60, and not %q", typed)
	}
	return wire.ProblemPoints{Problem: strings.TrimSpace(slug), Points: &points}, nil
}

func parseLatePeriod(typed string) (wire.LatePeriod, error) {
	written, number, _ := strings.Cut(typed, "=")
	percent, err := strconv.ParseFloat(strings.Trim(number, " %"), 64)
	if err != nil {
		return wire.LatePeriod{}, fmt.Errorf("write --late as 2027-03-16=50, and not %q", typed)
	}
	var until console.Moment
	err = until.UnmarshalText([]byte(written))
	return wire.LatePeriod{Until: until.End(), Percent: percent}, err
}

type assignmentCreate struct {
	inAssignment
	settings
}

func (assignmentCreate) Help() string {
	return `It needs --problems and --due, and is in force at once: only --opens, which an exam must have, keeps it from students.

Examples:

	airjudge assignment create cs101/week-1 --problems sum=40,paths=60 --due 2027-03-14 --late 2027-03-15=80,2027-03-17=50
	airjudge assignment create cs101/midterm --kind exam --problems maze --opens "2027-04-20 09:00" --due "2027-04-20 12:00" --duration 90`
}

func (c *assignmentCreate) Run(ctx context.Context, s *remote.Session) error {
	given, err := c.wire()
	if err != nil {
		return err
	}
	if given.Kind != nil && *given.Kind == "exam" && given.OpensAt == nil {
		return errors.New("an exam needs --opens, or students would see it at once")
	}
	given.Title = cmp.Or(given.Title, &c.Name.slug)
	a, err := s.CreateAssignment(ctx, c.Name.course, wire.NewAssignment{Slug: c.Name.slug, AssignmentSettings: given})
	return assignmentResult(s, a, err)
}

type assignmentEdit struct {
	inAssignment
	settings
}

func (c *assignmentEdit) Run(ctx context.Context, s *remote.Session) error {
	given, err := c.wire()
	if err != nil {
		return err
	}
	a, err := s.UpdateAssignment(ctx, c.Name.course, c.Name.slug, wire.AssignmentPatch{AssignmentSettings: given})
	return assignmentResult(s, a, err)
}
