//go:build linux

package icpc_test

import (
	"fmt"
	"testing"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/judge/judgetest"
)

func TestInteractiveAndMultiPassPackagesAreReadAndExported(t *testing.T) {
	const validator = "output_validator/talk.c"
	for want, f := range map[string]files{
		"true 1":  modern.With(files{"problem.yaml": modernYAML + "type: pass-fail interactive", validator: ""}),
		"true 2":  modern.With(files{"problem.yaml": modernYAML + "type: [multi-pass, scoring, Interactive]", validator: ""}),
		"false 2": modern.With(files{"problem.yaml": modernYAML + "type: multi-pass", validator: ""}),
		"true 7":  legacyScored.With(files{"problem.yaml": "type: scoring\nvalidation: custom interactive multi-pass\nlimits: {validation_passes: 7}", "output_validators/talk.c": ""}),
	} {
		p, spool := readSound(t, f.With(files{"data/sample/1.interaction": "\ufeff>1\r\n<2", "data/sample/alone.interaction": ">3\n"}))
		dialogues := []problem.Dialogue{{Name: "sample-1", Text: ">1\n<2\n"}, {Name: "sample-alone", Text: ">3\n"}}
		wantEqual(t, "dialogues", dialogues, p.Revision.Dialogues)
		wantEqual(t, "accepts", problem.AcceptsPrograms, p.Problem.Accepts)
		wantRoundTrip(t, spool, p.Problem, p.Revision)
		other, _ := read(t, forOtherJudges(t, export(t, spool, p.Problem, p.Revision)))
		for _, r := range []problem.Revision{p.Revision, other.Revision} {
			wantEqual(t, "interactive, and passes", want, fmt.Sprint(r.Interactor != nil, r.Passes()))
			wantEqual(t, "judges and dialogues", "1 2", fmt.Sprint(len(r.Judges()), len(r.Dialogues)))
		}
	}
}

func TestOnlyTheNewerFormatOffersDownloadsOfInteractiveSamples(t *testing.T) {
	extra := files{"data/sample/1.in.download": "for a testing tool", "data/sample/1.interaction": "no mark"}
	p, _ := readSound(t, modern.With(extra).With(files{"problem.yaml": modernYAML + "type: interactive", "output_validator/talk.c": ""}), "dialogue_ignored")
	wantEqual(t, "attachments", []string{"sample-1.in"}, namesOf(p.Problem.Attachments))
	p, _ = read(t, modern.With(extra).With(files{"problem.yaml": "validation: custom interactive", "output_validators/talk.c": ""}))
	wantEqual(t, "attachments", 0, len(p.Problem.Attachments))
}

func TestAnExportedTestlibInteractorAgreesWithTheJudge(t *testing.T) {
	slot := judgetest.Slot(t, ready...)
	const interactor = `#include <stdio.h>
int main(int argc, char **argv) { char word[9]; if (scanf("%8s", word) != 1) return 2; fputs(word, fopen(argv[2], "w")); return word[0] == '!' ? 3 : 0; }`
	base := modern.With(files{"problem.yaml": modernYAML + "type: interactive", "data/sample/1.ans": "Yes\n", "output_validator/talk/talk.c": interactor})
	const settings = "interactor: {protocol: testlib, folder: talk}\n"
	for name, f := range map[string]files{
		"no checker": {"airjudge.yaml": settings},
		"testlib": {
			"airjudge.yaml":               settings + "checker: {protocol: testlib, folder: check}",
			"output_validator/check/a.py": "import sys\nsys.exit(open(sys.argv[2]).read() != 'yes')",
		},
		"kattis": {
			"airjudge.yaml":               settings + "checker: {protocol: kattis, folder: check}",
			"output_validator/check/a.py": "exit(42 if input() == 'yes' else 43)",
		},
	} {
		original, spool := readSound(t, base.With(f))
		original.Revision.Limits.TimeMS = 1000
		wantRoundTrip(t, spool, original.Problem, original.Revision)
		exported, exportedSpool := read(t, forOtherJudges(t, export(t, spool, original.Problem, original.Revision)))
		original.Revision.Tests = original.Revision.Tests[:1]
		exported.Revision.Tests = exported.Revision.Tests[:1]
		for reply, want := range map[string]submission.Verdict{"yes": submission.Accepted, "no": submission.WrongAnswer, "": submission.WrongAnswer, "!": submission.JudgeError} {
			source := fmt.Sprintf("print(%q)", reply)
			wantEqual(t, name+": the judge on "+reply, want, judgetest.Grade(t, slot, spool, &original.Revision, "python", source).Verdict)
			wantEqual(t, name+": the adapter on "+reply, want, judgetest.Grade(t, slot, exportedSpool, &exported.Revision, "python", source).Verdict)
		}
	}
}
