-- name: TickMessageClock :one
update courses set message_clock = message_clock + 1 where id = @id returning message_clock;

-- name: AddMessage :one
insert into messages (course_id, assignment_id, author_id, kind, text, to_all, clock)
values (@course_id, nullif(@assignment_id::bigint, 0), @author_id, @kind, @text, @to_all, @clock)
returning id;

-- name: AnswerQuestion :execrows
update messages set answer = @answer, answered_at = now(), to_all = @to_all, clock = @clock
where id = @id and course_id = @course_id and kind = 'question';

-- name: Messages :many
-- A reader_id of 0 reads every private question. In assignment_ids, 0 stands for the course as a whole.
select sqlc.embed(m), u.name as author
from messages m join users u on u.id = m.author_id
where m.course_id = @course_id and m.id < @before and m.clock > @after_clock
    and (@id::bigint = 0 or m.id = @id)
    and (@reader_id::bigint = 0 or m.to_all or m.author_id = @reader_id)
    and (coalesce(m.assignment_id, 0) = any(@assignment_ids::bigint[])
        or @course_announcements::boolean and m.assignment_id is null and m.kind = 'announcement')
    and (not @unanswered::boolean or m.kind = 'question' and m.answered_at is null)
order by case when @by_clock::boolean then m.clock else -m.id end limit @max_rows::integer;
