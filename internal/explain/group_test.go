package explain

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/airjudge/airjudge/internal/domain/grouping"
	"github.com/airjudge/airjudge/internal/domain/grouping/groupingtest"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/engine/builtin"
)

// class is a problem with the groups of the models that have been sent to it.
type class struct {
	t       *testing.T
	problem builtin.Problem
	store   groupingtest.Store
	// isValid narrows the inputs, as a new revision may. It is nil at first.
	isValid  func(text string) bool
	revision int
	sent     int
}

func newClass(t *testing.T, slug string) *class {
	t.Parallel()
	i := slices.IndexFunc(problems, func(p builtin.Problem) bool { return p.Slug == slug })
	return &class{t: t, problem: problems[i]}
}

// narrowedOracle refuses some of the inputs that were stored before.
type narrowedOracle struct {
	Oracle
	isValid func(string) bool
}

func (o narrowedOracle) Validate(ctx context.Context, text []byte) (Input, error) {
	if !o.isValid(string(text)) {
		return nil, &engine.InputError{Message: "no longer valid"}
	}
	return o.Oracle.Validate(ctx, text)
}

func (c *class) runner(program model) runFunc {
	return func(ctx context.Context, in Input, answer string, limit time.Duration) (submission.TestResult, error) {
		return program.run(ctx, parse(c.t, c.problem.Engine, string(in.Canonical())), answer, limit)
	}
}

// explain gives each program a search of its own, as another source would.
func (c *class) explain(program model, lang string) GroupRequest {
	c.t.Helper()
	c.sent++
	request := graded(c.t, c.problem, program)
	request.Program = submission.Program{Language: lang, Source: fmt.Append(nil, c.sent)}
	request.Runs = &Runs{}
	request.Unhurried = true
	x, err := investigate(c.t.Context(), nil, request, program.run)
	if err != nil {
		c.t.Fatal(err)
	}
	if c.isValid != nil {
		request.Oracle = narrowedOracle{request.Oracle, c.isValid}
	}
	return GroupRequest{Request: request, Explanation: x, Digest: fmt.Append(nil, c.revision), Store: &c.store}
}

func (c *class) sendIn(lang string, program model) grouping.Placement {
	c.t.Helper()
	request := c.explain(program, lang)
	if reason, isRuledOut := Ungroupable(request.Explanation); isRuledOut {
		return grouping.Placement{Reason: reason}
	}
	placement, err := groupWith(c.t.Context(), nil, request, c.runner(program))
	if err != nil {
		c.t.Fatal(err)
	}
	return placement
}

