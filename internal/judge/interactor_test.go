package judge_test

import (
	"cmp"
	"context"
	"os"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/judgetest"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

// interactive has one test, whose input is 625.
func interactive(protocol problem.Protocol, visibility problem.Visibility, interactorInC string) (blob.Memory, *problem.Revision) {
	blobs := blob.Memory{}
	return blobs, &problem.Revision{
		Tests:      []problem.Test{judgetest.NewTest(blobs, "one", visibility, "625\n", "625\n")},
		Limits:     problem.Limits{TimeMS: 100, MemoryMiB: 64, OutputMiB: 2},
		Interactor: newChecker(blobs, protocol, "c", files{"talk.c": interactorInC}),
	}
}

func compileC(t *testing.T, slot *runner.Slot, source string) *runner.Executable {
	t.Helper()
	built, err := slot.Compile(t.Context(), submission.Program{Language: "c", Source: []byte(source)})
	if built.Executable == nil {
		t.Fatalf("%v: %s", err, built.Output)
	}
	t.Cleanup(func() { _ = built.Executable.Close() })
	return built.Executable
}

// keepEveryCoreBusy spins until the test ends.
func keepEveryCoreBusy(t *testing.T) {
	cores := runtime.NumCPU()
	before := runtime.GOMAXPROCS(2 * cores)
	t.Cleanup(func() { runtime.GOMAXPROCS(before) })
	for range cores {
		go func(ctx context.Context) {
			for ctx.Err() == nil {
				continue
			}
		}(t.Context())
	}
}

// AIRJUDGE_TEST_ROUNDS sets how often each case is run, as a sample and as a hidden test in turn.
func TestTheVerdictFollowsWhoEndedFirst(t *testing.T) {
	host := judgetest.Host(t, "c")
	rounds, err := strconv.Atoi(cmp.Or(os.Getenv("AIRJUDGE_TEST_ROUNDS"), "2"))
	if err != nil {
		t.Fatal(err)
	}
	cases := map[string]struct {
		statements string
		want       submission.Verdict
	}{
		"searches":                       {`search();`, submission.Accepted},
		"never flushes":                  {`flushes = 0; search();`, submission.TimeLimit},
		"crashes without finishing":      {`ask(1); abort();`, submission.RuntimeError},
		"finds it, then crashes":         {`search(); abort();`, submission.RuntimeError},
		"finds it, then spins":           {`search(); for (;;);`, submission.TimeLimit},
		"guesses 0, then spins":          {`puts("0"); fflush(stdout); for (;;);`, submission.WrongAnswer},
		"guesses 0, crashes at the end":  {`ask(0);`, submission.WrongAnswer},
		"guesses 0, crashes at once":     {`puts("0"); fflush(stdout); abort();`, submission.WrongAnswer},
		"exits in silence":               {``, submission.WrongAnswer},
		"floods":                         {`for (;;) puts("1");`, submission.WrongAnswer},
		"finds it, then talks and reads": {`search(); printf("%1500000s", ""); while (getchar() != EOF);`, submission.Accepted},
	}
	programs := map[string]*runner.Executable{}
	for name, c := range cases {
		programs[name] = compileC(t, judgetest.Acquire(t, host), judgetest.Guesser(c.statements))
	}
	keepEveryCoreBusy(t)
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			slot := judgetest.Acquire(t, host)
			for round := range rounds {
				visibility := []problem.Visibility{problem.Hidden, problem.Sample}[round%2]
				blobs, revision := interactive(problem.Kattis, visibility, judgetest.GuessInteractor)
				// CPU time drifts on a starved host, so only those that are to use it up have the shortest limit.
				if !strings.Contains(name, "spins") {
					revision.Limits.TimeMS = 400
				}
				got, err := judge.RunTest(t.Context(), slot, blobs, revision, programs[name], revision.Tests[0])
				hinted := strings.Contains(got.Detail+got.Hint, "fflush(stdout)")
				if err != nil || got.Verdict != c.want || hinted != (name == "never flushes") || visibility == problem.Hidden && got.Transcript+got.Hint != "" {
					t.Fatalf("round %d: want %s, got %+v and %v", round, c.want, got, err)
				}
			}
		})
	}
}

