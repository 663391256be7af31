package judge_test

import (
	"context"
	"crypto/rand"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/scoring"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/judgetest"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

type files = map[string]string

func newChecker(blobs blob.Memory, protocol problem.Protocol, id string, contents files) *problem.Checker {
	checker := &problem.Checker{Protocol: protocol, Program: problem.Program{Language: id}}
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		checker.Files = append(checker.Files, problem.File{Name: name, Content: blobs.Add([]byte(contents[name]))})
	}
	return checker
}

func checkAnswer(t *testing.T, slot *runner.Slot, blobs blob.Source, revision *problem.Revision, output string) submission.Result {
	t.Helper()
	revision.Tests[0].Visibility = problem.Open
	result, err := judge.Answers(t.Context(), blobs, revision, []submission.Answer{answerTo(revision.Tests[0], output)}, judge.AnswerOptions{Slot: slot})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// Each of these accepts a number within 1 of the answer.
const (
	nearInC = `#include <stdio.h>
#include "lib/near.h"
int main(int argc, char **argv) { int answer, output; fscanf(fopen(argv[2], "r"), "%d", &answer); scanf("%d", &output); return near(answer, output) ? 42 : 43; }`
	nearInPython = "import sys\nfrom near import near\nsys.exit(42 if near(int(open(sys.argv[2]).read()), int(input())) else 43)\n"
	nearModule   = "def near(a, b):\n    return abs(a - b) <= 1\n"
	nearInJava   = `public class Check { public static void main(String[] a) throws Exception {
	System.exit(Near.near(new java.util.Scanner(new java.io.File(a[1])).nextInt(), new java.util.Scanner(System.in).nextInt()) ? 42 : 43); } }`
)

func TestCheckersAsPackagesHoldThem(t *testing.T) {
	host := judgetest.Host(t, "c", "cpp", "python", "java")
	inC := files{"check.c": nearInC, "lib/near.h": "int near(int, int);", "lib/near.c": "int near(int a, int b) { return a - b <= 1 && b - a <= 1; }"}
	with := func(base files, name, content string) files {
		all := maps.Clone(base)
		all[name] = content
		return all
	}
	for name, c := range map[string]struct {
		id    string
		files files
	}{
		"sources and headers": {"c", inC},
		"a Python package":    {"python", files{"__main__.py": nearInPython, "near.py": nearModule, "README": "x"}},
		"Java classes":        {"java", files{"Check.java": nearInJava, "Near.java": "class Near { static boolean near(int a, int b) { return Math.abs(a - b) <= 1; } }"}},
		"a build script":      {"", with(inC, "build", "#!/bin/sh\r\ncc -o run check.c lib/near.c\r\n")},
		"a recorded path":     {"", with(inC, "build", "cc -o check check.c lib/near.c\necho \"exec $PWD/check \\\"\\$@\\\"\" >run\n")},
		"a run script":        {"", files{"run": "#!/bin/sh\nexec python3 \"$(dirname \"$0\")/check.py\" \"$@\"\n", "check.py": nearInPython, "near.py": nearModule}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			slot := judgetest.Acquire(t, host)
			blobs, revision := judgetest.SumProblem()
			// A new file makes a new checker, which no earlier run has left in the cache.
			revision.Checker = newChecker(blobs, problem.Kattis, c.id, with(c.files, "unique.txt", rand.Text()))
			if result := checkAnswer(t, slot, blobs, revision, "43"); result.Verdict != submission.Accepted {
				t.Errorf("a near answer gave %+v", result)
			}
			built := withoutFiles{blobs, revision.Checker}
			if result := judgetest.Grade(t, slot, built, revision, "python", "print(44)"); result.Verdict != submission.WrongAnswer {
				t.Errorf("a far program gave %+v", result)
			}
		})
	}
}

// withoutFiles has lost a checker's sources, so it cannot be built again.
type withoutFiles struct {
	blob.Source
	checker *problem.Checker
}

func (w withoutFiles) Open(ctx context.Context, ref blob.Ref) (io.ReadCloser, error) {
	if slices.ContainsFunc(w.checker.Files, func(f problem.File) bool { return f.Content == ref }) {
		return nil, io.ErrUnexpectedEOF
	}
	return w.Source.Open(ctx, ref)
}

