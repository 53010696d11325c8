package transfer

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel"
)

// rowOverhead is more than a row's id and its share of a batch's punctuation add to a body.
const rowOverhead = 128

// writer sends records in batches, one batch at a time, so that ties keep the source's order.
type writer struct {
	*Import
	from     source
	profiles *profiles

	batch []record
	bytes int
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
	report := &w.report
	report.Applied += receipt.Accepted
	report.Unchanged += receipt.Unchanged
	report.Repeated += receipt.Duplicates
	for _, rejection := range receipt.Rejected {
		r := &w.batch[rejection.Index]
		r.profile = nil
		if report.Refused++; report.Refused <= maxListed {
			problem := RowProblem{r.place.Line, fmt.Sprintf("%s: refused (%s): %s", r.where(), rejection.Code, rejection.Detail)}
			report.RefusedRows = append(report.RefusedRows, problem)
			w.Notify(problem.Detail)
		}
	}
	if err := w.profiles.update(ctx, w.batch); err != nil {
		return err
	}
	w.batch, w.bytes = w.batch[:0], 0
	w.Progress("Writing", report.Applied+report.Repeated+report.Refused, report.Rows-report.Bad)
	return nil
}

// submit fails as a whole if the store failed any row, since the whole batch is safe to send again.
func (w *writer) submit(ctx context.Context, scores []laurel.Submission) (laurel.BatchReceipt, error) {
	receipt, err := w.board().SubmitBatch(ctx, scores)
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
