package icpc

import (
	"testing"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/judge/language"
)

func TestATestlibCheckerExportsInEveryLanguage(t *testing.T) {
	for _, l := range language.All() {
		if l.Packages.Run == "" {
			t.Errorf("%s does not say how another judge runs it", l.ID)
		}
	}
}

func TestAnExportedCheckerStartsFromItsEntryAndNotFromAHelper(t *testing.T) {
	for entry, want := range map[string]string{"it's.py": `python3 "$here"/'it'\''s.py'`, "": `python3 "$here"/'main.py'`} {
		files := []problem.File{{Name: "base.py"}, {Name: "it's.py"}, {Name: "main.py"}}
		if _, start := commandsFor(problem.Program{Language: "python", Files: files, Entry: entry}); start != want {
			t.Errorf("got %s, want %s", start, want)
		}
	}
}

func TestBackupsAndHeadersAreNoValidators(t *testing.T) {
	for name, want := range map[string]bool{"v.py.bak": true, "v.ctd.TOOSLOW": true, "validator.h": true, "v.viva": false, "v.py": false} {
		if got := isLeftover(problem.JuryProgram{Program: problem.Program{Files: []problem.File{{Name: name}}}}); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
