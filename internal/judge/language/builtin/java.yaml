name: Java
rank: 3
extensions: [.java]
flags: -XX:+UseG1GC -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true
allowance: {time_factor: 2, extra_ms: 1000, memory_factor: 2, extra_mib: 16}
install:
  tool: javac
  package: default-jdk-headless
  places: [$JAVA_HOME, /usr/lib/jvm/*, ~/.sdkman/candidates/java/*]
  shows: [., /etc/java*, /etc/crypto-policies]
version: '"$TOOL" -J-Xshare:auto -version'
# Joining strings inline spares each run the start-up of method handles.
build: |
  exec "$TOOL" -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xlog:disable -J-Xms128m -J-Xmx768m -J-Xss64m \
    $JAVAC_ARCHIVE -encoding UTF-8 -proc:none -XDstringConcat=inline -d /tmp "$@"
# Before Java 19 only G1 can load an archive's objects, which is a fifth of the start-up.
# A short trace keeps the exception's name within the end of stderr that is shown.
run: |
  $TOOLCHAIN/bin/java $FLAGS $JAVA_ARCHIVE -Xms8m -Xmx${HEAP_MIB}m -Xss${STACK_MIB}m -XX:ActiveProcessorCount=1
  -XX:-UsePerfData -Xrs -XX:+DisableAttachMechanism -Xlog:disable -XX:+DisplayVMOutputToStderr -XX:+ExitOnOutOfMemoryError
  -XX:MaxJavaStackTraceDepth=10 -cp /program $ENTRY
warmup:
  # Usual loads the classes that solutions commonly do, for the class-data archives.
  script: |
    set -e; mkdir .work; cd .work; java="$TOOLCHAIN/bin/java"
    cat >Usual.java <<'END'
    import java.io.*;
    import java.util.*;
    import java.util.stream.*;

    public class Usual {
        enum Side { LEFT, RIGHT }
        static class Cell implements Comparable<Cell> {
            int row;
            @Override public int compareTo(Cell other) { return Integer.compare(row, other.row); }
        }
        public static void main(String[] args) throws IOException {
            String line = new BufferedReader(new InputStreamReader(System.in)).readLine();
            Scanner scanner = new Scanner(new ByteArrayInputStream(line.getBytes()));
            int[][] grid = {{scanner.nextInt(), (int) scanner.nextDouble(), Integer.parseInt(new StringTokenizer(line).nextToken())}};
            new StreamTokenizer(new StringReader(line)).nextToken();
            List<Integer> list = Arrays.stream(line.split("\\s+")).map(Integer::valueOf).sorted().collect(Collectors.toList());
            list.sort(Comparator.comparingInt(n -> -n));
            Arrays.sort(Arrays.stream(line.split(" ")).mapToInt(Integer::parseInt).toArray());
            for (Collection<Integer> each : List.of(new ArrayDeque<>(list), new LinkedList<>(list), new PriorityQueue<>(list), new TreeSet<>(list), new HashSet<>(list), new Stack<Integer>())) {
                for (int n : each) grid[0][0] += n;
            }
            switch (Side.LEFT) { case LEFT: grid[0][1]++; break; default: }
            try (PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)))) {
                out.printf("%d %.2f %s%n", IntStream.of(grid[0]).sum(), Math.sqrt(2), new java.math.BigInteger("1") + " " + new Cell().row);
            }
        }
    }
    END
    "$TOOL" -J-XX:TieredStopAtLevel=1 -J-Xshare:off -J-XX:DumpLoadedClassList=javac.list -encoding UTF-8 -proc:none -XDstringConcat=inline -d . Usual.java
    echo 1 2 | "$java" -XX:TieredStopAtLevel=1 -Xshare:off -XX:DumpLoadedClassList=all.list Usual
    grep -v Usual all.list >java.list
    # Moving an archive to a random address is a sixth of the start-up. Java 11 neither does that nor knows the option.
    in_place='-XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0'
    "$java" $in_place -version 2>/dev/null || in_place=
    for tool in javac java; do
      "$java" -Xshare:dump -XX:+UseG1GC -XX:SharedClassListFile=$tool.list -XX:SharedArchiveFile=/tmp/$tool.jsa -Xmx512m -cp ''
      echo "-XX:SharedArchiveFile=/warm/$tool.jsa $in_place" >/tmp/$tool.options
    done
  env:
    - JAVAC_ARCHIVE=-J-XX:VMOptionsFile=/warm/javac.options
    - JAVA_ARCHIVE=-XX:VMOptionsFile=/warm/java.options
hook: java-classes
out_of_memory: 'java\.lang\.OutOfMemoryError'
thread_crash: 'Exception in thread ".*" [\pL\pN_.$]+(:|\n)'
flush: flush() on the writer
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
    public class Main { public static void main(String[] args) {
        System.out.println(args[0]);
    } }
self_test: |
  public class Main { public static void main(String[] args) {
      java.util.Scanner in = new java.util.Scanner(System.in);
      System.out.println(in.nextInt() + in.nextInt());
  } }
packages:
  build: javac *.java
  run: java -cp "$here" "$(basename "$(grep -l 'void main' "$here"/*.java)" .java)"
