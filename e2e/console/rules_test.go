package console_test

import (
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func makeBoards(b *tab) {
	b.visit("/")
	b.sees(".state h2", "No boards yet")
	for _, preset := range []struct{ id, rule, typed, shown string }{
		{"high-score", `"periods":["all","week","day"]`, "9,223,372,036,854,775,807", "9,223,372,036,854,775,807"},
		{"lap-time", `"order":"asc"`, "1:23,4", "1:23.400"},
		{"daily-steps", `"rollup":true`, "", ""},
		{"trending", `"half_life":"6h"`, "3", "3.0"},
		{"weekly-league", `"size":30`, "", ""},
		{"tournament", `"tournament":{"attempts":3},"finals_after":"24h"`, "", ""},
		{"ranked-tiers", `{"name":"gold","percent":10}`, "", ""},
		{"clans", `"best":10`, "", ""},
		{"last-7-days", `"periods":["last:7d","day"]`, "", ""},
		{"level-total", `"total_of":"level"`, "", ""},
	} {
		b.click(`nav [href="#/new"]`)
		b.click("[name=preset][value=" + preset.id + "]")
		b.enter("[name=title]", strings.ToUpper(preset.id))
		b.click("#make")
		b.sees(".page-header code", preset.id)
		b.sees(".state h2", "No scores yet")
		b.stored("boards/"+preset.id, preset.rule, `"log":"168h"`)
		if preset.typed != "" {
			b.click("#submit-score")
			b.enter("[name=member]", "ana"+kb.Tab+preset.typed+kb.Enter)
			b.sees(scores, preset.shown)
		}
	}

	b.click(`nav [href="#/new"]`)
	b.enter("[name=id]", "trending")
	b.click("#make")
	b.reads(".field:has([name=id]) .fault", "already")
	b.stored("boards/trending", `"operator":"decay"`)
}

func keepTypedRules(b *tab) {
	b.visit("/#/new")
	b.signIn(adminKey)
	b.enter("[name=title]", "서울 마라톤"+kb.Enter)
	b.until("an id, and no placeholder", `() => /^board-\w+$/.test(document.querySelector("[name=id]").value) &&
		!document.querySelector("form [placeholder]")`)
	b.enter("[name=id]", "seoul")

	// A time turns the rules that were left alone, and no other.
	b.choose("[name=type]", "float")
	b.choose("[name=format]", "time")
	b.holds("[name=order]", "asc")
	b.holds("[name=type]", "float")

	b.choose("[name=timezone]", "Europe/Kyiv")
	b.choose("[name=timezone]", "UTC")
	b.choose("[name=timezone]", "Asia/Kolkata")
	b.enter("[name=retry_window]", "2 days")
	b.click("[name=preset][value=daily-steps]")
	b.reads(".banner", "Time zone")
	b.click("[name=periods][value=day]")
	b.click("[name=periods][value=day]")
	b.enter("[name=capacity]", "1,000")

	b.click("#sign-out")
	b.signIn(adminKey)
	b.click(`nav [href="#/new"]`)
	b.stored("boards", `"boards":[]`) // Enter in the title has made none
	b.click("#make")
	b.reads(":is([data-rule=rollup], [data-rule=capacity]) .fault", "“Sum their days” cannot go with “Capacity”")
	b.enter("[name=capacity]", kb.Backspace)
	b.click("#make")
	b.sees("h1", "서울 마라톤")
	b.stored("boards/seoul", `"type":"float"`, `"periods":["day","week"]`, `"rollup":true`, `"Asia/Kolkata"`, `"retry_window":"48h"`)
}

func changeRules(b *tab) {
	const season = `{"name":"one","starts_at":"2020-01-01T00:00:01.0005Z","ends_at":"2020-02-01T00:00:00Z"}`
	b.given(`PUT boards/arcade {"tiebreaks": [{"name": "lives"}], "min_score": 0, "max_score": 9007199254740993,
		"periods": ["day", "season"], "seasons": [` + season + `]}`)
	for days, size := range []int{5, 1, 1, 2, 4} {
		b.crowd("arcade", size, func(i int) string { return fmt.Sprintf(`%d, "tiebreaks": {"lives": 1}, "at": %s`, i, daysAgo(days)) })
	}

	b.visit("/#/boards/arcade/rules")
	b.sees("[data-rule=tiebreaks]:disabled .badge", "Locked")
	b.enter(`[name="rate_limit.count"]`, "20000")
	b.click("#save")
	b.reads(`[data-rule="rate_limit.count"] .fault`, "“Submissions per member” is 20000")
	b.click("#discard")

	b.holds(`[name="rate_limit.count"]`, "")
	b.click("[name=periods][value=week]")
	b.choose(`[name="access.read"]`, "public")
	b.enter("[name=min_score]", kb.Backspace)
	b.enter("[name=max_score]", "9007199254740995")
	b.enter(`[name="keep.day"]`, "2")
	b.enter("[name=capacity]", "3")
	b.enter("[name=close_after]", "0s")
	b.click("#save")
	b.reads("dialog", "deletes 3 entries from 2 rankings")
	b.reads("dialog", "deletes 2 days with 6 entries")
	b.reads("dialog", "closes 4 past periods")
	b.reads("dialog", "the period “Week” can never be removed")
	b.click("dialog [type=button]")
	b.stored("boards/arcade/entries", `"total":5`)
	b.click("form:not([aria-busy]) #save")
	b.confirm()
	b.reads(".page-header", "Public")
	b.stored("boards/arcade", `"capacity":3,"max_score":9007199254740995,"periods":["day","season","week"]`,
		season, `"keep":{"day":2}`, `"close_after":"0s"`)

	b.click("#clear-board")
	b.enter("[name=confirm]", "arcade"+kb.Enter)
	b.reads(toast, "is empty")
	b.stored("boards/arcade/entries", `"total":0`)

	b.click("#delete-board")
	b.enter("[name=confirm]", "other"+kb.Enter)
	b.reads("dialog .fault", "not this board's id")
	b.enter("[name=confirm]", "arcade"+kb.Enter)
	b.sees(".state h2", "No boards yet")
}

func saveStaleRules(b *tab) {
	seasons := func(endOfOne, more string) string {
		return `"seasons":[{"name":"one","starts_at":"2090-01-01T00:00:00Z","ends_at":"` + endOfOne + `T00:00:00Z"},` +
			`{"name":"two","starts_at":"2091-01-01T00:00:00Z","ends_at":"` + more + `"}]`
	}
	b.given(`PUT boards/arcade {"periods": ["season"], ` + seasons("2090-02-01", "2091-02-01T00:00:00Z") + `}`)
	b.visit("/#/boards/arcade/rules")
	b.pickTime(`[name="seasons.1.ends_at"]`, "2091-06-15T12:00")
	b.do("reloading", chromedp.Reload())
	b.reads(".banner", "not saved yet: Seasons")

	theirs := seasons("2090-09-01", "2091-02-01T00:00:00Z")
	b.given(`PATCH boards/arcade {"title": "Theirs", ` + theirs + `}`)
	b.click("#save")
	b.reads(".banner", "someone changed: Title, Seasons")
	b.stored("boards/arcade", theirs)

	b.click("#save")
	b.reads(toast, "saved")
	b.stored("boards/arcade", `"title":"Theirs"`, `"ends_at":"2090-09-01T`, `"ends_at":"2091-06-1`)
}

func findBoard(b *tab) {
	for i := range 1001 { // more than a page
		b.given(fmt.Sprintf("PUT boards/level-%d {}", i))
	}
	b.given(`PUT boards/z9 {"title": "Coupe d’Été"}`)

	b.visit("/")
	b.enter("[name=find]", "ete coupe")
	b.sees(".board-card h2", "Coupe d’Été")
	b.enter("[name=find]", "level-100")
	b.sees(".board-card h2", "level-100", "level-1000")
}

// catchSlips gives each slip a message, and asks about what cannot be undone only once the values are valid.
func catchSlips(b *tab) {
	_, err := chromedp.Call(b.ctx, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "Asia/Seoul"})
	check(b.T, err)
	b.visit("/#/new")
	b.click("[name=preset][value=lap-time]")
	b.holds("[name=timezone]", "Asia/Seoul")
	b.click("[name=preset][value=clans]")
	b.enter("[name=id]", "clans")
	b.click(`[name="teams.add"]`)
	b.enter(`[name="teams.1.segment"]`, "clan")
	b.click("#make")
	b.reads("[data-rule=teams] .fault", "same segment")
	b.click(`[data-rule=teams] .row:nth-child(2) button`)
	b.enter("[name=max_score]", "5.000")
	b.click("#make")
	b.reads("[data-rule=max_score] .fault", "could mean 5 or 5,000")
	b.enter("[name=max_score]", "5,000")
	b.click("#make")
	b.sees(".page-header code", "clans")
	b.stored("boards/clans", `"best":10`, `"max_score":5000`, `"Asia/Seoul"`, `"log":"168h"`)

	b.given(`PUT boards/cup {"periods": ["season"], "seasons": [{"name": "one", "starts_at": "2020-01-01T00:00:00Z", "ends_at": "2090-01-01T00:00:00Z"}]}`)
	b.visit("/#/boards/cup/rules")
	b.pickTime(`[name="seasons.0.ends_at"]`, "2021-06-15T12:00")
	b.enter("[name=capacity]", "1.000")
	b.click("#save")
	b.reads("[data-rule=capacity] .fault", "whole number")
	b.sees("dialog")
	b.enter("[name=capacity]", kb.Backspace)
	b.click(`[name="tiers.add"]`)
	b.enter(`[name="tiers.0.name"]`, "top")
	b.choose(`[name="tiers.0.condition"]`, "percent")
	b.enter(`[name="tiers.0.limit"]`, "ten")
	b.click("#save")
	b.reads("[data-rule=tiers] .fault", "enter a number")
	b.enter(`[name="tiers.0.limit"]`, "10%")
	b.click("#save")
	b.reads("dialog", "Season one is running, and will have ended on 15 Jun 2021")
	b.confirm()
	b.reads(toast, "saved")
	b.stored("boards/cup", `"percent":10`)
}
