package console_test

import (
	"encoding/json"
	"fmt"

	"github.com/chromedp/chromedp/kb"
)

func (b *tab) makeFromPreset(preset string) {
	b.Helper()
	b.visit("/#/new")
	b.click("[name=preset][value=" + preset + "]")
	b.sees("[data-rule=operator], [data-rule=log], #add-window")
	b.enter("[name=title]", preset)
	b.click("#make")
	b.sees(".page-header code", preset)
}

func keepLeagueTable(b *tab) {
	b.makeFromPreset("league-table")
	b.sees("#submit-score")
	b.click("#enter-match")
	b.enter(`[name="sides.0.member"]`, "Rovers"+kb.Tab+"2"+kb.Tab+"Rovers"+kb.Tab+"0")
	b.enter("[name=id]", "cup"+kb.Enter)
	b.reads(`.field:has([name="sides.1.member"]) .fault`, "twice")
	b.enter(`[name="sides.1.member"]`, "Town")
	b.look("enter-match")
	b.confirm()
	b.sees("th.extra", "played", "won", "drawn", "lost", "for", "against")
	b.sees("[data-member=Rovers] :is(.extra, .score)", "1", "1", "0", "0", "2", "0", "3")

	b.click("#enter-match")
	b.enter(`[name="sides.0.member"]`, "a"+kb.Tab+"1"+kb.Tab+"b"+kb.Tab+"0")
	b.enter("[name=id]", "cup"+kb.Enter)
	b.reads(".field:has([name=id]) .fault", "already")
	b.click("dialog footer [type=button]")

	b.click("#tab-Import")
	b.chooseFile("fixtures.csv", "Date,HomeTeam,AwayTeam,FTHG,FTAG\n2026-01-10,Town,Athletic,1,1\n2026-01-17,Athletic,Rovers,,\n")
	b.sees("#import", "Import 1 row")
	b.look("import-fixtures")
	b.click("#import")
	b.click("#see-ranking")
	b.sees(scores, "3", "1", "1")
	b.look("league-table")

	b.given(`PUT members/Town {"name": "Luton Town"}`)
	b.click("#tab-Matches")
	b.sees("[data-match=cup] a", "Rovers", "Luton Town")
	b.click("[data-match=cup] .amend")
	b.enter(`[name="sides.1.score"]`, "3"+kb.Enter)
	b.sees("[data-match=cup] .side strong", "2", "3")
	b.click("#adjust")
	b.enter(`[name="adjust.0.member"]`, "Town"+kb.Tab+"-2"+kb.Enter)
	b.reads(".results", "adjustment")
	b.stored("boards/league-table/entries/Town", `"score":2,`)
	b.look("matches")
	b.click("[data-match=cup] .danger")
	b.confirm()
	b.sees("[data-match=cup]")
	b.stored("boards/league-table/entries/Town", `"score":-1,`)
}

func importRaceSeries(b *tab) {
	b.makeFromPreset("race-series")
	b.given(`PATCH boards/race-series {"access": {"read": "public"}}`)
	for n := 1; n <= 4; n++ {
		b.given(fmt.Sprintf(`PUT boards/race-series/matches/r%d {"at": "2026-01-0%[1]dT10:00:00Z",
			"sides": [{"member": "Ana", "place": 1}, {"member": "Bo", "place": 2}]}`, n))
	}
	b.visit("/#/boards/race-series/import")
	b.chooseFile("Spring 10k.csv", "Runner,Category,Time\nBo,M,38:05\nAna,F,39:40\nEd,M,DNF\n")
	b.holds("[name=match]", "spring-10k")
	b.sees("#import", "Import 3 rows")
	b.sees("[name=again], [name=replace]")
	b.look("import-race")
	b.click("#import")
	b.reads(".state", "Imported 3 rows")
	b.stored("boards/race-series/entries/Ana?segment=category:F", `"score":25`)

	b.visit("/#/boards/race-series/matches")
	b.click("[data-match=spring-10k] .amend")
	b.click("#add-side")
	b.enter(`[name="sides.3.member"]`, "Di"+kb.Tab+"3"+kb.Tab+"F")
	b.look("amend-race")
	b.confirm()
	b.stored("boards/race-series/entries/Di?segment=category:F", `"score":18`)

	b.visit("/embed/race-series")
	b.sees("th.extra", "r1", "r2", "r3", "r4", "spring-10k")
	b.sees("[data-member=Ana] .extra", "25", "25", "25", "25", "(18)")
	b.sees("[data-member=Ed] .extra", "", "", "", "", "DNF")
	b.sees(".dropped", "(18)", "(18)")
	b.look("embed-series")
	b.given("DELETE boards/race-series/matches/r1")
	b.sees("[data-member=Ana] .extra", "25", "25", "25", "18")
}

func runLadder(b *tab) {
	b.visit("/")
	b.signIn(adminKey)
	b.makeFromPreset("ladder")
	for n := range 2 {
		b.given(fmt.Sprintf(`PUT boards/ladder/matches/%d {"data": {"map": "dust"},
			"sides": [{"member": "ana", "score": 1, "advantage": 5}, {"members": ["bo", "cy"], "score": 0}]}`, n))
	}
	b.visit("/#/boards/ladder/members/ana")
	b.reads(".tiles", "for 1 more match")
	b.until("a point before each match and one after", `() => document.querySelectorAll(".history circle").length === 3`)
	b.look("ladder-member")

	b.visit("/#/boards/ladder/rules")
	b.enter(`[name="matches.min_matches"]`, "2")
	b.look("ladder-rules")
	b.click("#save")
	b.reads("body", "The rules are saved.")
	b.stored("boards/ladder/entries/ana", `"rank":1`)

	b.visit("/#/boards/ladder/members/ana")
	b.reads(".placings", "Rank 1")
	b.sees("#correct, #remove, .placings button, .no-log")

	b.visit("/#/boards/ladder/matches")
	b.click(`[data-match="1"] .amend`)
	b.enter(`[name="sides.1.score"]`, "2")
	b.confirm()
	b.stored("boards/ladder/matches/1", `"advantage":5`, `"members":["bo","cy"],"score":2`, `"map":"dust"`)

	for role, buttons := range map[string][]string{"moderator": {"Delete"}, "reader": nil} {
		_, body := b.call(fmt.Sprintf(`POST keys {"name": %q, "role": %[1]q}`, role))
		var made struct{ Key string }
		check(b.T, json.Unmarshal([]byte(body), &made))
		b.eval("sessionStorage.clear()")
		b.visit("/?as=" + role + "#/boards/ladder/matches")
		b.signIn(made.Key)
		b.reads(".results", "ana")
		b.sees(`#enter-match, #adjust, [data-match="1"] button`, buttons...)
	}
}
