package explain

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
)

// coveredVerdicts are the failures that a claim may speak of. A program that has also
// failed in some other way, in its grading or since, must not be said to fail "only when".
func (s *study) coveredVerdicts() []submission.Verdict {
	if s.hangs {
		return []submission.Verdict{submission.TimeLimit}
	}
	seen := map[submission.Verdict]bool{}
	for _, taken := range s.samples {
		if taken.verdict != submission.Accepted {
			seen[taken.verdict] = true
		}
	}
	isWhole := len(s.others) == 0
	for verdict := range s.graded {
		isWhole = isWhole && (seen[verdict] || !Explains(verdict))
	}
	if isWhole {
		return wrongVerdicts
	}
	return slices.Sorted(maps.Keys(seen))
}

// verb words the covered failures: in English with its subject, and in Korean as the end of a sentence.
func (s *study) verb() (english, korean string, ok bool) {
	switch covered := s.coveredVerdicts(); {
	case s.inverted:
		return "It is right", "맞습니다", true
	case s.hangs:
		return "On small inputs it stalls", "작은 입력에서 오래 멈춰 있습니다", true
	case len(covered) == len(wrongVerdicts):
		return "It fails", "실패합니다", true
	case slices.Equal(covered, []submission.Verdict{submission.WrongAnswer}):
		return "It gives a wrong answer", "틀린 답을 냅니다", true
	case slices.Equal(covered, []submission.Verdict{submission.RuntimeError}):
		return "It crashes", "비정상 종료합니다", true
	}
	return "", "", false
}

// wordClaim returns nil for no claim.
func (s *study) wordClaim(claim []term) problem.Text {
	englishVerb, koreanVerb, ok := s.verb()
	if claim == nil || !ok {
		return nil
	}
	var english, korean []string
	for _, t := range claim {
		en, ko := s.wordTerm(t)
		english = append(english, en)
		korean = append(korean, ko)
	}
	if s.strips() {
		englishVerb = "Extra output aside, " + strings.ToLower(englishVerb)
		korean[0] = "불필요한 출력을 빼고 보면, " + korean[0]
	}
	c := s.count(claim)
	return problem.Text{
		"en": fmt.Sprintf("%s only when %s: on %d of %d such inputs, and on none of %d others.",
			englishVerb, strings.Join(english, " and "), c.cases, c.with, c.without),
		"ko": fmt.Sprintf("%s 때만 %s. 그런 입력 %d개 중 %d개에서 그랬고, 다른 입력 %d개에서는 한 번도 그러지 않았습니다.",
			adnominal(strings.Join(korean, "고 ")), koreanVerb, c.with, c.cases, c.without),
	}
}

// wordTerm gives a clause, which in Korean ends in a stem.
func (s *study) wordTerm(t term) (english, korean string) {
	p := s.properties[t.property]
	limit := wordNumber(t.limit)
	switch t.relation {
	case equals:
		return p.English + " is " + limit, p.Korean + " " + limit + "이"
	case atLeast:
		return p.English + " is at least " + limit, p.Korean + " " + limit + " 이상이"
	case atMost:
		limit = wordNumber(-t.limit)
		return p.English + " is at most " + limit, p.Korean + " " + limit + " 이하이"
	}
	return p.English, p.Korean
}

// wordNumber gives the limit of a large type as a power of two, by which it is known, and a large round number as a power of ten.
func wordNumber(n float64) string {
	const maxPlain = 1e6
	if n == 0 {
		return "0" // Not "-0".
	}
	if size := math.Abs(n); size > math.MaxUint16+1 && slices.Contains(typeLimits, size) {
		return fmt.Sprintf("%.0f^%d", math.Copysign(2, n), math.Ilogb(size))
	}
	if digit, exponent, _ := strings.Cut(strconv.FormatFloat(n, 'e', 0, 64), "e+"); math.Abs(n) >= maxPlain && isOneDigit(n) {
		return strings.TrimPrefix(digit+" × 10^"+strings.TrimPrefix(exponent, "0"), "1 × ")
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// isOneDigit is true of a digit times a power of ten.
func isOneDigit(n float64) bool {
	return strings.Contains(strconv.FormatFloat(n, 'e', 12, 64), ".000000000000e")
}

// adnominal adds the ending that comes before 때 to a regular Korean stem: 크 gives 클, and 있 gives 있을.
func adnominal(stem string) string {
	const (
		finals     = 28
		finalRieul = 8
	)
	last, size := utf8.DecodeLastRuneInString(stem)
	if (last-'가')%finals == 0 {
		return stem[:len(stem)-size] + string(last+finalRieul)
	}
	return stem + "을"
}
