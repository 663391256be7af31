//go:build linux

package e2e_test

import (
	"encoding/csv"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/internal/base/config"
)

func shellCSV(t *testing.T, content string) [][]string {
	t.Helper()
	body, marked := strings.CutPrefix(content, "\ufeff")
	rows, err := csv.NewReader(strings.NewReader(body)).ReadAll()
	if err != nil || !marked {
		t.Fatalf("not a CSV for Excel (%v): %q", err, content)
	}
	return rows
}

func TestCLIClass(t *testing.T) {
	server, teacher := shellServer(t, stack.Languages("c"), stack.API(func(api *config.API) { api.Signup = "closed" }))
	// 김민아 in EUC-KR, beneath a title, with semicolons.
	teacher.write("roster.csv", "Class 3\r\n\r\nUser;NAME;Student Number\r\nkim;\xb1\xe8\xb9\xce\xbe\xc6;007\r\nlee;=1+1;008\r\n")
	teacher.run("admin users import roster.csv -o passwords.csv", 2, "--encoding euc-kr")
	teacher.run("admin users import roster.csv --encoding euc-kr --dry-run", 0, "김민아", "2 new", "Nothing was saved")
	teacher.run("admin users import roster.csv --encoding euc-kr -o passwords.csv", 0, "2 new")
	teacher.wantPrivate(filepath.Join(teacher.folder, "passwords.csv"))
	teacher.run("admin users import roster.csv --encoding euc-kr -o passwords.csv", 2, "exists")
	teacher.run("admin users import roster.csv --encoding euc-kr", 0, "0 new, 2 already there")
	first := shellCSV(t, teacher.read("passwords.csv"))
	if first[1][1] != "김민아" || strings.HasPrefix(first[2][1], "=") {
		t.Errorf("passwords.csv holds %q", first)
	}
	kim := newShellUser(t)
	kim.typing("a long password").run("login "+server+" --signup --name kim", 2, "closed", "Ask an admin")
	kim.typing(first[1][4]).run("login "+server+" --name kim", 0)

	teacher.run("admin copy warm-air homework --title 숙제 --accepts programs", 0, "a draft", "admin generate")
	teacher.run("admin generate homework --count 3 --seed 1", 0, "3 tests")
	teacher.run("admin strength homework", 0, "known mistakes")
	if strength := shellJSON[wire.Strength](teacher, "admin strength homework --strengthen", 0); strength.Caught != strength.Total {
		t.Errorf("still missed: %v", strength.Missed)
	}
	kim.run("problems homework", 2, "no problem")
	teacher.run("admin publish homework", 0, "published")

	kim.run("submit homework --answer sample-01=1", 2, "programs only")
	wrong := shellJSON[wire.Submission](kim, "submit homework "+shellSolution(t, "wrong/02-corners-cooled-twice.c"), 1)
	kim.run("submit homework "+shellSolution(t, "correct/solution.c"), 0)
	teacher.run("admin mistakes homework", 0, strings.Fields(wrong.Explanation.Mistake.Summary)[1], "1      1")
	group := shellJSON[wire.MistakeGroups](teacher, "admin groups homework", 0).Items[0].ID
	teacher.run("admin groups describe homework "+group+" Corners", 0, "known mistake")
	teacher.run("admin groups homework", 0, "Corners", "Next: airjudge admin groups homework "+group)
	teacher.run("admin groups homework "+group, 0, "김민아", "#include", "Smallest failing input", wrong.Explanation.Mistake.ID)
	kim.run("status "+wrong.ID, 1, "Corners")
	teacher.run("admin groups forget homework "+group, 0, "Removed")
	teacher.run("admin grades homework", 0, "김민아", "accepted", "1 of 2 solved")

	teacher.run("admin grades homework -o grades.csv --until "+wrong.CreatedAt.Format(time.RFC3339Nano), 0, "Saved grades.csv")
	grades := map[string][]string{}
	for _, row := range shellCSV(t, teacher.read("grades.csv")) {
		grades[row[0]] = row
	}
	if !slices.Contains(grades["kim"], "wrong_answer") || grades["lee"] == nil {
		t.Errorf("grades.csv holds %q", grades)
	}

	teacher.run("admin users disable kim", 0, "disabled")
	kim.run("whoami", 2, "disabled")
	teacher.run("admin users enable kim", 0)
	teacher.run("admin users role lee admin", 0)
	teacher.run("admin users --search lee", 0, "admin")
	reset := shellJSON[map[string]string](teacher, "admin users reset-password kim", 0)
	kim.typing(reset["password"]).run("login --name kim", 0)
	service := shellJSON[wire.CreatedUser](teacher, "admin users add site --role service", 0)
	kim.typing(service.Token).run("login --token -", 0, "site")
}

