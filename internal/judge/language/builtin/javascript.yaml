name: JavaScript
rank: 5
extensions: [.js, .cjs]
flags: --no-warnings
allowance: {time_factor: 3, extra_ms: 2000, extra_mib: 32}
install:
  tool: node
  package: nodejs
  ask: [-p, process.execPath]
  places: [$NVM_DIR/versions/node/*, ~/.nvm/versions/node/*, ~/.config/nvm/versions/node/*]
version: echo Node.js "$("$TOOL" -p process.versions.node)"
# Once a pipe is full, Node queues what is printed in memory, and loses it at process.exit.
build: |
  echo 'process.stdout._handle.setBlocking(true)' >/tmp/blocking-output.cjs && exec "$TOOL" $FLAGS --check "$ENTRY"
run: $TOOL $FLAGS --max-old-space-size=$HEAP_MIB --stack-size=$STACK_KIB -r /program/blocking-output.cjs /program/$ENTRY
out_of_memory: JavaScript heap out of memory|Array buffer allocation failed|Fatal JavaScript (out of memory|invalid size)
hints:
  - stderr: Cannot find module
    text: Only the language's standard library can be relied on here.
faults:
  frame: '(?m)^ +at .*/program/(?P<file>[^:]+):(?P<line>\d+)'
  messages:
    - {fault: null_value, stderr: '(?m)^TypeError: Cannot (read|set) propert.* of (undefined|null)'}
    - {fault: recursion, stderr: '(?m)^RangeError: Maximum call stack'}
    - {fault: division, stderr: '(?m)^RangeError: Division by zero'}
    - {fault: exception, stderr: '(?m)^(?P<name>\w*Error)(:|$)'}
  self_test: |
    const cells = [];
    console.log(cells[0][0]);
self_test: |
  const [a, b] = require("fs").readFileSync("/dev/stdin", "utf8").split(" ").map(Number); console.log(a + b);
packages:
  run: node "$here"/*.js
