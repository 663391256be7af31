# docker compose up -d --build      the judge, at http://127.0.0.1:8080
# docker compose logs api           the admin token, shown once
#
# Settings come from the environment, or from a file .env beside this one:
# see docs/operations.md. It works with Compose v2 and docker-compose 1.29.

x-service: &service
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: { max-size: 20m, max-file: "5" }

x-build: &build
  context: .
  args:
    GO_IMAGE: ${GO_IMAGE:-golang:1.26-bookworm}
    DEBIAN_IMAGE: ${DEBIAN_IMAGE:-debian:bookworm-slim}
    VERSION: ${AIRJUDGE_VERSION:-}
    EXTRA_LANGUAGES: ${EXTRA_LANGUAGES:-} # such as kotlin,ruby, or all

# A setting with no value here is passed on where it is set.
x-settings: &settings
  DATABASE_URL: postgres://airjudge@/airjudge?host=/run/postgresql
  REDIS_URL: unix:///run/redis/redis.sock
  AIRJUDGE_LOG_LEVEL:
  AIRJUDGE_LOG_FORMAT:
  AIRJUDGE_PRIVATE_WEBHOOKS:

x-health: &health
  interval: 3s
  timeout: 10s
  retries: 5
  start_period: 15m # The first start of a new version may migrate a million submissions.

# Postgres and Redis are on no network, since every user of the host can reach
# a container's ports. The API and the workers use sockets in shared volumes.
services:
  postgres:
    <<: *service
    network_mode: none
    image: ${POSTGRES_IMAGE:-postgres:17-bookworm}
    user: postgres
    command: [postgres, -c, max_connections=300]
    shm_size: 256m
    stop_grace_period: 1m
    environment:
      POSTGRES_USER: airjudge
      # The image insists on one. Only a connection by TCP would be asked for it.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-airjudge}
    volumes: ["postgres:/var/lib/postgresql/data", "postgres-socket:/var/run/postgresql"]
    healthcheck:
      <<: *health
      # By TCP, because the server that sets up a new database answers on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=airjudge]

  redis:
    <<: *service
    image: ${REDIS_IMAGE:-redis:7.4-bookworm}
    network_mode: none
    user: redis
    read_only: true
    # It saves nothing: all that it holds is rebuilt from Postgres.
    command: [redis-server, --save, "", --unixsocket, /data/redis.sock, --unixsocketperm, "777"]
    volumes: ["redis-socket:/data"]
    healthcheck:
      <<: *health
      test: [CMD, redis-cli, ping]

  api:
    <<: *service
    build: { <<: *build, target: api }
    read_only: true
    stop_grace_period: 30s
    ports: ["${AIRJUDGE_PUBLISH:-127.0.0.1:8080}:8080"]
    environment:
      <<: *settings
      AIRJUDGE_ADMIN_TOKEN:
      AIRJUDGE_SIGNUP:
      AIRJUDGE_SUBMIT_RATE:
      AIRJUDGE_MAX_WAITING:
      AIRJUDGE_MAX_REQUESTS:
      AIRJUDGE_CORS_ORIGINS:
      AIRJUDGE_TRUSTED_PROXIES:
      AIRJUDGE_METRICS_ADDR:
    volumes:
      - postgres-socket:/run/postgresql:ro
      - redis-socket:/run/redis:ro
      - uploads:/tmp # on disk, since an upload can be large
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      <<: *health
      test: [CMD, api, --check]

  worker:
    <<: *service
    build: { <<: *build, target: worker }
    read_only: true
    stop_grace_period: 30s
    # The worker builds a sandbox with these; a submission gets none of them.
    # Docker's own seccomp filter stays on, and nothing of the host is mounted.
    cap_add:
      - SYS_ADMIN # namespaces, mounts, and making the container's own cgroup writable
      - SYS_CHROOT # confines a run to its read-only view
      - SETUID # gives each slot a user of its own,
      - SETGID # and a group
      - KILL # ends that user's processes
      - DAC_OVERRIDE # reads a private file that a checker or its build script left as that user
    security_opt:
      - no-new-privileges:true
      - apparmor:unconfined # Docker's profile forbids every mount
    environment:
      <<: *settings
      AIRJUDGE_SLOTS:
      AIRJUDGE_LEASE:
      AIRJUDGE_LANGUAGES:
      AIRJUDGE_RETENTION:
    volumes:
      - postgres-socket:/run/postgresql:ro
      - redis-socket:/run/redis:ro
      - cache:/var/lib/airjudge
      - imports:/tmp
    depends_on:
      api: { condition: service_healthy }
    healthcheck:
      <<: *health
      test: [CMD, worker, --check]

# Only postgres holds anything that cannot be made again.
volumes:
  postgres:
  postgres-socket:
  redis-socket:
  cache:
  uploads:
  imports:
