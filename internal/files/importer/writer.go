package importer

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// writer sends records in batches, one batch at a time, so that ties keep the source's order. In a dry run it only asks
// which of them the board has.
type writer struct {
	*Import
	from  source
	names *names
	onNew func([]record) error // is given each batch's records that were no duplicates; may be nil

	run      *laurel.ImportInfo
	batch    []record
	bytes    int
	done     int
	firstGap int
}

func (im *Import) newWriter(from source) *writer {
	return &writer{Import: im, from: from, names: newNames(im), firstGap: math.MaxInt}
}

func (im *Import) write(ctx context.Context, from source) error {
	w := im.newWriter(from)
	err := w.sendAll(ctx)
	if err == nil {
		err = lists.Each(from.finish(w.firstGap), func(run laurel.ImportInfo) error {
			_, err := w.submit(ctx, laurel.ImportBatch{ImportInfo: run})
			return err
		})
	}
	return im.endWriting(err)
}

// endWriting says how much was written, unless that is all.
func (im *Import) endWriting(err error) error {
	report := im.report
	written := humanize.Comma(int64(report.Applied + report.Repeated))
	switch {
	case err != nil:
		return fmt.Errorf("stopped after %s of %s; run the same command again to finish: %w", written, count(report.good(), "row"), err)
	case report.Refused > 0:
		return fmt.Errorf("%w %s, and has the other %s", ErrRefused, count(report.Refused, "row"), written)
	}
	return nil
}

func (w *writer) sendAll(ctx context.Context) error {
	defer w.names.warn()
	for r := range w.judged(w.from) {
		switch {
		case r.Fault != nil && !w.SkipBadRows && !w.DryRun:
			return fmt.Errorf("the source changed after it was checked: %w", r.Fault)
		case r.Fault != nil:
			w.firstGap = min(w.firstGap, r.index)
		case !r.NoResult:
			if err := w.add(ctx, r); err != nil {
				return err
			}
		}
	}
	if err := w.from.err(); err != nil {
		return err
	}
	return w.flush(ctx)
}

func (w *writer) add(ctx context.Context, r record) error {
	run := w.from.runOf(&r)
	if run == nil {
		w.report.Repeated++
		w.done++
		return context.Cause(ctx)
	}
	size := mostBytes(&r)
	if run != w.run || len(w.batch) == maxRowsPerRequest || w.bytes+size > maxBodyBytes {
		if err := w.flush(ctx); err != nil {
			return err
		}
	}
	w.run, w.batch, w.bytes = run, append(w.batch, r), w.bytes+size
	return nil
}

// mostBytes is more than a record takes in a request, however many of its characters JSON must escape. It
// also counts the row's line, which the record keeps in memory.
func mostBytes(r *record) int {
	const fixed, escape = 1024, len(`\u003c`) // the first has room for the times, and for each number
	s := &r.Submission
	text := len(s.Member) + len(s.ID) + len(s.Data)
	if r.Profile != nil {
		text += len(r.Profile.Name)
	}
	for name, values := range s.Segments {
		for _, value := range values {
			text += len(name) + len(value)
		}
	}
	line := 0
	for _, cell := range r.Cells {
		line += len(cell.Text)
	}
	return fixed + escape*text + line
}

func (w *writer) flush(ctx context.Context) error {
	if len(w.batch) == 0 {
		return nil
	}
	if err := w.names.decide(ctx, w.batch); err != nil {
		return err
	}
	info := *w.run
	info.State = laurel.ImportBegun
	receipt, err := w.submit(ctx, laurel.ImportBatch{ImportInfo: info, Scores: lists.Map(w.batch, func(r record) laurel.Submission { return r.Submission })})
	if err != nil {
		return err
	}
	w.report.Repeated += receipt.Duplicates
	if !w.DryRun {
		w.report.Applied += receipt.Accepted
		w.report.Unchanged += receipt.Unchanged
		for _, rejection := range receipt.Rejected {
			w.refuse(&w.batch[rejection.Index], rejection)
		}
		if err := w.sendFills(ctx); err != nil {
			return err
		}
	}
	if err := w.names.store(ctx, w.batch); err != nil {
		return err
	}

	w.done += len(w.batch)
	if w.onNew != nil {
		for _, index := range receipt.Repeated {
			w.batch[index].NoResult = true
		}
		if err := w.onNew(slices.DeleteFunc(w.batch, func(r record) bool { return r.NoResult })); err != nil {
			return err
		}
	}
	w.batch, w.bytes = w.batch[:0], 0
	stage := "Writing"
	if w.DryRun {
		stage = "Comparing"
	}
	w.Progress(stage, w.done, w.report.good())
	return nil
}

func (w *writer) refuse(r *record, rejection laurel.Rejection) {
	if r.Fault != nil {
		return
	}
	w.firstGap = min(w.firstGap, r.index)
	w.noteRefusal(r, rejection.Code, rejection.Detail)
}

func (im *Import) noteRefusal(r *record, code, detail string) {
	r.Fault = fmt.Errorf("%s: refused (%s): %s", r.where(), code, detail)
	if im.report.Refused++; im.report.Refused <= maxListed {
		im.report.RefusedRows = append(im.report.RefusedRows, RowProblem{r.Place.Line, r.Fault.Error()})
		im.Notify(r.Fault.Error())
	}
}

// sendFills sends the first fill of each record of the batch, then the second, and so on.
func (w *writer) sendFills(ctx context.Context) error {
	for n := 0; ; n++ {
		fills := laurel.ImportBatch{ImportInfo: laurel.ImportInfo{Mode: laurel.ImportTotals, Again: w.run.Again}}
		var of []*record
		for i := range w.batch {
			if r := &w.batch[i]; n < len(r.fills) {
				fills.Scores, of = append(fills.Scores, r.fills[n]), append(of, r)
			}
		}
		if len(of) == 0 {
			return nil
		}
		receipt, err := w.submit(ctx, fills)
		if err != nil {
			return err
		}
		for _, rejection := range receipt.Rejected {
			w.refuse(of[rejection.Index], rejection)
		}
	}
}

// submit tries a whole batch again if the store failed any row of it, which is safe since each counts once.
func (w *writer) submit(ctx context.Context, batch laurel.ImportBatch) (laurel.ImportReceipt, error) {
	if batch.DryRun = w.DryRun; w.DryRun && (w.board.Missing || w.Replace) {
		return laurel.ImportReceipt{}, context.Cause(ctx) // the board will have none of them
	}
	return persist(ctx, func() (laurel.ImportReceipt, error) {
		receipt, err := w.board.api.SubmitImport(ctx, batch)
		indexes := append(lists.Map(receipt.Rejected, func(r laurel.Rejection) int { return r.Index }), receipt.Repeated...)
		if slices.ContainsFunc(indexes, func(i int) bool { return i < 0 || i >= len(batch.Scores) }) {
			return receipt, errors.New("the server's reply names a row that was not sent")
		}
		for _, rejection := range receipt.Rejected {
			if cause := (&laurel.Error{Code: rejection.Code, Detail: rejection.Detail}); errors.Is(cause, laurel.ErrUnavailable) {
				return receipt, cause
			}
		}
		return receipt, err
	})
}
