name: Kotlin
rank: 10
extensions: [.kt]
flags: -XX:+UseSerialGC -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true
allowance: {time_factor: 2, extra_ms: 1000, memory_factor: 2, extra_mib: 48}
install:
  tool: kotlinc
  package: kotlin
  places: [$KOTLIN_HOME, ~/.sdkman/candidates/kotlin/*]
  shows: [., /etc/java*, /etc/crypto-policies]
slow_compiler: true
version: |
  JAVA_OPTS=-XX:TieredStopAtLevel=1 "$TOOL" -version 2>&1 | sed -n 's/.*kotlinc-jvm \([^ ]*\).*/Kotlin \1/p' | grep .
# The jar's manifest names the class that has main, whatever its package.
build: |
  export JAVA_OPTS='-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -XX:-PrintWarnings -Xms128m -Xmx768m -Xss64m -Dfile.encoding=UTF-8'
  exec "$TOOL" -nowarn -jvm-target 1.8 -d /tmp/main.jar "$@"
run: |
  /usr/bin/env java $FLAGS -Xms8m -Xmx${HEAP_MIB}m -Xss${STACK_MIB}m -XX:ActiveProcessorCount=1
  -XX:-UsePerfData -Xrs -XX:+DisableAttachMechanism -Xlog:disable -XX:+DisplayVMOutputToStderr -XX:+ExitOnOutOfMemoryError
  -XX:MaxJavaStackTraceDepth=10 -Xbootclasspath/a:$TOOLCHAIN/lib/kotlin-stdlib.jar:$TOOLCHAIN/lib/kotlin-stdlib-jdk7.jar:$TOOLCHAIN/lib/kotlin-stdlib-jdk8.jar
  -jar /program/main.jar
out_of_memory: 'java\.lang\.OutOfMemoryError'
thread_crash: 'Exception in thread ".*" [\pL\pN_.$]+(:|\n)'
flush: flush() on the writer
hints:
  - stderr: no main manifest attribute
    text: The program needs exactly one fun main.
faults:
  frame: '\tat [^/(]+\((?P<file>[^:()]+):(?P<line>\d+)\)'
  messages:
    - {fault: index, stderr: '(?m)^(Exception in thread ".*"|Caused by:) \S+IndexOutOfBoundsException(: [Ii]ndex (?P<index>-?\d+) out of bounds for length (?P<size>\d+))?'}
    - {fault: division, stderr: '(?m)^(Exception in thread ".*"|Caused by:) \S+ArithmeticException: / by zero'}
    - {fault: null_value, stderr: '(?m)^(Exception in thread ".*"|Caused by:) \S+NullPointerException'}
    - {fault: recursion, stderr: '(?m)^(Exception in thread ".*"|Caused by:) \S+StackOverflowError'}
    - {fault: number, stderr: '(?m)^(Exception in thread ".*"|Caused by:) \S+NumberFormatException: For input string'}
    - {fault: exception, stderr: '(?m)^(Exception in thread ".*"|Caused by:) ([\w$]+\.)*(?P<name>[\w$]+)'}
  self_test: |
    fun main(args: Array<String>) {
        println(args[0])
    }
self_test: |
  fun main() = println(readLine()!!.split(" ").map { it.toInt() }.sum())
packages:
  build: kotlinc *.kt -include-runtime -d checker.jar
  run: java -jar "$here"/checker.jar
