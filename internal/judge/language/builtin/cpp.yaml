name: C++
rank: 2
extensions: [.cpp, .cc, .cxx, .c++, .C]
flags: -O2 -std=gnu++20 -DONLINE_JUDGE
install:
  tool: g++
  package: g++
  shows: [lib, lib64, libexec, include]
version: echo GCC "$("$TOOL" -dumpfullversion)"
# The first try is with the common headers alone, since GCC instantiates templates of all that a header has,
# and with the quicker linker. Where that fails, the real headers and the usual linker decide.
# C++20 took names that older programs use for their own, such as numbers and span.
build: |
  compile() { said=$("$TOOL" $FLAGS -I. -o /tmp/main "$@" 2>&1); }
  finish() { printf '%s' "$said"; exit "$1"; }
  [ -n "$COMMON" ] && ! grep -qs chrono -- "$@" && compile $COMMON "$@" && finish 0
  compile $PRECOMPILED "$@" && finish 0
  printf '%s' "$said" | grep -qE 'ambiguous|redeclared|conflict|expected unqualified-id' &&
    "$TOOL" $FLAGS -std=gnu++17 -I. -o /tmp/main "$@" 2>/dev/null && exit
  finish 1
run: /program/main
warmup:
  script: |
    set -e; mkdir -p bits common/bits
    precompile() {
      header=$1; shift
      echo "#include_next <${header#common/}>" >"$header"
      printf '#include <%s>\n' "$@" >.headers.h
      "$TOOL" $FLAGS -x c++-header .headers.h -o "$header.gch"
    }
    precompile bits/stdc++.h bits/stdc++.h
    precompile common/iostream iostream vector
    precompile common/bits/stdc++.h cassert cctype cfloat cinttypes climits cmath cstdint cstdio cstdlib cstring ctime \
      algorithm array bitset complex deque functional iomanip iostream iterator limits list map memory numeric queue \
      random set sstream stack string tuple unordered_map unordered_set utility vector
    linker=-fuse-ld=gold
    echo 'int main() {}' | "$TOOL" $FLAGS $linker -x c++ -o .linked - 2>/dev/null && ./.linked || linker=
    echo "-isystem /warm/common $linker" >common.options
  env: [PRECOMPILED=-isystem /warm, COMMON=@/warm/common.options]
hook: c-headers
any_bytes: true
out_of_memory: instance of 'std::bad_alloc'
flush: std::endl or fflush(stdout)
faults:
  # With -no-pie, older sanitizers also start on kernels that scatter addresses widely. The checks
  # that are left out are of what does no harm in practice, and would hide a later fault.
  flags: >-
    -O0 -g1 -w -no-pie -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS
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
    - {fault: no_return, stderr: '(?m)^\S+ runtime error: execution reached the end of a value-returning function'}
    - {fault: index, stderr: 'Assertion ''__(n|pos) <=? (this->)?size\(\)'' failed'}
    - {fault: empty, stderr: 'Assertion ''!(this->)?empty\(\)'' failed'}
    - {fault: exception, stderr: 'terminate called after throwing an instance of ''(?P<name>[\w:]+)'''}
  self_test: |
    int cells[2];
    int main(int count, char **words) { return cells[count + 1]; }
self_test: |
  #if __has_include("/warm/bits/stdc++.h")
  #include <bits/stdc++.h>
  #endif
  #include <cstdio>
  int main() { int *n = new int[2]; std::scanf("%d %d", n, n + 1); std::printf("%d\n", n[0] + n[1]); }
packages:
  codes: [cpp, cppgmp]
  for_scripts: true
  outranks: [c]
  build: c++ -O2 -std=gnu++17 -o checker $(find . -type d | sed 's/^/-idirafter/') $(find . -type f | grep -E '\.(cc|cpp|cxx|c\+\+|C)$')
  run: '"$here"/checker'
