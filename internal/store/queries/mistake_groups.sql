-- name: ProbeSet :one
select series, oracle, probes from probe_sets where problem_id = @problem_id order by oracle = @oracle::bytea desc, id desc limit 1;

-- name: AddProbeSet :exec
insert into probe_sets (problem_id, oracle, series, probes)
values (@problem_id, @oracle, coalesce(nullif(@series::bigint, 0), nextval('probe_series')), @probes)
on conflict do nothing;

-- name: NextMistakeGroup :one
select id, behaviour from mistake_groups where series = @series and id > @after and pattern like @pattern::text order by id limit 1;

-- name: LockProbeSeries :exec
select pg_advisory_xact_lock(2, mod(sqlc.arg(series)::bigint, 2147483648)::integer);

-- name: AddMistakeGroup :one
insert into mistake_groups (problem_id, series, pattern, behaviour)
select @problem_id::bigint, @series::bigint, @pattern::text, @behaviour::json
where not exists (select from mistake_groups g where g.series = @series and g.id > @after and g.pattern like @pattern)
returning id;

-- name: RecordPlacement :exec
-- A judgement that has expired meanwhile gets none, and one that has a group keeps it.
insert into placements (judgement_id, group_id, reason)
select j.id, nullif(@group_id::bigint, 0), @reason::text from judgements j where j.id = @judgement_id
on conflict (judgement_id) do update set group_id = excluded.group_id, reason = excluded.reason where placements.group_id is null;

-- name: QueuePlacements :exec
-- The row that says "pending" keeps a second job from being queued.
with awaited as (
    insert into placements (judgement_id, reason)
    select j.id, 'pending' from judgements j where j.id = any(@judgement_ids::bigint[]) order by j.id
    on conflict do nothing
    returning judgement_id
)
insert into jobs (kind, subject, lane, needs, turn)
select @kind::text, a.judgement_id, @lane::text, array[s.language], next_turn(@lane::text, null) + 2 * (row_number() over (order by s.id desc) - 1)
from awaited a
join judgements j on j.id = a.judgement_id
join submissions s on s.id = j.submission_id;

-- name: WrongPrograms :many
select s.id as submission_id, j.id as judgement_id, u.name as user_name, u.display_name,
    coalesce(s.assignment_id, 0)::bigint as assignment_id, (j.explanation is not null)::boolean as explained,
    coalesce(pl.group_id, 0)::bigint as group_id, coalesce(pl.reason, '')::text as reason
from student_submissions s
join judgements j on j.id = s.judgement_id
join users u on u.id = s.user_id
left join placements pl on pl.judgement_id = j.id
where s.problem_id = @problem_id and s.language is not null and j.explain_lane is not null
    and (@course_ids::bigint[] is null or s.course_id = any(@course_ids::bigint[]))
    and (@assignment_id::bigint = 0 or s.assignment_id = @assignment_id)
order by s.id desc limit @max_rows::integer;

-- name: ClosedMistakeGroups :many
-- Those of another series than the oracle's, once that has one.
select g.id from mistake_groups g
where g.id = any(@ids::bigint[]) and g.series <> (select p.series from probe_sets p where p.problem_id = g.problem_id and p.oracle = @oracle);

-- name: GroupSentences :many
select t.id, t.group_id, t.course_id, t.summary
from group_sentences t join mistake_groups g on g.id = t.group_id
where g.problem_id = @problem_id and t.course_id in (0, @course_id::bigint)
order by t.id;

-- name: SetGroupSentence :one
insert into group_sentences (group_id, course_id, summary) values (@group_id, @course_id, @summary)
on conflict (group_id, course_id) do update set summary = excluded.summary
returning id;

-- name: RemoveGroupSentence :execrows
delete from group_sentences where group_id = @group_id and course_id = @course_id;

-- name: ExpireMistakeGroups :execrows
delete from mistake_groups where id = any(array(
    select g.id from mistake_groups g
    where g.created_at < now() - @keep::interval
        and not exists (select from placements pl where pl.group_id = g.id)
        and not exists (select from group_sentences t where t.group_id = g.id)
    limit 1000));
