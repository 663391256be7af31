//go:build linux

package service

import (
	"fmt"
	"io"
	"net/http"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
)

const gradedProblems = 100

// termOfWork has every student try each problem three times, in no order within an assignment. Three in four solve it.
const termOfWork = `
insert into submissions (problem_id, user_id, course_id, assignment_id, revision, answers, job_id, judgement_id, judged_revision, verdict, merit, share, created_at)
select problem_id, user_id, course_id, assignment_id, 1, '[]', 0, n, 1,
	case when solves then 'accepted' else 'wrong_answer' end,
	case when solves then 'infinity' else '-infinity' end::float8,
	case when solves then 1 else n % 10 / 10.0 end,
	now() - interval '1 hour' + n * interval '1 millisecond'
from (
	select held.problem_id, held.assignment_id, m.user_id, m.course_id, try = 3 and hashint8(m.user_id * 1000 + held.problem_id) % 4 <> 0 as solves,
		row_number() over (order by held.assignment_id, try, hashint8(m.user_id * 1000 + held.problem_id)) as n
	from assignment_problems held, members m, generate_series(1, 3) try
) work order by n;
insert into judgements (submission_id, revision, verdict, passed, total, rank_merit, share, tests, compile_output, fault)
select id, 1, verdict, share * 10, 10, merit, share, '[]', '', '' from submissions order by id`

// classOf has the course "big", whose 100 problems are shared out among so many assignments.
func classOf(b *testing.B, students, assignments int) *stack.Stack {
	ctx := b.Context()
	s := stack.Start(b, stack.Processes(), stack.PrivatePostgres(), stack.NoWorker())
	must(s.Admin.CreateCourse(ctx, wire.NewCourse{Slug: "big", Title: "Big"}))
	for week := range assignments {
		var problems []wire.ProblemPoints
		for i := range gradedProblems / assignments {
			made := must(s.Admin.CreateProblem(ctx, wire.NewProblem{Slug: fmt.Sprintf("p%d-%d", week, i), Title: "A problem"}))
			problems = append(problems, wire.ProblemPoints{Problem: made.Slug})
		}
		must(s.Admin.CreateAssignment(ctx, "big", wire.NewAssignment{Slug: fmt.Sprint("week-", week), AssignmentSettings: wire.AssignmentSettings{
			Title: new("A week"), Problems: &problems, ShareOfTests: new(true),
			OpensAt: new(time.Now().Add(-2 * time.Hour)), DueAt: new(time.Now().Add(time.Hour)),
		}}))
	}
	db := must(pgx.Connect(ctx, s.DatabaseURL))
	defer db.Close(ctx)
	must(db.Exec(ctx, `set session_replication_role = replica`)) // Skips the checks of foreign keys.
	// The server's table takes 100 problems, so the built-in ones must not be among them.
	must(db.Exec(ctx, `update problems set ever_published = id in (select problem_id from assignment_problems)`))
	must(db.Exec(ctx, `insert into users (name, role) select 's' || n, 'user' from generate_series(1, $1::integer) n`, students))
	must(db.Exec(ctx, `insert into members (course_id, user_id, role, section) select c.id, u.id, 'student', u.id % 4 from courses c, users u where u.role = 'user'`))
	must(db.Exec(ctx, termOfWork))
	must(db.Exec(ctx, `vacuum analyze`))
	must(db.Exec(ctx, `checkpoint`))
	return s
}

// openAs starts a GET as a browser or a client would. Without a token, it is a visitor's.
func openAs(b *testing.B, url, token string) io.ReadCloser {
	request := must(http.NewRequestWithContext(b.Context(), http.MethodGet, url, nil))
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
		request.Header.Set("Cookie", "airjudge_session="+token)
	}
	reply := must(http.DefaultClient.Do(request))
	if reply.StatusCode != http.StatusOK || reply.Request != request {
		panic(fmt.Sprintf("%s: %s from %s", url, reply.Status, reply.Request.URL))
	}
	return reply.Body
}

// compareClasses prints the milliseconds to the last byte of each path, for 2,000 students and for 200.
func compareClasses(b *testing.B, assignments int, paths ...string) {
	large := classOf(b, 2000, assignments)
	small := classOf(b, 200, assignments)
	for _, path := range paths {
		read := func(s *stack.Stack) int64 {
			body := openAs(b, s.URL+path, s.AdminToken)
			defer body.Close()
			return must(io.Copy(io.Discard, body))
		}
		fmt.Printf("%s: %d KiB, and %d KiB for 200\n", path, read(large)>>10, read(small)>>10)
		compare("  ms for 2,000 students; for 200", 5, typical(1, func() { read(large) }), typical(1, func() { read(small) }))
	}
}

// BenchmarkGradebook reads a course of 20 assignments, and the server's table of the same 100 problems.
func BenchmarkGradebook(b *testing.B) {
	compareClasses(b, 20,
		"/courses/big/grades",
		"/courses/big/grades?section=1",
		"/courses/big/grades?sort=-week-7",
		"/courses/big/grades?sort=-total",
		"/v1/courses/big/grades",
		"/v1/courses/big/grades.csv",
		"/admin/grades",
		"/admin/grades?pick=last",
		"/admin/grades?counted=1",
		"/v1/grades?limit=25",
		"/v1/grades",
		"/v1/grades.csv",
	)
}

// BenchmarkWideGradebook reads one assignment that has all 100 problems.
func BenchmarkWideGradebook(b *testing.B) {
	compareClasses(b, 1,
		"/courses/big/grades",
		"/courses/big/assignments/week-0/grades",
		"/courses/big/assignments/week-0/grades?sort=-total",
	)
}
