//go:build linux

package service

import (
	"encoding/json"
	"net/http"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/airjudge/airjudge/client"
)

// filled has 200 students with so many graded submissions between them.
func filled(b *testing.B, submissions int) *class {
	c := newClass(b, 200)
	db := must(pgx.Connect(b.Context(), c.DatabaseURL))
	defer db.Close(b.Context())
	must(db.Exec(b.Context(), `set session_replication_role = replica`)) // Skips the checks of foreign keys.
	must(db.Exec(b.Context(), `
		insert into submissions (problem_id, user_id, revision, source_size, answers, job_id, judgement_id, judged_revision, verdict, merit, share, created_at)
		select (array(select id from problems))[1 + n / 200 % 2], (array(select id from users where role = 'user'))[1 + n % 200], 1, 0, '[]', 0, n, 1,
			case when n % 7 = 0 then 'accepted' else 'wrong_answer' end,
			case when n % 7 = 0 then 'infinity' else '-infinity' end::float8, 1 - n % 7 / 7.0, now() - ($1 - n) * interval '1 second'
		from generate_series(1, $1::integer) n`, submissions))
	must(db.Exec(b.Context(), `
		insert into judgements (submission_id, revision, verdict, passed, total, rank_merit, share, tests, compile_output, fault)
		select id, 1, verdict, share * 7, 7, merit, share, '[]', '', '' from submissions order by id`))
	must(db.Exec(b.Context(), `vacuum analyze`))
	must(db.Exec(b.Context(), `checkpoint`))
	return c
}

func BenchmarkScale(b *testing.B) {
	large := filled(b, 1_000_000)
	small := filled(b, 10_000)
	submit := func(c *class) func() float64 {
		return typical(100, func() { must(c.next().Submit(b.Context(), rightAnswers(), client.Wait(client.MaxWait))) })
	}
	get := func(c *client.Client, path string) func() float64 {
		return typical(40, func() { must(0, c.Do(b.Context(), http.MethodGet, path, nil, new(json.RawMessage))) })
	}
	for _, read := range []struct{ what, path string }{
		{"read one", "/v1/submissions/5000"},
		{"list", "/v1/submissions"},
		{"list by problem and verdict", "/v1/submissions?problem=fine-dust&verdict=accepted"},
		{"list by user", "/v1/submissions?user=solver7"},
		{"list with no match", "/v1/submissions?verdict=time_limit"},
		{"best grades", "/v1/grades"},
		{"last grades", "/v1/grades?pick=last"},
	} {
		compare("ms at 1,000,000: "+read.what, 5, get(large.Admin, read.path), get(small.Admin, read.path))
	}
	compare("ms at 1,000,000: problems, with status", 5, get(large.next(), "/v1/problems"), get(small.next(), "/v1/problems"))
	compare("ms at 1,000,000: submit", 5, submit(large), submit(small))
}
