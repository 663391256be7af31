package explain

import (
	"fmt"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
)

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

var (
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
