package explain

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/judgetest"
	"github.com/airjudge/airjudge/internal/judge/runner"
)

// The problem of these tests asks for the largest of n numbers, none of which is 0.
const (
	largestFormat = "n in 1..20000\na[n] in -1000..1000\nrequire count(a == 0) == 0\n"
	largestCTD    = "INT(1, 20000, n) NEWLINE REP(n, SPACE) INT(-1000, 1000, a) ASSERT(a != 0) END NEWLINE"
)

// largest is a program that starts with a value, and does something after it has read each number a.
func largest(start, each string) string {
	return fmt.Sprintf(`#include <stdio.h>
int main(void) {
	int n, a, best = %s;
	if (scanf("%%d", &n) != 1) return 1;
	for (int i = 0; i < n && scanf("%%d", &a) == 1; i++) { if (a > best) best = a; %s }
	printf("%%d\n", best);
}`, start, each)
}

var (
	rightLargest   = largest("-1000", "")
	startsAtZero   = largest("0", "")
	crashesOnEqual = largest("-1000", "static int last; if (a == last) return 3; last = a;")
	// rejectsZero is a validator that only it knows the rule of.
	rejectsZero = strings.Replace(largest("0", "if (a == 0 || a > 1000 || a < -1000) return 43; if (i == n-1) return scanf(\"%d\", &a) == 1 ? 43 : 42;"), `printf("%d\n", best)`, "return 43", 1)
)

type ownProblem struct {
	*testing.T
	slot     *runner.Slot
	blobs    blob.Memory
	revision *problem.Revision
}

func newOwnProblem(t *testing.T, slot *runner.Slot) *ownProblem {
	p := &ownProblem{T: t, slot: slot, blobs: blob.Memory{}}
	p.revision = &problem.Revision{Limits: problem.Limits{TimeMS: 2000, MemoryMiB: 256, OutputMiB: 1}, Tests: []problem.Test{
		judgetest.NewTest(p.blobs, "sample", problem.Sample, "3\n4 9 -2\n", "9\n"),
		judgetest.NewTest(p.blobs, "one", problem.Hidden, "1\r\n-1 \r\n", "-1\n"),
		judgetest.NewTest(p.blobs, "four", problem.Hidden, "4\n-731 -64 -64 -900\n", "-64\n"),
	}}
	p.add("right.c", problem.Solution, rightLargest)
	return p
}

func (p *ownProblem) add(name string, role problem.Role, source string) *problem.JuryProgram {
	program := problem.JuryProgram{Name: name, Role: role, Program: problem.Program{
		Language: "c", Files: []problem.File{{Name: name, Content: p.blobs.Add([]byte(source))}},
	}}
	if role == problem.Validator {
		program.Protocol = problem.Kattis
	}
	p.revision.SetProgram(program)
	return &p.revision.Programs[len(p.revision.Programs)-1]
}

func (p *ownProblem) open(pool []byte) *Programs {
	oracle, err := OpenPrograms(p.Context(), p.slot, p.blobs, p.revision, ProgramOptions{Pool: pool})
	if err != nil {
		p.Fatal(err)
	}
	p.Cleanup(oracle.Close)
	return oracle
}

// request has no limit on the clock, so that what is found does not depend on the machine's load.
func (p *ownProblem) request(oracle *Programs, source string) Request {
	return Request{Oracle: oracle, Revision: p.revision, Blobs: p.blobs, Program: submission.Program{Language: "c", Source: []byte(source)}, Unhurried: true}
}

func (p *ownProblem) expect(x submission.Explanation, input, answer string, verdict submission.Verdict) {
	p.Helper()
	c := x.Counterexample
	if x.Outcome != submission.OutcomeCounterexample || c.Input != input || c.Answer != answer || c.Verdict != verdict {
		p.Errorf("got %+v with %+v, want %q", x, c, input)
	}
}

