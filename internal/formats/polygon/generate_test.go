//go:build linux

package polygon_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/formats/upload"
	"github.com/airjudge/airjudge/internal/judge/judgetest"
)

func TestAStandardPackageIsCompletedAndVerified(t *testing.T) {
	slot := judgetest.Slot(t, "python")
	tagged := mainOnly
	for _, tag := range []string{"wrong-answer", "time-limit-exceeded-or-accepted", "rejected", "failed", "do-not-run"} {
		tagged = fmt.Sprintf(`<solution tag=%q><source path="solutions/%[1]s.py" type="python.3"/></solution>`, tag) + tagged
	}
	right := full["solutions/twice.py"]
	standard := edited(full.Without("tests/01.a", "tests/02"), mainOnly, tagged, `<test method="manual"/>`,
		`<test cmd="gen 7" group="small"/><test cmd="gen files 30 40" from-file="30"/><test cmd="gen files 30 40" from-file="40"/>`).With(files{
		"solutions/wrong-answer.py": "print(2)", "solutions/time-limit-exceeded-or-accepted.py": right,
		"solutions/rejected.py": right, "solutions/failed.py": "1 / 0", "solutions/do-not-run.py": right,
	})
	p, spool := readSound(t, standard)
	if err := p.Generate(t.Context(), upload.Jury{Slot: slot, Spool: spool, Blobs: spool, Revision: &p.Revision}); err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "tests", []string{"01 sample 1\n>2\n", "02 hidden 7\n>14\n", "03 hidden 30\n>60\n", "04 hidden 40\n>80\n"}, describeTests(t, spool, p.Revision.Tests))
	report, err := p.Verify(t.Context(), slot, spool, []string{"python"}, nil)
	if err != nil || len(report.Errors) > 0 {
		t.Fatal(err, report.Errors)
	}
	var examples []string
	for _, e := range report.Examples {
		examples = append(examples, fmt.Sprint(e.Label, " ", cmp.Or(e.Verdict, "not run"), " ", e.OK))
	}
	wantEqual(t, "examples", []string{
		"accepted accepted true", "do_not_run not run false", "failed runtime_error true", "rejected accepted false",
		"time_limit_exceeded_or_accepted accepted true", "wrong_answer wrong_answer true",
	}, examples)
	wantEqual(t, "validators", 1, len(p.Revision.InUse(problem.Validator)))

	for want, f := range map[string]files{
		`"gen seven" ended in runtime_error`:          edited(standard, "gen 7", "gen seven"),
		"does not write the file 50":                  edited(standard, `from-file="40"`, `from-file="50"`),
		`"solutions/twice.py" ended in runtime_error`: standard.With(files{"solutions/twice.py": "1 / 0"}),
		"valid.py": edited(standard, "gen 7", "gen 70"), // It is too large for its group.
	} {
		p, spool := readSound(t, f)
		err := p.Generate(t.Context(), upload.Jury{Slot: slot, Spool: spool, Blobs: spool, Revision: &p.Revision})
		got := fmt.Sprint(err)
		if err == nil {
			report, err := p.Verify(t.Context(), slot, spool, []string{"python"}, nil)
			got = fmt.Sprint(report.Errors, err)
		}
		if !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAnInteractiveAnswerIsWhatTheInteractorWritesDown(t *testing.T) {
	p, spool := readSound(t, interactive.Without("tests/01.a", "tests/02.a"))
	if err := p.Generate(t.Context(), upload.Jury{Slot: judgetest.Slot(t, "python"), Spool: spool, Blobs: spool, Revision: &p.Revision}); err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "tests", []string{"01 sample 1\n>said 2", "02 hidden 5\n>said 10"}, describeTests(t, spool, p.Revision.Tests))
}
