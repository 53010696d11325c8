package console_test

import "github.com/chromedp/chromedp/kb"

func useNamedKeys(b *tab) {
	b.given("PUT boards/chess-blitz {}", "PUT boards/golf {}", `POST keys {"name":"dashboard","role":"reader"}`)
	b.score("chess-blitz", "mal", "10")
	const actions = ".page-header .actions button:not([hidden])"

	b.visit("/#/keys")
	b.signIn(adminKey)
	b.click("#new-key")
	b.enter("dialog [name=name]", "night-shift")
	b.choose("dialog [name=role]", "moderator")
	b.enter("dialog [name=boards]", "chess-")
	b.look("new-key")
	b.click("dialog [type=submit]")
	b.reads("dialog", "never shown again")
	key := b.eval(`document.querySelector("#secret").value`)
	b.confirm()
	b.sees(".keys strong", "dashboard", "night-shift")
	b.look("keys")

	b.click("#sign-out")
	b.signIn(key)
	b.sees(".board-list a", "chess-blitz")
	b.sees(`nav :is([href="#/keys"], [href="#/audit"], [href="#/new"]):not([hidden])`)
	b.visit("/#/boards/chess-blitz/members/mal")
	b.sees(actions, "Correct score", "Remove", "Ban")
	b.click("#ban")
	b.sees("dialog [name=reach]")
	b.enter("dialog [name=reason]", "<b>engine</b> moves")
	b.confirm()
	b.sees(actions, "Correct score", "Remove", "Lift ban")
	b.click(".back")
	b.click("#tab-Bans")
	b.sees(".bans button", "Lift ban")
	b.sees("#tab-Import")

	b.click("#sign-out")
	b.signIn(adminKey)
	b.visit("/#/boards/chess-blitz/members/mal")
	b.reads(".audit li", "night-shift")
	b.look("member-audit")
	b.click(`nav [href="#/audit"]`)
	b.sees(".audit strong", "Ban", "Create key", "Create key", "Create board", "Create board")
	b.look("audit")
	b.enter("#audit-member", "mal"+kb.Enter)
	b.sees(".audit li > :first-child small", "reason: <b>engine</b> moves")

	b.click(`nav [href="#/keys"]`)
	b.click(`[aria-label="Delete the key night-shift"]`)
	b.confirm()
	b.sees(".keys strong", "dashboard")
}
