//go:build linux

// Package browser follows people's main paths through the pages, in a real Chromium.
package browser

import (
	"context"
	"errors"
	"os"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/airjudge/airjudge/internal/testenv"
)

func TestMain(m *testing.M) {
	defer func() { stopChromium() }()
	testenv.Main(m)
}

var stopChromium = func() {}

// chromium serves every test. Each tab has cookies and storage of its own.
var chromium = sync.OnceValues(func() (context.Context, error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.WSURLReadTimeout(testenv.Patience), chromedp.Flag("no-proxy-server", true),
		// Otherwise a click is dropped if it comes before a new page's first frame, as on a busy machine.
		chromedp.Flag("allow-pre-commit-input", true),
		// Otherwise most of the time goes into an emulated graphics card, and into each window's own toolbar.
		chromedp.DisableGPU, chromedp.Flag("disable-software-rasterizer", true),
		chromedp.Flag("disable-features", "Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,SpareRendererForSitePerProcess,RenderDocument,BackForwardCache"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium's own sandbox refuses root.
	}
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stop := chromedp.NewContext(allocator)
	stopChromium = func() { stop(); stopAllocator() }
	if err := chromedp.Do(ctx); err != nil {
		return nil, errors.Join(errors.New("these tests need Chromium on the PATH"), err)
	}
	return ctx, nil
})
