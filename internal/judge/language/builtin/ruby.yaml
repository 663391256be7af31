name: Ruby
rank: 11
extensions: [.rb]
flags: -Eutf-8
allowance: {time_factor: 3, extra_ms: 2000, memory_factor: 2, extra_mib: 64}
install:
  tool: ruby
  package: ruby
  ask: [-rrbconfig, -e, puts RbConfig.ruby]
  places: [$RBENV_ROOT/versions/*, ~/.rbenv/versions/*]
  shows: [lib, lib64]
version: |
  "$TOOL" --disable-gems -e 'puts "Ruby #{RUBY_VERSION}"'
build: exec "$TOOL" $FLAGS --disable-gems -c "$ENTRY" >/dev/null
run: $TOOL $FLAGS /program/$ENTRY
# Ruby keeps a stack of its own, which is otherwise full after 10,000 calls.
env: ['RUBY_THREAD_VM_STACK_SIZE=${STACK_KIB}000']
hook: coding-line
out_of_memory: NoMemoryError|failed to allocate memory
thread_crash: terminated with exception \(report_on_exception is true\)
flush: $stdout.flush
hints:
  - stderr: cannot load such file
    text: Only the language's standard library can be relied on here.
faults:
  frame: '/program/(?P<file>[^:]+):(?P<line>\d+):in '
  messages:
    - {fault: division, stderr: '(?m)^\S+:\d+:in .*\(ZeroDivisionError\)$'}
    - {fault: null_value, stderr: '(?m)^\S+:\d+:in .*for nil\b.*\(NoMethodError\)$'}
    - {fault: recursion, stderr: '(?m)^\S+:\d+:in .*\(SystemStackError\)$'}
    - {fault: exception, stderr: '(?m)^\S+:\d+:in .*\((?P<name>[\w:]+Error)\)$'}
  self_test: |
    zero = ARGV.size
    puts 1 / zero
self_test: |
  require "set"
  puts gets.split.sum(&:to_i)
packages:
  run: ruby "$here"/*.rb
