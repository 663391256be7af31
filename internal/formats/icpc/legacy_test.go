package icpc_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/airjudge/airjudge/internal/formats/archive/archivetest"
	"github.com/airjudge/airjudge/internal/formats/icpc"
)

func exportLegacy(t *testing.T, f files) (original *icpc.Package, exported files) {
	t.Helper()
	p, spool := readSound(t, f)
	p.Problem.Slug = "twice-as_much"
	p.Problem.Languages = []string{"c"}
	var packed bytes.Buffer
	if err := icpc.WriteLegacy(t.Context(), &packed, spool, &p.Problem, &p.Revision); err != nil {
		t.Fatal(err)
	}
	return p, archivetest.Unzip(t, packed.Bytes())
}

func TestALegacyExportKeepsToItsFormat(t *testing.T) {
	const tex = "twiceasmuch/problem_statement/problem.en.tex"
	_, exported := exportLegacy(t, modern)
	wantEqual(t, "statement", "%% plainproblemname: Twice\n\\problemname{Twice}\n\nPrint $2n$.\n", exported[tex])
	for _, key := range []string{"problem_format_version", "languages", "time_limit"} {
		wantEqual(t, key, false, strings.Contains(exported["twiceasmuch/problem.yaml"], key))
	}
	wantEqual(t, "Markdown as a statement", "", exported["twiceasmuch/problem_statement/problem.en.md"])

	again, _ := readSound(t, exported)
	wantEqual(t, "slug", "twice-as_much", again.Slug)
	again, _ = readSound(t, exported.With(files{tex: "Print $3n$."}))
	wantEqual(t, "an edited statement", "Print $3n$.\n", again.Problem.Statement["en"])
}

func TestALegacyExportGivesOtherJudgesTheGroupsPoints(t *testing.T) {
	p, exported := exportLegacy(t, modernScored.With(files{"data/secret/hard/test_group.yaml": "max_score: 70\nscore_aggregation: sum\n"}))
	other, _ := readSound(t, exported.Without("twiceasmuch/airjudge.yaml"))
	for passed := range 16 {
		results := strings.NewReplacer("0", "-", "1", "+").Replace(fmt.Sprintf("%04b", passed))
		wantEqual(t, results, score(&p.Revision, results), score(&other.Revision, results))
	}
}
