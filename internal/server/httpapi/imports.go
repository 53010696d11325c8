package httpapi

import (
	"context"
	"net/http"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
)

var importMemoryRoutes = feature{tag: "Files", notes: importMemoryNotes, routes: []route{
	{method: http.MethodPost, path: boardPath + "/imports", who: servers, query: importBatchParams,
		body: batch{}, reply: laurel.ImportReceipt{}, handle: submitImport,
		id: "submitImport", summary: "Submit rows of an import",
		about: "A batch whose rows count once, however much later they are sent again. It is for programs that read files themselves, " +
			"as `laurel import` does."},

	{method: http.MethodGet, path: boardPath + "/imports", who: anyKey, query: listParams, reply: importList{}, handle: listImports,
		id: "listImports", summary: "List the files that a board remembers"},
}}

var (
	importModes  = []string{"row", "id", "total", "segment"}
	importStates = []string{"begun", "partial", "complete"}
)

const (
	aboutImportMode = "What each `id` is. `row`: a row's place in this file. `id`: the member's own, in any file. " +
		"`total`: the same, but a changed score counts by its difference. `segment`: none, and a score with segments counts in those alone."
	aboutImportState  = "`partial` has ended, but left rows out. After `complete`, every row is a duplicate."
	aboutImportDigest = "Stands for the file's first `rows` rows."
	aboutImportRows   = "The rows that `digest` stands for."
	aboutImportPeriod = "The id of the period that holds all of the rows, if they count in no other. Clearing it forgets the file."
	aboutImportAgain  = "The name of a run that counts the rows anew."
)

var importBatchParams = []*param{
	{name: "digest", about: aboutImportDigest + " Mode `row` needs it."},
	{name: "rows", kind: wholeNumber, most: unbounded, about: aboutImportRows},
	{name: "mode", kind: oneOf, choices: importModes, about: aboutImportMode + " By default `row`, or without a `digest`, `id`."},
	{name: "state", kind: oneOf, choices: importStates, fallback: "begun", about: "Of the file, after this batch. " + aboutImportState},
	{name: "period", about: aboutImportPeriod},
	{name: "again", about: aboutImportAgain},
	switchParam("dry_run", "Only find the duplicates."),
}

var importMemoryNotes = map[string]note{
	"ImportInfo.digest":      about(aboutImportDigest),
	"ImportInfo.rows":        about(aboutImportRows),
	"ImportInfo.mode":        about(aboutImportMode, importModes...),
	"ImportInfo.state":       about(aboutImportState, importStates...),
	"ImportInfo.period":      about(aboutImportPeriod),
	"ImportInfo.again":       about(aboutImportAgain),
	"ImportList.imports":     about("In order of `digest`."),
	"ImportReceipt.repeated": about("The indexes of the duplicates."),
}

type importList struct {
	Imports    []laurel.ImportInfo `json:"imports"`
	NextCursor string              `json:"next_cursor,omitzero"`
}

func submitImport(c *call) error {
	var body wire.Batch
	if err := body.Decode(c.body); err != nil {
		return err
	}
	if err := c.holdBatch(body.Scores); err != nil {
		return err
	}
	q := &c.query
	info := laurel.ImportInfo{
		Digest: q.text("digest"), Rows: q.number("rows"), Period: q.text("period"), Again: q.text("again"),
		Mode: laurel.ImportMode(q.text("mode")), State: laurel.ImportState(q.text("state")),
	}
	receipt, err := c.board().SubmitImport(context.WithoutCancel(c.ctx()), laurel.ImportBatch{ImportInfo: info, Scores: body.Scores, DryRun: q.flag("dry_run")})
	body.Explain(receipt.Rejected)
	if !q.flag("dry_run") {
		c.server.metrics.countBatch(len(body.Scores), receipt.BatchReceipt, err)
	}
	return c.reply(receipt, err)
}

func listImports(c *call) error {
	list, err := c.board().Imports(c.ctx(), c.query.paging())
	return c.reply(importList{list.Items, list.NextCursor}, err)
}
