package explain

import (
	"context"
	"time"

	"github.com/airjudge/airjudge/internal/domain/submission"
)

// Limits on the clock. They matter only for slow programs, and on a busy machine.
const (
	// Budget bounds the explanation of one program.
	Budget = 42 * time.Second
	// searchDeadline leaves time to confirm and diagnose what was found.
	searchDeadline = 26 * time.Second
	// hangDeadline leaves more, since confirming a timeout takes a whole time limit.
	hangDeadline = 12 * time.Second
	// secondDeadline is for searching again, where the solutions disagree on what the first search found.
	secondDeadline = 8 * time.Second
)

// Limits on effort, which is CPU time. A busy machine thus gives the same explanation, only later.
const (
	findEffort = 16 * time.Second
	// The next three are for a compiled program, and slowRuntime times as much for others.
	shrinkEffort   = 4 * time.Second
	repeatEffort   = time.Second / 2
	diagnoseEffort = 2 * time.Second
	slowRuntime    = 4

	// sandboxEffort is what each run costs the judge, whatever the program does.
	sandboxEffort = 3 * time.Millisecond
)

func (v *investigation) withDeadline(ctx context.Context, after time.Duration) (context.Context, context.CancelFunc) {
	if v.request.Unhurried {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, after)
}

func (v *investigation) allowed(effort time.Duration) time.Duration {
	if v.compiled {
		return effort
	}
	return slowRuntime * effort
}

// overhead is the effort of a run besides the program's own: a sandbox, and the oracle's answer.
func (v *investigation) overhead(in Input) time.Duration {
	if v.programs != nil {
		return sandboxEffort // Programs charge for their runs as they make them.
	}
	return sandboxEffort + v.problem.Oracle.Cost(in).CPU
}

func cpuOf(usage *submission.Usage) time.Duration {
	if usage == nil {
		return 0
	}
	return time.Duration(usage.CPUMS) * time.Millisecond
}

// pace is how long the program took on the graded tests.
type pace struct {
	fastest, slowest time.Duration
	largestWork      int
}

func newPace(tests []submission.TestResult, largestWork int) pace {
	p := pace{fastest: -1, largestWork: max(1, largestWork)}
	for _, test := range tests {
		if test.Usage == nil {
			continue
		}
		cpu := cpuOf(test.Usage)
		p.slowest = max(p.slowest, cpu)
		if test.Verdict != submission.TimeLimit && (p.fastest < 0 || cpu < p.fastest) {
			p.fastest = cpu
		}
	}
	p.fastest = max(0, p.fastest)
	return p
}

// predict estimates the effort of a run. It takes the program's time to grow in step with the
// input's work, from that of its fastest test at no work to that of its slowest at the most.
func (v *investigation) predict(in Input) time.Duration {
	p := v.pace
	return v.overhead(in) + p.fastest + (p.slowest-p.fastest)*time.Duration(in.Size().Work)/time.Duration(p.largestWork)
}
