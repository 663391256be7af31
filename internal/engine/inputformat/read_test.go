package inputformat_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/engine/inputformat"
)

// formats has one of each thing that the teacher's language can say.
var formats = map[string]string{
	"array": "n in 1..200000, k in 1..n\na[n] in -1e9..1e9 distinct",
	"graph": "n in 2..1e5, m in n-1..2e5\nrepeat m as graph(u, v) simple connected:\n  u in 1..n, v in 1..n, w in 1..1e9",
	"grid":  "r in 1..50, c in 2..50\nrepeat r as grid once \"S\" once \"E\":\n  row[c] of \".#SE\"",
	"cases": "t in 1..1e4\nrepeat t with sum(n) <= 2e5:\n  n in 1..2e5\n  s[n] of \"a-z\" hint \"meow\"",
	"table": "r in 2..50, c in 2..50\nrepeat r:\n  a[c] in 0..9",

	"reals":       "x in -1..1 decimals 3, y in 0.0..2.5, z in 0..9 decimals 2..2",
	"sorted":      "n in 0..1000\na[n] in 1..50 sorted\nb[n] in 1..1e6 decreasing",
	"permutation": "n in 1..1e5\np[n] permutation\nq[n] in 0..n-1 permutation",
	"tree":        "n in 1..1e5\nrepeat n-1 as tree(u, v):\n  u in 1..n, v in 1..n",
	"parents":     "n in 2..1e5\np[n-1] in 1..index",
	"dag":         "n in 1..1000, m in 0..5000\nrepeat m as graph(a, b) directed acyclic simple:\n  a in 0..n-1, b in 0..n-1",
	"ordered":     "n in 2..100, m in 1..4950\nrepeat m as graph(u, v) simple:\n  u in 1..n-1, v in u+1..n",
	"queries":     "n in 1..100, q in 1..100\nrepeat q:\n  one of:\n    \"add\", i in 1..n, x in -9..9\n    \"sum\", l in 1..n, r in 1..n\n    require l <= r\n    3",
	"sentinel":    "repeat 1..20 until \"0 0\":\n  a in 1..9, b in 0..9",
	"eof":         "repeat until eof:\n  name[1..8] of \"a-z\" distinct, marks[0..3] in 0..100",
	"points":      "n in 1..1e5\nrepeat n with distinct(x, y):\n  x in 0..1000, y in 0..1000",
	"require":     "n in 2..9\na[n] in 0..9\nrequire a[1] != a[n] and 0 < sum(a) <= 30 and count(a == 0) < 2",
	"words":       "kind in \"up\" | \"down\", note matches \"[A-G]#?[1-8]\"\nif kind = \"up\":\n  title[1..20] of \"a-z \"\nelse:\n  w[2][1..3] of \"가-힣\"",
	"huge":        "n in 1..10^30, m in -(2^64)..n",
}

func parse(t testing.TB, source string) *inputformat.Format {
	t.Helper()
	format, err := inputformat.Parse(source)
	if err != nil {
		t.Fatalf("parse %q: %v", source, err)
	}
	return format
}

