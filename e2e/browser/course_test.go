//go:build linux

package browser

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
)

func TestATeacherRunsHomework(t *testing.T) {
	t.Parallel()
	s := stack.Start(t, stack.Languages("c"))
	admin := adminTab(t, s)
	admin.open("/courses")
	admin.fill("[name=title]", "Algorithms")
	admin.fill("[name=slug]", "algo")
	admin.inspect("courses")
	admin.save("#new-course .primary", "The course is made")
	park := s.User("park")
	admin.fill("#member [name=user]", "park")
	admin.choose("#member [name=role]", "teacher")
	admin.save("#member .primary", "The member is saved")

	b := tabOf(t, s, park)
	b.open("/courses/algo/roster")
	b.drop(".dropzone", b.file("class.csv", "username,name,분반\nsora,Sora,A\ndave,Dave,B\n"))
	b.click("[data-save]")
	b.download("[data-only-copy]", "passwords.csv")
	mina := member(t, s, "mina", "Mina", "student", "A")
	jun := member(t, s, "jun", "Jun", "student", "B")
	b.open("/courses/algo/members")
	same(t, "the members", b.count("tbody tr"), 5)
	b.inspect("course-members")

	b.follow(`.tabs a[href^="/admin"]`)
	b.follow(`a[href^="/admin/new"]`)
	b.choose("#copy [name=copy_of]", "fine-dust")
	b.fill("#copy [name=slug]", "dust")
	b.save("#copy .primary", "The problem is made")
	b.follow(`.tabs a[href$="/statement"]`)
	b.fill("[name=statement]", "![A room](<방 1.svg>)")
	b.drop("#attachments .dropzone", b.file("방 1.svg", `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"/>`), b.file("unused.txt", "x"))
	b.see("#attachments code", "![](<방 1.svg>)")
	b.inspect("admin-attachments")
	b.click(`[formaction$="unused.txt"]`)
	b.until(`document.querySelectorAll("#attachments li").length === 1`)
	b.save(".card-foot .primary", "The statement is saved")
	b.until(`document.querySelector("#preview img").naturalWidth === 40`)
	for _, path := range []string{"/admin/users", "/admin/problems/warm-air", "/admin/problems/warm-air/statement"} {
		b.expectRefusal(403)
		b.open(path)
		b.see("main", "Not allowed")
	}

	problems := []wire.ProblemPoints{courseProblem(t, s, "sum", "A Simple Sum"), {Problem: "dust"}}
	must(park.CreateAssignment(t.Context(), "algo", wire.NewAssignment{Slug: "week-1", AssignmentSettings: wire.AssignmentSettings{
		Title: new("Week 1"), Problems: &problems, OpensAt: fromNow(-time.Hour), DueAt: fromNow(50 * time.Hour),
	}}))(t)
	dust := solution(t, "fine-dust/correct/solution.c")
	judged(t, mina, wire.NewSubmission{Problem: "dust", Language: "c", Source: dust})
	student := tabOf(t, s, jun)
	student.open("/")
	student.see(".agenda .countdown", "2 days 01:59:")
	student.inspect("home-student")

	b.open("/courses/algo/assignments/week-1/settings")
	b.choose("[name=late_until]", inSeoul(time.Now().Add(100*time.Hour)))
	b.fill("[name=late_percent]", "50")
	b.save("[data-save]", "The assignment is saved")
	b.inspect("assignment-staff")
	student.open("/problems/sum")
	student.see(".counts-for", "Due")
	reschedule(t, s, "week-1", wire.AssignmentSettings{DueAt: fromNow(0)})
	student.see(".counts-for", "earns 50%")
	student.inspect("problem-late")
	judged(t, jun, wire.NewSubmission{Problem: "dust", Language: "c", Source: "// Mine.\n" + strings.ReplaceAll(dust, "\n", "\n\n")})
	answer(t, jun, "sum", "8")

	b.open("/courses/algo/assignments/week-1/students/jun")
	b.see(".sum", "50")
	b.choose("#grade [name=problem]", "sum")
	b.fill("#grade [name=points]", "12.5")
	b.fill("#grade [name=comment]", "A slip of the pen")
	b.save("#grade .primary", "The grade is saved")
	b.inspect("assignment-student")
	b.fill("#extension [name=extra_minutes]", "60")
	b.save("#extension .primary", "The times are saved")
	student.open("/courses/algo/assignments/week-1")
	student.see(".sum", "112.5")
	student.see("tbody", "A slip of the pen")
	student.inspect("assignment-own")
	student.open("/courses/algo/grades")
	student.see(".sum", "112.5")
	student.inspect("course-own-grades")

	must(park.UpdateProblem(t.Context(), "dust", wire.ProblemPatch{TimeLimitMS: new(3000)}))(t)
	b.open("/courses/algo/assignments/week-1/grades")
	b.see(".notice.warn", "2 grades are from before the problem changed")
	same(t, "the outdated grades", b.count(".sheet .is-outdated"), 2)
	b.inspect("assignment-grades")
	b.open("/courses/algo/grades")
	b.follow(`thead a[href$="sort=-total"]`)
	b.see(".sheet tbody tr:first-child", "Jun")
	b.inspect("course-grades")
	b.choose("[name=section]", "A")
	rows := spreadsheet(t, b.download(`[formaction$="grades.csv"]`, "algo-grades.csv"))
	same(t, "the rows of section A, with the header", len(rows), 3)

	b.open("/courses/algo/assignments/week-1/similarity")
	b.see("tbody tr:first-child", "jun · mina")
	b.see("tbody tr:first-child", "100%")
	b.inspect("similarity")
	b.follow("tbody .cover")
	same(t, "the marked passages", b.count(`[data-passage="1"]`), 2)
	b.inspect("comparison")

	b.open("/courses/algo/settings")
	b.inspect("course-settings")
	b.fill("#copy [name=slug]", "algo-2")
	b.save("#copy button", "The course is copied")
	b.see(".agenda", "Week 1")
	b.open("/?q=AIR")
	same(t, "the problems that were found", b.count(".problems tbody tr"), 1)
}

