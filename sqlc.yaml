# `make generate` turns internal/store/queries into internal/store/db.
version: "2"
sql:
  - engine: postgresql
    schema: migrations
    queries: internal/store/queries
    gen:
      go:
        package: db
        out: internal/store/db
        sql_package: pgx/v5
        emit_pointers_for_null_types: true
        emit_empty_slices: true
        omit_unused_structs: true
        initialisms: [id, url]
        rename:
          ids: IDs
          assignment_ids: AssignmentIDs
          course_ids: CourseIDs
          exam_ids: ExamIDs
          job_ids: JobIDs
          judgement_ids: JudgementIDs
          problem_ids: ProblemIDs
          service_ids: ServiceIDs
          submission_ids: SubmissionIDs
          user_ids: UserIDs
        overrides:
          - { db_type: pg_catalog.int4, go_type: int }
          - { db_type: pg_catalog.int4, nullable: true, go_type: { type: int, pointer: true } }
          - { db_type: pg_catalog.interval, go_type: time.Duration }
          - { db_type: timestamptz, go_type: time.Time }
          - { db_type: timestamptz, nullable: true, go_type: { import: time, type: Time, pointer: true } }
          - { column: jobs.kind, go_type: github.com/airjudge/airjudge/internal/domain/job.Kind }
          - { column: jobs.lane, go_type: github.com/airjudge/airjudge/internal/domain/job.Lane }
          - { column: failed_jobs.kind, go_type: github.com/airjudge/airjudge/internal/domain/job.Kind }
          - { column: tokens.kind, go_type: github.com/airjudge/airjudge/internal/domain/account.TokenKind }