func (c *class) expect(what string, program model, want grouping.Placement) {
	c.t.Helper()
	if got := c.sendIn("c", program); got != want {
		c.t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func inGroup(id int64) grouping.Placement { return grouping.Placement{GroupID: id} }

func printing(output string) func(engine.Input) string {
	return func(engine.Input) string { return output }
}

// header reads a number of an input's first line.
func header(in engine.Input, position int) int {
	line, _, _ := strings.Cut(string(in.Canonical()), "\n")
	number, _ := strconv.Atoi(strings.Fields(line)[position])
	return number
}

func columnsOver(limit int) func(engine.Input) bool {
	return func(in engine.Input) bool { return header(in, 1) > limit }
}

func TestAFaultHasOneGroupInEveryLanguage(t *testing.T) {
	c := newClass(t, "warm-air")
	mistakes := c.problem.Engine.Mistakes()[:3]
	for i, m := range mistakes {
		c.expect(m.ID, instant(m.Answer), inGroup(int64(i+1)))
	}
	slowAndSpaced := func(in engine.Input) (string, time.Duration) {
		if mistakes[1].ShowsOn(in) {
			return " " + mistakes[1].Answer(in) + " \r", 90 * time.Millisecond
		}
		return in.Answer(), 90 * time.Millisecond
	}
	if got := c.sendIn("java", slowAndSpaced); got != inGroup(2) {
		t.Errorf("in Java: got %+v", got)
	}
}

func TestFaultsThatNoProbeShowsAreToldApart(t *testing.T) {
	c := newClass(t, "fine-dust")
	isWide := func(limit int) func(engine.Input) bool {
		return func(in engine.Input) bool { return header(in, 1) > limit && header(in, 0) > 44 }
	}
	c.expect("the first", where(isWide(45), offByOne, engine.Input.Answer), inGroup(1))
	c.expect("another output", where(isWide(45), printing("7"), engine.Input.Answer), inGroup(2))
	c.expect("another bound", where(isWide(44), offByOne, engine.Input.Answer), inGroup(3))
	c.expect("the first again", where(isWide(45), offByOne, engine.Input.Answer), inGroup(1))
	for _, group := range c.store.Groups {
		if pattern := grouping.Pattern(group.Results); pattern != strings.Repeat("r", probeCount) {
			t.Errorf("the probes show the fault: %s", pattern)
		}
	}
}

func TestACrashTellsOnlyWhereItIsTheException(t *testing.T) {
	c := newClass(t, "warm-air")
	c.expect("on wide rooms", where(columnsOver(17), printing(crash), engine.Input.Answer), inGroup(1))
	c.expect("on narrower ones too", where(columnsOver(16), printing(crash), engine.Input.Answer), inGroup(2))
	c.expect("on wide rooms again", where(columnsOver(17), printing(crash), engine.Input.Answer), inGroup(1))
	c.expect("on most", where(columnsOver(4), printing(crash), engine.Input.Answer), grouping.Placement{Reason: grouping.ThinEvidence})
}

func TestProgramsThatShowTooLittleAreInNoGroup(t *testing.T) {
	c := newClass(t, "warm-air")
	uniform := grouping.Placement{Reason: grouping.Uniform}
	c.expect("crashes", instant(printing(crash)), uniform)
	c.expect("prints nothing", instant(printing("")), uniform)
	c.expect("prints 101", instant(printing("101")), uniform)

	sample := string(c.problem.Tests[slices.IndexFunc(c.problem.Tests, func(test builtin.Test) bool { return test.Name == "sample-01" })].Input)
	isSample := func(in engine.Input) bool { return string(in.Canonical()) == sample }
	c.expect("fails on one input", where(isSample, offByOne, engine.Input.Answer), grouping.Placement{Reason: grouping.ThinEvidence})

	runs := 0
	c.expect("varies", instant(func(engine.Input) string {
		runs++
		return strconv.Itoa(-runs)
	}), grouping.Placement{Reason: grouping.Nondeterministic})
	c.expect("hangs on some", func(in engine.Input) (string, time.Duration) {
		if header(in, 1) > 8 {
			return "", forever
		}
		return offByOne(in), time.Millisecond
	}, grouping.Placement{Reason: grouping.TooSlow})
	if len(c.store.Groups) > 0 {
		t.Errorf("there are %d groups", len(c.store.Groups))
	}
}

func TestAProblemWithFewProbesCallsNoProgramUniform(t *testing.T) {
	c := newClass(t, "warm-air")
	c.expect("at first", instant(offByOne), inGroup(1))
	c.store.Sets[0].Probes = c.store.Sets[0].Probes[:4]
	c.expect("with 4 probes", instant(offByOne), grouping.Placement{Reason: grouping.FewProbes})
}

func TestAProgramIsGroupedWithoutTheRunsOfItsExplanation(t *testing.T) {
	c := newClass(t, "warm-air")
	program := where(columnsOver(17), offByOne, engine.Input.Answer)
	request := c.explain(program, "c")
	request.Runs = nil
	var runs [2]int
	for i := range runs {
		got, err := groupWith(t.Context(), nil, request, c.runner(func(in engine.Input) (string, time.Duration) {
			runs[i]++
			return program(in)
		}))
		if err != nil || got != inGroup(1) {
			t.Fatalf("got %+v and %v", got, err)
		}
	}
	if most := probeCount + len(c.store.Groups[0].Witnesses); runs[1] > most {
		t.Errorf("joining took %d runs, for %d probes and witnesses", runs[1], most)
	}
}

func TestAGroupsSentenceIsNotSaidToExplainTheFailingInput(t *testing.T) {
	x := submission.Explanation{
		Outcome: submission.OutcomeCounterexample, Counterexample: &submission.Counterexample{Verdict: submission.RuntimeError},
		Taught: &submission.Taught{ID: 1, Summary: "Walls stop the air."},
	}
	if got := Describe(nil, x, "en").Summary; !strings.Contains(got, "crashes on this input") || !strings.Contains(got, "programs that behave as this one does") {
		t.Errorf("got %q", got)
	}
}

func TestAGroupOutlivesARevisionWhileMostOfItsInputsHold(t *testing.T) {
	c := newClass(t, "warm-air")
	c.expect("at first", instant(offByOne), inGroup(1))
	probes := c.store.Sets[0].Probes
	without := func(count int) {
		c.revision++
		c.isValid = func(text string) bool {
			return !slices.ContainsFunc(probes[:count], func(p grouping.Probe) bool { return p.Input == text })
		}
	}
	without(5)
	// It would differ on the inputs that are gone.
	isGone := func(in engine.Input) bool { return !c.isValid(string(in.Canonical())) }
	c.expect("with 5 probes gone", where(isGone, printing(crash), offByOne), inGroup(1))
	without(30)
	c.expect("with 30 gone", instant(offByOne), inGroup(2))
	first := c.store.Sets[1]
	last := c.store.Sets[2]
	if first.Series != 1 || !first.Probes[0].Void || last.Series == 1 {
		t.Errorf("the series are %d and %d", first.Series, last.Series)
	}
}

func TestAGroupOutlivesTheLossOfEveryProbeThatItFails(t *testing.T) {
	c := newClass(t, "warm-air")
	program := where(columnsOver(8), offByOne, engine.Input.Answer)
	c.expect("at first", program, inGroup(1))
	gone := map[string]bool{}
	for i, result := range c.store.Groups[0].Results {
		gone[c.store.Sets[0].Probes[i].Input] = result.Mark == grouping.Wrong
	}
	c.revision++
	c.isValid = func(text string) bool { return !gone[text] }
	c.expect("without them", program, inGroup(1))
}

func TestSpreadKeepsTheEndsAndRepeatsNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		items := make([]int, rapid.IntRange(1, 200).Draw(t, "items"))
		for i := range items {
			items[i] = i
		}
		count := rapid.IntRange(2, 20).Draw(t, "count")
		picked := slices.Compact(slices.Clone(spread(items, count)))
		if len(picked) != min(count, len(items)) || picked[0] != 0 || picked[len(picked)-1] != len(items)-1 {
			t.Fatalf("got %v", picked)
		}
	})
}
