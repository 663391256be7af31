-- name: Memberships :many
-- Returns one row for each user at least, so that the clock comes with it.
select u.user_id::bigint as user_id, now()::timestamptz as now, coalesce(m.course_id, 0)::bigint as course_id, m.role, m.section, m.time_factor,
    coalesce((select c.version from courses c where c.id = m.course_id), 0)::bigint as version,
    coalesce((select c.message_clock from courses c where c.id = m.course_id), 0)::bigint as message_clock,
    (select json_object_agg(p.assignment_id, p) from participations p
        where p.user_id = m.user_id and (select a.course_id from assignments a where a.id = p.assignment_id) = m.course_id)::json as participations
from (select distinct unnest(@user_ids::bigint[]) as user_id) u
left join members m on m.user_id = u.user_id
order by m.course_id;

-- name: CourseVersion :one
select id, version, now()::timestamptz as now from courses where slug = @slug;

-- name: CourseByID :one
select * from courses where id = @id;

-- name: Assignments :many
select sqlc.embed(a),
    (select json_agg(json_build_object('id', p.id, 'slug', p.slug, 'points', held.points) order by held.place)
        from assignment_problems held join problems p on p.id = held.problem_id where held.assignment_id = a.id)::json as problems,
    (select json_agg(json_build_object('user_id', o.user_id, 'section', o.section, 'opens_at', o.opens_at, 'due_at', o.due_at,
            'extra', (extract(epoch from o.extra) * 1e9)::bigint))
        from overrides o where o.assignment_id = a.id)::json as overrides
from assignments a where a.course_id = @course_id order by a.due_at, a.id;

-- name: Courses :many
select * from courses
where id > @after and (@everything::boolean or enrolment = 'open' and not archived or id = any(@ids::bigint[]))
order by id limit @max_rows::integer;

-- name: CreateCourse :one
insert into courses (slug, title, enrolment) values (@slug, @title, @enrolment) on conflict do nothing returning id;

-- name: ReviseCourse :one
update courses set version = version + 1 where id = @id returning now()::timestamptz;

-- name: SaveCourse :exec
update courses set title = @title, enrolment = @enrolment, archived = @archived where id = @id;

-- name: CreateAssignment :one
insert into assignments (course_id, slug, title, kind, scoring, share_of_tests, opens_at, due_at, late, duration,
    penalty_minutes, compile_error_penalty, accepts, feedback, languages)
values (@course_id, @slug, '', 'homework', 'points', false, '-infinity', 'infinity', '[]', '0', 0, false, '', '', '{}')
on conflict do nothing returning id;

-- name: SaveAssignment :exec
update assignments
set title = @title, kind = @kind, scoring = @scoring, share_of_tests = @share_of_tests, weight = @weight,
    opens_at = @opens_at, due_at = @due_at, late = @late, duration = @duration, released_at = @released_at,
    freeze_at = @freeze_at, thawed_at = @thawed_at, penalty_minutes = @penalty_minutes, compile_error_penalty = @compile_error_penalty,
    accepts = @accepts, feedback = @feedback, languages = coalesce(@languages::text[], '{}'), attempt_limit = @attempt_limit
where id = @id;

-- name: ClearAssignmentProblems :exec
delete from assignment_problems where assignment_id = @assignment_id;

-- name: AddAssignmentProblems :exec
insert into assignment_problems (assignment_id, problem_id, points, place)
select @assignment_id, unnest(@problem_ids::bigint[]), unnest(@points::float8[]), generate_subscripts(@problem_ids::bigint[], 1);

-- name: HasStudentWork :one
-- That of someone who has left counts too, since they may come back.
select exists (
    select from submissions s
    join users u on u.id = s.user_id
    left join members m on m.course_id = s.course_id and m.user_id = s.user_id
    where s.assignment_id = @id::bigint and (m.role = 'student' or m.role is null and u.role = 'user')
    union all
    select from grade_overrides g where g.assignment_id = @id::bigint);

-- name: DeleteAssignment :exec
with unlinked as (update submissions set assignment_id = null where assignment_id = @id::bigint)
delete from assignments where assignments.id = @id::bigint;

-- name: DeleteOverride :execrows
delete from overrides
where assignment_id = @assignment_id and coalesce(user_id, 0) = @user_id::bigint and coalesce(section, '') = @section::text;

-- name: AddOverride :exec
insert into overrides (assignment_id, user_id, section, opens_at, due_at, extra)
values (@assignment_id, nullif(@user_id::bigint, 0), nullif(@section::text, ''), @opens_at, @due_at, @extra);

-- name: FreeHeldJudgements :exec
-- QueueDeliveries follows it.
with freed as (
    delete from held_judgements h
    using assignments a, judgements j, submissions s
    where h.assignment_id = @assignment_id and a.id = h.assignment_id and j.id = h.judgement_id and s.id = j.submission_id
        and not is_secret(a, s.created_at)
    returning h.judgement_id
)
select keep_ids('counted', array(select freed.judgement_id from freed order by 1));

-- name: ProblemTitles :many
select id, title, (not draft and course_id is null)::boolean as public from problems where id = any(@ids::bigint[]);

-- name: CourseProblems :many
select slug from problems where course_id = @course_id::bigint order by id;
