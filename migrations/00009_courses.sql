-- +goose Up

create table courses (
    id            bigint generated always as identity primary key,
    slug          text not null constraint course_slug_is_unique unique,
    title         text not null,
    enrolment     text not null constraint enrolment_is_known check (enrolment in ('roster', 'open')),
    archived      boolean not null default false,
    -- Every change to the course, its assignments or their overrides raises it, so each version can be cached.
    version       bigint not null default 1,
    -- Every new or changed message raises it. The row's lock makes its order that of the commits.
    message_clock bigint not null default 0,
    created_at    timestamptz not null default now()
);

create table members (
    course_id   bigint not null references courses,
    user_id     bigint not null references users,
    role        text not null constraint member_role_is_known check (role in ('student', 'assistant', 'teacher')),
    section     text not null default '',
    time_factor double precision not null default 1,
    created_at  timestamptz not null default now(),
    primary key (course_id, user_id)
);
create index members_by_user on members (user_id);

create table assignments (
    id                    bigint generated always as identity primary key,
    course_id             bigint not null references courses,
    slug                  text not null,
    title                 text not null,
    kind                  text not null constraint assignment_kind_is_known check (kind in ('homework', 'exam', 'contest')),
    scoring               text not null constraint scoring_is_known check (scoring in ('points', 'icpc', 'ioi')),
    share_of_tests        boolean not null,
    weight                double precision, -- null for the sum of its points
    opens_at              timestamptz not null,
    due_at                timestamptz not null,
    late                  json not null,
    duration              interval not null, -- 0 where there is no timer
    released_at           timestamptz,
    freeze_at             timestamptz,
    thawed_at             timestamptz,
    penalty_minutes       integer not null,
    compile_error_penalty boolean not null,
    -- These replace the problems' own, unless they are empty or null.
    accepts               text not null,
    feedback              text not null,
    languages             text[] not null,
    attempt_limit         integer,
    created_at            timestamptz not null default now(),
    constraint assignment_slug_is_unique unique (course_id, slug),
    constraint assignment_opens_before_it_is_due check (opens_at < due_at)
);

create table assignment_problems (
    assignment_id bigint not null references assignments on delete cascade,
    problem_id    bigint not null references problems,
    place         integer not null,
    points        double precision not null,
    primary key (assignment_id, problem_id)
);

create table overrides (
    assignment_id bigint not null references assignments on delete cascade,
    user_id       bigint references users,
    section       text,
    opens_at      timestamptz,
    due_at        timestamptz,
    extra         interval not null,
    constraint override_is_for_a_user_or_a_section check (num_nonnulls(user_id, section) = 1)
);
create unique index overrides_by_subject on overrides (assignment_id, coalesce(user_id, 0), coalesce(section, ''));

-- What one member has done, or been given, in one assignment.
create table participations (
    assignment_id   bigint not null references assignments on delete cascade,
    user_id         bigint not null references users,
    started_at      timestamptz,
    reopened_until  timestamptz,
    addresses       text[] not null default '{}',
    penalty_minutes integer not null default 0,
    primary key (assignment_id, user_id)
);
create index participations_by_user on participations (user_id);

create table grade_overrides (
    assignment_id bigint not null references assignments on delete cascade,
    user_id       bigint not null references users,
    problem_id    bigint not null, -- 0 for the assignment's total
    points        double precision not null,
    comment       text not null,
    author_id     bigint not null references users,
    created_at    timestamptz not null default now(),
    primary key (assignment_id, user_id, problem_id)
);

create table messages (
    id            bigint generated always as identity primary key,
    course_id     bigint not null references courses,
    assignment_id bigint references assignments on delete cascade,
    author_id     bigint not null references users,
    kind          text not null constraint message_kind_is_known check (kind in ('announcement', 'question')),
    text          text not null,
    answer        text not null default '',
    answered_at   timestamptz,
    to_all        boolean not null,
    clock         bigint not null, -- the course's message_clock at its last change
    created_at    timestamptz not null default now()
);
create index messages_by_course on messages (course_id, id);
create index messages_by_clock on messages (course_id, clock);

-- Judgements that webhooks hear of only once an exam is released, or a contest thawed.
create table held_judgements (
    judgement_id  bigint primary key references judgements on delete cascade,
    assignment_id bigint not null references assignments on delete cascade
);
create index held_judgements_by_assignment on held_judgements (assignment_id);

-- Whether what a submission of this time earned is still a secret.
create function is_secret(a assignments, received timestamptz) returns boolean language sql immutable
    return a.kind = 'exam' and a.released_at is null or a.thawed_at is null and coalesce(received >= a.freeze_at, false);

alter table problems add course_id bigint references courses;
create or replace view policies as
select id, slug, engine, draft, accepts, languages, feedback, attempt_limit, revision, created_at, course_id from problems;

-- The course is the assignment's or, with none, the problem's.
alter table submissions add course_id bigint, add assignment_id bigint, add ignored boolean not null default false;
create index submissions_by_course on submissions (course_id, id) where course_id is not null;
create index submissions_by_assignment on submissions (assignment_id, id) where assignment_id is not null;
create or replace view attempts as
select user_id, problem_id, assignment_id from submissions
where coalesce(verdict, '') not in ('judge_error', 'compile_error') and not ignored;

-- The service that made the account, which may enrol it and read its grades.
alter table users add service_id bigint references users;
update users set service_id = made.actor_id
from audit made join users author on author.id = made.actor_id
where made.action = 'user.create' and author.role = 'service' and made.subject = users.name and made.created_at = users.created_at;
