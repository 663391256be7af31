package explain

import (
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
)

// Summary words a mistake in a language.
func Summary(m Mistake, lang string) wire.Mistake {
	return wire.Mistake{ID: m.ID, Summary: m.Summary.In(lang)}
}

// Describe words a finished explanation in a language. oracle may be nil.
func Describe(oracle Oracle, x submission.Explanation, lang string) *wire.Explanation {
	described := &wire.Explanation{State: wire.Done, Outcome: string(x.Outcome)}
	if oracle != nil {
		if m, known := MistakeByID(oracle, x.MistakeID); known {
			described.Mistake = new(Summary(m, lang))
		}
	}
	if len(x.MistakeSummary) > 0 {
		described.Mistake = &wire.Mistake{ID: x.MistakeID, Summary: x.MistakeSummary.In(lang)}
	}
	if x.Taught != nil {
		described.Mistake = new(x.Taught.Wire())
	}
	described.Counterexample = describeCounterexample(x.Counterexample)
	for _, finding := range x.Findings {
		described.Findings = append(described.Findings, wire.ExplanationFinding{Kind: string(finding.Kind), Line: finding.Line, Summary: finding.Summary.In(lang)})
	}
	described.Summary = sentence(x, described.Mistake != nil).In(lang)
	return described
}

// DescribeProgress words an explanation that is not finished. It has no outcome, and its state is queued even
// while a worker has it, since clients take any other state for the end.
func DescribeProgress(progress submission.Progress, lang string) *wire.Explanation {
	described := &wire.Explanation{State: wire.Queued, Counterexample: describeCounterexample(progress.Shown)}
	if progress.Shown != nil {
		described.Summary = failsSoFar.In(lang)
	}
	return described
}

func describeCounterexample(c *submission.Counterexample) *wire.Counterexample {
	if c == nil {
		return nil
	}
	return &wire.Counterexample{Input: c.Input, Answer: c.Answer, Output: c.Output, Verdict: c.Verdict, Exit: c.Exit, Stderr: c.Stderr}
}

func sentence(x submission.Explanation, named bool) problem.Text {
	switch {
	case x.Outcome == submission.OutcomeNondeterministic:
		return nondeterministic
	case x.Outcome == submission.OutcomeTooSlow:
		return tooSlow
	case x.Outcome == submission.OutcomeNotSearched && len(x.Findings) == 0:
		return failsSample
	case x.Outcome == submission.OutcomeNotSearched:
		return notSearched
	case x.Counterexample == nil:
		return notFound
	case x.Taught != nil:
		return taught(failures[x.Counterexample.Verdict])
	case named && x.Counterexample.Verdict == submission.WrongAnswer:
		return diagnosed
	case named:
		return diagnosedFailure
	}
	return failures[x.Counterexample.Verdict]
}

// taught does not tie a group's sentence to the failing input, since a member may have a second fault.
func taught(failure problem.Text) problem.Text {
	return problem.Text{
		"en": "Staff wrote this of programs that behave as this one does. " + failure["en"],
		"ko": "이 프로그램처럼 동작하는 프로그램들을 두고 운영진이 쓴 설명입니다. " + failure["ko"],
	}
}

var (
	diagnosedFailure = problem.Text{
		"en": "The results all agree with one known mistake, which fails on this input.",
		"ko": "결과가 모두 알려진 실수 하나와 일치하며, 그 실수는 이 입력에서 실패합니다.",
	}
	diagnosed = problem.Text{
		"en": "The outputs all agree with one known mistake, which gives a wrong answer on this input.",
		"ko": "출력이 모두 알려진 실수 하나와 일치하며, 그 실수는 이 입력에서 틀린 답을 냅니다.",
	}
	nondeterministic = problem.Text{
		"en": "The program is not deterministic: one input gave different results, as happens with uninitialised memory, an index out of bounds or randomness.",
		"ko": "프로그램이 결정적이지 않습니다. 초기화하지 않은 메모리, 범위를 벗어난 인덱스, 난수를 쓸 때처럼 같은 입력에서 다른 결과가 나왔습니다.",
	}
	tooSlow = problem.Text{
		"en": "The program was right wherever it finished, but it is too slow for the time limit.",
		"ko": "프로그램은 끝까지 실행된 입력에서는 모두 맞았지만, 시간 제한에 비해 너무 느립니다.",
	}
	notSearched = problem.Text{
		"en": "This is what the tests that you can see show. No other inputs were tried.",
		"ko": "공개된 테스트에서 관찰한 내용입니다. 다른 입력은 실행해 보지 않았습니다.",
	}
	failsSample = problem.Text{
		"en": "The program fails on a sample, so start there. No other inputs were tried.",
		"ko": "프로그램이 예제에서 실패하므로 예제부터 확인하세요. 다른 입력은 실행해 보지 않았습니다.",
	}
	notFound = problem.Text{
		"en": "No failing input that can be shown was found, and no mistake can be named.",
		"ko": "보여 줄 수 있는 반례를 찾지 못했고, 실수를 짚어 낼 근거도 없습니다.",
	}
	failsSoFar = problem.Text{
		"en": "The program fails on this input. The search for a simpler one, and for the cause, goes on.",
		"ko": "이 입력에서 프로그램이 실패합니다. 더 단순한 입력과 원인을 계속 찾고 있습니다.",
	}
	failures = map[submission.Verdict]problem.Text{
		submission.WrongAnswer: {
			"en": "The program gives a wrong answer on this input, the simplest that was found.",
			"ko": "찾아낸 것 가운데 가장 단순한 이 입력에서 프로그램이 틀린 답을 냅니다.",
		},
		submission.RuntimeError: {
			"en": "The program crashes on this input, the simplest that was found.",
			"ko": "찾아낸 것 가운데 가장 단순한 이 입력에서 프로그램이 비정상 종료합니다.",
		},
		submission.TimeLimit: {
			"en": "The program does not finish on this input, which should take next to no time, so it may never stop.",
			"ko": "금방 끝나야 할 이 입력에서 프로그램이 끝나지 않으므로, 멈추지 않는 것일 수 있습니다.",
		},
		submission.MemoryLimit: {
			"en": "The program runs out of memory on this input, the simplest that was found.",
			"ko": "찾아낸 것 가운데 가장 단순한 이 입력에서 프로그램이 메모리 제한을 넘습니다.",
		},
		submission.OutputLimit: {
			"en": "The program prints more than the output limit on this input, the simplest that was found.",
			"ko": "찾아낸 것 가운데 가장 단순한 이 입력에서 프로그램이 출력 제한을 넘습니다.",
		},
	}
)
