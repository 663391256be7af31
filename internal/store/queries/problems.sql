-- name: Policies :many
select * from policies where slug = any(@slugs::text[]);

-- name: PublishedWithEngine :many
select * from policies p where p.engine = @engine and (not p.draft or exists (select from assignment_problems held where held.problem_id = p.id));

-- name: Overviews :many
-- Returns the problem of that slug in full or, if it is null, a page of problems without their statements.
select sqlc.embed(policies), p.title, r.limits, r.test_counts,
    coalesce((select c.slug from courses c where c.id = p.course_id), '')::text as course,
    (case when sqlc.narg(slug)::text is not null then p.statement end)::json as statement,
    (case when sqlc.narg(slug)::text is not null then p.attachments end)::json as attachments,
    (case
        when not exists (select from submissions s where s.user_id = @user_id and s.problem_id = p.id) then 'untried'
        else coalesce((
            select 'solved' from submissions s
            where s.user_id = @user_id and s.problem_id = p.id and s.merit is not null
                and is_solution(p.id, s.judged_revision, s.verdict, s.merit, s.share)
                and not is_outdated(p.id, s.language, s.judged_revision, p.revision)
            order by s.merit desc, s.share desc limit 1
        ), (
            select 'outdated' from submissions s
            where s.user_id = @user_id and s.problem_id = p.id and s.merit is not null
                and is_solution(p.id, s.judged_revision, s.verdict, s.merit, s.share)
            order by s.merit desc, s.share desc limit 1
        ), 'tried')
    end)::text as standing
from problems p
join policies on policies.id = p.id
join revisions r on r.problem_id = p.id and r.number = p.revision
where (sqlc.narg(slug)::text is null or p.slug = sqlc.narg(slug)) and p.id > @after
    and (@everything::boolean or not p.draft and p.course_id is null or p.course_id = any(@course_ids::bigint[]) or p.id = any(@ids::bigint[]))
order by p.id limit @max_rows::integer;

-- name: CreateProblem :exec
insert into problems (slug) values (@slug) on conflict do nothing;

-- name: LockProblem :one
-- This lock lets submissions in meanwhile, where "for update" would not.
select title, statement, attachments, text_edited from problems where slug = @slug for no key update;

-- name: HasAdminRevision :one
select exists (select from revisions where problem_id = @problem_id and author_id is not null);

-- name: SaveProblem :exec
update problems
set engine = @engine, title = coalesce(sqlc.narg(title)::json, '{}'), statement = coalesce(sqlc.narg(statement)::json, '{}'),
    attachments = coalesce(sqlc.narg(attachments)::json, '[]'), text_edited = @text_edited, draft = @draft, accepts = @accepts,
    languages = coalesce(@languages::text[], '{}'), feedback = @feedback, attempt_limit = @attempt_limit, revision = @revision,
    course_id = @course_id,
    ever_published = ever_published or not @draft
where id = @id;

-- name: AddRevision :exec
insert into revisions (problem_id, number, document, is_delta, limits, test_counts, changes, author_id, note, program_digest, answers_digest, full_score)
values (@problem_id, @number, @document, @is_delta, @limits, @test_counts, coalesce(@changes::text[], '{}'), @author_id, @note,
    @program_digest, @answers_digest, @full_score);

-- name: RevisionChain :many
-- Returns the last whole revision up to that number, and the deltas from there to it.
select r.document, r.number, r.created_at from revisions r
where r.problem_id = @problem_id and r.number <= @number::bigint and r.number >= (
    select max(whole.number) from revisions whole where whole.problem_id = @problem_id and whole.number <= @number::bigint and not whole.is_delta)
order by r.number;

-- name: Revisions :many
select r.number, (r.number = p.revision)::boolean as current, u.name as author, r.note, r.changes,
    (select sum(value::integer) from json_each_text(r.test_counts))::integer as test_count, r.created_at
from revisions r
join problems p on p.id = r.problem_id
left join users u on u.id = r.author_id
where r.problem_id = @problem_id and r.number < @before::bigint
order by r.number desc limit @max_rows::integer;
