name: PHP
rank: 12
extensions: [.php]
flags: -d memory_limit=-1 -d short_open_tag=1 -d display_errors=stderr -d log_errors=0
allowance: {time_factor: 3, extra_ms: 2000, memory_factor: 2, extra_mib: 32}
install:
  tool: php
  package: php-cli
  shows: [lib, etc/php*, /etc/php*]
version: |
  "$TOOL" -n -r 'echo "PHP ", PHP_MAJOR_VERSION, ".", PHP_MINOR_VERSION, ".", PHP_RELEASE_VERSION;'
# PHP would print a source with no opening tag as it is.
build: |
  grep -qF '<?' "$ENTRY" || { echo "$ENTRY does not begin with <?php"; exit 1; }
  exec "$TOOL" $FLAGS -l "$ENTRY" >/dev/null
run: $TOOL $FLAGS /program/$ENTRY
out_of_memory: '(?m)^(Fatal error: +)?(Out of memory|Allowed memory size)'
hints:
  - stderr: '\(/dev/stdin\): [Ff]ailed to open'
    text: PHP cannot open /dev/stdin here. Read STDIN or php://stdin instead.
faults:
  frame: '/program/(?P<file>[^:( ]+)[:(](?P<line>\d+)'
  messages:
    - {fault: division, stderr: 'Uncaught DivisionByZeroError'}
    - {fault: exception, stderr: 'Uncaught (?P<name>\w+)'}
  self_test: |
    <?php $zero = 0;
    echo intdiv(1, $zero);
self_test: |
  <?php echo array_sum(fscanf(STDIN, "%d %d")), "\n";
packages:
  run: php "$here"/*.php
