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
faults:
  # With -no-pie, older sanitizers also start on kernels that scatter addresses widely. The checks
  # that are left out are of what does no harm in practice, and would hide a later fault.
  flags: >-
    -O0 -g1 -w -no-pie -fsanitize=address,undefined -fno-sanitize-recover=all
    -fno-sanitize=shift-base,alignment,vptr,nonnull-attribute,vla-bound,pointer-overflow,bool,enum,builtin
  # The leak check needs ptrace. Frames without their functions keep a deep trace short.
  env:
    - ASAN_OPTIONS=detect_leaks=0:handle_abort=1:alloc_dealloc_mismatch=0:allocator_may_return_null=1:quarantine_size_mb=32:stack_trace_format='#%n %S'
    - UBSAN_OPTIONS=print_stacktrace=1:stack_trace_format='#%n %S'
  frame: '(?m)(^|/program/| )(\./)?(?P<file>main\.\w+):(?P<line>\d+)(:(?P<column>\d+))?'
  messages:
    - {fault: index, stderr: '(?m)^\S+ runtime error: index (?P<index>-?\d+) out of bounds for type ''[^''\[(]*\[(?:(?P<size>\d+)\])?'}
    - {fault: overflow, stderr: '(?m)^\S+ runtime error: signed integer overflow: (?P<expression>.*) cannot be represented in type ''(?P<type>[^'']*)'''}
    - {fault: overflow, stderr: '(?m)^\S+ runtime error: (negation|division) of -\d+ '}
    - {fault: division, stderr: '(?m)^\S+ runtime error: division by zero'}
    - {fault: shift, stderr: '(?m)^\S+ runtime error: shift exponent'}
    - {fault: null_value, stderr: '(?m)^\S+ runtime error: (load of|store to|member \w+ \w+|reference binding to) null pointer'}
    - {fault: read_outside, stderr: 'AddressSanitizer: [\w-]+-buffer-(over|under)flow .*\nREAD'}
    - {fault: write_outside, stderr: 'AddressSanitizer: [\w-]+-buffer-(over|under)flow .*\nWRITE'}
    - {fault: freed, stderr: 'ERROR: AddressSanitizer: (heap-use-after-free|stack-use-after-|attempting double-free)'}
    - {fault: address, stderr: 'ERROR: AddressSanitizer: SEGV'}
    - {fault: recursion, stderr: 'ERROR: AddressSanitizer: stack-overflow(?s:.*)#200\b'}
    - {fault: assertion, stderr: 'Assertion `.* failed'}
  self_test: |
    int cells[2];
    int main(int count, char **words) { return cells[count + 1]; }
self_test: |
  #include <stdio.h>
  int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\n", a + b); }
packages:
  codes: [c, cgmp]
  build: cc -O2 -o checker $(find . -type d | sed 's/^/-idirafter/') $(find . -name '*.c') -lm
  run: '"$here"/checker'
