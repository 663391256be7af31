//go:build linux

package browser

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
)

func TestAdminSeesADryRunBeforeSaving(t *testing.T) {
	s := stack.Start(t, stack.NoWorker())
	must(s.Admin.CreateProblem(t.Context(), wire.NewProblem{Slug: "room", CopyOf: "warm-air"}))(t)
	before := must(s.Admin.Tests(t.Context(), "room"))(t)
	const room = "2 2 3\r\n1 5\r\n0 0\r\n0\r\n"
	tests := folder(t, "my tests", map[string]string{
		"small/2.in": room, "small/10.in": "2 2 3\n1 5\n0 9\n0\n", "large/1.in": "2 2 x\n", "notes.md": "Last year's.", ".DS_Store": "\x00",
	})

	b := adminTab(t, s)
	b.open("/admin/problems/room/upload")
	b.refused("[data-check]", http.StatusUnprocessableEntity, "")
	b.expectRefusal(http.StatusUnprocessableEntity)
	b.drop(".dropzone", tests)
	b.see("[data-reply]", "2 errors.")
	same(t, "the errors", eval[[]string](b, `[...document.querySelectorAll(".errors tbody tr")].map(row => row.cells[0].innerText + ":" + row.cells[1].innerText)`),
		[]string{"large-1:1", "small-10:3"})
	same(t, "buttons that save", b.count("[data-save]"), 0)
	b.inspect("admin-upload-errors")

	for _, name := range []string{"small/10.in", "large/1.in"} {
		must(0, os.WriteFile(filepath.Join(tests, name), []byte(room), 0o644))(t)
	}
	must(0, os.Rename(filepath.Join(tests, "notes.md"), filepath.Join(tests, "read me.md")))(t)
	b.refusals = append(b.refusals, "net::ERR_")
	b.click("[data-check]")
	b.see("[data-reply]", "changed on your disk")
	b.drop(".dropzone", tests)
	b.see("[data-reply]", "3 tests, with no errors.")
	b.choose("[name=visibility]", "open")
	b.choose("[name=mode]", "replace")
	b.see(".dropped", before.Items[0].Name)
	b.see(".ignored", "read me.md")
	b.inspect("admin-upload")
	same(t, "the tests after dry runs", must(s.Admin.Tests(t.Context(), "room"))(t), before)

	b.save("[data-save]", "The tests are saved.")
	same(t, "the tests", must(s.Admin.Tests(t.Context(), "room"))(t).Items, []wire.Test{
		{Name: "large-1", Visibility: "open", Group: "large"}, {Name: "small-2", Visibility: "open", Group: "small"}, {Name: "small-10", Visibility: "open", Group: "small"},
	})
}

func TestAdminImportsAnswersAndExports(t *testing.T) {
	const sum = "print(sum(map(int, input().split())))\n"
	s := stack.Start(t, stack.Languages("python"))
	b := adminTab(t, s)
	files := map[string]string{
		"problem.yaml":                     "problem_format_version: 2025-09\nname: A Simple Sum\ntype: submit-answer\n",
		"statement/problem.en.md":          "Add two numbers.\n",
		"data/sample/1.in":                 "1 2\n",
		"data/sample/1.ans":                "3\n",
		"data/secret/1.in":                 "2 5\n",
		"data/secret/1.ans":                "7\n",
		"submissions/accepted/sum.py":      sum,
		"submissions/wrong_answer/same.py": sum,
	}
	take := func(path string) {
		b.drop(".dropzone", path)
		b.see("[data-chosen]", filepath.Base(path))
		b.follow("#package .primary")
	}
	b.open("/admin/imports")
	b.inspect("admin-package")
	take(folder(t, "sum", files))
	b.see(".errors", "submit-answer")
	b.follow(".admin .card .button")

	files["problem.yaml"] = "problem_format_version: 2025-09\nname: A Simple Sum\n"
	take(folder(t, "sum", files))
	b.see("#examples tr:has(.good)", "accepted/sum.py")
	b.see("#examples tr:has(.bad)", "wrong_answer/same.py")
	b.inspect("admin-import")
	b.follow(".admin .card .primary")
	b.see(".page-head .badge", "Draft")

	b.follow(".tabs [href$='/upload']")
	b.click(".admin summary.card-head")
	b.do("choose the solution", chromedp.SetUploadFiles("[name=solution]", []string{b.file("sum.py", sum)}))
	b.drop("#inputs .dropzone", b.file("big.in", "1000 234\n"))
	b.see("#inputs [data-chosen]", "big.in")
	b.inspect("admin-inputs")
	b.follow("#inputs .primary")
	b.see(".notice.good", "sum is at revision 2")
	b.follow(".admin .card .primary")

	exported := b.download("[href$='/export']", "sum.zip")
	b.open("/admin/imports")
	b.fill("[name=slug]", "again")
	take(exported)
	b.see(".notice.good", "again is at revision 1")
	same(t, "the computed answer, exported and imported", string(must(client.ReadAll(s.Admin.TestAnswer(t.Context(), "again", "big")))(t)), "1234\n")
}
