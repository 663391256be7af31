package explain

import (
	"fmt"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
)

// DescribeProgress words an explanation that is not finished. It has no outcome, and its state is queued even
// while a worker has it, since clients take any other state for the end.
func DescribeProgress(progress submission.Progress, lang string) *wire.Explanation {
	described := &wire.Explanation{State: wire.Queued, Counterexample: describeCounterexample(progress.Shown)}
	if progress.Shown != nil {
		described.Summary = failsSoFar.In(lang)
	}
	return described
}

// DescribeChallenge words a finished challenge in a language.
func DescribeChallenge(c submission.Challenge, lang string) *wire.Challenge {
	described := &wire.Challenge{State: wire.Done, Inputs: c.Inputs, Counterexample: describeCounterexample(c.Counterexample)}
	switch {
	case c.Counterexample != nil:
		described.Summary = failsChallenge.In(lang)
	case c.Inputs == 0:
		described.Summary = notChallenged.In(lang)
	default:
		described.Summary = fmt.Sprintf(withstood.In(lang), c.Inputs)
	}
	return described
}

func describeCounterexample(c *submission.Counterexample) *wire.Counterexample {
	if c == nil {
		return nil
	}
	return &wire.Counterexample{Input: c.Input, Answer: c.Answer, Output: c.Output, Verdict: c.Verdict, Exit: c.Exit, Stderr: c.Stderr}
}

var (
	failsSoFar = problem.Text{
		"en": "The program fails on this input. The search for a simpler one, and for the cause, goes on.",
		"ko": "이 입력에서 프로그램이 실패합니다. 더 단순한 입력과 원인을 계속 찾고 있습니다.",
	}
	failsChallenge = problem.Text{
		"en": "It passes every test, but fails on this input. The verdict stands.",
		"ko": "모든 테스트를 통과하지만 이 입력에서는 실패합니다. 판정은 바뀌지 않습니다.",
	}
	withstood = problem.Text{
		"en": "No failure was found on fresh inputs either (%d tried).",
		"ko": "새로 만든 입력 %d개에서도 실패를 찾지 못했습니다.",
	}
	notChallenged = problem.Text{
		"en": "It could not be tried on fresh inputs.",
		"ko": "새로 만든 입력으로 시험해 보지 못했습니다.",
	}
)
