package icpc

import (
	"strings"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/formats/archive"
)

// The format has one program where testlib has two. So these scripts run the interactor, in the
// folder testlib, and then the checker, which lies in the folder checker with scripts of its own.
const (
	interactorBuild = "sh ../checker/build\n"

	interactorRun = `#!/bin/sh
# Calls a testlib interactor, and then its checker, by the package format's protocol.
here=$(dirname "$0")/testlib
said=$3/judgemessage.txt
: > "$3/tout"
# A write to a program that has ended must not end the interactor.
trap '' PIPE
START "$1" "$3/tout" "$2" 2> "$said"
status=$?
if [ $status = 0 ] && ! grep -qF 'partially correct (0)' "$said"; then
	exec sh "$here/../checker/run" "$@" < "$3/tout" > /dev/null
fi
` + adapterVerdict

	kattisCheckerRun = `#!/bin/sh
here=$(dirname "$0")/testlib
START "$@"
`
	defaultCheckerRun = `#!/bin/sh
# Compares words as the default validator does with no flags.
if [ $# -gt 3 ]; then echo 'Only airjudge can apply the validator flags here.' > "$3/judgemessage.txt"; exit 1; fi
words() { LC_ALL=C tr -s ' \t\n\v\f\r' '\n' | LC_ALL=C tr A-Z a-z | LC_ALL=C grep -a .; }
words > "$3/words"
words < "$2" | cmp -s - "$3/words" && exit 42
exit 43
`
)

// kinds are the words that say how the output validator is run.
func (w *writer) kinds() []string {
	var kinds []string
	if w.revision.Interactor != nil {
		kinds = append(kinds, "interactive")
	}
	if w.revision.Passes() > 1 {
		kinds = append(kinds, "multi-pass")
	}
	return kinds
}

// writeInteractor writes the checker too. inner is the part of folder that is within the format's own.
func (w *writer) writeInteractor(folder, inner string) {
	interactor := w.revision.Interactor
	if interactor.Protocol == problem.Kattis {
		w.extras.Interactor = w.writeJudge(folder, inner, interactor, "", "")
		return
	}
	w.extras.Interactor = w.writeJudge(folder, inner, interactor, interactorRun, interactorBuild)
	folder += "checker/"
	inner += "checker/"
	switch checker := w.revision.Checker; {
	case checker == nil:
		w.text(folder+"build", "#!/bin/sh\n")
		w.text(folder+"run", defaultCheckerRun)
	case checker.Protocol == problem.Kattis:
		w.extras.Checker = w.writeJudge(folder, inner, checker, kattisCheckerRun, "")
	default:
		w.extras.Checker = w.writeJudge(folder, inner, checker, adapterRun, "")
	}
}

// writeDialogues puts each beside the sample of its name, if there is one. stems has the tests' paths by their names.
func (w *writer) writeDialogues(stems map[string]string) {
	taken := archive.Names{}
	for _, stem := range stems {
		if name, isSample := strings.CutPrefix(stem, "data/sample/"); isSample {
			taken[name]++
		}
	}
	for _, dialogue := range w.revision.Dialogues {
		stem := stems[dialogue.Name]
		if !strings.HasPrefix(stem, "data/sample/") {
			stem = "data/sample/" + taken.Take(safeName(dialogue.Name))
		}
		w.text(stem+dialogueExtension, dialogue.Text)
		w.extras.Dialogues = append(w.extras.Dialogues, dialogueExtras{File: quoted(stem + dialogueExtension), Name: quoted(dialogue.Name)})
	}
}
