//go:build unix

package service_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
)

// largeClass has 2,000 students submit three times to each of the assignments' problems.
const largeClass = `
insert into users (name, role) select 's' || n, 'user' from generate_series(1, 2000) n;
insert into members (course_id, user_id, role) select c.id, u.id, 'student' from courses c, users u where u.role = 'user';
insert into submissions (problem_id, user_id, course_id, assignment_id, revision, answers, job_id, judgement_id, judged_revision, verdict, merit, share)
select held.problem_id, m.user_id, m.course_id, held.assignment_id, 1, '[]', 0, 0, 1, 'wrong_answer', '-infinity', (m.user_id + try) % 10 / 10.0
from assignment_problems held, members m, generate_series(1, 3) try order by held.assignment_id;
analyze`

// BenchmarkGradebook reads the grades of 2,000 students on 100 problems. Its baseline is fetching their submissions' rows.
func BenchmarkGradebook(b *testing.B) {
	s := stack.Start(b, stack.NoWorker())
	ctx := b.Context()
	must(s.Admin.CreateCourse(ctx, wire.NewCourse{Slug: "big", Title: "Big"}))(b)
	for week := range 20 {
		var slugs []string
		for i := range 5 {
			slugs = append(slugs, must(s.Admin.CreateProblem(ctx, wire.NewProblem{Slug: fmt.Sprintf("p%d-%d", week, i), Title: "P"}))(b).Slug)
		}
		set := homework(fmt.Sprint("week-", week), slugs...)
		set.OpensAt = fromNow(-time.Hour)
		set.ShareOfTests = new(true)
		must(s.Admin.CreateAssignment(ctx, "big", set))(b)
	}
	db := must(pgx.Connect(ctx, s.DatabaseURL))(b)
	defer db.Close(ctx)
	must(db.Exec(ctx, largeClass))(b)

	b.Run("baseline", func(b *testing.B) {
		for b.Loop() {
			must(db.Exec(ctx, `select id, user_id, problem_id, created_at, verdict, merit, share from submissions`))(b)
		}
	})
	for _, query := range []string{"grades?limit=100", "grades?limit=100&sort=-total", "grades.csv", "assignments/week-0/grades?sort=-total"} {
		b.Run(query, func(b *testing.B) {
			for b.Loop() {
				if err := s.Admin.Do(ctx, "GET", "/v1/courses/big/"+query, nil, nil, client.Retries(0)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
