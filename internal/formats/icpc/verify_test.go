//go:build linux

package icpc_test

import (
	"cmp"
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/formats/icpc"
	"github.com/airjudge/airjudge/internal/judge/judgetest"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

var ready = []string{"c", "cpp", "python"}

func verify(t *testing.T, slot *runner.Slot, f files) (*icpc.Package, icpc.Report) {
	t.Helper()
	p, spool := read(t, f)
	if len(p.Errors) > 0 {
		t.Fatalf("errors: %v", p.Errors)
	}
	report, err := p.Verify(t.Context(), slot, spool, ready, func(stage string, done, total int) {
		if stage == "" || done > total {
			t.Errorf("progress: %q %d of %d", stage, done, total)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return p, report
}

func describeExamples(report icpc.Report) (lines []string) {
	for _, e := range report.Examples {
		lines = append(lines, fmt.Sprint(strings.TrimPrefix(e.Path, "submissions/"), " ", cmp.Or(e.Verdict, "not run"), " ", e.OK))
	}
	return lines
}

// burns answers rightly, after using this much CPU time on the input 10.
func burns(ms int) string {
	return fmt.Sprintf("#include <stdio.h>\n#include <time.h>\nint main(void) { int n; scanf(\"%%d\", &n);"+
		" while (n == 10 && clock() < %d * (CLOCKS_PER_SEC / 1000)); printf(\"%%d\\n\", 2 * n); }\n", ms)
}

func TestExamplesAgainstLabels(t *testing.T) {
	_, report := verify(t, judgetest.Slot(t, ready...), legacy.With(files{
		".timelimit":                             "0.2",
		"submissions/accepted/broken.c":          "int main( {",
		"submissions/accepted/folder/main.py":    "import helper\n",
		"submissions/accepted/folder/helper.py":  doubles,
		"submissions/accepted/old.py":            "#!/usr/bin/python2\nprint 2",
		"submissions/accepted/other.scala":       "",
		"submissions/accepted/unready.rs":        "",
		"submissions/run_time_error/crash.py":    "1 / 0",
		"submissions/slow_accepted/twice.py":     doubles,
		"submissions/time_limit_exceeded/just.c": burns(300),
		"submissions/time_limit_exceeded/slow.c": burns(9000),
		"submissions/wrong_answer/right.py":      doubles,
		"submissions/wrong_answer/two.py":        "print(2)",
	}))
	wantEqual(t, "examples", []string{
		"accepted/broken.c compile_error false", "accepted/folder accepted true", "accepted/old.py not run false",
		"accepted/other.scala not run false", "accepted/twice.py accepted true", "accepted/unready.rs not run false",
		"run_time_error/crash.py runtime_error true", "slow_accepted/twice.py accepted true",
		"time_limit_exceeded/just.c time_limit true", "time_limit_exceeded/slow.c time_limit true",
		"wrong_answer/right.py accepted false", "wrong_answer/two.py wrong_answer true",
	}, describeExamples(report))
	wantCodes(t, report.Errors)
	wantCodes(t, report.Warnings, "lax_validator", "example_mismatch", "example_skipped", "example_skipped", "example_skipped", "thin_margin", "example_mismatch")
}

func TestAnExampleWithAnUnknownLabelGetsItsVerdict(t *testing.T) {
	_, report := verify(t, judgetest.Slot(t, ready...), legacy.With(files{"submissions/crashes/a.py": "1 / 0", "submissions/crashes/b.c": "{"}))
	wantEqual(t, "examples", []string{"accepted/twice.py accepted true", "crashes/a.py runtime_error true", "crashes/b.c compile_error false"}, describeExamples(report))
	wantEqual(t, "unlabelled", []bool{false, true}, []bool{report.Examples[0].Unlabelled, report.Examples[1].Unlabelled})
	wantCodes(t, report.Warnings, "lax_validator", "example_mismatch")
}

func TestAnExampleStartsAtItsEntrypoint(t *testing.T) {
	examples := files{"submissions/submissions.yaml": "accepted/named: {entrypoint: start.py}\naccepted/none: {entrypoint: gone.py}\n"}
	for _, folder := range []string{"named", "none", "usual"} {
		examples["submissions/accepted/"+folder+"/main.py"] = "1 / 0"
		examples["submissions/accepted/"+folder+"/start.py"] = doubles
	}
	_, report := verify(t, judgetest.Slot(t, ready...), modern.With(examples))
	wantEqual(t, "examples", []string{
		"accepted/named accepted true", "accepted/none compile_error false", "accepted/twice.py accepted true", "accepted/usual runtime_error false",
	}, describeExamples(report))
	wantEqual(t, "the note names it", true, strings.Contains(report.Examples[1].Note, "gone.py"))
}

func TestScoredExamples(t *testing.T) {
	slot := judgetest.Slot(t, ready...)
	small := "print(2)"
	_, report := verify(t, slot, legacyScored.With(files{"submissions/partially_accepted/all.py": doubles, "submissions/partially_accepted/small.py": small}))
	wantEqual(t, "legacy", []string{"accepted/twice.py accepted true", "partially_accepted/all.py accepted false", "partially_accepted/small.py accepted true"}, describeExamples(report))
	wantEqual(t, "score", new(30.0), report.Examples[2].Score)

	_, report = verify(t, slot, modernScored.With(files{
		"submissions/some/a.py": small, "submissions/some/b.py": small, "submissions/some/c.py": small, "submissions/wrong_answer/crash.py": "1 / 0",
		"submissions/submissions.yaml": "some/{a,b}.py: {score: [60, 70], secret/easy: {permitted: [AC]}}\nsome/b.py: {secret/h*: {permitted: [AC]}}\n" +
			"some/c.py: {score: 30}\nwrong_answer: {permitted: [RTE], required: [RTE]}\n",
	}))
	wantEqual(t, "2025-09", []string{
		"accepted/twice.py accepted true", "some/a.py wrong_answer true", "some/b.py wrong_answer false", "some/c.py wrong_answer false",
		"wrong_answer/crash.py runtime_error true",
	}, describeExamples(report))
}

func TestDerivedTimeLimit(t *testing.T) {
	slot := judgetest.Slot(t, ready...)
	bare := legacy.Without(".timelimit", "submissions", "input_validators")
	for _, c := range []struct {
		files files
		ms    int
		code  string
	}{
		{files{"submissions/accepted/a.c": burns(0)}, 1000, "time_limit_derived"},
		{files{"submissions/accepted/a.c": burns(0), "submissions/accepted/b.c": burns(250)}, 2000, "time_limit_derived"},
		{files{"submissions/accepted/a.c": burns(270), "problem.yaml": "problem_format_version: 2025-09\nlimits: {time_resolution: 0.25}"}, 750, "time_limit_derived"},
		{nil, 2000, "time_limit_assumed"},
	} {
		p, report := verify(t, slot, bare.With(c.files))
		wantEqual(t, "time limit", c.ms, p.Revision.Limits.TimeMS)
		wantEqual(t, "allowances", 0, len(p.Revision.Limits.AllowancesMS))
		wantCodes(t, report.Warnings, c.code)
	}
}

func TestInputValidators(t *testing.T) {
	slot := judgetest.Slot(t, ready...)
	bare := legacy.Without("submissions", "input_validators")
	bounded := files{"input_validators/bound.py": "import sys\nassert int(input()) <= int(sys.argv[1]), 'too large'\nsys.exit(42)\n"}
	for _, c := range []struct {
		files            files
		errors, warnings string
	}{
		{bounded.With(files{"data/testdata.yaml": "input_validator_flags: 10"}), "", ""},
		{bounded.With(files{"data/testdata.yaml": "input_validator_flags: {name: bound, flags: 10}"}), "", ""},
		{bounded.With(files{"data/test_group.yaml": "input_validator_args: {bound: [9]}"}), "invalid_input", ""},
		{bounded, "", "validator_skipped"},
		{files{"input_format_validators/no.py": "import sys\nsys.exit(43)"}, "invalid_input invalid_input invalid_input", ""},
		{files{"input_validators/zero.py": "assert int(input()) < 10"}, "invalid_input", "validator_exit_status"},
		{files{"input_validators/a.ctd": "INT(1, 10) NEWLINE EOF"}, "", ""},
		{files{"input_validators/a.ctd": "INT(3, 9) NEWLINE EOF"}, "invalid_input invalid_input invalid_input", ""},
		{files{"airjudge.yaml": "input_format: n in 3..10"}, "out_of_range out_of_range", ""},
		{files{"input_validators/a.ctd": "INT(", "input_validators/b.c": "{"}, "", "validator_skipped validator_skipped"},
	} {
		_, report := verify(t, slot, bare.With(c.files))
		wantCodes(t, report.Errors, strings.Fields(c.errors)...)
		wantCodes(t, report.Warnings, strings.Fields(c.warnings)...)
		if len(report.Errors) == 1 && (report.Errors[0].Test != "secret-10" || !strings.Contains(report.Errors[0].Message, "AssertionError")) {
			t.Errorf("the error does not say which test or why: %v", report.Errors)
		}
	}
}

func TestCheckerThatDoesNotBuild(t *testing.T) {
	_, report := verify(t, judgetest.Slot(t, ready...), modern.With(files{"output_validator/v.c": "int main( {"}))
	wantCodes(t, report.Errors, "checker_compile_error")
}

func TestCheckerThatCannotJudgeAnAcceptedExample(t *testing.T) {
	_, report := verify(t, judgetest.Slot(t, ready...), modern.With(files{"output_validator/v.py": "pass"}))
	wantCodes(t, report.Errors, "checker_failed")
}

func TestWithoutSandbox(t *testing.T) {
	_, report := verify(t, nil, legacy)
	wantCodes(t, report.Errors)
	wantCodes(t, report.Warnings, "validator_skipped", "example_skipped")
}

func TestExportedTestlibCheckerWorksOnOtherJudges(t *testing.T) {
	p, spool := readSound(t, modern.With(files{
		"airjudge.yaml":             "checker: {protocol: testlib}",
		"output_validator/check.py": "import sys\nsys.exit(abs(int(open(sys.argv[2]).read())) != int(open(sys.argv[3]).read()))\n",
	}))
	_, report := verify(t, judgetest.Slot(t, ready...), forOtherJudges(t, export(t, spool, p.Problem, p.Revision)).With(files{
		"twice/submissions/accepted/negative.py": "print(-2 * int(input()))", "twice/submissions/wrong_answer/two.py": "print(2)",
	}))
	wantEqual(t, "examples", []string{"accepted/negative.py accepted true", "accepted/twice.py accepted true", "wrong_answer/two.py wrong_answer true"}, describeExamples(report))
}

func TestOnlyProgramsThatAreFitTakeEffect(t *testing.T) {
	p, _ := verify(t, judgetest.Slot(t, ready...), legacy.With(files{
		"input_validators/valid.py":          "assert 1 <= int(input()) <= 1000",
		"submissions/accepted/fast.c":        burns(0),
		"submissions/accepted/slow.c":        burns(400),
		"submissions/accepted/wrong.py":      "print(2)",
		"submissions/slow_accepted/right.py": doubles,
		"submissions/wrong_answer/bad.c":     "{",
		"submissions/wrong_answer/sly.py":    doubles,
		"generators/fixed.py":                "print(10)",
		"generators/illegal.py":              "import sys\nprint(sys.argv[1])",
		"generators/seeded.py":               "import sys\nprint(int(sys.argv[1]) % 1000 + 1)",
	}).Without("submissions/accepted/twice.py"))
	var inUse []string
	for _, role := range problem.Roles {
		for _, program := range p.Revision.InUse(role) {
			inUse = append(inUse, strings.TrimSpace(program.Name+" "+string(program.Protocol)))
		}
	}
	wantEqual(t, "in use", []string{"fast.c", "slow.c", "sly.py", "valid.py testlib", "seeded.py"}, inUse)
	wantEqual(t, "kept", 10, len(p.Revision.Programs))
}

func TestAPythonExampleRunsInPyPyUnlessItFailsThere(t *testing.T) {
	both := []string{"python", "pypy"}
	slot := judgetest.Slot(t, both...)
	examples := files{
		"submissions/accepted/cpython.py":     "import sys\nif sys.implementation.name != 'cpython': print(0)\n" + doubles,
		"submissions/run_time_error/crash.py": "1 / 0",
	}
	for name, c := range map[string]struct {
		extras string
		want   []string
	}{
		"by default":                {"draft: false", []string{"python", "pypy", "pypy"}},
		"a language that is named":  {"programs: {submissions/accepted/twice.py: {language: python}}", []string{"python", "python", "pypy"}},
		"a problem that forbids it": {"languages: [python]", []string{"python", "python", "python"}},
	} {
		p, spool := read(t, legacy.With(examples).With(files{"airjudge.yaml": c.extras}))
		report, err := p.Verify(t.Context(), slot, spool, both, nil)
		if err != nil {
			t.Fatal(err)
		}
		wantEqual(t, name, []string{"accepted/cpython.py accepted true", "accepted/twice.py accepted true", "run_time_error/crash.py runtime_error true"}, describeExamples(report))
		for i, e := range report.Examples {
			kept, _ := p.Revision.ProgramNamed(path.Base(e.Path))
			wantEqual(t, name+": "+e.Path, []string{c.want[i], c.want[i]}, []string{e.Language, kept.Language})
		}
	}
}
