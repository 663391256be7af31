//go:build linux

package browser

import (
	"net/http"
	"testing"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/internal/judge/judgetest"
)

func TestSetUpAndSolveAnInteractiveProblem(t *testing.T) {
	t.Parallel()
	s := stack.Start(t, stack.Languages("c"))
	statement := "Guess a number from 1 to 1000 in ten tries. The judge replies `higher`, `lower` or `correct`."
	newProblem(t, s, "guess", wire.ProblemPatch{Statement: &statement}, test("one", "sample", "625\n", "secret\n"), test("two", "hidden", "3\n", ""))
	admin := adminTab(t, s)
	admin.open("/admin/problems/guess/judging")
	admin.click("details:has(#interactor) summary")
	admin.choose("#interactor [name=protocol]", "kattis")
	admin.drop("#interactor .dropzone", admin.file("talk.c", judgetest.GuessInteractor))
	admin.see("#interactor [data-chosen]", "talk.c")
	admin.save("#interactor p > .button:not(.quiet)", "interactor is built and saved")
	admin.fill("#dialogues textarea", "500")
	admin.refused("#dialogues button", http.StatusUnprocessableEntity, "line 1")
	admin.fill("#dialogues textarea", ">500\n<lower\n>250\n<<b>correct")
	admin.save("#dialogues button", "saved")
	admin.inspect("admin-interactor")

	b, user := solver(t, s)
	b.open("/problems/guess")
	b.see(".problem-kind", "interactive")
	b.see("article .dialogue li:last-child pre", "<b>correct")
	same(t, "ways to a test's files or to one's own input", b.count("[href$='tests.zip'], [value=input], article .text-box"), 0)
	b.fill("[name=source]", judgetest.Guesser("ask(1); ask(700); ask(0);"))
	b.click("[value=samples]")
	b.see(".run .dialogue .judge", "higher")
	same(t, "answers in a run", b.count(".run .text-box"), 0)
	b.inspect("interactive-problem")
	b.follow("#program [data-submit]")
	b.see("h1", "Wrong answer")
	b.see(".tests .dialogue li:last-child pre", "0")
	same(t, "links to an input", b.count(".tests [download]"), 0)
	b.inspect("interactive-submission")

	_, inputErr := client.ReadAll(user.TestInput(t.Context(), "guess", "one"))
	_, answerErr := client.ReadAll(user.TestAnswer(t.Context(), "guess", "one"))
	if inputErr == nil || answerErr == nil {
		t.Errorf("a solver read a sample's files: %v, %v", inputErr, answerErr)
	}
	admin.save("#current-interactor button", "removed")
}
