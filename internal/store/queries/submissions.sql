-- name: ReadSubmissions :many
-- Returns each submission once with each of judgement_ids or, if that is null, with the judgement that counts.
select s.id, s.problem_id, s.user_id, s.service_id, s.revision, s.language, s.source_hash, s.source_size, s.reference, s.created_at, s.job_id,
    s.course_id, s.assignment_id, s.ignored, p.course_id as problem_course_id,
    coalesce((select c.version from courses c where s.assignment_id is not null and c.id = s.course_id), 0)::bigint as course_version,
    p.slug, p.engine, p.feedback,
    (select u.name from users u where u.id = s.user_id)::text as user_name,
    coalesce((select jobs.lease from jobs where s.judgement_id is null and jobs.id = s.job_id and jobs.run_at > now()), '')::text as lease,
    coalesce(j.id, 0)::bigint as judgement_id,
    j.rejudge_id,
    coalesce(j.revision, s.revision)::integer as judged_revision,
    coalesce(j.verdict, '')::text as verdict,
    coalesce(j.passed, 0)::integer as passed,
    coalesce(j.total, 0)::integer as total,
    j.score,
    j.groups,
    (case when @with_tests::boolean then j.tests end)::json as tests,
    coalesce(j.compile_output, '')::text as compile_output,
    coalesce(j.fault, '')::text as fault,
    coalesce(j.id = s.judgement_id, false)::boolean as counts,
    (j.previous_verdict is null)::boolean as first,
    (j.explain_lane is not null)::boolean as explainable,
    j.explanation,
    coalesce(taught.id, 0)::bigint as taught_id,
    coalesce(taught.summary, '')::text as taught_summary,
    coalesce(j.challengeable, false)::boolean as challengeable,
    j.challenge,
    j.progress,
    coalesce(j.job_id, 0)::bigint as follow_up_job_id,
    coalesce(j.asked_by, '')::text as asked_by,
    -- Only the whole view of an unfinished follow-up needs this lookup. SubmissionIDs says why it uses "between".
    (case when @with_tests and j.explanation is null and j.challenge is null and (j.explain_lane is not null or j.challengeable) then (
        select later.id from submissions later
        where later.user_id between s.user_id and s.user_id and later.problem_id between s.problem_id and s.problem_id and later.id > s.id
            and (not j.challengeable or later.verdict = 'accepted' and (select lj.challengeable from judgements lj where lj.id = later.judgement_id))
        order by later.user_id, later.problem_id, later.id limit 1) end is not null)::boolean as superseded,
    coalesce(j.created_at, s.created_at)::timestamptz as judged_at,
    is_outdated(s.problem_id, s.language, j.revision, p.revision)::boolean as outdated
from submissions s
cross join lateral (select slug, engine, feedback, revision, course_id from problems where problems.id = s.problem_id limit 1) p
cross join unnest(coalesce(@judgement_ids::bigint[], array[s.judgement_id])) wanted
left join judgements j on j.id = wanted
left join lateral (
    select t.id, t.summary from group_sentences t
    where j.explanation is not null and t.group_id = (select pl.group_id from placements pl where pl.judgement_id = j.id)
        and t.course_id in (0, s.course_id)
    order by t.course_id desc limit 1) taught on true
where s.id = any(@ids::bigint[])
order by s.id desc, j.id desc;

-- name: SubmissionOfJudgement :one
select submission_id from judgements where id = @id;

-- name: JudgementIDs :many
with own as materialized (select id, rejudge_id from judgements where submission_id = @submission_id)
select own.id from own
where own.id < @before::bigint and (own.rejudge_id is null or (select r.results from rejudges r where r.id = own.rejudge_id) = 'applied')
order by own.id desc limit @max_rows::integer;

-- name: Answers :one
select answers from submissions where id = @id;

-- name: SubmissionIDs :many
-- There is a branch for each index, and only the one that by_index names is run. So one plan, made once, suits
-- every filter.
--
-- Asked for "user_id = 7 order by id desc limit 50", Postgres may walk the whole table by id in the hope of early
-- matches. Asked for "user_id between 7 and 7 order by user_id desc, id desc", it can only use the index by user.
with matching as not materialized (
    select s.id, s.service_id, s.user_id, s.problem_id, s.verdict, s.reference, s.course_id, s.assignment_id from submissions s
    where s.id < @before::bigint
        and (@service_id::bigint = 0 or s.service_id = @service_id)
        and (@user_id::bigint = 0 or s.user_id = @user_id)
        and (@problem_id::bigint = 0 or s.problem_id = @problem_id)
        and (@verdict::text = '' or s.verdict = @verdict)
        and (@course_id::bigint = 0 or s.course_id = @course_id)
        and (@assignment_id::bigint = 0 or s.assignment_id = @assignment_id)
        and (@exam_ids::bigint[] is null or s.assignment_id = any(@exam_ids::bigint[]))
        and (not @released_only::boolean or s.assignment_id is null
            or (select a.kind <> 'exam' or a.released_at is not null from assignments a where a.id = s.assignment_id))
)
(select id from matching where @by_index::text = 'reference' and reference between @reference::text and @reference
    order by reference desc, id desc limit @max_rows::integer)
union all
(select id from matching where @by_index = 'user and problem' and user_id = @user_id and problem_id between @problem_id and @problem_id
    order by problem_id desc, id desc limit @max_rows)
union all
(select id from matching where @by_index = 'user' and user_id between @user_id and @user_id
    order by user_id desc, id desc limit @max_rows)
union all
(select id from matching where @by_index = 'problem and verdict' and problem_id = @problem_id and verdict between @verdict and @verdict
    order by verdict desc, id desc limit @max_rows)
union all
(select id from matching where @by_index = 'verdict' and verdict between @verdict and @verdict
    order by verdict desc, id desc limit @max_rows)
union all
(select id from matching where @by_index = 'problem' and problem_id between @problem_id and @problem_id
    order by problem_id desc, id desc limit @max_rows)
union all
(select id from matching where @by_index = 'service' and service_id between @service_id and @service_id
    order by service_id desc, id desc limit @max_rows)
union all
(select id from matching where @by_index = 'assignment' and assignment_id between @assignment_id and @assignment_id
    order by assignment_id desc, id desc limit @max_rows)
union all
(select id from matching where @by_index = 'course' and course_id between @course_id and @course_id
    order by course_id desc, id desc limit @max_rows)
union all
(select id from matching where @by_index = 'id' order by id desc limit @max_rows);
