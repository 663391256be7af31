name: C++
rank: 2
extensions: [.cpp, .cc, .cxx, .c++, .C]
flags: -O2 -std=gnu++20 -DONLINE_JUDGE
install:
  tool: g++
  package: g++
  shows: [lib, lib64, libexec, include]
version: echo GCC "$("$TOOL" -dumpfullversion)"
# C++20 took names that older programs use for their own, such as numbers and span.
build: |
  "$TOOL" $FLAGS $PRECOMPILED -I. -o /tmp/main "$@" 2>/tmp/.said && exec cat /tmp/.said
  grep -qE 'ambiguous|redeclared|conflict|expected unqualified-id' /tmp/.said &&
    "$TOOL" $FLAGS -std=gnu++17 -I. -o /tmp/main "$@" 2>/dev/null && exit
  cat /tmp/.said; exit 1
run: /program/main
warmup:
  script: |
    mkdir bits && echo '#include_next <bits/stdc++.h>' >bits/stdc++.h &&
      echo '#include <bits/stdc++.h>' >.all.h && "$TOOL" $FLAGS -x c++-header .all.h -o bits/stdc++.h.gch
  env: [PRECOMPILED=-isystem /warm]
hook: c-headers
any_bytes: true
out_of_memory: instance of 'std::bad_alloc'
flush: std::endl or fflush(stdout)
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
