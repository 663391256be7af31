-- name: GradedStudents :many
select id, name, display_name, student_number from users where role = 'user' order by name;

-- name: Grades :many
-- Returns, in no order, the cells that have a submission.
-- Of equally good submissions, the best is the first whose verdict is not outdated, or else the first.
-- The last is found by a range of one problem, for the reason given at SubmissionIDs.
-- The arrays of one id make each cell look its rows up, which is quicker than hashing both tables.
with wanted as materialized (
    select problems.id, problems.revision, place
    from generate_subscripts(@slugs::text[], 1) place join problems on problems.slug = (@slugs::text[])[place]
), cell as materialized (
    select u.id as user_id, p.revision, p.place, coalesce(
        (
            select case when is_outdated(p.id, top.language, top.judged_revision, p.revision) then coalesce((
                select tied.id from submissions tied
                where tied.user_id = u.id and tied.problem_id = p.id and tied.merit >= top.merit and tied.share >= top.share
                    and tied.created_at <= coalesce(sqlc.narg(until)::timestamptz, 'infinity')
                    and not is_outdated(p.id, tied.language, tied.judged_revision, p.revision)
                order by tied.merit desc, tied.share desc, tied.id limit 1
            ), top.id) else top.id end
            from (
                select * from submissions ranked
                where @best::boolean and ranked.user_id = u.id and ranked.problem_id = p.id and ranked.merit is not null
                    and ranked.created_at <= coalesce(sqlc.narg(until)::timestamptz, 'infinity')
                order by ranked.merit desc, ranked.share desc, ranked.id limit 1
            ) top
        ), (
            select latest.id from submissions latest
            where latest.user_id = u.id and latest.problem_id between p.id and p.id
                and latest.created_at <= coalesce(sqlc.narg(until)::timestamptz, 'infinity')
            order by latest.problem_id desc, latest.id desc limit 1
        )) as submission_id
    from (select unnest(@user_ids::bigint[]) as id) u, wanted p
)
select c.user_id::bigint as user_id, c.place::integer as place,
    s.id as submission_id, s.verdict, s.created_at, s.language, j.passed, j.total, j.score,
    is_solution(s.problem_id, s.judged_revision, s.verdict, s.merit, s.share)::boolean as solved,
    is_outdated(s.problem_id, s.language, s.judged_revision, c.revision)::boolean as outdated
from cell c
join submissions s on s.id = any(array[c.submission_id])
left join judgements j on j.id = any(array[s.judgement_id]) and s.verdict <> 'judge_error';

-- name: EverPublished :many
select slug from problems where ever_published order by id limit @max_rows::integer;

-- name: MistakeCounts :many
-- A group's sentence takes the place of a diagnosis, as in ReadSubmissions.
select (case when taught.id is null then d.mistake_id else '' end)::text as mistake_id,
    coalesce(taught.id, 0)::bigint as taught_id, coalesce(taught.summary, '')::text as taught_summary,
    count(distinct s.user_id)::integer as users, count(*)::integer as submissions
from student_submissions s
left join diagnoses d on d.judgement_id = s.judgement_id
left join placements pl on pl.judgement_id = s.judgement_id
left join lateral (
    select t.id, t.summary from group_sentences t
    where t.group_id = pl.group_id and t.course_id in (0, s.course_id) order by t.course_id desc limit 1) taught on true
where s.problem_id = @problem_id and (d.mistake_id is not null or taught.id is not null)
    and (@course_ids::bigint[] is null or s.course_id = any(@course_ids::bigint[]))
group by 1, 2, 3 order by 4 desc, 5 desc, 1, 2;
