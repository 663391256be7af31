// Does what its input says.
using System;
using System.Collections.Generic;
using System.IO;

class Behaviours {
    static int Depth(int n) => n == 0 ? 0 : Depth(n - 1) + 1;

    static byte[] Filled(int size) {
        var bytes = new byte[size];
        for (int i = 0; i < size; i += 1024) bytes[i] = 1;
        return bytes;
    }

    static void Main() {
        var kept = new List<byte[]>();
        switch (new StreamReader("/dev/stdin").ReadLine()) {
#if !ONLINE_JUDGE
            case "judge": return;
#endif
            case "recurse": Depth(1000000); break;
            case "churn": for (int i = 0; i < 1000; i++) { kept.Add(Filled(1000000)); if (i >= 100) kept.RemoveAt(0); } break;
            case "hoard": for (;;) kept.Add(Filled(1 << 20));
            case "huge": kept.Add(Filled(1 << 30)); break;
            case "crash": throw new InvalidOperationException("on purpose");
            case "flood": for (;;) Console.WriteLine(new string('x', 1000));
            case "file": File.OpenRead("input.txt"); break;
        }
        Console.WriteLine("안녕");
    }
}
