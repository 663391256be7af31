<?php // Does what its input says.
function depth($n) { return $n == 0 ? 0 : depth($n - 1) + 1; }

$kept = [];
switch (trim(fgets(STDIN))) {
    case "judge": if (!getenv("ONLINE_JUDGE") || !ctype_digit("1")) exit(1); break;
    case "recurse": depth(1000000); break;
    case "churn": for ($i = 0; $i < 80; $i++) $kept = str_repeat("x", 10 << 20); break;
    case "hoard": for (;;) $kept[] = str_repeat("x", 4 << 20);
    case "huge": $kept = str_repeat("x", 10 ** 15); break;
    case "crash": throw new Exception("on purpose");
    case "flood": for (;;) echo str_repeat("x", 1000);
    case "file": fgets(fopen("input.txt", "r"));
}
echo "안녕\n";
