-- +goose Up

-- The inputs on which all of a problem's wrong programs are compared. They outlive a revision: there is a row for each
-- oracle that the problem has had, which says which of them still hold. Rows with the same inputs share a series.
create sequence probe_series;
create table probe_sets (
    id         bigint generated always as identity primary key,
    problem_id bigint not null references problems,
    oracle     bytea not null,
    series     bigint not null,
    probes     json not null,
    constraint oracle_has_one_probe_set unique (problem_id, oracle)
);

create table mistake_groups (
    id         bigint generated always as identity primary key,
    problem_id bigint not null references problems,
    series     bigint not null,
    pattern    text not null, -- a letter for each probe
    behaviour  json not null,
    created_at timestamptz not null default now()
);
create index mistake_groups_by_series on mistake_groups (series, id);

create table placements (
    judgement_id bigint primary key references judgements on delete cascade,
    group_id     bigint references mistake_groups,
    reason       text not null,
    constraint placement_has_group_or_reason check ((group_id is null) = (reason <> ''))
);
create index placements_by_group on placements (group_id) where group_id is not null;

-- A sentence is for one course's work or, with the course 0, for all. The course's own comes first.
create table group_sentences (
    id        bigint generated always as identity primary key,
    group_id  bigint not null references mistake_groups,
    course_id bigint not null,
    summary   text not null,
    constraint group_has_one_sentence_a_course unique (group_id, course_id)
);
