package builtin

import (
	"slices"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/engine"
	"github.com/airjudge/airjudge/internal/engine/enginetest"
)

func inputsOf(t *testing.T, slug string, visibilities ...problem.Visibility) []engine.Input {
	t.Helper()
	var inputs []engine.Input
	for _, p := range Problems() {
		for _, test := range p.Tests {
			if p.Slug == slug && slices.Contains(visibilities, test.Visibility) {
				inputs = append(inputs, enginetest.Parse(t, p.Engine, string(test.Input)))
			}
		}
	}
	return inputs
}

func TestTestsAreCanonicalDistinctAndRightlyAnswered(t *testing.T) {
	for _, p := range Problems() {
		if len(p.Tests) < 45 || len(p.Tests) > 55 {
			t.Errorf("%s has %d tests", p.Slug, len(p.Tests))
		}
		nameOf := map[string]string{}
		for _, test := range p.Tests {
			in := enginetest.Parse(t, p.Engine, string(test.Input))
			if string(in.Canonical()) != string(test.Input) || in.Answer()+"\n" != string(test.Answer) || nameOf[string(test.Input)] != "" {
				t.Errorf("%s %s is not canonical, wrongly answered or repeated", p.Slug, test.Name)
			}
			nameOf[string(test.Input)] = test.Name
		}
		// Examples and diagrams are shown with their answers.
		shown := map[string]string{}
		for _, m := range p.Engine.Mistakes() {
			shown[string(m.Example.Canonical())] = "the example of " + m.ID
		}
		for _, diagram := range Diagrams(p.Slug) {
			shown[string(diagram.Input)] = "a diagram"
		}
		for input, what := range shown {
			if name := nameOf[input]; name != "" && !strings.HasPrefix(name, "sample") {
				t.Errorf("%s %s is %s", p.Slug, name, what)
			}
		}
	}
}

func TestOpenAndHiddenTestsEachCatchEveryMistakeTwice(t *testing.T) {
	for _, p := range Problems() {
		for _, visibility := range []problem.Visibility{problem.Open, problem.Hidden} {
			inputs := inputsOf(t, p.Slug, visibility)
			for _, m := range p.Engine.Mistakes() {
				if first := slices.IndexFunc(inputs, m.ShowsOn); first < 0 || !slices.ContainsFunc(inputs[first+1:], m.ShowsOn) {
					t.Errorf("the %s tests of %s do not catch %s twice", visibility, p.Slug, m.ID)
				}
			}
		}
	}
}

func TestOpenAnswersAreVaried(t *testing.T) {
	for _, p := range Problems() {
		open := inputsOf(t, p.Slug, problem.Open)
		times := map[string]int{}
		for _, in := range open {
			times[in.Answer()]++
			if times[in.Answer()] > len(open)/4 {
				t.Errorf("%s: guessing %s is right too often", p.Slug, in.Answer())
			}
		}
	}
}

func TestStatementsAndDiagramsAreInBothLanguages(t *testing.T) {
	for _, p := range Problems() {
		for _, lang := range []string{"en", "ko"} {
			if p.Title[lang] == "" || !strings.Contains(p.Statement[lang], "Baekjoon Online Judge") {
				t.Errorf("%s in %s lacks a title, or its credit", p.Slug, lang)
			}
			for _, diagram := range Diagrams(p.Slug) {
				found := false
				enginetest.Parse(t, p.Engine, string(diagram.Input)).Play(func(f engine.Frame) {
					found = found || f.Round == diagram.Round && f.Step == diagram.Step
				})
				if !found || diagram.Caption[lang] == "" {
					t.Errorf("%s: the diagram %q lacks its frame, or a caption in %s", p.Slug, diagram.Caption["en"], lang)
				}
			}
		}
	}
}
