-- +goose Up

-- A delta's document is the list of steps that make it out of the revision before. Those stored so far are whole.
alter table revisions add is_delta boolean not null default false;
