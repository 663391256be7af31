name: Haskell
rank: 14
extensions: [.hs]
flags: -O2 -DONLINE_JUDGE
allowance: {time_factor: 2, memory_factor: 2, extra_mib: 16}
install:
  tool: ghc
  package: ghc
  places: [~/.ghcup/ghc/*]
  shows: [bin, lib, /var/lib/ghc]
slow_compiler: true
version: echo GHC "$("$TOOL" --numeric-version)"
build: exec "$TOOL" $FLAGS -v0 -rtsopts -optl-s -outputdir /tmp/.objects -o /tmp/main "$@"
run: /program/main +RTS -A4m -M${HEAP_MIB}m -K${STACK_MIB}m --RTS
out_of_memory: 'Heap exhausted|heap overflow|: out of memory'
flush: hFlush stdout
self_test: |
  main = getLine >>= print . sum . map read . words
packages:
  build: ghc -O2 -o checker *.hs
  run: '"$here"/checker'
