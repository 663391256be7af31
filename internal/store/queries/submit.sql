-- name: AddSubmissions :many
-- Stores those of a batch that their keys, deadlines and limits let in, each with its job. One whose key is taken
-- gets no row. The outcome is that of taking them one by one: if a user has two attempts left and three
-- submissions in the batch, the first two are stored. It needs LockOwners, and no key twice in a batch.
with given as (
    select generate_subscripts(@user_ids::bigint[], 1) as place, unnest(@user_ids::bigint[]) as user_id,
        unnest(@problem_ids::bigint[]) as problem_id, unnest(@service_ids::bigint[]) as service_id,
        unnest(@revisions::integer[]) as revision, unnest(@refs::text[]) as reference,
        unnest(@languages::text[]) as language, unnest(@source_hashes::bytea[]) as source_hash, unnest(@source_sizes::bigint[]) as source_size,
        unnest(@answers::json[]) as answers, unnest(@lanes::text[]) as lane, unnest(@needs::text[]) as needs,
        unnest(@key_owners::bigint[]) as key_owner, unnest(@keys::text[]) as key, unnest(@fingerprints::bytea[]) as fingerprint,
        unnest(@attempt_limits::integer[]) as attempt_limit, unnest(@max_waiting::integer[]) as max_waiting,
        unnest(@course_ids::bigint[]) as course_id, unnest(@assignment_ids::bigint[]) as assignment_id,
        unnest(@attempts_within::bigint[]) as attempts_within, unnest(@deadlines::timestamptz[]) as deadline
), unseen as materialized (
    -- Those whose key is new, with how many more each limit allows, or null where there is no limit.
    -- The range of one user, with its order, keeps Postgres from reading everyone's attempts at the problem.
    select g.*,
        case when g.attempt_limit > 0 then g.attempt_limit - (
            select count(*) from (
                select from attempts a where a.user_id between g.user_id and g.user_id and a.problem_id = g.problem_id
                    and (g.attempts_within = 0 or a.assignment_id = g.attempts_within)
                order by a.user_id limit g.attempt_limit
            ) used
        ) end as attempts_left,
        case when g.max_waiting > 0 then g.max_waiting - (
            select count(*) from jobs j where j.owner_id = g.user_id and j.lane = any(@capped_lanes::text[]) and j.kind = @kind::text
        ) end as places_left
    from given g
    where g.key = '' or (select true from idempotency_keys k where k.user_id = g.key_owner and k.key = g.key) is null
), within_attempts as (
    select * from (
        select *, row_number() over (partition by user_id, problem_id, attempts_within order by place) as attempt from unseen where now() < deadline
    ) u
    where u.attempts_left is null or u.attempt <= u.attempts_left
), admitted as materialized (
    select nextval('submissions_id_seq') as id, nextval('jobs_id_seq') as job_id, *
    from (select *, row_number() over (partition by user_id order by place) as in_line from within_attempts order by place) w
    where w.places_left is null or w.in_line <= w.places_left
), keyed as (
    -- Another transaction may have taken a key meanwhile.
    insert into idempotency_keys (user_id, key, fingerprint, subject)
    select a.key_owner, a.key, a.fingerprint, a.id from admitted a where a.key <> '' order by a.key_owner, a.key
    on conflict do nothing
    returning subject
), accepted as (
    select * from admitted a where a.key = '' or a.id = any(array(select keyed.subject from keyed))
), stored as (
    insert into submissions (id, job_id, problem_id, user_id, service_id, revision, reference, language, source_hash, source_size, answers,
        course_id, assignment_id)
    select a.id, a.job_id, a.problem_id, a.user_id, nullif(a.service_id, 0), a.revision, nullif(a.reference, ''), nullif(a.language, ''),
        a.source_hash, a.source_size, a.answers, nullif(a.course_id, 0), nullif(a.assignment_id, 0)
    from accepted a
), queued as (
    insert into jobs (id, kind, subject, owner_id, lane, needs, turn)
    select a.job_id, @kind::text, a.id, a.user_id, a.lane, string_to_array(a.needs, ' '),
        case when a.lane = @lane_without_turns::text then 0
            else next_turn(a.lane, a.user_id) + 2 * (row_number() over (partition by a.user_id, a.lane order by a.place) - 1) end
    from accepted a
), blob as (
    select b.hash, (select a.id from accepted a where a.place = b.place) as submission_id
    from (select unnest(@blob_places::integer[]) as place, unnest(@blob_hashes::bytea[]) as hash) b
), held as (
    insert into blob_refs (hash, submission_id) select blob.hash, blob.submission_id from blob where blob.submission_id is not null
), released as (
    insert into released_blobs (hash) select blob.hash from blob where blob.submission_id is null
)
select a.place::integer as place, 'stored'::text as outcome, a.id::bigint as id, a.job_id::bigint as job_id, now()::timestamptz as created_at
from accepted a
union all
select u.place,
    case when now() >= u.deadline then 'closed'
        when u.attempts_left <= (
            select count(*) from admitted a where a.user_id = u.user_id and a.problem_id = u.problem_id and a.attempts_within = u.attempts_within
        ) then 'no_attempts_left' else 'too_many_waiting' end,
    0, 0, now()
from unseen u where u.place <> all(array(select a.place from admitted a));

-- name: CountAttempts :one
select count(*)::integer from attempts
where user_id = @user_id and problem_id = @problem_id and (@within::bigint = 0 or assignment_id = @within);

-- name: IdempotencyKey :one
select fingerprint, coalesce(subject, 0)::bigint as subject from idempotency_keys where user_id = @user_id and key = @key;

-- name: TakeIdempotencyKey :execrows
insert into idempotency_keys (user_id, key, fingerprint) values (@user_id, @key, @fingerprint) on conflict do nothing;

-- name: SetIdempotencySubject :exec
update idempotency_keys set subject = @subject::bigint where user_id = @user_id and key = @key;
