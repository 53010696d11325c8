package console_test

import (
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func renameAndBanForAWhile(b *tab) {
	b.given("PUT boards/arcade {}", `PUT members/mal {"name": "Rude", "url": "https://example.com/"}`)
	b.score("arcade", "mal", "999")
	b.visit("/#/boards/arcade")
	b.click(".standings a")

	b.click("#rename")
	b.enter("dialog [name=name]", "Player 7")
	b.click("dialog [name=name_locked]")
	b.look("rename")
	b.confirm()
	b.sees("h1, .person .tag", "Player 7", "Name locked")
	b.stored("members/mal", `{"name":"Player 7","url":"https://example.com/","name_locked":true}`)

	b.click("#ban")
	b.enter("dialog [name=reason]", "<b>speed</b> hack")
	b.choose("dialog [name=lasts]", "chosen")
	b.pickTime("dialog [name=until]", "2020-01-01T12:00")
	b.click("dialog [type=submit]")
	b.reads("dialog .fault", "still ahead")
	b.pickTime("dialog [name=until]", "2099-06-15T12:00")
	b.look("ban-terms")
	b.confirm()
	b.reads(".banner", "<b>speed</b> hack")
	b.stored("boards/arcade/bans", `"reason":"<b>speed</b> hack","until":"2099-06-1`)

	b.click("#widen-ban")
	b.choose("dialog [name=lasts]", "7")
	b.confirm()
	b.stored("bans", `"reason":"<b>speed</b> hack","until":"`)
	b.reads(".banner", "Every board:")
	b.look("banned-twice")
	b.click(".back")
	b.click("#tab-Bans")
	b.sees(".bans q", "<b>speed</b> hack", "<b>speed</b> hack")
	b.reads(".bans .terms", "2099")
	b.reads(".bans .terms", "by admin")
	b.look("bans-with-terms")
}

// frameByFrame lets the test draw the game's frames, so that its aim does not depend on the machine's speed. With
// dropWhen, it watches the slab slide, and presses Space once the slab is so far from the one below.
const frameByFrame = `{
	let nextFrame, now = 0;
	window.requestAnimationFrame = (draw) => (nextFrame = draw);
	window.confirm = () => true;
	window.dropWhen = (least, most) => {
		const left = (selector) => parseFloat([...document.querySelectorAll(selector)].at(-1).style.left);
		for (let frames = 0; frames < 1000; frames++) {
			nextFrame((now += 16));
			const off = Math.abs(left(".sliding") - left(".laid, .perfect"));
			if (off >= least && off <= most) return true;
		}
	};
}`

func playTheGame(b *tab) {
	const mine = "#table .mine bdi"
	b.beforeEachPage(frameByFrame)
	b.visit("/game/")
	b.reads("#table", "Crane (bot)")
	b.look("game-start")
	b.click("#stage")
	drop := func(least, most int) {
		b.until("the slab to be in place", `(least, most) => dropWhen(least, most)`, least, most)
		b.do("dropping it", chromedp.KeyEvent(" "))
	}
	for _, off := range []int{0, 0, 5, 0, 3, 6, 0, 4} {
		drop(off, off+1)
	}
	b.sees("#score", "12")
	b.look("game-playing")
	drop(35, 100)
	b.reads("#banner", "Your best yet, number 5 of 7")
	b.sees(mine, "5", "Anonymous", "12")

	b.enter("#name", "   "+kb.Enter)
	b.reads("#notice", "1 to 32")
	b.enter("#name", "<i>Zoë</i>"+kb.Enter)
	b.sees(mine, "5", "<i>Zoë</i>", "12")
	b.score("stack", "rival", "13")
	b.sees(mine, "6", "<i>Zoë</i>", "12")
	b.look("game-over")

	b.visit("/game/?again")
	b.holds("#name", "<i>Zoë</i>")
	b.sees(mine, "6", "<i>Zoë</i>", "12")
	b.click("#forget")
	testenv.Eventually(b.T, "the guest is erased", func() bool {
		_, found := b.call("GET members?name=zoe")
		return found == `{"members":[]}`
	})
	b.stored("boards/stack/entries", `"total":7`)
}
