name: OCaml
rank: 15
extensions: [.ml]
flags: -O3 -w -a -I +str str.cmxa
allowance: {extra_mib: 16}
install:
  tool: ocamlopt
  package: ocaml
  places: [~/.opam/*]
  shows: [bin/ocamldep*, lib]
version: echo OCaml "$("$TOOL" -version)"
# The compiler writes beside its sources, and wants each module before those that use it.
build: |
  cp -r . /tmp/.sources && cd /tmp/.sources || exit
  [ $# = 1 ] || set -- $("$TOOLCHAIN/bin/ocamldep" -sort "$@")
  exec "$TOOL" $FLAGS -o /tmp/main "$@"
run: /program/main
any_bytes: true
out_of_memory: Out_of_memory|[Oo]ut of memory
flush: flush stdout, or %! in a format
self_test: |
  let () = Scanf.scanf " %d %d" (fun a b -> Printf.printf "%d\n" (a + b))
packages:
  build: ocamlopt -o checker *.ml
  run: '"$here"/checker'
