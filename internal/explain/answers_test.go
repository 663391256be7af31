package explain

import (
	"reflect"
	"slices"
	"testing"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/engine/builtin"
)

func answersBy(output func(engine.Input) string, inputs []Input) []Evidence {
	var evidence []Evidence
	for _, in := range inputs {
		evidence = append(evidence, Evidence{in, output(in.(engine.Input))})
	}
	return evidence
}

func explainAnswers(t *testing.T, p builtin.Problem, evidence []Evidence, open []Input) submission.Explanation {
	t.Helper()
	x, err := problemOf(p).Answers(t.Context(), evidence, open)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func TestOpenAnswersNameEveryKnownMistake(t *testing.T) {
	for _, p := range problems {
		open := inputsOf(t, p, problem.Open)
		for _, m := range p.Engine.Mistakes() {
			asSaved := func(in engine.Input) string { return "\ufeff " + m.Answer(in) + "\r\n" }
			x := explainAnswers(t, p, answersBy(asSaved, open), open)
			if x.MistakeID != m.ID {
				t.Errorf("%s: got %+v", m.ID, x)
				continue
			}
			c := x.Counterexample
			in := parse(t, p.Engine, x.Counterexample.Input)
			if c.Answer != in.Answer() || c.Output != m.Answer(in) || c.Output == c.Answer {
				t.Errorf("%s: got %+v", m.ID, c)
			}
		}
	}
}

func TestThinOrMixedEvidenceNamesNothing(t *testing.T) {
	for _, p := range problems {
		open := inputsOf(t, p, problem.Open)
		cases := map[string][]Evidence{"no answers": nil, "all 101": answersBy(always("101"), open), "all right": answersBy(engine.Input.Answer, open)}
		for i, in := range open {
			slip := answersBy(engine.Input.Answer, open)
			slip[i].Output = offByOne(in.(engine.Input))
			cases["one slip in\n"+string(in.Canonical())] = slip
		}
		for _, m := range p.Engine.Mistakes()[:5] {
			spoilt := answersBy(m.Answer, open)
			spoilt[0].Output += "0"
			cases[m.ID+" and a slip"] = spoilt
			cases[m.ID+" on one input"] = answersBy(m.Answer, slices.Repeat([]Input{m.Example}, minAnswers))
		}
		for name, evidence := range cases {
			if x := explainAnswers(t, p, evidence, open); !reflect.DeepEqual(x, submission.Explanation{Outcome: submission.OutcomeNotFound}) {
				t.Errorf("%s: %s: got %+v", p.Slug, name, x)
			}
		}
	}
}

func TestTwoAlikeAnswersAreTooFew(t *testing.T) {
	m := engineMistake(t, warmAir, "hundred-becomes-101")
	open := inputsOf(t, warmAir, problem.Open)
	shows := func(in Input) bool { return m.ShowsOn(in.(engine.Input)) }
	hundreds := slices.DeleteFunc(slices.Clone(open), func(in Input) bool { return !shows(in) })
	answered := append(slices.DeleteFunc(open, shows), hundreds[:2]...)
	if x := explainAnswers(t, warmAir, answersBy(m.Answer, answered), nil); x.MistakeID != "" {
		t.Errorf("got %+v", x)
	}
}

func TestAnExampleThatIsAnOpenTestIsReplaced(t *testing.T) {
	m := engineMistake(t, warmAir, "corners-cooled-twice")
	open := append(inputsOf(t, warmAir, problem.Open), m.Example)
	x := explainAnswers(t, warmAir, answersBy(m.Answer, open), open)
	if x.MistakeID != m.ID || slices.Contains(texts(open), x.Counterexample.Input) || !m.ShowsOn(parse(t, warmAir.Engine, x.Counterexample.Input)) {
		t.Errorf("got %+v with %+v", x, x.Counterexample)
	}
}

func TestEveryOutcomeHasItsOwnSentenceInBothLanguages(t *testing.T) {
	explanations := []submission.Explanation{
		{Outcome: submission.OutcomeNotFound}, {Outcome: submission.OutcomeTooSlow}, {Outcome: submission.OutcomeNondeterministic},
		{Outcome: submission.OutcomeCounterexample, MistakeID: "corners-cooled-twice", Counterexample: &submission.Counterexample{}},
	}
	for _, verdict := range []submission.Verdict{submission.WrongAnswer, submission.RuntimeError, submission.TimeLimit, submission.MemoryLimit, submission.OutputLimit} {
		explanations = append(explanations, submission.Explanation{
			Outcome: submission.OutcomeCounterexample, Counterexample: &submission.Counterexample{Verdict: verdict},
		})
	}
	seen := map[string]bool{"": true}
	for _, x := range explanations {
		for _, lang := range []string{"en", "ko"} {
			described := Describe(FromEngine(warmAir.Engine), x, lang)
			if seen[described.Summary] || (described.Mistake != nil) != (x.MistakeID != "") || (described.Counterexample != nil) != (x.Counterexample != nil) {
				t.Errorf("%+v in %s: got %+v", x, lang, described)
			}
			seen[described.Summary] = true
		}
	}
}
