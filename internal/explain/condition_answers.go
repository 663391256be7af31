package explain

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/airjudge/airjudge/internal/engine"
)

// answerText is a right answer, taken apart once for all its properties.
type answerText struct {
	words   []string
	numbers []float64
}

var decimalNumber = regexp.MustCompile(`^-?[0-9]+(\.[0-9]+)?$`)

func readAnswer(answer string) answerText {
	a := answerText{words: strings.Fields(answer)}
	for _, word := range a.words {
		if n, err := strconv.ParseFloat(word, 64); err == nil && decimalNumber.MatchString(word) {
			a.numbers = append(a.numbers, n)
		}
	}
	return a
}

// only is NaN unless the answer is one number.
func (a answerText) only() float64 {
	if len(a.words) != 1 || len(a.numbers) != 1 {
		return math.NaN()
	}
	return a.numbers[0]
}

// answerProperties quotes only the words of the answer and the output that are shown. Where a checker
// judges, a list of numbers may be one of many right ones, so nothing is said of what is in it.
func answerProperties(shown testRun, hasChecker bool) *engine.Properties[answerText] {
	const (
		maxWords      = 6
		maxWordLength = 20
	)
	p := &engine.Properties[answerText]{}
	answer := readAnswer(shown.answer)
	var words []string
	for _, word := range slices.Concat(answer.words, strings.Fields(shown.Output), []string{"-1"}) {
		isSpecial := word == "-1" || !decimalNumber.MatchString(word)
		if isSpecial && len(word) <= maxWordLength && len(words) < maxWords && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	for _, word := range words {
		quoted := strconv.Quote(word)
		is := func(a answerText) bool { return len(a.words) == 1 && a.words[0] == word }
		p.Fact("the right answer is "+quoted, "정답이 "+quoted+"이", is)
		p.Fact("the right answer is something other than "+quoted, "정답이 "+quoted+" 이외의 것이", func(a answerText) bool { return !is(a) })
		if !hasChecker {
			p.Fact("the right answer has "+quoted+" in it", "정답에 "+quoted+" 단어가 있", func(a answerText) bool { return slices.Contains(a.words, word) })
		}
	}
	p.Fact("the right answer is empty", "정답이 비어 있", func(a answerText) bool { return len(a.words) == 0 })
	p.Fact("the right answer is 0", "정답이 0이", func(a answerText) bool { return a.only() == 0 })
	p.Fact("the right answer is negative", "정답이 음수이", func(a answerText) bool { return a.only() < 0 })
	p.Fact("the right answer is positive", "정답이 양수이", func(a answerText) bool { return a.only() > 0 })
	p.Fact("the right answer is not a whole number", "정답이 정수가 아니", func(a answerText) bool { return math.Abs(a.only()-math.Round(a.only())) > 0 })
	p.Quantity("the right answer", "정답이", answerText.only)
	if hasChecker {
		return p
	}
	p.Count("the count of values in the right answer", "정답에 든 값의 개수가", func(a answerText) int { return len(a.words) })
	p.Fact("the right answer has a 0 in it", "정답에 0이 있", func(a answerText) bool { return slices.Contains(a.numbers, 0) })
	p.Fact("the right answer has a negative number in it", "정답에 음수가 있", func(a answerText) bool {
		return slices.ContainsFunc(a.numbers, func(n float64) bool { return n < 0 })
	})
	p.Quantity("the largest absolute value in the right answer", "정답에 든 수의 절댓값 중 최댓값이", func(a answerText) float64 {
		if len(a.numbers) == 0 {
			return math.NaN()
		}
		return max(slices.Max(a.numbers), -slices.Min(a.numbers))
	})
	return p
}
