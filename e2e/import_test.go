//go:build linux

package e2e_test

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/formats/archive/archivetest"
)

var (
	legacyPackage = fileSet{
		"problem.yaml":                     "type: scoring\nvalidation: custom\nlimits: {memory: 256}\n",
		"problem_statement/problem.en.tex": `\problemname{Twice} Print $2n$. \includegraphics{graph}`,
		"problem_statement/problem.en.pdf": "%PDF-1.4",
		"problem_statement/graph.png":      "\x89PNG",
		"data/testdata.yaml":               "on_reject: continue\ngrader_flags: ignore_sample\n",
		"data/sample/1.in":                 "1", "data/sample/1.ans": "2",
		"data/secret/testdata.yaml":      "grader_flags: accept_if_any_accepted\n",
		"data/secret/easy/testdata.yaml": "grader_flags: min\naccept_score: 30\n",
		"data/secret/easy/1.in":          "-> ../../sample/1.in", "data/secret/easy/1.ans": "-> ../../sample/1.ans",
		"data/secret/hard/testdata.yaml": "grader_flags: min\naccept_score: 70\n",
		"data/secret/hard/1.in":          "50", "data/secret/hard/1.ans": "100",
		"input_validators/range.py":             "import sys\nsys.exit(42 if int(input()) < 100 else 43)",
		"output_validators/sign/check.py":       kattisChecker,
		"submissions/accepted/negative.py":      printsNegative,
		"submissions/accepted/twice.scala":      "",
		"submissions/partially_accepted/two.py": printsTwo,
		"submissions/wrong_answer/twice.py":     printsTwice,
	}
	newerPackage = fileSet{
		"problem.yaml":            "problem_format_version: 2025-09\nname: {en: Twice, ko: 두 배}\nlimits: {time_limit: 1.5}\n",
		"statement/problem.en.md": "Print $2n$.",
		"statement/problem.ko.md": "$2n$을 출력하세요.",
		"data/test_group.yaml":    "output_validator_args: [float_tolerance, 0.01]",
		"data/secret/1.in":        "4", "data/secret/1.ans": "8",
	}
)

func (s setter) importPackage(files []client.File) wire.Import {
	s.Helper()
	return s.ended(s.admin.CreateImport(s.Context(), files, wire.ImportOptions{Slug: s.slug}))
}

func (s setter) mustImport(files []client.File) wire.Import {
	s.Helper()
	job := s.importPackage(files)
	if job.State != wire.Done {
		s.Fatalf("the import failed: %+v", job.Errors)
	}
	return job
}

func (s setter) export() []client.File {
	s.Helper()
	packed, err := client.ReadAll(s.admin.Export(s.Context(), s.slug))
	s.check(err)
	return []client.File{client.FileOf("export.zip", packed)}
}

func TestImportOfLegacyPackage(t *testing.T) {
	t.Parallel()
	s := newSetter(t, withPython)
	job := s.ended(s.admin.CreateImport(t.Context(), s.zipped(legacyPackage), wire.ImportOptions{}))
	s.want("job", []any{wire.Done, &s.slug, ""}, []any{job.State, job.Problem, findingCodes(job.Errors)})
	s.want("warnings", "submissions/accepted/twice.scala:example_skipped :time_limit_derived submissions/wrong_answer/twice.py:example_mismatch", findingCodes(job.Warnings))
	var examples []string
	for _, e := range job.Examples {
		examples = append(examples, fmt.Sprint(e.Label, " ", cmp.Or(e.Verdict, "not run"), " ", e.OK))
	}
	s.want("examples", []string{"accepted accepted true", "accepted not run false", "partially_accepted accepted true", "wrong_answer accepted false"}, examples)

	p := s.problem()
	s.want("problem", []any{"Twice", 1000, 256, new(100.0)}, []any{p.Title, p.TimeLimitMS, p.MemoryLimitMiB, p.MaxScore})
	s.want("tests", []string{"sample-1 sample 1>2", "secret-easy-1 hidden 1>2", "secret-hard-1 hidden 50>100"}, s.tests())
	picture, err := client.ReadAll(s.solver.Attachment(t.Context(), s.slug, "graph.png"))
	s.check(err)
	s.want("picture", "\x89PNG", string(picture))
	page, err := client.ReadAll(s.page("/problems/" + s.slug))
	s.check(err)
	for _, part := range []string{"<math><mrow><mn>2</mn><mi>n</mi>", `/attachments/graph.png"`, `/attachments/problem.en.pdf"`} {
		if !strings.Contains(string(page), part) {
			t.Errorf("the problem's page lacks %s", part)
		}
	}
	s.want("scores", []*float64{new(100.0), new(30.0)}, []*float64{s.python(printsNegative).Score, s.python(printsTwo).Score})
}

func (s setter) page(path string) (*client.Download, error) {
	reply, err := s.service.Visitor.Send(s.Context(), http.MethodGet, path, nil)
	if err != nil {
		return nil, err
	}
	return &client.Download{ReadCloser: reply.Body}, nil
}

