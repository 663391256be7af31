package judge

import (
	"fmt"
	"slices"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge/language"
)

// SuggestFaster adds a hint to the first test on which a program ran out of CPU time, if another language
// would run the same source faster. onOffer is asked only then, and says whether the solver could use that one.
func SuggestFaster(tests []submission.TestResult, languageID string, limits problem.Limits, onOffer func(language.Language) (bool, error)) error {
	l, _ := language.ByID(languageID)
	faster, exists := language.ByID(l.Faster)
	i := slices.IndexFunc(tests, func(test submission.TestResult) bool {
		return test.Verdict == submission.TimeLimit && test.Usage.CPUMS >= l.TimeLimitMS(limits)
	})
	if !exists || i < 0 {
		return nil
	}
	if offered, err := onOffer(faster); err != nil || !offered {
		return err
	}
	addHint(&tests[i], fmt.Sprintf("%s often runs the same source several times faster: try it as %s.", faster.Name, faster.ID))
	return nil
}

// addHint is for a hint that tells nothing of the test. A solver sees no hint on a hidden one, so there it joins the detail.
func addHint(test *submission.TestResult, hint string) {
	test.Hint = hint
	if test.Visibility == problem.Hidden {
		test.Hint = ""
		test.Detail += ". " + hint
	}
}
