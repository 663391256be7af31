-- followups.go describes the life of a follow-up. A worker locks its job and then its judgement. Whoever
-- comes the other way skips a job that is locked, so the two never wait for each other.

-- name: QueueFollowUps :many
-- A step of recording results. Nobody waits for a rejudge's explanations, so they have no search of their
-- own, and take the turns of its author. A search goes next, whatever else its owner has waiting.
-- What was explained before a rejudge is explained again, so that the report of mistakes loses nothing.
with wanted as (
    select j.id, s.language, nextval('jobs_id_seq') as job_id,
        coalesce((select r.author_id from rejudges r where r.id = j.rejudge_id), s.user_id) as owner_id,
        case when j.challengeable then 'challenges'
            when j.explain_lane = 'background' and j.rejudge_id is null then 'searches'
            else j.explain_lane end as lane,
        j.rejudge_id is not null and not j.challengeable
            and exists (select from judgements old where old.submission_id = j.submission_id and old.explanation is not null) as was_explained
    from judgements j, lateral (select * from submissions where submissions.id = j.submission_id limit 1) s
    where j.id = any((select kept_ids('counted'))::bigint[]) and (j.explain_lane is not null or j.challengeable)
), queued as (
    insert into jobs (id, kind, subject, owner_id, lane, needs, turn, run_at)
    select w.job_id, follow_up_kind(w.lane), w.id, w.owner_id, w.lane, array_remove(array[w.language], null),
        case when w.lane = 'searches' then next_turn(w.lane, null)
            else next_turn(w.lane, w.owner_id) + 2 * (row_number() over (partition by w.owner_id, w.lane order by w.id) - 1) end,
        case when w.lane = 'challenges' then now() + @challenge_delay::interval else now() end
    from wanted w
    returning id, lane
), noted as (
    update judgements set job_id = w.job_id, asked_by = case when w.was_explained then 'report' end
    from wanted w where judgements.id = w.id
)
select queued.id, queued.lane from queued where queued.lane <> 'challenges' limit @max_rows::integer;

-- name: LockJudgement :exec
select id from judgements where id = @id for no key update;

-- name: AskForFollowUp :many
-- Queues a follow-up that has no job. With requeue, one that waits is moved to its author's next turn.
with asked as (
    update judgements j
    set asked_by = 'reader', job_id = coalesce(j.job_id, nextval('jobs_id_seq'))
    where j.id = @id and j.asked_by is distinct from 'reader' and j.explanation is null and j.challenge is null
    returning j.id, j.job_id, j.submission_id,
        case when j.challengeable then 'challenges' when j.explain_lane = 'background' then 'searches' else j.explain_lane end as lane
), wanted as (
    select a.id, a.job_id, a.lane, s.user_id, s.language, exists (select from jobs where jobs.id = a.job_id) as has_job
    from asked a, lateral (select * from submissions where submissions.id = a.submission_id limit 1) s
), moved as (
    update jobs set owner_id = w.user_id, turn = next_turn(jobs.lane, w.user_id)
    from wanted w
    where @requeue::boolean and jobs.id = (select waiting.id from jobs waiting where waiting.id = w.job_id and waiting.lease is null for update skip locked)
)
insert into jobs (id, kind, subject, owner_id, lane, needs, turn)
select w.job_id, follow_up_kind(w.lane), w.id, w.user_id, w.lane, array_remove(array[w.language], null), next_turn(w.lane, w.user_id)
from wanted w where not w.has_job
returning id, lane;

-- name: AskForClass :exec
-- The jobs have no owner, so that they hold up nobody's own. Each student's latest goes first.
with unexplained as (
    select j.id, s.language, row_number() over (partition by s.user_id order by s.id desc) as age
    from student_submissions s
    join judgements j on j.id = s.judgement_id
    where s.problem_id = @problem_id and j.explain_lane is not null and j.explanation is null and j.asked_by is null
        and (@course_ids::bigint[] is null or s.course_id = any(@course_ids::bigint[]))
        and (@assignment_id::bigint = 0 or s.assignment_id = @assignment_id)
    order by age, j.id limit @max_rows::integer
), locked as (
    select j.id, j.job_id as old_job_id from judgements j
    where j.id in (select unexplained.id from unexplained) and j.explanation is null and j.asked_by is null
    for update skip locked
), asked as (
    update judgements j set asked_by = 'report', job_id = coalesce(j.job_id, nextval('jobs_id_seq'))
    from locked where j.id = locked.id
    returning j.id, j.job_id, j.explain_lane, locked.old_job_id
)
insert into jobs (id, kind, subject, lane, needs, turn)
select a.job_id, follow_up_kind(a.explain_lane), a.id, a.explain_lane, array_remove(array[u.language], null),
    next_turn(a.explain_lane, null) + 2 * (row_number() over (partition by a.explain_lane order by u.age, a.id) - 1)
from asked a join unexplained u on u.id = a.id
where a.old_job_id is null;

-- name: CountUnexplained :one
select count(*)::integer
from student_submissions s
join judgements j on j.id = s.judgement_id
where s.problem_id = @problem_id and j.explain_lane is not null and j.explanation is null
    and (@course_ids::bigint[] is null or s.course_id = any(@course_ids::bigint[]));

-- name: ShelveFollowUp :execrows
update judgements set job_id = null where id = @id and asked_by is null;

-- name: SaveProgress :execrows
update judgements set progress = @progress::json
where judgements.id = (select jobs.subject from jobs where jobs.id = @job_id and jobs.lease = @token::text for update);

-- name: AdvanceFollowUp :one
-- The job keeps its id, and gets new tries. It goes behind all that wait with the lane's next turn or, if it is
-- of an earlier submission, behind all of its owner's.
update jobs
set lease = null, run_at = now(), tries = 0, cause = '', lane = @lane, kind = follow_up_kind(@lane),
    turn = next_turn(@lane, case when @superseded::boolean then owner_id end)
where id = @id and lease = @token::text
returning id, lane;

-- name: CountAheadOfFollowUp :one
-- There is no row for a job that a worker holds.
select (
    (select count(*) from (
        select from jobs other
        where other.lane = mine.lane and other.turn >= 0 and (other.turn, other.id) < (mine.turn, mine.id) and other.run_at <= now()
        order by other.turn, other.id limit @max_rows::integer) own_lane)
    + (select count(*) from (
        select from jobs other
        where other.turn >= 0 and other.run_at <= now() and other.lane = any(
            case mine.lane when 'searches' then array['programs'] when 'background' then array['programs', 'searches'] end)
        limit @max_rows::integer) earlier_lanes))::integer
from jobs mine
where mine.id = @id and (mine.lease is null or mine.run_at <= now());

-- name: RecordChallenge :exec
update judgements set challenge = @challenge::json, progress = null, job_id = null where id = @id;

-- name: FailedChallenges :many
select s.id from submissions s join judgements j on j.id = s.judgement_id
where s.problem_id = @problem_id and s.verdict = 'accepted' and s.id < @before::bigint and j.challenge -> 'counterexample' is not null
order by s.id desc limit @max_rows::integer;

-- name: ShownInputs :many
-- Those of the inputs that some solver of the problem may have seen as a counterexample.
select distinct shown.input::text
from submissions s
join judgements j on j.submission_id = s.id
cross join lateral (values
    (j.challenge -> 'counterexample' ->> 'input'), (j.explanation -> 'counterexample' ->> 'input'), (j.progress -> 'shown' ->> 'input')
) shown (input)
where s.problem_id = @problem_id and shown.input = any(@inputs::text[]);
