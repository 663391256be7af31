package explain

import (
	"context"
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/engine/builtin"
)

// findingOf returns the one finding of a kind, or nil.
func findingOf(x submission.Explanation, kind submission.FindingKind) problem.Text {
	for _, finding := range x.Findings {
		if finding.Kind == kind {
			return finding.Summary
		}
	}
	return nil
}

// studied returns a model's condition, and every input that it was run on, in its grading's public tests or since.
func studied(t *testing.T, p builtin.Problem, program model) (problem.Text, map[string]engine.Input) {
	t.Helper()
	ran := map[string]engine.Input{}
	for _, visibility := range []problem.Visibility{problem.Sample, problem.Open} {
		for _, in := range inputsOf(t, p, visibility) {
			ran[string(in.Canonical())] = in.(engine.Input)
		}
	}
	request := graded(t, p, program)
	request.Unhurried = true
	x, err := investigate(t.Context(), nil, request, func(ctx context.Context, in Input, answer string, limit time.Duration) (submission.TestResult, error) {
		ran[string(in.Canonical())] = parse(t, p.Engine, string(in.Canonical()))
		return program.run(ctx, in, answer, limit)
	})
	if err != nil || x.Counterexample == nil {
		t.Fatalf("got %+v and %v", x, err)
	}
	return findingOf(x, submission.FindingCondition), ran
}

// wrongByChance is wrong by an amount that has no pattern, so that it is no known mistake.
func wrongByChance(in engine.Input) string {
	return strconv.Itoa(in.Play(nil) + 2 + int(chanceOf(in)%7))
}

func chanceOf(in engine.Input) uint32 { return crc32.ChecksumIEEE(in.Canonical()) }

func failsWhere(condition func(engine.Scene) bool) model {
	return where(func(in engine.Input) bool { return condition(in.Scene()) }, wrongByChance, engine.Input.Answer)
}

func TestAConditionIsStatedWithCountsOfRealRuns(t *testing.T) {
	isTall := func(s engine.Scene) bool { return s.Rows > s.Columns }
	summary, ran := studied(t, warmAir, failsWhere(isTall))
	var failed, with, others int
	if _, err := fmt.Sscanf(summary["en"], "It fails only when R is greater than C: on %d of %d such inputs, and on none of %d others.", &failed, &with, &others); err != nil {
		t.Fatalf("got %q: %v", summary["en"], err)
	}
	tall := 0
	for _, in := range ran {
		if isTall(in.Scene()) {
			tall++
		}
	}
	if failed != with || with > tall || others > len(ran)-tall || others < 2*minRefutingRuns {
		t.Errorf("got %q of a program that ran on %d tall rooms and %d others", summary["en"], tall, len(ran)-tall)
	}
	if want := fmt.Sprintf("R이 C보다 클 때만 실패합니다. 그런 입력 %d개 중 %d개에서", with, failed); !strings.HasPrefix(summary["ko"], want) {
		t.Errorf("got %q", summary["ko"])
	}
}

func TestConditions(t *testing.T) {
	for name, c := range map[string]struct {
		program model
		want    string
	}{
		"two properties": {
			failsWhere(func(s engine.Scene) bool { return s.Rows < s.Columns && len(s.Inspected) > 1 }),
			`^It fails only when (R is less than C and more than one cell is inspected|more than one cell is inspected and R is less than C):`,
		},
		"the end of an array": {
			failsWhere(func(s engine.Scene) bool { return len(s.Walls) > 100 }),
			`^It fails only when W is at least 101:`,
		},
		"right in one case only": {
			failsWhere(func(s engine.Scene) bool { return len(s.Walls) > 0 || s.Rows < 4 || s.Columns < 4 }),
			`^It is right only when there is no wall`,
		},
		"wrong on most, for no reason": {
			where(func(in engine.Input) bool { return chanceOf(in)%5 > 0 }, wrongByChance, engine.Input.Answer),
			`^It fails on \d+ of \d+ inputs drawn at random, .* too large\.$`,
		},
		"wrong on a few, for no reason": {
			where(func(in engine.Input) bool { return chanceOf(in)%9 == 0 }, wrongByChance, engine.Input.Answer),
			`^On all \d+ inputs that it was seen to get wrong, the first wrong number was too large\.$`,
		},
		"crashes on a few, for no reason": {
			where(func(in engine.Input) bool { return chanceOf(in)%9 == 0 }, always(crash), engine.Input.Answer),
			`^$`,
		},
		// No recipe draws the second kind, so only an edit of a failing input can refute "R is 20".
		"a property that only comes with the cause": {
			failsWhere(func(s engine.Scene) bool { return s.Rows >= 19 && len(s.Heaters) > 200 }),
			`^It fails only when the number of heaters is at least (100|201):`,
		},
		"too slow as well": {
			func(in engine.Input) (string, time.Duration) {
				if scene := in.Scene(); scene.Rows == 20 && scene.Columns == 20 {
					return "", forever
				}
				return failsWhere(func(s engine.Scene) bool { return s.Rows > s.Columns })(in)
			},
			`^It gives a wrong answer only when R is greater than C:`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			summary, _ := studied(t, warmAir, c.program)
			if !regexp.MustCompile(c.want).MatchString(summary["en"]) {
				t.Errorf("got %q, want %s", summary["en"], c.want)
			}
		})
	}
}

