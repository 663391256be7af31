-- name: CreateUser :one
insert into users (name, display_name, student_number, email, role, password_hash, confirmed, service_id)
values (@name, @display_name, @student_number, @email, @role, @password_hash, @confirmed, @service_id)
on conflict do nothing
returning *;

-- name: UserNamed :one
select * from users where name = @name;

-- name: UsersNamed :many
select * from users where name = any(@names::text[]);

-- name: Users :many
select * from users where id > @after order by id limit @max_rows::integer;

-- name: UpdateUser :one
update users
set role = coalesce(sqlc.narg(role), role),
    display_name = coalesce(sqlc.narg(display_name), display_name),
    student_number = coalesce(sqlc.narg(student_number), student_number),
    email = coalesce(sqlc.narg(email), email),
    password_hash = coalesce(sqlc.narg(password_hash), password_hash),
    disabled = coalesce(sqlc.narg(disabled), disabled),
    confirmed = coalesce(sqlc.narg(confirmed), confirmed)
where name = @name
returning *;

-- name: RenameUser :execrows
update users
set name = @new_name,
    display_name = case when confirmed or student_number || email = '' then display_name else '' end,
    student_number = case when confirmed then student_number else '' end,
    email = case when confirmed then email else '' end
where name = @name;

-- name: LockAdmins :many
select id from users where role = 'admin' and not disabled order by id for no key update;
