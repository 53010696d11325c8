package console_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
)

// chooseFile gives the import screen a file.
func (b *tab) chooseFile(name, content string) {
	b.Helper()
	path := filepath.Join(b.TempDir(), name)
	check(b.T, os.WriteFile(path, []byte(content), 0o600))
	b.reads(".drop", "")
	b.do("choosing a file", chromedp.SetUploadFiles(chromedp.CSS("[type=file]"), []string{path}))
}

// download confirms the open dialog, and returns the file that the browser saves under a name.
func (b *tab) download(name string) string {
	b.Helper()
	folder := b.TempDir()
	_, err := chromedp.Call(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior:      browser.SetDownloadBehaviorBehaviorAllow,
		DownloadPath:  folder,
		EventsEnabled: new(true),
	})
	check(b.T, err)
	saved := func(event browser.EventDownloadProgress) bool {
		return event.State == browser.DownloadProgressStateCompleted
	}
	b.do("downloading", chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := chromedp.WaitEvent(browser.DownloadProgress, saved, chromedp.Click(chromedp.CSS("dialog [type=submit]")))(ctx, target)
		return err
	}))
	content, err := os.ReadFile(filepath.Join(folder, name))
	check(b.T, err)
	return string(content)
}

// answer presses the button of a question that is at a place among its answers.
func (b *tab) answer(code string, place int) {
	b.Helper()
	question := "[data-code=" + code + "]"
	b.click(fmt.Sprintf("%s button:nth-child(%d)", question, place))
	b.sees(question)
}

func importNewBoard(b *tab) {
	b.given(`PUT members/1 {"name": "Zoe"}`, "PUT boards/taken {}")
	b.visit("/#/import")
	b.chooseFile("City_race.csv", "City race\n\nBib,First name,Last name,Net time,Start time,City\n"+
		"1,Ana,Ruiz,28:49,9:00:00,Oslo\n2,Bo,Berg,29.10,9:00:05,Oslo\n3,Ana,Ruiz,30:01,9:00:09,Lima\n"+
		"4,Di,Fox,DNF,9:00:10,Lima\n5,Ed,Roe,soon,9:00:11,Lima\n")
	b.holds("#column-2", "member")
	b.holds("#column-3", "+member")
	b.holds("#column-4", "score")
	b.reads("[data-code=odd_times]", `Line 5: "29.10"`)
	b.reads("[data-code=repeated_members]", `"Ana Ruiz" is on line 4 too`)
	b.reads(".banner.note", "line 7")
	b.reads(".bad-rows", `Line 8, column "Net time"`)
	b.reads(".problem", "tick “Skip bad rows”")
	b.sees("#import:disabled", "Answer 2 questions first")

	b.click("[name=skip_bad_rows]")
	b.answer("odd_times", 1)
	b.click("[data-code=repeated_members] button:last-child") // they are two people
	b.holds("#column-1", "member")
	b.sees(".ranking .name", "Bo Berg", "Ana Ruiz", "Ana Ruiz")
	b.answer("repeated_members", 1)
	b.holds("[name=operator]", "best")
	b.choose("#column-6", "segment:city")
	b.sees("#import", "Import 3 rows despite 1 warning")

	b.enter("[name=id]", "taken")
	b.click("#import")
	b.reads(".fault", "already")
	b.enter("[name=id]", "race")
	b.enter("[name=title]", strings.Repeat("x", 300))
	b.click("#import")
	b.reads(".fault, footer .problem", "itle")
	b.stored("boards/race", "board_not_found")
	b.enter("[name=title]", "City race")
	b.click("#import")
	b.reads(".state p", "Left out: 2 rows. Shown on this board alone, since the profile has another: 1 name.")
	b.click("#see-ranking")
	b.choose("#segment", "city:Oslo")
	b.sees("h1, "+scores, "City race", "0:29.100", "28:49.000")
	b.sees(names, "Bo Berg", "Ana Ruiz")
	b.stored("members/1", "Zoe")
	b.given(`PATCH boards/race {"access": {"read": "public"}}`)
	b.visit("/embed/race?limit=2")
	b.sees(".ranking .name", "Bo Berg", "Ana Ruiz")
}

func importAsksWhichWayIsUp(b *tab) {
	b.visit("/#/import")
	b.chooseFile("dots.csv", "Name,Zeit,Bib\nAna,1.41.07,101\n")
	b.holds("#column-2", "score")
	b.reads(".bad-rows", "1:41:07 or 1:41.07")

	b.chooseFile("sprint.csv", "Name,Time\nAna,12.41\nBo,11.58\n")
	b.reads("[data-code=direction]", "lower may be better")
	b.answer("direction", 2)
	b.sees(".ranking .name", "Bo", "Ana")
	b.sees("#import:disabled", "Answer 1 question first")
	b.answer("repeated_members", 1)
	b.click("#import")
	b.click("#see-ranking")
	b.sees(names, "Bo", "Ana")
}

func importAgainAndReplace(b *tab) {
	b.given(`PUT boards/cup {"operator": "sum"}`, `POST boards/cup/scores {"member": "Ana Ruiz", "score": 10}`, `POST boards/cup/scores {"member": "Cy", "score": 3}`)
	const sheet = "member,score\nana ruiz,6\nBo,4\n"
	b.visit("/#/boards/cup/import")
	b.chooseFile("week.csv", sheet)
	b.sees("#import", "Answer 1 question first")
	b.look("import-into-a-board")
	b.answer("similar_members", 1)
	b.sees(".ranking td.score", "16", "4", "3")
	b.click("#import")
	b.click(".state button")

	b.chooseFile("week.csv", sheet)
	b.reads(".banner.note", "Imported before, and not counted again: 2 rows")
	b.sees("#import:disabled", "Import")
	b.click("[name=replace]")
	b.sees(".ranking td.score", "6", "4")
	b.sees("#import", "Replace the scores with 2 rows")
	b.click("#import")
	b.reads(".state p", "They replace")
	b.click(".state button")

	b.chooseFile("next.csv", "member,score\nBo,1\n")
	b.sees("#import", "Import 1 row")
	b.given("DELETE boards/cup")
	b.click("#import")
	b.reads("footer .problem", "no board")
	b.stored("boards/cup", "board_not_found")
}

func importAndDownload(b *tab) {
	b.given(`PUT boards/arcade {"segments": ["city"]}`)
	b.visit("/#/boards/arcade/import")
	b.chooseFile("bare.csv", "=1+1,9007199254740993,서울,2020-03-15\nbo,5,Lima,2020-03-16\n")
	b.sees("#import", "Import 2 rows despite 1 warning") // that it has no headings
	b.choose("#column-3", "segment:city")
	b.choose("#column-4", "at")
	b.click("#import")
	b.click("#see-ranking")
	b.sees(names, "=1+1", "bo")

	b.click("#download")
	b.choose("[name=each_segment]", "city")
	want := "\ufeffsegment,rank,member,score,at,name\n" +
		"city:Lima,1,bo,5,2020-03-16T00:00:00Z,\n" +
		"city:서울,1,'=1+1,9007199254740993,2020-03-15T00:00:00Z,\n"
	if got := b.download("arcade-all-city.csv"); got != want {
		b.Errorf("the file is %q, want %q", got, want)
	}
}
