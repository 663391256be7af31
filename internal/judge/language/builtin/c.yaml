name: C
rank: 1
extensions: [.c]
flags: -O2 -std=gnu17 -DONLINE_JUDGE -lm
install:
  tool: gcc
  package: gcc libc6-dev
  shows: [lib, lib64, libexec, include]
version: echo GCC "$("$TOOL" -dumpfullversion)"
# GCC 14 made errors of old C, such as a call with no declaration. -fpermissive
# makes them warnings again, but earlier versions complain of that flag.
build: |
  version=$("$TOOL" -dumpversion)
  [ "${version%%.*}" -lt 14 ] || FLAGS="$FLAGS -fpermissive"
  exec "$TOOL" -I. -o /tmp/main "$@" $FLAGS
run: /program/main
hook: c-headers
any_bytes: true
flush: fflush(stdout)
hints:
  - source: ['\bvoid\s+main\s*\(']
    text: With void main, the exit code is whatever was left over, and any but 0 is an error. Declare int main instead.
self_test: |
  #include <stdio.h>
  int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\n", a + b); }
packages:
  codes: [c, cgmp]
  build: cc -O2 -o checker $(find . -type d | sed 's/^/-idirafter/') $(find . -name '*.c') -lm
  run: '"$here"/checker'
