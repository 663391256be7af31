package explain

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine/builtin"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/judgetest"
	"github.com/airjudge/airjudge/internal/judge/language"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

func solution(t *testing.T, p builtin.Problem, name string) submission.Program {
	t.Helper()
	source, err := os.ReadFile(filepath.Join("..", "..", "testdata", "solutions", p.Slug, name))
	if err != nil {
		t.Fatal(err)
	}
	lang, _ := language.ByExtension(name)
	return submission.Program{Language: lang.ID, Source: source}
}

func gradeAndExplain(t *testing.T, slot *runner.Slot, request Request) submission.Explanation {
	t.Helper()
	result, err := judge.Grade(t.Context(), slot, request.Blobs, request.Revision, request.Program, nil)
	if err != nil || !Explains(result.Verdict) {
		t.Fatalf("got %s: %v%s", result.Verdict, err, result.CompileOutput)
	}
	request.Tests = result.Tests
	request.Unhurried = true
	x, err := Program(t.Context(), slot, request)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

// bench/explain runs all of these programs.
func TestWrongProgramsInTheSandbox(t *testing.T) {
	slot := judgetest.Slot(t, "c")
	for _, c := range []struct {
		problem       builtin.Problem
		file, mistake string
		small         bool
	}{
		{warmAir, "04-exchange-in-place.c", "exchange-in-place", true},
		{warmAir, "17-heater-number-wraps.c", "", false},
		{fineDust, "06-five-does-not-spread.c", "five-does-not-spread", true},
		{fineDust, "12-lowest-purifier-missed.c", "", true},
	} {
		revision, blobs := c.problem.Revision()
		x := gradeAndExplain(t, slot, Request{Oracle: FromEngine(c.problem.Engine), Revision: revision, Blobs: blobs, Program: solution(t, c.problem, "wrong/"+c.file)})
		if x.Outcome != submission.OutcomeCounterexample || x.MistakeID != c.mistake || isSmall(parse(t, c.problem.Engine, x.Counterexample.Input)) != c.small {
			t.Errorf("%s: got %+v with %+v", c.file, x, x.Counterexample)
		}
	}
}

func TestUnusualProgramsInTheSandbox(t *testing.T) {
	slot := judgetest.Slot(t, "c")
	revision, blobs := warmAir.Revision()
	revision.Tests = revision.Tests[:1]
	revision.Limits = problem.Limits{TimeMS: 200, MemoryMiB: 64, OutputMiB: 1}
	for body, want := range map[string]struct {
		outcome submission.Outcome
		verdict submission.Verdict
	}{
		`struct timespec t; timespec_get(&t, TIME_UTC); printf("%ld", t.tv_nsec);`: {submission.OutcomeNondeterministic, submission.WrongAnswer},

		`for (;;) puts("y");`:     {submission.OutcomeCounterexample, submission.OutputLimit},
		`for (volatile int i;;);`: {submission.OutcomeCounterexample, submission.TimeLimit},
	} {
		program := submission.Program{Language: "c", Source: []byte("#include <stdio.h>\n#include <time.h>\nint main() {" + body + "}")}
		x := gradeAndExplain(t, slot, Request{Oracle: FromEngine(warmAir.Engine), Revision: revision, Blobs: blobs, Program: program})
		if x.Outcome != want.outcome || x.Counterexample == nil || x.Counterexample.Verdict != want.verdict {
			t.Errorf("%s: got %+v with %+v", body, x, x.Counterexample)
		}
	}
}

// anyOrderOfTies takes words of one length in any order, so one of the known mistakes is none.
const anyOrderOfTies = `import sys
answer = open(sys.argv[2]).read().split()
output = sys.stdin.read().split()
sys.exit(42 if sorted(output) == sorted(answer) and list(map(len, output)) == list(map(len, answer)) else 43)
`

func TestWordsAreJudgedByTheChecker(t *testing.T) {
	slot := judgetest.Slot(t, "python")
	blobs := blob.Memory{}
	checker := problem.Program{Language: "python", Files: []problem.File{{Name: "check.py", Content: blobs.Add([]byte(anyOrderOfTies))}}}
	revision := &problem.Revision{
		Limits:  problem.DefaultLimits(),
		Checker: &problem.Checker{Protocol: problem.Kattis, Program: checker},
		Tests:   []problem.Test{{Name: "1", Visibility: problem.Hidden, Input: blobs.Add([]byte("c b aa b\n")), Answer: blobs.Add([]byte("b b c aa\n"))}},
	}
	p := Problem{Oracle: wordsOracle{}, Revision: revision, Slot: slot, Blobs: blobs}
	report, err := p.Strength(t.Context(), []Input{words{"c", "b", "aa", "b"}})
	if err != nil || len(report.Missed) != 1 || report.Missed[0].ID != "ties-unsorted" {
		t.Errorf("got %+v: %v", report, err)
	}

	program := submission.Program{Language: "python", Source: []byte("print(*sorted(input().split()), sep='\\n')")}
	x := gradeAndExplain(t, slot, Request{Oracle: wordsOracle{}, Revision: revision, Blobs: blobs, Program: program})
	if x.MistakeID != "length-ignored" || len(strings.Fields(x.Counterexample.Input)) != 2 {
		t.Errorf("got %+v with %+v", x, x.Counterexample)
	}
}

func TestTheJudgeKeepsAShortOutputWhole(t *testing.T) {
	slot := judgetest.Slot(t, "python")
	revision, blobs := warmAir.Revision()
	revision.Tests = revision.Tests[:1]
	result, err := judge.Grade(t.Context(), slot, blobs, revision, submission.Program{Language: "python", Source: []byte("print('가' * 5000)")}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if kept := len(result.Tests[0].Output); kept <= maxWholeOutput {
		t.Errorf("an output was cut to %d bytes, which a diagnosis would take for all of it", kept)
	}
}
