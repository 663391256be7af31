package icpc

import (
	"cmp"
	"strings"

	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/judge/language"
)

// commandsFor returns those that build and start a testlib program on another judge.
func commandsFor(program problem.Program) (build, start string) {
	if program.Language == "" {
		return `if [ -f build ]; then sh build; fi; chmod +x run`, `"$here"/run`
	}
	l, _ := language.ByID(program.Language)
	start = cmp.Or(l.Packages.Run, "echo There is no command for "+program.Language+" >&2; exit 1;")
	// An interpreter would start from the first of several sources, and a helper that just ends accepts everything.
	if entry := entryOf(l, program); entry != "" {
		quoted := "'" + strings.ReplaceAll(entry, "'", `'\''`) + "'"
		start = strings.Replace(start, `"$here"/*`+l.Extensions[0], `"$here"/`+quoted, 1)
	}
	return l.Packages.Build, start
}

// entryOf is empty for a program of one file.
func entryOf(l language.Language, program problem.Program) string {
	if len(program.Files) < 2 {
		return ""
	}
	layout := l.Arrange(list.Map(program.Files, func(f problem.File) language.File { return language.File{Name: f.Name} }))
	if program.Entry != "" {
		layout.StartAt(program.Entry)
	}
	return layout.Entry
}

const (
	adapterBuild = `#!/bin/sh
set -e
cd "$(dirname "$0")/testlib"
# Split lists of files at the ends of lines alone.
IFS='
'
BUILD
`
	adapterRun = `#!/bin/sh
# Calls a testlib checker by the package format's protocol.
here=$(dirname "$0")/testlib
cat > "$3/output"
said=$3/judgemessage.txt
START "$1" "$3/output" "$2" 2> "$said"
status=$?
` + adapterVerdict

	// adapterVerdict turns a testlib program's $status, and what it $said, into the format's exit code.
	adapterVerdict = `
# _pc(n) exits with n or 50 + n, so only its message tells _pc(0) from _ok.
if [ $status = 0 ] && grep -qF 'partially correct (0)' "$said"; then exit 43; fi
n=$(LC_ALL=C sed -n 's/^partially correct (\(-\{0,1\}[0-9]\{1,\}\)).*/\1/p' "$said" | tail -n 1)
if [ -n "$n" ] && { [ $status = $((n & 255)) ] || [ $status = $(((50 + n) & 255)) ]; }; then
	if [ "$n" -le 0 ]; then exit 43; fi
	exit 1
fi

case $status in
0) exit 42 ;;
1 | 2 | 8) exit 43 ;;
7)
	points=$(LC_ALL=C sed -n 's/^points  *\([^[:space:]]*\).*/\1/p' "$said" | tail -n 1)
	# A score of zero or less is a wrong answer.
	case ${points%%[eE]*} in
	'' | *[!0-9.+-]*) exit 1 ;;
	-*) exit 43 ;;
	*[1-9]*) echo "$points" > "$3/score.txt"; exit 42 ;;
	*) exit 43 ;;
	esac ;;
esac
exit 1
`
)

func (w *writer) writeChecker() {
	folder := "output_validator/"
	inner := ""
	if w.legacy {
		folder = "output_validators/checker/"
		inner = "checker/"
	}
	switch checker := w.revision.Checker; {
	case w.revision.Interactor != nil:
		w.writeInteractor(folder, inner)
	case checker == nil:
	case checker.Protocol == problem.Testlib:
		w.extras.Checker = w.writeJudge(folder, inner, checker, adapterRun, "")
	default:
		w.extras.Checker = w.writeJudge(folder, inner, checker, "", "")
	}
}

// writeJudge writes a checker or an interactor. With a run script, it goes into the folder testlib beneath
// that script and one that builds it and then does alsoBuild. inner is the part of folder that is within the format's own.
func (w *writer) writeJudge(folder, inner string, judge *problem.Checker, run, alsoBuild string) *checkerExtras {
	if run != "" {
		build, start := commandsFor(judge.Program)
		w.text(folder+"build", strings.Replace(adapterBuild, "BUILD", build, 1)+alsoBuild)
		w.text(folder+"run", strings.Replace(run, "START", start, 1))
		folder += "testlib/"
		inner += "testlib/"
	}
	for _, file := range judge.Files {
		w.blob(folder+file.Name, file.Content)
	}
	return &checkerExtras{Protocol: judge.Protocol, Language: judge.Language, Entry: judge.Entry, Folder: inner}
}
