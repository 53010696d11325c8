package console_test

import "github.com/chromedp/chromedp/kb"

func runATournament(b *tab) {
	b.given(`PUT boards/cup {"periods": ["week"], "close_after": "0s", "tournament": {"attempts": 3, "limit": 4},
		"tiers": [{"name": "gold", "rank": 1}, {"name": "entrant"}]}`, `PUT members/ana {"name": "Ana Lima"}`)
	b.score("cup", "ana", "90")
	b.score("cup", "bo", "70")
	b.visit("/#/boards/cup/finals")
	b.sees(".state h2", "No period has closed")
	b.catchUp()
	b.score("cup", "bo", "5")

	b.click("#tab-Entrants")
	b.click("#add-entrant")
	b.enter("dialog [name=member]", "<i>cy"+kb.Enter)
	b.sees(".count, .prizes .name, .prizes small", "2 of 4 places taken", "<i>cy", "3 attempts left", "bo", "2 attempts left")
	b.click(".prizes li:last-child .extra")
	b.enter("[name=extra_attempts]", "2"+kb.Enter)
	b.sees(".prizes small", "3 attempts left", "4 attempts left, with 2 extra")
	b.look("entrants")
	b.click(".prizes .take-out")
	b.confirm()
	b.sees(".prizes .name", "bo")

	b.click("#tab-Finals")
	b.click("#make-finals")
	b.confirm()
	b.sees(".prizes :is(.name, .tier, strong, .claim)", "Ana Lima", "gold", "90", "Not claimed", "bo", "entrant", "70", "Not claimed")
	b.given(`PUT boards/cup/finals/` + b.eval(`document.querySelector("#period").value`) + `/claims/ana {"id": "paid"}`)
	b.choose("#tier", "gold")
	b.sees(".prizes li:has(.made) .name", "Ana Lima")
	b.choose("#tier", "")
	b.sees(".prizes .name", "Ana Lima", "bo")
	b.look("finals")

	b.click("#tab-Rules")
	b.enter(`[name="tournament.attempts"]`, "5")
	b.choose(`[name="tournament.join"]`, "yes")
	b.enter("[name=finals_after]", "1d")
	b.look("prize-rules")
	b.click(".long-form footer [type=submit]")
	b.reads("dialog .consequences", "its finals are made for good")
	b.confirm()
	b.reads(".page-header p", "5 attempts")
	b.stored("boards/cup", `"tournament":{"attempts":5,"join":true,"limit":4}`, `"finals_after":"24h"`)
}
