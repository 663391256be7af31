//go:build unix

package service_test

import (
	"strings"
	"testing"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/e2e/trial"
)

func TestFindingsOnAProblemWithNoSolution(t *testing.T) {
	s, ctx := start(t, stack.Languages("c"))
	must(s.Admin.CreateProblem(ctx, wire.NewProblem{Slug: "add", Title: "Add", Accepts: "both"}))(t)
	upload(t, s, "add", test("example", "sample", "20 22", "42"),
		test("first", "open", "73000 1", "73001"), test("second", "open", "84000 2", "84002"), test("last", "hidden", "95000 3", "95003"))
	mina := s.User("mina")
	program := func(body string) wire.Submission {
		source := "#include <stdio.h>\nint a, b, cells[50];\nint main() { scanf(\"%d %d\", &a, &b);\n" + body + " }"
		return graded(t, mina, wire.NewSubmission{Problem: "add", Language: "c", Source: source}, client.UntilExplained())
	}
	answers := func(first, second wire.Output) wire.Submission {
		return graded(t, mina, wire.NewSubmission{Problem: "add", Answers: map[string]wire.Output{"first": first, "second": second}}, client.UntilExplained())
	}

	dumps := program(`for (int i = 0; i < 900; i++) printf("step %d\n", i); printf("%d\n", a + b);`)
	equal(t, "a long dump", row(dumps.Explanation.Outcome, dumps.Explanation.Findings[0].Kind), row("not_searched", "extra_output"))
	equal(t, "the sample's first difference", row(dumps.Tests[0].Comparison.Expected.Different, dumps.Tests[0].Comparison.Output.Different), row("42", "step"))
	for _, answer := range []string{"73001", "84002", "95003"} {
		if strings.Contains(asJSON(t, dumps.Tests)+asJSON(t, dumps.Explanation), `"`+answer) {
			t.Errorf("a solver is shown the answer %s", answer)
		}
	}
	for _, result := range must(s.Admin.Submission(ctx, dumps.ID))(t).Tests {
		equal(t, "whether staff get a comparison on "+result.Name, result.Comparison != nil, true)
	}

	overruns := program(`printf("%d\n", cells[a + 30]);`)
	equal(t, "a bad index", overruns.Explanation.Findings, []wire.ExplanationFinding{{Kind: "line", Line: 4, Summary: "On example, line 4 uses cells[50], and cells has 50 elements."}})
	equal(t, "a fault on a hidden test alone", program(`printf("%d\n", (a + b) / (b != 3 ? 1 : cells[a]));`).Explanation, nil)

	floats := answers("73001.0", "84002.0")
	trial.Contains(t, floats.Explanation.Findings[0].Summary, "On both tests answered", "written in another way.")
	equal(t, "what a solver gets of an open test", floats.Tests[0].Comparison, nil)
	equal(t, "graded answers that are off by one", answers("73002", "84003").Explanation, nil)
}
