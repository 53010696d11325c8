package console_test

import (
	"fmt"
	"net/url"
	"time"

	"github.com/chromedp/chromedp/kb"
)

const neighbours = "[aria-label=Neighbours] .name"

func findAndBan(b *tab) {
	const cheat = "a/b 100% {x}?#"
	escaped := url.PathEscape(cheat)
	b.given("PUT boards/arcade {}", "PUT members/"+escaped+"/friends/bo",
		"PUT members/"+escaped+` {"name": "Zoë Kim"}`, `PUT members/ana {"name": "Ana Kim"}`)
	b.score("arcade", "ana", "20")
	b.score("arcade", "bo", "10")
	b.score("arcade", cheat, "999")

	// Neither a slip nor a name is taken for an id.
	b.visit("/#/boards/arcade")
	b.enter("[name=find]", "boo"+kb.Enter)
	b.sees(".state h2, #ban, #erase", "Nobody here has the name or id “boo”")
	b.enter("[name=find]", "kim"+kb.Enter)
	b.sees(".namesakes .name, #ban, #erase", "Zoë Kim", "Ana Kim")
	b.enter("[name=find]", "zoe")
	b.sees(".suggestions :is(.name, small)", "Zoë Kim", "Rank 1")
	b.click(".suggestions a")
	b.sees(neighbours, "Zoë Kim", "Ana Kim", "bo")
	b.sees(`[aria-label="Among friends"] .name`, "Zoë Kim", "bo")

	b.click("#ban")
	b.click("dialog [type=button]")
	b.sees("dialog")
	b.stored("boards/arcade/bans", `"members":[]`)
	b.click("#ban")
	b.confirm()
	b.reads(".banner", "Banned from this board")
	b.reads(".tiles", "999")

	// Another moderator lifts the ban, and bans them everywhere.
	b.given("DELETE boards/arcade/bans/" + escaped)
	b.sees(".banner, #unban, #ban", "Ban")
	b.given("PUT bans/"+escaped, "PUT boards/arcade/bans/bo")
	b.reads(".banner", "Banned from every board")

	b.click(".back")
	b.sees(names, "Ana Kim")
	b.click("#tab-Bans")
	b.sees(".bans :is(.name, .tag, strong)", "bo", "10", "Zoë Kim", "Every board", "999")
	b.enter("[name=find]", "zoe")
	b.sees(".bans .name", "Zoë Kim")
	b.click(".bans .lift")
	b.confirm()
	b.sees(".bans .name", "bo")
	b.stored("bans", `"members":[]`)
}

func liftBanOnFullBoard(b *tab) {
	b.given(`PUT boards/arcade {"capacity": 2}`, "PUT boards/arcade/bans/high", "PUT boards/arcade/bans/low")
	for member, score := range map[string]string{"high": "50", "ana": "30", "bo": "20", "low": "10"} {
		b.score("arcade", member, score)
	}
	b.visit("/#/boards/arcade/members/low")
	b.click("#unban")
	b.reads("dialog", "All time is full: their 10 does not make it in, and is deleted")
	b.visit("/#/boards/arcade/members/high")
	b.sees("h1", "high")
	b.click("#unban")
	b.reads("dialog", "they push out bo, whose 20 is deleted")
	b.confirm()
	b.sees(neighbours, "high", "ana")
}

func correctVoidRemoveErase(b *tab) {
	const data = `"data":{"replay":18446744073709551615}`
	b.given(`PUT boards/arcade {"periods": ["all", "year"], "segments": ["city"], "log": "1h"}`, `PUT members/ana {"name": "Ana"}`)
	b.score("arcade", "ana", `1850, "at": "2020-03-15T00:00:00Z"`)
	b.score("arcade", "ana", `900, "segments": {"city": "oslo"}, `+data)
	b.score("arcade", "ana", "999999")
	b.given(`PATCH boards/arcade {"min_score": 100, "rate_limit": {"count": 1, "per": "1h"}}`)

	b.visit("/#/boards/arcade/members/ana")
	b.sees(".log strong", "999,999", "900", "1,850")
	b.click(".log button")
	b.click("dialog [type=submit]")
	b.sees("dialog h2", "Voided 1 submission")
	b.confirm()
	b.sees(".log .voided strong, .placings [aria-current] strong", "1,850", "999,999")

	b.choose("#segment", "city:oslo")
	b.sees(".placings [aria-current] strong", "900")
	b.click("#correct")
	b.sees(".others strong", "1,850", "900", "900")
	b.enter("[name=score]", "1.5"+kb.Enter)
	b.reads("dialog .fault", "1.5")
	b.enter("[name=score]", "40"+kb.Enter)
	b.sees(toast, "Ana (ana) has 40 in All time · city: oslo, and ranks 1 of 1. Also corrected: 2 other rankings.")
	b.stored("boards/arcade/entries/ana?segment=city:oslo", `"score":40`, data)
	b.stored("boards/arcade/entries/ana", `"score":1850`)

	b.reads(".log li", "A correction · All time · city: oslo")

	b.click("#remove")
	b.confirm()
	b.sees(".state h2", "Not in this ranking")
	b.stored("boards/arcade/entries/ana?period=year&segment=city:oslo", `"score":40`)

	b.choose("#segment", "")
	b.sees(".placings [aria-current] strong", "1,850")
	b.click("#erase")
	b.confirm()
	b.sees(".state h2", "No scores yet")
	b.stored("members/ana", "member_not_found")

	// A correction that was begun before an erasure does not undo it.
	b.score("arcade", "bo", "500")
	b.click("[data-member=bo] a")
	b.click("#correct")
	b.given("DELETE members/bo")
	b.enter("[name=score]", "600"+kb.Enter)
	b.reads("dialog .problem", "no longer")
	b.stored("boards/arcade/entries/bo", "entry_not_found")
}

func correctRollup(b *tab) {
	b.given(`PUT boards/runs {"operator": "latest", "format": "time", "periods": ["day", "week"], "rollup": true, "timezone": "Asia/Seoul"}`)
	first := time.Date(2020, 3, 9, 3, 0, 0, 0, time.UTC)
	for day := range 31 {
		b.score("runs", "ana", fmt.Sprintf(`83.5, "at": %q`, first.AddDate(0, 0, day).Format(time.RFC3339)))
	}

	b.visit("/#/boards/runs/members/ana?period=2020-W11")
	b.sees("#correct:disabled", "Correct score")
	b.click("#kind-day")
	b.sees(".history .axis span", "10 Mar 2020", "8 Apr 2020")
	b.click(".card:has(.history) .older")
	b.sees(".history .axis span", "9 Mar 2020")

	b.choose("#period", "2020-03-10")
	b.click("#correct")
	b.holds("[name=score]", "1:23.500")
	b.enter("[name=score]", "0:40"+kb.Enter)
	b.reads(toast, "0:40.000 in 10 Mar 2020")
	b.stored("boards/runs/entries/ana?period=2020-03-10", `"score":40`)
	b.stored("boards/runs/entries/ana?period=2020-W11", `"score":541`)
}