func TestWhatCheckersSay(t *testing.T) {
	host := judgetest.Host(t, "cpp", "python")
	judge.HurryCheckers(t, 500*time.Millisecond)
	slot := judgetest.Acquire(t, host)
	const kattis, testlib = problem.Kattis, problem.Testlib
	const accepted, wrong, fault = submission.Accepted, submission.WrongAnswer, submission.JudgeError
	scored := &scoring.Scheme{Groups: []scoring.Group{{Points: 100, Aggregation: scoring.Sum}}}
	passFail := &scoring.Scheme{Groups: []scoring.Group{{Points: 100}}}
	for _, c := range []struct {
		protocol      problem.Protocol
		script        string
		scoring       *scoring.Scheme
		want          submission.Verdict
		score         float64
		message, jury string
	}{
		{protocol: kattis, script: `echo $(cat $1 $2 -) $4 $5 >$3judgemessage.txt; echo close >$3teammessage.txt; exit 43`, want: wrong, jury: "20 22 42 given flag own", message: "close"},
		{protocol: kattis, script: `test -e $3judgemessage.txt || exit 42`, want: accepted},
		{protocol: kattis, script: `echo oops >&2`, want: fault, jury: "exited with 0"},
		{protocol: kattis, script: `kill -SEGV $$`, want: fault, jury: "SIGSEGV"},
		{protocol: kattis, script: `while :; do :; done`, want: fault, jury: "CPU time"},
		{protocol: kattis, script: `echo 30.5 >$3score.txt; exit 42`, scoring: scored, want: accepted, score: 30.5},
		{protocol: kattis, script: `echo 0.25 >$3score_multiplier.txt; exit 42`, scoring: scored, want: accepted, score: 25},
		{protocol: kattis, script: `echo 1 >$3score.txt; exit 43`, scoring: scored, want: fault, jury: "rejected"},
		{protocol: kattis, script: `echo many >$3score.txt; exit 42`, scoring: scored, want: fault, jury: "number"},
		{protocol: kattis, script: `echo nan >$3score.txt; exit 42`, scoring: scored, want: fault, jury: "NaN"},
		{protocol: testlib, script: `echo ok $# $(cat $1 $2) $(cat $3) >&2`, want: accepted, jury: "ok 3 20 22 given 42"},
		{protocol: testlib, script: `exit 1`, want: wrong},
		{protocol: testlib, script: `exit 2`, want: wrong},
		{protocol: testlib, script: `echo FAIL bad answer >&2; exit 3`, want: fault, jury: "FAIL bad answer"},
		{protocol: testlib, script: `exit 42`, want: fault, jury: "exited with 42"},
		{protocol: testlib, script: `echo points 12.5 nearly >&2; exit 7`, scoring: scored, want: accepted, score: 12.5},
		{protocol: testlib, script: `echo points 5 >&2; exit 7`, want: fault, jury: "no scoring"},
		{protocol: testlib, script: `echo points 0 >&2; exit 7`, want: wrong},
		{protocol: testlib, script: `echo points 0 none >&2; exit 7`, scoring: passFail, want: wrong},
		{protocol: testlib, script: `echo points -2 >&2; exit 7`, scoring: scored, want: wrong},
		{protocol: testlib, script: `echo points 40 >&2; exit 7`, scoring: passFail, want: fault, jury: "pass-fail"},
		{protocol: testlib, script: `echo points 101 >&2; exit 7`, scoring: scored, want: fault, jury: "worth 100"},
		{protocol: testlib, script: `echo points 3 read >&2; seq 30000 >&2; printf 'points 40\r\n' >&2; exit 7`, scoring: scored, want: accepted, score: 40},
		{protocol: testlib, script: `echo 40 >&2; exit 7`, scoring: scored, want: fault, jury: "no line"},
		{protocol: testlib, script: `echo 'partially correct (0) none' >&2`, scoring: passFail, want: wrong},
		{protocol: testlib, script: `echo 'partially correct (0) none' >&2; exit 50`, want: wrong},
		{protocol: testlib, script: `echo 'partially correct (1) some' >&2; exit 1`, scoring: scored, want: fault, jury: "quitp"},
		{protocol: kattis, script: `echo 0 >$3score_multiplier.txt; exit 42`, scoring: passFail, want: fault, jury: "pass-fail"},
		{protocol: kattis, script: `echo 0 >$3score.txt; exit 42`, want: fault, jury: "no scoring"},
	} {
		blobs, revision := judgetest.SumProblem()
		revision.Checker = newChecker(blobs, c.protocol, "", files{"run": c.script})
		revision.Scoring = c.scoring
		revision.ValidatorFlags = "flag"
		revision.Tests[0].ValidatorArgs = []string{"own"}
		result := checkAnswer(t, slot, blobs, revision, "given")
		test := result.Tests[0]
		if result.Verdict != c.want || test.Message != c.message || !strings.Contains(test.JuryMessage, c.jury) ||
			(result.Fault != "") != (c.want == fault) || c.scoring != nil && c.want != fault && (result.Score == nil || *result.Score != c.score) {
			t.Errorf("%s `%s` gave %+v", c.protocol, c.script, result)
		}
	}
}

