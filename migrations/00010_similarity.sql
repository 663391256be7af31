-- +goose Up

-- The latest comparison of an assignment's programs. It can always be made again.
create table comparisons (
    assignment_id bigint primary key references assignments on delete cascade,
    request       json not null,
    digest        bytea not null, -- of the request
    job_id        bigint not null default 0,
    state         text not null constraint comparison_state_is_known check (state in ('pending', 'done', 'failed')),
    report        json -- while it is pending, that of the request before
);
