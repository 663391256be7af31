//go:build unix

package chaos

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/internal/judge/judgetest"
)

// Whoever sits an exam can do nothing else, so each kind of assignment has a course and students of its own.
const (
	examCourse     = "exams"
	contestCourse  = "contests"
	homeworkCourse = "homework"
)

const (
	// sittingLength is shorter than a cycle's freezes and outages together, so the end comes among the faults.
	sittingLength = 3 * chaosLease
	sittingPace   = 200 * time.Millisecond
)

// solvesBeforeEnd says, by seat, when a student's work turns from wrong to right. The last is too late.
var solvesBeforeEnd = []time.Duration{4 * time.Second, 2 * time.Second, 2 * sittingPace, 0}

var sittingProblems = []wire.ProblemPoints{{Problem: "echo", Points: new(30.0)}, {Problem: "guess", Points: new(70.0)}}

func enrol(t *testing.T, s *stack.Stack, course string) (students []user) {
	must(s.Admin.CreateCourse(t.Context(), wire.NewCourse{Slug: course, Title: course}))(t)
	for seat := range solvesBeforeEnd {
		student := addUser(t, s, fmt.Sprint(course, seat))
		must(s.Admin.SetMember(t.Context(), course, student.name, wire.Membership{}))(t)
		students = append(students, student)
	}
	return students
}

// addGuess makes an interactive problem.
func addGuess(t *testing.T, s *stack.Stack) {
	must(s.Admin.CreateProblem(t.Context(), wire.NewProblem{Slug: "guess", Title: "Guess"}))(t)
	interactor := []client.File{client.FileOf("talk.c", []byte(judgetest.GuessInteractor))}
	must(s.Admin.SetInteractor(t.Context(), "guess", interactor, wire.CheckerOptions{Protocol: "kattis"}))(t)
	test := wire.NewTest{Name: "t", Input: new("625\n"), Answer: new(wire.Output("625\n")), Visibility: "hidden"}
	must(s.Admin.UploadTests(t.Context(), "guess", []wire.NewTest{test}, wire.UploadOptions{}))(t)
}

func guesser(student user, right bool) request {
	r := request{user: student, verdict: wire.Accepted, keyed: true}
	statements := "search();"
	if !right {
		r.verdict = wire.WrongAnswer
		statements = "ask(1);"
	}
	r.submission = wire.NewSubmission{Problem: "guess", Language: "c", Source: judgetest.Guesser(statements)}
	return r
}

// sitting is an exam or a contest.
type sitting struct {
	wire.Assignment
	students []user
}

func (c *cluster) openExam(students []user, cycle int) sitting {
	return c.open(examCourse, students, cycle, wire.AssignmentSettings{Kind: new("exam"), Accepts: new("both")})
}

func (c *cluster) openContest(teams []user, cycle int) sitting {
	return c.open(contestCourse, teams, cycle, wire.AssignmentSettings{Kind: new("contest"), Accepts: new("both")})
}

// open has the sitting's last minute begin, and a contest's board freeze, half way to the end.
func (c *cluster) open(course string, students []user, cycle int, settings wire.AssignmentSettings) sitting {
	// An API that is still starting would use the sitting's time up.
	must(c.admin.Course(c.t.Context(), course))(c.t)
	halfway := time.Now().Add(sittingLength / 2).Truncate(time.Millisecond)
	settings.Title = new("Sitting")
	settings.Problems = &sittingProblems
	settings.OpensAt = new(halfway.Add(-time.Hour))
	settings.DueAt = new(halfway.Add(sittingLength / 2))
	if *settings.Kind == "contest" {
		settings.FreezeAt = &halfway
	}
	made := wire.NewAssignment{Slug: fmt.Sprint("sitting-", cycle), AssignmentSettings: settings}
	return sitting{must(c.admin.CreateAssignment(c.t.Context(), course, made))(c.t), students}
}

func (s sitting) name() string { return s.Course + "/" + s.Slug }

// sit sends answers until one has gone after the end, and a program at first and once the student has it right.
// It keeps its pace whether or not replies come, so that requests which a fault holds up straddle the end.
func (s sitting) sit(ctx context.Context, book *ledger, seat int) {
	student := s.students[seat]
	send := func(r request) *entry {
		r.submission.Assignment = s.name()
		if s.Kind == "exam" {
			r.closes = s.DueAt
		}
		return book.send(ctx, r)
	}
	var sending sync.WaitGroup
	var first *entry
	sending.Go(func() { first = send(guesser(student, false)) })
	output := 1
	for n := 0; ctx.Err() == nil; n++ {
		left := time.Until(s.DueAt)
		if output != 0 && left <= solvesBeforeEnd[seat] {
			output = 0
			sending.Go(func() { send(guesser(student, true)) })
		}
		r := request{user: student, submission: answers(output), verdict: verdictOfEcho(output), keyed: n%4 != 0}
		sending.Go(func() { send(r) })
		if left <= 0 {
			break
		}
		time.Sleep(sittingPace)
	}
	sending.Wait()
	// Whoever lost a reply just before the end must still learn that the work is in.
	if first.id != "" {
		book.repeat(ctx, first)
	}
}
