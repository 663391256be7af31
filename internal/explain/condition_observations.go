package explain

// This file is for a program whose failures no property sets apart. What the runs showed may still
// help: that it fails often, that it is always wrong in the same way, or that one input is special.

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/airjudge/airjudge/internal/domain/problem"
)

const (
	// minAlikeDeviations is how many wrong answers must go the same way, with none that goes another.
	minAlikeDeviations = 20
	// minOtherRuns is how many inputs a program must pass, for its one failure to be called special.
	minOtherRuns = 100
)

// deviation is how a wrong answer differs from the right one, at the first value that differs. The zero value is "not plainly".
type deviation struct {
	// order is 1 for a number that is too large, and -1 for one that is too small.
	order          int
	printed, right string
}

// common keeps what two deviations share.
func (d deviation) common(other deviation) deviation {
	if d.order != other.order {
		d.order = 0
	}
	if d.printed != other.printed {
		d.printed = ""
	}
	if d.right != other.right {
		d.right = ""
	}
	return d
}

func (s *study) deviationOf(ctx context.Context, in Input, output string) deviation {
	answer, err := s.problem.Oracle.Answer(ctx, in)
	if s.failed(ctx, err) {
		return deviation{}
	}
	printed := strings.Fields(output)
	right := strings.Fields(answer)
	// Under a checker or a tolerance, a value that differs need not be the one that is wrong.
	revision := s.problem.Revision
	isExact := revision.Checker == nil && revision.ValidatorFlags == "" && len(revision.ModelTest().ValidatorArgs) == 0
	if len(printed) != len(right) || len(output) > maxWholeOutput || len(right) > 1 && !isExact {
		return deviation{}
	}
	for i := range right {
		if strings.EqualFold(printed[i], right[i]) {
			continue
		}
		found := deviation{printed: printed[i], right: right[i]}
		if difference := readAnswer(printed[i]).only() - readAnswer(right[i]).only(); difference > 0 {
			found.order = 1
		} else if difference < 0 {
			found.order = -1
		}
		return found
	}
	return deviation{}
}

// observe returns a claim with no terms.
func (s *study) observe() Claim {
	const maxWordLength = 20
	s.inverted = false
	claim := Claim{study: s}
	cases, rest := s.split()
	if s.hangs || len(cases) == 0 {
		return claim
	}
	shared := cases[0].deviation
	for _, taken := range cases {
		shared = shared.common(taken.deviation)
	}
	// Only one thing is said: the very values if they are always the same, or else the direction.
	switch {
	case len(cases) < minAlikeDeviations || max(len(shared.printed), len(shared.right)) > maxWordLength:
	case shared.printed != "":
		claim.deviation = deviation{printed: shared.printed, right: shared.right}
	default:
		claim.deviation = deviation{order: shared.order}
	}
	surveyed, failed := s.surveyCounts()
	claim.IsCommon = surveyed >= minSurveyRuns && 3*failed >= surveyed
	claim.isLone = len(cases) == 1 && len(rest) >= minOtherRuns && len(s.others) == 0 && len(strings.Fields(string(cases[0].input.Canonical()))) <= tinyWork
	return claim
}

// wordObservation returns nil if there is nothing to say.
func (s *study) wordObservation(claim Claim) problem.Text {
	var english, korean []string
	say := func(en, ko string) {
		english = append(english, en)
		korean = append(korean, ko)
	}
	cases, rest := s.split()
	if claim.IsCommon {
		surveyed, failed := s.surveyCounts()
		say(fmt.Sprintf("It fails on %d of %d inputs drawn at random, so the fault is not in a rare case.", failed, surveyed),
			fmt.Sprintf("무작위로 만든 입력 %d개 중 %d개에서 실패하므로, 드문 경우에만 나타나는 잘못이 아닙니다.", surveyed, failed))
	}
	if claim.isLone {
		say(fmt.Sprintf("It failed on this one input and on none of %d others, near copies among them, so look at how it handles just these values.", len(rest)),
			fmt.Sprintf("이 입력 하나에서만 실패했고, 이와 비슷한 것을 포함한 다른 입력 %d개에서는 실패하지 않았습니다. 바로 이 값을 어떻게 처리하는지 살펴보세요.", len(rest)))
	}
	if claim.deviation != (deviation{}) {
		en, ko := claim.deviation.words()
		say(fmt.Sprintf("On all %d inputs that it was seen to get wrong, %s.", len(cases), en), fmt.Sprintf("틀린 입력 %d개 모두에서 %s.", len(cases), ko))
	}
	if english == nil {
		return nil
	}
	return problem.Text{"en": strings.Join(english, " "), "ko": strings.Join(korean, " ")}
}

func (d deviation) words() (english, korean string) {
	switch d.order {
	case 1:
		return "the first wrong number was too large", "처음으로 틀린 수가 정답보다 컸습니다"
	case -1:
		return "the first wrong number was too small", "처음으로 틀린 수가 정답보다 작았습니다"
	}
	printed := strconv.Quote(d.printed)
	if d.right == "" {
		return "the first wrong value that it printed was " + printed, "처음으로 틀리게 출력한 값은 " + printed + "입니다"
	}
	right := strconv.Quote(d.right)
	return "it printed " + printed + " in place of " + right, right + " 대신 출력한 값은 " + printed + "입니다"
}