func TestAClaimContradictsNoOpenTest(t *testing.T) {
	isException := func(in engine.Input) bool { return in.Scene().Rows <= in.Scene().Columns && len(in.Scene().Walls) > 0 }
	open := inputsOf(t, warmAir, problem.Open)
	i := slices.IndexFunc(open, func(in Input) bool { return in.Size().Work <= maxCheapWork && isException(in.(engine.Input)) })
	for claim, fails := range map[string]func(engine.Scene) bool{
		"It fails only when":    func(s engine.Scene) bool { return s.Rows > s.Columns },
		"It is right only when": func(s engine.Scene) bool { return len(s.Walls) > 0 || s.Rows < 4 || s.Columns < 4 },
	} {
		for _, hasException := range []bool{false, true} {
			request := graded(t, warmAir, where(func(in engine.Input) bool {
				return fails(in.Scene()) != (hasException && hashOf(in) == hashOf(open[i]))
			}, wrongByChance, engine.Input.Answer))
			request.AvoidOpenTests = true
			request.Unhurried = true
			x, err := investigate(t.Context(), nil, request, failsWhere(fails).run)
			if got := findingOf(x, submission.FindingCondition)["en"]; err != nil || strings.HasPrefix(got, claim) == hasException {
				t.Errorf("with an exception: %t. Got %q and %v", hasException, got, err)
			}
		}
	}
}

func TestARightOnlyWhenContradictsNoPassThatWasLeftUnmeasured(t *testing.T) {
	program := failsWhere(func(s engine.Scene) bool { return len(s.Walls) > 0 || s.Rows < 4 || s.Columns < 4 })
	request := graded(t, warmAir, program)
	request.Unhurried = true
	var claim Claim
	request.OnClaim = func(stated Claim) { claim = stated }
	if _, err := investigate(t.Context(), nil, request, program.run); err != nil || !claim.HasProperty() || !claim.study.inverted {
		t.Fatalf("got %+v and %v", claim, err)
	}
	hidden := inputsOf(t, warmAir, problem.Hidden)
	i := slices.IndexFunc(hidden, func(in Input) bool { return len(in.(engine.Input).Scene().Walls) > 0 && !claim.WasRun(in) })
	claim.study.unmeasured = []testRun{{input: hidden[i], TestResult: submission.TestResult{Verdict: submission.Accepted}}}
	if claim.study.standsAudit(t.Context(), claim) {
		t.Error("the claim stands")
	}
}

func TestAThresholdIsExactOnlyWhereItLooksLikeAConstant(t *testing.T) {
	samples := func(from, step float64) (all []*sample) {
		for i := range 20 {
			all = append(all, &sample{measuredInput: measuredInput{values: []float64{from + step*float64(i)}}})
		}
		return all
	}
	for _, c := range []struct {
		edge, gap float64
		want      string
	}{
		{7, 1, "7"}, {1001, 1, "1001"}, {2048, 1, "2048"}, {43, 1, "20"}, {1000, 30, "500"},
		{2.2e9, 2e8, "2^31"}, {66000, 900, "65536"}, {3e12, 1e11, "5 × 10^11"},
	} {
		got, ok := threshold(term{termKey: termKey{0, atLeast}}, samples(c.edge, c.gap), samples(c.edge-c.gap, -c.gap))
		if !ok || wordNumber(got.limit) != c.want {
			t.Errorf("cases from %v, and none %v below: got %s, want %s", c.edge, c.gap, wordNumber(got.limit), c.want)
		}
	}
}

func TestAValueIsExactOnlyIfInputsBeyondItWereTried(t *testing.T) {
	for _, c := range []struct {
		value, tried float64
		want         relation
	}{{256, 255, atLeast}, {256, 257, equals}, {-50, 7, atMost}, {-50, -51, equals}, {1, 0, equals}} {
		rest := slices.Repeat([]*sample{{measuredInput: measuredInput{values: []float64{c.tried}}}}, 20)
		got := widened(term{termKey: termKey{0, equals}, edge: c.value, limit: c.value}, rest)
		if got.relation != c.want || !got.holds([]float64{c.value}) {
			t.Errorf("%v, with %v tried: got %+v", c.value, c.tried, got)
		}
	}
}
