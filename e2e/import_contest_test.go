//go:build linux

package e2e_test

import (
	"testing"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
)

// standardPolygonPackage has only a command for its second test, and no answers.
var standardPolygonPackage = fileSet{
	"problem.xml": `<problem short-name="doubled"><judging><testset name="tests"><time-limit>1000</time-limit>
		<tests><test sample="true"/><test cmd="gen 21"/></tests></testset></judging>
		<files><executables><executable><source path="files/gen.py"/></executable></executables></files>
		<assets><solutions><solution tag="main"><source path="solutions/twice.py"/></solution></solutions></assets></problem>`,
	"tests/01": "1\n", "files/gen.py": "import sys\nprint(sys.argv[1])", "solutions/twice.py": printsTwice,
}

func TestImportOfSeveralPackages(t *testing.T) {
	t.Parallel()
	s := newSetter(t, withPython)
	contest := newerPackage.In("cup/twice").With(standardPolygonPackage.In("cup/doubled")).With(fileSet{"cup/problems.yaml": "- id: twice\n- id: doubled\n"})
	send := func(f fileSet, how wire.ImportOptions) wire.Import {
		return s.ended(s.admin.CreateImport(t.Context(), s.zipped(f), how))
	}

	job := send(contest.With(fileSet{"cup/doubled/files/gen.py": "1 / 0"}), wire.ImportOptions{})
	s.want("a broken generator", "doubled/02:generation_failed", findingCodes(job.Errors))
	_, err := s.admin.Problem(t.Context(), "twice")
	s.want("the sound package was left out too", true, err != nil)
	s.want("one slug for both", ":several_packages", findingCodes(send(contest, wire.ImportOptions{Slug: "both"}).Errors))
	s.want("one slug twice", "Twice/:slug_repeated", findingCodes(send(newerPackage.In("a/twice").With(newerPackage.In("b/Twice")), wire.ImportOptions{}).Errors))

	job = send(contest, wire.ImportOptions{})
	s.want("problems", []wire.ImportedProblem{{Problem: "twice", Revision: 1}, {Problem: "doubled", Revision: 1}}, job.Problems)
	s.want("examples", []wire.Example{{Path: "doubled/solutions/twice.py", Language: "python", Label: "accepted", Verdict: "accepted", OK: true}}, job.Examples)
	s.slug = "doubled"
	made := []string{"01 sample 1\n>2\n", "02 hidden 21\n>42\n"}
	s.want("tests", made, s.tests())

	packed, err := client.ReadAll(s.admin.ExportLegacy(t.Context(), s.slug))
	s.check(err)
	s.slug = "again"
	s.mustImport([]client.File{client.FileOf("legacy.zip", packed)})
	s.want("tests of the legacy export", made, s.tests())
}

func TestALegacyExportOfAnEngineHasProgramsThatPassItsTests(t *testing.T) {
	t.Parallel()
	s := newSetter(t, withCAndPython)
	for _, engine := range []string{"warm-air", "fine-dust"} {
		packed, err := client.ReadAll(s.admin.ExportLegacy(t.Context(), engine))
		s.check(err)
		s.slug = engine + "-again"
		job := s.mustImport([]client.File{client.FileOf("legacy.zip", packed)})
		s.want("warnings", "", findingCodes(job.Warnings))
		s.want("examples", []wire.Example{{Path: "submissions/accepted/solution.c", Language: "c", Label: "accepted", Verdict: "accepted", OK: true}}, job.Examples)
	}
}

func TestCLIImportMakesAContest(t *testing.T) {
	_, admin := shellServer(t, withPython)
	for name, content := range newerPackage.In("cup/twice").With(standardPolygonPackage.In("cup/doubled")) {
		admin.write(name, content)
	}
	admin.run("course create club --title Club", 0)
	admin.run("admin import cup --contest spring", 2, "needs --course and --due")
	admin.run("admin import cup --course club --contest spring --due 2199-01-01", 0, "Saved doubled", "Saved twice", "club/spring, with 2 problems")
	contest := shellJSON[wire.Assignment](admin, "assignment show club/spring", 0)
	if contest.Kind != "contest" || contest.Problems[0].Problem != "doubled" || contest.Problems[0].Public {
		t.Errorf("got %+v, want a contest of drafts", contest)
	}
}
