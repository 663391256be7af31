//go:build linux

package browser

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp/kb"
	"github.com/jackc/pgx/v5"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
)

// seeGrid waits until a board shows these numbers. The purifier shows none.
func (b *tab) seeGrid(board string, grid [][]int) {
	b.t.Helper()
	var numbers []string
	for _, value := range slices.Concat(grid...) {
		if value != -1 {
			numbers = append(numbers, strconv.Itoa(value))
		}
	}
	b.until(`[...document.querySelectorAll(%s)].map(e => e.textContent).join(" ") === %s`, "[data-board="+board+"] .value", strings.Join(numbers, " "))
}

func TestExplanationOfAWrongProgram(t *testing.T) {
	t.Parallel()
	s := stack.Start(t, stack.Languages("c"))
	b, user := solver(t, s)
	b.open("/problems/warm-air")
	b.drop("[name=source]", b.file("main.c", solution(t, "warm-air/wrong/02-corners-cooled-twice.c")))
	b.see("[name=source]", "int main")
	b.follow("#program [data-submit]")
	b.see("h1", "Wrong answer")
	b.see(".player", "The mistake first shows")

	sent := latest(t, user)
	example := sent.Explanation.Counterexample
	trace := must(user.SubmissionTrace(t.Context(), sent.ID, wire.TraceRange{}))(t)
	departure := trace.Departure
	at := slices.IndexFunc(trace.Frames, func(f wire.TraceFrame) bool { return f.Round == departure.Round && f.Step == departure.Step })
	b.see(".explanation h2", sent.Explanation.Mistake.Summary)
	b.see(".counterexample pre", example.Input)
	b.see(".outputs .good pre", example.Answer)
	b.see(".outputs .bad pre", example.Output)
	b.see(".failed-sample .bad figcaption", "first difference in line 1")
	b.see(".departure", fmt.Sprintf("Row %d, column %d should hold %d, but gets %d.", departure.Cell.Row, departure.Cell.Column, departure.Correct, departure.Mistaken))
	b.seeGrid("correct", trace.Frames[at].Grid)
	b.seeGrid("mistaken", departure.Grid)
	heaters := b.count("[data-board=correct] .heater")
	inspected := b.count("[data-board=correct] .inspected")
	if heaters != len(trace.Heaters) || inspected != len(trace.Inspected) {
		t.Errorf("%d heaters and %d inspected cells are drawn for %+v", heaters, inspected, trace)
	}
	b.inspect("explanation")
	const boards = `[...document.querySelectorAll(".boards .board")].map(e => e.innerHTML).join()`
	drawnByServer := eval[string](b, boards)

	b.click("[data-go=first]")
	b.seeGrid("mistaken", trace.Frames[0].Grid)
	b.until(`getComputedStyle(document.querySelector(".differences")).display === "none"`)
	b.press(kb.End)
	b.seeGrid("correct", trace.Frames[len(trace.Frames)-1].Grid)
	b.press(kb.ArrowLeft)
	b.seeGrid("correct", trace.Frames[len(trace.Frames)-2].Grid)
	b.see("[data-rule]", "A quarter of each difference")
	b.click("[data-go=departure]")
	b.until(boards+" === %s", drawnByServer)

	b.click("[data-go=first]")
	b.see("[data-rule]", "Nothing has happened yet.")
	b.click("[data-play]")
	b.until(`document.querySelector("[data-play]").ariaPressed === "false" && document.querySelector("[type=range]").valueAsNumber === %s`, at)

	b.follow("[name=lang]")
	b.see(".departure", "처음 드러납니다")
	b.inspect("explanation-korean")
	b.follow(".counterexample > a")
	b.see("[name=input]", example.Input)
	b.see("[name=source]", "int main")

	b.follow(`a[href$="/tests/sample-01"]`)
	sample := must(user.TestTrace(t.Context(), "warm-air", "sample-01", wire.TraceRange{}))(t)
	b.seeGrid("correct", sample.Frames[1].Grid)
	if walls := strings.Count(eval[string](b, `document.querySelector(".boards .walls").getAttribute("d")`), "M"); walls != len(sample.Walls) {
		t.Errorf("%d of %d walls are drawn", walls, len(sample.Walls))
	}
}

