name: Rust
rank: 7
extensions: [.rs]
flags: -O --edition=2021 --cfg=ONLINE_JUDGE
install:
  tool: rustc
  package: rustc
  ask: [--print, sysroot]
  manager: rustup
  manager_install: rustup default stable
  places: [$RUSTUP_HOME/toolchains/stable-*, ~/.rustup/toolchains/stable-*, ~/.rustup/toolchains/*, /usr/local/rustup/toolchains/*]
  shows: [lib]
version: |
  "$TOOL" -V | cut -d' ' -f1,2
build: exec "$TOOL" $FLAGS -C strip=symbols --crate-name=main --crate-type=bin -o /tmp/main "$ENTRY"
run: /program/main
out_of_memory: '(?m)^memory allocation of \d+ bytes failed'
flush: flush() on the writer
faults:
  frame: 'panicked at (?P<file>[^:]+):(?P<line>\d+)'
  messages:
    - {fault: index, stderr: 'panicked at \S+\nindex out of bounds: the len is (?P<size>\d+) but the index is (?P<index>\d+)'}
    - {fault: division, stderr: 'panicked at \S+\nattempt to (divide by zero|calculate the remainder with a divisor of zero)'}
    - {fault: number, stderr: 'panicked at \S+\n.*Parse(Int|Float)Error'}
    - {fault: assertion, stderr: 'panicked at \S+\nassertion '}
    - {fault: exception, stderr: 'panicked at \S+\n'}
  self_test: |
    fn main() {
        println!("{}", Vec::<i32>::new()[std::env::args().count()]);
    }
self_test: |
  fn main() {
      let line = std::io::stdin().lines().next().unwrap().unwrap();
      println!("{}", line.split(' ').map(|n| n.parse::<i32>().unwrap()).sum::<i32>());
  }
packages:
  build: rustc -O -o checker *.rs
  run: '"$here"/checker'