func TestInteractorsOfEveryTemper(t *testing.T) {
	host := judgetest.Host(t, "c")
	inC := func(statements string) string {
		return "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint main(int argc, char **argv) { int n; " + statements + " }"
	}
	const hoardsALine = `char *line = malloc(4 << 20); return scanf("%4000000s", line) == 1 && line[3999999] ? 1 : 43;`
	for name, c := range map[string]struct {
		interactor, program string
		want                submission.Verdict
		says                string
	}{
		"one that works for longer than the program may": {
			`while (clock() < 1.5 * CLOCKS_PER_SEC); puts("7"); fflush(stdout); return scanf("%d", &n) == 1 && n == 7 ? 42 : 43;`,
			`scanf("%d", &n); printf("%d\n", n);`, submission.Accepted, "",
		},
		"one that talks on after the program has gone": {`while (getchar() != EOF); printf("%3000000s", ""); return 42;`, ``, submission.Accepted, ""},
		"one that exits with 0":                        {`return 0;`, `for (;;);`, submission.JudgeError, "the interactor exited with 0"},
		"one that accepts a program that then sleeps":  {`printf("%9s", ""); return 42;`, `while (getchar() != EOF); system("sleep 9");`, submission.TimeLimit, ""},
		"one that crashes":                             {`abort();`, `getchar();`, submission.JudgeError, "SIGABRT"},
		"one that ignores a crashed program":           {`for (;;);`, `abort();`, submission.RuntimeError, ""},
		"both write and neither reads":                 {`printf("%3000000s", ""); return 43;`, `printf("%1500000s", "");`, submission.TimeLimit, ""},
		"one that a flood breaks":                      {hoardsALine, `for (;;) fputs("0000000000000000000000000000000000000000", stdout);`, submission.OutputLimit, ""},
		"one whose input the program looks for": {
			`return scanf("%d", &n) == 1 && n == 0 ? 42 : 43;`, `printf("%d\n", fopen("/data/input", "r") || fopen("/data/answer", "r"));`, submission.Accepted, "",
		},
		"one that asks for a pass that there is not": {`fclose(fopen("nextpass.in", "w")); return 42;`, ``, submission.JudgeError, "nextpass.in"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			blobs, revision := interactive(problem.Kattis, problem.Hidden, inC(c.interactor))
			got := judgetest.Grade(t, judgetest.Acquire(t, host), blobs, revision, "c", inC(c.program))
			if got.Verdict != c.want || !strings.Contains(got.Fault, c.says) || c.want == submission.Accepted && got.Tests[0].Usage.CPUMS > revision.Limits.TimeMS {
				t.Errorf("want %s, got %+v", c.want, got)
			}
		})
	}
}

func TestBothSidesShareOneCoreUntilTheDialogueEnds(t *testing.T) {
	const start = `#define _GNU_SOURCE
#include <sched.h>
#include <stdio.h>
int main(void) { int cores, core; cpu_set_t set; sched_getaffinity(0, sizeof set, &set); `
	slot := judgetest.Slot(t, "c")
	blobs, revision := interactive(problem.Kattis, problem.Sample,
		start+`scanf("%d %d", &cores, &core); return cores == 1 && CPU_COUNT(&set) == 1 && core == sched_getcpu() ? 42 : 43; }`)
	if got := judgetest.Grade(t, slot, blobs, revision, "c", start+`printf("%d %d\n", CPU_COUNT(&set), sched_getcpu()); }`); got.Verdict != submission.Accepted {
		t.Errorf("in a dialogue: %+v", got)
	}
	revision.Interactor = nil
	revision.Tests = []problem.Test{judgetest.NewTest(blobs, "one", problem.Sample, "", strconv.Itoa(runtime.NumCPU()))}
	if got := judgetest.Grade(t, slot, blobs, revision, "c", start+`printf("%d\n", CPU_COUNT(&set)); }`); got.Verdict != submission.Accepted {
		t.Errorf("after it: %+v", got)
	}
}

func TestASampleKeepsTheStartOfItsDialogue(t *testing.T) {
	slot := judgetest.Slot(t, "c")
	blobs, revision := interactive(problem.Kattis, problem.Sample, judgetest.GuessInteractor)
	got := judgetest.Grade(t, slot, blobs, revision, "c", judgetest.Guesser(`search();`)).Tests[0]
	if want := ">500\n<higher\n>750\n<lower\n>625\n<correct\n"; got.Transcript != want || got.TranscriptTruncated {
		t.Errorf("got %+v", got)
	}
	got = judgetest.Grade(t, slot, blobs, revision, "c", judgetest.Guesser(`search(); for (int i = 0; i < 9000; i++) puts("가\xff");`)).Tests[0]
	if size := len(got.Transcript); !got.TranscriptTruncated || size > 16<<10 || size < 15<<10 || !strings.Contains(got.Transcript, "\n>가\ufffd\n") {
		t.Errorf("got %d bytes: %.100q", size, got.Transcript)
	}
}

// copyingInteractor speaks testlib's protocol, and leaves all judging of a number to the checker.
const copyingInteractor = `#include <stdio.h>
int main(int argc, char **argv) {
	int n;
	puts("?");
	fflush(stdout);
	if (scanf("%d", &n) != 1) return 2;
	fprintf(fopen(argv[2], "w"), "%d\n", n);
	return n == 3 ? 3 : 0;
}`

func TestATestlibInteractorIsFollowedByTheChecker(t *testing.T) {
	slot := judgetest.Slot(t, "c")
	const withinOne = `#include <stdio.h>
int main(int argc, char **argv) { int a, b; fscanf(fopen(argv[2], "r"), "%d", &a); fscanf(fopen(argv[3], "r"), "%d", &b); return a - b > 1 || b - a > 1; }`
	for reply, want := range map[string][2]submission.Verdict{
		"625": {submission.Accepted, submission.Accepted},
		"626": {submission.WrongAnswer, submission.Accepted},
		"700": {submission.WrongAnswer, submission.WrongAnswer},
		"no":  {submission.WrongAnswer, submission.WrongAnswer},
		"3":   {submission.JudgeError, submission.JudgeError},
	} {
		program := compileC(t, slot, "#include <stdio.h>\nint main() { getchar(); puts(\""+reply+"\"); }")
		blobs, revision := interactive(problem.Testlib, problem.Hidden, copyingInteractor)
		for i, checker := range []*problem.Checker{nil, newChecker(blobs, problem.Testlib, "c", files{"check.c": withinOne})} {
			revision.Checker = checker
			if got, err := judge.RunTest(t.Context(), slot, blobs, revision, program, revision.Tests[0]); err != nil || got.Verdict != want[i] {
				t.Errorf("%s, with %d checkers: want %s, got %+v and %v", reply, i, want[i], got, err)
			}
		}
	}
}
