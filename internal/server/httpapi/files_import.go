package httpapi

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"strings"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/importer"
	"github.com/laurelrank/laurel/internal/files/sheet"
	"github.com/laurelrank/laurel/internal/files/tabular"
	"github.com/laurelrank/laurel/internal/server/httpapi/auth"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
)

const (
	maxFileBytes     = 256 << 20
	profileCalls     = 256 // at once, so that many share each write to the store
	progressInterval = 250 * time.Millisecond
)

var errFileTooLarge = refusal("too_large", "the file is over the limit of 256 MiB; split it, or use `laurel import`, which has no limit")

func importFile(c *call) error {
	job, layout, err := c.importJob()
	if err != nil {
		return err
	}
	file, err := c.spoolBody()
	if err != nil {
		return err
	}
	defer file.Close()

	events := &importEvents{out: &download{call: c, contentType: mediaEvents}}
	streaming := strings.Contains(c.r.Header.Get("Accept"), mediaEvents)
	if streaming {
		c.w.Header().Set("X-Accel-Buffering", "no")
		job.Progress = events.progress
	}
	var report importer.ImportReport
	err = c.inTurn(importer.Memory(file, layout, job.DryRun), func() (err error) {
		report, err = job.FromFile(c.ctx(), file, layout)
		return err
	})
	err = importFailure(err, report)

	switch {
	case !streaming:
		return c.reply(report, err)
	case err == nil:
		events.send("report", report)
	default:
		failure, _ := problemOf(err)
		if failure.Status >= http.StatusInternalServerError && c.ctx().Err() == nil {
			c.logFailure(err)
		}
		events.send("problem", failure)
	}
	return nil
}

func (c *call) importJob() (*importer.Import, sheet.Layout, error) {
	q := &c.query
	layout, layoutErr := sheet.LayoutFlags{
		Member: q.text("member_column"), Score: q.text("score_column"), At: q.text("at_column"), Name: q.text("name_column"),
		ID: q.text("id_column"), Segments: q.list("segment_column"), Tiebreaks: q.list("tiebreak_column"),
		DecimalMark: q.text("decimal_mark"), DateOrder: q.text("date_order"),
		Sides: q.list("side"), Match: q.text("match"), Place: q.text("place_column"), PlayedAt: q.text("at"),
	}.Parse()
	segments, segmentErr := sheet.ParseSegments(q.list("segment"))
	if err := errors.Join(layoutErr, segmentErr); err != nil {
		return nil, layout, wire.Invalid("%v", err)
	}
	if c.caller.Boards != "" && q.flag("rename") {
		return nil, layout, forbidden("--rename changes profiles, which all boards share, and this key reaches only some")
	}
	return &importer.Import{
		Server: importer.On(c.server.db), Board: c.path.board,
		Period: q.text("period"), Segments: segments,
		Operator: laurel.Operator(q.text("operator")), Order: laurel.Order(q.text("order")), Ranks: laurel.RankStyle(q.text("ranks")),
		Title: q.text("title"), NoNewBoard: q.flag("no_new_board"),
		Accept: strings.Fields(strings.ReplaceAll(q.text("accept"), ",", " ")), MergeSimilar: q.flag("merge_similar"),
		SkipBadRows: q.flag("skip_bad_rows"), Round: q.flag("round"), Rename: q.flag("rename"), NoNames: q.flag("no_names") || c.caller.Boards != "",
		Again: q.flag("again"), Replace: q.flag("replace"), DryRun: q.flag("dry_run"),
		NotAdmin: c.caller.Role < auth.Admin, ProfileCalls: profileCalls,
		Notify: func(string) {}, Progress: func(string, int, int) {},
	}, layout, nil
}

// spoolBody copies the request's body to a temporary file.
func (c *call) spoolBody() (*tabular.File, error) {
	if c.r.ContentLength > maxFileBytes {
		return nil, errFileTooLarge
	}
	body := &upload{body: c.r.Body, control: http.NewResponseController(c.w)}
	// The copy must be over before the handler returns, and it ends by itself when the caller leaves.
	file, err := tabular.Spool(context.WithoutCancel(c.ctx()), body, tabular.Options{Encoding: c.query.text("encoding"), Sheet: c.query.text("sheet")})
	switch {
	case errors.Is(err, errBodyCutOff):
		return nil, errBodyCutOff
	case err != nil:
		return nil, asRefusal(err)
	}
	c.unread = false
	_ = body.control.SetReadDeadline(time.Time{}) // or it would end the import
	return file, nil
}

// upload is a request's body, which may take any time to arrive as long as it keeps arriving.
type upload struct {
	body    io.Reader
	control *http.ResponseController
	bytes   int
}

func (u *upload) Read(p []byte) (int, error) {
	_ = u.control.SetReadDeadline(time.Now().Add(readTimeout))
	n, err := u.body.Read(p)
	if u.bytes += n; u.bytes > maxFileBytes {
		return 0, errFileTooLarge
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return n, errBodyCutOff
	}
	return n, err
}

// asRefusal takes an import's error for the file's fault, unless it is the library's or the disk's.
func asRefusal(err error) error {
	_, library := errors.AsType[*laurel.Error](err)
	_, disk := errors.AsType[*fs.PathError](err)
	if library || disk {
		return err
	}
	return wire.Invalid("%v", err)
}

// reportedError is a failure whose problem carries an import's report.
type reportedError struct {
	error
	report *importer.ImportReport
}

func (e reportedError) Unwrap() error { return e.error }

// importFailure is nil for an import that ran to its end, as for a batch: its report lists the refused rows.
func importFailure(err error, report importer.ImportReport) error {
	if err == nil || errors.Is(err, importer.ErrRefused) {
		return nil
	}
	switch {
	case errors.Is(err, importer.ErrDoubts):
		err = fmt.Errorf("%w. The first is %s", err, report.Doubts[0].Detail)
	case len(report.BadRows) > 0:
		err = fmt.Errorf("%w. The first is %s", err, report.BadRows[0].Detail)
	}
	return reportedError{asRefusal(err), &report}
}

// importEvents is the reply to a caller who wants to watch an import.
type importEvents struct {
	out   *download
	stage string
	sent  time.Time
}

func (e *importEvents) progress(stage string, done, total int) {
	if stage == e.stage && time.Since(e.sent) < progressInterval {
		return
	}
	e.stage, e.sent = stage, time.Now()
	e.send("progress", struct {
		Stage string `json:"stage"`
		Done  int    `json:"done"`
		Total int    `json:"total,omitzero"`
	}{strings.ToLower(stage), done, max(total, 0)})
}

func (e *importEvents) send(name string, value any) {
	data, _ := e.out.call.format.Marshal(value)                      // these types always encode
	_, _ = fmt.Fprintf(e.out, "event: %s\ndata: %s\n\n", name, data) // a caller who has gone ends the import through its context
}
