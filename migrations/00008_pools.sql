-- +goose Up

-- Each revision that is explained by its own programs has a pool of inputs with their answers, which a job
-- prepares. Once a revision's is ready, those of the revisions before it are deleted.
create table pools (
    id            bigint generated always as identity primary key,
    problem_id    bigint not null references problems,
    revision      integer not null,
    prepared      boolean not null default false,
    content       bytea, -- null where the job was given up, or the revision was superseded first
    fault         text not null default '',
    -- What running the revision's programs has shown since.
    disagreements jsonb not null default '[]',
    strength      json,
    constraint revision_has_one_pool unique (problem_id, revision)
);

-- Until now an import dropped a package's solutions and validators, and only another import brings them back.
alter table revisions add column lost_programs boolean not null default false;
update revisions set lost_programs = true where note like 'import %, of a package';
