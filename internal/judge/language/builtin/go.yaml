name: Go
rank: 6
extensions: [.go]
flags: -tags=ONLINE_JUDGE -ldflags=-s
install:
  tool: go
  package: golang-go
  ask: [env, GOROOT]
  places: [$GOROOT, /usr/local/go, /usr/lib/go-1*, ~/sdk/go1*, ~/.local/go]
  shows: [.]
version: '"$TOOL" env GOVERSION'
# Go insists on a cache that it can write to, so it gets one of links to the warm one.
build: |
  cp -rs /warm/cache /tmp/.cache && GOCACHE=/tmp/.cache GOMEMLIMIT=768MiB GOGC=400 exec "$TOOL" build -buildmode=exe $FLAGS -o /tmp/main "$@"
run: /program/main
env: [CGO_ENABLED=0, GOTOOLCHAIN=local, GOPROXY=off, GOPATH=/tmp/.go, GOMAXPROCS=1, 'GOMEMLIMIT=${HEAP_MIB}MiB']
warmup:
  required: true
  script: |
    export GOCACHE=/tmp/cache GOGC=400
    "$TOOL" build $FLAGS $("$TOOL" list std | grep -xE 'bufio|bytes|cmp|container/.*|encoding/binary|fmt|index/.*|io|io/ioutil|log|maps|math.*|os|regexp|runtime/debug|slices|sort|strings|text/(scanner|tabwriter)|time|unicode.*') &&
      rm -f cache/trim.txt
out_of_memory: '(?m)^fatal error: (runtime: )?(out of memory|cannot allocate memory)'
flush: Flush() on the bufio.Writer
faults:
  frame: '\t/program/(?P<file>[^:]+):(?P<line>\d+)'
  messages:
    - {fault: index, stderr: '(?m)^panic: runtime error: index out of range \[(?P<index>-?\d+)\]( with length (?P<size>\d+))?'}
    - {fault: index, stderr: '(?m)^panic: runtime error: slice bounds out of range'}
    - {fault: division, stderr: '(?m)^panic: runtime error: integer divide by zero'}
    - {fault: null_value, stderr: '(?m)^panic: runtime error: invalid memory address or nil pointer'}
    - {fault: recursion, stderr: '(?m)^fatal error: stack overflow'}
    - {fault: exception, stderr: '(?m)^panic: '}
  self_test: |
    package main
    func main() { var cells []int; println(cells[0]) }
self_test: |
  package main
  import "fmt"
  func main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }
packages:
  build: go build -o checker *.go
  run: '"$here"/checker'