func TestAProblemsOwnPrograms(t *testing.T) {
	slot := judgetest.Slot(t, "c")

	t.Run("a solution alone is not enough", func(t *testing.T) {
		p := newOwnProblem(t, slot)
		if _, err := OpenPrograms(t.Context(), slot, p.blobs, p.revision, ProgramOptions{}); !errors.Is(err, ErrNoOracle) {
			t.Errorf("got %v", err)
		}
	})

	// The simplest failing input is -1, but a hidden test has those tokens.
	for name, c := range map[string]struct {
		check func(*ownProblem)
		// Only a teacher's format has names that the solver knows. A validator's runs come out of the
		// condition's effort, so with one it takes a quick machine to find any.
		condition string
	}{
		"a format": {func(p *ownProblem) { p.revision.InputFormat = largestFormat }, "^It fails only when the values of a are all negative: "},
		"a script": {
			func(p *ownProblem) { p.add("v.ctd", problem.Validator, largestCTD).Protocol = problem.Checktestdata },
			"^It fails only when (the numbers of line 2 are all|the right answer is) negative: ",
		},
		"a program": {check: func(p *ownProblem) { p.add("v.c", problem.Validator, rejectsZero) }},
	} {
		t.Run("inputs are vetted by "+name, func(t *testing.T) {
			p := newOwnProblem(t, slot)
			c.check(p)
			oracle := p.open(nil)
			x := gradeAndExplain(t, slot, p.request(oracle, startsAtZero))
			p.expect(x, "1\n-2\n", "-2", submission.WrongAnswer)
			if got := findingOf(x, submission.FindingCondition)["en"]; c.condition != "" && !regexp.MustCompile(c.condition).MatchString(got) {
				t.Errorf("got %q, want %s", got, c.condition)
			}
			// It would crash on a lone 0 too, which is not valid.
			p.expect(gradeAndExplain(t, slot, p.request(oracle, crashesOnEqual)), "2\n1 1\n", "1", submission.RuntimeError)
		})
	}

	t.Run("no input is shown on which solutions disagree", func(t *testing.T) {
		p := newOwnProblem(t, slot)
		p.revision.InputFormat = largestFormat
		p.add("shaky.c", problem.Solution, largest("-1000", "if (n == 1 && a != -1) best = 7;")).SlowestMS = 9
		oracle := p.open(nil)
		p.expect(gradeAndExplain(t, slot, p.request(oracle, startsAtZero)), "2\n-1 -1\n", "-1", submission.WrongAnswer)
		if found := oracle.Disagreements(); len(found) != 1 || found[0].Solutions != [2]string{"right.c", "shaky.c"} || found[0].Outputs[1] != "7" {
			t.Errorf("staff hear of %+v", found)
		}
	})

	t.Run("the validator's flags judge", func(t *testing.T) {
		p := newOwnProblem(t, slot)
		p.revision.InputFormat = largestFormat
		p.revision.ValidatorFlags = "float_absolute_tolerance 4.5"
		p.expect(gradeAndExplain(t, slot, p.request(p.open(nil), startsAtZero)), "1\n-5\n", "-5", submission.WrongAnswer)
	})

	t.Run("a pool spares the solution's runs, and only a sentence makes a known mistake", func(t *testing.T) {
		p := newOwnProblem(t, slot)
		p.revision.InputFormat = "n in 1..3\na[n] in -4..2\n"
		p.revision.Tests[0] = judgetest.NewTest(p.blobs, "sample", problem.Sample, "2\n-1 2\n", "2\n")
		p.add("zero.c", problem.WrongSolution, startsAtZero).Summary = problem.Text{"en": "The largest may be negative."}
		p.add("equal.c", problem.WrongSolution, crashesOnEqual)
		pool, err := p.open(nil).BuildPool(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		oracle := p.open(pool)
		for _, in := range oracle.pool {
			if _, err := oracle.Answer(t.Context(), in); err != nil || oracle.isSecret(in.text) {
				t.Fatalf("the pool has %q: %v", in.text, err)
			}
		}
		if len(oracle.pool) < 200 || oracle.spent > 0 {
			t.Errorf("answering the pool's %d inputs took %v", len(oracle.pool), oracle.spent)
		}
		for source, want := range map[string]string{
			largest("1 - 1", ""): "zero.c",
			// This is the known mistake, and another besides.
			largest("0", "if (i == 2 && a == best) best--;"): "",
			crashesOnEqual: "",
		} {
			if x := gradeAndExplain(t, slot, p.request(oracle, source)); x.Counterexample == nil || x.MistakeID != want {
				t.Errorf("got %+v, want the mistake %q", x, want)
			}
		}
	})

	t.Run("a challenge takes the pool by its seed, and keeps a later test secret", func(t *testing.T) {
		p := newOwnProblem(t, slot)
		p.revision.InputFormat = "n in 1..1\na[n] in 1..40\n"
		p.revision.Tests = []problem.Test{judgetest.NewTest(p.blobs, "sample", problem.Sample, "1\n2\n", "2\n")}
		pool, err := p.open(nil).BuildPool(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		challenge := func(seed string, current ...problem.Test) submission.Challenge {
			request := p.request(p.open(pool), largest("0", "if (a == 17) best++;"))
			request.CurrentTests = current
			challenge, err := Challenge(t.Context(), slot, request, []byte(seed))
			if err != nil {
				t.Fatal(err)
			}
			return challenge
		}
		a := challenge("a")
		b := challenge("b")
		if !a.Failed() || !b.Failed() || a.Inputs == b.Inputs {
			t.Errorf("two seeds gave %+v and %+v", a, b)
		}
		if got := challenge("a", judgetest.NewTest(p.blobs, "later", problem.Hidden, "1\r\n17 ", "17\n")); got.Failed() {
			t.Errorf("the solver is shown %+v", got.Counterexample)
		}
	})

	t.Run("only staff get what comes of a hidden test", func(t *testing.T) {
		p := newOwnProblem(t, slot)
		p.revision.InputFormat = "n in 1..4\na[n] in -1000..1e9\n"
		p.revision.Tests[2] = judgetest.NewTest(p.blobs, "magic", problem.Hidden, "3\n5 48151623 8\n", "48151623\n")
		request := p.request(p.open(nil), largest("-1000", "if (a == 48151623) best++;"))
		result, err := judge.Grade(t.Context(), slot, p.blobs, p.revision, request.Program, nil)
		if err != nil {
			t.Fatal(err)
		}
		request.Tests = result.Tests
		request.Progress.Effort = findEffort // A search that has had its effort goes on only briefly.
		if x, err := Program(t.Context(), slot, request); err != nil || x.Outcome != submission.OutcomeNotFound {
			t.Errorf("a solver gets %+v and %v", x.Counterexample, err)
		}
		x, err := ShrinkHidden(t.Context(), slot, request)
		if err != nil {
			t.Fatal(err)
		}
		p.expect(x, "1\n48151623\n", "48151623", submission.WrongAnswer)
	})

	t.Run("wrong solutions measure and strengthen the tests", func(t *testing.T) {
		p := newOwnProblem(t, slot)
		p.revision.InputFormat = largestFormat
		p.add("zero.c", problem.WrongSolution, startsAtZero)
		p.add("five.c", problem.WrongSolution, largest("-1000", "if (i == 3) break;"))
		p.add("short.c", problem.WrongSolution, largest("-1000", "if (i == 19999) return 3;"))
		if report, err := p.open(nil).Strength(t.Context()); err != nil || report.Caught != 1 || len(report.Missed) != 2 || report.Missed[0].ID != "five.c" {
			t.Fatalf("got %+v and %v", report, err)
		}
		// One that is only slow is tried on large inputs alone.
		p.revision.Programs[3].Label = "time_limit_exceeded"
		added, err := p.open(nil).Strengthen(t.Context(), []byte("seed"))
		if err != nil || len(added) != 2 {
			t.Fatalf("got %d tests and %v", len(added), err)
		}
		generated, err := p.open(nil).Generate(t.Context(), 8, []byte("seed"))
		if err != nil || len(generated) != 8 || !strings.HasPrefix(string(generated[7].Input), "20000\n") {
			t.Fatalf("got %d tests and %v", len(generated), err)
		}
		given := p.revision.Tests
		for _, tests := range [][]NewTest{added, generated} {
			p.revision.Tests = given[:3:3]
			for i, test := range tests {
				p.revision.Tests = append(p.revision.Tests, judgetest.NewTest(p.blobs, fmt.Sprint(i), problem.Hidden, string(test.Input), string(test.Answer)))
			}
			if report, err := p.open(nil).Strength(t.Context()); err != nil || report.Caught != 3 {
				t.Errorf("got %+v and %v", report, err)
			}
			if result := judgetest.Grade(t, slot, p.blobs, p.revision, "c", rightLargest); result.Verdict != submission.Accepted {
				t.Errorf("the solution gets %s", judgetest.Summary(result))
			}
		}
	})

	t.Run("no test is generated that the problem has", func(t *testing.T) {
		p := newOwnProblem(t, slot)
		p.revision.InputFormat = "n in 1..1\na[n] in -1..2\n"
		p.revision.Tests = p.revision.Tests[:2]
		p.revision.Tests[0] = judgetest.NewTest(p.blobs, "sample", problem.Sample, "1\n2\n", "2\n")
		generated, err := p.open(nil).Generate(t.Context(), 4, []byte("seed"))
		if err != nil || len(generated) != 2 {
			t.Errorf("of four inputs, two are tests already, but got %q and %v", generated, err)
		}
	})

	t.Run("a solver's own input is read as it was saved", func(t *testing.T) {
		p := newOwnProblem(t, slot)
		p.add("v.ctd", problem.Validator, largestCTD).Protocol = problem.Checktestdata
		oracle := p.open(nil)
		for content, want := range map[string]string{"\ufeff2 \r\n3 8\r\n\r\n": "8", "2\n3 0\n": ""} {
			own, err := oracle.ReadOwnInput(t.Context(), []byte(content))
			if err != nil {
				t.Fatal(err)
			}
			if answer, err := own.Answer(t.Context()); answer != want || err != nil || (own.Invalid == nil) != (want != "") {
				t.Errorf("%q: got %q, %v and %v", content, answer, own.Invalid, err)
			}
		}
	})
}
