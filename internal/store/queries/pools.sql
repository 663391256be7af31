-- name: AddPool :one
insert into pools (problem_id, revision) values (@problem_id, @revision) returning id;

-- name: PoolOfRevision :one
select id, problem_id, revision, prepared, fault, disagreements, strength from pools where problem_id = @problem_id and revision = @revision;

-- name: PoolToPrepare :one
select o.problem_id, o.revision, p.slug, (p.revision = o.revision)::boolean as current
from pools o join problems p on p.id = o.problem_id
where o.id = @id;

-- name: PoolContent :one
select content from pools where id = @id;

-- name: RecordPool :exec
with recorded as (
    update pools set prepared = true, content = @content, fault = @fault where pools.id = @id returning problem_id, revision
)
delete from pools old using recorded r where old.problem_id = r.problem_id and old.revision < r.revision and old.prepared;

-- name: AddDisagreement :exec
update pools set disagreements = disagreements || @one::jsonb
where problem_id = @problem_id and revision = @revision
    and jsonb_array_length(disagreements) < @max_rows::integer and not disagreements @> @one::jsonb;

-- name: SetStrength :exec
update pools set strength = @strength where problem_id = @problem_id and revision = @revision;

-- name: LostPrograms :one
select coalesce((
    select lost_programs from revisions where problem_id = @problem_id and note like 'import %, of a package' order by number desc limit 1
), false)::boolean;

-- name: PublishedHolders :many
-- The problems that have ever held a blob, and that solvers see: published, or in an assignment.
select p.id, p.revision from blob_refs r join problems p on p.id = r.problem_id
where r.hash = @hash and (not p.draft or exists (select from assignment_problems held where held.problem_id = p.id));

-- name: RecordInquiry :exec
update imports set report = @report where id = @id;
