-- +goose Up

-- A judgement has at most one follow-up: the explanation of a wrong submission, or the challenge of an accepted one.
alter table judgements
    add challengeable boolean not null default false,
    add challenge json,
    -- What has been found towards a follow-up that is not finished.
    add progress json,
    -- The follow-up's job. It is null once that is finished, and while it is left until somebody asks.
    add job_id bigint,
    -- Who has asked for it: somebody who opened the submission, or staff who want a report on the class.
    add asked_by text constraint asker_is_known check (asked_by in ('reader', 'report'));

-- The explanations that are queued already are all made.
update judgements set job_id = jobs.id, asked_by = 'report' from jobs where jobs.kind = 'explain' and jobs.subject = judgements.id;

insert into lanes (name) values ('searches'), ('challenges');

-- A follow-up's kind of job goes with its lane.
create function follow_up_kind(lane text) returns text language sql immutable
    return case $1 when 'searches' then 'search' when 'challenges' then 'challenge' else 'explain' end;
