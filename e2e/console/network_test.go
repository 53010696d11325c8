package console_test

import (
	"strings"

	"github.com/chromedp/chromedp/kb"
)

func useBehindProxy(b *tab) {
	b.given(`PUT boards/arcade {"access": {"read": "public"}}`)
	b.visit("/#/boards/arcade/import")
	b.signIn(serverKey)
	b.chooseFile("scores.csv", "member,score\na/b,5\n")
	b.click("#import")
	b.click("#see-ranking")
	b.sees(".live", "Live")
	b.score("arcade", "bo", "7")
	b.sees(names, "bo", "a/b")

	b.click("#download")
	b.choose("[name=format]", "jsonl")
	if file := b.download("arcade-all.jsonl"); !strings.Contains(file, `"member":"a/b"`) {
		b.Errorf("the file is %q", file)
	}
	b.click("#embed")
	b.until("the frame's address to have the prefix", `(address) => document.querySelector("textarea")?.value.includes(address)`, b.address+"/embed/arcade")

	b.visit("/#/boards/arcade/members/a%2Fb")
	b.reads(".tiles", "of 2")
	b.visit("/embed/arcade")
	b.sees(".name", "bo", "a/b")
}

// loseReplies has each write reach the server twice, as it does when the user tries again, and count once.
func loseReplies(b *tab) {
	const unknown = "may or may not have been done"
	b.visit("/#/new")
	b.signIn(adminKey)
	b.enter("[name=id]", "sales")
	b.choose("[name=operator]", "sum")
	b.loseReplyTo("PUT /sales")
	b.click("#make")
	b.reads(".problem", unknown)
	b.click("#make")

	b.click("#submit-score")
	b.loseReplyTo("POST /scores")
	b.enter("[name=member]", "ana"+kb.Tab+"1,500"+kb.Enter)
	b.reads("dialog .problem", unknown)
	b.confirm()
	b.reads(toast, "The first try had been saved")
	b.sees(scores, "1,500")

	b.click("#download")
	b.loseReplyTo("GET /export")
	b.click("dialog [type=submit]")
	b.reads("dialog .problem", "nothing was saved")
	b.click("dialog [type=button]")

	b.click("#tab-Import")
	b.chooseFile("sales.csv", "member,score\nana,20\n")
	b.sees("#import", "Import 1 row")
	b.loseReplyTo("POST /import")
	b.click("#import")
	b.reads(".problem", "Press Import again")
	b.click("#import")
	b.reads(".state", "1 row had been imported before")
	b.stored("boards/sales/entries/ana", `"score":1520`)

	b.click("#tab-Rules")
	b.enter("[name=title]", "Sales")
	b.loseReplyTo("PATCH /boards/sales")
	b.click("#save")
	b.reads(".problem", unknown)
	b.click("#save")
	b.sees("h1, .banner", "Sales", "The rules are saved as you typed them.")

	b.visit("/#/boards/sales/members/ana")
	b.click(".log button")
	b.loseReplyTo("POST /void")
	b.click("dialog [type=submit]")
	b.reads("dialog .problem", unknown)
	b.click("dialog [type=submit]")
	b.reads("dialog h2", "already had been")
	b.confirm()
	b.stored("boards/sales/entries/ana", `"score":1500`)

	b.sees(".placings [aria-current] strong", "1,500")
	b.click("#correct")
	b.loseReplyTo("PUT /ana")
	b.enter("[name=score]", "1,200"+kb.Enter)
	b.reads("dialog .problem", unknown)
	b.confirm()
	b.stored("boards/sales/entries/ana", `"score":1200`)
}
