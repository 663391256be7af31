package polygon_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/formats/archive/archivetest"
	"github.com/airjudge/airjudge/internal/formats/icpc"
	"github.com/airjudge/airjudge/internal/formats/polygon"
)

type files = archivetest.Files

const (
	plainTests = `<tests><test method="manual" sample="true"/><test method="manual"/></tests>`
	mainOnly   = `<solution tag="main"><source path="solutions/twice.py" type="python.3"/></solution>`
)

// full asks for twice a number.
var full = files{
	"problem.xml": `<?xml version="1.0" encoding="utf-8"?>
<problem short-name="Twice-2">
  <names><name language="english" value="Twice &amp; more"/></names>
  <statements><statement charset="UTF-8" language="english" path="statements/english/problem.tex" type="application/x-tex"/></statements>
  <judging input-file="" output-file=""><testset name="tests">
    <time-limit>1500</time-limit><memory-limit>268435456</memory-limit>
    <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
    ` + plainTests + `
  </testset></judging>
  <files><resources></resources><executables><executable><source path="files/gen.py" type="python.3"/></executable></executables></files>
  <assets>
    <checker type="testlib"><source path="files/check.py" type="python.3"/></checker>
    <validators><validator><source path="files/valid.py" type="python.3"/></validator></validators>
    <solutions>` + mainOnly + `</solutions>
  </assets>
</problem>`,
	"statements/english/problem.tex": "\\begin{problem}{Twice {\\&} more}{standard input}{standard output}{1.5 seconds}{256 megabytes}\n" +
		"Print \\t{2n}. \\includegraphics[width=2cm]{a.png}\n\\InputFile\nA number $n$.\n" +
		"\\Examples\n\\begin{example}\n\\exmpfile{example.01}{example.01.a}%\n\\end{example}\n\\Note\nEasy.\n\\end{problem}\n",
	"statements/english/a.png": "png", "statements/english/tutorial.tex": "Multiply.", "statements/english/secret.png": "png",
	"tests/01": "1\n", "tests/01.a": "2\n", "tests/02": "5\n", "tests/02.a": "10\n",
	"files/check.py": "import sys\nsys.exit(open(sys.argv[2]).read().split() != open(sys.argv[3]).read().split())\n",
	"files/valid.py": "import sys\nsys.exit(3 if int(input()) > (9 if sys.argv[-1] == 'small' else 99) else 0)\n",
	"files/gen.py": "import sys\nif sys.argv[1] == 'files':\n    for n in sys.argv[2:]: open(n, 'w').write(n + '\\r\\n')\n" +
		"else: print(int(sys.argv[1]))\n",
	"solutions/twice.py": "print(2 * int(input()))\n",
}

// edited replaces parts of problem.xml, given as pairs of old and new.
func edited(f files, pairs ...string) files {
	return f.With(files{"problem.xml": strings.NewReplacer(pairs...).Replace(f["problem.xml"])})
}

func read(t *testing.T, f files) (*icpc.Package, *blob.Spool) {
	t.Helper()
	spool, unpacked := archivetest.Collect(t, "twice-7$linux.zip", f.Zip(t))
	p, err := polygon.Read(t.Context(), spool, unpacked, "")
	if err != nil {
		t.Fatal(err)
	}
	return p, spool
}

func readSound(t *testing.T, f files) (*icpc.Package, *blob.Spool) {
	t.Helper()
	p, spool := read(t, f)
	if len(p.Errors)+len(p.Warnings) > 0 {
		t.Fatalf("errors %v, warnings %v", p.Errors, p.Warnings)
	}
	return p, spool
}

func wantEqual(t *testing.T, what string, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func describeTests(t *testing.T, spool *blob.Spool, tests []problem.Test) (lines []string) {
	t.Helper()
	for _, test := range tests {
		lines = append(lines, fmt.Sprintf("%s %s %s>%s", test.Name, test.Visibility, archivetest.Text(t, spool, test.Input), archivetest.Text(t, spool, test.Answer)))
	}
	return lines
}
