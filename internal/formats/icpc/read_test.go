package icpc_test

import (
	"strings"
	"testing"

	"github.com/airjudge/airjudge/internal/domain/problem"
	"github.com/airjudge/airjudge/internal/domain/scoring"
	"github.com/airjudge/airjudge/internal/domain/submission"
	"github.com/airjudge/airjudge/internal/formats/archive/archivetest"
)

func TestBothFormats(t *testing.T) {
	for name, f := range map[string]files{"legacy": legacy, "2025-09": modern} {
		t.Run(name, func(t *testing.T) {
			p, spool := readSound(t, f)
			wantEqual(t, "tests", []string{"sample-1 sample sample", "secret-10 hidden secret", "secret-2 hidden secret"}, describeTests(p))
			wantEqual(t, "limits", problem.Limits{TimeMS: 1500, MemoryMiB: 1024, OutputMiB: 8}, p.Revision.Limits)
			wantEqual(t, "title", "Twice", p.Problem.Title["en"])
			wantEqual(t, "statement", problem.Text{"en": "Print $2n$.\n"}, p.Problem.Statement)
			wantEqual(t, "answer", "20\n", archivetest.Text(t, spool, p.Revision.Tests[1].Answer))
			if p.Revision.Checker != nil || p.Revision.Scoring != nil {
				t.Errorf("revision: %+v", p.Revision)
			}
		})
	}
}

func TestSlug(t *testing.T) {
	for want, f := range map[string]files{
		"twice_2":  legacy,
		"a-plus-b": legacy.In("contest/A plus B"),
		"inner":    legacy.In("inner").With(files{"README.md": ""}),
		"given":    legacy.With(files{"airjudge.yaml": "slug: given"}),
	} {
		p, _ := readSound(t, f)
		wantEqual(t, "slug", want, p.Slug)
	}
}

func TestOrderMixesTestsAndGroups(t *testing.T) {
	f := legacy.Without("data")
	for _, name := range []string{"b", "a-1", "a/z", "a.1", "B", "c/d/1"} {
		f["data/secret/"+name+".in"] = ""
		f["data/secret/"+name+".ans"] = ""
	}
	p, _ := readSound(t, f)
	wantEqual(t, "tests", []string{
		"secret-B hidden secret", "secret-a-z hidden secret/a", "secret-a-1 hidden secret", "secret-a.1 hidden secret",
		"secret-b hidden secret", "secret-c-d-1 hidden secret/c/d",
	}, describeTests(p))
}

func TestLimits(t *testing.T) {
	bare := legacy.Without(".timelimit")
	ini := files{"domjudge-problem.ini": "; contest\r\nname = 'From ini'\r\nTimeLimit = \"2.5\" ; seconds\r\n"}
	p, _ := readSound(t, bare)
	wantEqual(t, "unstated", 0, p.Revision.Limits.TimeMS)
	p, _ = readSound(t, legacy.With(ini).With(files{"problem.yaml": ""}), "time_limits_differ")
	wantEqual(t, "ini", 2500, p.Revision.Limits.TimeMS)
	wantEqual(t, "title", problem.Text{"en": "From ini"}, p.Problem.Title)
	p, _ = readSound(t, bare.With(ini).With(files{"problem.yaml": "\ufefflimits:\r\n  time_limit: '3'\r\n  memory: 256\r\n  output: 99999\r\n"}), "limit_changed", "time_limits_differ")
	wantEqual(t, "yaml", problem.Limits{TimeMS: 3000, MemoryMiB: 256, OutputMiB: problem.MaxOutputMiB}, p.Revision.Limits)
}

func TestValidatorArguments(t *testing.T) {
	p, _ := readSound(t, legacy.With(files{
		"problem.yaml":              "validator_flags: case_sensitive",
		"data/secret/testdata.yaml": "output_validator_flags: float_tolerance 1e-6",
	}))
	wantEqual(t, "flags", "case_sensitive", p.Revision.ValidatorFlags)
	wantEqual(t, "tests", []string{"sample-1 sample sample", "secret-10 hidden secret float_tolerance 1e-6", "secret-2 hidden secret float_tolerance 1e-6"}, describeTests(p))

	shared := modern.With(files{"data/test_group.yaml": "output_validator_args: &a [float_tolerance, 1.0e-6]\ninput_validator_args: *a"})
	p, _ = readSound(t, shared)
	wantEqual(t, "shared flags", "float_tolerance 1.0e-6", p.Revision.ValidatorFlags)

	p, _ = readSound(t, shared.With(files{"data/secret/2.yaml": "output_validator_args: []", "data/sample/1.yaml": "output_validator_args: [case_sensitive]"}))
	wantEqual(t, "tests", []string{"sample-1 sample sample case_sensitive", "secret-10 hidden secret float_tolerance 1.0e-6", "secret-2 hidden secret"}, describeTests(p))
}

