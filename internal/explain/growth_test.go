package explain

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/engine"
)

func TestGrowthIsStatedOnlyWhereItIsClear(t *testing.T) {
	const startUp = 10 * time.Millisecond
	// byPower takes a second on a room of 1000 cells.
	byPower := func(power float64) func(cells float64) float64 {
		return func(cells float64) float64 { return math.Pow(cells/1000, power) }
	}
	runs := 0
	for name, c := range map[string]struct {
		seconds func(cells float64) float64
		want    string
	}{
		"quadratic":      {byPower(2), "Its time grows about as the square of the size of the input: from "},
		"cubic":          {byPower(3), "Its time grows about as the cube "},
		"between powers": {byPower(1.5), ""},
		"always slow":    {func(float64) float64 { return 3 }, ""},
		"erratic": {func(cells float64) float64 {
			runs++
			return byPower(2)(cells) * float64(1+runs%2*2)
		}, ""},
	} {
		program := model(func(in engine.Input) (string, time.Duration) {
			scene := in.Scene()
			return in.Answer(), startUp + time.Duration(c.seconds(float64(scene.Rows*scene.Columns))*float64(time.Second))
		})
		request := graded(t, fineDust, program)
		request.Unhurried = true
		v, err := newInvestigation(t.Context(), request.problem(nil), request, program.run)
		if err != nil || !v.onlyTimedOut() {
			t.Fatalf("%s: it must time out, but got %v", name, err)
		}
		found := v.findings(t.Context(), submission.Explanation{Outcome: submission.OutcomeTooSlow})
		got := findingOf(submission.Explanation{Findings: found}, submission.FindingGrowth)["en"]
		if !strings.HasPrefix(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
