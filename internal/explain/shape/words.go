package shape

import (
	"fmt"
	"strings"

	"github.com/airjudge/airjudge/internal/base/text"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
)

// Subject is what outputs were given for.
type Subject int

// The subjects.
const (
	Inputs Subject = iota
	Samples
	Answered
)

// phrase is some words in English and in Korean.
type phrase struct{ en, ko string }

func (p phrase) with(values ...any) phrase {
	return phrase{fmt.Sprintf(p.en, values...), fmt.Sprintf(p.ko, values...)}
}

func (p phrase) then(next phrase) phrase { return phrase{p.en + next.en, p.ko + next.ko} }

func (p phrase) finding(kind submission.FindingKind) submission.Finding {
	return submission.Finding{Kind: kind, Summary: problem.Text{"en": p.en, "ko": p.ko}}
}

var subjects = map[Subject]struct{ one, many, korean string }{
	Inputs:   {"input tried", "inputs tried", "실행해 본 입력"},
	Samples:  {"sample", "samples", "예제"},
	Answered: {"test answered", "tests answered", "답을 낸 테스트"},
}

// scope begins a sentence with how often something was seen, so that it claims no more.
func (s Subject) scope(count, total int) phrase {
	words := subjects[s]
	switch {
	case total == 1:
		return phrase{"On the " + words.one + ", ", words.korean + "에서 "}
	case count == 2 && total == 2:
		return phrase{"On both " + words.many + ", ", words.korean + " 2개 모두에서 "}
	case count == total:
		return phrase{"On all %d " + words.many + ", ", words.korean + " %d개 모두에서 "}.with(total)
	}
	return phrase{"On %[1]d of the %[2]d " + words.many + ", ", words.korean + " %[2]d개 중 %[1]d개에서 "}.with(count, total)
}

// shorten makes some of an output fit to quote in a sentence.
func shorten(quoted string) string {
	const mostBytes = 48
	short := text.Printable(text.Excerpt([]byte(quoted[:min(len(quoted), 2*mostBytes)]), mostBytes))
	if len(quoted) > mostBytes {
		return strings.TrimSpace(short) + "…"
	}
	return short
}

var claims = map[form]struct {
	kind submission.FindingKind
	phrase
}{
	empty:            {submission.FindingNoOutput, phrase{"the output is empty", "출력이 비어 있습니다"}},
	spacing:          {submission.FindingFormat, phrase{"the values are right, but the spaces or line breaks differ, and this problem counts those", "값은 맞지만 공백이나 줄바꿈이 다릅니다. 이 문제는 그 차이도 따집니다"}},
	letterCase:       {submission.FindingFormat, phrase{"the output is right but for letter case", "대소문자만 다르고 나머지는 맞습니다"}},
	notation:         {submission.FindingFormat, phrase{"the values are right, but a number is written in another way", "값은 맞지만 수를 적는 방식이 다릅니다"}},
	punctuation:      {submission.FindingFormat, phrase{"the values are right, but come with brackets, commas or quotes", "값은 맞지만 괄호, 쉼표나 따옴표가 함께 출력됩니다"}},
	digits:           {submission.FindingFormat, phrase{"the numbers are right as far as both go, but are rounded to another number of digits", "수는 맞지만 반올림한 자릿수가 다릅니다"}},
	joined:           {submission.FindingFormat, phrase{"the output is right but for missing spaces or line breaks", "공백이나 줄바꿈이 빠졌을 뿐 나머지는 맞습니다"}},
	order:            {submission.FindingFormat, phrase{"the output has the right values in another order", "값은 모두 맞지만 순서가 다릅니다"}},
	firstLineMissing: {submission.FindingFormat, phrase{"the output lacks the answer's first line, and the rest is right", "정답의 첫 줄이 빠졌고 나머지는 맞습니다"}},
	lastLineMissing:  {submission.FindingFormat, phrase{"the output lacks the answer's last line, and the rest is right", "정답의 마지막 줄이 빠졌고 나머지는 맞습니다"}},
	wrapped16:        {submission.FindingOverflow, phrase{"a number is off by a multiple of 2^16, as when a value overflows 16 bits", "값이 16비트를 넘칠 때처럼 수가 2^16의 배수만큼 어긋납니다"}},
	wrapped32:        {submission.FindingOverflow, phrase{"a number is off by a multiple of 2^32, as when a value overflows 32 bits", "값이 32비트를 넘칠 때처럼 수가 2^32의 배수만큼 어긋납니다"}},
	wrapped64:        {submission.FindingOverflow, phrase{"a number is off by a multiple of 2^64, as when a value overflows 64 bits", "값이 64비트를 넘칠 때처럼 수가 2^64의 배수만큼 어긋납니다"}},
	oneMore:          {submission.FindingOffByOne, phrase{"each wrong number is exactly 1 too large", "틀린 수는 모두 정답보다 정확히 1 큽니다"}},
	oneLess:          {submission.FindingOffByOne, phrase{"each wrong number is exactly 1 too small", "틀린 수는 모두 정답보다 정확히 1 작습니다"}},
}

func (f form) finding(scope phrase, example Slip) submission.Finding {
	claim := claims[f]
	ending := phrase{".", "."}
	if example.got != "" {
		ending = phrase{`: “%[1]s” where the answer has “%[2]s”.`, `(출력 “%[1]s”, 정답 “%[2]s”).`}.with(example.got, example.want)
	} else if example.want != "" {
		ending = phrase{`. One such line is “%s”.`, `(빠진 줄의 예: “%s”).`}.with(example.want)
	}
	return scope.then(claim.phrase).then(ending).finding(claim.kind)
}

var places = map[place]phrase{
	atEnd:      {"at its end", "끝부분"},
	lastTokens: {"at its end", "끝부분"},
	atStart:    {"at its start", "첫 부분"},
	onOwnLines: {"on its other lines", "나머지 줄"},
}

// Finding words the habit, given what became of each output that was seen. shown means that a stripped output is shown with it.
func (e *Extra) Finding(parts []Part, of Subject, shown bool) submission.Finding {
	count := map[Part]int{}
	for _, part := range parts {
		count[part]++
	}
	told := count[RightPart] + count[WrongPart]
	if !e.CanStrip() {
		told = count[UnclearPart]
	}
	words := of.scope(told, len(parts)).then(phrase{"the output has more than the answer", "답 외의 내용이 함께 출력됩니다"})
	if e.example != "" {
		words = words.then(phrase{`, such as “%s”`, `(예: “%s”)`}.with(e.example))
	}
	where := places[e.place]
	switch {
	case !e.CanStrip():
		words = words.then(phrase{". Print the answer alone.", ". 답만 출력하세요."})
	case count[WrongPart] == 0:
		words = words.then(phrase{
			". The right answer is " + where.en + ". Take the rest out, or send it to standard error.",
			". 정답은 출력의 " + where.ko + "에 있습니다. 그 밖의 출력은 지우거나 표준 오류로 보내세요.",
		})
	default:
		words = words.then(phrase{
			". Taking that out is not enough: what stands " + where.en + " is wrong on %d of them.",
			". 그것을 지우는 것만으로는 부족합니다. 그중 %d개에서는 출력의 " + where.ko + "도 정답과 다릅니다.",
		}.with(count[WrongPart]))
	}
	if shown {
		words = words.then(phrase{" The failing input is shown with only that part of the output.", " 반례에는 출력 가운데 그 부분만 보입니다."})
	}
	return words.finding(submission.FindingExtraOutput)
}
