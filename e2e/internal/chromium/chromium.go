// Package chromium starts a real browser for tests.
package chromium

import (
	"context"
	"os"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// Start runs a headless Chromium until the test ends.
func Start(t *testing.T) context.Context {
	t.Helper()
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(find(t)),
		chromedp.WindowSize(1280, 900),
		chromedp.DisableGPU,
		// No page uses WebGL, so drawing needs neither a process of its own nor an imitation of a GPU.
		chromedp.Flag("in-process-gpu", true),
		chromedp.Flag("disable-software-rasterizer", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-sync", true),
	)
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium refuses to start as root otherwise
	}
	allocator, release := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	t.Cleanup(release)
	browser, stop := chromedp.NewContext(allocator)
	t.Cleanup(stop)
	if err := chromedp.Do(browser); err != nil {
		t.Fatal(err)
	}
	return browser
}

// find prefers the build without a user interface, which needs about half as much processor time.
func find(t *testing.T) string {
	t.Helper()
	return testenv.Program(t, "chromium-headless-shell", "chromium")
}
