-- name: Members :many
select sqlc.embed(users), m.role, m.section, m.time_factor
from members m join users on users.id = m.user_id
where m.course_id = @course_id and m.user_id > @after
    and (@user_id::bigint = 0 or m.user_id = @user_id)
    and (@service_id::bigint = 0 or users.service_id = @service_id)
    and (@role::text = '' or m.role = @role)
    and (@section::text = '' or m.section = @section)
order by m.user_id limit @max_rows::integer;

-- name: SetMember :exec
insert into members (course_id, user_id, role, section, time_factor) values (@course_id, @user_id, @role, @section, @time_factor)
on conflict (course_id, user_id) do update set role = excluded.role, section = excluded.section, time_factor = excluded.time_factor;

-- name: EnrolStudent :exec
-- A member keeps their role and their time factor and, where none is given, their section.
insert into members (course_id, user_id, role, section) values (@course_id, @user_id, 'student', @section)
on conflict (course_id, user_id) do update set section = coalesce(nullif(excluded.section, ''), members.section);

-- name: RemoveMember :execrows
delete from members where course_id = @course_id and user_id = @user_id;

-- name: Sections :many
select section as name, count(*)::integer as students from members
where course_id = @course_id and role = 'student' and section <> '' group by section order by section;

-- name: Participations :many
select * from participations where assignment_id = @assignment_id and (@user_ids::bigint[] is null or user_id = any(@user_ids::bigint[]));

-- name: StartAssignment :exec
-- The window is checked here too, on the clock that the timer runs on.
insert into participations (assignment_id, user_id, started_at)
select @assignment_id, @user_id, now() where now() >= @opens_at::timestamptz and now() < @closes_at::timestamptz
on conflict (assignment_id, user_id) do update
set started_at = case when participations.started_at >= @opens_at::timestamptz then participations.started_at else now() end;

-- name: AddAddress :exec
insert into participations (assignment_id, user_id, started_at, addresses) values (@assignment_id, @user_id, now(), array[@address::text])
on conflict (assignment_id, user_id) do update
set started_at = coalesce(participations.started_at, now()), addresses = array_remove(participations.addresses, @address::text) || @address::text;

-- name: Reopen :exec
insert into participations (assignment_id, user_id, reopened_until) values (@assignment_id, @user_id, now() + @span::interval)
on conflict (assignment_id, user_id) do update set reopened_until = excluded.reopened_until;

-- name: SetPenalty :exec
insert into participations (assignment_id, user_id, penalty_minutes) values (@assignment_id, @user_id, @minutes)
on conflict (assignment_id, user_id) do update set penalty_minutes = excluded.penalty_minutes;

-- name: UserNames :many
select id, name from users where id = any(@ids::bigint[]);

-- name: OtherTeachers :many
select m.user_id from members m join courses c on c.id = m.course_id
where m.role = 'teacher' and not c.archived and m.course_id <> @course_id
    and not exists (select from members here where here.course_id = @course_id and here.user_id = m.user_id and here.role = 'student');
