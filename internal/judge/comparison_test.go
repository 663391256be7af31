package judge_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/must"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge"
	"github.com/airjudge/airjudge/internal/judge/judgetest"
)

func compared(t *testing.T, flags, answer, output string) *submission.Comparison {
	blobs := blob.Memory{}
	test := judgetest.NewTest(blobs, "one", problem.Open, "", answer)
	revision := &problem.Revision{Tests: []problem.Test{test}, ValidatorFlags: flags}
	given := []submission.Answer{{Test: test.Name, Input: test.Input.Hash, Text: output}}
	return must.Get(judge.Answers(t.Context(), blobs, revision, given, judge.AnswerOptions{})).Tests[0].Comparison
}

func TestTheFirstDifferenceIsOneThatCounts(t *testing.T) {
	for _, c := range []struct{ flags, answer, output, want string }{
		{"", "YES 1\n", "yes   2\n", "YES <1>\n|yes   <2>\n"},
		{"case_sensitive", "YES 1\n", "yes 2\n", "<YES> 1\n|<yes> 2\n"},
		{"float_tolerance 0.01", "1.0 2.0\n", "1.001 2.5\n", "1.0 <2.0>\n|1.001 <2.5>\n"},
		{"space_change_sensitive", "1 2\n", "1 2 \n", "1 2<\n>|1 2< \n>"},
		{"", "1\n2\n", "1\n", "1\n<2>\n|1\n<>"},
		{"", "123\n", "1234\n", "<123>\n|<1234>\n"},
	} {
		got := compared(t, c.flags, c.answer, c.output)
		mark := func(e submission.Excerpt) string { return e.Before + "<" + e.Different + ">" + e.After }
		if marked := mark(got.Expected) + "|" + mark(got.Output); !got.Marked || marked != c.want {
			t.Errorf("%q for %q with %q: %q", c.output, c.answer, c.flags, marked)
		}
	}
	if right := compared(t, "", "1\n", "1"); right != nil {
		t.Errorf("a right output has %+v", right)
	}
}

func TestAComparisonFindsTheLineInALongOutput(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		tokens := rapid.IntRange(1, 12_000).Draw(r, "tokens")
		perLine := rapid.SampledFrom([]int{1, 7, 500}).Draw(r, "tokens in a line")
		wrong := rapid.IntRange(0, tokens-1).Draw(r, "the wrong one")
		var answer strings.Builder
		for i := range tokens {
			separator := " "
			if (i+1)%perLine == 0 {
				separator = "\n"
			}
			fmt.Fprintf(&answer, "값%d;%s", i, separator)
		}
		token := fmt.Sprintf("값%d;", wrong)
		got := compared(t, "", answer.String(), strings.Replace(answer.String(), token, "x", 1))
		line := got.Output.Line + strings.Count(got.Output.Before, "\n")
		if got.Expected.Different != token || got.Output.Different != "x" || line != wrong/perLine+1 {
			r.Fatalf("got line %d of %+v", line, got)
		}
		if piece := got.Expected.Text(); len(piece) > 1024 || !strings.Contains(answer.String(), piece) || got.Expected.CutEnd == strings.HasSuffix(answer.String(), piece) {
			r.Fatalf("the excerpt is %+v", got.Expected)
		}
	})
}
