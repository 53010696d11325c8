package console_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// patience bounds the wait for anything to appear. It is only reached by a test that fails.
var patience = flag.Duration("patience", 30*time.Second, "how long to wait for anything to appear")

var screenshots = flag.String("screenshots", "", "a folder in which to save pictures of some screens")

// tab is a browser tab, and a real Laurel of its own for it to visit.
type tab struct {
	*site
	ctx context.Context
}

// hurry shortens the pauses between the console's polls, which a test would otherwise spend waiting.
const hurry = `{
	const wait = setTimeout;
	window.setTimeout = (task, delay) => wait(task, delay >= 2000 && delay <= 3000 ? 400 : delay);
}`

// noteAddress lets a test tell a screen that has loaded from one whose address has only just been left.
const noteAddress = `{
	window.openedHash = location.hash;
	addEventListener("hashchange", () => window.openedHash = location.hash);
}`

// openTab fails the test on any script error, and on anything that the content policy blocks.
func openTab(browser context.Context, s *site) *tab {
	t := s.T
	t.Helper()
	ctx, closeTab := chromedp.NewContext(browser)
	check(t, chromedp.Do(ctx))
	stopTracking(ctx, t)
	messages, watched := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(watched)
		for message, err := range messages {
			// Chromium logs every 401 and 404, and the console expects some.
			if err == nil && message.Source != "network" && (message.IsException() || message.Type == chromedp.ConsoleError) {
				t.Errorf("the page logged %s (%s:%d)", message, message.URL, message.Line+1)
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		<-watched
	})
	b := &tab{s, ctx}
	b.beforeEachPage(hurry + noteAddress)
	return b
}

// stopTracking turns off reports that no test reads: Chromium makes several for each of a page's hundred files.
func stopTracking(ctx context.Context, t *testing.T) {
	t.Helper()
	for _, disable := range []cdp.Command[cdp.Empty, cdp.Empty]{network.Disable, css.Disable} {
		_, err := chromedp.Call(ctx, disable, cdp.Empty{})
		check(t, err)
	}
}

func (b *tab) beforeEachPage(script string) {
	b.Helper()
	_, err := chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	check(b.T, err)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (b *tab) do(what string, steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, *patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.Fatalf("%s: %v\nThe page says:\n%s", what, err, b.eval("document.body.innerText"))
	}
}

func (b *tab) eval(expression string) string {
	b.Helper()
	result, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	check(b.T, err)
	return result
}

func (b *tab) visit(path string) {
	b.Helper()
	b.do("opening "+path, chromedp.Navigate(b.address+path))
}

// until waits for a JavaScript function of args to hold, on a screen that has finished loading.
func (b *tab) until(what, predicate string, args ...any) {
	b.Helper()
	settled := `(...args) => window.openedHash === location.hash && !document.querySelector("main[aria-busy]") &&
		Boolean((` + predicate + `)(...args))`
	b.do("waiting for "+what, chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := chromedp.PollFunction[bool](settled, chromedp.WithPollingArgs(args...), chromedp.WithPollingInterval(10*time.Millisecond))(ctx, target)
		return err
	}))
}

// sees waits until the visible elements that match a selector have exactly these texts.
func (b *tab) sees(selector string, texts ...string) {
	b.Helper()
	b.until(selector+" to read "+strings.Join(texts, " | "), `(selector, texts) => {
		const shown = [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
		return JSON.stringify(shown.map((element) => element.textContent)) === JSON.stringify(texts);
	}`, selector, append([]string{}, texts...))
}

// reads waits until an element that matches a selector contains a text.
func (b *tab) reads(selector, text string) {
	b.Helper()
	b.until(selector+" to contain "+text, `(selector, text) =>
		[...document.querySelectorAll(selector)].some((element) => element.innerText.includes(text))`, selector, text)
}

// click presses an element where it is on screen, clear of the footer that a long form keeps there.
func (b *tab) click(selector string) {
	b.Helper()
	b.until(selector, `(selector) => {
		const element = document.querySelector(selector);
		element?.scrollIntoView({ block: "center" });
		return element?.checkVisibility() && !element.matches(":disabled");
	}`, selector)
	b.do("clicking "+selector, chromedp.Click(chromedp.CSS(selector)))
}

// enter types over what an input holds.
func (b *tab) enter(selector, keys string) {
	b.Helper()
	b.until(selector, `(selector) => {
		const input = document.querySelector(selector);
		input?.focus();
		input?.select();
		return input;
	}`, selector)
	b.do("typing in "+selector, chromedp.KeyEvent(keys))
}

func (b *tab) choose(selector, value string) {
	b.Helper()
	b.until(selector+" to offer "+value, `(selector, value) => {
		const select = document.querySelector(selector);
		if (![...select?.options ?? []].some((option) => option.value === value)) return false;
		select.value = value;
		return select.dispatchEvent(new Event("change", { bubbles: true }));
	}`, selector, value)
}

// pickTime sets an input of a date and a time, which takes no plain typing.
func (b *tab) pickTime(selector, value string) {
	b.Helper()
	b.until(selector, `(selector, value) => {
		const input = document.querySelector(selector);
		if (input) input.value = value;
		return input?.dispatchEvent(new Event("input", { bubbles: true }));
	}`, selector, value)
}

// look saves pictures of the screen, on a desktop and on a phone, if the flag asks for them.
func (b *tab) look(name string) {
	b.Helper()
	if *screenshots == "" {
		return
	}
	for _, width := range []int64{360, 1280} {
		b.do("resizing", chromedp.EmulateViewport(width, 900), chromedp.Sleep(300*time.Millisecond))
		picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		check(b.T, err)
		check(b.T, os.WriteFile(filepath.Join(*screenshots, fmt.Sprintf("%s-%d.png", name, width)), picture, 0o600))
	}
}

// confirm presses the main button of the open dialog, and waits for it to have worked.
func (b *tab) confirm() {
	b.Helper()
	b.click("dialog [type=submit]")
	b.sees("dialog")
}

// holds waits until an input has a value.
func (b *tab) holds(selector, value string) {
	b.Helper()
	b.until(selector+" to hold "+value, `(selector, value) => document.querySelector(selector)?.value === value`, selector, value)
}

func (b *tab) signIn(key string) {
	b.Helper()
	b.enter("[name=key]", key+kb.Enter)
	b.sees(".sign-in")
}
