-- name: CreateRejudge :one
insert into rejudges (problem_id, revision, author_id, preview, results)
values (@problem_id, @revision, @author_id, @preview, case when @preview then 'staged' else 'applied' end)
returning id;

-- name: QueueRejudge :many
-- Queues a job for each submission that the filters pick, and returns the first few of each lane.
with picked as (
    select s.id, s.language, case when s.language is null then @answers_lane::text else @programs_lane::text end as lane
    from submissions s
    where s.problem_id = @problem_id
        and (@user_id::bigint = 0 or s.user_id = @user_id)
        and (@verdict::text = '' or s.verdict = @verdict)
        and (@language::text = '' or s.language = @language)
        and s.created_at between coalesce(sqlc.narg(since)::timestamptz, '-infinity') and coalesce(sqlc.narg(until)::timestamptz, 'infinity')
        and (@submission_ids::bigint[] is null or s.id = any(@submission_ids::bigint[]))
        and (not @outdated::boolean or is_outdated(s.problem_id, s.language, s.judged_revision, @revision::integer))
), queued as (
    insert into jobs (kind, subject, rejudge_id, owner_id, lane, needs, turn)
    select @kind::text, p.id, @rejudge_id::bigint, @author_id::bigint, p.lane, array_remove(@needs::text[] || p.language, null),
        case when p.lane = @answers_lane then (select next_turn(@answers_lane, @author_id)) else (select next_turn(@programs_lane, @author_id)) end
            + 2 * (row_number() over (partition by p.lane order by p.id) - 1)
    from picked p
    returning id, lane
), counted as (
    update rejudges set total = (select count(*) from picked) where rejudges.id = @rejudge_id
)
(select q.id, q.lane from queued q where q.lane = @answers_lane limit @max_rows::integer)
union all
(select q.id, q.lane from queued q where q.lane <> @answers_lane limit @max_rows::integer);

-- name: Rejudges :many
-- A rejudge's progress is what is left of its jobs, so no counter can go wrong.
select r.id, p.slug, r.revision, u.name as author, r.preview, r.results, r.total, r.created_at,
    (select count(*) from jobs where jobs.rejudge_id = r.id)::integer as remaining,
    (select count(*) from rejudge_changes c where c.rejudge_id = r.id)::integer as changed,
    (select count(*) from judgements j where j.rejudge_id = r.id and j.verdict = 'judge_error')::integer as errors
from rejudges r
join problems p on p.id = r.problem_id
join users u on u.id = r.author_id
where (sqlc.narg(id)::bigint is null or r.id = sqlc.narg(id)) and (@slug::text = '' or p.slug = @slug) and r.id < @before
    and (@course_ids::bigint[] is null or p.course_id = any(@course_ids::bigint[]))
order by r.id desc limit @max_rows::integer;

-- name: RejudgeHasJobs :one
select exists (select from jobs where rejudge_id = @id::bigint);

-- name: RejudgeChanges :many
select c.submission_id, u.name, c.previous_verdict, c.verdict, c.previous_score, c.score
from rejudge_changes c
join submissions s on s.id = c.submission_id
join users u on u.id = s.user_id
where c.rejudge_id = @id::bigint and c.submission_id > @after and s.id > @after
order by c.submission_id limit @max_rows::integer;

-- name: MarkRejudgeApplied :execrows
update rejudges set results = 'applied'
where rejudges.id = @id and results = 'staged' and not exists (select from jobs where jobs.rejudge_id = @id);

-- name: NominateRejudge :exec
-- Makes a rejudge's judgements the candidates for DecideWhichCount.
select keep_ids('candidates', array(select j.id from judgements j where j.rejudge_id = @id::bigint));

-- name: CancelRejudge :execrows
with dropped as (
    delete from jobs where jobs.rejudge_id = @id::bigint returning jobs.id
), forgotten as (
    delete from failed_jobs f where f.rejudge_id = @id::bigint and (select r.results from rejudges r where r.id = @id::bigint) = 'staged'
)
update rejudges set results = replace(results, 'staged', 'cancelled'), total = total - (select count(*) from dropped)
where rejudges.id = @id::bigint and (results = 'staged' or exists (select from dropped));
