-- name: RequestComparison :execrows
-- One that is under way is left to finish, or a busy assignment would never have a report.
insert into comparisons (assignment_id, request, digest, state) values (@assignment_id, @request, @digest, 'pending')
on conflict (assignment_id) do update set request = excluded.request, digest = excluded.digest, state = 'pending'
where comparisons.state <> 'pending' and comparisons.digest <> excluded.digest;

-- name: SetComparisonJob :exec
update comparisons set job_id = @job_id where assignment_id = @assignment_id;

-- name: FindComparison :one
select c.digest, c.state, c.report,
    exists (select from jobs j where j.id = c.job_id and j.lease is not null and j.run_at > now()) as running
from comparisons c where c.assignment_id = @assignment_id;

-- name: ComparisonRequest :one
select request from comparisons where assignment_id = @assignment_id;

-- name: RecordComparison :exec
update comparisons set state = @state, report = coalesce(sqlc.narg(report)::json, report)
where assignment_id = @assignment_id and job_id = @job_id;

-- name: ReopenComparison :exec
update comparisons set state = 'pending'
where assignment_id = @assignment_id and exists (select from jobs where jobs.id = comparisons.job_id);
