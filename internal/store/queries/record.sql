-- These are the steps of recording results, in order. QueueFollowUps, in followups.sql, comes before QueueDeliveries.

-- name: AddJudgements :exec
-- A stalled worker can wake after its job went to another. Matching on the token keeps its late result
-- from being stored, and the lock keeps the job ours through the later steps. The judgements of a
-- rejudge that is only a preview are no candidates for counting.
with result as (
    select unnest(@job_ids::bigint[]) as job_id, unnest(@tokens::text[]) as token, unnest(@revisions::integer[]) as revision,
        unnest(@verdicts::text[]) as verdict, unnest(@passed::integer[]) as passed, unnest(@totals::integer[]) as total,
        unnest(@scored::boolean[]) as scored, unnest(@scores::float8[]) as score,
        unnest(@merits::float8[]) as merit, unnest(@shares::float8[]) as share,
        unnest(@groups::json[]) as groups, unnest(@tests::json[]) as tests,
        unnest(@compile_outputs::text[]) as compile_output, unnest(@faults::text[]) as fault, unnest(@explain_lanes::text[]) as explain_lane,
        unnest(@challengeable::boolean[]) as challengeable
), added as (
    insert into judgements (submission_id, rejudge_id, revision, verdict, passed, total, score, rank_merit, share, groups, tests,
        compile_output, fault, explain_lane, challengeable, previous_verdict, previous_score)
    select s.id, j.rejudge_id, r.revision, r.verdict, r.passed, r.total, case when r.scored then r.score end, r.merit, r.share, r.groups, r.tests,
        r.compile_output, r.fault, nullif(r.explain_lane, ''), r.challengeable,
        s.verdict, (select old.score from judgements old where old.id = s.judgement_id)
    from result r,
        lateral (select * from jobs where jobs.id = r.job_id and jobs.lease = r.token for update) j,
        lateral (select * from submissions where submissions.id = j.subject limit 1) s
    returning id, rejudge_id
)
select keep_ids('candidates', array(
    select a.id from added a where a.rejudge_id is null or (select r.results from rejudges r where r.id = a.rejudge_id) = 'applied'));

-- name: FinishGradings :many
-- The job of a judge_error is listed as failed, so that an admin hears of it and can retry it.
with result as (
    select unnest(@job_ids::bigint[]) as job_id, unnest(@tokens::text[]) as token,
        unnest(@verdicts::text[]) as verdict, unnest(@faults::text[]) as fault
), held as (
    select j.id, j.kind, j.subject, j.rejudge_id, j.lane, j.owner_id, j.needs, r.verdict, r.fault
    from result r, lateral (select * from jobs where jobs.id = r.job_id and jobs.lease = r.token for update) j
), failed as (
    insert into failed_jobs (id, kind, subject, rejudge_id, lane, owner_id, needs, cause)
    select h.id, h.kind, h.subject, h.rejudge_id, h.lane, h.owner_id, h.needs, h.fault from held h where h.verdict = 'judge_error'
    on conflict do nothing
)
delete from jobs where jobs.id = any(array(select held.id from held)) returning jobs.id;

-- name: DecideWhichCount :exec
-- A candidate counts if its submission has no verdict yet, or one of an older revision or an earlier
-- judgement. A fault of the judge never replaces a verdict.
with newest as (
    select distinct on (j.submission_id) j.id, j.submission_id, j.revision, j.verdict, j.rank_merit, j.share
    from judgements j
    where j.id = any((select kept_ids('candidates'))::bigint[]) and (j.verdict <> 'judge_error' or j.rejudge_id is null)
    order by j.submission_id, j.revision desc, j.id desc
), counted as (
    update submissions s
    set judgement_id = n.id, judged_revision = n.revision, verdict = n.verdict, merit = n.rank_merit, share = n.share
    from newest n
    where s.id = n.submission_id
        and (s.judgement_id is null or n.verdict <> 'judge_error' and (n.revision, n.id) > (s.judged_revision, s.judgement_id))
    returning s.judgement_id
)
select keep_ids('counted', array(select counted.judgement_id from counted));

-- name: ClearFailedGradings :exec
-- A real verdict takes its submission's jobs off the list of failed ones.
delete from failed_jobs f
where f.kind = any(@grading_kinds::text[]) and f.subject = any(array(
    select j.submission_id from judgements j where j.id = any((select kept_ids('counted'))::bigint[]) and j.verdict <> 'judge_error'));

-- name: QueueDeliveries :many
-- Receivers take turns as users do, under their ids negated. A verdict that is still a secret is held back instead.
-- The lock on its assignment keeps a release from passing between the look and the commit.
with held as (
    insert into held_judgements (judgement_id, assignment_id)
    select j.id, secret.id
    from judgements j,
        lateral (select * from submissions where submissions.id = j.submission_id and submissions.assignment_id is not null limit 1) s,
        lateral (select a.id from assignments a where a.id = s.assignment_id and is_secret(a, s.created_at) for share) secret
    where j.id = any((select kept_ids('counted'))::bigint[]) and exists (select from webhooks where not webhooks.deleted)
    returning judgement_id
), added as (
    insert into deliveries (webhook_id, judgement_id)
    select w.id, told.id from webhooks w, (select unnest(kept_ids('counted')) as id) told
    where not w.deleted and told.id <> all(array(select held.judgement_id from held))
    returning id, webhook_id
), queued as (
    insert into jobs (kind, subject, owner_id, lane, turn)
    select @kind::text, a.id, -a.webhook_id, @lane::text, next_turn(@lane::text, -a.webhook_id) from added a
    returning id, lane
)
select queued.id, queued.lane from queued limit @max_rows::integer;

-- name: RecordExplanation :exec
with explained as (
    update judgements set explanation = @explanation::json, progress = null, job_id = null
    where judgements.id = @id returning id, submission_id
)
insert into diagnoses (judgement_id, problem_id, mistake_id)
select e.id, (select s.problem_id from submissions s where s.id = e.submission_id), @mistake_id::text
from explained e where @mistake_id::text <> ''
on conflict do nothing;