func TestChecker(t *testing.T) {
	custom := legacy.With(files{"problem.yaml": "validation: custom\nvalidator_flags: anything"})
	for name, c := range map[string]struct {
		files    files
		language string
		names    []string
	}{
		"folder":       {custom.With(files{"output_validators/v/a.cc": "", "output_validators/v/a.h": ""}), "cpp", []string{"a.cc", "a.h"}},
		"loose header": {custom.With(files{"output_validators/v.cpp": "", "output_validators/a.h": "", "output_validators/README": ""}), "cpp", []string{"v.cpp", "a.h"}},
		"scripts":      {custom.With(files{"output_validators/v/build": "", "output_validators/v/a.c": ""}), "", []string{"a.c", "build"}},
		"present":      {modern.With(files{"output_validator/v.py": "", "output_validator/lib/x.py": ""}), "python", []string{"lib/x.py", "v.py"}},
		"draft":        {modern.With(files{"output_validator/v/V.java": ""}), "java", []string{"V.java"}},
	} {
		p, _ := readSound(t, c.files)
		checker := p.Revision.Checker
		wantEqual(t, name, []any{problem.Kattis, c.language, c.names}, []any{checker.Protocol, checker.Language, namesOf(checker.Files)})
	}
	p, _ := readSound(t, modern.With(files{"output_validator/v.cpp": "", "airjudge.yaml": "checker: {protocol: testlib}"}))
	wantEqual(t, "protocol", problem.Testlib, p.Revision.Checker.Protocol)
	p, _ = readSound(t, legacy.With(files{"output_validators/v.py": ""}), "validator_unused")
	if p.Revision.Checker != nil {
		t.Error("a legacy validator is used without validation: custom")
	}
}

func TestScoring(t *testing.T) {
	draft := legacyScored.With(files{"problem.yaml": "problem_format_version: 2023-07-draft\ntype: scoring"})
	// The tests are the sample, easy/1, hard/1 and hard/2.
	for name, c := range map[string]struct {
		files files
		want  map[string]float64
	}{
		"legacy":  {legacyScored, map[string]float64{"++++": 100, "-+++": 100, "+++-": 30, "+-++": 70, "+--+": 0}},
		"draft":   {draft, map[string]float64{"++++": 100, "+++-": 30}},
		"2025-09": {modernScored, map[string]float64{"++++": 100, "-+++": 30, "+++-": 65, "+-++": 0}},
		"no groups": {
			modernScored.Without("data/secret/easy/test_group", "data/secret/hard/test_group"),
			map[string]float64{"-+++": 100, "+-++": 66.666666667},
		},
	} {
		p, _ := readSound(t, c.files)
		wantEqual(t, name+" maximum", new(100.0), p.Revision.MaxScore())
		for results, want := range c.want {
			wantEqual(t, name+" "+results, want, score(&p.Revision, results))
		}
	}
}

// score takes a + for each test that is passed.
func score(r *problem.Revision, results string) float64 {
	outcomes := make([]scoring.Outcome, len(r.Tests))
	for i, test := range r.Tests {
		outcomes[i] = scoring.Outcome{Group: test.Group, Verdict: map[byte]submission.Verdict{'+': "accepted", '-': "wrong_answer"}[results[i]]}
	}
	return r.Scoring.Score(outcomes).Total
}

func TestSmallBreachesAreWarnings(t *testing.T) {
	for _, c := range []struct {
		code  string
		files files
	}{
		{"unknown_key", legacy.With(files{"problem.yaml": "difficulty: 3"})},
		{"missing_file", legacy.Without("problem.yaml")},
		{"missing_file", legacy.Without("problem_statement")},
		{"missing_file", legacy.Without("submissions")},
		{"missing_file", legacy.Without("input_validators")},
		{"missing_file", legacy.Without("data/secret")},
		{"test_ignored", legacy.With(files{"data/secret/old copy.in": "", "data/invalid_input/1.in": "", "data/secret/.x.in": ""})},
		{"test_ignored", legacy.With(files{"data/secret/3.ans": ""})},
		{"test_ignored", legacy.With(files{"data/3.in": ""})},
		{"converted", legacy.With(files{"data/secret/2.in": "2\r\n", "generators/gone": "-> /nowhere"})},
		{"sample_not_replaced", modern.With(files{"data/sample/1.in.statement": ""})},
		{"grader_ignored", legacy.With(files{"data/testdata.yaml": "grader_flags: ignore_sample"})},
		{"scores_differ", modernScored.With(files{"data/secret/easy/test_group.yaml": "max_score: 20"})},
		{"unknown_language", modern.With(files{"problem.yaml": modernYAML + "languages: [python3, cobol]"})},
	} {
		readSound(t, c.files, c.code)
	}
}

