package console_test

import (
	"fmt"

	"github.com/chromedp/chromedp/kb"
)

const (
	ticked    = `.others li:has(:checked) label`
	reported  = `dialog .others :is(small, strong)`
	inOwls    = `, "segments": {"clan": "owls"}`
	inBats    = `, "segments": {"clan": "bats"}`
	clanRules = `"operator": "sum", "periods": ["month", "all"], "segments": ["clan"], "teams": {"clan": {"best": 10}}`
)

// correctClanCheat takes 90,000 out of every ranking in one go, and keeps the points that arrive meanwhile.
func correctClanCheat(b *tab) {
	b.given(`PUT boards/clans {` + clanRules + `}`)
	b.score("clans", "mal", `500, "at": `+daysAgo(70)+inBats)
	b.score("clans", "mal", "100"+inOwls)
	b.score("clans", "mal", "90000"+inOwls)
	b.score("clans", "ana", "700"+inBats)

	b.visit("/#/boards/clans/members/mal")
	b.reads(".no-log", "keeps no log")
	b.click("#correct")
	b.enter("[name=score]", "1.000"+kb.Enter)
	b.reads("dialog .fault", "could mean 1 or 1,000")
	b.enter("[name=score]", "100")
	b.sees(ticked+" small", "Has 90,100, for the team owls", "Has 90,600", "Has 90,100, for the team owls")
	b.look("correct")

	b.score("clans", "mal", "5"+inOwls)
	b.click("dialog [type=submit]")
	b.reads("dialog .problem", "went from 90,100 to 90,105")
	b.stored("boards/clans/entries/mal", `"score":90105`)
	b.holds("[name=score]", "105")
	b.confirm()
	b.reads(toast, "Also corrected: 3 other rankings")
	b.stored("boards/clans/entries?by=clan", `"rank":1,"member":"bats"`, `"member":"owls","score":105`)
	b.stored("boards/clans/entries/mal?period=all", `"score":605`)
	b.stored("boards/clans/entries/mal?period=all&segment=clan:bats", `"score":500`)

	// A league's group is among them, and a division that was set is shown.
	b.given(`PUT boards/cup {"operator": "sum", "periods": ["year"], "leagues": {"divisions": [{"name": "bronze"}, {"name": "gold"}]}}`)
	b.score("cup", "mal", "999")
	b.visit("/#/boards/cup/members/mal")
	b.click("#correct")
	b.enter("[name=score]", "9")
	b.given(`PUT boards/cup/entries/mal {"score": 20}`) // by another moderator
	b.click("dialog [type=submit]")
	b.reads("dialog .problem", "went from 999 to 20")
	b.holds("[name=score]", "9")
	b.confirm()
	b.reads(toast, "Also corrected: 1 other ranking")
	b.stored("boards/cup/entries/mal?segment=league:bronze-1", `"score":9,`)
	b.click("#set-division")
	b.choose("[name=division]", "gold")
	b.confirm()
	b.reads("main", "Next seat: set to gold")

	// A score that fades has not changed by fading.
	b.given(`PUT boards/hot {"operator": "decay", "half_life": "24h", "periods": ["year", "all"]}`)
	b.score("hot", "mal", "90000")
	b.visit("/#/boards/hot/members/mal")
	b.click("#correct")
	b.enter("[name=score]", "9"+kb.Enter)
	b.reads(toast, "Also corrected: 1 other ranking")
}

// undoPastCheat works on a day of an earlier week, and tells what a void leaves.
func undoPastCheat(b *tab) {
	b.given(`PUT boards/arcade {"periods": ["all", "week", "day"], "log": "1h"}`)
	b.score("arcade", "mal", `300, "at": "2020-01-07T12:00:00Z"`)
	b.score("arcade", "mal", `9999, "at": "2020-03-10T12:00:00Z"`)
	b.score("arcade", "mal", "20")

	b.visit("/#/boards/arcade/members/mal?period=2020-03-10")
	b.sees(".placings a", "All time", "Week 11, 2020", "10 Mar 2020")
	b.click("#correct")
	b.enter("[name=score]", "40")
	b.sees(ticked, "All timeHas 9,999", "Week 11, 2020Has 9,999")
	b.holds(`[name="others.0"]`, "300") // their honest record
	b.click(".others [type=checkbox]")
	b.confirm()
	b.stored("boards/arcade/entries/mal?period=2020-W11", `"score":40`)
	b.stored("boards/arcade/entries/mal", `"score":9999`)

	b.sees(".log strong", "40", "40", "20", "9,999", "300")
	b.click(".log li:nth-child(4) button")
	b.click("dialog [type=submit]")
	b.sees(reported, "Was 9,999", "300", "Unchanged", "40", "Unchanged", "40")
	b.reads("dialog .consequences", "a correction")
	b.look("void")
	b.confirm()

	// Remove takes one day of a board that sums its days, and never more than is on screen unless that is chosen.
	b.given(`PUT boards/steps {"operator": "latest", "periods": ["day", "week"], "rollup": true}`)
	for day := 10; day <= 11; day++ {
		b.score("steps", "old", fmt.Sprintf(`%d, "at": "2020-03-%dT12:00:00Z"`, day, day))
	}
	b.visit("/#/boards/steps/members/old?period=2020-W11")
	b.click("#remove")
	b.sees("dialog select:invalid", "Choose…The whole board, in every period")
	b.visit("/#/boards/steps/members/old?period=2020-03-10")
	b.sees(".placings [aria-current] strong", "10")
	b.click("#remove")
	b.confirm()
	b.stored("boards/steps/entries/old?period=2020-W11", `"score":11`)

	// An id with only past entries, on another board, is somebody's.
	b.visit("/#/boards/arcade/members/old")
	b.sees("h1, .state h2", "old", "Not in this ranking")
}

// seeWhatABanHides shows a banned member's scores in every kind of period, as they arrive, before the ban is lifted.
func seeWhatABanHides(b *tab) {
	b.given(`PUT boards/arcade {"periods": ["year", "all"]}`, "PUT boards/arcade/bans/mal")
	b.score("arcade", "mal", `9999, "at": "2020-03-10T12:00:00Z"`)
	b.score("arcade", "ana", "50")

	b.visit("/#/boards/arcade/bans")
	b.sees(".hidden-scores :is(strong, small)", "9,999", "2020", "9,999", "All time")
	b.score("arcade", "mal", "7")
	b.sees(".hidden-scores strong", "7", "9,999")
	b.look("bans")
	b.click(".bans .lift")
	b.reads("dialog", "All time: their 9,999 comes back, at rank 1.")
	b.click("dialog [type=button]")
	b.sees("dialog")

	b.click(".bans .widen")
	b.confirm()
	b.sees(".bans :is(.tag, .widen)", "Every board")
	b.stored("bans", `"mal"`)

	b.given("DELETE bans/mal")
	b.click(".bans a")
	b.reads(".history", "2020")
	b.sees("#widen-ban", "Ban everywhere")
	b.look("banned")
}
