version: "2"

run:
  timeout: 15m
  allow-parallel-runners: true
  build-tags: [compose, dist, remake, nomsgpack]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/airjudge/airjudge]

linters:
  default: standard
  enable:
    - bidichk
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - makezero
    - nilnesserr
    - nolintlint
    - reassign
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  exclusions:
    presets: [std-error-handling, common-false-positives]
  settings:
    gocritic:
      disable-all: true
      enabled-checks: [ruleguard]
      settings:
        ruleguard:
          failOn: all
          rules: "${base-path}/scripts/lint/rules.go"
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-keys-type
        - name: dot-imports
        - name: error-return
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: time-naming
        - name: unreachable-code
        - name: var-declaration
    # Each group of internal may import only those on the lines beneath it. Tests may look upwards.
    #   cli; server; http and worker; app; store and queue; formats; explain; judge; engine; domain; base
    depguard:
      rules:
        cli:
          files: ["**/internal/cli/**", "!$test"]
          deny:
            - { pkg: github.com/jackc/pgx, desc: commands reach the database through server }
        server:
          files: ["**/internal/server/**", "!$test"]
          deny:
            - pkg: github.com/airjudge/airjudge/internal/cli
        http:
          files: ["**/internal/http/**", "!$test"]
          deny:
            - pkg: github.com/airjudge/airjudge/internal/cli
            - pkg: github.com/airjudge/airjudge/internal/server
            - pkg: github.com/airjudge/airjudge/internal/worker
        worker:
          files: ["**/internal/worker/**", "!$test"]
          deny:
            - pkg: github.com/airjudge/airjudge/internal/cli
            - pkg: github.com/airjudge/airjudge/internal/server
            - pkg: github.com/airjudge/airjudge/internal/http
        app:
          files: ["**/internal/app/**", "!$test"]
          deny:
            - pkg: github.com/airjudge/airjudge/internal/cli
            - pkg: github.com/airjudge/airjudge/internal/server
            - pkg: github.com/airjudge/airjudge/internal/http
            - pkg: github.com/airjudge/airjudge/internal/worker
            - { pkg: net/http, desc: a refusal becomes HTTP in http/transport }
        store:
          files: ["**/internal/store/**", "!$test"]
          deny:
            - pkg: github.com/airjudge/airjudge/internal/cli
            - pkg: github.com/airjudge/airjudge/internal/server
            - pkg: github.com/airjudge/airjudge/internal/http
            - pkg: github.com/airjudge/airjudge/internal/worker
            - pkg: github.com/airjudge/airjudge/internal/app
            - pkg: github.com/airjudge/airjudge/internal/queue
            - { pkg: github.com/airjudge/airjudge/client, desc: what is stored must not follow the public types }
        queue:
          files: ["**/internal/queue/**", "!$test"]
          deny:
            - pkg: github.com/airjudge/airjudge/internal/cli
            - pkg: github.com/airjudge/airjudge/internal/server
            - pkg: github.com/airjudge/airjudge/internal/http
            - pkg: github.com/airjudge/airjudge/internal/worker
            - pkg: github.com/airjudge/airjudge/internal/app
            - pkg: github.com/airjudge/airjudge/internal/store
        formats:
          files: ["**/internal/formats/**", "!$test"]
          deny:
            - pkg: github.com/airjudge/airjudge/internal/cli
            - pkg: github.com/airjudge/airjudge/internal/server
            - pkg: github.com/airjudge/airjudge/internal/http
            - pkg: github.com/airjudge/airjudge/internal/worker
            - pkg: github.com/airjudge/airjudge/internal/app
            - pkg: github.com/airjudge/airjudge/internal/store
            - pkg: github.com/airjudge/airjudge/internal/queue
        explain:
          files: ["**/internal/explain/**", "**/internal/similarity/**", "!$test"]
          deny:
            - pkg: github.com/airjudge/airjudge/internal/cli
            - pkg: github.com/airjudge/airjudge/internal/server
            - pkg: github.com/airjudge/airjudge/internal/http
            - pkg: github.com/airjudge/airjudge/internal/worker
            - pkg: github.com/airjudge/airjudge/internal/app
            - pkg: github.com/airjudge/airjudge/internal/store
            - pkg: github.com/airjudge/airjudge/internal/queue
            - pkg: github.com/airjudge/airjudge/internal/formats
            - { pkg: net/http, desc: judging needs no server }
        judge:
          files: ["**/internal/judge/**", "!$test"]
          deny:
            - pkg: github.com/airjudge/airjudge/internal/cli
            - pkg: github.com/airjudge/airjudge/internal/server
            - pkg: github.com/airjudge/airjudge/internal/http
            - pkg: github.com/airjudge/airjudge/internal/worker
            - pkg: github.com/airjudge/airjudge/internal/app
            - pkg: github.com/airjudge/airjudge/internal/store
            - pkg: github.com/airjudge/airjudge/internal/queue
            - pkg: github.com/airjudge/airjudge/internal/formats
            - pkg: github.com/airjudge/airjudge/internal/explain
            - pkg: github.com/airjudge/airjudge/internal/similarity
            - { pkg: net/http, desc: judging needs no server }
        engine:
          files: ["**/internal/engine/**", "!$test"]
          deny:
            - pkg: github.com/airjudge/airjudge/internal/cli
            - pkg: github.com/airjudge/airjudge/internal/server
            - pkg: github.com/airjudge/airjudge/internal/http
            - pkg: github.com/airjudge/airjudge/internal/worker
            - pkg: github.com/airjudge/airjudge/internal/app
            - pkg: github.com/airjudge/airjudge/internal/store
            - pkg: github.com/airjudge/airjudge/internal/queue
            - pkg: github.com/airjudge/airjudge/internal/formats
            - pkg: github.com/airjudge/airjudge/internal/explain
            - pkg: github.com/airjudge/airjudge/internal/similarity
            - pkg: github.com/airjudge/airjudge/internal/judge
            - { pkg: github.com/airjudge/airjudge/client, desc: the rules must not follow the public types }
            - { pkg: os$, desc: an engine does no I/O }
        domain:
          files: ["**/internal/domain/**", "!$test"]
          deny:
            - pkg: github.com/airjudge/airjudge/internal/cli
            - pkg: github.com/airjudge/airjudge/internal/server
            - pkg: github.com/airjudge/airjudge/internal/http
            - pkg: github.com/airjudge/airjudge/internal/worker
            - pkg: github.com/airjudge/airjudge/internal/app
            - pkg: github.com/airjudge/airjudge/internal/store
            - pkg: github.com/airjudge/airjudge/internal/queue
            - pkg: github.com/airjudge/airjudge/internal/formats
            - pkg: github.com/airjudge/airjudge/internal/explain
            - pkg: github.com/airjudge/airjudge/internal/similarity
            - pkg: github.com/airjudge/airjudge/internal/judge
            - pkg: github.com/airjudge/airjudge/internal/engine
            - { pkg: os$, desc: the domain is pure }
            - { pkg: net/http, desc: the domain is pure }
        base:
          files: ["**/internal/base/**", "!$test"]
          deny:
            - pkg: github.com/airjudge/airjudge/internal/cli
            - pkg: github.com/airjudge/airjudge/internal/server
            - pkg: github.com/airjudge/airjudge/internal/http
            - pkg: github.com/airjudge/airjudge/internal/worker
            - pkg: github.com/airjudge/airjudge/internal/app
            - pkg: github.com/airjudge/airjudge/internal/store
            - pkg: github.com/airjudge/airjudge/internal/queue
            - pkg: github.com/airjudge/airjudge/internal/formats
            - pkg: github.com/airjudge/airjudge/internal/explain
            - pkg: github.com/airjudge/airjudge/internal/similarity
            - pkg: github.com/airjudge/airjudge/internal/judge
            - pkg: github.com/airjudge/airjudge/internal/engine
            - pkg: github.com/airjudge/airjudge/internal/domain
        client:
          files: ["**/client/**", "!$test"]
          deny:
            - { pkg: github.com/airjudge/airjudge/internal, desc: the client is public }
        sandbox:
          files: ["**/internal/judge/sandbox/**", "!$test"]
          deny:
            - { pkg: github.com/airjudge/airjudge/internal/domain, desc: the sandbox knows nothing of judging }
        product:
          files: ["**/{cmd,client,internal}/**", "!**/internal/testenv/**", "!$test"]
          deny:
            - { pkg: github.com/airjudge/airjudge/internal/testenv, desc: it is for tests }
