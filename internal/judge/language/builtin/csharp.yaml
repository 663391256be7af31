name: C#
rank: 9
extensions: [.cs]
flags: -optimize+ -unsafe -langversion:latest -d:ONLINE_JUDGE -r:System.Numerics
allowance: {time_factor: 2, extra_ms: 1000, memory_factor: 2, extra_mib: 32}
install:
  tool: mcs
  package: mono-mcs libmono-system-numerics4.0-cil
  shows: [bin/mono, bin/mono-sgen, lib, /etc/mono]
version: |
  "$TOOLCHAIN/bin/mono" -V | sed -n '1s/.* version \([^ ]*\).*/Mono \1/p'
build: exec "$TOOL" $FLAGS -codepage:utf8 -out:/tmp/main.exe "$@"
run: $TOOLCHAIN/bin/mono /program/main.exe
env: [MONO_DISABLE_SHARED_AREA=1, MONO_CRASH_NOFILE=1, MONO_DEBUG=no-gdb-backtrace, 'MONO_GC_PARAMS=max-heap-size=${HEAP_MIB}m']
out_of_memory: OutOfMemoryException|Garbage collector could not allocate
flush: Flush() on the writer
self_test: |
  class Sum { static void Main() {
      var words = System.Console.ReadLine().Split(' ');
      System.Console.WriteLine(System.Numerics.BigInteger.Parse(words[0]) + int.Parse(words[1]));
  } }
packages:
  build: mcs -optimize+ -r:System.Numerics -out:checker.exe *.cs
  run: mono "$here"/checker.exe
