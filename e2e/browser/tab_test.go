//go:build linux

package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/airjudge/airjudge/e2e/contract"
	"github.com/airjudge/airjudge/internal/testenv"
)

// tab is one person's browser. Its test fails on any console error, which
// includes uncaught exceptions, failed requests and violations of the content security policy.
type tab struct {
	t    *testing.T
	ctx  context.Context
	base string

	mutex    sync.Mutex
	errors   []string
	refusals []string
}

func newTab(t *testing.T, baseURL string) *tab {
	t.Helper()
	browser, err := chromium()
	if err != nil {
		t.Fatal(err)
	}
	b := &tab{t: t, base: contract.Proxy(t, baseURL)}
	var closeTab context.CancelFunc
	b.ctx, closeTab = chromedp.NewContext(browser, chromedp.WithNewBrowserContext(), chromedp.WithListener(b.hear))
	t.Cleanup(func() {
		closeTab()
		for _, message := range b.takeErrors() {
			t.Errorf("console: %s", message)
		}
	})
	if err := chromedp.Do(b.ctx); err != nil {
		t.Fatal(err)
	}
	call(b, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	b.resize(1360, 900)
	return b
}

func (b *tab) hear(event any) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	switch event := event.(type) {
	case *runtime.EventExceptionThrown:
		b.errors = append(b.errors, event.ExceptionDetails.Text+" "+describe(event.ExceptionDetails.Exception))
	case *runtime.EventConsoleAPICalled:
		if event.Type == "error" {
			b.errors = append(b.errors, describe(event.Args...))
		}
	case *log.EventEntryAdded:
		if event.Entry.Level == "error" {
			b.errors = append(b.errors, event.Entry.Text+" "+event.Entry.URL)
		}
	case *page.EventJavascriptDialogOpening:
		// Our pages only ever ask for confirmation. An alert is somebody's text running as a script.
		if event.Type != "confirm" {
			b.errors = append(b.errors, "a dialog opened: "+event.Message)
		}
		go chromedp.Call(b.ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true}) //nolint:errcheck // The test then waits in vain, and says so.
	}
}

func describe(objects ...*runtime.RemoteObject) string {
	var words []string
	for _, object := range objects {
		if object != nil {
			words = append(words, object.Description+string(object.Value))
		}
	}
	return strings.Join(words, " ")
}

// expectRefusal excuses one console error about a reply with this status.
func (b *tab) expectRefusal(status int) {
	b.refusals = append(b.refusals, fmt.Sprintf("the server responded with a status of %d", status))
}

func (b *tab) takeErrors() []string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	var unexcused []string
	for _, message := range b.errors {
		if len(b.refusals) > 0 && strings.Contains(message, b.refusals[0]) {
			b.refusals = b.refusals[1:]
		} else {
			unexcused = append(unexcused, message)
		}
	}
	b.errors = nil
	return unexcused
}

func (b *tab) do(what string, steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, testenv.Patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.t.Fatalf("%s: %v", what, err)
	}
}

// script fills each %s of a format with a value as JSON.
func script(format string, values ...any) string {
	pieces := strings.Split(format, "%s")
	for i, value := range values {
		literal, _ := json.Marshal(value)
		pieces[i] += string(literal)
	}
	return strings.Join(pieces, "")
}

// eval gives the value of an expression, or of its promise.
func eval[T any](b *tab, format string, values ...any) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script(format, values...), chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatalf("%s: %v", format, err)
	}
	return value
}

// until waits for an expression to hold in a page that has loaded, across navigations.
func (b *tab) until(format string, values ...any) {
	b.t.Helper()
	condition := script(format, values...)
	for deadline := time.Now().Add(testenv.Patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		// An error means that the page is between documents.
		if holds, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool](`document.readyState === "complete" && !window.leaving && Boolean(`+condition+`)`)); holds {
			return
		}
	}
	b.t.Fatalf("gave up waiting for %s\non %s", condition, eval[string](b, `[location.href,
		...[...document.querySelectorAll("[role=alert], textarea")].map(e => e.value ?? e.innerText).filter(Boolean), document.body.innerText].join("\n").slice(0, 3000)`))
}

