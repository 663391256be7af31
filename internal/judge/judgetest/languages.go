package judgetest

import (
	"os"
	"slices"

	"github.com/airjudge/airjudge/internal/judge/language"
)

// Usual are the languages that `make test` installs. Tests name them, so that it makes no difference what else a machine has.
func Usual() []string {
	return []string{"c", "cpp", "java", "python", "javascript", "go", "rust", "pypy"}
}

// UnderTest are the languages that the tests of every language cover: the usual ones or, with
// AIRJUDGE_TEST_LANGUAGES=others as in `make language-test`, all the rest.
func UnderTest() (languages []language.Language, ids []string) {
	others := os.Getenv("AIRJUDGE_TEST_LANGUAGES") == "others"
	for _, l := range language.All() {
		if slices.Contains(Usual(), l.ID) != others {
			languages = append(languages, l)
			ids = append(ids, l.ID)
		}
	}
	return languages, ids
}