func TestCheckersThatDoNotBuild(t *testing.T) {
	slot := judgetest.Slot(t, "cpp", "python")
	for want, c := range map[string]struct {
		id    string
		files files
	}{
		"Add testlib.h":             {"cpp", files{"check.cpp": `#include "testlib.h"`}},
		"no file ends in .py":       {"python", files{"a.txt": "", "b.txt": ""}},
		"left no file called run":   {"", files{"build": "true"}},
		"no script called build":    {"", files{"a.txt": ""}},
		"cannot be the name":        {"", files{"run": "", "../run": ""}},
		"more than 256 MiB of file": {"", files{"build": "truncate -s 300M run"}},
	} {
		blobs, revision := judgetest.SumProblem()
		revision.Checker = newChecker(blobs, problem.Testlib, c.id, c.files)
		if ok, output, err := judge.BuildChecker(t.Context(), slot, blobs, revision.Checker); ok || err != nil || !strings.Contains(output, want) {
			t.Errorf("want %q; got %v, %q, %v", want, ok, output, err)
		}
	}
	blobs, revision := judgetest.SumProblem()
	revision.Checker = newChecker(blobs, problem.Kattis, "python", files{"check.py": "("})
	revision.Tests = slices.Repeat(revision.Tests, 2)
	if result := judgetest.Grade(t, slot, blobs, revision, "python", "print(42)"); judgetest.Summary(result) != "judge_error: sum=judge_error sum=skipped" || !strings.Contains(result.Fault, "SyntaxError") {
		t.Errorf("got %+v", result)
	}
}

func TestASubmissionCannotFindWhatACheckerWasShown(t *testing.T) {
	slot := judgetest.Slot(t, "cpp", "python")
	blobs, revision := judgetest.SumProblem()
	revision.Checker = newChecker(blobs, problem.Testlib, "", files{"run": `cp $3 /tmp/answer; cat $2 >&2; test "$(cat $2)" = "[]"`})
	revision.Tests = slices.Repeat(revision.Tests, 2)
	if result := judgetest.Grade(t, slot, blobs, revision, "python", `import glob; print(glob.glob("/*/answer") + glob.glob("/*/run"))`); result.Verdict != submission.Accepted {
		t.Errorf("got %+v", result)
	}
}

func TestNeeds(t *testing.T) {
	blobs := blob.Memory{}
	for want, checker := range map[string]*problem.Checker{
		"":                nil,
		"go":              newChecker(blobs, problem.Kattis, "go", files{"a.go": "", "gen.py": ""}),
		"cpp java python": newChecker(blobs, problem.Kattis, "", files{"run": "", "A.java": "", "b.py": ""}),
	} {
		if got := strings.Join(judge.NeedsOf(checker), " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestACheckersPointsForAnswersAreScaledToTheOpenTests(t *testing.T) {
	slot := judgetest.Acquire(t, judgetest.Host(t, "cpp", "python"))
	for points, want := range map[string]float64{"50": 100, "20": 40} {
		blobs, revision := judgetest.SumProblem()
		revision.Tests = []problem.Test{judgetest.NewTest(blobs, "open", problem.Open, "1", "1"), judgetest.NewTest(blobs, "hidden", problem.Hidden, "2", "2")}
		revision.Scoring = &scoring.Scheme{Groups: []scoring.Group{{Points: 100, Aggregation: scoring.Sum}}}
		revision.Checker = newChecker(blobs, problem.Testlib, "", files{"run": "echo points " + points + " >&2; exit 7"})
		result := checkAnswer(t, slot, blobs, revision, "1")
		if result.Score == nil || *result.Score != want {
			t.Errorf("%s points of 50 gave %+v, want the score %v", points, result, want)
		}
	}
}
