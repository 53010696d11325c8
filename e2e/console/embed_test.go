package console_test

import (
	"encoding/xml"
	"fmt"
	"html"
	"net/http"

	"github.com/chromedp/chromedp"
)

func embedBoard(b *tab) {
	b.given(`PUT boards/laps {"title": "Laps", "format": "time", "periods": ["year", "all"], "access": {"read": "public"}}`)
	b.score("laps", "ana", "83.45")
	b.score("laps", "bo", `"2:09:43"`)

	b.visit("/embed/laps?limit=0")
	b.reads(".state", `Limit is "0"`)

	b.visit("/embed/laps?period=all&limit=2&theme=Dark")
	b.sees("header :is(h1, p)", "Laps", "All time")
	b.sees("td.score", "1:23.450", "2:09:43.000")
	b.score("laps", "cy", "59.001")
	b.sees(".name", "cy", "ana")
	b.sees("a, button, input")
	if scheme := b.eval(`getComputedStyle(document.body).colorScheme`); scheme != "dark" {
		b.Errorf("the colour scheme is %q, want dark", scheme)
	}
	b.given(`PATCH boards/laps {"title": "Renamed"}`)
	b.sees("h1", "Renamed")

	other := serve(b.T, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><iframe src="%s/embed/laps?utm_source=mail"></iframe>`, html.EscapeString(b.address))
	}))
	b.do("framing the page in another site", chromedp.Navigate(other.URL))
	frames, err := chromedp.Run(b.ctx, chromedp.Nodes(chromedp.CSS("iframe")))
	check(b.T, err)
	b.do("waiting for the framed ranking", chromedp.WaitVisible(chromedp.CSS("[data-member=cy]"), chromedp.FromNode(frames[0])))
}

func embedWithoutKeys(b *tab) {
	b.given(`PUT boards/laps {"periods": ["year"], "access": {"read": "public"}}`)
	b.score("laps", "ana", "1")
	b.visit("/embed/laps")
	b.sees(".countdown .label, .name", "Resets in", "ana")

	b.given(`PATCH boards/laps {"access": {"read": "server"}}`)
	b.sees("h2, .name", "This board is not public")
	b.do("reloading", chromedp.Reload())
	b.sees("h2, .name", "This board is not public")
}

// embedTruthfully shows a closed group under the terms that it had, and a tier as a tier, in a frame that fits.
func embedTruthfully(b *tab) {
	league := func(size, moving int) string {
		return fmt.Sprintf(`"leagues": {"size": %d, "divisions": [{"name": "bronze", "promote": 1},
			{"name": "silver", "promote": %d, "demote": %[2]d}, {"name": "gold"}]}`, size, moving)
	}
	b.given(`PUT boards/cup {"periods": ["week"], "access": {"read": "public"}, "tiebreaks": [{"name": "wins"}, {"name": "goals"}],
		"tiers": [{"name": "ace", "score": 1000}, {"name": "good", "score": 99}, {"name": "rest"}], ` + league(17, 2) + `}`)
	for i := range 17 {
		b.given(fmt.Sprintf(`PUT boards/cup/leagues/p%d {"division": "silver"}`, i))
	}
	b.crowd("cup", 17, func(i int) string { return fmt.Sprint(100-i, `, "tiebreaks": {"wins": 12, "goals": 1034}`) })
	b.catchUp()
	b.given(`PATCH boards/cup {` + league(6, 1) + `}`)

	const group = "?period=week-1&segment=league:silver-1"
	for _, path := range []string{"/embed/cup", "/#/boards/cup"} {
		b.visit(path + group)
		b.sees(".legend span", "Ranks 1–2 moved up to gold", "Ranks 16–17 moved down to bronze")
		b.sees("[data-zone=demote] .name", "p15", "p16")
	}
	b.fitsItsFrame(17)
	b.sees("th.extra", "wins", "goals")
	b.look("group")

	b.visit("/#/boards/cup?period=week-1&tier=rest")
	b.click("#embed")
	b.enter("[name=rows]", "5")
	b.look("embedding")
	b.fitsItsFrame(5)
	b.reads("header p", "rest only")
	b.reads("footer", "15 of 17 entries")
	b.visit("/embed/cup?period=week-1&tier=ace")
	b.sees(".state h2", "Nobody is in this tier")
	b.look("tier")
}

// fitsItsFrame opens the page that the console offers to embed, at the size that it offers.
func (b *tab) fitsItsFrame(rows int) {
	b.Helper()
	if b.eval(`document.querySelector("dialog")`) == "null" {
		b.click("#embed")
	}
	b.reads("dialog", "Embed this ranking")
	var frame struct {
		Src    string `xml:"src,attr"`
		Width  int64  `xml:"width,attr"`
		Height int64  `xml:"height,attr"`
	}
	check(b.T, xml.Unmarshal([]byte(b.eval(`document.querySelector("textarea").value`)), &frame))
	b.do("opening the frame's page", chromedp.EmulateViewport(frame.Width, frame.Height), chromedp.Navigate(frame.Src))
	b.until("the rows to fill the frame", `(rows) => {
		const gap = document.querySelector("footer")?.offsetTop - document.querySelector("tbody")?.getBoundingClientRect().bottom;
		return document.querySelectorAll("tbody tr").length === rows && gap < 92 && document.documentElement.scrollHeight <= innerHeight;
	}`, rows)
}