func TestAContestIsWatchedAndRevealed(t *testing.T) {
	t.Parallel()
	s := stack.Start(t)
	must(s.Admin.CreateCourse(t.Context(), wire.NewCourse{Slug: "algo", Title: "Spring Open", Enrolment: "open"}))(t)
	var problems []wire.ProblemPoints
	for i := range 6 {
		problems = append(problems, courseProblem(t, s, fmt.Sprint("p", i), fmt.Sprint("Sum ", i)))
	}
	must(s.Admin.CreateAssignment(t.Context(), "algo", wire.NewAssignment{Slug: "final", AssignmentSettings: wire.AssignmentSettings{
		Title: new("The Final"), Kind: new("contest"), Problems: &problems, OpensAt: fromNow(-90 * time.Minute), DueAt: fromNow(time.Hour),
	}}))(t)
	var teams []*client.Client
	for i, name := range []string{"Off by One", "<i>Segfault</i>", "오버플로"} {
		teams = append(teams, member(t, s, fmt.Sprint("team", i), name, "student", ""))
	}

	newcomer := tabOf(t, s, s.User("sora"))
	newcomer.open("/")
	newcomer.follow(".home .cover")
	newcomer.save(".page-head button", "You have joined")
	newcomer.inspect("course")

	watcher := newTab(t, s.URL)
	watcher.open("/courses/algo/assignments/final/scoreboard")
	answer(t, teams[0], "p0", "7")
	answer(t, teams[1], "p0", "8")
	answer(t, teams[2], "p2", "8")
	watcher.see("tbody tr:first-child .first", "90")
	reschedule(t, s, "final", wire.AssignmentSettings{FreezeAt: fromNow(0)})
	answer(t, teams[1], "p0", "7")
	answer(t, teams[1], "p1", "7")
	answer(t, teams[0], "p1", "8")
	watcher.until(`document.querySelectorAll(".pending").length === 3`)
	watcher.see("main", "Frozen since")
	watcher.see("tbody tr:first-child", "Off by One")
	watcher.inspect("scoreboard")
	reschedule(t, s, "final", wire.AssignmentSettings{DueAt: fromNow(0)})

	b := adminTab(t, s)
	b.open("/courses/algo/assignments/final/scoreboard")
	b.see("tbody tr:first-child", "<i>Segfault</i>")
	b.follow(`a[href$="/reveal"]`)
	b.see("tbody tr:first-child", "Off by One")
	b.press(" ")
	b.press(kb.ArrowRight)
	b.see("tbody tr:first-child", "<i>Segfault</i>")
	b.see("tbody tr:nth-child(2) .rank", "2")
	b.press(kb.ArrowLeft)
	b.see("tbody tr:first-child", "Off by One")
	b.inspect("reveal")
	b.press("  ")
	same(t, "the cells still hidden", b.count("tbody .pending"), 0)
	b.save("[data-at-end]", "Everyone now sees")
	watcher.see("tbody tr:first-child", "<i>Segfault</i>")
}