func TestCLIOwnProblem(t *testing.T) {
	_, admin := shellServer(t, stack.Languages("c"))
	admin.write("sum.md", "\ufeffAdd them.\r\n", "tests/1.in", "1 2\n", "tests/1.out", "3\n", "tests/10.in", "5 5\n", "tests/2.in", "2 2\n", "sum.c", shellSumC)
	admin.run("admin create sum --statement sum.md --time-limit-ms 1500 --languages c,Python", 0, "1.5 s", "c, python", "admin upload")
	admin.run("admin upload sum tests", 2, "2.in", "10.in", "2 errors", "Nothing was saved")
	admin.write("tests/10.out", "10\n", "tests/2.out", "4\r\n")
	admin.run("admin upload sum tests --dry-run", 0, "1, 2, 10", "warning")
	admin.run("admin tests sum", 0, "0 tests")
	admin.run("admin upload sum tests/*", 0, "Saved 3 tests")

	admin.write("more/7.in", "3 4\n", "crash.c", "int main(void) { return 1; }")
	admin.run("admin upload sum more --solution crash.c", 2, "error:", "nothing was saved")
	admin.run("admin upload sum more --solution sum.c", 0, "Saved sum")
	admin.run("admin tests sum 1 --visibility sample", 0, "4 tests")
	admin.run("try sum sum.c", 0, "Samples passed")

	admin.run("admin export sum", 0, "sum.zip")
	admin.run("admin import sum.zip --slug sum-again", 0, "Saved sum-again")
	admin.run("admin import sum.zip --slug sum-draft --draft", 0, "sum-draft is a draft")
	admin.run("download sum-again again", 0, "every test with its answer")
	if admin.read("again/7.ans") != "7\n" || !strings.Contains(admin.read("again/statement.md"), "Add them.") {
		t.Error("the imported problem is not the exported one")
	}

	admin.write("folder/problem.yaml", "name: Folder\nlimits:\n  time_limit: 1\n", "folder/data/secret/1.in", "1 2\n", "folder/submissions/accepted/sum.c", shellSumC)
	if failed := admin.run("admin import folder --json", 2); strings.Count(failed, "\n}") != 1 || !strings.Contains(failed, "1.in") {
		t.Errorf("a failed import printed %s", failed)
	}
	admin.write("folder/data/secret/1.ans", "3\n")
	admin.run("admin import folder/", 0, "accepted/sum.c", "yes", "Saved folder")

	admin.run("admin strength sum", 2, "no engine", "admin upload")
	admin.write("check/check.c", "int main(void) { return 43; }")
	admin.run("admin checker sum check --protocol kattis", 0, "check.c (kattis)")
	admin.run("submit sum sum.c", 1, "Wrong answer")
	if problem := shellJSON[wire.Problem](admin, "admin checker sum --remove", 0); problem.Checker != nil {
		t.Errorf("the checker is still %v", problem.Checker)
	}
}

func TestCLIRejudge(t *testing.T) {
	server, admin := shellServer(t)
	admin.withSum()
	user := admin.signedUp(server, "mina")
	user.run("submit sum "+shellSumRun, 0)
	before := shellJSON[wire.Problem](admin, "admin edit sum", 0).Revision
	admin.write("open/2.ans", "43\n")
	admin.run("admin upload sum open", 0)

	dropped := shellJSON[wire.Rejudge](admin, "admin rejudge sum --preview", 0)
	admin.run("admin rejudge cancel "+dropped.ID, 0, "cancelled")
	admin.run("admin rejudge apply "+dropped.ID, 2, "rejudge list")
	staged := shellJSON[wire.Rejudge](admin, "admin rejudge sum --preview --no-wait", 0)
	admin.run("admin rejudge show "+staged.ID, 0, "1 would change", "wrong answer", "rejudge apply "+staged.ID)
	user.run("status last", 0, "Accepted")
	admin.run("admin rejudge apply "+staged.ID, 0, "1 changed")
	user.run("status last", 1, "Wrong answer")

	admin.run(fmt.Sprint("admin revisions sum --restore ", before), 0)
	admin.run("admin rejudge sum --until 2001-01-01", 0, "0 of 0")
	admin.run("admin rejudge sum --verdict wrong_answer", 0, "1 changed")
	user.run("status last", 0, "Accepted")
	admin.run("admin rejudge list sum", 0, "cancelled", "applied")
	admin.run("admin revisions sum", 0, "(now)")
	admin.run("admin workers", 0, "live", "answers")
}
