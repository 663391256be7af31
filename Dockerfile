# Two images: `--target api` and `--target worker`. It needs no BuildKit.
ARG GO_IMAGE=golang:1.26-bookworm
ARG DEBIAN_IMAGE=debian:bookworm-slim

FROM $GO_IMAGE AS go

FROM go AS modules
ENV CGO_ENABLED=0 GOFLAGS="-trimpath -buildvcs=false -tags=nomsgpack -gcflags=all=-dwarf=false" GOGC=400 GOMEMLIMIT=1GiB
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download

FROM modules AS imports
COPY . .
RUN go list -deps -f '{{if not (and .Module .Module.Main)}}{{.ImportPath}}{{end}}' ./cmd/... >/imports \
 && sort -o /imports /imports

# The libraries get a layer of their own, so that a change to our code compiles only our code.
FROM modules AS build
COPY --from=imports /imports /imports
RUN xargs go build </imports
COPY . .
ARG VERSION
RUN go build -ldflags="-s -w -X github.com/airjudge/airjudge/internal/base/version.stamp=$VERSION" -o /out/ ./cmd/...

FROM $DEBIAN_IMAGE AS api
COPY --from=build /out/api /out/airjudge /usr/local/bin/
USER 65534:65534
ENV AIRJUDGE_ADDR=0.0.0.0:8080
EXPOSE 8080
CMD ["api"]

FROM $DEBIAN_IMAGE AS toolchains
# Debian's rustc-web is a current Rust, where its rustc is years old. Java's
# packages expect the folder of manuals, which the slim image leaves out.
RUN mkdir -p /usr/share/man/man1 \
 && apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      ca-certificates g++ default-jdk-headless python3 pypy3 nodejs rustc-web \
 && rm -rf /var/lib/apt/lists/*
# Explanations find the line of a fault with the sanitizers, whose libraries g++ brings.
RUN echo 'int main() {}' | g++ -x c++ -fsanitize=address,undefined -o /tmp/sanitized - && rm /tmp/sanitized
# Any of csharp, kotlin, ruby, php, pascal, haskell and ocaml, or all.
ARG EXTRA_LANGUAGES
COPY packaging/docker/install-languages /usr/local/bin/
RUN install-languages "$EXTRA_LANGUAGES"
COPY --from=go /usr/local/go /usr/local/go

FROM toolchains AS worker
COPY packaging/docker/with-own-cgroup /usr/local/bin/
COPY --from=build /out/worker /out/airjudge /usr/local/bin/
ENV AIRJUDGE_DATA_DIR=/var/lib/airjudge
ENTRYPOINT ["with-own-cgroup"]
CMD ["worker"]