func (b *tab) open(path string) {
	b.t.Helper()
	b.do("open "+path, chromedp.Navigate(b.base+path))
}

func (b *tab) reload() {
	b.t.Helper()
	b.do("reload", chromedp.Reload())
}

// see waits until a visible element that matches holds the text.
func (b *tab) see(selector, text string) {
	b.t.Helper()
	b.until(`[...document.querySelectorAll(%s)].some(e => e.checkVisibility({visibilityProperty: true}) && (e.value && e.matches("input, textarea, select") ? e.value : e.textContent).includes(%s))`, selector, text)
}

func (b *tab) count(selector string) int {
	b.t.Helper()
	return eval[int](b, `document.querySelectorAll(%s).length`, selector)
}

func (b *tab) text(selector string) string {
	b.t.Helper()
	b.until(`document.querySelector(%s)`, selector)
	return eval[string](b, `document.querySelector(%s).textContent`, selector)
}

// centre scrolls to the first visible element that matches, and says where it is.
func (b *tab) centre(selector string) (x, y float64) {
	b.t.Helper()
	b.see(selector, "")
	at := eval[[2]float64](b, `(() => {
		const element = [...document.querySelectorAll(%s)].find(e => e.checkVisibility({visibilityProperty: true}));
		element.scrollIntoView({block: "center"});
		const box = element.getClientRects()[0];
		return [box.x + box.width / 2, box.y + box.height / 2];
	})()`, selector)
	return at[0], at[1]
}

// click uses the mouse, so it misses what something else covers.
func (b *tab) click(selector string) {
	b.t.Helper()
	b.do("click "+selector, chromedp.MouseClickXY(b.centre(selector)))
}

// follow clicks, and waits for the next page.
func (b *tab) follow(selector string) {
	b.t.Helper()
	x, y := b.centre(selector)
	eval[bool](b, `window.leaving = true`)
	b.do("click "+selector, chromedp.MouseClickXY(x, y))
	b.until("true")
}

// fill replaces the text of a field, as pasting does.
func (b *tab) fill(selector, text string) {
	b.t.Helper()
	b.see(selector, "")
	eval[bool](b, `(e => (e.focus(), e.select(), true))(document.querySelector(%s))`, selector)
	call(b, input.InsertText, input.InsertTextParams{Text: text})
}

func (b *tab) choose(selector, value string) {
	b.t.Helper()
	b.see(selector, "")
	if !eval[bool](b, `((e, value) => {
		e.value = value;
		for (const type of ["input", "change"]) e.dispatchEvent(new Event(type, {bubbles: true}));
		return e.value === value;
	})(document.querySelector(%s), %s)`, selector, value) {
		b.t.Fatalf("%s does not offer %q", selector, value)
	}
}

func (b *tab) press(keys string, modifiers ...chromedp.Modifier) {
	b.t.Helper()
	b.do("press keys", chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// drop drags files or folders onto an element.
func (b *tab) drop(selector string, paths ...string) {
	b.t.Helper()
	x, y := b.centre(selector)
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
	for _, stage := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		call(b, input.DispatchDragEvent, input.DispatchDragEventParams{Type: stage, X: x, Y: y, Data: data})
	}
}

// file saves content under a name, for dropping.
func (b *tab) file(name, content string) string {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		b.t.Fatal(err)
	}
	return path
}

func (b *tab) resize(width, height int64) {
	b.t.Helper()
	b.do("resize", chromedp.EmulateViewport(width, height))
}

func (b *tab) logInWithToken(token string) {
	b.t.Helper()
	b.open("/login")
	b.click("main summary")
	b.fill("#by-token [name=token]", token)
	b.follow("#by-token button")
	b.see(".whoami", "")
}
