package cli

import (
	"context"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/cli/console"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/explain"
)

// checked is a submission as the API would give it, with the trace of its counterexample.
type checked struct {
	wire.Submission
	Trace *wire.Trace `json:"trace"`
}

func asSubmission(slug string, program submission.Program, result submission.Result, started time.Time) wire.Submission {
	s := wire.Submission{Tests: []wire.TestResult{}, SubmissionSummary: wire.SubmissionSummary{
		Problem: slug, Kind: string(submission.KindProgram), Language: &program.Language, State: wire.Done, CreatedAt: started,
		Result: wire.Result{
			Verdict: result.Verdict, Score: result.Score, Passed: &result.Passed, Total: &result.Total,
			CompileOutput: result.CompileOutput, Fault: result.Fault, JudgedAt: new(time.Now()),
		},
	}}
	for _, test := range result.Tests {
		s.Tests = append(s.Tests, test.Wire())
	}
	if peak := submission.Peak(result.Tests); peak != nil {
		s.Usage = &wire.Usage{CPUMS: peak.CPUMS, MemoryKiB: peak.MemoryKiB}
	}
	return s
}

func traceOf(ctx context.Context, oracle explain.Oracle, why submission.Explanation) (*wire.Trace, error) {
	if why.Counterexample == nil {
		return nil, nil
	}
	trace, err := explain.Trace(ctx, oracle, []byte(why.Counterexample.Input), explain.TraceOptions{MistakeID: why.MistakeID, Unbounded: true})
	return &trace, err
}

func (c *checkCommand) printWhy(out *console.Console, report checked) {
	console.PrintExplanation(out, report.Explanation)
	console.PrintChallenge(out, report.Challenge)
	trace := report.Trace
	if trace == nil {
		return
	}
	if trace.Departure != nil {
		printDeparture(out, *trace)
	}
	if len(trace.Frames)*(trace.Rows+1) > console.LinesShown && !c.Trace {
		out.Printf("\nThe rules take %s on it; --trace prints every step.\n", console.Plural(trace.Rounds, "round"))
		return
	}
	out.Printf("\n%s\n", console.Paint(console.Bold, "Every step, by the rules"))
	printTrace(out, *trace)
}
