package icpc_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/formats/archive/archivetest"
)

var withJury = legacy.With(files{
	"problem.yaml": "name: Twice\nauthor: Ann, Bob\nsource: Spring Cup\nsource_url: https://example.org/cup\nlicense: cc by-sa\n" +
		"rights_owner: The Cup\nuuid: 11111111-2222-3333-4444-555555555555\n",
	"problem_statement/problem.en.tex":      `\problemname{Doubling} \input{body} \includegraphics{img/a}`,
	"problem_statement/body.tex":            `Print $2n$.`,
	"problem_statement/img/a.png":           "png",
	"input_validators/bounds.ctd":           "INT(1,10) NEWLINE EOF",
	"input_validators/strict.cpp":           "",
	"input_validators/testlib.h":            "",
	"submissions/accepted/old.py":           "#!/usr/bin/python2\n",
	"submissions/wrong_answer/twice.py":     "print(2)",
	"submissions/time_limit_exceeded/a/a.c": "",
	"submissions/time_limit_exceeded/a/b.c": "",
	"generators/random.py":                  "print(3)",
	"generators/generators.yaml":            "data: {}",
	"data/gen.py":                           "print(4)",
	"data/gen.sh":                           "python3 gen.py",
	"data/sample/testdata.yaml":             "input_validator_flags: 9",
	"data/secret/testdata.yaml":             "input_validator_flags: {name: strict, flags: --max 10}",
	"airjudge.yaml": "input_format: |\n  n in 1..10\nprograms:\n  input_validators/strict.cpp: {protocol: testlib}\n" +
		"  submissions/wrong_answer/twice.py: {summary: {en: 'It prints \"2\": always.'}}\n",
})

func TestAPackageKeepsItsProgramsAndCredit(t *testing.T) {
	p, _ := readSound(t, withJury)
	r := p.Revision
	var programs []string
	for _, program := range r.Programs {
		words := fmt.Sprint(program.Role, " ", program.Name, " ", namesOf(program.Files), " ", program.Label, program.Protocol, " ", program.Summary["en"], program.Unused)
		programs = append(programs, strings.Join(strings.Fields(words), " "))
	}
	wantEqual(t, "programs", []string{
		"validator bounds.ctd [bounds.ctd] checktestdata", "validator strict.cpp [strict.cpp testlib.h] testlib", "validator valid.py [valid.py] kattis",
		"solution old.py [old.py] it is written in Python 2", "solution twice.py [twice.py]",
		"wrong_solution a [a.c b.c] time_limit_exceeded", `wrong_solution twice.py-2 [twice.py] wrong_answer It prints "2": always.`,
		"generator gen.py [gen.py]", "generator random.py [random.py]",
	}, programs)
	wantEqual(t, "format", "n in 1..10\n", r.InputFormat)
	wantEqual(t, "credit", problem.Credit{
		Author: "Ann, Bob", Source: "Spring Cup", SourceURL: "https://example.org/cup", License: "cc by-sa", RightsOwner: "The Cup",
	}, r.Origin.Credit)
	wantEqual(t, "files", []string{
		"generators/gen.sh", "generators/generators.yaml", "statement/body.tex", "statement/img/a.png", "statement/problem.en.tex",
	}, namesOf(r.Origin.Files))
	wantEqual(t, "a sample's arguments", []string{"9"}, r.Tests[0].InputArgsFor("valid.py"))
	wantEqual(t, "named arguments", []string{"--max", "10"}, r.Tests[1].InputArgsFor("strict.cpp"))
	wantEqual(t, "another's arguments", 0, len(r.Tests[1].InputArgsFor("valid.py")))
}

func TestCreditOfTheNewerFormat(t *testing.T) {
	p, _ := readSound(t, modern.With(files{
		"problem.yaml": modernYAML + "credits: {authors: [Ann, {name: Bob}], testers: Eve}\nsource: [{name: Cup, url: 'https://example.org'}, Finals]\n",
	}))
	wantEqual(t, "credit", problem.Credit{Author: "Ann, Bob", Source: "Cup, Finals", SourceURL: "https://example.org"}, p.Revision.Origin.Credit)
}

func TestExportLosesNothingOfTheJurys(t *testing.T) {
	p, spool := readSound(t, withJury)
	wantRoundTrip(t, spool, p.Problem, p.Revision)
	const tex = "problem_statement/problem.en.tex"
	exported := archivetest.Unzip(t, export(t, spool, p.Problem, p.Revision))
	wantEqual(t, "the TeX", withJury[tex], exported["twice/statement/problem.en.tex"])

	p.Problem.Statement["en"] = "Edited. ![](img-a.png)"
	packed := export(t, spool, p.Problem, p.Revision)
	wantEqual(t, "the TeX of an edited statement", withJury[tex], archivetest.Unzip(t, packed)["twice/statement/original.en.tex"])
	again, _ := readZip(t, packed)
	wantEqual(t, "the edited statement", p.Problem, again.Problem)
}