func TestRefusals(t *testing.T) {
	yaml := func(text string) files { return legacy.With(files{"problem.yaml": text}) }
	for _, c := range []struct {
		code, says string
		files      files
	}{
		{"missing_validator", "output_validator", yaml("validation: custom interactive")},
		{"missing_validator", "output_validator", yaml(modernYAML + "type: multi-pass")},
		{"unsupported", "submit-answer", yaml(modernYAML + "type: submit-answer")},
		{"unsupported", "custom grader", legacy.With(files{"data/secret/testdata.yaml": "grading: custom"})},
		{"unsupported", "include/", legacy.With(files{"include/cpp/driver.cpp": ""})},
		{"unsupported", "static validator", modern.With(files{"static_validator/v.py": ""})},
		{"unsupported", "(args)", modern.With(files{"data/secret/test_group.yaml": "args: [-x]"})},
		{"unsupported", "2.files", modern.With(files{"data/secret/2.files/map": ""})},
		{"unsupported", "special_run", legacy.With(files{"domjudge-problem.ini": "special_run = talk"})},
		{"not_a_package", "problem.yaml", files{"1.in": "", "1.ans": ""}},
		{"several_packages", "2 packages", legacy.In("a").With(legacy.In("b"))},
		{"no_tests", "data/secret/1.in", legacy.Without("data")},
		{"missing_answer", "data/secret/2.ans", legacy.Without("data/secret/2.ans")},
		{"broken_link", "outside", legacy.With(files{"data/secret/2.in": "-> ../../../x"})},
		{"broken_link", "not in the archive", legacy.With(files{"data/secret/group": "-> ../gone"})},
		{"missing_validator", "output_validator", yaml("validation: custom")},
		{"unusable_validator", ".scala", modern.With(files{"output_validator/V.scala": ""})},
		{"unusable_validator", "Python 2", modern.With(files{"output_validator/v.py": "#!/usr/bin/env python2\n"})},
		{"bad_validator_flags", "float_tolerance", yaml("validator_flags: float_tolerance")},
		{"bad_setting", "2031-01", yaml("problem_format_version: 2031-01")},
		{"bad_setting", "memory must be a number", yaml("limits: {memory: lots}")},
		{"bad_setting", ".timelimit", legacy.With(files{".timelimit": "1000"})},
		{"bad_setting", "median", legacyScored.With(files{"data/secret/testdata.yaml": "grader_flags: median"})},
		{"bad_scoring", "max_score", modernScored.With(files{"data/secret/easy/test_group.yaml": ""})},
		{"bad_scoring", "secret/medium", modernScored.With(files{"data/secret/easy/test_group.yaml": "{max_score: 30, require_pass: secret/medium}"})},
		{"bad_yaml", "line 2", yaml("name: a\nlimits: [1,\n")},
		{"bad_yaml", "key: value", yaml("just words")},
		{"bad_yaml", "nested", yaml("name: " + strings.Repeat("[", 60_000))},
		{"bad_yaml", "nested", yaml("name:\n" + strings.Repeat("- ", 30_000))},
		{"file_too_large", "64 KiB", yaml(strings.Repeat("#", 65<<10))},
		{"bad_yaml", "egnine", legacy.With(files{"airjudge.yaml": "egnine: warm-air"})},
		{"bad_setting", "public", legacy.With(files{"airjudge.yaml": "tests: secret/2 public"})},
		{"repeated_name", "sample-1", legacy.With(files{"airjudge.yaml": "tests: secret/2 open sample-1"})},
	} {
		if p, _ := read(t, c.files); len(p.Errors) != 1 || p.Errors[0].Code != c.code || !strings.Contains(p.Errors[0].Message, c.says) {
			t.Errorf("got %v, want %s saying %q", p.Errors, c.code, c.says)
		}
	}
}