func said(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

func TestRefusalsNameTheLineAndTheRule(t *testing.T) {
	for _, c := range []struct{ format, input, want string }{
		{"array", "3 2\n5 -7 9\n", ""},
		{"array", "3 4\n5 -7 9\n", "line 1: k is 4, but must be in 1..n (3)"},
		{"array", "3 2\n5 -7 5\n", "line 2: a[3] is 5, as earlier in the line, but must be distinct"},
		{"array", "3 2\n5 -7\n9\n", "line 2: the line ends before a[3]"},
		{"array", "3 2\n5 -7 9 1\n", `line 2: the line should end, but goes on with "1"`},
		{"array", "3 2\n5 -7 9\n\n1\n", `line 4: the input should end, but goes on with "1"`},
		{"array", "3 2\n", "line 2: the input ends before a[1]"},
		{"array", "", "line 1: the input is empty, but must start with n"},
		{"array", "1 1\n1,5\n", `line 2: a[1] is "1,5", but must be a whole number`},
		{"array", "1 1\n010\n", `line 2: a[1] is "010", but must be written with no needless zero or sign`},
		{"array", "1 1\n99999999999999999999\n", "line 2: a[1] is 99999999999999999999, but must be in -1e9..1e9"},
		{"graph", "3 2\n1 2 5\n3 2 1\n", ""},
		{"graph", "5 4\n1 2 5\n3 9 1\n", "line 3: v is 9, but must be in 1..n (5)"},
		{"graph", "5 3\n", "line 1: m is 3, but must be in n-1..2e5 (4..200000)"},
		{"graph", "3 2\n1 2 5\n2 1 1\n", "line 3: the edge 2 1 repeats that of line 2, but the graph must be simple"},
		{"graph", "2 1\n2 2 5\n", "line 2: the edge joins 2 to itself, but the graph must have no loop"},
		{"graph", "4 3\n1 2 1\n2 3 1\n3 1 1\n", "line 4: no path joins 1 and 4, but the graph must be connected"},
		{"grid", "2 2\nS.\n#E\n", ""},
		{"grid", "2 2\nS.\nSE\n", `line 3: the grid has a second "S", but must have just one`},
		{"grid", "1 2\nS.\n", `line 2: the grid has no "E", but must have one`},
		{"grid", "1 2\nS.E\n", "line 2: row has 3 letters, but must have c (2)"},
		{"grid", "1 3\nSxE\n", `line 2: letter 2 of row is "x", but must be one of ".#SE"`},
		{"cases", "2\n1\na\n2\nzz\n", ""},
		{"cases", "2\n1\na\n200000\n" + strings.Repeat("z", 200000), "line 5: sum(n) <= 2e5 does not hold (sum(n) is 200001)"},
		{"table", "2 2\n1 2\n3 10\n", "line 3: a[2] is 10, but must be in 0..9"},
		{"reals", "-0.125 2 1.50\n", ""},
		{"reals", "0.1255 2 1.50\n", "line 1: x is 0.1255, but must have 0..3 decimals"},
		{"reals", "0 2.5000000000000000001 1.50\n", "line 1: y is 2.5000000000000000001, but must be in 0.0..2.5"},
		{"sorted", "0\n", ""},
		{"sorted", "2\n3 2\n2 1\n", "line 2: a[2] is 2 after 3, but must be sorted"},
		{"sorted", "2\n3 3\n2 2\n", "line 3: b[2] is 2 after 2, but must be decreasing"},
		{"permutation", "2\n2 1\n0 1\n", ""},
		{"permutation", "2\n3 1\n0 1\n", "line 2: p[1] is 3, but must be in 1..n (2)"},
		{"tree", "1\n", ""},
		{"tree", "4\n1 2\n2 3\n3 1\n", "line 4: the edge 3 1 closes a cycle, but the graph must have none"},
		{"parents", "3\n1 3\n", "line 2: p[2] is 3, but must be in 1..index (2)"},
		{"dag", "3 3\n0 1\n1 2\n0 2\n", ""},
		{"dag", "3 3\n0 1\n1 2\n2 0\n", "line 4: the edges make a cycle, but the graph must have none"},
		{"queries", "2 3\nadd 1 -4\n3\nsum 1 2\n", ""},
		{"queries", "2 1\nsum 2 1\n", "line 2: l <= r does not hold (l is 2, r is 1)"},
		{"queries", "2 1\nsum 2\n", "line 2: the line ends before r"},
		{"queries", "2 1\nmax 1 2\n", `line 2: the line starts with "max", as none of its kinds does`},
		{"sentinel", "1 0\n0 0\n", ""},
		{"sentinel", "1 0\n", `line 2: the input ends before the line "0 0"`},
		{"sentinel", "0 0\n", "line 1: the repeated lines come 0 times, but must come 1..20 times"},
		{"eof", "ann 1 2\nbob\n", ""},
		{"eof", "ann\nbob\nann\n", `line 3: name is "ann", as on line 1, but must be distinct`},
		{"points", "3\n1 2\n2 1\n1 2\n", "line 4: x, y is 1, 2, as on line 2, but must be distinct"},
		{"require", "2\n0 3\n", ""},
		{"require", "3\n0 0 3\n", "line 2: a[1] != a[n] and 0 < sum(a) <= 30 and count(a == 0) < 2 does not hold (a[1] is 0, a[n] is 3, n is 3, sum(a) is 3)"},
		{"words", "up C#4\npea soup\n", ""},
		{"words", "down A1\n가나 다\n", ""},
		{"words", "left A1\n", `line 1: kind is "left", but must be "up" or "down"`},
		{"words", "up H1\n", `line 1: note is "H1", but must match "[A-G]#?[1-8]"`},
		{"huge", "1000000000000000000000000000000 -18446744073709551616\n", ""},
	} {
		if got := said(parse(t, formats[c.format]).Validate([]byte(c.input))); got != c.want {
			t.Errorf("%s on %.40q:\n got %s\nwant %s", c.format, c.input, got, c.want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "3 2\n1 2 5\n3 2 1\n"
	utf16 := "\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00"
	source := "\ufeff# A graph\r\nn in 2..1e5, m in n-1..2e5\r\n\r\nRepeat m as graph(u, v) Simple:\r\n\tu in 1..n,\u00a0v in 1..n, w in 1..1e9  "
	for _, saved := range []string{clean, "\ufeff3 2\r\n1 2 5\r\n3 2 1\r\n\r\n", "3 2\r1 2 5\r3 2 1", "\n 3\t2 \n\n1  2 5\n3 2 1", utf16} {
		in, err := parse(t, source).Read([]byte(saved))
		if err != nil || string(in.Canonical()) != clean {
			t.Errorf("%q: %v", saved, err)
		}
	}
}

func TestSyntaxErrorsSayWhatToWrite(t *testing.T) {
	for source, want := range map[string]string{
		"":                                      "the format is empty",
		"n in 1..m":                             `line 1: "m" is not the name of an earlier field`,
		"n 1..5":                                `line 1: expected in or of`,
		"n in 5..1":                             "line 1: no number is in 5..1",
		"n in 1..5 m in 1..5":                   `line 1: expected a comma, the end of the line, or a word such as distinct or sorted, but found "m"`,
		"n in 1..5\nrepeat n\n  x in 1..2":      "line 2: a repeat ends with a colon",
		"n in 1..5\nrepeat n:\nx in 1..2":       "line 2: the lines that belong to repeat must follow it, indented",
		"n in 1..5\n  x in 1..2":                "line 2: this line is indented",
		"n in 1..5\nn in 1..2":                  "line 2: n is the name of an earlier field",
		"a[3] in 1..5\nrequire a > 1":           "line 2: a has many values here",
		"n in 1..5 distinct":                    "line 1: distinct is for an array",
		"repeat 3 as tree(u, w):\n  u in 1..4":  `line 1: "w" is not a single value of each round`,
		"s of “a-z”":                            "line 1: put a string between plain double quotes",
		"s matches \"(a\"":                      `line 1: the pattern "(a" cannot be read`,
		"n in 1..10^10^10":                      "line 1: 10^10^10 cannot be worked out",
		"n in 1.." + strings.Repeat("(", 40):    "line 1: the format nests deeper than the limit of 32",
		strings.Repeat("# comment\n", 7000):     "the format is larger than the limit of 65536 bytes",
		"repeat 2 as grid once \"S\":\n x of 1": "line 2: expected letters in quotes",
	} {
		_, err := inputformat.Parse(source)
		if _, isSyntax := errors.AsType[*inputformat.SyntaxError](err); !isSyntax || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.50q:\n got %v\nwant %s", source, err, want)
		}
	}
}

func TestFieldsAndGraphsAreReachableByName(t *testing.T) {
	in, err := parse(t, formats["graph"]).Read([]byte("3 2\n1 2 5\n3 2 7\n"))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, field := range in.Fields() {
		for _, reading := range field.Readings {
			got = append(got, fmt.Sprintf("%s=%v/%v@%d", field.Name, reading.Value, reading.Max, reading.Line))
		}
	}
	for _, edge := range in.Graphs()[0].Edges {
		got = append(got, fmt.Sprintf("%v-%v", edge[0].Value, edge[1].Value))
	}
	want := "n=3/100000@1 m=2/200000@1 u=1/3@2 u=3/3@3 v=2/3@2 v=2/3@3 w=5/1000000000@2 w=7/1000000000@3 1-2 3-2"
	if strings.Join(got, " ") != want {
		t.Errorf("got %s", got)
	}
}

// validators has one of each thing that Checktestdata can say.
var validators = map[string]string{
	"unique":  "INT(1, 10^5, n) NEWLINE # how many\nREPI(i, n, SPACE) INT(1, n, v[i]) END NEWLINE ASSERT(UNIQUE(v))",
	"length":  `INT(1, 5000, n) NEWLINE REGEX("[0-2]{1,5000}", s) NEWLINE ASSERT(STRLEN(s) == n)`,
	"floats":  "FLOATP(0, 1, 1, 3, p) SPACE FLOAT(p, 1e3, q, FIXED) SPACE FLOAT(0, 9, r, SCIENTIFIC) NEWLINE",
	"rising":  "SET(last = 0) WHILE(!ISEOF) INT(last + 1, 100, x) NEWLINE SET(last = x) END",
	"kinds":   `REP(2) IF(MATCH("n")) STRING("none") ELSE REGEX("[A-G]#?|x(yz)*") INT(-3, 2^70) END NEWLINE END`,
	"members": `INT(1, 3, n) REPI(i, n) SPACE INT(0, 4, x) ASSERT(!INARRAY(x, seen)) SET(seen[i, 0] = x) END NEWLINE UNSET(seen)`,
	"named":   `SET(word = "\141+") REGEX(word) ASSERT(7 / 2 == 3 && -7 % 2 == -1 && 7 / 2.0 > 3 && -2^2 == -4 && "a" < "b")`,
}

func TestChecktestdata(t *testing.T) {
	for _, c := range []struct{ validator, input, want string }{
		{"unique", "2\n2 1\n", ""},
		{"unique", "2\n2 2\n", "line 2: UNIQUE(v) does not hold"},
		{"unique", "2\n2 3\n", "line 2: v is 3, but must be in 1..n (2)"},
		{"unique", "2\n2  1\n", "line 2: expected a whole number for v, but found a space"},
		{"unique", "2\r\n2 1\r\n", "line 1: expected the end of the line, but found a carriage return"},
		{"unique", "2\n2 1", "line 2: expected the end of the line, but found the end of the input"},
		{"unique", "1\n1\n\n", "line 3: the input should end, but goes on with the end of the line"},
		{"length", "2000\n" + strings.Repeat("12", 1000) + "\n", ""},
		{"length", "2\n012\n", `line 2: STRLEN(s) == n does not hold (STRLEN(s) is 3, s is "012", n is 2)`},
		{"floats", "0.5 0.5 1e0\n", ""},
		{"floats", "1 1 1e0\n", "line 1: p is 1, but must have 1..3 decimals"},
		{"floats", "0.5 1e2 1e0\n", "line 1: q is 1e2, but must have no exponent"},
		{"rising", "3\n5\n", ""},
		{"rising", "3\n3\n", "line 2: x is 3, but must be in last + 1..100 (4..100)"},
		{"kinds", "none\nxyzyz1180591620717411303424\n", ""},
		{"kinds", "C#-0\n", `line 1: a number is "-0", but must be written with no needless zero or sign`},
		{"members", "2 0 4\n", ""},
		{"members", "2 4 4\n", "line 1: !INARRAY(x, seen) does not hold (x is 4)"},
		{"named", "aaa", ""},
	} {
		format, err := inputformat.ParseChecktestdata(validators[c.validator])
		if err != nil {
			t.Fatalf("%s: %v", c.validator, err)
		}
		if got := said(format.Validate([]byte(c.input))); got != c.want {
			t.Errorf("%s on %.40q:\n got %s\nwant %s", c.validator, c.input, got, c.want)
		}
	}
}

func TestAFormatThatCannotEndIsStopped(t *testing.T) {
	for source, want := range map[string]string{
		"SET(x = 3) WHILE(1 == 1) SET(x = x * x) END":    inputformat.CodeBrokenFormat,
		"WHILEI(i, 1 == 1) SET(a[i] = i) END":            inputformat.CodeTooMuchWork,
		"SET(x = 10^90000) REP(10^9) SET(y = x * x) END": inputformat.CodeTooMuchWork,
		`REGEX("((a?){999999}){999999}")`:                inputformat.CodeTooMuchWork,
		"SET(zero = 0) ASSERT(1 / zero == 1)":            inputformat.CodeBrokenFormat,
		"REP(unheard) END":                               inputformat.CodeBrokenFormat,
	} {
		format, err := inputformat.ParseChecktestdata(source)
		if err != nil {
			t.Fatal(err)
		}
		refusal, _ := errors.AsType[*engine.InputError](format.Validate([]byte("a")))
		if refusal == nil || refusal.Code != want {
			t.Errorf("%s: got %v, want %s", source, refusal, want)
		}
	}
}
