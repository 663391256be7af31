package judge_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/judgetest"
	"github.com/airjudge/airjudge/internal/judge/language"
)

// countdown wants each number less one, which is the next pass's input until it is 0. It counts the passes in a file
// of its own, which must agree with the answer. Given an argument, it is an interactor, and sends the number itself.
const countdown = `#include <stdio.h>
#include <unistd.h>
int main(int argc, char **argv) {
	int n, reply, passes;
	fscanf(fopen(argv[1], "r"), "%d", &n);
	fscanf(fopen(argv[2], "r"), "%d", &passes);
	if (argc > 4) printf("%d\n", n), fflush(stdout);
	if (chdir(argv[3]) || !access("nextpass.in", F_OK)) return 1;
	FILE *tally = fopen(".tally", "a");
	fputc('|', tally);
	if (scanf("%d", &reply) != 1) return 43;
	if (reply == -1) fclose(fopen("nextpass.in", "w"));
	if (reply != n - 1) return 43;
	if (reply == 0) return ftell(tally) == passes ? 42 : 1;
	fprintf(fopen("nextpass.in", "w"), "%d\n", reply);
	return 42;
}`

func TestPasses(t *testing.T) {
	slot := judgetest.Slot(t, "c")
	for name, c := range map[string]struct {
		statements string
		passes     int
		want       submission.Verdict
		transcript string
	}{
		"right":                      {`printf("%d\n", n - 1);`, 3, submission.Accepted, "<3\n>2\n---\n<2\n>1\n---\n<1\n>0\n"},
		"wrong in the second pass":   {`puts("2");`, 3, submission.WrongAnswer, "<3\n>2\n---\n<2\n>2\n"},
		"a crash in the second pass": {`if (n == 2) return 1; puts("2");`, 3, submission.RuntimeError, "<3\n>2\n---\n<2\n"},
		"a file for the next pass": {
			`if (fopen("/tmp/note", "r") || fopen("/program/note", "r")) return 1; fopen("/tmp/note", "w"); fopen("/program/note", "w"); printf("%d\n", n - 1);`,
			3, submission.Accepted, "<3\n",
		},
		"more passes than allowed": {`printf("%d\n", n - 1);`, 2, submission.JudgeError, "<3\n"},
		"a pass after a rejection": {`puts("-1");`, 3, submission.JudgeError, "<3\n"},
	} {
		program := compileC(t, slot, "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); "+c.statements+" }")
		for _, isInteractive := range []bool{false, true} {
			blobs := blob.Memory{}
			revision := &problem.Revision{Limits: problem.DefaultLimits(), Tests: []problem.Test{judgetest.NewTest(blobs, "one", problem.Sample, "3\n", "3\n")}}
			jury := newChecker(blobs, problem.Kattis, "c", files{"count.c": countdown})
			jury.Passes = c.passes
			if isInteractive {
				revision.Interactor = jury
				revision.ValidatorFlags = "talk"
			} else {
				revision.Checker = jury
			}
			got, err := judge.RunTest(t.Context(), slot, blobs, revision, program, revision.Tests[0])
			if err != nil || got.Verdict != c.want || !strings.HasPrefix(got.Transcript, c.transcript) {
				t.Errorf("%s, interactive %v: want %s, got %+v and %v", name, isInteractive, c.want, got, err)
			}
		}
	}
}

func TestAnswersToAnInteractiveProblemCountForNothing(t *testing.T) {
	blobs, revision := interactive(problem.Testlib, problem.Open, copyingInteractor)
	_, err := judge.Answers(t.Context(), blobs, revision, []submission.Answer{answerTo(revision.Tests[0], "625")}, judge.AnswerOptions{})
	if !errors.Is(err, judge.ErrNothingToGrade) {
		t.Errorf("got %v", err)
	}
}

func TestAFasterLanguageIsSuggestedOnlyWhereItWouldHelp(t *testing.T) {
	for _, c := range []struct {
		id      string
		cpuMS   int
		offered bool
		want    bool
	}{{"python", 5001, true, true}, {"python", 5001, false, false}, {"python", 20, true, false}, {"pypy", 5001, true, false}} {
		tests := []submission.TestResult{{Visibility: problem.Hidden, Verdict: submission.TimeLimit, Usage: &submission.Usage{CPUMS: c.cpuMS}}}
		err := judge.SuggestFaster(tests, c.id, problem.Limits{TimeMS: 1000}, func(language.Language) (bool, error) { return c.offered, nil })
		if err != nil || strings.Contains(tests[0].Detail, "PyPy") != c.want {
			t.Errorf("%+v: got %+v and %v", c, tests[0], err)
		}
	}
}
