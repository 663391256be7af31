package problems

import (
	"context"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/store"
)

// reasons are by the code of wire.Explains.
var reasons = map[string]problem.Text{
	"dialogue": {
		"en": problem.NotExplained,
		"ko": "인터랙티브 문제와 다중 실행 문제는 설명하지 않습니다",
	},
	"import_again": {
		"en": "the problem was imported before airjudge kept a package's solutions and validators: import it again",
		"ko": "패키지의 풀이와 검증기를 보관하기 전에 가져온 문제입니다. 다시 가져오세요",
	},
	"no_solution": {
		"en": "the problem has no accepted solution that can be run: add one",
		"ko": "실행할 수 있는 정답 풀이가 없습니다. 하나를 추가하세요",
	},
	"validator_unused": {
		"en": "an input validator cannot be run, so an input might break its rules: replace or remove it, or confirm an input format",
		"ko": "실행할 수 없는 입력 검증기가 있어 입력이 그 규칙을 어길 수 있습니다. 검증기를 바꾸거나 지우거나, 입력 형식을 확정하세요",
	},
	"no_input_check": {
		"en": "nothing says which inputs are legal: confirm an input format, or add an input validator",
		"ko": "어떤 입력이 올바른지 알 수 없습니다. 입력 형식을 확정하거나 입력 검증기를 추가하세요",
	},
}

var (
	lacksBoth = problem.Text{
		"en": "the problem has no accepted solution that can be run, and no input validator or confirmed input format: add a solution and one of those",
		"ko": "실행할 수 있는 정답 풀이가 없고, 입력 검증기나 확정된 입력 형식도 없습니다. 풀이와 둘 중 하나를 추가하세요",
	}
	preparing = problem.Text{
		"en": "a worker is preparing inputs for this revision",
		"ko": "워커가 이 리비전에 쓸 입력을 준비하고 있습니다",
	}
)

// Explains says whether wrong programs get explanations at a revision and, if not, what is missing.
func Explains(ctx context.Context, db *store.Store, p problem.Problem, revision *problem.Revision, lang string) (wire.Explains, error) {
	off := func(code string) wire.Explains {
		return wire.Explains{State: wire.ExplainsOff, Code: code, Reason: reasons[code].In(lang)}
	}
	switch {
	case revision.HasDialogue():
		return off("dialogue"), nil
	case p.Engine != "":
		return wire.Explains{State: wire.ExplainsOn}, nil
	case revision.Explainable():
		pool, err := db.Pool(ctx, p.ID, revision.Number)
		if err != nil || pool.Prepared {
			return wire.Explains{State: wire.ExplainsOn}, err
		}
		return wire.Explains{State: wire.ExplainsPreparing, Reason: preparing.In(lang)}, nil
	case len(revision.InUse(problem.Solution)) > 0:
		if _, skipsOne := revision.SkippedValidator(); skipsOne {
			return off("validator_unused"), nil
		}
		return off("no_input_check"), nil
	}
	lost, err := db.LostPrograms(ctx, p.ID)
	if err != nil || lost {
		return off("import_again"), err
	}
	explains := off("no_solution")
	if !revision.KnowsLegalInputs() {
		explains.Reason = lacksBoth.In(lang)
	}
	return explains, nil
}
