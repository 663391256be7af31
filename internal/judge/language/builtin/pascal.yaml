name: Pascal
rank: 13
extensions: [.pas, .pp]
flags: -O2 -Sg -XS -dONLINE_JUDGE
install:
  tool: fpc
  package: fp-compiler fp-units-rtl
  shows: [lib, /etc/fpc*]
version: echo Free Pascal "$("$TOOL" -iV)"
# The program is the source that is not a unit.
build: |
  program=$(grep -LiE '^\s*unit\s+\w+\s*;' "$@" | head -n 1)
  mkdir /tmp/.units && exec "$TOOL" $FLAGS -l- -v0ew -FE/tmp -FU/tmp/.units -o/tmp/main "${program:-$ENTRY}"
run: /program/main
any_bytes: true
out_of_memory: Runtime error 203 |EOutOfMemory
flush: flush(output)
highlight: objectpascal
self_test: |
  var a, b: longint;
  begin readln(a, b); writeln(a + b) end.
packages:
  build: fpc -O2 -ochecker *.pas
  run: '"$here"/checker'
