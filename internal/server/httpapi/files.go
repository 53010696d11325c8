package httpapi

import (
	"mime"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/laurelrank/laurel/internal/files/export"
	"github.com/laurelrank/laurel/internal/files/importer"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
)

var fileRoutes = feature{tag: "Files", about: "Spreadsheets and JSON, in and out.", notes: importNotes, routes: []route{
	{method: http.MethodPost, path: boardPath + "/import", who: servers, query: importParams, reply: importer.ImportReport{},
		upload: true, slow: true, handle: importFile,
		id: "importFile", summary: "Import a file",
		about: "The body is CSV, TSV, JSON or xlsx, told apart by its content. All of it is checked before any row is " +
			"written, and a doubt stops it. Sending it again, however much later, only finishes it or adds the rows that it has gained. A missing board is made to fit, which needs an admin key. A key with `boards` changes no profile. " +
			"Messages name parameters as the command line does: `--member-column` is `member_column`.\n\n" +
			"A problem that is found in the file has a `report` too, filled in as far as the import came. With `Accept: text/event-stream`, " +
			"the reply is events: `progress`, with `stage`, `done` and, once it is known, `total`; and last, `report` or `problem`.",
		statuses: map[int]string{
			200: "Rows that the board refused as they were written are in `refused_rows`.",
			413: "`too_large`: the file is over 256 MiB.",
		}},

	{method: http.MethodGet, path: boardPath + "/export", who: anyKey, query: exportParams, media: mediaFile, slow: true, handle: exportFile,
		id: "exportFile", summary: "Download a ranking",
		about: "However the ranking moves meanwhile, the file has each member who is there throughout exactly once, in the order and " +
			"with the ranks of the scores that it shows. If the export fails midway, the connection is broken."},
}}

var exportParams = []*param{
	{name: "format", kind: oneOf, choices: []string{"csv", "jsonl", "xlsx"}, fallback: "csv",
		about: "`jsonl` also has each entry's `data` and `profile`. `xlsx` holds up to 1,048,575 entries."},
	periodParam, timezoneParam, segmentParam, byParam,
	{name: "each_segment", example: "city", about: "Each of this name's segments in turn, with a leading `segment` column. Not with `segment` or `by`."},
	{name: "tier", example: "gold", about: "Only the entries in this tier."},
	{name: "finals", kind: trueOrFalse, fallback: "false",
		about: "With `true`, the period's finals, with `claimed_at`. The default period is then the last that has ended."},
	{name: "limit", kind: wholeNumber, least: 1, most: unbounded, about: "Only this many entries of each ranking. By default, all."},
	{name: "bom", kind: trueOrFalse, about: "Unless `false`, CSV begins with the byte-order mark that Excel needs to read UTF-8."},
}

var fileTypes = map[export.Format]string{
	export.CSV:       "text/csv; charset=utf-8",
	export.JSONLines: "application/jsonl",
	export.Workbook:  "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

// transfers bounds the memory and the temporary files of a process's imports and exports. Others wait their turn.
var transfers = semaphore.NewWeighted(4)

// transferBytes is a transfer's share of the work in flight: the batch that it is writing or reading.
const transferBytes = 4 << 20

// inTurn runs a transfer that holds so many more bytes besides.
func (c *call) inTurn(bytes int, run func() error) error {
	if err := transfers.Acquire(c.ctx(), 1); err != nil {
		return err
	}
	defer transfers.Release(1)
	if err := c.hold(transferBytes + bytes); err != nil {
		return err
	}
	return run()
}

func exportFile(c *call) error {
	job := export.Export{
		Board: c.board(), View: c.query.view(), Tier: c.query.text("tier"),
		Finals: c.query.flag("finals"), EachSegment: c.query.text("each_segment"), Limit: c.query.number("limit"),
		Format: export.Format(c.query.text("format")), BOM: c.query.flag("bom") || !c.query.has("bom"), Now: c.server.cfg.Now,
	}
	if job.Format != export.CSV && job.BOM && c.query.has("bom") {
		return wire.Invalid("bom is for format=csv only")
	}
	out := &download{call: c, contentType: fileTypes[job.Format], name: c.path.board + "." + string(job.Format)}
	err := c.inTurn(0, func() error { return job.To(c.ctx(), out) })
	if err == nil {
		_, err = out.Write(nil) // an empty file has its headers too
	}
	if err == nil || c.status == 0 {
		return err
	}
	if c.ctx().Err() == nil {
		c.logFailure(err)
	}
	panic(http.ErrAbortHandler) // ending the reply in good order would pass part of a file off as whole
}

// download is a reply that begins with its first write, and lasts for as long as the caller keeps reading.
type download struct {
	call              *call
	contentType, name string
}

func (d *download) Write(p []byte) (int, error) {
	c := d.call
	if c.status == 0 {
		c.w.Header().Set("Content-Type", d.contentType)
		if d.name != "" {
			c.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": d.name}))
		}
		c.sendStatus(http.StatusOK)
	}
	// Only a writer that is not a connection refuses, and it has no deadline.
	control := http.NewResponseController(c.w)
	_ = control.SetWriteDeadline(time.Now().Add(writeTimeout))
	defer func() { _ = control.SetWriteDeadline(time.Time{}) }()
	n, err := c.w.Write(p)
	if err != nil {
		return n, err
	}
	return n, control.Flush()
}
