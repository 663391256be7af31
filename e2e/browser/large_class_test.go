//go:build linux

package browser

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
)

// largeClass has 510 students in the course algo, which is more than any page holds. Their names sort before "z".
func largeClass(t *testing.T) *stack.Stack {
	t.Helper()
	t.Parallel()
	s := stack.Start(t)
	must(s.Admin.CreateCourse(t.Context(), wire.NewCourse{Slug: "algo", Title: "Spring Open", Enrolment: "open"}))(t)
	db := must(pgx.Connect(t.Context(), s.DatabaseURL))(t)
	defer db.Close(t.Context())
	must(db.Exec(t.Context(), `
		insert into users (name, role) select 's' || n, 'user' from generate_series(100, 609) n;
		insert into members (course_id, user_id, role) select c.id, u.id, 'student' from courses c, users u where u.role = 'user'`))(t)
	return s
}

func TestTheGradesCountStudentsOnOtherPages(t *testing.T) {
	s := largeClass(t)
	for i := range 30 {
		must(s.Admin.CreateProblem(t.Context(), wire.NewProblem{Slug: fmt.Sprint("p", i), Title: fmt.Sprint("Problem ", i)}))(t)
	}
	newProblem(t, s, "sum", wire.ProblemPatch{}, test("one", "open", "1 2\n", "4\n"))
	answer(t, s.User("zoe"), "sum", "4")
	must(s.Admin.UploadTests(t.Context(), "sum", []wire.NewTest{test("one", "open", "1 2\n", "3\n")}, wire.UploadOptions{}))(t)

	b := adminTab(t, s)
	b.open("/admin/grades")
	b.see(".gradebook thead th:last-child", "1 solved it")
	b.see(".notice.warn", "1 grade is from before")
	same(t, "grades on the first page", b.count(".gradebook tbody .badge"), 0)
	b.inspect("admin-grades-large")
	b.follow(".more a")
	b.see(".gradebook thead", "511 students")
	b.inspect("admin-grades-uncounted")
	b.follow(".gradebook thead a.sub")
	b.see(".gradebook thead th:last-child", "1 solved it")
}

// So many grades take more than one read.
func TestALargeTableKeepsEachGradeInItsStudentsRow(t *testing.T) {
	s := largeClass(t)
	newProblem(t, s, "sum", wire.ProblemPatch{}, test("one", "open", "1 2\n", "3\n"))
	for i := range 50 {
		must(s.Admin.CreateProblem(t.Context(), wire.NewProblem{Slug: fmt.Sprint("p", i), Title: "A problem"}))(t)
	}
	answer(t, s.User("ann"), "sum", "4")
	answer(t, s.User("zoe"), "sum", "3")

	grades := must(s.Admin.Grades(t.Context(), wire.GradeOptions{}))(t)
	same(t, "problems", len(grades.Problems), 53)
	var graded []string
	for i, row := range grades.Rows {
		if i > 0 && row.User <= grades.Rows[i-1].User {
			t.Fatalf("row %d is that of %q", i, row.User)
		}
		for _, grade := range row.Grades {
			if grade.Submission != nil {
				graded = append(graded, fmt.Sprintln(i, row.User, grade.Problem, grade.Verdict))
			}
		}
	}
	same(t, "grades", strings.Join(graded, ""), "0 ann sum wrong_answer\n511 zoe sum accepted\n")
}

func TestALiveBoardIsTheBoardThatAReloadShows(t *testing.T) {
	s := largeClass(t)
	problems := []wire.ProblemPoints{courseProblem(t, s, "p0", "Sum"), courseProblem(t, s, "p1", "Sum again")}
	must(s.Admin.CreateAssignment(t.Context(), "algo", wire.NewAssignment{Slug: "final", AssignmentSettings: wire.AssignmentSettings{
		Title: new("The Final"), Kind: new("contest"), Problems: &problems, OpensAt: fromNow(-time.Hour), DueAt: fromNow(time.Hour),
	}}))(t)
	zed := member(t, s, "zed", "", "student", "")
	zoe := member(t, s, "zoe", "", "student", "")
	b := tabOf(t, s, zoe)
	b.open("/courses/algo/assignments/final/scoreboard")
	expectAsReloaded := func(when string) {
		t.Helper()
		const table = `[...document.querySelectorAll(".scores tr")].map(row => row.className + row.textContent.trim()).join("|")`
		live := eval[string](b, table)
		b.reload()
		same(t, "the live board "+when, live, eval[string](b, table))
	}

	answer(t, zed, "p0", "7")
	b.see(".pinned .rank", "2")
	b.see("tbody:last-child tr:first-child", "zed")
	expectAsReloaded("after another's solve")

	answer(t, zoe, "p0", "7")
	answer(t, zoe, "p1", "7")
	b.until(`document.querySelectorAll("tbody:last-child .own:first-child .good").length === 2`)
	same(t, "pinned rows", b.count(".pinned tr"), 0)
	same(t, "rows", b.count("tbody tr"), 500)
	expectAsReloaded("after one's own")
}