func TestImportAgainMakesANewRevision(t *testing.T) {
	t.Parallel()
	s := newSetter(t, withPython)
	first := s.mustImport(looseFiles(newerPackage.In("twice")))
	korean, err := s.solver.Problem(t.Context(), s.slug, client.Lang("ko"))
	s.check(err)
	s.want("in Korean", []any{"두 배", "$2n$을 출력하세요.", 1500}, []any{korean.Title, korean.Statement, korean.TimeLimitMS})
	s.want("verdict", wire.Accepted, s.python("print(8.01)").Verdict)

	s.want("the same again", *first.Revision+1, *s.mustImport(s.zipped(newerPackage)).Revision)
	s.patch(wire.ProblemPatch{AttemptLimit: new(3), Accepts: new("programs"), Draft: new(true)})
	changed := newerPackage.Without("data").With(fileSet{"data/secret/2.in": "5", "data/secret/2.ans": "10"})
	s.mustImport([]client.File{client.FileOf("twice.tar.gz", changed.TarGz(t))})
	s.want("tests", []string{"secret-2 hidden 5>10"}, s.tests())
	p := s.problem()
	s.want("what the package does not speak of", []any{new(3), "programs", true}, []any{p.AttemptLimit, p.Accepts, p.Draft})
}

func TestImportThatFailsLeavesNoProblem(t *testing.T) {
	t.Parallel()
	s := newSetter(t, withCAndPython)
	failing := map[string]fileSet{
		"problem.yaml:unsupported":        newerPackage.With(fileSet{"problem.yaml": "type: submit-answer"}),
		"secret-1:invalid_input":          newerPackage.With(fileSet{"input_validators/no.py": "import sys\nsys.exit(43)"}),
		":checker_compile_error":          newerPackage.With(fileSet{"output_validator/check.c": "{"}),
		"data/secret/1.in:missing_answer": newerPackage.Without("data/secret/1.ans"),
		"../x:unsafe_path":                newerPackage.With(fileSet{"../x": ""}),
		":not_a_package":                  twoTests,
	}
	for want, f := range failing {
		job := s.importPackage(s.zipped(f))
		s.want("job", []any{wire.Failed, want}, []any{job.State, findingCodes(job.Errors)})
	}
	for _, engine := range []string{"warm-air", "no-such-engine"} {
		s.want(engine, wire.Failed, s.importPackage(s.zipped(newerPackage.With(fileSet{"airjudge.yaml": "engine: " + engine}))).State)
	}
	s.want("the problem", "404", s.refusal(s.admin.Problem(t.Context(), s.slug)))

	s.mustImport(s.zipped(newerPackage))
	before := s.problem()
	s.importPackage(s.zipped(failing["secret-1:invalid_input"]))
	s.want("after a failed import over it", before, s.problem())
}

// wantCopy imports s's export under another slug.
func (s setter) wantCopy() setter {
	s.Helper()
	twin := s
	twin.slug = s.slug + "-twin"
	s.want("warnings", "", findingCodes(twin.mustImport(s.export()).Warnings))
	s.want("tests", s.tests(), twin.tests())
	original := s.problem()
	copied := twin.problem()
	for _, p := range []*wire.Problem{&original, &copied} {
		p.Slug = ""
		p.Revision = 0
		p.CreatedAt = time.Time{}
	}
	s.want("problem", original, copied)
	return twin
}

func TestImportOfExportGivesTheSameVerdicts(t *testing.T) {
	t.Parallel()
	for name, prepare := range map[string]func(setter){
		"legacy": func(s setter) { s.mustImport(s.zipped(legacyPackage.Without("submissions"))) },
		"set through the API": func(s setter) {
			s.create("").upload(twoTests.In("큰 수").With(fileSet{"z.in": "1\r\n", "z.out": "2"}), wire.UploadOptions{Raw: true, Visibility: "open"})
			s.upload(fileSet{"a.in": "3", "a.out": "6"}, wire.UploadOptions{Visibility: "sample"})
			s.setChecker("testlib", fileSet{"check.c": testlibChecker, "codes.h": "#define FAILED 3\n"})
			s.patch(wire.ProblemPatch{
				Statement: new("Print *twice* it."), TimeLimitMS: new(750), AllowancesMS: &map[string]int{"python": 4000}, Languages: &[]string{"python"},
				Accepts: new("programs"), Feedback: new("tests"), AttemptLimit: new(9), Groups: &[]wire.Group{{Name: "큰 수", Points: 12.5, Aggregation: "sum"}},
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSetter(t, withCAndPython)
			prepare(s)
			twin := s.wantCopy()
			for _, source := range []string{printsNegative, printsTwo} {
				a := s.python(source)
				b := twin.python(source)
				s.want(source, []any{a.Verdict, a.Passed, a.Score, a.Groups}, []any{b.Verdict, b.Passed, b.Score, b.Groups})
			}
		})
	}
}

func TestImportOfBuiltInProblemsExport(t *testing.T) {
	t.Parallel()
	s := newSetter(t)
	ownSlug := s.slug
	s.slug = "warm-air"
	strength, err := s.admin.Strength(t.Context(), s.wantCopy().slug)
	s.check(err)
	s.want("mistakes caught", strength.Total, strength.Caught)

	// Another judge knows nothing of airjudge.yaml.
	packed, err := client.ReadAll(s.admin.Export(t.Context(), s.slug))
	s.check(err)
	counts := s.problem().TestCounts
	s.slug = ownSlug
	s.mustImport(s.zipped(archivetest.Unzip(t, packed).Without("warmair/airjudge.yaml")))
	s.want("tests elsewhere", wire.TestCounts{Sample: counts.Sample, Hidden: counts.Open + counts.Hidden}, s.problem().TestCounts)
}