// To replace what the page already shows would lose a click that is under way, the focus or a selection.
func TestALateExplanationReplacesOnlyAVerdictThatHasChanged(t *testing.T) {
	t.Parallel()
	s := stack.Start(t, stack.Languages("c"))
	b, user := solver(t, s)
	db := must(pgx.Connect(t.Context(), s.DatabaseURL))(t)
	defer db.Close(t.Context())
	wrong := wire.NewSubmission{Problem: "warm-air", Language: "c", Source: "int main(void) { return 0; }"}
	sent := must(user.Submit(t.Context(), wrong, client.Wait(client.MaxWait)))(t)
	openUnexplained := func() {
		s.Worker.Stop()
		must(db.Exec(t.Context(), `update judgements set explanation = null`))(t)
		b.open("/submissions/" + sent.ID)
		b.see(".explanation .spinner", "")
	}
	call(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: `document.addEventListener("readystatechange", () => window.served ??= [...document.querySelectorAll(".headline a, #tiles li, #results > *")])`,
	})

	openUnexplained()
	s.Worker.Restart()
	b.see(".counterexample h3", "The smallest failing input found")
	if !eval[bool](b, `served.length > 2 && served.every(element => element.isConnected)`) {
		t.Error("the verdict was replaced")
	}

	openUnexplained()
	// This stands for a rejudge that ends first.
	must(db.Exec(t.Context(), `update judgements set verdict = 'accepted', explain_lane = null, created_at = now()`))(t)
	b.see("h1", "Accepted")
}

func TestExplanationOfTheDustsLoops(t *testing.T) {
	t.Parallel()
	s := stack.Start(t, stack.Languages("c"))
	b, user := solver(t, s)
	program := wire.NewSubmission{Problem: "fine-dust", Language: "c", Source: solution(t, "fine-dust/wrong/14-corner-skipped.c")}
	sent := must(user.Submit(t.Context(), program))(t)
	b.open("/submissions/" + sent.ID)
	b.see("[data-board=correct] .purifier", "")
	b.see("[data-board=correct] .arrows", "")
	trace := must(user.SubmissionTrace(t.Context(), sent.ID, wire.TraceRange{}))(t)
	b.inspect("explanation-dust")
	b.click("[data-go=last]")
	b.seeGrid("correct", trace.Frames[len(trace.Frames)-1].Grid)
}

func TestPlayerFetchesTheFarEndOfALongTrace(t *testing.T) {
	t.Parallel()
	s := stack.Start(t, stack.NoWorker())
	must(s.Admin.CreateProblem(t.Context(), wire.NewProblem{Slug: "wait", Title: "A Long Wait", Engine: "fine-dust", Accepts: "both"}))(t)
	row := strings.Repeat(" 900", 19) + "\n"
	input := "20 20 1000\n" + strings.Repeat("7"+row, 5) + strings.Repeat("-1"+row, 2) + strings.Repeat("0"+row, 13)
	must(s.Admin.UploadTests(t.Context(), "wait", []wire.NewTest{{Name: "long", Input: &input, Visibility: "sample"}}, wire.UploadOptions{}))(t)
	end := must(s.Admin.TestTrace(t.Context(), "wait", "long", wire.TraceRange{FromRound: 1000}))(t)

	b := newTab(t, s.URL)
	b.open("/problems/wait")
	b.follow(`a[href$="/tests/long"]`)
	b.inspect("sample-large")
	b.click("[data-go=last]")
	b.see(".player h3", "Second 1000 of 1000")
	b.seeGrid("correct", end.Frames[1].Grid)
	b.click("[data-step=spread]")
	b.seeGrid("correct", end.Frames[0].Grid)
}
