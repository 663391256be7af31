// Does what its input says.
package some.where

import java.io.File

fun depth(n: Int): Int = if (n == 0) 0 else depth(n - 1) + 1

fun main() {
    val kept = ArrayList<ByteArray>()
    when (File("/dev/stdin").bufferedReader().readLine()) {
        "judge" -> System.getProperty("ONLINE_JUDGE") ?: return
        "recurse" -> depth(1000000)
        "churn" -> repeat(1000) { kept.add(ByteArray(1000000)); if (it >= 100) kept.removeAt(0) }
        "hoard" -> while (true) kept.add(ByteArray(1 shl 20))
        "huge" -> kept.add(ByteArray(1 shl 30))
        "crash" -> error("on purpose")
        "flood" -> while (true) println("x".repeat(1000))
        "file" -> File("input.txt").readText()
    }
    println("안녕")
}
