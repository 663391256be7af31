-- name: Sessions :many
select sqlc.embed(users), t.id as token_id, t.hash, now()::timestamptz as now,
    coalesce((select true from members m where m.user_id = t.user_id limit 1), false)::boolean as is_member
from tokens t join users on users.id = t.user_id
where t.hash = any(@hashes::bytea[]) and (t.expires_at is null or t.expires_at > now());

-- name: CreateToken :one
insert into tokens (user_id, hash, kind, label, expires_at)
values (@user_id, @hash, @kind, @label, now() + nullif(@lifetime::interval, '0'))
on conflict (hash) do update set user_id = excluded.user_id, kind = excluded.kind, label = excluded.label
returning id;

-- name: Tokens :many
select id, label, kind, created_at, expires_at from tokens
where user_id = @user_id and id < @before and (expires_at is null or expires_at > now())
order by id desc limit @max_rows::integer;

-- name: DeleteToken :execrows
delete from tokens where id = @id and user_id = @user_id;

-- name: DeleteTokens :exec
delete from tokens where user_id = @user_id and id <> @kept and kind = any(@kinds::text[]);

-- name: TrimTokens :exec
delete from tokens where id = any(array(
    select t.id from tokens t where t.user_id = @user_id and t.kind = @kind order by t.id desc offset @keep::integer));
