//go:build linux

package browser

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp/kb"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
)

func TestDropTryAndSubmitAProgram(t *testing.T) {
	t.Parallel()
	s := stack.Start(t, stack.Languages("c", "python"))
	b, user := solver(t, s)
	b.open("/problems/warm-air")
	// As a Korean Windows saves it: CP949 and CRLF.
	saved := "// \xbf\xc2\xb5\xb5\r\n" + strings.ReplaceAll(solution(t, "warm-air/correct/solution.c"), "\n", "\r\n")
	b.choose("[name=language]", "python")
	b.drop("[name=source]", b.file("My Solution.c", saved))
	b.see("[name=source]", "int main")
	b.until(`document.querySelector("[name=language]").value === "c"`)
	b.see("[data-not-unicode]", "not UTF-8")

	b.press(kb.Enter, kb.ModifierCtrl)
	b.see(".run .badge", "Samples passed")
	b.inspect("problem")

	b.click("#program summary")
	b.fill("[name=input]", "2 2 3\n1 5\n0 0\n7")
	b.click("[value=input]")
	b.see(".run", "This input breaks the problem's rules")
	b.fill("[name=input]", "2 2 3\n1 5\n0 0\n0\n")
	b.click("[value=input]")
	b.see(".run .player h3", "Round 1 of 2")
	b.click(".run [data-go=last]")
	b.see(".run .player h3", "Round 2 of 2")
	b.inspect("run")

	b.follow("#program [data-submit]")
	b.see("h1", "Accepted")
	sent := latest(t, user)
	if tiles := b.count(".tiles .good"); tiles != *sent.Total {
		t.Errorf("%d tiles for %d tests", tiles, *sent.Total)
	}
	b.see(".source .keyword", "return")
	b.inspect("accepted")
	file := must(user.Source(t.Context(), sent.ID))(t)
	defer file.Close()
	if arrived := must(io.ReadAll(file))(t); string(arrived) != saved {
		t.Errorf("the file did not arrive as it was saved: %.40q", arrived)
	}

	b.follow(".brand")
	b.see(".problems .badge.good", "Solved")
	b.inspect("problems")
}

func TestVerdictFillsInTestByTest(t *testing.T) {
	t.Parallel()
	s := stack.Start(t, stack.Languages("python"))
	b, _ := solver(t, s)
	newProblem(t, s, "sum", wire.ProblemPatch{TimeLimitMS: new(5000)},
		test("one", "sample", "0\n", "0\n"), test("two", "hidden", "0\n", "1\n"), test("three", "hidden", "3\n", "3\n"))
	b.open("/problems/sum")
	b.choose("[name=language]", "python")
	b.fill("[name=source]", "import time\nn = int(input())\ntime.sleep(n)\nprint(n)\n")
	s.Worker.Stop()
	b.follow("#program [data-submit]")
	b.see("h1", "In the queue")
	b.inspect("queued")
	// A busy machine could let the moment slip by between two looks, so the page keeps a record.
	eval[bool](b, `new MutationObserver(() => {
		const marks = [...document.querySelectorAll("#tiles li")].map(tile => tile.className).join();
		if (marks === "good,bad,") window.midway = document.querySelector("h1").textContent;
	}).observe(document.body, {childList: true, subtree: true}), true`)
	s.Worker.Restart()
	b.see("h1", "Wrong answer")
	if midway := eval[string](b, `window.midway ?? "never"`); midway != "Judging" {
		t.Errorf("two of three tests showed under the heading %q", midway)
	}
	b.see(".tests", "three")
	b.until(`document.title.startsWith("Wrong answer")`)
}

func TestDraftSurvivesAReloadAndARefusal(t *testing.T) {
	t.Parallel()
	s := stack.Start(t, stack.Languages("c"))
	b, _ := solver(t, s)
	newProblem(t, s, "sum", wire.ProblemPatch{AttemptLimit: new(1)}, test("one", "sample", "1\n", "2\n"))
	b.open("/problems/sum")
	b.choose("[name=language]", "c")
	b.fill("[name=source]", "\nint main() { return x; }")
	b.reload()
	b.until(`document.querySelector("[name=source]").value === %s`, "\nint main() { return x; }")
	b.follow("#program [data-submit]")
	b.see("h1", "Compile error")
	b.see(".compiler", "undeclared")
	b.inspect("compile-error")

	b.follow(".headline a")
	b.see("#program", "1 attempt left")
	b.fill("[name=source]", "int main() { return 3; }")
	b.reload()
	b.follow("#program [data-submit]")
	b.see("h1", "Runtime error")

	b.open("/problems/sum")
	b.fill("[name=source]", "int main() { /* my last idea */ }")
	b.expectRefusal(http.StatusConflict)
	b.click("#program [data-submit]")
	b.see("#program [role=alert]", "You have used all your attempts")
	b.see("[name=source]", "my last idea")
	b.drop("[name=source]", b.file("a.out", "\x7fELF\x00\x00"))
	b.see("#program [role=alert]", "not text")
	b.drop("[name=source]", b.file("big.c", strings.Repeat("x", 300<<10)))
	b.see("#program [role=alert]", "over 256 KiB")
	b.see("[name=source]", "my last idea")

	b.follow(`nav a[href="/submissions"]`)
	b.inspect("history")
	b.choose("[name=verdict]", "runtime_error")
	b.follow("main form button")
	if rows := b.count(".history tbody tr"); rows != 1 {
		t.Errorf("the filter leaves %d rows", rows)
	}
}

func TestEditorByKeyboard(t *testing.T) {
	t.Parallel()
	s := stack.Start(t, stack.NoWorker())
	b, _ := solver(t, s)
	b.open("/problems/warm-air")
	eval[bool](b, `document.querySelector("#program [type=file]").focus(), true`)
	b.press(kb.Tab + kb.Tab)
	b.until(`document.activeElement.matches("summary")`)
	b.press(kb.Tab, kb.ModifierShift)
	b.press("if x:" + kb.Enter + kb.Tab + "a" + kb.Enter + "b" + kb.Enter)
	b.press(kb.Tab, kb.ModifierShift)
	b.press("c" + kb.Escape + kb.Tab)
	b.until(`document.querySelector("[name=source]").value === %s && document.activeElement.matches("summary")`, "if x:\n    a\n    b\nc")
	if numbers := b.text(".gutter"); numbers != "1\n2\n3\n4" {
		t.Errorf("the lines are numbered %q", numbers)
	}
}

func TestSubmitWithoutScripts(t *testing.T) {
	t.Parallel()
	s := stack.Start(t, stack.Languages("python"))
	b, _ := solver(t, s)
	newProblem(t, s, "sum", wire.ProblemPatch{AttemptLimit: new(1)}, test("one", "sample", "1\n", "2\n"))
	call(b, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	submit := func(source string) {
		b.open("/problems/sum")
		b.choose("[name=language]", "python")
		b.fill("[name=source]", source)
		b.follow("#program [data-submit]")
	}
	submit("print(2)")
	b.see("h1", "Accepted")
	b.expectRefusal(http.StatusConflict)
	submit("print('</textarea>')")
	b.see("[role=alert]", "attempts")
	b.see("[name=source]", "print('</textarea>')")
}
