-- name: FeedDetails :many
select s.id, coalesce(s.language, '')::text as language, coalesce(j.created_at, s.created_at)::timestamptz as judged_at
from submissions s left join judgements j on j.id = s.judgement_id
where s.assignment_id = @assignment_id::bigint;
