-- name: Entries :many
select s.id, s.user_id, s.problem_id, s.created_at, s.ignored, coalesce(s.verdict, '')::text as verdict,
    coalesce(s.merit, 0)::float8 as merit, coalesce(s.share, 0)::float8 as share, r.full_score,
    is_outdated(s.problem_id, s.language, s.judged_revision, p.revision)::boolean as outdated,
    (case when @with_groups::boolean then (select j.groups from judgements j where j.id = s.judgement_id) end)::json as groups
from submissions s
join problems p on p.id = s.problem_id
left join revisions r on r.problem_id = s.problem_id and r.number = s.judged_revision
where s.assignment_id = @assignment_id::bigint and (@user_ids::bigint[] is null or s.user_id = any(@user_ids::bigint[]));

-- name: Sources :many
select id, language::text as language, source_hash, source_size::bigint as source_size from submissions
where id = any(@ids::bigint[]) and language is not null;

-- name: GradeOverrides :many
select g.user_id, g.problem_id, g.points, g.comment, u.name as author
from grade_overrides g join users u on u.id = g.author_id
where g.assignment_id = @assignment_id and (@user_ids::bigint[] is null or g.user_id = any(@user_ids::bigint[]));

-- name: SetGradeOverride :exec
insert into grade_overrides (assignment_id, user_id, problem_id, points, comment, author_id)
values (@assignment_id, @user_id, @problem_id, @points, @comment, @author_id)
on conflict (assignment_id, user_id, problem_id) do update
set points = excluded.points, comment = excluded.comment, author_id = excluded.author_id, created_at = now();

-- name: DeleteGradeOverride :execrows
delete from grade_overrides where assignment_id = @assignment_id and user_id = @user_id and problem_id = @problem_id;

-- name: IgnoreSubmission :exec
update submissions set ignored = @ignored where id = @id;
