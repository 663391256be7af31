//go:build linux

package browser

import (
	"testing"
	"time"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
)

func TestAnExamFromBothSides(t *testing.T) {
	t.Parallel()
	s := stack.Start(t, stack.Languages("c"))
	must(s.Admin.CreateCourse(t.Context(), wire.NewCourse{Slug: "algo", Title: "Algorithms"}))(t)
	teacher := tabOf(t, s, member(t, s, "park", "Prof. Park", "teacher", ""))
	mina := member(t, s, "mina", "Mina", "student", "A")
	member(t, s, "jun", "Jun", "student", "B")
	student := tabOf(t, s, mina)
	courseProblem(t, s, "sum", "A Secret Sum")

	opens := time.Now().Add(time.Hour).Truncate(time.Minute)
	teacher.open("/courses/algo")
	teacher.follow(`a[href$="/new"]`)
	teacher.fill("[name=title]", "Midterm")
	teacher.fill("[name=slug]", "midterm")
	teacher.click("[name=kind][value=exam]")
	teacher.fill("[name=problem]", "sum")
	teacher.choose("[name=opens_at]", inSeoul(opens))
	teacher.choose("[name=due_at]", inSeoul(opens.Add(2*time.Hour)))
	teacher.fill("[name=duration_minutes]", "90")
	teacher.inspect("assignment-new")
	teacher.save("[data-save]", "The assignment is made")
	if made := must(s.Admin.Assignment(t.Context(), "algo", "midterm"))(t); !made.OpensAt.Equal(opens) {
		t.Fatalf("it opens at %v, want %v", made.OpensAt, opens)
	}
	teacher.follow(`.tabs a[href$="/settings"]`)
	teacher.see("[name=opens_at]", inSeoul(opens))
	teacher.follow(`.tabs a[href$="/students"]`)
	teacher.see("thead", "0 started")

	// It appears on a page that is already open, when its time comes.
	student.open("/courses/algo")
	student.see(".empty", "Nothing is set yet")
	reschedule(t, s, "midterm", wire.AssignmentSettings{OpensAt: fromNow(2 * time.Second)})
	student.see(".agenda", "Ready to start")
	student.follow(".agenda .cover")
	student.see("h2", "You have 90 minutes")
	student.inspect("exam-ready")
	student.save("form.empty button", "Your time is running")
	student.see(".timing .countdown", "01:29:")
	student.inspect("exam-running")
	teacher.see("thead", "1 started")
	teacher.see("tbody", "127.0.0.1")
	teacher.inspect("assignment-students")

	student.expectRefusal(403)
	student.open("/problems/warm-air")
	student.see("main", "exam")
	student.open("/problems/sum")
	student.see(".counts-for", "Midterm")
	same(t, "the forms for answers", student.count("#answers"), 0)
	student.fill("[name=source]", sumInC)
	student.click("[value=samples]")
	student.see(".run", "Samples passed")
	student.follow("[data-submit]")
	student.see("h1", "Accepted")
	same(t, "the tests that are shown", student.count(".tests"), 0)

	student.open("/courses/algo/messages?about=midterm")
	student.fill("#message textarea", "May <b>a</b> be negative?")
	student.save("#message button", "Your question is sent")
	student.open("/problems/sum")
	student.see(".counts-for", "Midterm")
	teacher.see(".news", "May <b>a</b> be negative?")
	teacher.open("/courses/algo/messages")
	teacher.fill(".message textarea", "No.")
	teacher.inspect("course-messages")
	teacher.save(".message [value=all]", "The answer is sent")
	student.see(".news", "No.")
	student.inspect("exam-problem")

	reschedule(t, s, "midterm", wire.AssignmentSettings{DueAt: fromNow(2 * time.Second)})
	student.see(".counts-for", "Time is up")
	for _, path := range []string{"/problems/sum", "/courses/algo/assignments/midterm"} {
		student.expectRefusal(404)
		student.open(path)
		student.see("main", "Not found")
	}

	teacher.open("/courses/algo/assignments/midterm")
	teacher.save("#release button", "The exam is released")
	teacher.follow(`.tabs a[href$="/grades"]`)
	teacher.see(".sheet tbody tr:last-child .total", "100")
	student.open("/")
	student.see(".agenda .standing", "100")
	student.open("/problems/sum")
	student.see(".counts-for", "practice")
}
