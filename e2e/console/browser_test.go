package console_test

import (
	"net/url"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/laurelrank/laurel/e2e/internal/chromium"
)

const (
	names  = ".standings .name"
	scores = ".standings td.score"
	toast  = ".toasts p:last-child"
)

// TestInChromium runs every scenario in a tab of one browser, since starting it is the slow part.
func TestInChromium(t *testing.T) {
	browser := chromium.Start(t)
	var plain setup
	keyed, both := setup{keyed: true}, setup{bothStores: true}
	for _, scenario := range []struct {
		name string
		setup
		run func(*tab)
	}{
		{"run a tournament", setup{behind: 7 * 24 * time.Hour}, runATournament},
		{"make a board from each preset", plain, makeBoards},
		{"keep typed rules", keyed, keepTypedRules},
		{"change rules and delete a board", plain, changeRules},
		{"rebuild a board", plain, rebuildABoard},
		{"save stale rules", plain, saveStaleRules},
		{"catch slips in rules", both, catchSlips},
		{"find a board", plain, findBoard},

		{"watch scores arrive", plain, watchScores},
		{"pick periods, segments and ranks", plain, pickRankings},
		{"wait for a season by the server's clock", plain, waitForSeason},
		{"fit a phone", plain, fitPhone},
		{"survive bad links and redraws", both, surviveLinksAndRedraws},
		{"show tiers, teams and windows", plain, showTiersTeamsWindows},
		{"show leagues and arrows", setup{behind: 7 * 24 * time.Hour}, showLeaguesAndArrows},
		{"add tiers and leagues on Redis", setup{redis: true}, addTiersAndLeagues},
		{"embed a board", keyed, embedBoard},
		{"embed a closed group and a tier", setup{bothStores: true, behind: 7 * 24 * time.Hour}, embedTruthfully},
		{"embed on a server without keys", plain, embedWithoutKeys},

		{"keep a league table", plain, keepLeagueTable},
		{"import a race series", plain, importRaceSeries},
		{"run a ladder, and offer each key its part", keyed, runLadder},

		{"import a file as a new board", plain, importNewBoard},
		{"an import asks which way is up", plain, importAsksWhichWayIsUp},
		{"import again, and replace", plain, importAgainAndReplace},
		{"import and download on Redis", setup{redis: true}, importAndDownload},

		{"find and ban a member on Redis", setup{redis: true}, findAndBan},
		{"rename a player, and ban them for a while", plain, renameAndBanForAWhile},
		{"lift a ban on a full board", plain, liftBanOnFullBoard},
		{"correct, void, remove and erase", plain, correctVoidRemoveErase},
		{"correct a past day of a rollup", plain, correctRollup},

		{"correct a cheat in all of its rankings", both, correctClanCheat},
		{"undo a cheat of an earlier week", both, undoPastCheat},
		{"see what a ban hides", both, seeWhatABanHides},

		{"play the example game", setup{guests: true, game: true}, playTheGame},

		{"read and write values", plain, readAndWriteValues},
		{"markup stays text", plain, markupStaysText},
		{"run the reference's calls", setup{keyed: true, guests: true}, runReference},
		{"sign in with a server key", keyed, useServerKey},
		{"make a moderator's key, use it, and read the audit", keyed, useNamedKeys},
		{"behind a proxy with a path prefix", setup{keyed: true, proxied: true}, useBehindProxy},
		{"lose replies on a slow link", setup{keyed: true, proxied: true, delay: 40 * time.Millisecond}, loseReplies},
	} {
		t.Run(scenario.name, func(t *testing.T) { scenario.run(openTab(browser, startSite(t, scenario.setup))) })
		if scenario.bothStores {
			scenario.redis = true
			t.Run(scenario.name+" on Redis", func(t *testing.T) { scenario.run(openTab(browser, startSite(t, scenario.setup))) })
		}
	}
}

func useServerKey(b *tab) {
	b.given("PUT boards/arcade {}")
	b.score("arcade", "ana", "10")

	b.visit("/#/boards/arcade")
	b.enter("[name=key]", "a-wrong-key"+kb.Enter)
	b.reads(".problem", "not one of this server's keys")
	b.signIn(serverKey)
	b.sees(names, "ana")
	b.sees(".live", "Live")
	b.sees(`#submit-score, #clear, [href="#/new"], [href="#/import"]`, "Submit a score")
	if kept := b.eval(`[localStorage.length, document.cookie, location.hash]`); kept != "0,,#/boards/arcade" {
		b.Errorf("the key may outlive the tab: %s", kept)
	}

	b.do("reloading", chromedp.Reload())
	b.click("#tab-Rules")
	b.reads(".banner", "needs an admin key")
	b.sees("main :is(button, input, select):enabled")

	b.click("#sign-out")
	b.signIn(adminKey)
	b.sees(".board-card .name", "ana")
	b.sees(`nav [href="#/new"]`, "New board")
}

func markupStaysText(b *tab) {
	const markup = `<img src=x onerror='document.title=1'><b>&amp;`
	b.given(
		`PUT boards/arcade {"title": "`+markup+`", "access": {"read": "public"}}`,
		`PUT members/`+url.PathEscape(markup)+` {"avatar_url": "`+b.address+`/console/none.png"}`,
		`PUT members/ana {"name": "`+markup+`", "avatar_url": "`+b.address+`/console/mark.svg"}`,
	)
	b.score("arcade", markup, "2")
	b.score("arcade", "ana", "1")

	for _, path := range []string{"/embed/arcade", "/", "/#/boards/arcade", "/#/boards/arcade/members/ana"} {
		b.visit(path)
		b.sees(".name", markup, markup)
		b.until("only the avatar that exists", `() => document.querySelector("[data-member=ana] .avatar img") &&
			!document.querySelector("b, img:not([src$='mark.svg'])")`)
	}
	b.click("#ban")
	b.sees("dialog h2", "Ban "+markup+" (ana)?")
}
