package store

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/airjudge/airjudge/internal/domain/account"
	"github.com/airjudge/airjudge/internal/domain/job"
	"github.com/airjudge/airjudge/internal/domain/submission"
)

func TestTheQueuesPlannerSettingsEndWithItsStatements(t *testing.T) {
	f := newFixture(t).withOneConnection()
	check := func(f fixture, when string) {
		f.take(job.Programs, 1, time.Hour)
		got := column[string](f, `select name from pg_settings where name like 'enable%' and setting <> reset_val or setting = 'force_generic_plan'`)
		if len(got) > 0 {
			t.Errorf("%s, %v are still set", when, got)
		}
	}
	check(f, "outside a transaction")
	f.ok(f.Transact(t.Context(), func(tx *Store) error {
		check(fixture{Store: tx, t: t}, "within a transaction")
		return nil
	}))
}

// withOneConnection makes every statement meet the plans that earlier ones left.
func (f fixture) withOneConnection() fixture {
	s, err := Connect(f.t.Context(), f.pool.Config().ConnString()+"&pool_max_conns=1")
	f.ok(err)
	f.t.Cleanup(s.Close)
	f.Store = s
	return f
}

const backlog = 5000

// fillUp gives other users, who have ids from 1,000, a backlog in every table that a job passes through.
var fillUp = fmt.Sprintf(`
	create temporary table ids as select generate_series(1000, 1000 + %d) id;
	insert into users (id, name, role) overriding system value select id, id, 'service' from ids;
	insert into tokens (user_id, hash, kind, label) select id, sha256(id::text::bytea), 'api', '' from ids;
	insert into submissions (id, problem_id, user_id, revision, answers, job_id, judgement_id, judged_revision, verdict, merit, share)
		select id, 1, id, 1, '[]', id, id, 1, 'accepted', 'infinity', 1 from ids;
	insert into judgements (id, submission_id, revision, verdict, passed, total, rank_merit, share, tests, compile_output, fault)
		overriding system value select id, id, 1, 'accepted', 1, 1, 'infinity', 1, '[]', '', '' from ids;
	insert into jobs (id, kind, subject, lane, owner_id, turn) select id, 'grade', id, 'programs', id, id from ids;
	insert into failed_jobs (id, kind, subject, lane, needs, cause) select id, 'grade', id, 'programs', '{}', '' from ids;
	insert into idempotency_keys (user_id, key, fingerprint) select id, 'key', '' from ids;
	insert into blobs select sha256(id::text::bytea), 1 from ids;
	insert into blob_chunks select sha256(id::text::bytea), 0, 'x' from ids`, backlog)

// Postgres keeps its old statistics here, as it does for a minute or so when a rush begins.
func TestPlansMadeForSmallTablesReadLittleOfFullOnes(t *testing.T) {
	for _, before := range []string{"never analysed", "analysed when empty", "analysed when small", "analysed with a few jobs"} {
		t.Run(before, func(t *testing.T) {
			f := newFixture(t).withOneConnection()
			for _, table := range column[string](f, `select relname::text from pg_stat_user_tables`) {
				f.exec(`alter table ` + table + ` set (autovacuum_enabled = false)`)
			}
			user := f.user("a")
			if before == "analysed when small" {
				for i := range 20 {
					f.gradeOne(user, fmt.Sprint("early", i))
				}
			}
			if before == "analysed with a few jobs" {
				for range 20 {
					f.program(user, "rust", "waiting")
				}
			}
			if before != "never analysed" {
				f.exec(`vacuum analyze`)
			}
			f.gradeOne(user, "first")
			f.exec(fillUp)

			f.ok(f.Transact(t.Context(), func(tx *Store) error {
				inside := fixture{Store: tx, t: t, problemID: f.problemID}
				start := inside.rowsRead()
				inside.gradeOne(user, "second")
				for relation, rows := range inside.rowsRead() {
					if read := rows - start[relation]; read > backlog/10 {
						t.Errorf("grading one submission read %d rows of %s", read, relation)
					}
				}
				return nil
			}))
		})
	}
}

// rowsRead counts by table and index. The counts only grow within a transaction.
func (f fixture) rowsRead() map[string]int64 {
	return column[map[string]int64](f, `
		select json_object_agg(relname, pg_stat_get_xact_tuples_returned(oid)) from pg_class where relnamespace = 'public'::regnamespace`)[0]
}

// gradeOne takes a program through every statement from its request to its explanation.
func (f fixture) gradeOne(user int64, source string) {
	ctx := f.t.Context()
	hash := account.HashSecret(source)
	_, err := f.CreateToken(ctx, NewToken{UserID: user, Hash: hash})
	f.ok(err)
	_, err = f.Session(ctx, hash)
	f.ok(err)
	n := f.newProgram(user, "c", source)
	n.Once = Once{UserID: user, Key: source, Fingerprint: []byte(source)}
	n.AttemptLimit = 100
	n.MaxWaiting = 100
	queued, err := f.Submit(ctx, n)
	f.ok(err)
	_, err = f.Ahead(ctx, queued.Job.ID)
	f.ok(err)

	f.ok(f.HandBack(ctx, f.take(job.Programs, 1, time.Hour)[0].Lease))
	claimed, err := f.ClaimByID(ctx, Claimant{"w", time.Hour}, []int64{queued.Job.ID})
	f.ok(err)
	leases := []job.Lease{claimed[0].Lease}
	renewed, err := f.Renew(ctx, leases, time.Hour)
	f.ok(err)
	if !slices.Equal(renewed, leases) {
		f.t.Fatalf("renewed %v, want %v", renewed, leases)
	}
	_, err = f.Open(ctx, claimed[0].Grading.Source)
	f.ok(err)
	result := graded(claimed[0], submission.WrongAnswer)
	result.ExplainLane = job.Background
	_, err = f.Record(ctx, []Graded{result})
	f.ok(err)

	searching := f.take(job.Searches, 1, time.Hour)[0]
	f.ok(f.SaveProgress(ctx, searching.Lease, submission.Progress{Tried: 1}))
	shelved, err := f.ShelveFollowUp(ctx, searching.Lease, searching.Subject)
	f.ok(err)
	asked, err := f.AskForFollowUp(ctx, searching.Subject, true)
	f.ok(err)
	if !shelved || len(asked) != 1 {
		f.t.Fatalf("shelved: %t, and asking queued %v", shelved, asked)
	}
	_, err = f.AdvanceFollowUp(ctx, f.take(job.Searches, 1, time.Hour)[0].Lease, job.Background, false)
	f.ok(err)

	explaining := f.take(job.Background, 1, time.Hour)[0]
	_, err = f.AsJudged(ctx, explaining.Subject)
	f.ok(err)
	f.ok(f.RecordExplanation(ctx, explaining.Lease, explaining.Subject, submission.Explanation{MistakeID: "m"}))
	if got := f.verdict(queued.ID); got != submission.WrongAnswer {
		f.t.Fatalf("verdict = %s", got)
	}
}
