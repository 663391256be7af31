package icpc

import (
	"testing"

	"github.com/airjudge/airjudge/internal/judge/language"
)

func TestATestlibCheckerExportsInEveryLanguage(t *testing.T) {
	for _, l := range language.All() {
		if l.Packages.Run == "" {
			t.Errorf("%s does not say how another judge runs it", l.ID)
		}
	}
}
