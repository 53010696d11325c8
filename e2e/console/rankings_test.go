package console_test

import (
	"fmt"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func watchScores(b *tab) {
	b.given("PUT boards/arcade {}")
	b.score("arcade", "ana", "9007199254740993")
	b.score("arcade", "bo", "-9223372036854775808")
	b.visit("/#/boards/arcade")
	b.sees(scores, "9,007,199,254,740,993", "-9,223,372,036,854,775,808")
	b.sees(".live", "Live")
	b.until("each score to keep to one line", `() => [...document.querySelectorAll("td.score > span")]
		.every((score) => new Set([...score.getClientRects()].map(({ top }) => top)).size === 1)`)

	b.do("focusing a row", chromedp.Focus(chromedp.CSS("[data-member=bo] a")))
	b.score("arcade", "bo", "9007199254740995")
	b.sees(names, "bo", "ana")
	b.reads("[data-member=bo] .cue", "1")
	b.sees(":focus .name", "bo")
	b.sees(".figures dd", "2", "9,007,199,254,740,995", "9,007,199,254,740,995", "9,007,199,254,740,993")

	b.server.CloseClientConnections()
	b.server.Client().CloseIdleConnections()
	b.score("arcade", "cy", "5")
	b.sees(names, "bo", "ana", "cy")

	b.given(`PATCH boards/arcade {"title": "Renamed", "format": "time"}`)
	b.sees("h1, [data-member=cy] .score", "Renamed", "0:05")

	b.given("DELETE boards/arcade")
	b.sees(".state h2", "No such board")
}

func pickRankings(b *tab) {
	b.given(`PUT boards/arcade {"periods": ["all", "month"], "segments": ["city"], "ranks": "dense"}`)
	b.crowd("arcade", 50, func(i int) string { return fmt.Sprint(5 - i/10) })

	b.visit("/#/boards/arcade")
	b.sees(".histogram .scale text", "1", "2", "3", "4", "5")
	b.reads(".histogram", "Tallest bar: 10")
	b.score("arcade", "p0", "1234")
	b.sees(".histogram .scale text", "100", "500", "900")
	b.eval(`document.querySelector(".bucket").dispatchEvent(new Event("pointerenter"))`)
	b.reads(".histogram", "1 to 99: 49 entries")
	b.given(`PUT boards/arcade/entries/p0 {"score": 5, "at": ` + daysAgo(0) + `}`)
	b.click("#next")
	b.sees(".standings footer span", "16–30 of 50 entries")
	b.enter("[name=rank]", "4"+kb.Enter)
	b.sees(".standings [aria-current] :is(.place, .name)", "4", "p30")

	// The pickers learn of a segment and a period that come while they are on screen.
	b.score("arcade", "veteran", `1, "at": "2020-03-15T00:00:00Z", "segments": {"city": "a&b?"}`)
	b.choose("#segment", "city:a&b?")
	b.sees(names, "veteran")
	b.click("#kind-month")
	b.sees(".state h2, .countdown .label", "Nobody is in city: a&b?", "Resets in")
	b.score("arcade", "elder", `1, "at": "2019-03-15T00:00:00Z", "segments": {"city": "a&b?"}`)
	b.choose("#period", "2019-03")
	b.sees(".standings h2, .countdown .label, "+names, "March 2019 · city: a&b?", "elder", "Ended")

	b.click("#clear")
	b.enter("[name=confirm]", "arcade"+kb.Enter)
	b.sees(".state h2", "Nobody is in city: a&b?")
	b.stored("boards/arcade/entries?period=2019-03", `"elder"`)
}

func waitForSeason(b *tab) {
	b.beforeEachPage(`{ const now = Date.now; Date.now = () => now() + 5 * 86400e3; }`)
	season := func(name string, from, to int) string {
		return fmt.Sprintf(`{"name": %q, "starts_at": %s, "ends_at": %s}`, name, daysAgo(from), daysAgo(to))
	}
	b.given(`PUT boards/cup {"periods": ["season"], "access": {"read": "public"}, "seasons": [` + season("next", -3, -4) + `]}`)
	for _, path := range []string{"/embed/cup", "/", "/#/boards/cup"} {
		b.visit(path)
		b.reads("main", "No season has begun")
		b.reads("main", "Season next starts on")
	}
	b.click("#submit-score")
	b.enter("[name=member]", "ana"+kb.Tab+"1"+kb.Enter)
	b.reads("dialog .problem", "No season is running")
	b.click("dialog [type=button]")

	end := time.Now().Add(90 * time.Minute).Format(time.RFC3339)
	b.given(`PATCH boards/cup {"seasons": [` + season("next", -3, -4) + `, {"name": "now", "starts_at": ` + daysAgo(1) + `, "ends_at": "` + end + `"}]}`)
	b.sees(".countdown .label", "Ends in")
	b.reads(".countdown strong", "01:29:")
}

func fitPhone(b *tab) {
	const hebrew = "שרה!"
	b.given(`PUT boards/arcade {"tiebreaks": [{"name": "lives"}, {"name": "accuracy"}], "access": {"read": "public"}}`)
	b.score("arcade", hebrew, `9223372036854775807, "tiebreaks": {"lives": 3, "accuracy": 1234567}`)
	b.do("turning into a phone", chromedp.EmulateViewport(320, 640))

	for _, path := range []string{"/embed/arcade", "/#/boards/arcade"} {
		b.visit(path)
		b.sees(".details", "lives\u00a03 · accuracy\u00a01,234,567")
		b.until("the name and the whole score to stand side by side", `() => {
			const [name, score] = [".ranking .name", "td.score span"].map((each) => document.querySelector(each).getBoundingClientRect());
			const frame = document.querySelector(".ranking-frame");
			return name.width > 20 && name.right <= score.left && frame.scrollWidth <= frame.clientWidth &&
				document.documentElement.scrollWidth <= innerWidth;
		}`)
	}
	b.click("#submit-score")
	b.enter("[name=member]", hebrew+kb.Tab+"1"+kb.Tab+"1"+kb.Tab+"1"+kb.Enter)
	b.sees(toast, "Nothing changed. \u2068"+hebrew+"\u2069 ranks 1 of 1 in All time.")
}

// surviveLinksAndRedraws shows a ranking whatever is wrong with its link, and leaves the reader's place alone as it moves.
func surviveLinksAndRedraws(b *tab) {
	b.given(`PUT boards/arcade {"periods": ["year"], "keep": {"year": 1}, "segments": ["city"], "access": {"read": "public"},
		"tiers": [{"name": "gold", "rank": 1}, {"name": "rest"}]}`)
	const beyondFloats = 1 << 62
	b.crowd("arcade", 3, func(i int) string { return fmt.Sprint(beyondFloats + i) })

	for _, path := range []string{"/embed/arcade?compare=2001", "/#/boards/arcade?compare=2001", "/#/boards/arcade?segment=ctiy:oslo"} {
		b.visit(path)
		b.sees(".ranking .name", "p2", "p1", "p0")
	}
	b.reads(".banner", "without segment=ctiy:oslo")
	b.look("mistyped")
	b.visit("/#/boards/arcade?segment=city:olso")
	b.sees(".state h2", "Nobody is in city: olso")
	b.click(".state a")

	b.sees(".tiers strong", "1", "2")
	b.reads(".figures", "Median")
	if median := b.eval(`document.querySelector(".median title").textContent`); median != "4,611,686,018,427,387,905: 1 entry" {
		b.Errorf("the median's bar is %s", median)
	}
	b.eval(`document.querySelector(".bucket").dispatchEvent(new Event("pointerenter"))`)
	b.do("focusing a tier", chromedp.Focus(chromedp.CSS(".tiers li:last-child a")))
	b.score("arcade", "late", fmt.Sprint(beyondFloats))
	b.sees(".tiers :focus strong", "3")
	b.sees(".histogram .axis :first-child", "4,611,686,018,427,387,904: 2 entries")

	b.do("turning into a phone", chromedp.EmulateViewport(320, 640))
	for _, path := range []string{"/#/boards/arcade", "/#/boards/arcade/members/p2"} {
		b.visit(path)
		b.reads(".figures, .tiles", "387,906")
		b.until("no group of digits to be split, or to leave the screen", `() => {
			const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
			while (texts.nextNode()) {
				for (const { index } of texts.currentNode.data.matchAll(/\d{3}/g)) {
					const group = new Range();
					group.setStart(texts.currentNode, index);
					group.setEnd(texts.currentNode, index + 3);
					const lines = group.getClientRects();
					if (lines.length > 1 || lines[0]?.right > innerWidth) return false;
				}
			}
			return true;
		}`)
	}
	b.look("long")
}
