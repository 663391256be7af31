package store

import (
	"database/sql"
	"slices"
	"testing"

	"github.com/pressly/goose/v3"

	"github.com/airjudge/airjudge/internal/testenv"
	"github.com/airjudge/airjudge/migrations"
)

// gradesInFormat1 has a withdrawn problem that had no points, then 100, then 10, and then a test renamed.
// Merits are the scores themselves, as the first format had them.
const gradesInFormat1 = `
	insert into users (name, role) values ('a', 'user'), ('b', 'user'), ('c', 'user'), ('d', 'user');
	insert into problems (slug, draft, revision) values ('withdrawn', true, 4), ('unseen', true, 0);
	insert into revisions (problem_id, number, document, limits, test_counts, changes, note)
	select 1, number, document::json, '{}', '{}', '{}', '' from (values
		(1, '{"tests": [{"name": "x"}]}'),
		(2, '{"tests": [{"name": "x"}], "scoring": {"groups": [{"points": 100, "aggregation": "sum"}]}}'),
		(3, '{"tests": [{"name": "x"}], "scoring": {"groups": [{"points": 10, "aggregation": "sum"}]}, "checker": {"language": "cpp"}}'),
		(4, '{"tests": [{"name": "y"}], "scoring": {"groups": [{"points": 10, "aggregation": "sum"}]}, "checker": {"language": "cpp"}}')
	) r (number, document);
	create temporary table results as select * from (values
		(1, 1, 1, 'accepted', null::float8, 1::float8), (2, 1, 2, 'wrong_answer', 70, 0.7),
		(3, 2, 2, 'wrong_answer', 30, 0.3), (4, 2, 3, 'wrong_answer', 9, 0.9),
		(5, 3, 2, 'wrong_answer', 70, 0.7), (6, 3, 3, 'accepted', 10, 1),
		(7, 4, 3, 'judge_error', null, -2)
	) r (id, user_id, revision, verdict, score, share);
	insert into submissions (id, problem_id, user_id, revision, language, source_hash, source_size, job_id, judgement_id, judged_revision, verdict, merit, share)
	select id, 1, user_id, revision, 'c', '', 0, id, id, revision, verdict, coalesce(score, '-infinity'), share from results;
	insert into judgements (submission_id, revision, verdict, passed, total, score, merit, share, tests, compile_output, fault)
	select id, revision, verdict, 0, 1, score, coalesce(score, '-infinity'), share, '[]', '', 'why' from results order by id`

func TestStoredGradesAreRankedAndMarkedAfterAnUpgrade(t *testing.T) {
	t.Parallel()
	url := testenv.Postgres(t)
	f := fixture{t: t}
	db, err := sql.Open("pgx", url)
	f.ok(err)
	defer db.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, db, migrations.Files)
	f.ok(err)
	_, err = provider.UpTo(t.Context(), 1)
	f.ok(err)
	_, err = db.ExecContext(t.Context(), gradesInFormat1)
	f.ok(err)

	f.Store, err = Open(t.Context(), url)
	f.ok(err)
	defer f.Close()
	for _, old := range []string{`update jobs set worker = 'old'`, `update judgements set merit = 70`} {
		const undefinedColumn = "42703"
		if _, err := db.ExecContext(t.Context(), old); sqlState(err) != undefinedColumn {
			t.Errorf("%s gave %v, so a worker of the first format could go on", old, err)
		}
	}
	slugs, err := f.EverPublished(t.Context(), 10)
	f.ok(err)
	if !slices.Equal(slugs, []string{"withdrawn"}) {
		t.Fatalf("the graded problems are %q", slugs)
	}
	students, err := f.GradedStudents(t.Context())
	f.ok(err)
	grades, err := f.Grades(t.Context(), students, slugs, true, nil)
	f.ok(err)
	type cell struct {
		submission       int64
		solved, outdated bool
	}
	for i, want := range []cell{{1, true, true}, {4, false, false}, {6, true, false}, {7, false, false}} {
		if got := (cell{grades[i][0].SubmissionID, grades[i][0].Solved, grades[i][0].Outdated}); got != want {
			t.Errorf("%s has %+v, want %+v", students[i].Name, got, want)
		}
	}
	failed := column[string](f, `select concat_ws(' ', kind, subject, lane, needs, cause) from failed_jobs`)
	if want := []string{"grade 7 programs {c,cpp} why"}; !slices.Equal(failed, want) {
		t.Errorf("the failed jobs are %q, want %q", failed, want)
	}
}
