package polygon_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/scoring"
)

func TestAFullPackageReadsAlikeHoweverSaved(t *testing.T) {
	windows := files{}
	for name, content := range full {
		windows[strings.ReplaceAll(name, "/", `\`)] = "\ufeff" + strings.ReplaceAll(content, "\n", "\r\n")
	}
	for _, f := range []files{full, windows} {
		p, spool := readSound(t, f)
		wantEqual(t, "slug", "twice-2", p.Slug)
		wantEqual(t, "title", problem.Text{"en": "Twice & more"}, p.Problem.Title)
		wantEqual(t, "statement", "Print `2n`. ![a.png](a.png) ## Input A number $n$. ## Note Easy.", strings.Join(strings.Fields(p.Problem.Statement["en"]), " "))
		wantEqual(t, "public files", 1, len(p.Problem.Attachments))
		wantEqual(t, "limits", problem.Limits{TimeMS: 1500, MemoryMiB: 256, OutputMiB: 8}, p.Revision.Limits)
		wantEqual(t, "tests", []string{"01 sample 1\n>2\n", "02 hidden 5\n>10\n"}, describeTests(t, spool, p.Revision.Tests))
		wantEqual(t, "checker", problem.Testlib, p.Revision.Checker.Protocol)
		wantEqual(t, "nothing to generate or score", true, p.Generate == nil && p.Revision.Scoring == nil)
	}
}

func TestGroupsAndPoints(t *testing.T) {
	f := edited(full, plainTests, `<tests>
		<test sample="true" group="0"/><test group="1" points="10.0"/><test group="1" points="20.0"/>
		<test group="2" points="5"/><test group="2" points="15"/><test group="3"/><test points="1"/></tests>
		<groups><group name="0" points-policy="each-test"/><group name="1" points="30.0" points-policy="complete-group"/>
		<group name="2" points-policy="each-test"><dependencies><dependency group="1"/></dependencies></group>
		<group name="3" points="49" points-policy="complete-group"><dependencies><dependency group="2"/></dependencies></group></groups>`)
	for i := range 7 {
		f = f.With(files{fmt.Sprintf("tests/%02d", i+1): "1", fmt.Sprintf("tests/%02d.a", i+1): "2"})
	}
	p, _ := readSound(t, f)
	for results, want := range map[string]float64{"+++++++": 100, "-++++++": 100, "+-+++++": 1, "+++-+++": 46, "++++-+-": 35, "+++++-+": 51} {
		var outcomes []scoring.Outcome
		for i, test := range p.Revision.Tests {
			outcome := scoring.Outcome{Group: test.Group, Verdict: wire.Accepted}
			if results[i] == '-' {
				outcome.Verdict = wire.WrongAnswer
			}
			outcomes = append(outcomes, outcome)
		}
		wantEqual(t, results, want, p.Revision.Scoring.Score(outcomes).Total)
	}
}

var interactive = edited(full, "<validators>", `<interactor><source path="files/talk.py" type="python.3"/></interactor><validators>`).With(files{
	"files/talk.py":                 "import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\nopen(sys.argv[2], 'w').write('said ' + input())\n",
	"statements/english/example.01": "1\n\nok\n", "statements/english/example.01.a": "\n2\n",
})

func TestAnInteractiveExampleIsADialogueWhereItsTurnsCanBeTold(t *testing.T) {
	p, _ := readSound(t, interactive)
	wantEqual(t, "dialogues", []problem.Dialogue{{Name: "example-1", Text: "<1\n>2\n<ok\n"}}, p.Revision.Dialogues)
	wantEqual(t, "judges", 2, len(p.Revision.Judges()))
	wantEqual(t, "accepts", problem.AcceptsPrograms, p.Problem.Accepts)

	p, _ = readSound(t, interactive.With(files{"statements/english/example.01.a": "2\n"}))
	wantEqual(t, "dialogues", 0, len(p.Revision.Dialogues))
	wantEqual(t, p.Problem.Statement["en"], true, strings.Contains(p.Problem.Statement["en"], "```\n1\n\nok\n```"))
}

func TestRefusals(t *testing.T) {
	unanswered := full.Without("tests/02.a")
	generated := edited(full.Without("tests/02"), `<test method="manual"/>`, `<test cmd="gen 5"/>`)
	for want, f := range map[string]files{
		"problem.xml cannot be read":       edited(full, "</problem>", ""),
		"told the group":                   full.With(files{"files/check.py": "checker.group()"}),
		"is told the group":                edited(full, "<resources>", `<resources><file path="files/base.py"/>`).With(files{"files/check.py": "import base", "files/base.py": "checker.group()"}),
		"has no testset":                   full.With(files{"problem.xml": "<problem/>"}),
		"run twice":                        edited(full, "<judging", `<judging run-count="2"`),
		"compiled with each submission":    edited(full, "<resources>", `<resources><file path="grader.cpp"><assets><asset name="solution"/></assets></file>`),
		"the time-limit must be":           edited(full, ">1500<", ">0<"),
		"one place for the test's number":  edited(full, ">tests/%02d<", ">tests/%999999d<"),
		"may have 20000 tests":             edited(full, "<tests>", "<test-count>999999999</test-count><tests>"),
		"lacks tests/02, and has no":       full.Without("tests/02"),
		"checker files/check.py cannot be": full.Without("files/check.py"),
		"no solution has the tag main":     edited(unanswered, `"main"`, `"accepted"`),
		"uses the file in.txt":             edited(unanswered, `input-file=""`, `input-file="in.txt"`),
		"does not list":                    edited(generated, "gen 5", "other 5"),
		"it is written in Python 2":        edited(generated, `gen.py" type="python.3`, `gen.py" type="python.2`),
		"no plain name":                    edited(generated, `cmd=`, `from-file="../5" cmd=`),
	} {
		if p, _ := read(t, f); !strings.Contains(fmt.Sprint(p.Errors), want) {
			t.Errorf("got %v, want %q", p.Errors, want)
		}
	}
}
