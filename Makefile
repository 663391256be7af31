# `make help` lists the targets. Each installs what it needs.

VERSION ?= $(shell scripts/version)
# As in a release: static, with nothing for a debugger, and without gin's MessagePack, which is large and unused.
# Tests and linters build in the same way, so that the libraries are compiled once.
export CGO_ENABLED = 0
export GOFLAGS := $(shell go env GOFLAGS) -trimpath -tags=nomsgpack -gcflags=all=-dwarf=false
# The compiler is quicker when it collects its garbage less often.
LAZY_GC = GOGC=400 GOMEMLIMIT=1GiB
BUILD = $(LAZY_GC) go build -o bin/ -ldflags='-s -w -X github.com/airjudge/airjudge/internal/base/version.stamp=$(VERSION)'
GOLANGCI_LINT = go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
SQLC = go run github.com/sqlc-dev/sqlc/cmd/sqlc@v1.31.1
TOOLCHAINS = gcc g++ javac python3 node rustc pypy3
OTHER_TOOLCHAINS = mcs kotlinc ruby php fpc ghc ocamlopt
# The tests run the commands in bin, so that each package need not link its own.
TEST = RAPID_SEED=$${RAPID_SEED:-1} AIRJUDGE_TEST_BIN="$(CURDIR)/bin" go test -count=1 -timeout=60m

.PHONY: build run test quick language-test race-test lint generate sqlc-check compose-test dist-test chaos cgroup-test bench dist clean help

build: ## Build api, worker and airjudge into bin/
	$(BUILD) ./cmd/...

run: ## Start a whole judge on this machine
	@scripts/need postgres redis
	@echo 'Building. The first time takes a few minutes.'
	@$(BUILD) ./cmd/airjudge
	@scripts/offer-apparmor bin/airjudge
	@exec bin/airjudge up

test: build ## Run the tests, on real Postgres, Redis, compilers and a browser
	@scripts/need postgres redis chromium curl git ps $(TOOLCHAINS)
	$(TEST) ./...

quick: ## Run the tests that need no browser, compiler or sandbox
	@scripts/need postgres redis
	$(TEST) -short ./client/... ./internal/... ./migrations/...

language-test: ## Test the languages that `make test` leaves out
	@scripts/need gcc $(OTHER_TOOLCHAINS)
	AIRJUDGE_TEST_LANGUAGES=others $(TEST) -run EveryLanguage ./internal/judge/...

# The detector is slow, so of e2e/service it gets the tests in which most goes on at once. RACE=. gives it all.
RACE ?= AWholeTerm|ProgramVerdicts|AWrongProgram|FreshInput|Events|TheFreeze|Overlapping|Webhook|ARepeatedKey|TheCapOn|SimilarPrograms|ARunTries
race-test: build ## Run the store, the queue, the worker and the service under the race detector
	@scripts/need postgres redis gcc
	CGO_ENABLED=1 $(TEST) -race ./internal/store ./internal/queue ./internal/worker/...
	CGO_ENABLED=1 $(TEST) -race -run '$(RACE)' ./e2e/service

lint: ## Run go vet and golangci-lint
	go vet -tags=compose,dist,remake,nomsgpack ./...
	$(GOLANGCI_LINT) run ./...

generate: ## Turn internal/store/queries into Go
	$(SQLC) generate

sqlc-check: ## Check that the generated Go is current
	$(SQLC) diff

compose-test: ## Test docker-compose.yml, on stand-in base images if the official ones cannot be had
	@scripts/need docker compose
	images=$$(scripts/stand-ins/make) && env $$images $(TEST) -v -tags=compose,nomsgpack ./e2e/compose

dist-test: ## Test the archives, the Debian package and go install
	@scripts/need postgres redis docker curl git gcc
	images=$$(scripts/stand-ins/make) && env $$images $(TEST) -v -tags=dist,nomsgpack ./e2e/dist

chaos: build ## Grade 10,000 submissions while processes are killed and frozen
	@scripts/need postgres redis $(TOOLCHAINS)
	AIRJUDGE_CHAOS_SUBMISSIONS=$${AIRJUDGE_CHAOS_SUBMISSIONS:-10000} $(TEST) -v ./e2e/chaos

cgroup-test: ## Test the sandbox in a virtual machine, on the other version of cgroups
	scripts/cgroup-vm

bench: build ## Measure everything under bench/, or BENCH=engine alone
	@scripts/need postgres redis bwrap $(TOOLCHAINS)
	AIRJUDGE_TEST_BIN="$(CURDIR)/bin" scripts/bench $(BENCH)

dist: ## Build archives, Debian packages and checksums into dist/
	scripts/dist

clean: ## Remove what was built
	rm -rf bin dist

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-14s %s\n", $$1, $$2 }' Makefile
