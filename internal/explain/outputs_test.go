package explain

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/internal/base/must"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine"
)

// wordsOf is the English of an explanation's finding of a kind, or "".
func wordsOf(x submission.Explanation, kind submission.FindingKind) string {
	i := slices.IndexFunc(x.Findings, func(f submission.Finding) bool { return f.Kind == kind })
	if i < 0 {
		return ""
	}
	return x.Findings[i].Summary["en"]
}

var debugDump = strings.Repeat("round 1\n0 0 0 0\n", 100)

func TestDebugPrintsAroundARightAnswer(t *testing.T) {
	x := explained(t, warmAir, instant(func(in engine.Input) string { return debugDump + in.Answer() }))
	words := wordsOf(x, submission.FindingExtraOutput)
	if x.Outcome != submission.OutcomeCounterexample || x.MistakeID != "" || len(x.Findings) != 1 || !strings.Contains(words, "The right answer is at its end") {
		t.Errorf("got %+v", x)
	}
}

func TestAMistakeBeneathDebugPrintsIsNamedToo(t *testing.T) {
	for _, p := range problems {
		mistakes := p.Engine.Mistakes()
		for i := 0; i < len(mistakes); i += 25 {
			m := mistakes[i]
			x := explained(t, p, instant(func(in engine.Input) string { return debugDump + m.Answer(in) }))
			if x.MistakeID != m.ID || !strings.Contains(wordsOf(x, submission.FindingExtraOutput), "is not enough") {
				t.Errorf("%s: got %+v", m.ID, x)
			} else if want := m.Answer(parse(t, p.Engine, x.Counterexample.Input)); x.Counterexample.Output != want {
				t.Errorf("%s: the output shown is %q, not %q", m.ID, x.Counterexample.Output, want)
			}
		}
	}
}

func TestOffByOneMustOutlastFreshInputs(t *testing.T) {
	plus := func(gap func(answer int) int) submission.Explanation {
		return explained(t, fineDust, instant(func(in engine.Input) string {
			answer := must.Get(strconv.Atoi(in.Answer()))
			return strconv.Itoa(answer + gap(answer))
		}))
	}
	if always := plus(func(int) int { return 1 }); !strings.Contains(wordsOf(always, submission.FindingOffByOne), "exactly 1 too large") {
		t.Errorf("always 1 more: %+v", always)
	}
	if small := plus(func(answer int) int { return 1 + answer/2000 }); wordsOf(small, submission.FindingOffByOne) != "" {
		t.Errorf("1 more on small inputs only: %+v", small)
	}
}
