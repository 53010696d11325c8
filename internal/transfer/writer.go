package transfer

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/tabular"
)

// rowOverhead is more than a row's id and its share of a batch's punctuation add to a body.
const rowOverhead = 128

// writer sends records in batches, one batch at a time, so that ties keep the source's order.
type writer struct {
	*Import
	from     source
	profiles *profiles
	total    int
	summary  Summary

	batch []record
	bytes int
}

func newWriter(im *Import, from source, total int) *writer {
	return &writer{Import: im, from: from, profiles: newProfiles(im.Server), total: total}
}

func (w *writer) sendAll(ctx context.Context, records iter.Seq[record]) error {
	for r := range records {
		if r.fault != nil {
			if w.SkipBadRows {
				continue
			}
			return fmt.Errorf("the source changed after it was checked: %w", r.fault)
		}
		content, err := json.Marshal(r.submission, json.Deterministic(true))
		if err != nil {
			return err
		}
		size := len(content) + rowOverhead
		if len(w.batch) == maxRowsPerRequest || w.bytes+size > maxBodyBytes {
			if err := w.flush(ctx); err != nil {
				return err
			}
		}
		r.submission.ID = w.from.id(r, content)
		w.batch, w.bytes = append(w.batch, r), w.bytes+size
	}
	if err := w.from.err(); err != nil {
		return err
	}
	return w.flush(ctx)
}

func (w *writer) flush(ctx context.Context) error {
	if len(w.batch) == 0 {
		return nil
	}
	scores := make([]laurel.Submission, len(w.batch))
	for i, r := range w.batch {
		scores[i] = r.submission
	}
	receipt, err := persist(ctx, func() (laurel.BatchReceipt, error) { return w.submit(ctx, scores) })
	if err != nil {
		return err
	}
	w.summary.Applied += receipt.Accepted
	w.summary.Repeated += receipt.Duplicates
	for _, rejection := range receipt.Rejected {
		r := &w.batch[rejection.Index]
		r.profile = nil
		if w.summary.Refused++; w.summary.Refused <= maxListed {
			w.Notify(fmt.Sprintf("%s: refused (%s): %s", r.place(), rejection.Code, rejection.Detail))
		}
	}
	if err := w.profiles.update(ctx, w.batch); err != nil {
		return err
	}
	w.batch, w.bytes = w.batch[:0], 0
	w.Progress("Writing", w.summary.Applied+w.summary.Repeated+w.summary.Refused, w.total)
	return nil
}

// submit fails as a whole if the store failed any row, since the whole batch is safe to send again.
func (w *writer) submit(ctx context.Context, scores []laurel.Submission) (laurel.BatchReceipt, error) {
	receipt, err := w.Server.Batch(ctx, w.Board, scores)
	if slices.ContainsFunc(receipt.Rejected, func(r laurel.Rejection) bool { return r.Index < 0 || r.Index >= len(scores) }) {
		return receipt, errors.New("the server's reply names a row that was not sent")
	}
	for _, rejection := range receipt.Rejected {
		if cause := (&laurel.Error{Code: rejection.Code, Detail: rejection.Detail}); errors.Is(cause, laurel.ErrUnavailable) {
			return receipt, cause
		}
	}
	return receipt, err
}

// place says where a record came from.
func (r record) place() string {
	if r.line == 0 {
		return "member " + tabular.Quote(r.submission.Member)
	}
	return fmt.Sprintf("line %d", r.line)
}
