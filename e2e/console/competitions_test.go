package console_test

import (
	"fmt"

	"github.com/chromedp/chromedp/kb"
)

func showTiersTeamsWindows(b *tab) {
	b.given(`PUT boards/war {"operator": "sum", "periods": ["day", "last:7d"], "segments": ["clan"], "access": {"read": "public"},
		"teams": {"clan": {"score": "average"}}, "tiers": [{"name": "gold", "rank": 1}, {"name": "rest"}]}`)
	b.score("war", "ana", `10, "segments": {"clan": "owls"}`)
	b.score("war", "bo", `5, "segments": {"clan": "owls"}`)
	b.score("war", "cy", `9, "segments": {"clan": "bats"}`)
	b.score("war", "bo", `50, "segments": {"clan": "owls"}, "at": `+daysAgo(1))

	b.visit("/#/boards/war")
	b.sees(".standings .tier", "gold", "rest", "rest")
	b.sees(".tiers strong", "1", "2")
	b.click(".tiers li:last-child a")
	b.sees(names, "cy", "bo")
	b.choose("#compare", "day-1")
	b.sees(".standings .cue", "new", "2")

	b.click(`[id="kind-last:7d"]`)
	b.sees(".standings h2, .countdown .label, "+scores, "Last 7 days", "55", "10", "9", "Moves on in")

	b.click("#kind-day")
	b.click("#by-clan")
	b.sees(names+", .standings td:is(.extra, .score)", "bats", "1", "9.00", "owls", "2", "7.50")
	b.sees(".legend", "A team has the average of its members")
	b.click("[data-member=owls] a")
	b.sees(names, "ana", "bo")

	b.visit("/embed/war?by=clan&period=last:7d")
	b.sees("header p, .name, .tier", "Last 7 days · teams by clan", "owls", "gold", "bats", "rest")
	b.visit("/embed/war?tier=rest")
	b.sees(".name", "cy", "bo")

	// Of the rankings beside a correction, the windows follow by themselves.
	b.visit("/#/boards/war/members/bo?segment=clan:owls")
	b.click("#correct")
	b.sees(".others small", "Has 5", "Follows from its days", "Follows from its days")
}

func showLeaguesAndArrows(b *tab) {
	b.given(`PUT boards/rating {"operator": "latest", "movement": "week", "access": {"read": "public"}}`,
		`PUT boards/cup {"periods": ["week"], "access": {"read": "public"}, "leagues": {"size": 3,
			"divisions": [{"name": "bronze", "promote": 1}, {"name": "silver", "demote": 1}]}}`)
	for _, board := range []string{"rating", "cup"} {
		b.crowd(board, 3, func(i int) string { return fmt.Sprint(30 - i) })
	}
	b.catchUp()
	b.score("rating", "p2", "99")
	b.crowd("cup", 3, func(i int) string { return fmt.Sprint(30 - i) })

	const arrows = `[data-member=p2] [data-direction=up], [data-member=p0] [data-direction=down], .legend`
	for _, path := range []string{"/embed/rating?compare=start", "/#/boards/rating"} {
		b.visit(path)
		b.sees(arrows, "2", "1", "Arrows: since the week began")
	}

	b.visit("/#/boards/cup")
	b.click(".divisions [aria-label=bronze] a")
	b.sees(names, "p1", "p2")
	b.sees("[data-zone=promote] .name, .legend", "p1", "Rank 1 moves up to silver")

	b.visit("/#/boards/cup/members/p0")
	b.reads("main", "rank 1 in bronze, promoted")
	b.click("#set-division")
	b.choose("[name=division]", "bronze")
	b.confirm()
	b.sees(toast, "p0 will next be seated in bronze.")
}

func addTiersAndLeagues(b *tab) {
	b.given(`PUT boards/cup {"periods": ["week"]}`)
	b.score("cup", "ana", `1, "at": `+daysAgo(14))

	b.visit("/#/boards/cup/rules")
	b.click(`[name="tiers.add"]`)
	b.enter(`[name="tiers.0.name"]`, "top")
	b.choose(`[name="tiers.0.condition"]`, "score")
	for row, name := range []string{"bronze", "silver"} {
		b.click(`[name="leagues.divisions.add"]`)
		b.enter(fmt.Sprintf(`[name="leagues.divisions.%d.name"]`, row), name)
	}
	b.enter(`[name="leagues.divisions.1.demote"]`, "2")
	b.click("#save")
	b.sees("[data-rule=tiers] .fault", "“Tiers”, row 1, score is empty; enter a number.")
	b.enter(`[name="tiers.0.limit"]`, "1,029"+kb.Tab)
	b.click("#save")
	b.reads("dialog", "closes 1 past period")
	b.confirm()
	b.reads(toast, "saved")

	// A group is longer than a usual page, and is shown whole.
	for i := range 30 {
		b.given(fmt.Sprintf(`PUT boards/cup/leagues/p%d {"division": "silver"}`, i))
	}
	b.crowd("cup", 30, func(i int) string { return fmt.Sprint(1029 - i) })
	b.click("#tab-Ranking")
	b.click(".divisions [aria-label=silver] a")
	b.sees(".standings :is(.tier, [data-zone=demote] .name)", "top", "p28", "p29")

	b.click("[data-member=p29] a")
	b.until("their row to be in view in their group", `() => {
		const own = document.querySelector("[aria-label=League] [aria-current]");
		return own?.getBoundingClientRect().bottom <= own?.closest(".scrolling").getBoundingClientRect().bottom + 1;
	}`)
}
