package console_test

func rebuildABoard(b *tab) {
	b.given(`PUT boards/golf {"type": "decimal", "log": "24h"}`)
	b.score("golf", "ana", "70.5")
	b.score("golf", "bo", "72")

	b.visit("/#/boards/golf/rules")
	b.sees("[data-rule=order]:enabled .badge", "Needs a rebuild")
	b.choose("[name=type]", "integer")
	b.click("#save")
	b.reads("dialog", "must fit exactly")
	b.confirm()
	b.reads("[data-rule=type] .fault", "70.5")
	b.click("#discard")

	b.holds("[name=type]", "decimal")
	b.choose("[name=order]", "asc")
	b.click("#save")
	b.reads("dialog", "Changing “Order” rebuilds the board")
	b.reads("dialog", "can no longer be voided")
	b.look("rebuild")
	b.stored("boards/golf", `"order":"desc"`)
	b.confirm()
	b.reads("body", "The board is rebuilt.")
	b.stored("boards/golf/entries/ana", `"rank":1`, `"score":70.5`)
}
